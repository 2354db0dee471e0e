// Everybody's count of suspects, and who is away or locked out.

import { dress, h, region } from '../../page/dom.js';
import { icon } from '../../page/icons.js';
import { t } from '../../page/language.js';
import { badge, nameTag, playerOf } from '../../room/people.js';
import { words } from './words.js';

/** @import { Detective, View } from 'protocol' */

/** @param {string | null} you */
export function roster(you) {
  const element = h('ul', { class: 'roster', 'aria-label': t.seats.title });
  const redraw = region(element);

  /**
   * @param {View} view
   * @param {Detective} detective
   */
  function chip(view, { player: id, cards, locked_until }) {
    const player = playerOf(view, id);
    const away = !player.connected && !player.bot;
    const notes = [
      id === you && t.seats.you,
      away && t.seats.away,
      locked_until !== null && words.lockedOut,
    ];
    return h(
      'li',
      { 'data-player': id, 'data-mark': player.mark, 'data-mine': id === you },
      badge(player),
      nameTag(player),
      h('b', {}, away ? icon('away') : locked_until !== null && icon('lock'), cards),
      h('span', 'unseen', notes.filter(Boolean).join(', ')),
    );
  }

  return {
    element,
    /** @param {string | null} id */
    chipOf: (id) => element.querySelector(`[data-player="${id}"] .badge`) ?? undefined,
    /**
     * @param {View} view
     * @param {Detective[]} detectives
     */
    update(view, detectives) {
      dress(element, { 'data-crowded': detectives.length > 4 });
      redraw([view.players, detectives], () =>
        detectives.map((detective) => chip(view, detective)),
      );
    },
  };
}
