// Before a game: invite friends, learn the game, choose settings.

import { GAMES } from '../games/index.js';
import { server } from '../net/server.js';
import { button, h, region } from '../page/dom.js';
import { frame } from '../page/frame.js';
import { icon } from '../page/icons.js';
import { millis, t } from '../page/language.js';
import { chatSheet } from './chat.js';
import { forecast } from './forecast.js';
import { invitation } from './invite.js';
import { cameToLearn } from './kept-seat.js';
import { nextGame } from './next-game.js';
import { can, named } from './people.js';
import { seatNotes, seatSettings } from './seat-settings.js';
import { seats } from './seats.js';
import { settings } from './settings.js';
import { tally } from './tally.js';

/**
 * @import { View } from 'protocol'
 * @import { Advice, Game, Screen } from '../games/index.js'
 * @import { Place } from './room.js'
 */

/**
 * @param {Game} game
 * @param {Place} place
 * @param {View} view
 * @returns {Screen}
 */
export function lobby(game, place, view) {
  const people = seats(place, (view, player) => seatNotes(game, view, player));
  const [outlook, ownOptions] = [forecast(place), seatSettings(game, place)];
  const options = settings(game, view.setup.game, place.send);
  const [start, wins] = [nextGame(place), tally(place)];
  const [lagNotes, gameNotes] = [notes(place), notes(place)];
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
    invitation(place.info),
  );
  const lesson = h('section', 'sheet learn', game.lesson(place.closed));
  const company = [
    invite,
    h('section', 'sheet', people.element),
    outlook.element,
    lagNotes.element,
    wins.element,
  ];
  const chat = h('section', 'sheet', chatSheet(place));
  const choices = [options.element, ownOptions.element, gameNotes.element, chat];
  // A host's first job is to invite, and a newcomer's is to learn.
  const inviting = view.host === place.you && !cameToLearn(view.code);
  const [first, second] = inviting ? [company, [lesson]] : [[lesson], company];
  const element = frame(
    'lobby',
    h('div', 'column', first),
    h('div', 'column', second, choices),
    button('quiet leave', place.leave, icon('leave'), t.leave),
    start.element,
  );
  return {
    element,
    update(next) {
      view = next;
      [people, outlook, options, ownOptions, wins, start].forEach((part) => part.update(view));
      advise();
    },
    hear(message) {
      if (message.type !== 'round_trips') return;
      people.measured((roundTrips = message.ms));
      advise();
    },
  };
}

/** @param {Place} place */
function notes({ send }) {
  const element = h('div', { class: 'notes', role: 'status' });
  const redraw = region(element);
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
 * Offers a cap that covers the slowest link, as far as the setting goes.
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
      text: t.settings.slowLink(named(slowest), millis(present)),
      action: t.settings.raiseCap(millis(cap)),
      command: { type: 'configure', settings: { lag_cap_ms: cap } },
    },
  ];
}
