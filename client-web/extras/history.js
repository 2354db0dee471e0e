// A room's past games, a page at a time, and their download.

import { GAMES } from '../games/index.js';
import { postJson, server } from '../net/server.js';
import { button, h, setContent } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { errorText, language, t } from '../page/language.js';
import { toast } from '../page/screen.js';
import { nameTag, playerOf } from '../room/players.js';
import { words } from './words.js';

/**
 * @import { HistoryPage, PastGame } from 'protocol'
 * @import { RoomContext } from '../room/room-screens.js'
 */

/** The browser needs the file's address until its download has begun. */
const DOWNLOAD_MS = 60_000;

/**
 * @param {RoomContext} room
 * @param {number | null} [before]
 * @returns {Promise<{ page: HistoryPage } | import('../net/server.js').Failure>}
 */
const fetchPage = ({ link, token }, before) =>
  postJson('page', `/api/rooms/${link.code}/history`, { token: token(), before });

/**
 * Opens in a new tab, so that this one stays in the room.
 * @param {string} id
 * @param {string} subject Tells this link from the others.
 */
export function replayLink(id, subject) {
  const [href, label] = [`${server.base}/replay/${id}`, t.settings.own(t.replay.title, subject)];
  return h(
    'a',
    { class: 'nav-link replay-link', href, target: '_blank', 'aria-label': label, title: label },
    icon('play'),
  );
}

/** @param {PastGame} past */
function gameRow({ game, ended_at, cut_short, players, replay }) {
  const when = new Date(ended_at * 1000).toLocaleString(language, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  const title = GAMES[game].title;
  const scores = players.map((player) =>
    h(
      'li',
      {},
      player.won && [icon('cup'), h('span', 'sr-only', words.history.winner)],
      nameTag(player),
      h('b', {}, player.score ?? '–'),
      player.stood_in && h('small', {}, t.seats.stoodIn),
    ),
  );
  const detail = cut_short ? `${when} · ${t.results.cutShort}` : when;
  return h(
    'li',
    'seat past-game',
    h('div', 'who', h('b', {}, title), ' ', h('small', {}, detail), h('ul', {}, scores)),
    replayLink(replay, `${title}, ${when}`),
  );
}

/** @param {RoomContext} room */
export function historyList(room) {
  const [list, foot] = [h('ol'), h('div', { class: 'history-foot', role: 'status' })];
  /** @param {number | null} [before] */
  async function load(before) {
    setContent(foot, h('p', 'help', words.history.loading));
    const answer = await fetchPage(room, before);
    if ('failure' in answer) {
      const again = button('plain', () => load(before), t.joinForm.retry);
      return void setContent(foot, h('p', 'error', errorText(answer.failure)), again);
    }
    const { games, next } = answer.page;
    list.append(...games.map(gameRow));
    setContent(
      foot,
      !list.hasChildNodes() && h('p', 'help', words.history.empty),
      typeof next === 'number' && button('plain', () => load(next), words.history.older),
    );
  }
  load();
  return h('div', 'history', list, foot);
}

/**
 * Saves every game, the tally and the records as one JSON file, the same as the terminal's.
 * @param {RoomContext} room
 */
export async function downloadHistory(room) {
  /** @type {PastGame[]} */
  const games = [];
  /** @type {number | null | undefined} */
  let before;
  do {
    const answer = await fetchPage(room, before);
    if ('failure' in answer) return toast(errorText(answer.failure));
    games.push(...answer.page.games);
    before = answer.page.next;
  } while (typeof before === 'number');
  const view = room.view();
  const nameOf = (/** @type {string} */ player) => playerOf(view, player).name;
  const linkTo = (/** @type {string} */ replay) =>
    new URL(`../replay/${replay}`, room.link.url ?? location.href).href;
  const whole = {
    code: view.code,
    name: view.name,
    tally: view.tally.map(({ player, played, wins }) => ({ name: nameOf(player), played, wins })),
    records: view.members_only?.records.map(({ feat, player, value, replay }) => ({
      feat,
      name: nameOf(player),
      value,
      link: linkTo(replay),
    })),
    games: games.map((game) => ({ ...game, link: linkTo(game.replay) })),
  };
  const href = URL.createObjectURL(
    new Blob([JSON.stringify(whole, null, 2)], { type: 'application/json' }),
  );
  h('a', { href, download: `photofinish-${view.code}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
