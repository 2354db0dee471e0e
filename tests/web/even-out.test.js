// "Even it out", and what a player with a handicap sees.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertAccessible,
  button,
  findSuspect,
  joinRoom,
  sees,
  startGame,
  tap,
  TV,
} from './rig/browser.js';
import { suite } from './rig/suite.js';

const { open, roomOfTwo } = suite();
const handicapOf = ({ setup }, { id }) => setup.settings.seats?.[id]?.handicap_ms;

test('after a lopsided game the host evens it out, everybody sees how, and it can be undone', async (t) => {
  const [guest, tv] = [await open(t, { locale: 'fr-FR' }), await open(t, TV)];
  const { page, server, code, bob } = await roomOfTwo(t, { settings: { lineup: 'junior' } });
  await joinRoom(guest, server.lan, code, 'Cy');
  await tv.goto(`${server.lan}/tv/${code}`);
  await startGame(page);
  await bob.finish();
  await guest.locator('.results').waitFor();
  assert(await guest.locator('.even-out').isHidden());

  await button(page, 'Even it out').click();
  const seconds = (await bob.until((view) => handicapOf(view, bob))) / 1000;
  for (const [screen, locale] of [
    [page, 'en'],
    [guest, 'fr'],
    [tv, 'en'],
  ]) {
    const first = screen.locator('.even-out li').first();
    assert.equal(
      await first.textContent(),
      `BobHandicap +${seconds.toLocaleString(locale)}\u202fs`,
    );
    assert.equal(await screen.locator('.even-out li').count(), 3);
  }
  assert.equal(await page.locator(':focus').textContent(), 'Handicaps for the next game');
  assert.equal(await button(page, 'Even it out').count(), 0);
  await assertAccessible(page);

  await page.getByLabel('Keep it even').check();
  await sees(guest, 'Ils sont recalculés après chaque partie.');
  assert.equal(await guest.locator('.even-out :is(input, button)').count(), 0);
  await button(page, 'Remove the handicaps').click();
  await bob.until((view) => !handicapOf(view, bob) && !view.setup.settings.keep_even);
  await button(page, 'Even it out').waitFor();
});

test('with “Keep it even”, the handicaps are set with no tap, and shown in the lobby and the game', async (t) => {
  const { page, bob } = await roomOfTwo(t, { settings: { lineup: 'junior' } });
  await page.locator('.settings summary').first().click();
  await page.getByLabel('Keep it even').check();
  await startGame(page);
  await bob.finish();
  await page.locator('.even-out .handicap').waitFor();
  assert(await page.getByLabel('Keep it even').isChecked());
  await button(page, 'Back to the lobby').click();
  await sees(page, /Handicap: [\d.]+.s/);
  await startGame(page);
  await page.locator(`.roster [data-player="${bob.id}"] .handicap`).waitFor();
});

test('the lobby takes a handicap back', async (t) => {
  const { page, bob } = await roomOfTwo(t);
  await page.locator('.seat-settings summary').click();
  const choice = page.getByLabel(/Handicap, .Bob/);
  await choice.selectOption({ label: '1.8\u00a0s' });
  await bob.until((view) => handicapOf(view, bob) === 1800);
  await choice.selectOption({ label: 'none' });
  await bob.until((view) => !handicapOf(view, bob));
});

test('a handicapped tap is answered at once, and counts down until its verdict', async (t) => {
  const { page, bob } = await roomOfTwo(t, { settings: { lockout_ms: 0 } });
  await page.locator('.seat-settings summary').click();
  await page.getByLabel(/Handicap, .Ana/).selectOption({ label: '5\u00a0s' });
  await startGame(page);
  await tap(page, (await findSuspect(page, 1)).wrong);
  await page.locator('.card.wrong').waitFor();
  assert.equal(await page.locator('.status').textContent(), 'Find this suspect!');

  const { index } = await findSuspect(page, 1);
  const answer = await page.evaluate((index) => {
    const card = document.querySelectorAll('.card')[index];
    card.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
    return [
      card.className,
      document.querySelector('#spoken').textContent,
      document.querySelector('.status').dataset.mood,
    ];
  }, index);
  assert.deepEqual(answer, ['card pending', 'Tap taken! Handicap: 5.0\u00a0s', 'taken']);
  await page
    .locator('.status')
    .getByText(/Handicap: [0-3]\.\d.s/)
    .waitFor();
  await bob.until(({ game }) => game.races_done === 1);
  await findSuspect(page, 2);
  assert.equal(await page.locator('.status').textContent(), 'Find this suspect!');
});
