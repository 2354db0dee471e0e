// The position of the patch that a finger uncovers. It follows the pointer or the arrow keys, at a
// limited speed.

/** @import { Point } from './trace.js' */

/** Speeds, in window widths a millisecond. */
const FASTEST = 2.5 / 1000;
const BY_KEYS = 0.9 / 1000;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Brings a point into the round window.
 * @param {Point} point
 */
function inWindow({ x, y }) {
  const shrink = Math.min(1, 0.47 / Math.hypot(x - 0.5, y - 0.5));
  return { x: 0.5 + (x - 0.5) * shrink, y: 0.5 + (y - 0.5) * shrink };
}

export class Fingertip {
  at = { x: 0.5, y: 0.5 };
  #aim = this.at;
  #pressed = false;
  /** @type {Set<string>} */
  #arrows = new Set();
  #liftedAt = -Infinity;
  /** Makes a tap that ends before the next frame count for one frame. */
  #tapped = false;

  get isDown() {
    return this.#pressed || this.#tapped || this.#arrows.size > 0;
  }

  /**
   * The speed limit also applies while the finger is lifted, so quick taps uncover no more.
   * @param {Point} point
   * @param {number} time
   */
  press(point, time) {
    this.aim(point);
    this.#approach(time - this.#liftedAt);
    this.#pressed = this.#tapped = true;
  }

  /** @param {Point} point */
  aim(point) {
    this.#aim = inWindow(point);
  }

  /** @param {number} time */
  lift(time) {
    this.#pressed = false;
    this.#arrows.clear();
    this.#liftedAt = time;
  }

  /**
   * @param {string} key
   * @param {boolean} held
   * @returns {boolean} Whether it is an arrow.
   */
  steer(key, held) {
    if (!ARROWS[key]) return false;
    if (held) this.#arrows.add(key);
    else this.#arrows.delete(key);
    this.#tapped ||= held;
    return true;
  }

  /**
   * @param {number} ms
   * @returns {Point[]} The path travelled, in steps short enough to leave no gap.
   */
  advance(ms) {
    this.#tapped = false;
    for (const key of this.#arrows) {
      const [across, down] = ARROWS[key] ?? [0, 0];
      this.aim({ x: this.#aim.x + across * BY_KEYS * ms, y: this.#aim.y + down * BY_KEYS * ms });
    }
    const steps = Math.max(1, Math.ceil(ms / 8));
    return Array.from({ length: steps }, () => this.#approach(ms / steps));
  }

  /** @param {number} ms */
  #approach(ms) {
    const [across, down] = [this.#aim.x - this.at.x, this.#aim.y - this.at.y];
    const share = Math.min(1, (FASTEST * ms) / Math.hypot(across, down)) || 0;
    return (this.at = { x: this.at.x + across * share, y: this.at.y + down * share });
  }
}
