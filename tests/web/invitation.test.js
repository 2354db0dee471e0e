// The link that a lobby offers: who can open it, and what happens when it changes.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { reachOf } from '../../client-web/net/link-reach.js';
import { button, joinRoom, sees, TV } from './rig/browser.js';
import { assertInvites } from './rig/observe.js';
import { suite } from './rig/suite.js';

const { open, emptyRoom } = suite();
const SHARP = { deviceScaleFactor: 2 };

test('a link reaches this machine, the home network or anywhere', () => {
  const hosts = {
    machine: 'localhost a.localhost 127.0.0.1 0.0.0.0 [::1]',
    home: `10.1.2.3 172.16.0.1 172.31.0.1 192.168.1.20 169.254.1.1 100.64.0.1 100.127.9.9
      [fd12::1] [fe80::1] laptop laptop. laptop.local laptop.home.arpa`,
    anywhere: `172.32.0.1 100.128.0.1 100.63.0.1 203.0.113.7 [2001:db8::1] 10.example.org
      local.example.org`,
  };
  for (const [reach, list] of Object.entries(hosts)) {
    for (const host of list.split(/\s+/))
      assert.equal(reachOf(`http://${host}:81/r/X`), reach, host);
  }
});

test('on localhost the page asks for an address, which can be corrected', async (t) => {
  const { page, server, code } = await emptyRoom(t, SHARP);
  await joinRoom(page, server.url, code, 'Ana');
  await sees(page, /works only on this computer.*photofinish-server --share/);
  assert.equal(await page.locator('.qr').count(), 0);
  const field = page.getByLabel('This computer’s address');
  for (const typed of ['localhost', '192.168.1.2']) {
    await field.fill(typed);
    await button(page, 'Make the link').click();
  }
  await sees(page, /works only on this network.*photofinish-server --share/);
  await button(page, 'Change the address').click();
  assert.equal(await field.inputValue(), `http://192.168.1.2:${server.port}`);
  await field.fill(' office.test ');
  await button(page, 'Make the link').click();
  await assertInvites(page, `${server.lan}/r/${code}`);
  assert.equal(await page.locator('.reach').count(), 0);
});

test('a lobby and a big screen follow the server’s link, and stay where they are', async (t) => {
  const tv = await open(t, TV);
  const { page, server, code } = await emptyRoom(t, SHARP);
  let site = 'https://first.example';
  for (const it of [page, tv]) {
    await it.route(`**/api/rooms/${code}`, (route) =>
      route.fulfill({ json: { code, game: 'face_up', phase: 'lobby', link: `${site}/r/${code}` } }),
    );
  }
  await joinRoom(page, server.url, code, 'Ana');
  await tv.goto(`${server.url}/tv/${code}`);
  for (site of [site, 'http://192.168.1.20:8080', 'https://second.example']) {
    for (const it of [page, tv]) {
      await it.locator(`.qr[src*="${encodeURIComponent(site)}"]`).waitFor();
      assert.equal(await it.locator('.reach').count(), Number(site.includes('192')));
    }
    await assertInvites(page, `${site}/r/${code}`);
    await sees(tv, new URL(site).host);
  }
  assert.equal(page.url(), `${server.url}/r/${code}`);
});
