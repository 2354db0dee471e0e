// A replay, cut into frames: each is a whole view, with how long it stays on the screen.

import { patched } from '../net/patch.js';

/**
 * @import { Replay, View } from 'protocol'
 *
 * @typedef {object} Frame
 * @property {View} view
 * @property {number} at The game clock.
 * @property {number} segment How many races or searches have begun.
 * @property {boolean} stop Whether a step lands here: at an episode's outcome, or at either end.
 * @property {number} ms
 * @property {boolean} [results] The last frame shows the same view as the one before, as results.
 */

/** Real time, except that every step can be seen, each outcome read, and no wait drags. */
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

/** Where a replay is, and its clock. */
export class Playback {
  index = 0;
  playing = false;
  speed = 1;
  #draw;
  /** Time spent on this frame up to `since`, which is null while the clock stands still. */
  #clock = { spent: 0, since: /** @type {number | null} */ (null) };
  #timer = 0;

  /**
   * @param {Frame[]} frames
   * @param {(jumped: boolean) => void} draw `cut` when the frame does not follow from the last.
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
   * Goes to the next or the previous outcome, by way of the frame before it, so that it is called.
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
    // After a step the clock runs on, so that what was called clears as it does in a game.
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
