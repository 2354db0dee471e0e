// The server allows one pull, stir or rummage in 800 ms. A press that comes early waits its turn.

/** @param {import('./scene.js').Controls} controls */
export function pacer({ send, now }) {
  /** @type {import('protocol').Command | null} */
  let waiting = null;
  let readyAt = 0;
  /** The `ready_at` under which a move was sent and is not yet answered. */
  let spent = -1;
  const isReady = () => now() >= readyAt && spent !== readyAt;
  function tick() {
    if (!waiting || !isReady()) return;
    const command = waiting;
    waiting = null;
    const refused = (/** @type {string} */ code) => {
      spent = -1;
      if (code === 'too_soon') waiting ??= command;
    };
    if (send(command, refused)) spent = readyAt;
  }
  return {
    tick,
    isReady,
    /** @param {import('protocol').Command} command */
    ask(command) {
      if (spent !== readyAt) waiting = command;
      tick();
    },
    /** @param {import('protocol').Search} search */
    update(search) {
      readyAt = search.ready_at;
      if (search.covered_until !== null) [waiting, spent] = [null, -1];
    },
  };
}
