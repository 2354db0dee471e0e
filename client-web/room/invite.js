// The invitation to a room: its code, its link and a QR code.

import { reachOf } from '../net/link-reach.js';
import { server } from '../net/server.js';
import { button, codeTag, h, setContent } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { linkField, shareButtons } from '../page/share.js';

/** @import { RoomLink } from './room-link.js' */

/** @param {import('./room-screens.js').RoomContext} room */
export function invitation({ link, closed }) {
  const element = h('div', 'invite');
  function draw(editing = false) {
    const { url } = link;
    const code = h('p', 'room-code', h('span', {}, t.invite.code), codeTag(link.code));
    const address = url && !editing ? sharing(url) : addressForm(link);
    const edit = url && !editing && link.isTyped && button('link', correct, t.invite.changeAddress);
    setContent(element, code, address, edit, reachNote(url), bigScreenLink(link.code));
  }
  function correct() {
    draw(true);
    element.querySelector('input')?.select();
  }
  draw();
  link.subscribe(element, () => draw(), closed);
  return element;
}

/**
 * Says who cannot open a link, and how to get a better one. Nothing is said of a public link.
 * @param {string | null} url
 */
export function reachNote(url) {
  const reach = url ? reachOf(url) : 'machine';
  const command = h('code', { translate: 'no' }, 'photofinish-server --share');
  return reach !== 'anywhere' && h('p', 'help reach', t.invite.reach[reach], ' ', command);
}

/** @param {string} link */
export function qrCode(link) {
  const src = `${server.base}/qr.svg?link=${encodeURIComponent(link)}`;
  return h('img', { class: 'qr', src, alt: t.invite.qr, width: 132, height: 132 });
}

/** @param {string} link */
function sharing(link) {
  const field = linkField(link, t.invite.link);
  return [qrCode(link), shareButtons(field, t.invite), field];
}

/**
 * Opens in a new tab, so that this one keeps its seat.
 * @param {string} code
 */
const bigScreenLink = (code) =>
  h(
    'a',
    { class: 'nav-link', href: `${server.base}/tv/${code}`, target: '_blank' },
    icon('tv'),
    t.bigScreen,
  );

/** @param {RoomLink} link */
function addressForm(link) {
  const input = h('input', {
    id: 'address',
    value: link.url && new URL(link.url).origin,
    placeholder: '192.168.1.20',
    inputmode: 'url',
    autocapitalize: 'none',
  });
  const error = h('p', { class: 'error', role: 'alert' });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const origin = readOrigin(input.value.trim());
    if (!origin) return void setContent(error, t.invite.badAddress);
    link.setOrigin(origin);
  };
  const row = h('div', 'field', input, h('button', 'solid', t.invite.useAddress));
  const label = h('label', { for: input.id }, t.invite.address);
  return h('form', { onsubmit }, label, h('p', 'help', t.invite.whyAddress), row, error);
}

/** @param {string} typed A host, with or without a scheme and a port. */
function readOrigin(typed) {
  if (/\s/.test(typed)) return null;
  try {
    const whole = /^https?:\/\//i.test(typed);
    const url = new URL(whole ? typed : `${location.protocol}//${typed}`);
    if (!whole && !/:\d+(\/|$)/.test(typed)) url.port = location.port;
    return reachOf(url.href) === 'machine' ? null : url.origin;
  } catch {
    return null;
  }
}
