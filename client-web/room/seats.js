// Who is in the room, and what the host can do about it.

import { server } from '../net/server.js';
import { button, dress, fill, h, region } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { millis, t } from '../page/language.js';
import { badge, can, named, nameTag } from './people.js';

/**
 * @import { Player, View } from 'protocol'
 * @import { Place } from './room.js'
 */

const LEVELS = /** @type {const} */ (['easy', 'normal', 'hard']);

/**
 * @param {Place} place
 * @param {(view: View, player: string) => string[]} [remarks] More to say of a seat.
 */
export function seats({ you, send }, remarks = () => []) {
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
    const { id, bot, connected } = player;
    const notes = [
      id === you && t.seats.you,
      id === view.host && t.seats.host,
      bot && t.seats.bot(t.seats.levels[bot]),
      !bot && !connected && t.seats.away,
      ...remarks(view, id),
    ].flatMap((note) => (note ? h('span', {}, note) : []));
    const remove = () => {
      if (view.phase !== 'playing' || confirm(t.seats.confirmRemove(named(player)))) {
        send({ type: 'remove', player: id });
      }
    };
    const offers = can(view, 'give_seat') && !bot && !connected ? view.waiting : [];
    return h(
      'li',
      { class: bot || connected ? 'seat' : 'seat away' },
      badge(player),
      h(
        'div',
        'who',
        nameTag(player),
        h('small', {}, notes, !bot && connected && h('span', { 'data-trip': id })),
      ),
      can(view, 'remove') &&
        id !== you &&
        dress(button('quiet', remove, icon('close')), {
          'aria-label': t.seats.remove(named(player)),
          'data-key': id,
        }),
      offers.map((guest) =>
        button(
          'plain wide',
          () => send({ type: 'give_seat', player: id, to: guest.id }),
          t.seats.give(named(guest)),
        ),
      ),
    );
  }

  const botButtons = () =>
    h(
      'div',
      { class: 'add-bot', role: 'group', 'aria-label': t.seats.addBot },
      h('span', {}, t.seats.addBot),
      LEVELS.map((level) =>
        button(
          'plain',
          () => send({ type: 'add_bot', level }),
          icon('plus'),
          t.seats.levels[level],
        ),
      ),
    );

  return {
    element,
    /** @param {View} view */
    update(view) {
      const { players, waiting, host } = view;
      const said = players.map(({ id }) => remarks(view, id));
      redraw([players, waiting, host, said, view.me?.can], () => [
        h('h2', {}, t.seats.title, h('small', {}, `${players.length}/${server.seats}`)),
        h(
          'ul',
          {},
          players.map((player) => seat(view, player)),
        ),
        waiting.length > 0 && h('p', 'help', t.seats.waiting(waiting.map(named).join(', '))),
        can(view, 'add_bot') && botButtons(),
      ]);
      showRoundTrips();
    },
    /** @param {typeof roundTrips} ms */
    measured(ms) {
      roundTrips = ms;
      showRoundTrips();
    },
  };
}
