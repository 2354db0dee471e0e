// Makes the browser's Back warn once before it leaves a game. An extra history entry takes the
// first Back.

import { t } from './language.js';
import { toast } from './screen.js';

/** @type {{ url: string, until: AbortSignal } | null} */
let guard = null;

/** @param {AbortSignal} until */
export function warnBeforeBack(until) {
  const arm = () => {
    if (!history.state?.guard) history.pushState({ ...history.state, guard: true }, '');
    guard = { url: location.href, until };
  };
  arm();
  // Whoever plays on after the warning is warned again next time.
  addEventListener('click', arm, { signal: until, capture: true });
  addEventListener('keyup', ({ altKey, key }) => !altKey && key.length === 1 && arm(), {
    signal: until,
  });
}

/**
 * @param {PopStateEvent} event
 * @returns {boolean} whether this was a Back from the extra entry, so that the page must stay
 */
export function interceptBack(event) {
  const left = guard;
  guard = null;
  if (!event.isTrusted || left?.url !== location.href || history.state?.guard) return false;
  if (left.until.aborted) history.back();
  else toast(t.backAgain);
  return true;
}
