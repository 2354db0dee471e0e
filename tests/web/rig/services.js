// Programs from the system that some tests need: finding them, and running them on loopback.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { chown, mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEADLINE_MS } from './programs.js';

const POSTGRES = '/usr/lib/postgresql';
// Debian leaves servers out of an ordinary user's path.
const folders = [
  ...process.env.PATH.split(delimiter),
  '/usr/sbin',
  ...(existsSync(POSTGRES) ? readdirSync(POSTGRES) : []).map((it) => join(POSTGRES, it, 'bin')),
];
export const env = { ...process.env, PATH: folders.join(delimiter) };

export const installed = (name) => folders.some((folder) => existsSync(join(folder, name)));

/** False, or why the tests cannot run. In CI that is a failure. */
export function skipWithout(...programs) {
  const missing = programs.filter((name) => !installed(name)).join(' and ');
  if (!missing) return false;
  assert(!process.env.CI, `CI needs ${missing}`);
  return `!! SKIPPED: install ${missing}`;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Repeats `attempt` until it returns something truthy. */
export async function eventually(what, attempt, patience = DEADLINE_MS) {
  const deadline = AbortSignal.timeout(patience);
  for (let failure; ; await sleep(40)) {
    const found = await (async () => attempt())().catch((error) => void (failure = error));
    if (found) return found;
    assert(!deadline.aborted, `Never: ${what} ${failure ?? ''}`);
  }
}

/** A folder, and programs that run in it. `close` stops them, the latest first, and removes it. */
export async function workplace() {
  const folder = await mkdtemp(join(tmpdir(), 'photofinish-web-'));
  const stops = [];
  return {
    folder,
    start(program, flags, { signal = 'SIGTERM', ...options } = {}) {
      const child = spawn(program, flags, { cwd: folder, env, stdio: 'ignore', ...options });
      const exit = once(child, 'exit');
      stops.unshift(() => (child.kill(signal), exit));
      return child;
    },
    async close() {
      for (const stop of stops) await stop();
      await rm(folder, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}

/** Returns the URL of a new PostgreSQL server. */
export async function startPostgres(t) {
  const place = await workplace();
  t.after(place.close);
  // PostgreSQL refuses to run as root.
  const user = process.getuid() === 0 ? { uid: 65_534, gid: 65_534 } : {};
  if (user.uid) await chown(place.folder, user.uid, user.gid);
  const succeeds = async (...command) => (await once(place.start(...command), 'exit'))[0] === 0;
  const flags = [
    '-D',
    'data',
    '-U',
    'games',
    '-A',
    'trust',
    '-E',
    'UTF8',
    '--no-sync',
    '--no-locale',
  ];
  assert(await succeeds('initdb', flags, user), 'initdb failed');
  const port = String(await freePort());
  const address = ['-h', '127.0.0.1', '-p', port];
  place.start('postgres', ['-D', 'data', '-k', '', '-F', ...address], {
    ...user,
    signal: 'SIGINT',
  });
  await eventually('PostgreSQL', () => succeeds('pg_isready', ['-U', 'games', ...address]));
  return `postgres://games@127.0.0.1:${port}/postgres`;
}
