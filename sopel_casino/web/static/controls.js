// The reader's own cards and buttons. They are the scene's moves, and nothing else decides what can
// be tapped. A card with one move plays it, and one with several asks which. Where moves take
// several cards, the cards are selected first.

/** @import { Amounts, Hand, Move, Play, Scene, Table, Words } from "./types.js" */
import { colourMark, faced, keysOf } from "./cards.js";
import { button, html, part, redraw, styled } from "./dom.js";

const picker = /** @type {HTMLDialogElement} */ (part("picker"));

/** The places of the selected cards, and the hand that they are in. */
const selection = { hand: "", places: new Set() };
/** @type {Move[]} */
let asked = [];

/**
 * @param {Scene} scene
 * @param {Table} table
 * @param {Play} play
 */
export function drawControls(scene, table, play) {
  const { words } = scene;
  const hands = table.own === null ? [] : table.seats[table.own].hands;
  // A button that reads the same can stay, whichever turn it now answers.
  const moves = scene.moves.map((move) => ({ ...move, turn: "" }));
  const withCards = moves.filter((move) => move.cards.length);
  const selects = withCards.some((move) => move.cards.length > 1);
  const key = JSON.stringify([table.round, hands, selects]);
  if (selection.hand !== key) Object.assign(selection, { hand: key, places: new Set() });
  const selected = [...selection.places].map((place) => hands[0].cards[place].name);
  if (!asked.every(({ command }) => moves.some((move) => move.command === command))) picker.close();

  /** @type {(name: string, place: number) => void} */
  const tap = (name, place) => {
    if (selects) {
      if (!selection.places.delete(place)) selection.places.add(place);
      drawControls(scene, table, play);
    } else {
      chooseAmong(withCards.filter((move) => move.cards[0] === name), words, play);
    }
  };
  const playable = new Set(withCards.flatMap((move) => move.cards));
  const isChoosing = !selects && table.game === "uno" && moves.some((m) => m.place === "game");
  const isOut = table.own !== null && !table.seats[table.own].isIn;
  part("hand").ariaLabel = words.yourHand;
  part("hand").className = isOut ? "out" : isChoosing && !table.result ? "choosing" : "";
  redraw("hand", [key, withCards, selected], () =>
    hands.map((held, n) => ownHand(held, `${table.own}.${n}`, playable, selects, tap)),
  );

  const main = moves.filter(({ place }) => place === "game" || place === "table");
  const shown = main.filter(({ cards }) =>
    cards.length ? selects && isSame(cards, selected) : !selected.length,
  );
  redraw("buttons", [shown, selects, words], () => [
    selects && html("p", { class: "how" }, words.pickCards),
    ...shown.map((move) => control(move, words, play)),
  ]);
  const asides = moves.filter(({ place }) => place === "aside");
  redraw("asides", [asides, scene.nick, words], () => [
    !scene.nick && html("span", {}, words.watching),
    !scene.nick && html("a", { href: "./" }, words.takeSeat),
    ...asides.map((move) => control(move, words, play)),
  ]);
}

/**
 * @param {string[]} some
 * @param {string[]} others
 */
function isSame(some, others) {
  return [...some].sort().join() === [...others].sort().join();
}

/**
 * @param {Hand} held
 * @param {string} where
 * @param {Set<string>} playable
 * @param {boolean} selects
 * @param {(name: string, place: number) => void} tap
 */
function ownHand(held, where, playable, selects, tap) {
  const keys = keysOf(where, held.cards);
  const cards = held.cards.map((card, place) => {
    const attributes = { "data-card": card.name, "data-key": keys[place] };
    if (!playable.has(card.name)) return faced(html("span", { ...attributes, role: "img" }), card);
    const pressed = selects && `${selection.places.has(place)}`;
    const made = button({ ...attributes, "aria-pressed": pressed }, () => tap(card.name, place));
    return faced(made, card);
  });
  return html(
    "div",
    { class: held.isInPlay ? "held in-play" : "held", "aria-current": held.isInPlay && "true" },
    styled(html("div", { class: "spread" }, ...cards), { n: cards.length }),
    held.note && html("p", { class: "note" }, held.note),
  );
}

/**
 * @param {Move[]} ways to play one card
 * @param {Words} words
 * @param {Play} play
 */
function chooseAmong(ways, words, play) {
  const coloured = ways.filter((move) => move.colour);
  if (ways.length === 1) play(ways[0].command);
  else if (coloured.length) ask(words.pickColour, coloured, words, play);
  else ask(words.pickWay, ways, words, play);
}

/**
 * @param {string} question
 * @param {Move[]} moves
 * @param {Words} words
 * @param {Play} play
 */
function ask(question, moves, words, play) {
  asked = moves;
  const answers = moves.map((move) =>
    moveButton(move, () => {
      picker.close();
      play(move.command);
    }),
  );
  picker.replaceChildren(
    html("h2", { id: "question" }, question),
    html("div", { class: "answers" }, ...answers),
    button({ class: "quiet" }, () => picker.close(), words.cancel),
  );
  picker.showModal();
}

/**
 * @param {Move} move
 * @param {Words} words
 * @param {Play} play
 */
function control(move, words, play) {
  if (move.amounts) return sizer(move, move.amounts, words, play);
  if (move.isGrave) return moveButton(move, () => ask(words.leaveAsk, [move], words, play));
  return moveButton(move, () => play(move.command));
}

/**
 * @param {Move} move
 * @param {() => void} action
 */
export function moveButton({ command, label, colour, isEarly }, action) {
  const classes = ["move", colour, isEarly && "early"].filter(Boolean).join(" ");
  const attributes = { class: classes, "data-move": command, "data-key": command };
  return button(attributes, action, colour && colourMark(colour), label);
}

/**
 * A move that takes an amount: the usual sizes, a slider, and a field to type in.
 * @param {Move} move
 * @param {Amounts} amounts
 * @param {Words} words
 * @param {Play} play
 */
function sizer(move, { least, most, usual }, words, play) {
  const range = { min: least, max: most, value: least, "aria-label": words.amount };
  const slider = html("input", { type: "range", ...range });
  const field = html("input", { type: "number", inputmode: "numeric", required: true, ...range });
  const send = moveButton(move, () => {
    if (field.reportValidity()) play(move.command, field.valueAsNumber);
  });
  const set = (/** @type {string} */ size) => {
    slider.value = field.value = size;
  };
  slider.addEventListener("input", () => set(slider.value));
  field.addEventListener("input", () => (slider.value = field.value));
  field.addEventListener("keydown", ({ key }) => key === "Enter" && send.click());
  const sizes = usual.map(({ label, size }) => button({ class: "size" }, () => set(`${size}`), label));
  return html(
    "div",
    { class: "sizer" },
    html("div", { class: "sizes" }, ...sizes, slider),
    html("div", { class: "sum" }, send, field),
  );
}

picker.addEventListener("click", ({ target }) => target === picker && picker.close());
