// How the page is served: its addresses, its size and its headers.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, findSuspect, joinRoom, SCREENS, sees, winRace } from './rig/browser.js';
import { assertInvites, trackDownloads } from './rig/observe.js';
import { startServer } from './rig/programs.js';
import { suite } from './rig/suite.js';

const { open, roomOfTwo } = suite();

test('under a base path, the page, its socket, its links and its QR code are right', async (t) => {
  const page = await open(t, { deviceScaleFactor: 2 });
  const server = await startServer(t, '--base-path', '/games');
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  page.on('websocket', (socket) => asked.push(socket.url()));
  await page.goto(server.lan);
  await button(page, 'Play with friends').first().click();
  await page.locator('#name').fill('Ana');
  await button(page, 'Join').click();
  await assertInvites(page, `${server.lan}/r/${await page.locator('.room-code b').innerText()}`);
  await page.reload();
  await page.locator('.lobby').waitFor();
  assert.deepEqual(
    asked.filter((url) => !new URL(url).pathname.startsWith('/games')),
    [],
  );

  const manifest = new URL(await page.locator('[rel=manifest]').getAttribute('href'), server.url);
  const { icons, start_url } = await (await fetch(manifest)).json();
  assert.equal(new URL(start_url, manifest).href, `${server.url}/`);
  for (const { src, type } of icons) {
    assert.equal((await fetch(new URL(src, manifest))).headers.get('content-type'), type);
  }
});

test('behind HTTPS, links and previews use the public address, and the socket is wss', async (t) => {
  const page = await open(t, { deviceScaleFactor: 2 });
  const site = 'https://office.test/games';
  const server = await startServer(t, '--public-url', site);
  const code = await server.room();
  // Stands in for a proxy that ends TLS.
  await page.route(`${site}/**`, async (route) => {
    const response = await fetch(route.request().url().replace(site, server.url));
    const contentType = response.headers.get('content-type');
    await route.fulfill({ contentType, body: Buffer.from(await response.arrayBuffer()) });
  });
  let onOpen;
  const opened = new Promise((resolve) => (onOpen = resolve));
  await page.routeWebSocket(/office/, (socket) => onOpen(socket.url()));
  await page.goto(`${site}/r/${code}`);
  await button(page, 'Just watch').click();
  assert.equal(await opened, `wss://office.test/games/ws/${code}`);
  const preview = (name) => page.locator(`[property="og:${name}"]`).getAttribute('content');
  assert.equal(await preview('title'), `Photofinish · ${code}`);
  const picture = await preview('image');
  assert(picture.startsWith(site));
  assert.equal(
    (await fetch(picture.replace(site, server.url))).headers.get('content-type'),
    'image/png',
  );

  await joinRoom(page, server.url, code, 'Ana');
  await assertInvites(page, `${site}/r/${code}`);
});

test('on plain HTTP, with no clipboard API, the link is still copied', async (t) => {
  const { server, code, page } = await roomOfTwo(t, SCREENS.desktop);
  assert.deepEqual(await page.evaluate(() => [isSecureContext, 'clipboard' in navigator]), [
    false,
    false,
  ]);
  await button(page, 'Copy link').click();
  await sees(page, 'Link copied.');
  await page.goto(server.lan);
  await page.locator('#code').press('ControlOrMeta+V');
  assert.equal(await page.locator('#code').inputValue(), `${server.lan}/r/${code}`);
});

test('from a link to a game in one language takes at most 160 KiB', async (t) => {
  const page = await open(t, { locale: 'fr-FR' });
  const server = await startServer(t);
  const assertWithinBudget = trackDownloads(t, page);
  await joinRoom(page, server.lan, await server.room({ pause_ms: 0 }), 'Ana');
  await button(page, 'Lancer la partie').click();
  await winRace(page, 1);
  await findSuspect(page, 2);
  await assertWithinBudget();
});

test('the policy stops inline scripts and strings as markup', async (t) => {
  const page = await open(t, { expected: /Trusted|Content Security Policy/ });
  const response = await page.goto((await startServer(t)).lan);
  assert.match(
    response.headers()['content-security-policy'],
    /^default-src 'none'; script-src 'self';/,
  );
  await assert.rejects(
    page.evaluate(() => (document.body.innerHTML = '<hr>')),
    /TrustedHTML/,
  );
});

test('the page is never cached, and a script is served only under its own version', async (t) => {
  const { url } = await startServer(t);
  const page = await fetch(url);
  assert.equal(page.headers.get('cache-control'), 'no-cache');
  const assets = page.headers.get('photofinish-assets');
  assert((await page.text()).includes(`src="${assets}/main.js"`));
  const encoding = async (accepted) => {
    const { headers } = await fetch(`${url}${assets}/home.js`, {
      headers: { 'accept-encoding': accepted },
    });
    assert.match(headers.get('cache-control'), /immutable/);
    return headers.get('content-encoding');
  };
  assert.deepEqual(await Promise.all(['br, gzip', 'identity', 'gzip;q=0'].map(encoding)), [
    'gzip',
    null,
    null,
  ]);
  for (const path of [
    '/assets/000000000000/main.js',
    `${assets}/index.html`,
    `${assets}/none.js`,
  ]) {
    assert.equal((await fetch(url + path)).status, 404, path);
  }
});

test('a QR code is drawn for a room’s link only', async (t) => {
  const { url } = await startServer(t);
  const status = async (link) =>
    (await fetch(`${url}/qr.svg?${new URLSearchParams({ link })}`)).status;
  const links = [`${url}/r/KRTBM`, 'hello', 'data:,/r/KRTBM', `${url}/${'a'.repeat(400)}/r/KRTBM`];
  assert.deepEqual(await Promise.all(links.map(status)), [200, 400, 400, 400]);
});
