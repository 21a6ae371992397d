// The shapes that the server sends, as web/scene.py and web/browsers.py make them.

/**
 * @typedef {object} Update
 * @property {number} serial
 * @property {Scene | null} scene null if the last one stands
 * @property {Clock | null} clock
 * @property {boolean} answersTap
 *
 * @typedef {{ left: number, total: number }} Clock in seconds
 *
 * @typedef {object} Scene
 * @property {string} language
 * @property {Words} words
 * @property {string} channel empty for a stranger who watches nothing
 * @property {string} nick empty unless the browser has a pass
 * @property {string} code what to type in the channel to give it one
 * @property {string} boards the address of the leaderboards, if they are published
 * @property {Record<string, string>} watchable channels, by their name in an address
 * @property {Record<string, string>} games their titles
 * @property {{ id: string, title: string, isYourTurn: boolean }[]} tabs
 * @property {Table | null} table
 * @property {Move[]} moves
 * @property {{ id: number, line: Span[], isPrivate: boolean, isAnswer: boolean }[]} story
 *
 * @typedef {Record<string, string>} Words
 * @typedef {{ text: string, ink?: string, spoken?: string }} Span
 *
 * @typedef {object} Table
 * @property {string} id
 * @property {string} round
 * @property {string} game
 * @property {string} title
 * @property {string} status
 * @property {number | null} own the reader's seat
 * @property {Seat[]} seats
 * @property {boolean} isDealt
 * @property {Hand} board
 * @property {string} colour
 * @property {number} direction
 * @property {string} pot
 * @property {string[]} notes
 * @property {string | null} result
 *
 * @typedef {object} Seat
 * @property {string} nick
 * @property {boolean} isComputer
 * @property {boolean} isIn
 * @property {boolean} onTurn
 * @property {Hand[]} hands
 * @property {string} stack
 * @property {string} bet
 * @property {string[]} notes
 * @property {"" | "win" | "push" | "loss"} verdict
 *
 * @typedef {{ cards: Card[], hidden: number, note: string, isInPlay: boolean }} Hand
 * @typedef {{ name: string, rank: string, suit: string, label: string }} Card
 *
 * @typedef {object} Move
 * @property {string} command
 * @property {string} turn what it answers
 * @property {"game" | "table" | "aside" | "hall"} place
 * @property {string} label
 * @property {string[]} cards
 * @property {string} colour
 * @property {boolean} isEarly
 * @property {boolean} isGrave
 * @property {Amounts | null} amounts
 *
 * @typedef {{ least: number, most: number, usual: { label: string, size: number }[] }} Amounts
 * @typedef {{ command: string, turn: string, amount?: number }} Tap
 * @typedef {(command: string, amount?: number) => void} Play
 */

export {};
