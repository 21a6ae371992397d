// What has happened at the table, as the channel reads it, with the reader's private lines.

/** @import { Scene, Span } from "./types.js" */
import { html, part } from "./dom.js";

const TOAST_MILLISECONDS = 7000;

let newest = 0;

/** @param {Span[]} line */
function inked(line) {
  return line.map(({ text, ink, spoken }) => {
    if (!ink) return text.replaceAll(" | ", "\n");
    if (ink === "bold") return html("b", {}, text);
    const attributes = { class: `inked ${ink.replace(" ", "-")}`, role: "img", "aria-label": spoken };
    return html("span", attributes, text.replace(/^\[(.*)\]$/, "$1"));
  });
}

/**
 * Only new lines are added, so that a screen reader says each once.
 * @param {Scene} scene
 * @param {boolean} isFirst whether the page has only just connected
 */
export function drawStory({ story, words, table }, isFirst) {
  const list = part("lines");
  part("story").hidden = !story.length;
  part("story-title").textContent = words.story;
  const isPlaying = table?.isDealt && table.own !== null; // and sees what most lines would say
  const wanted = new Set(story.map(({ id }) => `line-${id}`));
  for (const item of [...list.children]) if (isFirst || !wanted.has(item.id)) item.remove();
  for (const [place, { id, line, isPrivate, isAnswer }] of story.entries()) {
    if (document.getElementById(`line-${id}`)) continue;
    const item = html("li", { id: `line-${id}`, class: isPrivate && "private" }, ...inked(line));
    list.insertBefore(item, list.children[place] ?? null);
    if (!isFirst && id > newest && (isAnswer || (isPrivate && !isPlaying))) toast(line);
  }
  newest = Math.max(isFirst ? 0 : newest, ...story.map(({ id }) => id));
}

/** @param {Span[]} line */
function toast(line) {
  part("toast").replaceChildren(...inked(line));
  const frames = { opacity: [0, 1, 1, 0], offset: [0, 0.03, 0.94, 1] };
  dismissToast();
  part("toast").animate(frames, TOAST_MILLISECONDS);
}

export function dismissToast() {
  for (const animation of part("toast").getAnimations()) animation.cancel();
}
