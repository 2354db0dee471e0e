// Splits a replay into frames, each a whole view with a duration, and plays them.

import { patched } from '../net/patch.js';

/**
 * @import { Replay, View } from 'protocol'
 *
 * @typedef {object} Frame
 * @property {View} view
 * @property {number} at The game clock.
 * @property {number} segment How many segments have begun. See `Game.inSegment`.
 * @property {boolean} stop True where stepping stops: at a segment's outcome, and at both ends.
 * @property {number} ms
 * @property {boolean} [results] Set on the last frame, which shows the final view as results.
 */

/** A frame lasts as long as it did in the game, within these limits. */
const SHORTEST_MS = 500;
const OUTCOME_MS = 2200;
const LONGEST_MS = 4000;

/**
 * @param {Replay} replay
 * @param {(view: View) => boolean} inSegment
 * @returns {Frame[]}
 */
export function replayFrames({ view, at, steps }, inSegment) {
  /** @type {Frame} */
  let frame = { view, at, segment: 0, stop: true, ms: SHORTEST_MS };
  const frames = [frame];
  for (const { at, ops, opens } of steps) {
    frame.ms = Math.min(LONGEST_MS, Math.max(frame.ms, at - frame.at));
    const view = patched(frame.view, ops);
    const stop = view.phase === 'finished' || (inSegment(frame.view) && !inSegment(view));
    const segment = frame.segment + Number(opens);
    frames.push((frame = { view, at, segment, stop, ms: stop ? OUTCOME_MS : SHORTEST_MS }));
  }
  return [...frames, { ...frame, stop: true, results: true }];
}

/** A replay's position, speed and clock. */
export class Playback {
  index = 0;
  playing = false;
  speed = 1;
  #draw;
  /** Time spent on this frame up to `since`, which is null while the clock is stopped. */
  #clock = { spent: 0, since: /** @type {number | null} */ (null) };
  #timer = 0;

  /**
   * @param {Frame[]} frames
   * @param {(jumped: boolean) => void} draw `jumped` is true if the frame does not follow the last.
   */
  constructor(frames, draw) {
    this.frames = frames;
    this.#draw = draw;
  }

  get frame() {
    return /** @type {Frame} */ (this.frames[this.index]);
  }

  now() {
    return this.frame.at + this.#spent();
  }

  toggle() {
    if (!this.playing && this.frame.results) this.seek(0);
    this.playing = !this.playing;
    this.#setClock(this.#spent(), this.playing);
    this.#draw(false);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    const spent = this.#spent();
    this.speed = speed;
    this.#setClock(spent, this.playing);
    this.#draw(false);
  }

  /** @param {number} index */
  seek(index) {
    this.playing = false;
    this.#showFrame(index, true);
  }

  /**
   * Goes to the next or previous outcome. It shows the frame before first, so the outcome is
   * animated.
   * @param {1 | -1} direction
   */
  step(direction) {
    let index = this.index + direction;
    while (this.frames[index]?.stop === false) index += direction;
    if (!this.frames[index]) return;
    if (index === 0 || this.frames[index]?.results) return this.seek(index);
    this.seek(index - 1);
    this.#showFrame(index, false);
  }

  close() {
    clearTimeout(this.#timer);
  }

  /**
   * @param {number} index
   * @param {boolean} jumped
   */
  #showFrame(index, jumped) {
    this.index = index;
    if (this.frame.results) this.playing = false;
    // After a step the clock keeps running, so that timed overlays clear as they do in a game.
    this.#setClock(0, !jumped);
    this.#draw(jumped);
  }

  #spent() {
    const { spent, since } = this.#clock;
    return since === null ? spent : spent + (performance.now() - since) * this.speed;
  }

  /**
   * @param {number} spent
   * @param {boolean} running
   */
  #setClock(spent, running) {
    this.#clock = { spent, since: running ? performance.now() : null };
    clearTimeout(this.#timer);
    if (!this.playing) return;
    const left = (this.frame.ms - spent) / this.speed;
    this.#timer = setTimeout(() => this.#showFrame(this.index + 1, false), left);
  }
}
