// Telling a reader who is looking elsewhere that it is their turn.

import { part } from "./dom.js";

const SETTING = "casino-sound";
const NOTES = [659, 880];

/** @type {AudioContext | undefined} */
let audio;
let wasMine = false;

export function hasSound() {
  return localStorage.getItem(SETTING) === "on";
}

export function toggleSound() {
  localStorage.setItem(SETTING, hasSound() ? "off" : "on");
  if (hasSound()) chime();
  return hasSound();
}

/**
 * @param {string} title
 * @param {string} call empty unless it is their turn
 */
export function signal(title, call) {
  document.title = call ? `● ${call} · ${title}` : title;
  if (Boolean(call) === wasMine) return;
  wasMine = Boolean(call);
  part("spoken").textContent = call;
  if (call && hasSound()) chime();
}

function chime() {
  audio ??= new AudioContext();
  void audio.resume();
  for (const [n, frequency] of NOTES.entries()) {
    const at = audio.currentTime + n * 0.12;
    const note = new OscillatorNode(audio, { frequency });
    const loudness = new GainNode(audio, { gain: 0.15 });
    loudness.gain.setTargetAtTime(0, at, 0.1);
    note.connect(loudness).connect(audio.destination);
    note.start(at);
    note.stop(at + 0.6);
  }
}
