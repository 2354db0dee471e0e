// Synthesised sounds, and vibration. Whatever a sound signals is also shown on screen.

import { savedSwitch } from './storage.js';

/**
 * @typedef {[hertz: number, start: number, length: number, wave?: OscillatorType]} Note In seconds.
 */

/** @type {AudioContext | undefined} */
let audio;

const muted = savedSwitch('muted');
export const isMuted = muted.isOn;

/**
 * An iPhone's silent mode mutes these sounds, and the page cannot tell. Claiming the audio session
 * would overrule it, but would also interrupt a call.
 */
export const hasSilentSwitch = () => 'audioSession' in navigator && navigator.maxTouchPoints > 0;

export function toggleMute() {
  muted.toggle();
  enableAudio();
}

// Browsers allow sound only after a gesture. Starting audio is slow, so it happens on the release,
// where it cannot delay a claim.
function enableAudio() {
  if (isMuted() || !hasUserGesture()) return;
  audio ??= new AudioContext();
  if (audio.state !== 'running') audio.resume().catch(() => {});
}
addEventListener('click', enableAudio);
addEventListener('keyup', enableAudio);

const hasUserGesture = () => navigator.userActivation.hasBeenActive;

/** Null while sound is muted or not yet allowed. */
export const audioOutput = () => (!isMuted() && audio?.state === 'running' ? audio : null);

/** @param {Note[]} notes */
export function playNotes(notes) {
  const audio = audioOutput();
  if (!audio) return;
  for (const [frequency, start, length, type = 'triangle'] of notes) {
    const from = audio.currentTime + start;
    const voice = new OscillatorNode(audio, { frequency, type });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, from);
    envelope.gain.linearRampToValueAtTime(type === 'triangle' ? 0.25 : 0.07, from + 0.008);
    envelope.gain.exponentialRampToValueAtTime(0.001, from + length);
    voice.connect(envelope).connect(audio.destination);
    voice.start(from);
    voice.stop(from + length);
  }
}

/** @param {number[]} pattern */
export function vibrate(pattern) {
  if (hasUserGesture()) navigator.vibrate?.(pattern);
}

/**
 * Makes a function that plays a game's sounds by name. It vibrates only for the player concerned.
 * @template {string} Name
 * @param {Record<Name, { notes: Note[], buzz?: number[] }>} sounds
 * @returns {(name: Name, concernsPlayer?: boolean) => void}
 */
export const soundPlayer = (sounds) => (name, concernsPlayer) => {
  const { notes, buzz } = sounds[name];
  playNotes(notes);
  if (concernsPlayer && buzz) vibrate(buzz);
};
