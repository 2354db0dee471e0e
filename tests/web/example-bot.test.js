// The manual's example bot plays a real game.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { startServer } from './rig/programs.js';
import { scriptedPlayer } from './rig/scripted-player.js';

const BOT = join(import.meta.dirname, '../../docs/example-bot.mjs');
// Node.js 20 has its WebSocket behind a flag.
const FLAGS = globalThis.WebSocket ? [] : ['--experimental-websocket', '--no-warnings'];

test('the example bot wins every race against somebody who never claims, and leaves', async (t) => {
  const server = await startServer(t);
  const code = await server.room({ pause_ms: 0 });
  const ana = await scriptedPlayer(t, server, code, 'Ana');
  const link = `${server.url}/r/${code}`;
  const bot = promisify(execFile)(process.execPath, [...FLAGS, BOT, link, 'Robot', '0']);
  t.after(() => bot.child.kill());
  await ana.until(({ players }) => players.length === 2);
  ana.send({ type: 'start' });

  assert.deepEqual(await bot, { stdout: 'I won.\n', stderr: '' });
  await ana.until(({ phase }) => phase === 'finished');
  assert.equal(ana.view.game.races_done, 34);
});
