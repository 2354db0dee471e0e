// Taps as a hurried finger does, and records what a page sends.

import assert from 'node:assert/strict';
import { tap } from './browser.js';
import { DEADLINE_MS } from './programs.js';

/** The page's timers of up to this length are those that tell one gesture from the next. */
const GESTURE_MS = 500;

/** The middle of an element, once a tap there would reach it. */
export async function aimAt(locator) {
  const deadline = AbortSignal.timeout(DEADLINE_MS);
  for (;;) {
    const spot = await locator.evaluate(async (target) => {
      target.scrollIntoView({ block: 'nearest' });
      await new Promise(requestAnimationFrame);
      const { x, y, width, height } = target.getBoundingClientRect();
      const spot = { x: x + width / 2, y: y + height / 2 };
      return target.contains(document.elementFromPoint(spot.x, spot.y)) && spot;
    });
    if (spot) return spot;
    assert(!deadline.aborted, `No tap reaches ${locator}`);
  }
}

/**
 * Runs `steps` as if they took `ms`, however busy the machine is: a short timer of the page that
 * would end later than that waits until they are done.
 */
export async function within(page, ms, steps) {
  const release = await page.evaluateHandle(
    ([shortest, longest]) => {
      const { setTimeout: set } = window;
      const { promise: over, resolve } = Promise.withResolvers();
      window.setTimeout = (act, wait) =>
        set(wait > shortest && wait <= longest ? () => over.then(act) : act, wait);
      return () => ((window.setTimeout = set), resolve());
    },
    [ms, GESTURE_MS],
  );
  await steps();
  await release.evaluate((it) => it());
}

/** Taps twice on one spot. The second tap comes once `between` is done. */
export async function doubleTap(page, locator, between = () => {}, ms = 180) {
  const spot = await aimAt(locator);
  await within(page, ms, async () => {
    await tap(page, spot);
    await between();
    await tap(page, spot);
  });
}

/** Returns a function that lists the commands that the page has sent since, but for its upkeep. */
export async function recordCommands(page) {
  const sent = await page.evaluateHandle(() => {
    const sent = [];
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
      const command = JSON.parse(text);
      if (!['join', 'ping', 'hand', 'shown', 'echo'].includes(command.type)) sent.push(command);
      send.call(this, text);
    };
    return sent;
  });
  return () => sent.jsonValue();
}

export const typesOf = (commands) => commands.map(({ type }) => type);

/** Says yes to every question. Returns the list of those asked, which grows. */
export function agreeToAll(page) {
  const asked = [];
  page.on('dialog', (dialog) => (asked.push(dialog.message()), dialog.accept()));
  return asked;
}
