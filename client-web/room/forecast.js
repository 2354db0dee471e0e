// The lobby's forecast of the next game: its length, its teams, and anything that prevents it.

import { server } from '../net/server.js';
import { button, h, redrawer, setProps } from '../page/dom.js';
import { errorText, t } from '../page/language.js';
import { badge, can, nameTag, playerOf } from './players.js';
import { ownSettings } from './seat-settings.js';

/**
 * @import { Forecast, View } from 'protocol'
 * @import { RoomContext } from './room-screens.js'
 */

/** @param {RoomContext} room */
export function forecast({ you, send }) {
  const element = h('section', 'sheet forecast');
  const redraw = redrawer(element);

  /**
   * @param {View} view
   * @param {string[]} members
   * @param {number} team
   */
  function teamItem(view, members, team) {
    const own = server.seat_settings[view.setup.game].some((it) => it.name === 'team' && it.own);
    // Players seated earlier keep the team that they asked for.
    const rank = (/** @type {string | null} */ id) => view.players.findIndex((it) => it.id === id);
    const hasSpace = members.some(
      (id) => ownSettings(view, id).team !== team || rank(id) > rank(you),
    );
    const join = () => send({ type: 'configure_seat', settings: { team } });
    const players = members.map((id) => playerOf(view, id));
    return h(
      'li',
      {},
      h('b', {}, t.forecast.team(team)),
      players.map((player) => h('span', {}, badge(player), nameTag(player))),
      own &&
        hasSpace &&
        you &&
        !members.includes(you) &&
        setProps(button('plain', join, t.forecast.join), {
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
    obstacle && h('p', 'error', errorText(obstacle.code)),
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
        teams.map((members, at) => teamItem(view, members, at + 1)),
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
