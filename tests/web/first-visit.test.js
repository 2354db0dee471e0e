// What a first visit waits for. Each step in a chain of requests costs a round trip on a weak signal.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { connect } from 'node:tls';
import { enterName, NETWORK_ERRORS } from './rig/browser.js';
import { startHttpsServer } from './rig/https.js';
import { GAME_KINDS } from './rig/programs.js';
import { freePort, skipWithout } from './rig/services.js';
import { suite } from './rig/suite.js';

const { emptyRoom } = suite();
const JOIN_FORM_BYTES = 56 * 1024;

for (const locale of ['fr-CA', 'en-GB', 'de-DE']) {
  test(`in ${locale}, the name field waits only for a few files, which the page names`, async (t) => {
    const { page, server, code } = await emptyRoom(t, { locale, expected: NETWORK_ERRORS });
    const headers = { 'accept-language': locale };
    const html = await (await fetch(`${server.url}/r/${code}`, { headers })).text();
    const asksForRoom = page.waitForRequest(`**/api/rooms/${code}`);
    await page.route('**/assets/**', async (route) => {
      const { pathname } = new URL(route.request().url());
      // The room is asked for while the other files are on their way.
      if (pathname.endsWith('/room-client.js')) await asksForRoom;
      if (html.includes(`"${pathname}"`)) await route.continue();
    });
    const answered = [];
    page.on('response', (response) => answered.push(response.request()));
    await page.goto(`${server.lan}/r/${code}`, { waitUntil: 'commit' });
    await page.locator('#name').waitFor();
    const all = await Promise.all(answered.map((request) => request.sizes()));
    const bytes = all.reduce((sum, it) => sum + it.responseBodySize + it.responseHeadersSize, 0);
    t.diagnostic(`${(bytes / 1024).toFixed(1)} KiB in ${all.length} answers, headers included`);
    assert(bytes > 20_000 && bytes <= JOIN_FORM_BYTES, `${bytes} bytes`);
  });
}

for (const game of GAME_KINDS) {
  test(`the socket and all the code of ${game}'s lobby are asked for at once, at the join form`, async (t) => {
    const { page, server, code } = await emptyRoom(t, { game });
    const [sockets, scripts] = [[], []];
    page.on('websocket', (socket) => sockets.push(socket));
    page.on('request', (request) => {
      if (/(?<!texts\/\w+)\.js$/.test(request.url())) scripts.push(request.url());
    });
    await page.clock.setFixedTime(Date.now());
    const opened = page.waitForEvent('websocket');
    await page.goto(`${server.lan}/r/${code}`, { waitUntil: 'commit' });
    await opened;
    const named = await page
      .locator('[rel=modulepreload], script[src]')
      .evaluateAll((all) => all.map((it) => it.href ?? it.src));
    await enterName(page, 'Ana');
    await page.locator('.lobby').waitFor();
    assert.deepEqual(
      scripts.filter((url) => !named.includes(url)),
      [],
    );
    assert.equal(sockets.length, 1);
  });
}

test('somebody who takes long over their name joins on a new socket', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  const opened = page.waitForEvent('websocket');
  await page.goto(`${server.lan}/r/${code}`);
  await (await opened).waitForEvent('close');
  await enterName(page, 'Ana');
  await page.locator('.lobby').waitFor();
  assert.equal(await page.locator('.seat').count(), 1);
});

test(
  'HTTPS takes the key that a browser sends first, and asks for no other',
  { skip: skipWithout('openssl') },
  async (t) => {
    const port = await freePort();
    const ca = await readFile(await startHttpsServer(t, port, `https://office.test:${port}`));
    const socket = connect({ host: '127.0.0.1', port, ca, ecdhCurve: 'X25519:P-256:P-384' });
    await once(socket, 'secureConnect');
    const { name } = socket.getEphemeralKeyInfo();
    socket.destroy();
    assert.equal(name, 'X25519');
  },
);
