// The tally of wins, across rematches and games.

import { GAMES, KINDS } from '../games/index.js';
import { button, h, redrawer } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { badge, can, nameTag, playerOf, statusOf } from '../room/players.js';

/** @import { Score, View } from 'protocol' */

/** @param {Score} score */
const winsOf = ({ wins }) => Object.values(wins).reduce((sum, count) => sum + count, 0);

/** @param {import('../room/room-screens.js').RoomContext} room */
export function tally({ confirmAndSend }) {
  const element = h('section', 'sheet tally');
  const redraw = redrawer(element);
  const clear = () => confirmAndSend(t.tally.confirmClear, { type: 'clear_tally' });

  /** @param {View} view */
  function draw(view) {
    const most = Math.max(1, ...view.tally.map(winsOf));
    const won = KINDS.filter((kind) => view.tally.some(({ wins }) => wins[kind]));
    const row = (/** @type {Score} */ score) => {
      const player = playerOf(view, score.player);
      const byGame = won.flatMap((kind) =>
        won.length > 1 && score.wins[kind] ? `${GAMES[kind].title}\u00a0${score.wins[kind]}` : [],
      );
      const status = statusOf(view, player.id) ?? (view.players.includes(player) ? 'in' : 'gone');
      const gone = status === 'gone' ? [t.tally.left] : [];
      const detail = [t.tally.played(score.played), ...byGame, ...gone].join(' · ');
      return h(
        'li',
        'seat',
        badge(player),
        h('div', 'who', nameTag(player), h('small', {}, detail)),
        winsOf(score) === most && icon('cup'),
        h('b', {}, winsOf(score)),
        h('span', 'sr-only', t.tally.wins(winsOf(score))),
      );
    };
    return [
      h('h2', {}, t.tally.title, h('small', { 'aria-hidden': 'true' }, t.tally.wins(2))),
      h('ol', {}, view.tally.map(row)),
      can(view, 'clear_tally') && button('link', clear, t.tally.clear),
    ];
  }

  return {
    element,
    /** @param {View} view */
    update(view) {
      element.hidden = !view.tally.some(({ played }) => played > 0);
      redraw([view.tally, view.players, view.departed, view.people, view.me?.can], () =>
        draw(view),
      );
    },
  };
}
