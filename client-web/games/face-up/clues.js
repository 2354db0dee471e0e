// The three piles. Their top cards, one above another, make the wanted face.

import { h, setContent, setProps } from '../../page/dom.js';
import { onPress } from '../../page/press.js';
import { describe, PILES, strip } from './faces.js';
import { words } from './words.js';

/** @import { Face, Pile } from 'protocol' */

/** @param {(pile: Pile) => void} [pick] */
export function cluePiles(pick) {
  const piles = PILES.map((pile) => ({
    pile,
    slot: h('div', { class: 'clue', 'data-pile': pile }),
  }));
  const count = h('b', { class: 'race-countdown', 'aria-hidden': 'true' });
  const element = h(
    'div',
    { class: 'clues', role: 'group' },
    piles.map(({ slot }) => slot),
    count,
  );
  return {
    element,
    /** @param {Face} face */
    reveal(face) {
      for (const { pile, slot } of piles) setContent(slot, strip(pile, face[pile]));
      setProps(element, { 'data-open': true, 'aria-label': words.wanted(describe(face)) });
    },
    /**
     * @param {Pile[]} choices The piles that this player may pick from.
     * @param {Pile | null} picked
     */
    cover(choices = [], picked = null) {
      piles.forEach(({ pile, slot }, index) => {
        const choice = h(
          'button',
          { type: 'button', 'data-instant': true, ...onPress(() => pick?.(pile)) },
          h('kbd', {}, index + 1),
          words.piles[pile],
        );
        setContent(
          slot,
          choices.includes(pile)
            ? choice
            : h('span', pile === picked ? 'picked' : '', pile === picked ? words.changes : '?'),
        );
      });
      setProps(element, { 'data-open': false, 'aria-label': words.covered });
    },
    /** @param {number} seconds Nothing is shown for 0. */
    countDown(seconds) {
      setContent(count, seconds > 0 && seconds);
    },
  };
}
