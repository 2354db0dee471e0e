// The code, the link and its QR code.

import { server } from '../net/server.js';
import { button, fill, h } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { tab } from '../page/memory.js';
import { toast } from '../page/screen.js';

/** @import { RoomInfo } from 'protocol' */

const THIS_MACHINE = /^(.*\.)?localhost$|^127\.[\d.]+$|^0\.0\.0\.0$|^\[::1?\]$/;

/** @param {RoomInfo} info */
export function invitation(info) {
  const element = h('div', 'invite');
  const draw = () => {
    const code = h('p', 'room-code', h('span', {}, t.invite.code), h('b', 'typed', info.code));
    const link = linkTo(info);
    fill(element, code, link ? sharing(link) : addressForm(draw));
  };
  draw();
  return element;
}

/**
 * Null when the page's address works on this machine only, and nobody knows a better one.
 * @param {RoomInfo} info
 */
function linkTo({ link, code }) {
  const origin = THIS_MACHINE.test(location.hostname) ? tab.get('origin') : location.origin;
  return link ?? (origin && `${origin}${server.base}/r/${code}`);
}

/** @param {string} link */
function sharing(link) {
  const field = h('input', {
    class: 'link-text',
    readonly: true,
    value: link,
    'aria-label': t.invite.link,
  });
  const copy = async () => toast((await copied(field)) ? t.invite.copied : t.invite.copyByHand);
  // Closing the share sheet rejects, and needs no answer.
  const share = () => navigator.share({ url: link }).catch(() => {});
  const source = `${server.base}/qr.svg?link=${encodeURIComponent(link)}`;
  return [
    h('img', { class: 'qr', src: source, alt: t.invite.qr, width: 132, height: 132 }),
    h(
      'div',
      'actions',
      button('solid', copy, icon('copy'), t.invite.copy),
      'share' in navigator && button('plain', share, icon('share'), t.invite.share),
    ),
    field,
  ];
}

/** @param {HTMLInputElement} field */
async function copied(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP has no clipboard API, and this is the only way left.
    field.focus();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand('copy');
  }
}

/** @param {() => void} done */
function addressForm(done) {
  const input = h('input', {
    id: 'address',
    placeholder: '192.168.1.20',
    inputmode: 'url',
    autocapitalize: 'none',
  });
  const error = h('p', { class: 'error', role: 'alert' });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const origin = readOrigin(input.value.trim());
    if (!origin) return void fill(error, t.invite.badAddress);
    tab.set('origin', origin);
    done();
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
    return THIS_MACHINE.test(url.hostname) ? null : url.origin;
  } catch {
    return null;
  }
}
