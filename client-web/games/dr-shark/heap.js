// Sector E: the pool face up and jumbled, 24 pieces at a time.

import { button, dress, h, region } from '../../page/dom.js';
import { toast } from '../../page/screen.js';
import { wanted } from './aid.js';
import { pacer } from './pacer.js';
import { faceUp } from './pieces.js';
import { digitOf } from './scene.js';
import { sound } from './sounds.js';
import { words } from './words.js';

/**
 * @import { Found } from 'protocol'
 * @import { Controls, Panel, Scene } from './scene.js'
 */

/**
 * @param {Controls} controls
 * @param {Scene} scene
 * @returns {Panel}
 */
export function heap(controls, { mine }) {
  const paced = pacer(controls);
  const [pieces, lacking] = [h('div', 'jumble'), h('div', 'wanted')];
  const [redraw, redrawLacking] = [region(pieces), region(lacking)];
  const turnOver = () => (sound('stir'), paced.ask({ type: 'rummage' }));
  const rummage = button('plain', turnOver, words.rummage);
  const surface = button('quiet surface', () => controls.send({ type: 'surface' }), words.surface);

  /**
   * @param {Found} found
   * @param {number} slot
   */
  function lying({ handle, piece }, slot) {
    // A handle is random, so it also gives a lie that everybody sees alike.
    const lie = {
      'data-slot': slot,
      '--turn': `${handle % 360}deg`,
      '--shift': `${(handle % 17) - 8}%`,
    };
    if (!mine) return h('span', lie, faceUp(piece));
    const onclick = () =>
      piece.clue
        ? controls.send({ type: 'pick', piece: handle }, () => {})
        : (sound('mistake', true), toast(words.noShark));
    const onpointermove = () => controls.showHand(slot, { x: 0.5, y: 0.5 });
    return h(
      'button',
      { type: 'button', 'data-key': slot, ...lie, onclick, onpointermove, onfocus: onpointermove },
      faceUp(piece),
    );
  }

  return {
    element: h('div', 'heap', lacking, pieces, mine && h('div', 'moves', surface, rummage)),
    update(scene) {
      const { search } = scene.game;
      if (!search) return;
      paced.update(search);
      redraw(search.heap, () => search.heap.map(lying));
      redrawLacking(scene.dossier, () => wanted(scene, 'seen'));
    },
    tick() {
      paced.tick();
      dress(rummage, { 'data-waiting': !paced.isReady() });
    },
    key: (event) => digitOf(event) === 0 && turnOver(),
  };
}
