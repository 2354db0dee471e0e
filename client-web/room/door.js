// The one field between a link and a seat.

import { GAMES } from '../games/index.js';
import { go } from '../net/server.js';
import { button, h } from '../page/dom.js';
import { frame, office } from '../page/frame.js';
import { explain, t } from '../page/language.js';
import { device } from '../page/memory.js';
import { show } from '../page/screen.js';
import { hostKey } from './host-link.js';
import { newSeat, offeredSeat } from './kept-seat.js';
import { named } from './people.js';

/**
 * @import { RoomInfo } from 'protocol'
 * @import { Seat } from './kept-seat.js'
 */

/** Well above any name, and well under the limit on a message. The server counts graphemes. */
const LONGEST_INPUT = 1000;

/**
 * @param {RoomInfo} room
 * @param {(seat: Seat) => void} enter
 * @param {{ code: string, name?: string }} [refused] The last try.
 */
export function showDoor(room, enter, refused) {
  const offered = offeredSeat(room.code);
  const known = offered && 'name' in offered ? offered : null;
  const hosting = hostKey(room.code) !== undefined;
  const locked = refused?.code === 'room_locked';
  const why =
    hosting && refused?.code === 'room_full' ? t.hostLink.full : refused && explain(refused.code);
  const error = h('p', { id: 'name-error', class: 'error', role: 'alert' }, why);
  const input = h('input', {
    id: 'name',
    dir: 'auto',
    value: refused?.name ?? (known ? '' : device.get('name')),
    maxlength: LONGEST_INPUT,
    autocomplete: 'nickname',
    autocapitalize: 'words',
    spellcheck: 'false',
    enterkeyhint: 'go',
    'data-first': !known || Boolean(refused),
    'aria-invalid': refused?.code.includes('name') && 'true',
    'aria-describedby': error.id,
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    enter(newSeat(input.value.toWellFormed()));
  };
  const sheet = h(
    'section',
    'folder',
    h('p', 'tab', t.caseNumber, ' ', h('b', 'typed', room.code)),
    h('h1', {}, t.door.title(GAMES[room.game].title.replaceAll(' ', '\u00a0'))),
    hosting && h('p', {}, h('b', {}, t.hostLink.title), ' ', t.hostLink.advice),
    known
      ? button('primary', () => enter(known), t.door.resume(named(known)))
      : room.phase === 'playing' && !hosting && !locked && h('p', {}, t.door.running),
    h(
      'form',
      { onsubmit },
      h('label', { for: input.id }, known ? t.door.someoneElse : t.door.name),
      h('div', 'field', input, h('button', known ? 'solid' : 'primary', t.door.join)),
      error,
    ),
    !hosting &&
      !locked &&
      h(
        'div',
        'actions',
        button('link', () => enter({ watch: true }), t.door.watch),
        button('link', () => go(`/tv/${room.code}`), t.bigScreen),
      ),
  );
  show(frame('narrow', office(), sheet), room.code);
}
