// Loads the parts of a room that a first game does not need, when a view or a tap calls for them.

import { reloadIfReachable } from '../net/stale-page.js';
import { button, h, setContent } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { errorText, t } from '../page/language.js';
import { toast } from '../page/screen.js';
import { can } from './players.js';

/**
 * @import { Game } from '../games/index.js'
 * @import { RoomContext } from './room-screens.js'
 * @typedef {typeof import('../extras/index.js')} Extras
 */

/** A browser never retries a failed import, so the page is reloaded. */
async function recover() {
  if (!(await reloadIfReachable())) toast(errorText('unreachable'));
  return null;
}

export const loadExtras = () =>
  import('../extras/index.js')
    .then(async (extras) => (await extras.prepare(), extras))
    .catch(recover);

/**
 * A folded sheet of settings, whose editor is loaded when it is first opened.
 * @param {Game} game
 * @param {RoomContext} room
 * @param {string} title
 * @param {() => Promise<{ editor: (game: Game, room: RoomContext) => HTMLElement[] }>} load
 */
export function settingsSheet(game, room, title, load) {
  const element = h('details', 'sheet settings', h('summary', {}, h('h2', {}, title)));
  element.ontoggle = async () => {
    const loaded = await load().catch(recover);
    if (loaded && element.children.length === 1 && !room.closed.aborted)
      element.append(...loaded.editor(game, room));
  };
  return element;
}

/**
 * An element that stays empty until a view is `wanted`. The part then follows the views by itself.
 * @param {RoomContext} room
 * @param {(view: import('protocol').View) => unknown} wanted
 * @param {(extras: Extras) => HTMLElement} make
 */
export function lazySection(room, wanted, make) {
  const slot = h('div', 'on-demand');
  let asked = false;
  room.onView(async (view) => {
    if (asked || !wanted(view)) return;
    asked = true;
    const extras = await loadExtras();
    asked = extras !== null;
    if (extras && !room.closed.aborted) setContent(slot, make(extras));
  });
  return slot;
}

/** @param {RoomContext} room */
export const hostQuestion = (room) =>
  lazySection(
    room,
    (view) => can(view, 'recognise'),
    (extras) => extras.hostQuestion(room),
  );

/** @param {RoomContext} room Its name, its call and its last replay. */
export const roomCard = (room) =>
  lazySection(
    room,
    ({ name, members_only: own }) => name ?? own?.call ?? own?.last_replay,
    (extras) => extras.roomCard(room),
  );

/** @param {RoomContext} room */
export const lazyTally = (room) =>
  lazySection(
    room,
    (view) => view.tally.some(({ played }) => played > 0),
    (extras) => {
      const { element, update } = extras.tally(room);
      room.onView(update);
      return element;
    },
  );

/** @param {RoomContext} room */
export const fallenRecords = (room) =>
  lazySection(
    room,
    (view) => view.members_only?.records.length,
    (extras) => extras.fallenRecords(room),
  );

/**
 * @param {RoomContext} room
 * @param {string} classes
 */
export const roomButton = (room, classes) =>
  room.you !== null &&
  button(classes, async () => (await loadExtras())?.openRoomDialog(room), icon('menu'), t.thisRoom);
