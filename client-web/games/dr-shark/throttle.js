// The server allows one pull, stir or rummage in 800 ms. An early press is sent when allowed.

/** @import { Command } from 'protocol' */

/** @param {import('./panel.js').PanelContext} context */
export function moveThrottle({ send, now }) {
  /** @type {Command | null} */
  let waiting = null;
  /** @type {Command | null} */
  let last = null;
  let readyAt = 0;
  /** The value of `ready_at` when the unanswered move was sent. */
  let sentUnder = -1;
  const isReady = () => now() >= readyAt && sentUnder !== readyAt;
  function tick() {
    if (!waiting || !isReady()) return;
    const command = (last = waiting);
    waiting = null;
    const refused = (/** @type {string} */ code) => {
      sentUnder = -1;
      if (code === 'too_soon') waiting ??= command;
    };
    if (send(command, refused)) sentUnder = readyAt;
  }
  return {
    tick,
    isReady,
    /**
     * @param {Command} command
     * @returns {boolean} False for a second press on the same thing, and for a piece that a stir has
     *   already taken away.
     */
    request(command) {
      if (!isReady() && JSON.stringify(command) === JSON.stringify(last)) return false;
      if (sentUnder === readyAt && last?.type === 'stir') return false;
      waiting = command;
      tick();
      return true;
    },
    /** @param {import('protocol').Search} search */
    update(search) {
      readyAt = search.ready_at;
      if (search.covered_until !== null) [waiting, sentUnder] = [null, -1];
    },
  };
}
