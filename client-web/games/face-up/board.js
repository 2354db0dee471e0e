// The suspects, as a grid of buttons that never move.

import { h, setContent, setProps } from '../../page/dom.js';
import { onPress } from '../../page/press.js';
import { badge, inlineName } from '../../room/players.js';
import { cardBack, describe, portrait } from './faces.js';
import { words } from './words.js';

/** @import { Face } from 'protocol' */
/** @typedef {{ name: string, mark: number, mine: boolean }} Holder */

export const COLUMNS = 'ABCDEF';

/**
 * @param {number} size
 * @param {number} columns
 * @param {(suspect: number) => void} onSelect
 */
export function board(size, columns, onSelect) {
  const cells = Array.from({ length: size }, (_, index) => {
    const place = `${COLUMNS[index % columns]}${Math.floor(index / columns) + 1}`;
    const tag = h('span', 'holder');
    const props = { type: 'button', class: 'card', 'data-place': place, tabindex: index ? -1 : 0 };
    const card = h('button', { ...props, 'data-instant': true, ...onPress(() => onSelect(index)) });
    return { card, tag, place, look: '' };
  });
  const cards = cells.map(({ card }) => card);
  const element = h(
    'div',
    { class: 'board', role: 'group', 'aria-label': words.suspects, '--columns': columns },
    cards,
  );
  let cursor = 0;

  /** @param {number} index */
  function moveTo(index) {
    const [from, to] = [cards[cursor], cards[index]];
    if (!from || !to) return;
    from.tabIndex = -1;
    to.tabIndex = 0;
    cursor = index;
    to.focus();
  }

  element.oncontextmenu = (event) => event.preventDefault();
  element.onkeydown = (event) => {
    const at = cards.findIndex((card) => card === event.target);
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (step) moveTo((at + step + cards.length) % cards.length);
    else if (event.key !== 'Enter' && event.key !== ' ') return;
    // Claim on key down, which a button does not do for Space. Ignore repeats of a held key.
    else if (!event.repeat) onSelect(at);
    event.preventDefault();
  };

  return {
    element,
    cards,
    columns,
    moveTo,
    focus: () => moveTo(cursor),
    /**
     * @param {number} index
     * @param {Face | null} face Null for a card that lies face down.
     * @param {Holder | null} holder
     */
    setCard(index, face, holder) {
      const cell = cells[index];
      if (!cell) return;
      const held = holder && (holder.mine ? words.heldByYou : words.heldBy(inlineName(holder)));
      const look = face ? describe(face) : words.faceDown;
      const label = [cell.place, look, held].filter(Boolean).join(', ');
      if (cell.card.getAttribute('aria-label') === label) return;
      setProps(cell.card, {
        'aria-label': label,
        'data-mark': holder?.mark,
        'data-mine': holder?.mine,
        'data-down': !face,
      });
      if (look !== cell.look) setContent(cell.card, face ? portrait(face) : cardBack(), cell.tag);
      cell.look = look;
      setContent(cell.tag, holder && badge(holder));
    },
    /**
     * Gives one card a state, and takes it from the others.
     * @param {'pending' | 'wrong' | 'caught'} state
     * @param {number | undefined} index
     */
    markOnly(state, index) {
      cards.forEach((card, at) => card.classList.toggle(state, at === index));
    },
  };
}
