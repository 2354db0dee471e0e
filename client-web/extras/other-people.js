// Below the list of players: who waits, sits out, is away or has left, and the big screens.

import { button, h, redrawer, setProps } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { formatList, t } from '../page/language.js';
import { can, inlineName, lineup } from '../room/players.js';
import { seatRow } from '../room/seat-list.js';
import { words } from './words.js';

/**
 * @import { Person, Tv, View } from 'protocol'
 * @import { RoomContext } from '../room/room-screens.js'
 */

/** @param {RoomContext} room */
export function otherPeople(room) {
  const element = h('div', 'other-people');
  const redraw = redrawer(element);
  room.onView((view) => {
    const playing = view.phase === 'playing';
    const others = view.people
      .filter(({ id }) => !lineup(view).some((player) => player.id === id))
      .filter((it) => !playing || it.connected || isClaimed(view, it))
      .sort((a, b) => rank(a) - rank(b));
    const tvs = can(view, 'allow_tv') ? view.tvs : [];
    element.hidden = others.length + tvs.length === 0;
    redraw([others, tvs, view.waiting, view.host, view.me?.can], () => [
      others.length > 0 && h('h3', {}, playing ? words.people.notInThis : words.people.notInNext),
      others.length > 0 &&
        h(
          'ul',
          {},
          others.map((it) => personRow(room, view, it)),
        ),
      ...tvs.map((tv, at) => tvRow(room, tv, tvs.length > 1 ? ` ${at + 1}` : '')),
    ]);
  });
  return element;
}

/** @param {RoomContext} room Beside the button that starts a game, whom it would leave out. */
export function leftOut({ onView }) {
  const element = h('small', 'left-out');
  const redraw = redrawer(element);
  onView((view) => {
    const out = view.people.filter((it) => it.status !== 'gone' && !view.will_play.includes(it.id));
    const names = formatList(out.map(inlineName));
    element.hidden = !names || !can(view, 'start');
    redraw(names, () => words.people.leftOut(names));
  });
  return element;
}

/** @param {Person} person */
const rank = ({ connected, status }) => (connected ? 0 : status === 'gone' ? 2 : 1);

/**
 * @param {View} view
 * @param {Person} person
 */
const isClaimed = ({ waiting }, { id }) =>
  waiting.some((it) => it.person === id && it.waits_for === 'host');

/**
 * @param {RoomContext} room
 * @param {View} view
 * @param {Person} person
 */
function personRow(room, view, person) {
  const wait = view.waiting.find((guest) => guest.person === person.id)?.waits_for;
  const sitsOut = person.status === 'sitting_out';
  const remarks = wait ? [words.people.waits[wait]] : sitsOut ? [words.people.sitsOut] : [];
  const player = { ...person, bot: null, stand_in: null };
  return seatRow(room, view, player, remarks, sitInOrOutButton(room, view, person));
}

/**
 * Puts a person in the coming games, or takes them out. It is for them, and for the host.
 * @param {RoomContext} room
 * @param {View} view
 * @param {Person} person
 */
export function sitInOrOutButton({ you, send }, view, person) {
  const { id, status, connected } = person;
  if (id !== you && !can(view, 'remove')) return null;
  const isIn = status === 'expected' || (status === 'in' && connected);
  const act = () => send({ type: isIn ? 'sit_out' : 'sit_in', player: id });
  if (id === you) return button('link', act, isIn ? t.seats.sitOut : words.people.play);
  const label = isIn ? t.seats.leaveOut : words.people.dealIn;
  return setProps(button('link', act, label), {
    'aria-label': t.settings.own(label, inlineName(person)),
  });
}

/**
 * @param {RoomContext} room
 * @param {Tv} tv
 * @param {string} number
 */
function tvRow({ send, confirmAndSend }, { id, allowed }, number) {
  const command = /** @type {const} */ ({ type: 'allow_tv', tv: id, allowed: !allowed });
  const act = () => (allowed ? send(command) : confirmAndSend(words.tv.confirm, command));
  return h(
    'div',
    { class: 'tv-row', 'data-subject': id },
    icon('tv'),
    h('span', {}, t.bigScreen + number),
    button('link', act, allowed ? words.tv.disallow : words.tv.allow),
  );
}
