import { launch } from './browser.js';
import { startServer, stopAll } from './programs.js';

/** Runs work outside a test, with the `after` that the rig expects of one. */
export async function withCleanups(work) {
  const cleanups = [];
  try {
    await work({ after: (cleanup) => cleanups.unshift(cleanup) });
  } finally {
    try {
      for (const cleanup of cleanups) await cleanup();
    } finally {
      await stopAll();
    }
  }
}

/** Runs a tool with Chromium and a server. */
export const runTool = (work) =>
  withCleanups(async (t) => {
    const browser = await launch();
    t.after(() => browser.close());
    await work(t, browser, await startServer(t));
  });
