// What the big screen shows before, during and after a game.

import { codeTag, h, redrawer } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { formatList, t } from '../page/language.js';
import { forecast } from '../room/forecast.js';
import { invitation, qrCode, reachNote } from '../room/invite.js';
import { fallenRecords, lazySection } from '../room/on-demand.js';
import { pauseOverlay } from '../room/pause-overlay.js';
import { inlineName, lineup, playerOf } from '../room/players.js';
import { resultsSummary } from '../extras/results.js';
import { seatList } from '../room/seat-list.js';
import { seatSettingTexts } from '../room/seat-settings.js';
import { tally } from '../extras/tally.js';
import { words } from './words.js';

/**
 * @import { View } from 'protocol'
 * @import { Game, Screen } from '../games/index.js'
 * @import { RoomContext } from '../room/room-screens.js'
 * @typedef {(game: Game, room: RoomContext, isSecret: () => boolean) => Screen & { progress?: HTMLElement }} TvScreenFactory
 */

/**
 * The home page's address, as somebody would type it.
 * @param {string | null} link
 */
export const addressOf = (link) =>
  link &&
  h('span', { class: 'address', translate: 'no' }, link.replace(/^https?:\/\/|\/r\/\w+$/g, ''));

/**
 * @param {RoomContext} room
 * @param {boolean} locked
 * @param {boolean} secret
 */
function joinPanel(room, locked, secret) {
  const { url: link, code } = room.link;
  if (locked || secret) {
    const { title, advice } = locked ? words.tv.locked : words.tv.hidden;
    return [icon(locked ? 'lock' : 'eyeOff'), h('h2', {}, title), h('p', {}, advice)];
  }
  if (!link) return invitation(room);
  return [
    h('h2', {}, words.tv.scan),
    qrCode(link),
    codeTag(code),
    h('p', {}, words.tv.orType, ' ', addressOf(link)),
    reachNote(link),
  ];
}

/**
 * @param {View} view
 * @param {(host: string) => string} phrase
 */
const waitingText = (view, phrase) =>
  view.host ? phrase(inlineName(playerOf(view, view.host))) : t.noHost;

/** @param {RoomContext} room The records reach only a screen that the host has allowed. */
const records = (room) =>
  lazySection(
    room,
    (view) => view.name ?? view.members_only,
    (parts) => parts.tvRecords(room),
  );

/** @type {TvScreenFactory} */
export function tvLobby(game, room, isSecret) {
  const [joining, status] = [
    h('section', 'join-panel'),
    h('p', { class: 'waiting-for', role: 'status' }),
  ];
  const [redrawJoining, redrawStatus] = [redrawer(joining), redrawer(status)];
  const people = seatList(room, (view, player) => seatSettingTexts(game, view, player));
  const [length, wins] = [forecast(game, room), tally(room)];
  const players = h('section', 'sheet', people.element);
  const preview = h('section', 'sheet tv-preview', game.preview(room));
  const side = h(
    'div',
    'tv-column shrink-to-fit',
    players,
    wins.element,
    records(room),
    length.element,
    preview,
  );
  return {
    element: h('main', 'tv-lobby', joining, side, status),
    update(view) {
      const inputs = /** @type {const} */ ([view.locked, isSecret()]);
      redrawJoining([inputs, room.link.url], () => joinPanel(room, ...inputs));
      [people, length, wins].forEach((part) => part.update(view));
      preview.hidden =
        !wins.element.hidden &&
        (view.people.length > 2 || view.players.length > 2 || !!view.members_only);
      const waiting = waitingText(view, t.waitingFor);
      redrawStatus(waiting, () => waiting);
    },
  };
}

/** @type {TvScreenFactory} */
export function tvGame(game, room) {
  const [screen, pause] = [game.mount(room), pauseOverlay(room)];
  return {
    element: h('main', {}, h('div', 'playfield', screen.element), pause.element),
    progress: screen.progress,
    onMessage: screen.onMessage,
    update: (view) => [screen, pause].forEach((part) => part.update(view)),
  };
}

/** @type {TvScreenFactory} */
export function tvResults(game, room) {
  const [folder, status] = [
    h('section', 'folder'),
    h('p', { class: 'waiting-for', role: 'status' }),
  ];
  const [redraw, redrawStatus] = [redrawer(folder), redrawer(status)];
  const [wins, fallen] = [tally(room), fallenRecords(room)];
  const nextGame = game.nextGame?.(room) ?? [];
  return {
    element: h(
      'main',
      'tv-results',
      h('div', 'tv-column shrink-to-fit', folder),
      h('div', 'tv-column shrink-to-fit', wins.element, records(room)),
      status,
    ),
    update(view) {
      redraw(view.replay, () =>
        resultsSummary(game, view, null).toSpliced(1, 0, fallen).concat(nextGame),
      );
      wins.update(view);
      const waiting = waitingText(view, words.tv.next);
      const names = formatList(lineup(view).map(inlineName));
      redrawStatus([waiting, names], () => [
        waiting,
        names && h('small', {}, words.tv.willPlay(names)),
      ]);
    },
  };
}
