// The lobby: the invitation, the players, the game's lesson and the settings.

import { GAMES } from '../games/index.js';
import { server } from '../net/server.js';
import { button, h, redrawer } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { millis, t } from '../page/language.js';
import { pageLayout } from '../page/layout.js';
import { tabStore } from '../page/storage.js';
import { chatPanel } from './chat.js';
import { forecast } from './forecast.js';
import { lessonAndRules } from './how-to-play.js';
import { invitation } from './invite.js';
import { roomButton, roomCard, settingsSheet, lazyTally } from './on-demand.js';
import { can, inlineName } from './players.js';
import { canSaveSeats, wantsLesson } from './saved-seats.js';
import { seatList } from './seat-list.js';
import { seatSettingsOf, seatSettingTexts } from './seat-settings.js';
import { startBar } from './start-bar.js';

/**
 * @import { View } from 'protocol'
 * @import { Advice, Game, Screen } from '../games/index.js'
 * @import { RoomContext } from './room-screens.js'
 */

/**
 * @param {Game} game
 * @param {RoomContext} room
 * @param {View} view
 * @returns {Screen}
 */
export function lobby(game, room, view) {
  const people = seatList(room, (view, player) => seatSettingTexts(game, view, player));
  const length = forecast(game, room);
  const options = settingsSheet(
    game,
    room,
    t.settings.title,
    () => import('../extras/room-settings.js'),
  );
  const ownOptions = settingsSheet(
    game,
    room,
    t.settings.seats,
    () => import('../extras/seat-editor.js'),
  );
  ownOptions.classList.add('seat-settings');
  // A game's proposed settings are given only the first time that the room has that game.
  if (GAMES[view.setup.game].proposed) tabStore.set(`set-up.${view.setup.game}`, view.code);
  const chat = h('section', 'sheet', chatPanel(room));
  const start = startBar(room, chat);
  const [lagNotes, gameNotes] = [adviceNotes(room), adviceNotes(room)];
  /** @type {Record<string, number | undefined>} */
  let roundTrips = {};

  function advise() {
    const hosting = can(view, 'configure');
    lagNotes.show(hosting ? lagAdvice(view, roundTrips) : []);
    gameNotes.show(hosting ? game.advice(view) : []);
  }

  const invite = h(
    'section',
    'folder',
    h('h1', 'tab', GAMES[view.setup.game].title),
    invitation(room),
  );
  const learning = lessonAndRules(game, room, room.closed);
  const lesson = h('section', 'sheet learn', learning.lesson, learning.rules);
  const unsaved = room.you && !canSaveSeats();
  const inviteParts = [
    invite,
    h('section', 'sheet', people.element, unsaved && h('p', 'error', t.noStorage)),
    length.element,
    lagNotes.element,
    lazyTally(room),
  ];
  const choices = [options, ownOptions, gameNotes.element, chat];
  // The host sees the invitation first, and everybody else sees the lesson first.
  const inviting = view.host === room.you && !wantsLesson(view.code);
  const [first, second] = inviting ? [inviteParts, [lesson]] : [[lesson], inviteParts];
  const element = pageLayout(
    'lobby',
    h('div', 'column', roomCard(room), first),
    h('div', 'column', second, choices),
    h(
      'div',
      'leave',
      roomButton(room, 'quiet'),
      button('quiet', room.leave, icon('leave'), t.leave),
    ),
    start.element,
  );
  return {
    element,
    update(next) {
      view = next;
      [people, length, start].forEach((part) => part.update(view));
      ownOptions.hidden = seatSettingsOf(game, view).length === 0;
      advise();
    },
    onMessage(message) {
      if (message.type !== 'round_trips') return;
      people.setRoundTrips((roundTrips = message.ms));
      advise();
    },
  };
}

/** @param {RoomContext} room */
function adviceNotes({ send }) {
  const element = h('div', { class: 'notes', role: 'status' });
  const redraw = redrawer(element);
  const note = (/** @type {Advice} */ { text, action, command }) =>
    h(
      'div',
      'note',
      h('p', {}, text),
      button('plain', () => send(command), action),
    );
  return {
    element,
    show: (/** @type {Advice[]} */ advice) => redraw(advice, () => advice.map(note)),
  };
}

/**
 * Suggests a lag cap that covers the slowest player, within the setting's range.
 * @param {View} view
 * @param {Record<string, number | undefined>} roundTrips
 * @returns {Advice[]}
 */
function lagAdvice({ players, setup }, roundTrips) {
  const trip = (/** @type {{ id: string }} */ player) => roundTrips[player.id] ?? 0;
  const [slowest] = [...players].sort((a, b) => trip(b) - trip(a));
  const range = server.settings[setup.game].find(({ name }) => name === 'lag_cap_ms')?.values;
  if (!slowest || range?.kind !== 'range') return [];
  const cap = Math.min(range.max, Math.ceil(trip(slowest) / range.step) * range.step);
  const { lag_cap_ms: present } = setup.settings;
  if (trip(slowest) <= present || cap <= present) return [];
  return [
    {
      text: t.settings.slowLink(inlineName(slowest), millis(present)),
      action: t.settings.raiseCap(millis(cap)),
      command: { type: 'configure', settings: { lag_cap_ms: cap } },
    },
  ];
}
