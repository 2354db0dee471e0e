// Everybody's count of suspects, and who is away or locked out.

import { h, redrawer, setProps } from '../../page/dom.js';
import { icon } from '../../page/icons.js';
import { preciseSeconds, t } from '../../page/language.js';
import { badge, nameTag, playerOf } from '../../room/players.js';
import { isGhost } from './ghost.js';
import { handicap } from './photo-finish.js';
import { words } from './words.js';

/** @import { Detective, FaceUpView, View } from 'protocol' */

/** @param {string | null} you */
export function roster(you) {
  const element = h('ul', { class: 'roster', 'aria-label': t.seats.title });
  const redraw = redrawer(element);

  /**
   * @param {View} view
   * @param {Detective} detective
   * @param {boolean} timed Against the clock or a ghost, a row also shows its time.
   */
  function row(view, { player: id, cards, locked_until, handicap_ms, total_ms }, timed) {
    const player = playerOf(view, id);
    const away = !player.connected && !player.bot;
    const state = player.stand_in ? 'bot' : away ? 'away' : locked_until !== null && 'lock';
    const notes = [
      id === you && t.seats.you,
      away && t.seats.away,
      player.stand_in && t.seats.standingIn,
      locked_until !== null && words.lockedOut,
    ];
    return h(
      'li',
      {
        'data-player': id,
        'data-mark': player.mark,
        'data-mine': id === you,
        'data-ghost': isGhost(view, id),
      },
      badge(player),
      nameTag(player),
      handicap(handicap_ms),
      timed && h('span', 'stopwatch', preciseSeconds(total_ms)),
      h('b', {}, state && icon(state), cards),
      h('span', 'sr-only', notes.filter(Boolean).join(', ')),
    );
  }

  return {
    element,
    /** @param {string | null} id */
    badgeOf: (id) => element.querySelector(`[data-player="${id}"] .badge`) ?? undefined,
    /**
     * @param {View} view
     * @param {FaceUpView} game
     */
    update(view, { detectives, recorded }) {
      const alone = detectives.length === 1;
      setProps(element, {
        'data-crowded': detectives.length > 4,
        'data-alone': alone,
        'data-duel': Boolean(recorded),
      });
      redraw([view.players, detectives], () =>
        detectives.map((detective) => row(view, detective, alone || Boolean(recorded))),
      );
    },
  };
}
