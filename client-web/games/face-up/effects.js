// The effects of a verdict: a banner, a flying card, a sound and a vibration.

import { h, prefersReducedMotion } from '../../page/dom.js';
import { soundPlayer } from '../../page/sound.js';
import { portrait } from './faces.js';
import { CALLS, words } from './words.js';

/** @import { Call, Face } from 'protocol' */

export const sound = soundPlayer({
  tick: { notes: [[660, 0, 0.05]] },
  reveal: { notes: [[1320, 0, 0.18]] },
  taken: {
    notes: [
      [880, 0, 0.06],
      [1175, 0.05, 0.1],
    ],
    buzz: [25],
  },
  wrong: {
    notes: [
      [140, 0, 0.2, 'sawtooth'],
      [104, 0.16, 0.35, 'sawtooth'],
    ],
    buzz: [220],
  },
  // A bugle.
  haut_les_mains: {
    notes: [
      [523, 0, 0.12],
      [659, 0.08, 0.12],
      [1047, 0.16, 0.4],
    ],
    buzz: [50],
  },
  // A French police siren.
  transfert_de_prisonnier: {
    notes: [435, 580, 435, 580].map((hertz, n) => [hertz, n * 0.15, 0.3, 'square']),
    buzz: [60, 60, 60, 60, 60],
  },
  // A cell door.
  en_prison: {
    notes: [
      [196, 0, 0.1, 'square'],
      [98, 0.12, 0.5, 'square'],
      [277, 0.12, 0.4],
      [1480, 0.12, 0.5],
    ],
    buzz: [40, 70, 140],
  },
});

/**
 * @param {Call} call
 * @param {string} text Who did what.
 */
export const callBanner = (call, text) =>
  h(
    'div',
    { class: 'call-banner', 'data-call': call },
    h('strong', { lang: 'fr' }, CALLS[call]),
    h('small', {}, words.calls[call]),
    h('p', {}, text),
  );

/**
 * Animates a copy of a card past each element of `route`. The card itself stays in place.
 * @param {HTMLElement} container The copy's parent.
 * @param {Face} face
 * @param {(Element | undefined)[]} route
 * @param {number} size
 */
export function flyCard(container, face, route, size) {
  if (prefersReducedMotion()) return;
  const { left, top } = container.getBoundingClientRect();
  const stops = route.flatMap((stop) => stop?.getBoundingClientRect() ?? []);
  const copy = h('div', { class: 'flying-card', '--size': `${size}px` }, portrait(face));
  const frames = stops.map(({ x, y, width, height }, n) => ({
    translate: `${x - left + (width - size) / 2}px ${y - top + (height - size) / 2}px`,
    scale: n === stops.length - 1 ? 0.4 : 1.3,
    rotate: `${n % 2 ? 10 : -6}deg`,
    easing: 'cubic-bezier(.6, 0, .4, 1)',
  }));
  copy.animate(frames, 350 * stops.length).onfinish = () => copy.remove();
  container.append(copy);
}
