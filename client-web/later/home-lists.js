// On the home page: the rooms that this browser knows, and its best times against the clock.

import { navigate, server } from '../net/server.js';
import { codeTag, h, iconButton, setContent } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { formatList, language, preciseSeconds } from '../page/language.js';
import { ask } from '../page/stray-input.js';
import { inlineName, nameTag } from '../room/players.js';
import { deviceSeats, leaveSeat, setKnownPeople } from '../room/saved-seats.js';
import { replayLink } from './history.js';
import { words } from './words.js';

/** @import { PlayerSeat } from '../room/saved-seats.js' */

/** The rest are folded away, so that the games stay in sight. */
const ROOMS_SHOWN = 2;

export function savedRooms() {
  const element = h('section', 'sheet saved-rooms');
  function draw() {
    // A room opened for a game alone is listed only once a friend has come.
    const rows = deviceSeats()
      .reverse()
      .flatMap(([code, seat]) =>
        seat && 'name' in seat && seat.token && (!seat.plan || seat.alone === false)
          ? roomRow(code, seat, draw)
          : [],
      );
    const [first, rest] = [rows.slice(0, ROOMS_SHOWN), rows.slice(ROOMS_SHOWN)];
    const open = element.querySelector('details')?.open;
    element.hidden = rows.length === 0;
    setContent(
      element,
      h('h2', {}, words.home.rooms),
      h('ul', {}, first),
      rest.length > 0 &&
        h('details', { open }, h('summary', {}, words.home.more(rest.length)), h('ul', {}, rest)),
    );
  }
  draw();
  return element;
}

/**
 * @param {string} code
 * @param {PlayerSeat} seat
 * @param {() => void} redraw
 */
function roomRow(code, seat, redraw) {
  const path = `/r/${code}`;
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(path);
  };
  const title = inlineName({ name: seat.room ?? code });
  const remove = () => {
    if (!ask(words.home.confirmRemove(title))) return;
    leaveSeat(code);
    setKnownPeople(code, []);
    redraw();
  };
  const people = formatList([seat, ...(seat.others ?? [])].map(inlineName));
  return h(
    'li',
    { class: 'seat', 'data-subject': code },
    h(
      'a',
      { class: 'who', href: server.base + path, onclick },
      seat.room ? nameTag({ name: seat.room }) : codeTag(code),
      h('small', {}, seat.room && `${code} · `, people),
    ),
    iconButton(icon('close'), words.home.remove(title), remove),
  );
}

/**
 * @param {{ replay: string, ms: number, date: number }[]} runs Quickest first.
 * @param {string} variant Empty for the usual game.
 */
export function soloTimes(runs, variant) {
  const rows = runs.map(({ replay, ms, date }) =>
    h(
      'li',
      'seat',
      h('b', {}, preciseSeconds(ms)),
      h('small', 'who', new Date(date).toLocaleDateString(language, { dateStyle: 'medium' })),
      replayLink(replay, preciseSeconds(ms)),
    ),
  );
  const title = h('h2', {}, words.home.times, variant && ` · ${variant}`);
  return h('section', 'sheet solo-times', title, h('ol', {}, rows));
}
