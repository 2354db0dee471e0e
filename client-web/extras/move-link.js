// The private link by which a person moves to another device.

import { server } from '../net/server.js';
import { button, h, setContent } from '../page/dom.js';
import { t } from '../page/language.js';
import { linkField, shareButtons } from '../page/share.js';
import { words } from './words.js';

/** @param {import('../room/room-screens.js').RoomContext} room */
export function moveLink(room) {
  const result = h('div', 'move-link');
  room.onMessage((message) => {
    if (message.type !== 'move_link') return;
    const address = room.link.url ?? `${location.origin}${server.base}/r/${room.link.code}`;
    const link = `${address}#me=${message.key}`;
    const [field, picture] = [linkField(link, words.move.link), h('div')];
    setContent(result, picture, shareButtons(field, t.invite), field);
    drawQrCode(picture, link);
  });
  const ask = button('plain', () => room.send({ type: 'move_link' }), words.move.ask);
  return [h('p', 'help', words.move.help), ask, result];
}

/**
 * The link goes in the request's body, which no proxy logs. If that fails, the link alone serves.
 * @param {HTMLElement} holder
 * @param {string} link
 */
async function drawQrCode(holder, link) {
  const picture = await fetch(`${server.base}/qr.svg`, { method: 'POST', body: link })
    .then((response) => (response.ok ? response.blob() : null))
    .catch(() => null);
  if (!picture) return;
  const src = URL.createObjectURL(picture);
  const image = h('img', { class: 'qr', src, alt: words.move.qr });
  await image.decode().then(
    () => setContent(holder, image),
    () => {},
  );
  URL.revokeObjectURL(src);
}
