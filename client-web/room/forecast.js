// What starting now would lead to: how long it would last, who would play together, what is in the way.

import { server } from '../net/server.js';
import { button, dress, h, region } from '../page/dom.js';
import { explain, t } from '../page/language.js';
import { badge, can, nameTag, playerOf } from './people.js';
import { ownSettings } from './seat-settings.js';

/**
 * @import { Forecast, View } from 'protocol'
 * @import { Place } from './room.js'
 */

/** @param {Place} place */
export function forecast({ you, send }) {
  const element = h('section', 'sheet forecast');
  const redraw = region(element);

  /**
   * @param {View} view
   * @param {string[]} members
   * @param {number} team
   */
  function side(view, members, team) {
    const own = server.seat_settings[view.setup.game].some((it) => it.name === 'team' && it.own);
    // A place that was asked for by somebody seated earlier cannot be taken.
    const rank = (/** @type {string | null} */ id) => view.players.findIndex((it) => it.id === id);
    const room = members.some((id) => ownSettings(view, id).team !== team || rank(id) > rank(you));
    const join = () => send({ type: 'configure_seat', settings: { team } });
    const players = members.map((id) => playerOf(view, id));
    return h(
      'li',
      {},
      h('b', {}, t.forecast.team(team)),
      players.map((player) => h('span', {}, badge(player), nameTag(player))),
      own &&
        room &&
        you &&
        !members.includes(you) &&
        dress(button('plain', join, t.forecast.join), {
          'aria-label': `${t.forecast.join}, ${t.forecast.team(team)}`,
        }),
    );
  }

  /**
   * @param {View} view
   * @param {Forecast} forecast
   */
  const draw = (view, { length, short, teams, obstacle }) => [
    h('h2', {}, t.forecast.length(length.rounds, length.minutes)),
    obstacle && h('p', 'error', explain(obstacle.code)),
    short &&
      can(view, 'configure') &&
      button(
        'plain',
        () => send({ type: 'configure', settings: { rounds: short.rounds } }),
        t.forecast.short(short.rounds, short.minutes),
      ),
    teams.length > 0 &&
      h(
        'ul',
        'teams',
        teams.map((members, at) => side(view, members, at + 1)),
      ),
  ];

  return {
    element,
    /** @param {View} view */
    update(view) {
      element.hidden = !view.forecast;
      redraw(
        [view.forecast, view.setup, view.players, view.me?.can],
        () => view.forecast && draw(view, view.forecast),
      );
    },
  };
}
