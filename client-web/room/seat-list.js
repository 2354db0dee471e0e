// The list of players, with the host's controls for each seat.

import { server } from '../net/server.js';
import { button, h, iconButton, redrawer, setContent, setProps } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { millis, t } from '../page/language.js';
import { lazySection } from './on-demand.js';
import { badge, can, inlineName, lineup, nameTag, statusOf } from './players.js';

/**
 * @import { BotLevel, Player, View } from 'protocol'
 * @import { Child } from '../page/dom.js'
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
 * One person or bot, with the host's controls.
 * @param {RoomContext} room
 * @param {View} view
 * @param {Player} player
 * @param {string[]} remarks
 * @param {Child} action
 */
export function seatRow(room, view, player, remarks, action) {
  const { you, send, confirmAndSend } = room;
  const isInGame = view.phase === 'playing' && view.players.includes(player);
  const gone = statusOf(view, player.id) === 'gone';
  const { id, bot, connected, stand_in } = player;
  const notes = [
    id === you && t.seats.you,
    id === view.host && t.seats.host,
    bot && t.seats.bot(t.seats.levels[bot]),
    !bot && !connected && (gone ? t.tally.left : t.seats.away),
    stand_in && t.seats.standingIn,
    ...remarks,
  ].flatMap((note) => (note ? h('span', {}, note) : []));
  const name = inlineName(player);
  const remove = () => {
    const command = /** @type {const} */ ({ type: 'remove', player: id });
    if (isInGame) confirmAndSend(t.seats.confirmRemove(name), command);
    else if (bot) send(command);
    else confirmAndSend(t.seats.confirmRemoveFromRoom(name), command);
  };
  const makeHost = () => {
    const command = /** @type {const} */ ({ type: 'make_host', player: id });
    if (id === you) send(command);
    else confirmAndSend(t.seats.confirmHost(name), command);
  };
  const absent = !bot && !connected;
  const offers =
    can(view, 'give_seat') && absent && isInGame
      ? view.waiting.filter((it) => it.waits_for !== 'host')
      : [];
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
    action,
    can(view, 'make_host') &&
      id !== view.host &&
      !bot &&
      connected &&
      iconButton(icon('crown'), id === you ? t.seats.takeBack : t.seats.makeHost(name), makeHost),
    can(view, 'remove') &&
      id !== you &&
      !gone &&
      iconButton(icon('close'), t.seats.remove(name), remove),
    can(view, 'stand_in') &&
      absent &&
      isInGame &&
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

/** @param {View} view */
const hasOthers = (view) =>
  view.waiting.length > 0 || view.people.length > lineup(view).filter(({ bot }) => !bot).length;

/**
 * @param {RoomContext} room
 * @param {(view: View, player: string) => string[]} [remarks] Extra notes on a seat.
 */
export function seatList(room, remarks = () => []) {
  const { you, send } = room;
  const others = lazySection(
    room,
    (view) => hasOthers(view) || can(view, 'allow_tv'),
    (parts) => parts.otherPeople(room),
  );
  const watching = lazySection(
    room,
    (view) => can(view, 'remove_watchers'),
    (parts) => parts.watcherCount(room),
  );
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

  /** @param {Player} player */
  function sitOut(player) {
    const act = () => send({ type: 'sit_out', player: player.id });
    if (player.id === you) return button('link', act, t.seats.sitOut);
    const mayAsk = !player.bot && can(room.view(), 'remove');
    const label = t.settings.own(t.seats.leaveOut, inlineName(player));
    return mayAsk && setProps(button('link', act, t.seats.leaveOut), { 'aria-label': label });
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
      const { waiting, host, locked, phase } = view;
      const players = lineup(view);
      // A first lobby leaves sitting out to the room's dialog.
      const takesTurns =
        phase !== 'playing' && Boolean(view.members_only?.last_replay ?? view.waiting[0]);
      const remarksBySeat = players.map(({ id }) => remarks(view, id));
      const most = server.seats[view.setup.game];
      redraw(
        [players, takesTurns, waiting, host, locked, remarksBySeat, most, view.me?.can],
        () => [
          h(
            'h2',
            {},
            phase === 'finished' ? t.seats.next : t.seats.title,
            h('small', {}, `${players.length}/${most}`),
          ),
          h(
            'ul',
            {},
            players.map((player) =>
              seatRow(room, view, player, remarks(view, player.id), takesTurns && sitOut(player)),
            ),
          ),
          can(view, 'add_bot') &&
            levelButtons('add-bot', t.seats.addBot, 'plus', (level) =>
              send({ type: 'add_bot', level }),
            ),
          others,
          watching,
          can(view, 'lock') && lock(locked),
          locked && h('p', 'help locked', icon('lock'), t.seats.locked),
        ],
      );
      showRoundTrips();
    },
    /** @param {typeof roundTrips} ms */
    setRoundTrips(ms) {
      roundTrips = ms;
      showRoundTrips();
    },
  };
}
