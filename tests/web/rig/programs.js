// The real programs, started on loopback and stopped with the test.

import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

const TARGET = resolve(import.meta.dirname, '../../..', process.env.CARGO_TARGET_DIR ?? 'target');
export const DEADLINE_MS = 20_000;

const SCHEMA = new URL('../../../docs/protocol.schema.json', import.meta.url);
export const GAME_KINDS = JSON.parse(await readFile(SCHEMA, 'utf8')).$defs.GameKind.enum;

export const pathOf = (program) => resolve(TARGET, 'debug', program);

const stops = [];
/** A fallback, because a test skips its remaining `after` hooks when one fails. */
export const stopAll = () => Promise.allSettled(stops.map((stop) => stop()));

/** `t` is anything with an `after`, like a test's context. */
export function run(t, program, flags, { onWarning } = {}) {
  const child = spawn(pathOf(program), flags, {
    stdio: ['pipe', 'pipe', onWarning ? 'pipe' : 'inherit'],
    env: { ...process.env, RUST_LOG: onWarning ? 'warn' : 'error' },
  });
  if (onWarning) createInterface(child.stderr).on('line', onWarning);
  const exit = once(child, 'exit').then(([status]) => status);
  const lines = on(createInterface(child.stdout), 'line');
  const stop = () => (child.kill(), exit);
  stops.push(stop);
  t.after(stop);
  async function line(pattern) {
    const ended = exit.then((status) => ({ status }));
    for (;;) {
      const { value, status } = await Promise.race([lines.next(), ended]);
      if (!value) throw new Error(`${program} ended with ${status} before printing ${pattern}`);
      const match = pattern.exec(value[0]);
      if (match) return match;
    }
  }
  return { exit, stop, line, type: (text) => child.stdin.write(`${text}\n`) };
}

export async function startServer(t, ...flags) {
  const data = await mkdtemp(join(tmpdir(), 'photofinish-web-'));
  let program;
  async function start(port) {
    const own = ['--listen', `127.0.0.1:${port}`, '--data-dir', data];
    program = run(t, 'photofinish-server', [...own, '--unlimited-from', '127.0.0.1', ...flags]);
    return program.line(/http:\/\/127\.0\.0\.1:(\d+)(\S*)/);
  }
  const [url, port, base] = await start(0);
  t.after(() => program.stop().then(() => rm(data, { recursive: true })));
  return {
    port,
    base,
    /** For programs. To a browser this is a secure context. */
    url,
    /** A plain HTTP origin, like a LAN address. The browser resolves it to loopback. */
    lan: `http://office.test:${port}${base}`,
    stop: () => program.stop(),
    start: () => start(port),
    /** Runs `host-link`, and returns the link under the address that the browser uses. */
    async hostLink(code) {
      const program = run(t, 'photofinish-server', ['host-link', code, '--data-dir', data]);
      const [path] = await program.line(/\/r\/\w+#host=\w+/);
      return this.lan + path;
    },
    async room(settings = {}, game = 'face_up') {
      const body = JSON.stringify({ game, settings });
      const answer = await (await fetch(`${url}/api/rooms`, { method: 'POST', body })).json();
      if (!/^[A-Z]{5}$/.test(answer.code)) throw new Error(answer.message);
      return answer.code;
    },
  };
}

/** `link` is a round trip in milliseconds, or the name of one of the proxy's links. */
export async function startProxy(t, server, link = 0) {
  const flag = typeof link === 'string' ? '--link' : '--round-trip-ms';
  const proxy = run(t, 'lag-proxy', [`127.0.0.1:${server.port}`, `${flag}=${link}`]);
  const [, port] = await proxy.line(/:(\d+)$/);
  return {
    url: `http://127.0.0.1:${port}`,
    lan: `http://office.test:${port}`,
    /** `stall`, `resume` or `cut` */
    command: (word) => (proxy.type(word), proxy.line(new RegExp(word))),
  };
}
