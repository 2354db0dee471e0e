// The invitation to a room: its code, its link and a QR code.

import { server } from '../net/server.js';
import { h, setContent } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { linkField, shareButtons } from '../page/share.js';
import { tabStore } from '../page/storage.js';

/** @import { RoomInfo } from 'protocol' */

const THIS_MACHINE = /^(.*\.)?localhost$|^127\.[\d.]+$|^0\.0\.0\.0$|^\[::1?\]$/;

/** @param {RoomInfo} info */
export function invitation(info) {
  const element = h('div', 'invite');
  const draw = () => {
    const code = h('p', 'room-code', h('span', {}, t.invite.code), h('b', 'typewriter', info.code));
    const link = linkTo(info);
    setContent(element, code, link ? sharing(link) : addressForm(draw), bigScreenLink(info));
  };
  draw();
  return element;
}

/**
 * The room's link for friends. Null on localhost, if no other address is known.
 * @param {RoomInfo} info
 */
export function linkTo({ link, code }) {
  const origin = THIS_MACHINE.test(location.hostname) ? tabStore.get('origin') : location.origin;
  return link ?? (origin && `${origin}${server.base}/r/${code}`);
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
 * @param {RoomInfo} info
 */
const bigScreenLink = ({ code }) =>
  h(
    'a',
    { class: 'nav-link', href: `${server.base}/tv/${code}`, target: '_blank' },
    icon('tv'),
    t.bigScreen,
  );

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
    if (!origin) return void setContent(error, t.invite.badAddress);
    tabStore.set('origin', origin);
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
