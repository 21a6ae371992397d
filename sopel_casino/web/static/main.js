// A seat in the browser. The bot sends scenes, each of which is all that the page shows, and the
// page sends back which of the scene's moves was tapped. It knows no rules.

/** @import { Clock, Play, Scene, Update } from "./types.js" */
import { drawControls } from "./controls.js";
import { part } from "./dom.js";
import { celebrate, runOut, withMotion } from "./motion.js";
import { drawCode, drawHall, drawHeader, drawInvitation, drawTabs } from "./rooms.js";
import { signal } from "./signal.js";
import { Socket } from "./socket.js";
import { dismissToast, drawStory } from "./story.js";
import { drawClock, drawTable, isOwnTurn } from "./table.js";

const STEP_MILLISECONDS = 650;
const MOST_STEPS_BEHIND = 6;
const DOUBLE_TAP_MILLISECONDS = 300;
const DOUBLE_TAP_PIXELS = 20;

const socket = new Socket(hear, () => (part("offline").hidden = !part("offline").textContent));

/** @type {Scene | undefined} */
let shown;
/** @type {Clock | null} */
let clock = null;
/** @type {{ scene: Scene, lingers: boolean }[]} Those that wait for their moment. */
let steps = [];
let lingering = 0;
let isFresh = true;
let link = "";
let isLinkSpent = false;
/** @type {MouseEvent | undefined} */
let lastTap;

/**
 * @param {Update} update
 * @param {boolean} isFirst on this connection
 */
function hear({ scene, clock: itsClock }, isFirst) {
  part("offline").hidden = true;
  clock = itsClock;
  isFresh ||= isFirst;
  if (scene && !(scene.channel || scene.code || link)) void fetchCode(isFirst);
  else if (scene) enqueue(scene);
  drawClock(clock);
}

/**
 * Computers move faster than anyone can watch, so a scene in which one is on turn lingers.
 * @param {Scene} scene
 */
function enqueue(scene) {
  const between = runOut(steps.at(-1)?.scene ?? shown, scene);
  const lingers = Boolean(scene.table?.seats.some((seat) => seat.onTurn && seat.isComputer));
  steps.push(...between.map((step) => ({ scene: step, lingers: true })), { scene, lingers });
  steps = steps.slice(document.hidden || isFresh ? -1 : -MOST_STEPS_BEHIND);
  if (!lingering || document.hidden) advance();
}

function advance() {
  clearTimeout(lingering);
  lingering = 0;
  for (let step; !lingering && (step = steps.shift()); ) {
    show(step.scene);
    if (step.lingers) lingering = setTimeout(advance, STEP_MILLISECONDS);
  }
}

/** @param {Scene} scene */
function show(scene) {
  const [before, table] = [shown?.table, scene.table];
  shown = scene;
  if (isFresh) draw(scene);
  else withMotion(() => draw(scene), table?.round !== before?.round);
  const isJustOver = table?.result && !(before?.result && before.round === table.round);
  if (isJustOver && !isFresh && table.seats[table.own ?? -1]?.verdict === "win") celebrate();
  if (isJustOver || (isOwnTurn(table) && !isOwnTurn(before ?? null))) {
    part("buttons").scrollIntoView({ block: "nearest" });
  }
  isFresh = false;
}

/** @param {Scene} scene */
function draw(scene) {
  const { words } = scene;
  const isAtDoor = Boolean(link) || !scene.channel;
  const inside = isAtDoor ? { ...scene, channel: "", table: null, story: [] } : scene;
  const { table } = inside;
  document.documentElement.lang = scene.language;
  document.body.classList.toggle("seated", table !== null);
  part("offline").textContent = words.reconnecting;
  part("door").hidden = !isAtDoor;
  part("table").hidden = !table;
  if (link) drawInvitation(words, () => void useLink());
  else if (isAtDoor) drawCode(scene, isLinkSpent);
  drawHeader(inside);
  drawHall(inside, play);
  drawStory(inside, isFresh);
  if (table) {
    drawTabs(scene, (id) => socket.look(id));
    drawTable(scene, table);
    drawControls(scene, table, play);
    drawClock(clock);
  }
  const isMine = isOwnTurn(table) || scene.tabs.some((tab) => tab.isYourTurn);
  signal(table?.title ?? (scene.channel || words.casino), isMine ? words.yourTurn : "");
}

/** @type {Play} */
function play(command, amount) {
  const move = shown?.moves.find((offered) => offered.command === command);
  dismissToast();
  if (move) socket.tap({ command, turn: move.turn, amount });
}

/**
 * The bot answers so fast that the second half of a double tap would land on the next turn.
 * @param {MouseEvent} tap
 */
function swallowDoubleTap(tap) {
  if (!tap.detail) return; // a key
  const isSoon = lastTap && tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MILLISECONDS;
  const isNear = lastTap && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP_PIXELS;
  if (isSoon && isNear) tap.stopPropagation();
  else lastTap = tap;
}

/**
 * Another tab may have changed the cookie, so only a new connection knows that there is no pass.
 * @param {boolean} isCertain
 */
async function fetchCode(isCertain) {
  if (isCertain && !(await post("code", ""))?.ok) setTimeout(() => socket.open(), 3000);
  else socket.open();
}

async function useLink() {
  const answer = await post("link", link);
  if (!answer || !(answer.ok || answer.status === 410)) return;
  [link, isLinkSpent] = ["", !answer.ok];
  history.replaceState(null, "", location.pathname);
  socket.open();
}

/**
 * @param {string} path
 * @param {string} body
 */
function post(path, body) {
  return fetch(path, { method: "POST", body }).catch(() => undefined);
}

/** The link that `sopel-casino play --web` prints ends in `&now`: no preview ever sees it. */
function arrive() {
  const [token, when] = location.hash.slice(1).split("&");
  link = token;
  if (when === "now") void useLink();
  else socket.open();
}

addEventListener("click", swallowDoubleTap, { capture: true });
addEventListener("keydown", (key) => key.repeat && key.key === "Enter" && key.preventDefault());
addEventListener("hashchange", arrive);
arrive();
