// The cards, drawn in a box of 100 by 140. Each of UNO's colours has a shape too, as suits have.

/** @import { Card } from "./types.js" */
import { html, svg } from "./dom.js";

/** @type {Record<string, string>} Each fills about 20 by 20, round the origin. */
const SHAPES = {
  red: "M0-10A10 10 0 1 0 0 10 10 10 0 1 0 0-10Z",
  green: "M-2-11Q0-14 2-11L11 5.5Q12.5 9 9 9H-9Q-12.5 9-11 5.5Z",
  blue: "M-6-9H6Q9-9 9-6V6Q9 9 6 9H-6Q-9 9-9 6V-6Q-9-9-6-9Z",
  yellow: "M-2-11Q0-13 2-11L10-2Q12 0 10 2L2 11Q0 13-2 11L-10 2Q-12 0-10-2Z",
  spades: "M0-10C3-6 9-3 9 2c0 5-6 6-8 2 0 3 1 5 3 6h-8c2-1 3-3 3-6-2 4-8 3-8-2 0-5 6-8 9-12Z",
  hearts: "M0 10C-3 5-9.5 1-9.5-4c0-6 8-7 9.5-1 1.5-6 9.5-5 9.5 1C9.5 1 3 5 0 10Z",
  diamonds: "M0-10.5Q3-4.5 8 0 3 4.5 0 10.5-3 4.5-8 0-3-4.5 0-10.5Z",
  clubs:
    "M-2.5-1.8A4.5 4.5 0 1 1 2.5-1.8 4.5 4.5 0 1 1 1 3.5Q1 8 4 10H-4Q-1 8-1 3.5" +
    "A4.5 4.5 0 1 1-2.5-1.8Z",
  star: "M0-11 3-4 10.5-3.5 5 1.5 6.5 9 0 5-6.5 9-5 1.5-10.5-3.5-3-4Z",
  K: "M-10 5-12-7-5-1 0-10 5-1 12-7 10 5ZM-10 7H10V10H-10Z",
  Q: "M-9 5-12-4Q-8-1-6 0L-5.5-7-2-1 0-10 2-1 5.5-7 6 0Q8-1 12-4L9 5Q0 3-9 5ZM-8 7Q0 5 8 7V10Q0 8-8 10Z",
  J: "M0-10Q5-4 2 4H-2Q-5-4 0-10ZM-3 4Q-5-2-10 2-12-8-4-3ZM3 4Q5-2 10 2 12-8 4-3ZM-7 6H7V9H-7Z",
};
/** @type {Record<string, string>} Strokes. */
const SIGNS = {
  skip: "M0-8A8 8 0 1 0 0 8 8 8 0 1 0 0-8ZM-5.5 5.5 5.5-5.5",
  reverse: "M-7-4.5H7M3.5-8.5 7.5-4.5 3.5-.5M7 4.5H-7M-3.5.5-7.5 4.5-3.5 8.5",
};
/** @type {Record<string, string>} */
const INDEXES = { draw_two: "+2", wild_draw_four: "+4", wild: "W" };
const COLOURS = ["red", "green", "blue", "yellow"];

/**
 * @param {string} name
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function shape(name, x, y, size, paint = "ink") {
  const transform = `translate(${x} ${y}) scale(${size / 20})`;
  const stroke = name in SIGNS ? " stroke" : "";
  return svg("path", { d: SHAPES[name] ?? SIGNS[name], transform, class: paint + stroke });
}

/**
 * @param {string} rank
 * @param {number} x
 * @param {number} y its middle
 * @param {number} size
 */
function index(rank, x, y, size, paint = "ink") {
  if (rank in SIGNS) return shape(rank, x, y, size * 0.8, paint);
  const text = INDEXES[rank] ?? rank;
  const height = text.length > 1 ? size * 0.8 : size;
  return svg("text", { x, y: y + height * 0.36, "font-size": height, class: paint }, text);
}

/** @param {Card} card */
function unoFace({ rank, suit }) {
  const ground = svg("rect", { x: 5, y: 5, width: 90, height: 130, rx: 7, class: "ink" });
  const corner = index(rank, 23, 23, 28, "light");
  if (!suit) {
    const places = [[33, 64], [68, 65], [33, 99], [68, 99]];
    const four = places.map(([x, y], n) => shape(COLOURS[n], x, y, 28, COLOURS[n]));
    return [ground, corner, ...four];
  }
  return [
    ground,
    corner,
    shape(suit, 50, 78, 66, "paper"),
    index(rank, 50, suit === "green" ? 84 : 78, suit === "green" ? 38 : 44, "deep"),
    shape(suit, 81, 19, 13, "light"),
  ];
}

/** @param {Card} card */
function frenchFace({ rank, suit }) {
  if (rank === "joker") return [shape("star", 22, 24, 28), shape("star", 56, 86, 62)];
  const corner = [index(rank, 22, 24, 38), shape(suit, 22, 57, 24)];
  if (!(rank in SHAPES)) return [...corner, shape(suit, 62, 98, 54)];
  return [...corner, shape(rank, 64, 68, 36, "gold"), shape(suit, 64, 109, 40)];
}

/**
 * Makes a card of an element.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {Card} card
 */
export function faced(element, card) {
  const isUno = COLOURS.includes(card.suit) || card.rank.startsWith("wild");
  const face = isUno ? unoFace(card) : frenchFace(card);
  element.classList.add("card", card.suit || (isUno ? "wild" : "joker"));
  element.setAttribute("aria-label", card.label);
  element.append(svg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, ...face));
  return element;
}

/**
 * @param {Card} card
 * @param {string} [key] by which `motion` follows it
 */
export function faceUp(card, key) {
  return faced(html("span", { role: "img", "data-key": key }), card);
}

/** @param {string} [key] */
export function faceDown(key) {
  return html("span", { class: "card back", "data-key": key });
}

/** @param {string} colour */
export function colourMark(colour) {
  const attributes = { viewBox: "-13 -13 26 26", class: "mark", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: SHAPES[colour] }));
}

/**
 * Tells equal cards apart by their order.
 * @param {string} where
 * @param {Card[]} cards
 */
export function keysOf(where, cards) {
  return cards.map(({ name }, place) => {
    const earlier = cards.slice(0, place).filter((other) => other.name === name);
    return `${where} ${name} ${earlier.length}`;
  });
}
