// Keeps a challenge up to date while it is on screen, since its board has no socket.

import { findChallenge } from './routes.js';
import { forgetChallenge, rememberChallenge } from './saved.js';

const REFRESH_MS = 5000;

/**
 * @param {string} id
 * @param {AbortSignal} closed
 * @param {(answer: Awaited<ReturnType<typeof findChallenge>>) => void} show
 * @returns {() => Promise<void>} Asks again at once.
 */
export function followChallenge(id, closed, show) {
  let [timer, asked] = [0, 0];
  let isRemembered = false;
  async function refresh() {
    clearTimeout(timer);
    if (closed.aborted) return;
    const request = ++asked;
    const answer = await findChallenge(id);
    if (closed.aborted || request !== asked) return;
    const isGone = 'failure' in answer && answer.failure === 'no_such_challenge';
    if (isGone) forgetChallenge(id);
    else timer = setTimeout(() => document.hidden || refresh(), REFRESH_MS);
    if ('challenge' in answer && !isRemembered) {
      rememberChallenge(answer.challenge);
      isRemembered = true;
    }
    show(answer);
  }
  document.addEventListener('visibilitychange', () => document.hidden || refresh(), {
    signal: closed,
  });
  refresh();
  return refresh;
}
