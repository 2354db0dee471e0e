// The linter that holds the client to the oldest browsers in the manual.

import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { workplace } from './rig/services.js';
import { faultsIn } from './tools/oldest-browsers.js';

test('styles, globals and methods that came too late are named, and no others', async (t) => {
  const { folder, close } = await workplace();
  t.after(close);
  const styles = `
    a:has(b) { align-items: safe center; user-select: all; color: light-dark(red, blue) }
    b { -webkit-user-select: none; user-select: none; width: 1cqw; i { top: 0 } }`;
  const script = `
    Object.groupBy([1].toSorted(), String);
    new Set().union(new Set());
    AbortSignal.any([AbortSignal.timeout(1)]);
    document.querySelector('a')?.showPopover();
    requestIdleCallback(() => {});`;
  await writeFile(join(folder, 'a.css'), styles);
  await writeFile(join(folder, 'a.js'), script);
  assert.deepEqual(
    faultsIn(folder).map((fault) => fault.split(' ')[1]),
    [
      'javascript.builtins.Object.groupBy',
      'javascript.builtins.Set.union',
      'api.AbortSignal.any_static',
      'api.HTMLElement.showPopover',
      'api.Window.requestIdleCallback',
      'css.properties.align-items.safe',
      'css.properties.user-select',
      'css.types.color.light-dark',
      'css.selectors.nesting',
    ],
  );
});
