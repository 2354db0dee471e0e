import { after, before } from 'node:test';
import { joinRoom, launch, openPage } from './browser.js';
import { startServer, stopAll } from './programs.js';
import { scriptedPlayer } from './scripted-player.js';

/** Launches one browser for a file's tests. Each test gets its own server and its own pages. */
export function suite() {
  let browser;
  before(async () => (browser = await launch()));
  after(() => Promise.all([browser?.close(), stopAll()]));
  const open = (t, options) => openPage(t, browser, options);

  async function emptyRoom(t, { settings, game, server, ...options } = {}) {
    // Hooks run in order, and a page must close before its server does.
    const page = await open(t, options);
    server ??= await startServer(t);
    return { page, server, code: await server.room(settings, game) };
  }

  /** A room of Face Up with Ana, the host, in a page, and Bob as a scripted player. */
  async function roomOfTwo(t, { settings, site, ...options } = {}) {
    const room = await emptyRoom(t, { settings: { pause_ms: 0, ...settings }, ...options });
    await joinRoom(room.page, site ?? room.server.lan, room.code, 'Ana');
    return { ...room, bob: await scriptedPlayer(t, room.server, room.code, 'Bob') };
  }
  return { open, emptyRoom, roomOfTwo };
}
