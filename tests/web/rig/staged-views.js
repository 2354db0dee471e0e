// Shows a page a view that play reaches only by luck, such as a rare Service.

/**
 * Call this before the page opens. It returns a function that replaces parts of the page's view,
 * given by their JSON pointers. The room must be at rest, as its next patch would undo that.
 */
export async function stageViews(page) {
  await page.addInitScript(() => {
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        let last;
        this.addEventListener('message', ({ data }) => {
          const message = JSON.parse(data);
          if ('seq' in message) last = message;
        });
        window.stage = (ops) => {
          const data = JSON.stringify({ type: 'patch', seq: last.seq + 1, now: last.now, ops });
          this.dispatchEvent(new MessageEvent('message', { data }));
        };
      }
    };
  });
  return (parts) =>
    page.evaluate(
      (ops) => window.stage(ops),
      Object.entries(parts).map(([path, value]) => ({ op: 'replace', path, value })),
    );
}

/** The parts of a view in which the first player may hire Babanipoulos, with much to choose from. */
export function babanipoulosOffered({ game, players }) {
  const spy = players[0].id;
  const own = game.spies.find(({ player }) => player === spy).dossier;
  const others = [...game.dossiers.keys()].filter((at) => at !== own);
  const loose = (part) => game.designs.map(({ proof }) => ({ proof, part }));
  return {
    '/game/turn': { spy, task: 'service', until: null },
    [`/game/dossiers/${own}/loose`]: loose(0),
    ...Object.fromEntries(others.map((at) => [`/game/dossiers/${at}/loose`, loose(1)])),
    '/me/game/offers': [{ service: 'babanipoulos', from: others, gives: 2 }],
  };
}
