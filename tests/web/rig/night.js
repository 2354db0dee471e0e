// The big screen, and what a page knows and draws.

import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import patches from 'fast-json-patch';
import { DEADLINE_MS } from './programs.js';

export const TV = { viewport: { width: 1920, height: 1080 }, hasTouch: false, isMobile: false };

/** Follows the view that a page's socket is given, as a puppet follows its own. */
export function eavesdrop(page) {
  const news = new EventEmitter();
  const self = {
    view: undefined,
    async until(check) {
      const signal = AbortSignal.timeout(DEADLINE_MS);
      while (!(self.view && check(self.view))) {
        await once(news, 'message', { signal }).catch(() => assert.fail(`Never: ${check}`));
      }
      return check(self.view);
    },
  };
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => {
      const message = JSON.parse(payload);
      if (message.type === 'welcome') self.view = message.view;
      if (message.type === 'patch') patches.applyPatch(self.view, message.ops);
      news.emit('message');
    }),
  );
  return self;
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

export const boxes = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));

export const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

/** Answers the next `confirm`. */
export const confirming = (page, yes = true) =>
  page.once('dialog', (dialog) => (yes ? dialog.accept() : dialog.dismiss()));
