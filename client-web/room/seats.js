// Who is in the room, and what the host can do about it.

import { GAMES } from '../games/index.js';
import { server } from '../net/server.js';
import { button, dress, fill, h, iconButton, region } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { millis, t } from '../page/language.js';
import { badge, can, named, nameTag } from './people.js';
import { watchers } from './watchers.js';

/**
 * @import { BotLevel, Player, View } from 'protocol'
 * @import { Place } from './room.js'
 */

const LEVELS = /** @type {const} */ (['easy', 'normal', 'hard']);

/**
 * @param {string} look
 * @param {string} label
 * @param {'plus' | 'bot'} picture
 * @param {(level: BotLevel) => void} choose
 */
const levels = (look, label, picture, choose) =>
  h(
    'div',
    { class: look, role: 'group', 'aria-label': label },
    h('span', {}, label),
    LEVELS.map((level) =>
      button('plain', () => choose(level), icon(picture), t.seats.levels[level]),
    ),
  );

/**
 * @param {Place} place
 * @param {(view: View, player: string) => string[]} [remarks] More to say of a seat.
 */
export function seats(place, remarks = () => []) {
  const { you, send } = place;
  const audience = watchers(place);
  const element = h('div', 'seats');
  const redraw = region(element);
  /** @type {Record<string, number | undefined>} */
  let roundTrips = {};

  // Written in place, as they change too often to redraw buttons for.
  function showRoundTrips() {
    for (const slot of element.querySelectorAll('[data-trip]')) {
      const ms = roundTrips[slot.getAttribute('data-trip') ?? ''];
      fill(slot, ms !== undefined && t.seats.roundTrip(millis(ms)));
    }
  }

  /**
   * @param {View} view
   * @param {Player} player
   */
  function seat(view, player) {
    const { id, bot, connected, stand_in } = player;
    const notes = [
      id === you && t.seats.you,
      id === view.host && t.seats.host,
      bot && t.seats.bot(t.seats.levels[bot]),
      !bot && !connected && t.seats.away,
      stand_in && t.seats.standingIn,
      ...remarks(view, id),
    ].flatMap((note) => (note ? h('span', {}, note) : []));
    const remove = () => {
      if (view.phase !== 'playing' || confirm(t.seats.confirmRemove(named(player)))) {
        send({ type: 'remove', player: id });
      }
    };
    const crown = () =>
      confirm(t.seats.confirmHost(named(player))) && send({ type: 'make_host', player: id });
    const absent = !bot && !connected;
    const offers = can(view, 'give_seat') && absent ? view.waiting : [];
    return h(
      'li',
      { class: absent ? 'seat away' : 'seat' },
      badge(player),
      h(
        'div',
        'who',
        nameTag(player),
        h('small', {}, notes, !bot && connected && h('span', { 'data-trip': id })),
      ),
      can(view, 'make_host') &&
        id !== you &&
        !bot &&
        connected &&
        iconButton(icon('crown'), t.seats.makeHost(named(player)), crown),
      can(view, 'remove') &&
        id !== you &&
        iconButton(icon('close'), t.seats.remove(named(player)), remove),
      can(view, 'stand_in') &&
        absent &&
        !stand_in &&
        levels('add-bot wide', t.seats.standIn(named(player)), 'bot', (level) =>
          send({ type: 'stand_in', player: id, level }),
        ),
      offers.map((guest) =>
        button(
          'plain wide',
          () => send({ type: 'give_seat', player: id, to: guest.id }),
          t.seats.give(named(guest)),
        ),
      ),
    );
  }

  const lock = (/** @type {boolean} */ locked) =>
    dress(
      button(
        'link',
        () => send({ type: 'lock', locked: !locked }),
        locked ? t.seats.unlock : t.seats.lock,
      ),
      { 'data-key': 'lock' },
    );

  return {
    element,
    /** @param {View} view */
    update(view) {
      const { players, waiting, host, locked } = view;
      const said = players.map(({ id }) => remarks(view, id));
      const most = GAMES[view.setup.game].seats ?? server.seats;
      redraw([players, waiting, host, locked, said, most, view.me?.can], () => [
        h('h2', {}, t.seats.title, h('small', {}, `${players.length}/${most}`)),
        h(
          'ul',
          {},
          players.map((player) => seat(view, player)),
        ),
        waiting.length > 0 && h('p', 'help', t.seats.waiting(waiting.map(named).join(', '))),
        can(view, 'add_bot') &&
          levels('add-bot', t.seats.addBot, 'plus', (level) => send({ type: 'add_bot', level })),
        audience.element,
        can(view, 'lock') && lock(locked),
        locked && h('p', 'help locked', icon('lock'), t.seats.locked),
      ]);
      audience.update(view);
      showRoundTrips();
    },
    /** @param {typeof roundTrips} ms */
    measured(ms) {
      roundTrips = ms;
      showRoundTrips();
    },
  };
}
