// Launches Chromium, and performs a player's actions in it.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { DEADLINE_MS } from './programs.js';

const screen = (width, height, touch) => ({
  viewport: { width, height },
  hasTouch: touch,
  isMobile: touch,
});
export const SCREENS = {
  phone: screen(360, 640, true),
  'small-phone': screen(375, 553, true),
  landscape: screen(640, 360, true),
  tablet: screen(768, 1024, true),
  desktop: screen(1280, 800, false),
};
export const TV = screen(1920, 1080, false);

export function launch(...flags) {
  const installed = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
  const executablePath = process.env.CHROMIUM ?? installed;
  assert(executablePath, 'Install Chromium, or name its program in CHROMIUM.');
  const hosts = 'MAP office.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';
  return chromium.launch({
    executablePath,
    // Playwright would turn this cache off, and players have it on.
    ignoreDefaultArgs: ['--disable-back-forward-cache'],
    args: ['--no-proxy-server', '--disable-gpu', `--host-resolver-rules=${hosts}`, ...flags],
  });
}

/**
 * Opens a page with its own storage. The test fails if its console shows anything but `expected`,
 * or if it makes a request to another origin.
 */
export async function openPage(t, browser, { expected, ...options } = {}) {
  const context = await browser.newContext({ ...SCREENS.phone, locale: 'en-GB', ...options });
  context.setDefaultTimeout(DEADLINE_MS);
  const problems = [];
  const report = (problem) => expected?.test(problem) || problems.push(problem);
  context.on('weberror', (error) => report(error.error().stack || error.error().message));
  context.on('console', (message) => report(message.text()));
  context.on('request', (request) => {
    const sameOrigin = () =>
      new URL(request.url()).origin === new URL(request.frame().url()).origin;
    if (!request.isNavigationRequest() && !sameOrigin()) report(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  return context.newPage();
}

/** What the browser itself logs when a request fails or is refused. */
export const NETWORK_ERRORS = /^Failed to load resource|^WebSocket connection to/;

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const sees = (page, text) => page.getByText(text).locator('visible=true').first().waitFor();

export async function enterName(page, name) {
  await page.locator('#name').fill(name);
  await page.keyboard.press('Enter');
}

export async function askToJoin(page, site, code, name) {
  await page.goto(`${site}/r/${code}`);
  await enterName(page, name);
}

export async function joinRoom(page, site, code, name) {
  await askToJoin(page, site, code, name);
  await page.locator('.lobby, .playing, .results').waitFor();
}

/**
 * Waits until the page accepts a claim, then finds the wanted suspect by the ARIA labels. It
 * remembers those that it has seen of cards that now lie face down.
 */
export async function findSuspect(page, race) {
  const found = await page.waitForFunction((race) => {
    if (race && document.querySelector('.progress b')?.textContent !== String(race)) return null;
    if (document.querySelector('.board.locked, .card.pending, .card[data-unsettled]')) return null;
    const features = document.querySelector('.clues[data-open]')?.ariaLabel.split(': ')[1];
    const cards = [...document.querySelectorAll('.card')];
    const seen = (window.labelsSeen = cards.map((card, at) =>
      'down' in card.dataset ? window.labelsSeen?.[at] : card.ariaLabel,
    ));
    const index = features ? seen.findIndex((label) => label?.includes(features)) : -1;
    const spot = (card) => {
      const { x, y, width, height } = card.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2, place: card.dataset.place };
    };
    return (
      index >= 0 && { index, ...spot(cards[index]), wrong: spot(cards[(index + 1) % cards.length]) }
    );
  }, race);
  return found.jsonValue();
}

export const tap = (page, { x, y }) => page.touchscreen.tap(x, y);

/**
 * Taps the wanted suspect until a race is judged. One tap may not do: it can count for the race
 * before, if that had the same suspect, and a stall of the server runs a race again.
 */
export async function winRace(page, race) {
  for (let taps = 0; taps < 5; taps++) {
    await tap(page, await findSuspect(page, race));
    const state = await page.waitForFunction((race) => {
      const find = (selector) => document.querySelector(selector);
      const shown = Number(find('.progress b')?.textContent ?? Infinity);
      if (shown !== race) return shown > race && 'judged';
      if (find('.clues[data-open]')) return !find('.card.pending') && 'open';
      return find('.photo-finish .won') && 'judged';
    }, race);
    if ((await state.jsonValue()) === 'judged') return;
  }
  assert.fail(`Race ${race} was never judged.`);
}

/** Answers the next `confirm`. */
export const answerConfirm = (page, yes = true) =>
  page.once('dialog', (dialog) => (yes ? dialog.accept() : dialog.dismiss()));

export const startGame = (page) => button(page, 'Start the game').click();

export async function endGame(page) {
  await button(page, 'Menu').click();
  answerConfirm(page);
  await button(page, 'End the game').click();
}

/** Checks every rule of axe, at any severity. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ preload: false, resultTypes: ['violations'] }),
  );
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
  assert.deepEqual(faults, []);
}
