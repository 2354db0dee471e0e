// A player's actions in Firefox or WebKit, built on the operations of engines.js.

import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ENGINES } from './engines.js';
import { eventually } from './services.js';

const ENTER = '\uE007';
/** WebKit's window can be no narrower. */
export const NARROW = { width: 450, height: 760 };

/** Runs in the page. The middle of the first match with that text, once nothing covers it. */
function spotOf(selector, text = '') {
  const named = (it) =>
    (it.ariaLabel ?? it.textContent).includes(text) && it.getClientRects().length;
  const target = [...document.querySelectorAll(selector)].find(named);
  if (!target) return null;
  target.scrollIntoView({ block: 'nearest' });
  const { x, y, width, height } = target.getBoundingClientRect();
  const spot = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  return target.contains(document.elementFromPoint(spot.x, spot.y)) && { ...spot, width };
}

/** Runs in the page. */
function collectErrors() {
  window.errors = [];
  for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation'])
    addEventListener(type, (it) =>
      window.errors.push(`${type} ${it.message ?? it.reason ?? it.violatedDirective}`),
    );
}

/** `photograph` saves pictures in `folder`, if there is one. */
export async function openEngine(t, name, folder) {
  const engine = await ENGINES[name].start(t, { photographed: Boolean(folder) });
  await engine.resize(NARROW);
  async function evaluate(code, ...values) {
    const call = `Promise.resolve((${code})(...${JSON.stringify(values)}))`;
    return JSON.parse(await engine.call(`${call}.then((value) => JSON.stringify(value ?? null))`));
  }
  const until = (code, ...values) =>
    eventually(`${values} ${code}`, () => evaluate(code, ...values));
  const pointer = (...actions) => engine.act([{ type: 'pointer', id: 'mouse', actions }]);
  const moveTo = ({ x, y }) => ({ type: 'pointerMove', x, y, duration: 0 });
  const [down, up] = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
  const assertNoErrors = async () =>
    assert.deepEqual(await evaluate(() => window.errors ?? []), []);
  const page = {
    evaluate,
    until,
    assertNoErrors,
    resize: engine.resize,
    async go(url) {
      await assertNoErrors();
      await engine.go(url);
      await evaluate(collectErrors);
    },
    has: (selector) => until((selector) => Boolean(document.querySelector(selector)), selector),
    lacks: (selector) => until((selector) => !document.querySelector(selector), selector),
    async press(selector, text = '') {
      await pointer(moveTo(await until(spotOf, selector, text)), down, up);
    },
    /** Draws a line across the target, and returns a function that lifts the pointer. */
    async rub(selector) {
      const { x, y, width } = await until(spotOf, selector);
      const line = [-0.2, -0.1, 0, 0.1, 0.2].map((at) =>
        moveTo({ x: Math.round(x + at * width), y }),
      );
      await pointer(
        line[0],
        down,
        ...line.flatMap((move) => [move, { type: 'pause', duration: 30 }]),
      );
      return () => pointer(up);
    },
    type(text) {
      const strike = (value) => ['keyDown', 'keyUp'].map((type) => ({ type, value }));
      return engine.act([{ type: 'key', id: 'keys', actions: [...text].flatMap(strike) }]);
    },
    async join(link, player) {
      await page.go(link);
      await page.press('#name');
      await page.photograph('door');
      await evaluate(() => document.querySelector('#name').select());
      await page.type(player + ENTER);
      await page.has('.lobby');
    },
    async photograph(screen) {
      if (folder)
        await writeFile(join(folder, `${name}-${screen}.png`), await engine.picture(), 'base64');
    },
  };
  return page;
}
