// What Safari on a phone does differently, played out in Chromium.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, joinRoom, sees } from './rig/browser.js';
import { suite } from './rig/suite.js';

const { emptyRoom } = suite();

test('no field has text under 16 px, wherever it stands', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  await joinRoom(page, server.lan, code, 'Ana');
  await page.locator('.settings summary').first().click();
  await page.locator('#pause_ms').waitFor();
  const sizes = await page.evaluate(() => {
    const fields = ['input', 'select', 'textarea'];
    const small = document.body.appendChild(document.createElement('small'));
    for (const name of fields)
      small.appendChild(document.createElement(name)).style.fontSize = '9px';
    return [...document.querySelectorAll(fields)].map((it) =>
      parseFloat(getComputedStyle(it).fontSize),
    );
  });
  assert(sizes.length > 5 && Math.min(...sizes) >= 16, sizes.join());
});

test('a wake lock that needs a tap is taken at the next, and silent mode is mentioned', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  await page.addInitScript(() => {
    window.locks = 0;
    navigator.audioSession = { type: 'auto' };
    navigator.wakeLock.request = async () => {
      if (!['pointerup', 'click'].includes(window.event?.type))
        throw new DOMException('', 'NotAllowedError');
      window.locks++;
      return { released: false, release() {} };
    };
  });
  await joinRoom(page, server.url, code, 'Ana');
  assert.equal(await page.evaluate(() => window.locks), 0);
  for (const pressed of [true, false]) {
    await page.waitForTimeout(450);
    await button(page, 'Mute sound').tap();
    await page.getByRole('button', { name: 'Mute sound', pressed }).waitFor();
  }
  await sees(page, 'Turn off silent mode.');
  assert.deepEqual(await page.evaluate(() => [window.locks, navigator.audioSession.type]), [
    1,
    'auto',
  ]);
});
