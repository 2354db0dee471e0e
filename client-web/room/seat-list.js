// The list of players, with the host's controls for each seat.

import { GAMES } from '../games/index.js';
import { server } from '../net/server.js';
import { button, h, iconButton, redrawer, setContent, setProps } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { millis, t } from '../page/language.js';
import { badge, can, inlineName, nameTag } from './players.js';
import { watcherCount } from './watchers.js';

/**
 * @import { BotLevel, Player, View } from 'protocol'
 * @import { RoomContext } from './room-screens.js'
 */

const LEVELS = /** @type {const} */ (['easy', 'normal', 'hard']);

/**
 * @param {string} classes
 * @param {string} label
 * @param {'plus' | 'bot'} picture
 * @param {(level: BotLevel) => void} choose
 */
const levelButtons = (classes, label, picture, choose) =>
  h(
    'div',
    { class: classes, role: 'group', 'aria-label': label },
    h('span', {}, label),
    LEVELS.map((level) =>
      button('plain', () => choose(level), icon(picture), t.seats.levels[level]),
    ),
  );

/**
 * @param {RoomContext} room
 * @param {(view: View, player: string) => string[]} [remarks] Extra notes on a seat.
 */
export function seatList(room, remarks = () => []) {
  const { you, send, confirmAndSend } = room;
  const watching = watcherCount(room);
  const element = h('div', 'seats');
  const redraw = redrawer(element);
  /** @type {Record<string, number | undefined>} */
  let roundTrips = {};

  // Updated in place: round trips change too often to redraw the buttons each time.
  function showRoundTrips() {
    for (const slot of element.querySelectorAll('[data-trip]')) {
      const ms = roundTrips[slot.getAttribute('data-trip') ?? ''];
      setContent(slot, ms !== undefined && t.seats.roundTrip(millis(ms)));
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
    const name = inlineName(player);
    const remove = () => {
      const command = /** @type {const} */ ({ type: 'remove', player: id });
      if (room.view().phase === 'playing') confirmAndSend(t.seats.confirmRemove(name), command);
      else if (bot) send(command);
      else confirmAndSend(t.seats.confirmRemoveFromRoom(name), command);
    };
    const makeHost = () =>
      confirmAndSend(t.seats.confirmHost(name), { type: 'make_host', player: id });
    const absent = !bot && !connected;
    const offers = can(view, 'give_seat') && absent ? view.waiting : [];
    return h(
      'li',
      { class: absent ? 'seat away' : 'seat', 'data-subject': id },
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
        iconButton(icon('crown'), t.seats.makeHost(name), makeHost),
      can(view, 'remove') && id !== you && iconButton(icon('close'), t.seats.remove(name), remove),
      can(view, 'stand_in') &&
        absent &&
        !stand_in &&
        levelButtons('add-bot wide', t.seats.standIn(name), 'bot', (level) =>
          send({ type: 'stand_in', player: id, level }),
        ),
      offers.map((guest) =>
        button(
          'plain wide',
          () =>
            confirmAndSend(t.seats.confirmGive(inlineName(guest), name), {
              type: 'give_seat',
              player: id,
              to: guest.id,
            }),
          t.seats.give(inlineName(guest)),
        ),
      ),
    );
  }

  const lock = (/** @type {boolean} */ locked) =>
    setProps(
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
      const remarksBySeat = players.map(({ id }) => remarks(view, id));
      const most = GAMES[view.setup.game].seats ?? server.seats;
      redraw([players, waiting, host, locked, remarksBySeat, most, view.me?.can], () => [
        h('h2', {}, t.seats.title, h('small', {}, `${players.length}/${most}`)),
        h(
          'ul',
          {},
          players.map((player) => seat(view, player)),
        ),
        waiting.length > 0 && h('p', 'help', t.seats.waiting(waiting.map(inlineName).join(', '))),
        can(view, 'add_bot') &&
          levelButtons('add-bot', t.seats.addBot, 'plus', (level) =>
            send({ type: 'add_bot', level }),
          ),
        watching.element,
        can(view, 'lock') && lock(locked),
        locked && h('p', 'help locked', icon('lock'), t.seats.locked),
      ]);
      watching.update(view);
      showRoundTrips();
    },
    /** @param {typeof roundTrips} ms */
    setRoundTrips(ms) {
      roundTrips = ms;
      showRoundTrips();
    },
  };
}
