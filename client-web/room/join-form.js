// The form that asks for a name before joining a room.

import { GAMES } from '../games/index.js';
import { navigate } from '../net/server.js';
import { prepareSocket } from '../net/spare-socket.js';
import { button, codeTag, h } from '../page/dom.js';
import { errorText, t } from '../page/language.js';
import { officePicture, pageLayout } from '../page/layout.js';
import { showScreen } from '../page/screen.js';
import { deviceStore } from '../page/storage.js';
import { hostKey } from './link-keys.js';
import { inlineName } from './players.js';
import { knownPeople, newSeat } from './saved-seats.js';

/**
 * @import { RoomInfo } from 'protocol'
 * @import { Seat } from './saved-seats.js'
 */

/** Keeps a name within the frame limit. The server checks the real length, in graphemes. */
const LONGEST_INPUT = 1000;

/**
 * @param {RoomInfo} room
 * @param {(seat: Seat) => void} join
 * @param {{ code: string, name?: string }} [refused] Why the last attempt failed.
 */
export function showJoinForm(room, join, refused) {
  const people = knownPeople(room.code);
  const known = people.length > 0;
  const hosting = hostKey(room.code) !== undefined;
  const locked = refused?.code === 'room_locked';
  const why =
    hosting && refused?.code === 'room_full' ? t.hostLink.full : refused && errorText(refused.code);
  const error = h('p', { id: 'name-error', class: 'error', role: 'alert' }, why);
  const input = h('input', {
    id: 'name',
    dir: 'auto',
    value: refused?.name ?? (known ? '' : deviceStore.get('name')),
    maxlength: LONGEST_INPUT,
    autocomplete: 'nickname',
    autocapitalize: 'words',
    spellcheck: 'false',
    enterkeyhint: 'go',
    'data-first': !known || Boolean(refused),
    'aria-invalid': refused?.code.includes('name') && 'true',
    'aria-describedby': error.id,
    oninput: () => prepareSocket(room.code),
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const name = input.value.toWellFormed();
    const same = people.find(
      (it) => it.token && it.name.toLowerCase() === name.trim().toLowerCase(),
    );
    join(same ?? newSeat(name));
  };
  const sheet = h(
    'section',
    'folder',
    h('p', 'tab', t.caseNumber, ' ', codeTag(room.code)),
    h(
      'h1',
      {},
      locked
        ? t.joinForm.locked
        : t.joinForm.title(GAMES[room.game].title.replaceAll(' ', '\u00a0')),
    ),
    hosting && h('p', {}, h('b', {}, t.hostLink.title), ' ', t.hostLink.advice),
    known
      ? people.map((it, at) =>
          button(at ? 'plain' : 'primary', () => join(it), t.joinForm.resume(inlineName(it))),
        )
      : room.phase === 'playing' && !hosting && !locked && h('p', {}, t.joinForm.running),
    h(
      'form',
      { onsubmit },
      h('label', { for: input.id }, known ? t.joinForm.someoneElse : t.joinForm.name),
      h(
        'div',
        'field',
        input,
        h('button', known ? 'solid' : 'primary', locked ? t.joinForm.retry : t.joinForm.join),
      ),
      error,
    ),
    !hosting &&
      !locked &&
      h(
        'div',
        'actions',
        button('link', () => join({ watch: true }), t.joinForm.watch),
        button('link', () => navigate(`/tv/${room.code}`), t.bigScreen),
      ),
  );
  showScreen(pageLayout('narrow', officePicture(), sheet), room.code);
  prepareSocket(room.code);
}
