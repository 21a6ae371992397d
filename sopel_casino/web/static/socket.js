// The line to the bot. It answers every update, which is the bot's receipt, and comes back by
// itself. A tap that went unanswered is sent again once its move is back on offer, which after a
// restart takes a moment. It names its turn, so it cannot count twice.

/** @import { Move, Tap, Update } from "./types.js" */

const SILENT_MILLISECONDS = 6000;
const RESEND_MILLISECONDS = 30000;
const LONGEST_WAIT_MILLISECONDS = 4000;

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Tap | undefined} */
  #unanswered;
  #resendUntil = 0;
  #shown = 0;
  #failures = 0;
  #timer = 0;

  /**
   * @param {(update: Update, isFirst: boolean) => void} onUpdate
   * @param {() => void} onLoss
   */
  constructor(onUpdate, onLoss) {
    this.onUpdate = onUpdate;
    this.onLoss = onLoss;
    document.addEventListener("visibilitychange", () => this.#say({}));
    addEventListener("online", () => this.open());
  }

  /** Also to be known by a new cookie. */
  open() {
    this.#drop();
    const address = new URL(`socket${location.search}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = new WebSocket(address);
    this.#shown = 0;
    this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket.onclose = () => this.#lose();
    this.#after(SILENT_MILLISECONDS, () => this.#lose());
  }

  /** @param {Tap} tap */
  tap(tap) {
    this.#unanswered = tap;
    this.#resendUntil = 0;
    if (this.#shown) this.#say({ tap });
  }

  /** @param {string} table */
  look(table) {
    this.#say({ look: table });
  }

  /** @param {Update} update */
  #hear(update) {
    const isFirst = !this.#shown;
    this.#shown = update.serial;
    this.#failures = 0;
    if (update.answersTap) this.#unanswered = undefined;
    this.#after(SILENT_MILLISECONDS, () => this.#lose());
    this.onUpdate(update, isFirst);
    this.#say({});
    if (isFirst) this.#resendUntil = performance.now() + RESEND_MILLISECONDS;
    if (performance.now() < this.#resendUntil) this.#resend(update.scene?.moves ?? []);
  }

  /** @param {Move[]} offered */
  #resend(offered) {
    const tap = this.#unanswered;
    if (tap && offered.some(({ command, turn }) => command === tap.command && turn === tap.turn)) {
      this.tap(tap);
    }
  }

  /** @param {{ tap?: Tap, look?: string }} more */
  #say(more) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify({ shown: this.#shown, isVisible: !document.hidden, ...more }));
  }

  #lose() {
    this.#drop();
    this.onLoss();
    const wait = Math.min(250 * 2 ** this.#failures++, LONGEST_WAIT_MILLISECONDS);
    this.#after(wait * (0.5 + Math.random() / 2), () => this.open());
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action in place of the one that was waiting
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
