// Observes a page's views, markup, layout and download size.

import assert from 'node:assert/strict';
import readQr from 'jsqr';
import { PNG } from 'pngjs';
import { viewTracker } from './view-tracker.js';

const BUDGET_BYTES = 160 * 1024;

/** Tracks the view that a page's socket receives. */
export function trackView(page) {
  const live = viewTracker();
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => live.onMessage(payload)),
  );
  return live;
}

/** The markup of each selector's first match. */
export const markupOf = (page, selectors) =>
  page.evaluate((all) => all.map((it) => document.querySelector(it).outerHTML), selectors);

/** Returns a function that gives the selectors' markup from when they last all matched. */
export async function lastMarkupOf(page, selectors) {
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

/** For short-lived elements: returns a function that waits until the selector has matched once. */
export async function watchFor(page, selector) {
  const seen = await page.evaluateHandle((selector) => {
    const seen = { ever: false };
    const look = () => (seen.ever ||= document.querySelector(selector) !== null);
    const changes = { attributes: true, childList: true, subtree: true };
    new MutationObserver(look).observe(document.body, changes);
    return seen;
  }, selector);
  return () => page.waitForFunction(({ ever }) => ever, seen);
}

/** Bounding boxes as of the next frame, when the big screen has scaled its content. */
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

/** Returns a function that checks all that the page has downloaded since against the budget. */
export function trackDownloads(t, page) {
  const sizes = [];
  page.on('request', (request) => sizes.push(request.sizes()));
  return async () => {
    const all = await Promise.all(sizes);
    const bytes = all.reduce((sum, it) => sum + it.responseBodySize + it.responseHeadersSize, 0);
    t.diagnostic(`${(bytes / 1024).toFixed(1)} KiB in ${all.length} answers, headers included`);
    assert(bytes > 20_000 && bytes <= BUDGET_BYTES, `${bytes} bytes`);
  };
}
