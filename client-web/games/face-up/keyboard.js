// Playing by keyboard from anywhere on the page: a column's letter, then a row's digit.

import { setProps } from '../../page/dom.js';
import { COLUMNS } from './board.js';
import { PILES } from './faces.js';

/**
 * @param {ReturnType<typeof import('./board.js').board>} grid
 * @param {{ claim(suspect: number): void, pick(pile: import('protocol').Pile): void }} moves
 * @param {AbortSignal} signal
 */
export function listenToKeys(grid, moves, signal) {
  let column = -1;

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (document.querySelector('dialog[open]') || event.target instanceof HTMLInputElement) return;
    // Digits are read by position, because French keyboards need Shift for them.
    const letter = event.key.length === 1 ? COLUMNS.indexOf(event.key.toUpperCase()) : -1;
    const row = Number(/^(?:Digit|Numpad)([1-6])$/.exec(event.code)?.[1]) - 1;
    if (letter >= 0) {
      column = letter;
    } else if (row >= 0 && column >= 0) {
      const suspect = row * COLUMNS.length + column;
      column = -1;
      moves.claim(suspect);
      grid.moveTo(suspect);
    } else if (PILES[row]) {
      moves.pick(PILES[row]);
    } else if (event.key.startsWith('Arrow') && !event.defaultPrevented) {
      grid.focus();
    } else if (event.key === 'Escape') {
      column = -1;
    } else if (event.key !== 'Tab') {
      return;
    }
    if (event.key !== 'Tab') event.preventDefault();
    setProps(grid.element, { 'data-keys': true });
    grid.cards.forEach((card, at) =>
      card.classList.toggle('aimed', at % COLUMNS.length === column),
    );
  }
  addEventListener('keydown', press, { signal });
}
