// The diver sends the position of their hand, and everybody else sees it as a glove.

import { setProps } from '../../page/dom.js';
import { picture } from './pieces.js';

const EVERY_MS = 100;

/**
 * @param {import('../index.js').GameContext} context
 * @returns {import('./panel.js').PanelContext['sendHand']}
 */
export function handSender({ report, now }) {
  let last = { at: -Infinity, slot: -1 };
  return (slot, { x, y }) => {
    if (slot === last.slot && Math.abs(now() - last.at) < EVERY_MS) return;
    last = { at: now(), slot };
    report({ type: 'hand', slot, x: Math.round(x * 255), y: Math.round(y * 255) });
  };
}

/** @param {HTMLElement} area Holds an element with a `data-slot` for each piece. */
export function handCursor(area) {
  const element = picture('glove');
  const hide = () => setProps(element, { 'data-shown': false });
  return {
    element,
    hide,
    /** @param {import('protocol').Hand} hand */
    move({ slot, x, y }) {
      const piece = area.querySelector(`[data-slot="${slot}"]`)?.getBoundingClientRect();
      if (!piece) return;
      const frame = area.getBoundingClientRect();
      setProps(element, {
        'data-shown': true,
        '--x': `${piece.x - frame.x + (piece.width * x) / 255}px`,
        '--y': `${piece.y - frame.y + (piece.height * y) / 255}px`,
      });
    },
  };
}
