// The examples in docker/nginx, with a real nginx and TLS.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { request } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { button, findSuspect, joinRoom, sees, startGame, tap } from './rig/browser.js';
import { behindNginx, skipReason } from './rig/nginx.js';
import { assertInvites } from './rig/observe.js';
import { DEADLINE_MS, pathOf, run, startProxy, startServer } from './rig/programs.js';
import { scriptedPlayer } from './rig/scripted-player.js';
import { suite } from './rig/suite.js';

const { open } = suite();
const skip = skipReason();

/** Returns the HTTP status. */
async function createRoom(nginx, options) {
  const ca = await readFile(nginx.certificate);
  const asking = request(`${nginx.url}/api/rooms`, { method: 'POST', ca, ...options });
  const [answer] = await once(asking.end('{"game":"face_up"}'), 'response');
  return answer.resume().statusCode;
}

/** Starts a server with default settings and a readable log. */
async function startBareServer(t) {
  const data = await mkdtemp(join(tmpdir(), 'photofinish-web-'));
  const flags = ['--listen', '127.0.0.1:0', '--data-dir', data];
  const child = spawn(pathOf('photofinish-server'), flags, { env: {} });
  const exit = once(child, 'exit');
  t.after(() => (child.kill(), exit.then(() => rm(data, { recursive: true }))));
  async function line(stream, pattern) {
    const signal = AbortSignal.timeout(DEADLINE_MS);
    for await (const [text] of on(createInterface(stream), 'line', { signal })) {
      if (pattern.test(text)) return text;
    }
  }
  const { port } = new URL(/http\S+/.exec(await line(child.stdout, /http:/))[0]);
  return { port, logged: (pattern) => line(child.stderr, pattern) };
}

test('a browser and the terminal play through nginx, under /games', { skip }, async (t) => {
  const page = await open(t, { ignoreHTTPSErrors: true, deviceScaleFactor: 2 });
  const { server, site, url, certificate } = await behindNginx(t, 'sub-path', startServer);
  const sockets = [];
  page.on('websocket', (socket) => sockets.push(socket.url()));
  await page.goto(site);
  await button(page, 'Play with friends').first().click();
  await page.locator('#name').fill('Ana');
  await button(page, 'Join').click();
  const code = await page.locator('.room-code b').innerText();
  const link = `${site}/r/${code}`;
  assert.equal(page.url(), link);
  assert.deepEqual(sockets, [`${site.replace('https', 'wss')}/ws/${code}`]);
  await assertInvites(page, link);

  const quick = await server.room({ pause_ms: 0, lockout_ms: 0 });
  await joinRoom(page, site, quick, 'Ana');
  process.env.SSL_CERT_FILE = certificate;
  const bot = run(t, 'photofinish', ['bot', `${url}/r/${quick}`, '--name=Rex', '--level=hard']);
  await sees(page, 'Rex');
  const bob = await scriptedPlayer(t, server, quick, 'Bob');
  await startGame(page);

  // The bot is left alone until it wins a race, then Ana plays until she does, and Bob ends it.
  const [ana, rex] = bob.view.players.map((player) => player.id);
  await bob.until((view) => view.game?.last?.winner === rex);
  while (bob.view.game.last.winner !== ana) {
    const done = bob.view.game.races_done;
    await tap(page, await findSuspect(page));
    await bob.until((view) => view.game.races_done > done);
  }
  await bob.finish();
  await page.locator('.standings').waitFor();
  assert.equal(await bot.exit, 0);
});

test(
  'on a domain of its own, Pings pass through nginx and lag is credited',
  { skip },
  async (t) => {
    const page = await open(t, { ignoreHTTPSErrors: true });
    const nginx = await behindNginx(t, 'own-domain', startServer);
    const plain = await fetch(`http://127.0.0.1:${nginx.plainPort}/r/KRTBM`, {
      redirect: 'manual',
    });
    assert.equal(plain.headers.get('location'), 'https://127.0.0.1/r/KRTBM');

    // The port is not the public one, so the page is accepted only if nginx forwards Host.
    const slowLink = await startProxy(t, nginx, 100);
    const code = await nginx.server.room({ pause_ms: 0 });
    await joinRoom(page, slowLink.lan.replace('http', 'https'), code, 'Ana');
    const bob = await scriptedPlayer(t, nginx.server, code, 'Bob');
    await startGame(page);
    await tap(page, await findSuspect(page, 1));
    const { credit_ms } = await bob.until((view) => view.game?.last?.finish[0]);
    assert(credit_ms >= 100, `credited ${credit_ms} ms`);
  },
);

for (const example of ['own-domain', 'sub-path']) {
  test(`with ${example}.conf, limits go by the client’s true address`, { skip }, async (t) => {
    const nginx = await behindNginx(t, example, startServer);
    const statuses = new Set();
    for (let n = 1; n <= 60 && !statuses.has(429); n++) {
      const headers = { 'x-forwarded-for': `192.0.2.${n}` };
      statuses.add(await createRoom(nginx, { localAddress: '127.0.0.2', headers }));
    }
    assert.deepEqual([...statuses], [201, 429]);
    assert.equal(await createRoom(nginx, { localAddress: '127.0.0.3' }), 201);

    const headers = { origin: 'https://other.test', 'x-forwarded-host': 'other.test' };
    assert.equal(await createRoom(nginx, { headers }), 403);
  });
}

test('when nginx rewrites Host, the log names the line that fixes it', { skip }, async (t) => {
  const fix = 'proxy_set_header Host $http_host';
  const asItsPage = (nginx) => createRoom(nginx, { headers: { origin: nginx.url } });
  const omitFix = (text) => text.replace(`${fix};`, '');
  const broken = await behindNginx(t, 'own-domain', startBareServer, omitFix);
  assert.equal(await asItsPage(broken), 403);
  const advice = await broken.server.logged(/refused a page/);
  assert(advice.includes(fix) && advice.includes('--public-url'), advice);
  assert.equal(await asItsPage(await behindNginx(t, 'own-domain', startBareServer)), 201);
});
