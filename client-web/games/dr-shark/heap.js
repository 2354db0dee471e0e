// The panel for sector E, which shows the pool face up, 24 pieces at a time.

import { button, h, redrawer, setProps } from '../../page/dom.js';
import { digitOf } from '../../page/keys.js';
import { toast } from '../../page/screen.js';
import { stopButton } from './panel.js';
import { faceUp } from './pieces.js';
import { wantedPieces } from './search-aid.js';
import { sound } from './sounds.js';
import { moveThrottle } from './throttle.js';
import { words } from './words.js';

/**
 * @import { Found } from 'protocol'
 * @import { Panel, PanelContext, TurnState } from './panel.js'
 */

/**
 * @param {PanelContext} context
 * @param {TurnState} state
 * @returns {Panel}
 */
export function heap(context, { mine }) {
  const throttle = moveThrottle(context);
  const [pieces, lacking] = [h('div', 'heap-pieces'), h('div', 'wanted')];
  const [redraw, redrawLacking] = [redrawer(pieces), redrawer(lacking)];
  /** @type {Found[]} */
  let shown = [];
  const turnOver = () => throttle.request({ type: 'rummage' }) && sound('stir');
  const rummage = button('plain', turnOver, words.rummage);
  const surface = stopButton(context.send);

  /**
   * @param {Found} found
   * @param {number} slot
   */
  function heapPiece({ handle, piece }, slot) {
    // The random handle sets the angle and offset, so all screens draw the piece alike.
    const placement = {
      'data-slot': slot,
      '--turn': `${handle % 360}deg`,
      '--shift': `${(handle % 17) - 8}%`,
    };
    if (!mine) return h('span', placement, faceUp(piece));
    const onclick = () =>
      piece.clue
        ? context.send({ type: 'pick', piece: handle })
        : (sound('mistake', true), toast(words.noShark));
    const onpointermove = () => context.sendHand(slot, { x: 0.5, y: 0.5 });
    return h(
      'button',
      {
        type: 'button',
        'data-key': slot,
        'data-subject': handle,
        ...placement,
        onclick,
        onpointermove,
        onfocus: onpointermove,
      },
      faceUp(piece),
    );
  }

  /** @param {Found[]} next When another diver takes a piece, the rest must lie still. */
  function drawHeap(next) {
    const stays = (/** @type {Found} */ { handle }, /** @type {number} */ slot) =>
      shown[slot]?.handle === handle;
    if (next.length === shown.length && next.some(stays)) {
      for (const [slot, found] of next.entries())
        if (!stays(found, slot)) pieces.children[slot]?.replaceWith(heapPiece(found, slot));
    } else redraw(next, () => next.map(heapPiece));
    shown = next;
  }

  return {
    element: h('div', 'heap', lacking, pieces, mine && h('div', 'moves', surface, rummage)),
    update(state) {
      const { search } = state.game;
      if (!search) return;
      throttle.update(search);
      drawHeap(search.heap);
      redrawLacking(state.dossier, () => wantedPieces(state, 'seen'));
    },
    tick() {
      throttle.tick();
      setProps(rummage, { 'data-waiting': !throttle.isReady() });
    },
    key: (event) => digitOf(event) === 0 && turnOver(),
  };
}
