import { launch } from './browser.js';
import { startServer } from './programs.js';

/** Runs a tool with a browser, a server, and the `after` that the rig expects of a test. */
export async function runTool(work) {
  const cleanups = [];
  const t = { after: (cleanup) => cleanups.unshift(cleanup) };
  try {
    const browser = await launch();
    t.after(() => browser.close());
    await work(t, browser, await startServer(t));
  } finally {
    for (const cleanup of cleanups) await cleanup();
  }
}
