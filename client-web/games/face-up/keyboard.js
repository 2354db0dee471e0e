// Playing by keyboard from anywhere on the page: a column's letter, then a row's digit.

import { setProps } from '../../page/dom.js';
import { digitOf, letterOf, onKeys } from '../../page/keys.js';
import { COLUMNS } from './board.js';
import { PILES } from './faces.js';

/**
 * @param {ReturnType<typeof import('./board.js').board>} grid
 * @param {{ claim(suspect: number): void, pick?(pile: import('protocol').Pile): void }} moves
 * @param {AbortSignal} signal
 * @returns {() => void} Forgets the column that was typed.
 */
export function listenToKeys(grid, moves, signal) {
  let column = -1;

  /** @param {number} at -1 for none. */
  function aim(at) {
    column = at;
    grid.cards.forEach((card, index) =>
      card.classList.toggle('aimed', index % grid.columns === at),
    );
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.repeat) return;
    const letter = COLUMNS.slice(0, grid.columns).indexOf(letterOf(event) ?? '?');
    const row = (digitOf(event) ?? 0) - 1;
    const suspect = row * grid.columns + column;
    if (letter >= 0) {
      aim(letter);
    } else if (column >= 0 && grid.cards[suspect]) {
      aim(-1);
      grid.moveTo(suspect);
      moves.claim(suspect);
    } else if (PILES[row]) {
      moves.pick?.(PILES[row]);
    } else if (event.key.startsWith('Arrow') && !event.defaultPrevented) {
      grid.focus();
    } else if (event.key !== 'Tab') {
      // Any other character means that this is not a claim.
      if (event.key.length === 1 || event.key === 'Escape') aim(-1);
      return;
    }
    if (event.key !== 'Tab') event.preventDefault();
    setProps(grid.element, { 'data-keys': true });
  }

  onKeys(grid.element, press, signal);
  return () => aim(-1);
}
