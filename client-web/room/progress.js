// How far a game has got, for the bar above it.

import { h, redrawer } from '../page/dom.js';

export function progressCounter() {
  const element = h('p', 'progress');
  const redraw = redrawer(element);
  return {
    element,
    /**
     * @param {string} unit Such as "Round".
     * @param {number} number
     * @param {number} total
     */
    show: (unit, number, total) =>
      redraw([number, total], () => [
        h('span', {}, unit),
        h('b', {}, Math.max(1, number)),
        `/${total}`,
      ]),
  };
}
