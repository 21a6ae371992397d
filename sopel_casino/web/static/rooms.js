// What is round the table: the header, the tabs, the door for a stranger, and the hall of games.

/** @import { Card, Play, Scene, Words } from "./types.js" */
import { faceUp } from "./cards.js";
import { moveButton } from "./controls.js";
import { button, fill, html, part, redraw, svg } from "./dom.js";
import { hasSound, toggleSound } from "./signal.js";

const BELL = "M12 3a6 6 0 0 0-6 6v4l-2 4h16l-2-4V9a6 6 0 0 0-6-6ZM10 20.5h4";
const CUP = "M7 4h10v6a5 5 0 0 1-10 0ZM7 6H4c0 3 1 5 3.5 5M17 6h3c0 3-1 5-3.5 5M12 15v5M8 20h8";

/** @type {Record<string, string[]>} The cards on each game's tile. */
const EMBLEMS = {
  uno: ["7 red", "reverse blue", "wild"],
  blackjack: ["A spades", "J hearts"],
  poker: ["J diamonds", "Q spades", "K hearts"],
  holdem: ["A diamonds", "A clubs"],
  door: ["7 red", "K hearts", "A spades"],
};

/** @param {string} name */
function emblem(name) {
  /** @type {Card[]} */
  const cards = (EMBLEMS[name] ?? EMBLEMS.door).map((card) => {
    const [rank, suit = ""] = card.split(" ");
    return { name: "", rank, suit, label: "" };
  });
  const fan = cards.map((card) => faceUp(card));
  for (const [n, card] of fan.entries()) card.style.rotate = `${(n - (fan.length - 1) / 2) * 16}deg`;
  return html("div", { class: "emblem", "aria-hidden": "true" }, ...fan);
}

/** @param {string} path */
function icon(path) {
  return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: path }));
}

/** @param {Scene} scene */
export function drawHeader({ words, channel, nick, boards, table }) {
  redraw("header", [words, channel, nick, boards, table?.title], () => {
    const named = (/** @type {string} */ name) => ({ class: "icon", title: name, "aria-label": name });
    const bell = button({ ...named(words.sound), "aria-pressed": `${hasSound()}` }, () => {
      bell.ariaPressed = `${toggleSound()}`;
    }, icon(BELL));
    return [
      html(
        "div",
        { class: "titles" },
        html("p", {}, table ? channel : channel && words.casino),
        html("h1", {}, table?.title ?? (channel || words.casino)),
      ),
      nick && html("bdi", { class: "whose", title: fill(words.cardsOf, nick) }, nick),
      nick && bell,
      boards && html("a", { ...named(words.leaderboards), href: boards }, icon(CUP)),
    ];
  });
}

/**
 * @param {Scene} scene
 * @param {(id: string) => void} look
 */
export function drawTabs({ tabs, table, words }, look) {
  part("tabs").ariaLabel = words.tables;
  part("tabs").hidden = tabs.length < 2;
  redraw("tabs", [tabs, table?.id, words], () =>
    tabs.map(({ id, title, isYourTurn }) =>
      button(
        { "aria-current": id === table?.id && "true", "data-key": id },
        () => look(id),
        title,
        isYourTurn && html("b", {}, words.yourTurn),
      ),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {Play} play
 */
export function drawHall({ moves, games, words, table, nick, channel }, play) {
  const offered = moves.filter(({ place }) => place === "hall");
  part("hall").hidden = !channel || (table !== null && !offered.length);
  redraw("hall", [offered.map(({ command }) => command), words, nick, !table], () => {
    const tiles = Object.entries(games).map(([game, title]) => {
      const own = offered.filter(({ command }) => command.split(" ")[0] === game);
      const buttons = own.map((move) => moveButton(move, () => play(move.command)));
      const tile = { class: "tile", role: "group", "aria-label": title };
      return own.length > 0 && html("div", tile, emblem(game), html("h3", {}, title), ...buttons);
    });
    if (!offered.length) {
      const why = html("p", {}, nick ? words.notInChat : words.noTable);
      const seat = !nick && html("a", { href: "./" }, words.takeSeat);
      return [html("div", { class: "notice" }, emblem("door"), why, seat)];
    }
    return [
      html("h2", {}, words.pickGame),
      !table && html("p", { class: "lead" }, fill(words.cardsOf, nick)),
      html("div", { class: "tiles" }, ...tiles),
    ];
  });
}

/**
 * A link is used only by a tap, so that no preview can use it up.
 * @param {Words} words
 * @param {() => void} enter
 */
export function drawInvitation(words, enter) {
  redraw("door", ["link", words], () => [
    emblem("door"),
    html("h2", {}, words.takeSeat),
    html("p", {}, words.linkAbout),
    button({ class: "move", id: "enter" }, enter, words.takeSeat),
  ]);
}

/**
 * @param {Scene} scene
 * @param {boolean} isLinkSpent
 */
export function drawCode({ words, code, watchable }, isLinkSpent) {
  redraw("door", [code, words, watchable, isLinkSpent], () => {
    const copy = button({ class: "move" }, async () => {
      await navigator.clipboard.writeText(code);
      copy.textContent = `${words.copy} ✓`;
    }, words.copy);
    const channels = Object.entries(watchable).map(([name, channel]) =>
      html("a", { href: `?watch=${encodeURIComponent(name)}` }, channel),
    );
    return [
      emblem("door"),
      html("h2", {}, words.takeSeat),
      isLinkSpent && html("p", { class: "warning", role: "alert" }, words.linkSpent),
      html("p", {}, words.codeAbout),
      html("p", { id: "code" }, code),
      isSecureContext && copy,
      html("p", {}, words.linkInstead),
      channels.length > 0 && html("p", { class: "channels" }, words.watch, ...channels),
    ];
  });
}
