// The canvas of the touch window. It draws the parts of a piece that were touched recently.

import { h } from '../../../page/dom.js';
import { CELLS, RADIUS, SAMPLES } from './trace.js';

/** @import { Point, TouchTrace } from './trace.js' */

const PIXELS = 480;
const STIRRED_WATER = '#14507a';

/** @param {number} side */
function surface(side) {
  const canvas = h('canvas', { width: side, height: side });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
}

export function touchCanvas() {
  const [context, relief, trail] = [surface(PIXELS), surface(SAMPLES), surface(CELLS)];
  context.scale(PIXELS, PIXELS);

  /** @param {TouchTrace} trace */
  function drawPiece(trace) {
    relief.putImageData(trace.relief, 0, 0);
    context.save();
    context.clip(trace.outline);
    context.translate(0.5, 0.5);
    context.rotate(trace.turn);
    context.drawImage(relief.canvas, -0.5, -0.5, 1, 1);
    context.restore();
    Object.assign(context, { strokeStyle: '#e4e9ec', lineWidth: 0.007, lineJoin: 'round' });
    context.stroke(trace.outline);
  }

  const clear = () => context.clearRect(0, 0, 1, 1);
  return {
    element: context.canvas,
    clear,
    /**
     * @param {TouchTrace} impression
     * @param {Point} point
     */
    isOn: ({ outline }, { x, y }) => context.isPointInPath(outline, x * PIXELS, y * PIXELS),
    /** @param {TouchTrace} trace */
    showWhole(trace) {
      clear();
      trace.removeGrain();
      drawPiece(trace);
    },
    /**
     * @param {TouchTrace} trace
     * @param {number} time
     * @param {Point | null} tip Null once the finger is lifted.
     */
    showTouched(trace, time, tip) {
      context.fillStyle = STIRRED_WATER;
      context.fillRect(0, 0, 1, 1);
      drawPiece(trace);
      trail.putImageData(trace.trail(time), 0, 0);
      context.globalCompositeOperation = 'destination-in';
      context.drawImage(trail.canvas, 0, 0, 1, 1);
      context.globalCompositeOperation = 'source-over';
      if (!tip) return;
      Object.assign(context, { strokeStyle: '#8fdcff66', lineWidth: 0.006 });
      context.beginPath();
      context.arc(tip.x, tip.y, RADIUS * 1.08, 0, 2 * Math.PI);
      context.stroke();
    },
  };
}
