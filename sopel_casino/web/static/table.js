// The felt: the seats round it, and what lies in the middle.

/** @import { Card, Clock, Hand, Scene, Seat, Table, Words } from "./types.js" */
import { colourMark, faceDown, faceUp, keysOf } from "./cards.js";
import { fill, html, part, redraw, styled } from "./dom.js";

const MOST_BACKS = 6;
const MOST_CHAIRS = 10;
const HURRY_SECONDS = 10;
const SHARED_CARDS = 5;

/**
 * The last few on UNO's pile, and how many each seat held when it was last drawn.
 * @type {{ round: string, cards: Card[], played: number, held: number[] }}
 */
const pile = { round: "", cards: [], played: 0, held: [] };

/**
 * @param {Scene} scene
 * @param {Table} table
 */
export function drawTable(scene, table) {
  const { words } = scene;
  const count = table.seats.length;
  const bottom = table.own ?? (count > 2 ? 0 : null);
  const others = table.seats
    .map((_, step) => ((bottom ?? 0) + step) % count)
    .filter((number) => number !== bottom);
  part("table").dataset.game = table.game;
  part("felt").classList.toggle("busy", others.length > 2);
  part("felt").classList.toggle("crowded", others.length > 4);
  part("felt").classList.toggle("field", count > MOST_CHAIRS);
  redraw("seats", [table.seats, bottom, table.own, words], () => {
    const side = others.length > 6 ? 2 : others.length > 2 ? 1 : 0;
    const end = others.length - side;
    const sides = { left: [0, side], top: [side, end], right: [end] };
    return Object.entries(sides).map(([name, range]) => {
      const seats = others.slice(...range).map((number) => seat(table, number, words));
      return html("li", { class: name }, ...seats);
    });
  });
  redraw("own", [table.seats[bottom ?? -1], bottom, table.own, words], () => [
    bottom !== null && seat(table, bottom, words),
  ]);
  redraw("centre", [table, words], () => centre(scene, table));
}

/** @param {Clock | null} clock */
export function drawClock(clock) {
  const felt = part("felt");
  styled(felt, { left: clock ? clock.left / clock.total : 1 });
  felt.classList.toggle("hurry", clock !== null && clock.left <= HURRY_SECONDS);
  const text = clock ? asTime(Math.ceil(clock.left)) : "";
  for (const timer of felt.querySelectorAll(".timer")) timer.textContent = text;
}

/** @param {number} seconds */
function asTime(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ n) => `${n}`.padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/**
 * @param {Table} table
 * @param {number} number
 * @param {Words} words
 */
function seat(table, number, words) {
  const one = table.seats[number];
  const isOwn = number === table.own;
  const classes = ["seat", one.verdict, one.onTurn && "on-turn", !one.isIn && "out"];
  const hands = isOwn ? [] : one.hands.map((held, n) => hand(held, `${number}.${n}`, words));
  return html(
    "div",
    { class: classes.filter(Boolean).join(" "), "aria-current": one.onTurn && "true" },
    plate(one, words),
    html(
      "div",
      { class: "holding" },
      ...hands,
      one.bet && chips(one.bet, words.bet),
      ...one.notes.map((note) => html("span", { class: "tag" }, note)),
    ),
  );
}

/**
 * @param {Seat} one
 * @param {Words} words
 */
function plate(one, words) {
  const letters = [...one.nick];
  const hue = letters.reduce((sum, letter) => ((sum + letter.charCodeAt(0)) * 137) % 359, 0);
  const initial = letters.find((letter) => /[\p{L}\p{N}]/u.test(letter)) ?? letters[0];
  const sign = one.verdict === "win" ? "★" : initial.toUpperCase();
  const classes = one.isComputer ? "avatar computer" : "avatar";
  return html(
    "div",
    { class: "plate" },
    styled(html("span", { class: classes, "aria-hidden": "true" }, sign), { hue }),
    html(
      "span",
      { class: "who" },
      html("bdi", { title: one.nick }, one.nick),
      one.stack && html("small", {}, html("span", { class: "unseen" }, words.chips), one.stack),
    ),
  );
}

/**
 * @param {string} amount
 * @param {string} name
 */
function chips(amount, name) {
  return html("span", { class: "chips" }, html("span", { class: "unseen" }, name), amount);
}

/**
 * @param {Hand} held
 * @param {string} where
 * @param {Words} words
 */
function hand(held, where, words) {
  const keys = keysOf(where, held.cards);
  const backs = Array.from({ length: Math.min(held.hidden, MOST_BACKS) }, (_, n) =>
    faceDown(`${where} back ${held.hidden - n}`),
  ).reverse();
  const cards = [...held.cards.map((card, n) => faceUp(card, keys[n])), ...backs];
  const counted = { class: "count", role: "img", "aria-label": fill(words.faceDown, held.hidden) };
  return html(
    "div",
    { class: held.isInPlay ? "hand in-play" : "hand" },
    html("div", { class: "fan" }, ...cards),
    held.hidden > 0 && html("span", counted, `${held.hidden}`),
    held.note && html("span", { class: "note" }, held.note),
  );
}

/**
 * @param {Scene} scene
 * @param {Table} table
 */
function centre(scene, table) {
  const { words } = scene;
  const notes = table.result ? [] : table.notes.map((note) => html("span", {}, note));
  return [
    table.isDealt ? board(table, words) : html("p", { class: "name" }, scene.games[table.game]),
    html(
      "p",
      { class: "facts" },
      table.pot && html("span", { class: "pot" }, words.pot, chips(table.pot, "")),
      ...notes,
    ),
    table.result ? result(table, words) : turn(scene, table),
  ];
}

/**
 * @param {Table} table
 * @param {Words} words
 */
function board(table, words) {
  const deck = html("div", { id: "deck" }, faceDown());
  if (table.game === "uno") {
    return html("div", { class: "board" }, deck, discards(table), compass(table, words));
  }
  const shared = hand(table.board, "board", words);
  const gaps = table.game === "holdem" ? SHARED_CARDS - table.board.cards.length : 0;
  for (let n = 0; n < gaps; n++) shared.firstElementChild?.append(html("span", { class: "gap" }));
  const isBare = !(table.board.cards.length || gaps);
  return html("div", { class: "board" }, isBare ? !table.result && deck : shared);
}

/** @param {Table} table */
function discards({ round, seats, board: { cards: [top] } }) {
  if (pile.round !== round) Object.assign(pile, { round, cards: [], played: 0 });
  const held = seats.map(({ hands: [own] }) => (own ? own.cards.length + own.hidden : NaN));
  const hasPlayed = held.some((n, number) => n === pile.held[number] - 1); // perhaps the top's twin
  pile.held = held;
  if (hasPlayed || pile.cards.at(-1)?.name !== top.name) {
    pile.cards = [...pile.cards.slice(-2), top];
    pile.played += 1;
  }
  const cards = pile.cards.map((card, place) => {
    const nth = pile.played - pile.cards.length + place;
    const drawn = styled(faceUp(card, `pile ${card.name} ${nth}`), { tilt: ((nth * 7) % 5) - 2 });
    drawn.ariaHidden = card === pile.cards.at(-1) ? null : "true";
    return drawn;
  });
  return html("div", { class: "pile" }, ...cards);
}

/**
 * The colour to match, and which way the turn goes.
 * @param {Table} table
 * @param {Words} words
 */
function compass({ colour, direction }, words) {
  const way = direction > 0 ? words.clockwise : words.anticlockwise;
  return html(
    "div",
    { class: "compass" },
    colour && html("span", { class: `colour ${colour}` }, colourMark(colour), words[colour]),
    html("span", { class: "way", role: "img", "aria-label": way }, direction > 0 ? "↻" : "↺"),
  );
}

/**
 * @param {Scene} scene
 * @param {Table} table
 */
function turn({ words, language }, table) {
  const isMine = isOwnTurn(table);
  const names = table.seats.filter((one) => one.onTurn).map((one) => one.nick);
  const waiting = names.length ? fill(words.waitingFor, listed(names, language)) : "";
  const text = table.status || (isMine ? words.yourTurn : waiting);
  const classes = isMine ? "turn mine" : "turn";
  return html("p", { class: classes }, html("span", {}, text), html("span", { class: "timer" }));
}

/**
 * @param {Table} table
 * @param {Words} words
 */
function result(table, words) {
  const own = table.own === null ? null : table.seats[table.own];
  // Whoever has folded for nothing is even, but has not tied.
  const verdict = own?.verdict === "push" && !own.isIn ? "loss" : (own?.verdict ?? "");
  const headlines = { win: words.youWin, push: words.push, loss: words.youLose };
  return html(
    "div",
    { class: `result ${verdict}` },
    verdict && html("h2", {}, headlines[verdict]),
    html("p", { class: "verdict" }, table.result),
    table.status && html("p", { class: "next" }, table.status, html("span", { class: "timer" })),
  );
}

/** @param {Table | null} table */
export function isOwnTurn(table) {
  return table !== null && table.own !== null && table.seats[table.own].onTurn;
}

/**
 * @param {string[]} names
 * @param {string} language
 */
function listed(names, language) {
  return new Intl.ListFormat(language).format(names);
}
