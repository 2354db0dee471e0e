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

/**
 * @param {import('../games/index.js').Game} game
 * @param {RoomContext} room
 */
export function forecast(game, { you, send }) {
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
   * The host chooses among the paces, and the others read the chosen one.
   * @param {View} view
   * @param {Forecast['minutes_by_pace']} lengths
   */
  function paces(view, lengths = {}) {
    const { label, help, show = String } = game.settings().pace ?? {};
    const chosen = 'pace' in view.setup.settings && view.setup.settings.pace;
    if (!chosen) return null;
    if (!can(view, 'configure')) return h('p', {}, show(chosen));
    const choices = Object.entries(lengths).map(([pace, minutes]) => {
      const choose = () => send({ type: 'configure', settings: { pace } });
      const length = h('small', {}, `${minutes}\u00a0min`);
      const choice = button(pace === chosen ? 'solid' : 'plain', choose, show(pace), length);
      return setProps(choice, { 'aria-pressed': String(pace === chosen) });
    });
    return h(
      'div',
      { class: 'paces', role: 'group', 'aria-label': label },
      choices,
      h('p', 'help', help),
    );
  }

  /**
   * @param {View} view
   * @param {Forecast} forecast
   */
  const draw = (view, { length, short, teams, obstacle, minutes_by_pace }) => [
    h('h2', {}, t.forecast.length(length.rounds, length.minutes)),
    paces(view, minutes_by_pace),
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
