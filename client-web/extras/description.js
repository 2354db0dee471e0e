// A room's name and the link to its call: how the link is shown, and the form that sets both.

import { h, setContent } from '../page/dom.js';
import { errorText } from '../page/language.js';
import { toast } from '../page/screen.js';
import { words } from './words.js';

/** Keeps a command within the frame limit. The server checks the real lengths. */
const LONGEST_INPUT = 1000;

/** @param {string} href The host is shown whole, and only what follows it may be cut. */
export function callLink(href) {
  const { host, origin } = new URL(href);
  const rest = href.slice(origin.length).replace(/^\/$/, '');
  return h(
    'a',
    { class: 'call-link', href, target: '_blank', rel: 'noopener noreferrer' },
    h('small', {}, words.describe.join),
    h('span', { translate: 'no' }, h('b', {}, host), h('span', {}, rest)),
  );
}

/** @param {import('../room/room-screens.js').RoomContext} room */
export function descriptionForm(room) {
  const field = { maxlength: LONGEST_INPUT, autocomplete: 'off' };
  const name = h('input', { ...field, dir: 'auto' });
  const call = h('input', {
    ...field,
    inputmode: 'url',
    autocapitalize: 'none',
    placeholder: 'https://',
  });
  const error = h('p', { class: 'error', role: 'alert' });
  let saved = { name: '', call: '' };
  let isSaving = false;
  room.onView((view) => {
    const now = { name: view.name ?? '', call: view.members_only?.call ?? '' };
    if (now.name === saved.name && now.call === saved.call) return;
    [name.value, call.value, saved] = [now.name, now.call, now];
    if (isSaving) toast(words.describe.saved);
    isSaving = false;
  });
  /** @param {string} code */
  function refused(code) {
    isSaving = false;
    const own = /** @type {Record<string, string>} */ (words.describe.errors);
    setContent(error, own[code] ?? errorText(code));
  }
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    setContent(error);
    const typed = {
      name: name.value.trim().toWellFormed(),
      call: call.value.trim().toWellFormed(),
    };
    if (typed.name === saved.name && typed.call === saved.call) return toast(words.describe.saved);
    isSaving = room.send({ type: 'describe_room', ...typed }, refused);
  }
  return h(
    'form',
    { onsubmit },
    h('label', {}, words.describe.name, name),
    h('label', {}, words.describe.call, call),
    h('p', 'help', words.describe.help),
    error,
    h('button', 'solid', words.describe.save),
  );
}
