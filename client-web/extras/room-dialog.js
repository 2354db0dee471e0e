// The dialog "This room": its history, its people, its name, and erasing any of them.

import { button, h, redrawer, setContent, setProps } from '../page/dom.js';
import { t } from '../page/language.js';
import { modalDialog } from '../room/dialog.js';
import { badge, can, inlineName, nameTag } from '../room/players.js';
import { callLink, descriptionForm } from './description.js';
import { downloadHistory, historyList } from './history.js';
import { hostQuestion } from './host-question.js';
import { moveLink } from './move-link.js';
import { sitInOrOutButton } from './other-people.js';
import { recordList, winList } from './records.js';
import { words } from './words.js';

/**
 * @import { Person, View } from 'protocol'
 * @import { Child } from '../page/dom.js'
 * @import { RoomContext } from '../room/room-screens.js'
 */

/** @type {WeakMap<RoomContext, ReturnType<typeof roomDialog>>} One for each screen. */
const dialogs = new WeakMap();

/**
 * @param {RoomContext} room
 * @param {boolean} [atHistory]
 */
export function openRoomDialog(room, atHistory) {
  if (room.closed.aborted) return;
  const own = dialogs.get(room) ?? roomDialog(room);
  dialogs.set(room, own);
  document.querySelectorAll('dialog').forEach((other) => other.close());
  own.history.open = Boolean(atHistory);
  own.dialog.showModal();
}

/**
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
const section = (title, ...content) =>
  h('details', {}, h('summary', {}, title), h('div', {}, ...content));

/**
 * An element that is drawn again when what it shows has changed.
 * @param {RoomContext} room
 * @param {(view: View) => Child[]} draw
 */
function liveSection(room, draw) {
  const element = h('div', 'on-demand');
  const redraw = redrawer(element);
  room.onView((view) => {
    const { name, people, founder, host, tally, members_only, me } = view;
    redraw([name, people, founder, host, tally, members_only, me?.can], () => draw(view));
  });
  return element;
}

/** @param {RoomContext} room */
function roomDialog(room) {
  const { dialog, sheet, top } = modalDialog(t.thisRoom);
  const title = liveSection(room, ({ name }) => [
    h('h2', {}, name ? inlineName({ name }) : t.thisRoom),
  ]);
  const call = liveSection(room, ({ members_only }) => [
    members_only?.call && callLink(members_only.call),
  ]);
  const history = historySection(room);
  const people = section(
    words.people.title,
    liveSection(room, (view) => [
      h(
        'ul',
        {},
        view.people.map((person) => personRow(room, view, person)),
      ),
    ]),
  );
  const description = section(words.describe.title, descriptionForm(room));
  room.onView((view) => (description.hidden = !can(view, 'describe_room')));
  sheet.classList.add('room-dialog');
  setContent(
    sheet,
    top(title),
    hostQuestion(room),
    call,
    history,
    people,
    section(words.move.title, moveLink(room)),
    description,
    section(
      words.erase.title,
      liveSection(room, (view) => eraseControls(room, view)),
    ),
  );
  document.body.append(dialog);
  room.closed.addEventListener('abort', () => (dialog.close(), dialog.remove()));
  return { dialog, history };
}

/** @param {RoomContext} room */
function historySection(room) {
  const games = h('div');
  const bests = liveSection(room, (view) => {
    const [records, wins] = [recordList(view, true), winList(view)];
    const mayDownload = can(view, 'delete_room') && view.members_only?.last_replay;
    return [
      records && h('h3', {}, words.records.title),
      records,
      wins && h('h3', {}, words.records.wins),
      wins,
      mayDownload && button('plain', () => downloadHistory(room), words.history.download),
    ];
  });
  const element = section(words.history.title, bests, h('h3', {}, words.history.games), games);
  element.ontoggle = () => setContent(games, element.open && historyList(room));
  return element;
}

/**
 * @param {RoomContext} room
 * @param {View} view
 * @param {Person} person
 */
function personRow(room, view, person) {
  const { id, status, connected } = person;
  const name = inlineName(person);
  const notes = [
    id === room.you && t.seats.you,
    id === view.founder && words.people.founder,
    id === view.host && t.seats.host,
    !connected && (status === 'gone' ? t.tally.left : t.seats.away),
    status === 'sitting_out' && words.people.sitsOut,
  ].filter(Boolean);
  /** @type {(label: string, question: string, command: import('protocol').Command) => Child} */
  const asking = (label, question, command) =>
    setProps(
      button('link', () => room.confirmAndSend(question, command), label),
      {
        'aria-label': t.settings.own(label, name),
      },
    );
  const mayErase = can(view, 'delete_room') && id !== room.you;
  const { handOver, confirmHandOver } = words.people;
  return h(
    'li',
    { class: connected ? 'seat' : 'seat away', 'data-subject': id },
    badge(person),
    h('div', 'who', nameTag(person), h('small', {}, notes.join(' · '))),
    sitInOrOutButton(room, view, person),
    mayErase &&
      h(
        'div',
        'founder-actions',
        connected &&
          asking(handOver, confirmHandOver(name), { type: 'make_host', player: id, founder: true }),
        asking(words.erase.other, words.erase.confirmOther(name), { type: 'forget', player: id }),
      ),
  );
}

/**
 * @param {RoomContext} room
 * @param {View} view
 */
function eraseControls({ confirmAndSend }, view) {
  const { erase } = words;
  if (!can(view, 'forget')) return [h('p', 'help', erase.unconfirmed)];
  const deleteRoom = () => confirmAndSend(erase.confirmRoom, { type: 'delete_room' });
  return [
    h('p', 'help', erase.help),
    button('plain', () => confirmAndSend(erase.confirmMe, { type: 'forget' }), erase.me),
    can(view, 'delete_room') && button('plain', deleteRoom, erase.room),
  ];
}
