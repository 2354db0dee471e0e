// Every screen size, with a full room and awkward names.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, findSuspect, joinRoom, SCREENS, tap } from './rig/browser.js';
import { makeChallenge, scriptedTry, useKey } from './rig/challenges.js';
import { boxes, overlap } from './rig/observe.js';
import { startServer } from './rig/programs.js';
import { HARD_NAMES, scriptedPlayer } from './rig/scripted-player.js';
import { suite } from './rig/suite.js';

const { open, emptyRoom } = suite();

async function fullRoom(t, options) {
  const { page, server, code } = await emptyRoom(t, {
    locale: 'fr-FR',
    ...options,
    settings: { pause_ms: 0, lockout_ms: 10_000 },
  });
  await joinRoom(page, server.lan, code, 'Camille');
  const crowd = [];
  for (const name of HARD_NAMES) crowd.push(await scriptedPlayer(t, server, code, name));
  return { server, page, crowd };
}

for (const [size, screen] of Object.entries(SCREENS)) {
  test(`${size}: a race of 8 players fits the screen, and no card ever moves`, async (t) => {
    const { page, crowd } = await fullRoom(t, screen);
    await page.locator('.start-bar .primary').click();
    const card = await findSuspect(page, 1);
    const cards = await boxes(page, '.card');
    assert(cards.length === 36 && cards.every(({ width }) => width >= 50));

    await (screen.hasTouch ? tap(page, card.wrong) : page.mouse.click(card.wrong.x, card.wrong.y));
    for (const player of crowd.slice(1)) await player.claim({ wrongly: true });
    await crowd[0].until(
      ({ game }) => game?.detectives.filter((it) => it.locked_until).length === 7,
    );
    assert.deepEqual(await boxes(page, '.card'), cards);
    await crowd[0].win();
    await findSuspect(page, 2);
    const parts = await boxes(
      page,
      '.bar > button, .bar h1, .progress, .clues, .status, .board, .photo-finish li, .roster li',
    );
    assert.equal(parts.length, 6 + 3 + 8 + 8);
    const { width, height } = screen.viewport;
    assert.deepEqual(
      parts.filter((it) => it.left < 0 || it.top < 0 || it.right > width || it.bottom > height),
      [],
    );
    assert.deepEqual(
      parts.filter((a) => parts.some((b) => a !== b && overlap(a, b))),
      [],
    );
    if (size === 'phone') await assertAccessible(page);

    crowd.slice(1, 6).forEach((player) => player.send({ type: 'leave' }));
    await page.locator('.roster li').nth(3).waitFor({ state: 'detached' });
    assert.deepEqual(await boxes(page, '.card'), cards);
  });
}

test('on a phone, a handicap leaves its player’s name nearly all its room', async (t) => {
  const page = await open(t, { locale: 'fr-FR' });
  const server = await startServer(t);
  async function widths(names) {
    const found = [];
    for (const size of ['phone', 'small-phone', 'landscape']) {
      await page.setViewportSize(SCREENS[size].viewport);
      found.push(...(await boxes(page, names)).map(({ width }) => width));
    }
    return found;
  }
  for (const rivals of [1, 4]) {
    const code = await server.room({ pause_ms: 0 });
    const host = await scriptedPlayer(t, server, code, HARD_NAMES[0]);
    for (const name of HARD_NAMES.slice(1, rivals)) await scriptedPlayer(t, server, code, name);
    await joinRoom(page, server.lan, code, 'Camille');
    host.send({ type: 'configure_seat', player: host.id, settings: { handicap_ms: 250 } });
    host.send({ type: 'start' });
    await host.win();
    await findSuspect(page, 2);
    const names = '.won .name, .roster[data-crowded] li:first-child .name';
    const tagged = await widths(names);
    const tags = page.locator('.handicap');
    assert.equal(await tags.count(), 2);
    await tags.evaluateAll((all) => all.forEach((tag) => tag.remove()));
    const lost = (await widths(names)).map((width, at) => Math.round(width - tagged[at]));
    assert(lost.length >= 3 && Math.max(...lost) <= 12, `names lose ${lost} px`);
  }
});

test('on a phone, a wide margin stands apart from the photo finish’s title', async (t) => {
  const { page, server, code } = await emptyRoom(t, { locale: 'fr-FR' });
  const bob = await scriptedPlayer(t, server, code, 'Bob');
  await joinRoom(page, server.lan, code, 'Ana');
  bob.send({ type: 'configure_seat', player: bob.id, settings: { handicap_ms: 5000 } });
  bob.send({ type: 'start' });
  const suspect = await findSuspect(page, 1);
  await bob.claim();
  await tap(page, suspect);
  const margin = page.locator('.photo-finish h2 b');
  assert.match(await margin.textContent(), /^à \d,\d\d.s près$/);
  const space = await margin.evaluate((it) => {
    const title = new Range();
    title.selectNode(it.previousSibling);
    return it.getBoundingClientRect().left - title.getBoundingClientRect().right;
  });
  assert(space >= 4, `${space} px`);
});

test('text at 200% on a phone never runs off the side', async (t) => {
  const { server, page, crowd } = await fullRoom(t);
  async function assertFits() {
    const escaped = await page.evaluate(async () => {
      await Promise.all(document.getAnimations().map(({ finished }) => finished));
      document.documentElement.style.fontSize = '200%';
      const parts = [
        ...document.querySelectorAll(
          '.page :is(h1, h2, p, b, dd, a, small, label, button, input, select)',
        ),
      ];
      return parts.filter((it) => it.getBoundingClientRect().right > 360).map((it) => it.outerHTML);
    });
    assert.deepEqual(escaped, []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }
  await page.locator('.settings summary').first().click();
  await page.locator('#memory').check();
  await page.locator('.variant-notes').waitFor();
  await assertAccessible(page);
  await assertFits();
  await page.locator('.start-bar .primary').click();
  await crowd[1].finish();
  await page.locator('.even-out button').click();
  await page.locator('.even-out li').first().waitFor();
  await assertFits();
  const { id, key } = await makeChallenge(t, server, { memory: true });
  await (await scriptedTry(t, server, id, HARD_NAMES[1])).finish();
  await useKey(page, key);
  for (const [path, ready] of [
    [`/c/${id}`, '.challenge-board'],
    ['/', '.line-up'],
    [`/r/${await server.room()}`, '#name'],
  ]) {
    await page.goto(server.lan + path);
    await page.locator(ready).waitFor();
    await assertFits();
  }
});
