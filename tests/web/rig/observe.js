// What a page is told, what it draws and what it weighs.

import assert from 'node:assert/strict';
import readQr from 'jsqr';
import { PNG } from 'pngjs';
import { follower } from './follower.js';

const BUDGET_BYTES = 160 * 1024;

/** Follows the view that a page's socket is given, as a puppet follows its own. */
export function eavesdrop(page) {
  const live = follower();
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => live.hear(payload)));
  return live;
}

/** The markup of each selector's first match. */
export const drawn = (page, selectors) =>
  page.evaluate((all) => all.map((it) => document.querySelector(it).outerHTML), selectors);

/** Gives a function that returns what `drawn` would have, just before the selectors last vanished. */
export async function lastDrawn(page, selectors) {
  const kept = await page.evaluateHandle((all) => {
    const kept = {};
    const look = () => {
      const parts = all.map((it) => document.querySelector(it));
      if (parts.every(Boolean)) kept.parts = parts;
    };
    new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
    return kept;
  }, selectors);
  return () => kept.evaluate(({ parts }) => parts.map((part) => part.outerHTML));
}

/** For what comes and goes: gives a function that waits until the selector has matched since. */
export async function lookOutFor(page, selector) {
  const seen = await page.evaluateHandle((selector) => {
    const seen = { ever: false };
    const look = () => (seen.ever ||= document.querySelector(selector) !== null);
    const changes = { attributes: true, childList: true, subtree: true };
    new MutationObserver(look).observe(document.body, changes);
    return seen;
  }, selector);
  return () => page.waitForFunction(({ ever }) => ever, seen);
}

/** As of the next frame, as the big screen fits its content then. */
export const boxes = (page, selector) =>
  page.evaluate(async (selector) => {
    await new Promise(requestAnimationFrame);
    return [...document.querySelectorAll(selector)].map((it) =>
      it.getBoundingClientRect().toJSON(),
    );
  }, selector);

export const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

export async function assertInvites(page, link) {
  assert.equal(await page.getByRole('textbox', { name: 'Link to this room' }).inputValue(), link);
  await page.locator('.qr').evaluate((image) => image.decode());
  const { data, width, height } = PNG.sync.read(await page.locator('.qr').screenshot());
  assert.equal(readQr(new Uint8ClampedArray(data), width, height)?.data, link);
}

/** Gives a function that holds all that the page has fetched since to the budget for a first load. */
export function weigh(t, page) {
  const sizes = [];
  page.on('request', (request) => sizes.push(request.sizes()));
  return async () => {
    const all = await Promise.all(sizes);
    const bytes = all.reduce((sum, it) => sum + it.responseBodySize + it.responseHeadersSize, 0);
    t.diagnostic(`${(bytes / 1024).toFixed(1)} KiB in ${all.length} answers, headers included`);
    assert(bytes > 20_000 && bytes <= BUDGET_BYTES, `${bytes} bytes`);
  };
}
