// On the home page: the rooms that this browser knows.

import { navigate, server } from '../net/server.js';
import { codeTag, h, iconButton, setContent } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { formatList } from '../page/language.js';
import { askToConfirm } from '../page/stray-input.js';
import { inlineName, nameTag } from '../room/players.js';
import { deviceSeats, leaveSeat, setKnownPeople } from '../room/saved-seats.js';
import { words } from './words.js';

/** @import { PlayerSeat } from '../room/saved-seats.js' */

/** The rest are folded away, so that the games stay in sight. */
const ROOMS_SHOWN = 2;

export function savedRooms() {
  const labels = { title: words.home.rooms, more: words.home.more };
  // A room opened for a game alone is listed only once a friend has come.
  return foldedList('saved-rooms', labels, ROOMS_SHOWN, (redraw) =>
    deviceSeats()
      .reverse()
      .flatMap(([code, seat]) =>
        seat && 'name' in seat && seat.token && (!seat.plan || seat.alone === false)
          ? roomRow(code, seat, redraw)
          : [],
      ),
  );
}

/**
 * A list whose rows past the first few are folded away. It is hidden while it has none.
 * @param {string} classes
 * @param {{ title: string, more: (count: number) => string }} labels
 * @param {number} shown
 * @param {(redraw: () => void) => HTMLElement[]} makeRows
 */
export function foldedList(classes, { title, more }, shown, makeRows) {
  const element = h('section', ['sheet home-list', classes].join(' '));
  function draw() {
    const rows = makeRows(draw);
    const [first, rest] = [rows.slice(0, shown), rows.slice(shown)];
    const open = element.querySelector('details')?.open;
    element.hidden = rows.length === 0;
    setContent(
      element,
      h('h2', {}, title),
      h('ul', {}, first),
      rest.length > 0 &&
        h('details', { open }, h('summary', {}, more(rest.length)), h('ul', {}, rest)),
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
    if (!askToConfirm(words.home.confirmRemove(title))) return;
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
