// The window of dark water, which shows what the fingertip remembers.

import { h } from '../../../page/dom.js';
import { CELLS, RADIUS, SAMPLES } from './impression.js';

/** @import { Impression, Point } from './impression.js' */

const PIXELS = 480;
const STIRRED_WATER = '#14507a';

/** @param {number} side */
function surface(side) {
  const canvas = h('canvas', { width: side, height: side });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
}

export function water() {
  const [pen, relief, trail] = [surface(PIXELS), surface(SAMPLES), surface(CELLS)];
  pen.scale(PIXELS, PIXELS);

  /** @param {Impression} impression */
  function drawPiece(impression) {
    relief.putImageData(impression.relief, 0, 0);
    pen.save();
    pen.clip(impression.outline);
    pen.translate(0.5, 0.5);
    pen.rotate(impression.turn);
    pen.drawImage(relief.canvas, -0.5, -0.5, 1, 1);
    pen.restore();
    Object.assign(pen, { strokeStyle: '#e4e9ec', lineWidth: 0.007, lineJoin: 'round' });
    pen.stroke(impression.outline);
  }

  const clear = () => pen.clearRect(0, 0, 1, 1);
  return {
    element: pen.canvas,
    clear,
    /**
     * @param {Impression} impression
     * @param {Point} point
     */
    isOn: ({ outline }, { x, y }) => pen.isPointInPath(outline, x * PIXELS, y * PIXELS),
    /** @param {Impression} impression */
    showWhole(impression) {
      clear();
      impression.polish();
      drawPiece(impression);
    },
    /**
     * @param {Impression} impression
     * @param {number} time
     * @param {Point | null} tip Null once the finger is lifted.
     */
    showTouched(impression, time, tip) {
      pen.fillStyle = STIRRED_WATER;
      pen.fillRect(0, 0, 1, 1);
      drawPiece(impression);
      trail.putImageData(impression.trail(time), 0, 0);
      pen.globalCompositeOperation = 'destination-in';
      pen.drawImage(trail.canvas, 0, 0, 1, 1);
      pen.globalCompositeOperation = 'source-over';
      if (!tip) return;
      Object.assign(pen, { strokeStyle: '#8fdcff66', lineWidth: 0.006 });
      pen.beginPath();
      pen.arc(tip.x, tip.y, RADIUS * 1.08, 0, 2 * Math.PI);
      pen.stroke();
    },
  };
}
