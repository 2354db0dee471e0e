// The time left for a task, read from the game clock.

import { h, setProps } from '../../page/dom.js';
import { speak } from '../../page/screen.js';
import { sound } from './sounds.js';
import { words } from './words.js';

const URGENT_S = 5;
const WARNING_S = 10;
/** The thinking time is shown only near its end, so that players do not feel rushed. */
const THINKING_SHOWN_S = 15;

export function taskTimer() {
  const figure = h('b');
  const element = h(
    'div',
    { class: 'timer invisible', role: 'timer', 'aria-label': words.timeLeft },
    figure,
  );
  /** @type {number | null} */
  let shown = null;
  return {
    element,
    /**
     * @param {import('./panel.js').TurnState} state
     * @param {number} now
     */
    show({ game: { turn, search, spies }, mine }, now) {
      const until = turn?.until ?? Infinity;
      const whole = search
        ? (spies.find((spy) => spy.player === turn?.spy)?.search_s ?? 1)
        : THINKING_SHOWN_S;
      const left = Math.max(0, until - Math.max(now, search?.covered_until ?? 0)) / 1000;
      // A replay has no deadlines.
      const seconds =
        Number.isFinite(left) && (search || left <= whole)
          ? Math.min(whole, Math.ceil(left))
          : null;
      if (seconds === shown) return;
      if (mine && seconds && shown === seconds + 1) {
        if (seconds <= URGENT_S) sound('tick');
        if (seconds === WARNING_S) speak(words.hurry(seconds));
      }
      shown = seconds;
      figure.textContent = String(seconds ?? '');
      setProps(element, {
        '--left': (seconds ?? 0) / whole,
        'data-urgent': (seconds ?? Infinity) <= URGENT_S,
      });
      element.classList.toggle('invisible', seconds === null);
    },
  };
}
