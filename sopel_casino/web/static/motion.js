// Cards move by comparing where they were with where they are. Each has a key, "WHERE NAME NTH".
// One that is new comes from where a card has gone, or else from the deck.

/** @import { Scene } from "./types.js" */
import { html, part, styled } from "./dom.js";

const FLIGHT = { duration: 380, easing: "cubic-bezier(.2, .8, .3, 1)" };
const DEAL_GAP = 60;
const LONGEST_DEAL = 500;
const CONFETTI = 70;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

function cardsNow() {
  const cards = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".card[data-key]")]);
  return new Map(cards.map((card) => [`${card.dataset.key}`, { card, box: boxOf(card) }]));
}

/** @param {Element} element */
function boxOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2 + scrollX, y: y + height / 2 + scrollY, width };
}

/**
 * @param {() => void} draw
 * @param {boolean} isNewDeal
 */
export function withMotion(draw, isNewDeal) {
  const before = cardsNow();
  draw();
  if (stillness.matches || document.hidden) return;
  const after = cardsNow();
  const gone = isNewDeal ? [] : [...before].filter(([key]) => !after.has(key));
  const deck = boxOf(document.getElementById("deck") ?? part("centre"));
  const gap = Math.min(DEAL_GAP, LONGEST_DEAL / after.size);
  let dealt = 0;
  for (const [key, { card, box }] of after) {
    const [where, name] = key.split(" ");
    const known = isNewDeal ? undefined : before.get(key);
    const left = (/** @type {string} */ start) => gone.find(([old]) => old.startsWith(start));
    const played = gone.find(([old]) => old.split(" ")[1] === name && !old.startsWith("pile"));
    const source = played ?? (where === "pile" ? gone.find(([old]) => old.includes(" back ")) : null);
    if (known?.card === card) continue;
    if (known) fly(card, known.box, box);
    else if (name !== "back" && left(`${where} back`)) card.animate({ scale: ["0 1", "1 1"] }, FLIGHT);
    else if (source && name !== "back") fly(card, source[1].box, box);
    else fly(card, { ...deck, width: box.width }, box, gap * dealt++);
  }
}

/**
 * @param {HTMLElement} card
 * @param {{ x: number, y: number, width: number }} from
 * @param {{ x: number, y: number, width: number }} to
 * @param {number} [delay] for a card that is dealt
 */
function fly(card, from, to, delay) {
  if (!to.width || Math.hypot(from.x - to.x, from.y - to.y) < 2) return;
  const frames = {
    translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"],
    scale: [`${from.width / to.width}`, "1"],
    opacity: [delay === undefined ? 1 : 0, 1, 1],
  };
  card.animate(frames, { ...FLIGHT, delay: delay ?? 0, fill: "backwards" });
}

export function celebrate() {
  if (stillness.matches) return;
  const pieces = Array.from({ length: CONFETTI }, () =>
    styled(html("i"), { x: Math.random(), late: Math.random(), hue: Math.random() * 360 }),
  );
  const shower = html("div", { class: "confetti", "aria-hidden": "true" }, ...pieces);
  shower.addEventListener("animationend", ({ target }) => target === shower && shower.remove());
  document.body.append(shower);
}

/**
 * A hand that ends with several new cards on the board is shown card by card.
 * @param {Scene | undefined} last
 * @param {Scene} next
 * @returns {Scene[]} the steps between the two
 */
export function runOut(last, next) {
  const [from, to] = [last?.table, next.table];
  if (!(last && from && to?.result) || from.result || from.round !== to.round) return [];
  const [known, all] = [from.board.cards.length, to.board.cards];
  if (all.length - known < 2) return [];
  const seats = from.seats.map((seat, number) => {
    const hands = to.seats[number]?.hands.map((hand) => ({ ...hand, note: "" })) ?? seat.hands;
    return { ...seat, onTurn: false, hands };
  });
  return all.slice(known).map((_, step) => {
    const hidden = step ? 0 : from.board.hidden;
    const board = { ...from.board, cards: all.slice(0, known + step), hidden, note: "" };
    return { ...last, moves: [], table: { ...from, pot: to.pot, seats, board } };
  });
}
