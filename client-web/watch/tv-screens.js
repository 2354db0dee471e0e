// What the big screen shows before, during and after a game.

import { h, region } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { curtain } from '../room/curtain.js';
import { forecast } from '../room/forecast.js';
import { invitation, linkTo, qrCode } from '../room/invite.js';
import { named, playerOf } from '../room/people.js';
import { report } from '../room/results.js';
import { seatNotes } from '../room/seat-settings.js';
import { seats } from '../room/seats.js';
import { tally } from '../room/tally.js';
import { words } from './words.js';

/**
 * @import { RoomInfo, View } from 'protocol'
 * @import { Game, Screen } from '../games/index.js'
 * @import { Place } from '../room/room.js'
 * @typedef {(game: Game, place: Place, isSecret: () => boolean) => Screen & { progress?: HTMLElement }} TvLayout
 */

/**
 * The home page's address, as somebody would type it.
 * @param {RoomInfo} info
 */
export function addressOf(info) {
  const link = linkTo(info);
  return link && h('span', 'address', link.replace(/^https?:\/\/|\/r\/\w+$/g, ''));
}

/**
 * @param {RoomInfo} info
 * @param {boolean} locked
 * @param {boolean} secret
 */
function wayIn(info, locked, secret) {
  const link = linkTo(info);
  if (locked || secret) {
    const { title, advice } = locked ? words.tv.locked : words.tv.hidden;
    return [icon(locked ? 'lock' : 'unseen'), h('h2', {}, title), h('p', {}, advice)];
  }
  if (!link) return invitation(info);
  return [
    h('h2', {}, words.tv.scan),
    qrCode(link),
    h('b', 'typed', info.code),
    h('p', {}, words.tv.orType, ' ', addressOf(info)),
  ];
}

/**
 * @param {View} view
 * @param {(host: string) => string} phrase
 */
const awaited = (view, phrase) => (view.host ? phrase(named(playerOf(view, view.host))) : t.noHost);

/** @type {TvLayout} */
export function tvLobby(game, place, isSecret) {
  const [door, status] = [h('section', 'way-in'), h('p', { class: 'awaited', role: 'status' })];
  const [redrawDoor, redrawStatus] = [region(door), region(status)];
  const people = seats(place, (view, player) => seatNotes(game, view, player));
  const [outlook, wins] = [forecast(place), tally(place)];
  const company = h('section', 'sheet', people.element);
  const pitch = h('section', 'sheet pitch', game.cover());
  const side = h('div', 'fitted shrink-to-fit', company, wins.element, outlook.element, pitch);
  return {
    element: h('main', 'tv-lobby', door, side, status),
    update(view) {
      const facts = /** @type {const} */ ([view.locked, isSecret()]);
      redrawDoor(facts, () => wayIn(place.info, ...facts));
      [people, outlook, wins].forEach((part) => part.update(view));
      pitch.hidden = !wins.element.hidden && view.players.length > 2;
      const waiting = awaited(view, t.waitingFor);
      redrawStatus(waiting, () => waiting);
    },
  };
}

/** @type {TvLayout} */
export function tvTable(game, place) {
  const [screen, pause] = [game.mount(place), curtain(place)];
  return {
    element: h('main', {}, h('div', 'playfield', screen.element), pause.element),
    progress: screen.progress,
    hear: screen.hear,
    update: (view) => [screen, pause].forEach((part) => part.update(view)),
  };
}

/** @type {TvLayout} */
export function tvResults(game, place) {
  const [folder, status] = [h('section', 'folder'), h('p', { class: 'awaited', role: 'status' })];
  const [redraw, redrawStatus] = [region(folder), region(status)];
  const wins = tally(place);
  return {
    element: h(
      'main',
      'tv-results',
      h('div', 'fitted shrink-to-fit', folder),
      h('div', 'fitted shrink-to-fit', wins.element),
      status,
    ),
    update(view) {
      redraw(view.replay, () => report(game, view, null));
      wins.update(view);
      const waiting = awaited(view, words.tv.next);
      redrawStatus(waiting, () => waiting);
    },
  };
}
