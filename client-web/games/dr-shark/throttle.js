// The server allows one pull, stir or rummage in 800 ms. An early press is sent when allowed.

/** @param {import('./panel.js').PanelContext} context */
export function moveThrottle({ send, now }) {
  /** @type {import('protocol').Command | null} */
  let waiting = null;
  let readyAt = 0;
  /** The value of `ready_at` when the unanswered move was sent. */
  let sentUnder = -1;
  const isReady = () => now() >= readyAt && sentUnder !== readyAt;
  function tick() {
    if (!waiting || !isReady()) return;
    const command = waiting;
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
    /** @param {import('protocol').Command} command */
    request(command) {
      if (sentUnder !== readyAt) waiting = command;
      tick();
    },
    /** @param {import('protocol').Search} search */
    update(search) {
      readyAt = search.ready_at;
      if (search.covered_until !== null) [waiting, sentUnder] = [null, -1];
    },
  };
}
