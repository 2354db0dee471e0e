import { after, before } from 'node:test';
import { device, launch, sitDown } from './browser.js';
import { startServer, stopAll } from './programs.js';
import { puppet } from './puppet.js';

/** One browser for a file's tests. Each test gets its own server and its own devices. */
export function suite() {
  let browser;
  before(async () => (browser = await launch()));
  after(() => Promise.all([browser?.close(), stopAll()]));
  const open = (t, options) => device(t, browser, options);

  /** Ana's page, which hosts, and Bob, a puppet. */
  async function duel(t, { settings, site, server, ...options } = {}) {
    // Hooks run in order, and a page must close before its server does.
    const page = await open(t, options);
    server ??= await startServer(t);
    const code = await server.room({ pause_ms: 0, ...settings });
    await sitDown(page, site ?? server.lan, code, 'Ana');
    const bob = await puppet(t, server, code, 'Bob');
    return { server, code, page, bob };
  }
  return { open, duel };
}
