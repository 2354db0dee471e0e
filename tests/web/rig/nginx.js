// A real nginx on the examples in docker/nginx, with only their addresses and certificate changed.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeCertificate } from './https.js';
import { DEADLINE_MS } from './programs.js';
import { env, freePort, skipWithout } from './services.js';

export const skipReason = () => skipWithout('nginx', 'openssl');

/** An existing site, with the usual rule for its own static files. */
const existingSite = (snippet) => `server {
  listen 443 ssl;
  ssl_certificate fullchain.pem;
  ssl_certificate_key privkey.pem;
  location / { return 404; }
  location ~ \\.(js|css|svg|png)$ { return 404; }
  ${snippet}
}`;

const wholeFile = (servers) => `
  daemon off;
  master_process off;
  pid nginx.pid;
  events {}
  http {
    access_log off;
    ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((it) => `${it}_temp_path ${it};`).join('')}
    ${servers}
  }`;

async function listening(port) {
  const signal = AbortSignal.timeout(DEADLINE_MS);
  for (;;) {
    const socket = connect(port, '127.0.0.1');
    const refused = await once(socket, 'connect').catch((error) => error);
    socket.destroy();
    if (!(refused instanceof Error)) return;
    await sleep(20, null, { signal });
  }
}

/**
 * `start` starts the server with the example's flags. `edit` may change the example.
 */
export async function behindNginx(t, name, start, edit = (text) => text) {
  const folder = await mkdtemp(join(tmpdir(), 'photofinish-nginx-'));
  const file = new URL(`../../../docker/nginx/${name}.conf`, import.meta.url);
  const [example, certificate] = await Promise.all([
    readFile(file, 'utf8'),
    makeCertificate(folder),
  ]);
  const [port, plainPort] = await Promise.all([freePort(), freePort()]);

  const [, asked, path] = /--listen \S+ (.*) --public-url https:\/\/[^/\s]+(\S*)/.exec(example);
  const site = `https://office.test:${port}${path}`;
  const server = await start(t, ...asked.split(' '), '--public-url', site);

  const servers = edit(path ? existingSite(example) : example)
    .replaceAll(/listen \[::\].*/g, '')
    .replace('listen 80', `listen 127.0.0.1:${plainPort}`)
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/etc/letsencrypt/live/games.example.org/', '')
    .replace('http://127.0.0.1:8080', `http://127.0.0.1:${server.port}`);
  await writeFile(join(folder, 'nginx.conf'), wholeFile(servers));
  const flags = ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'];
  const nginx = spawn('nginx', flags, { env, stdio: ['ignore', 'ignore', 'inherit'] });
  const exit = once(nginx, 'exit');
  process.once('exit', () => nginx.kill());
  nginx.unref();
  t.after(async () => {
    nginx.ref();
    nginx.kill();
    await exit;
    await rm(folder, { recursive: true });
  });
  await listening(port);
  /** `site` is for the browser, and `url` for programs. */
  return { server, port, plainPort, certificate, site, url: `https://127.0.0.1:${port}${path}` };
}
