// Records which parts of one piece were touched, and fades them. Lengths are in window widths.

/**
 * @import { Felt } from 'protocol'
 * @typedef {{ x: number, y: number }} Point
 */

export const RADIUS = 0.13;
/** Relief samples across the window. */
export const SAMPLES = 48;
/** Cells of the fading trail across the window. */
export const CELLS = 96;
const TILE = 32;
const FADE_MS = 1500;
/** The outer share of the patch's radius, which is felt more faintly. */
const RIM = 0.2;
/** Boosts the contrast of heights and grain, so that fine grooves stay visible when scaled. */
const CONTRAST = { mean: 0.55, gain: 1.5 };
const GRAIN = { first: 0.2, last: 0.02, settlesMs: 2250, lastsMs: 200 };

const normal = () =>
  Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());

/**
 * Visits the cells of a square grid that lie under the patch.
 * @param {Point} centre
 * @param {number} side
 * @param {number} radius
 * @param {(cell: number, distance: number) => void} visit The distance is 1 at the radius.
 */
function under({ x, y }, side, radius, visit) {
  const first = (/** @type {number} */ at) => Math.max(0, Math.floor((at - radius) * side));
  for (let row = first(y); row < Math.min(side, (y + radius) * side); row++) {
    for (let column = first(x); column < Math.min(side, (x + radius) * side); column++) {
      const distance = Math.hypot((column + 0.5) / side - x, (row + 0.5) / side - y) / radius;
      if (distance < 1) visit(row * side + column, distance);
    }
  }
}

export class TouchTrace {
  outline = new Path2D();
  /** The relief in grey, with its grain. It is drawn turned by `turn`. */
  relief = new ImageData(SAMPLES, SAMPLES);
  #trail = new ImageData(CELLS, CELLS);
  #touchedAt = new Float64Array(CELLS * CELLS).fill(-Infinity);
  #grainedAt = new Float64Array(SAMPLES * SAMPLES).fill(-Infinity);
  #rubbedMs = 0;
  #lastTouch = -Infinity;
  #heights;

  /** @param {Felt} felt */
  constructor({ outline, relief, tilt }) {
    this.turn = (tilt * Math.PI) / 180;
    this.#heights = Array.from(relief, (digit) => parseInt(digit, 16) / 15);
    for (let at = 0; at < outline.length; at += 4) {
      const read = (/** @type {number} */ from) => parseInt(outline.slice(from, from + 2), 16);
      this.outline.lineTo(read(at) / 255, read(at + 2) / 255);
    }
    this.outline.closePath();
    this.removeGrain();
  }

  /** For a piece that is shown whole. */
  removeGrain() {
    this.#grainedAt.forEach((_, sample) => this.#shade(sample, 0));
  }

  /**
   * @param {Point} point
   * @param {number} time
   * @param {number} rubbedMs How long the patch has just moved over the piece.
   */
  touch(point, time, rubbedMs) {
    this.#lastTouch = time;
    this.#rubbedMs += rubbedMs;
    under(point, CELLS, RADIUS * (1 + RIM / 2), (cell, distance) => {
      const faintness = Math.sqrt(Math.max(0, (distance - 1 + RIM) / RIM));
      const at = time - faintness * FADE_MS;
      if (at > (this.#touchedAt[cell] ?? 0)) this.#touchedAt[cell] = at;
    });
    const settled = Math.min(1, this.#rubbedMs / GRAIN.settlesMs);
    const sigma = GRAIN.first + (GRAIN.last - GRAIN.first) * settled;
    // Grain changes only under a moving finger. Otherwise the eye would average it out.
    const lasts = rubbedMs > 0 ? GRAIN.lastsMs : Number.MAX_VALUE;
    under(this.#onRelief(point), SAMPLES, RADIUS * (1 + RIM), (sample) => {
      if (time - (this.#grainedAt[sample] ?? 0) < lasts) return;
      this.#grainedAt[sample] = time;
      this.#shade(sample, sigma * normal());
    });
  }

  /** @param {Point} point */
  heightAt(point) {
    const { x, y } = this.#onRelief(point);
    const sample = (/** @type {number} */ at) => Math.floor(Math.abs(at) * SAMPLES);
    return this.#height(sample(x), sample(y));
  }

  /** @param {number} time */
  hasFaded = (time) => time - this.#lastTouch > FADE_MS;

  /**
   * The opacity of each cell, which falls with the time since it was touched.
   * @param {number} time
   */
  trail(time) {
    this.#touchedAt.forEach((at, cell) => {
      this.#trail.data[cell * 4 + 3] = 255 * (1 - ((time - at) / FADE_MS) ** 2);
    });
    return this.#trail;
  }

  /** @param {Point} point */
  #onRelief({ x, y }) {
    const [sin, cos] = [Math.sin(this.turn), Math.cos(this.turn)];
    return {
      x: 0.5 + (x - 0.5) * cos + (y - 0.5) * sin,
      y: 0.5 - (x - 0.5) * sin + (y - 0.5) * cos,
    };
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  #height(column, row) {
    return this.#heights[(row % TILE) * TILE + (column % TILE)] ?? 0;
  }

  /**
   * @param {number} sample
   * @param {number} grain
   */
  #shade(sample, grain) {
    const height = this.#height(sample % SAMPLES, Math.floor(sample / SAMPLES));
    const spread = CONTRAST.mean + CONTRAST.gain * (height + grain - CONTRAST.mean);
    const grey = 255 * (0.15 + 0.8 * Math.min(1, Math.max(0, spread)));
    this.relief.data.fill(grey, sample * 4, sample * 4 + 3)[sample * 4 + 3] = 255;
  }
}
