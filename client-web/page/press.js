// Controls that act on the press rather than the release, for moves against the clock. A press also
// works while another finger is down, which a click does not.

import { h, setContent, setProps } from './dom.js';
import { noteAction } from './stray-input.js';

const ZOOMED_SCALE = 1.05;
const CONFIRM_MS = 3000;

/** On a zoomed page a touch may begin a pinch or a pan, so controls wait for the release. */
export const isZoomed = () => (visualViewport?.scale ?? 1) > ZOOMED_SCALE;

visualViewport?.addEventListener('resize', () =>
  document.documentElement.toggleAttribute('data-zoomed', isZoomed()),
);

/**
 * A click that no pointer made comes from a keyboard or a screen reader.
 * @param {() => void} act
 * @returns {import('./dom.js').Props}
 */
export function onPress(act) {
  let waitsForRelease = false;
  return {
    onpointerdown(/** @type {PointerEvent} */ event) {
      waitsForRelease = isZoomed();
      if (event.button !== 0 || waitsForRelease) return;
      noteAction(event.currentTarget);
      act();
    },
    onclick: (/** @type {MouseEvent} */ event) => (event.detail === 0 || waitsForRelease) && act(),
  };
}

/**
 * @param {string} classes
 * @param {() => void} act
 * @param {string} label
 */
export const pressButton = (classes, act, label) =>
  h('button', { type: 'button', class: classes, ...onPress(act) }, label);

/**
 * A button that asks by changing its label, and acts on a second press. Unlike a dialog, it leaves
 * the clock in sight.
 * @param {string} classes
 * @param {() => void} act
 * @param {string} label
 * @param {string} question
 */
export function askingButton(classes, act, label, question) {
  let timer = 0;
  const element = pressButton(classes, () => (timer ? (show(false), act()) : show(true)), label);
  /** @param {boolean} asking */
  function show(asking) {
    clearTimeout(timer);
    timer = asking ? setTimeout(() => show(false), CONFIRM_MS) : 0;
    setContent(setProps(element, { 'data-asking': asking }), asking ? question : label);
  }
  return setProps(element, { 'aria-live': 'polite' });
}
