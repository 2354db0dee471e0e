// Input that was meant is not lost.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { parseCode } from '../../client-web/net/room-code.js';
import { button, findSuspect, joinRoom, SCREENS, sees, startGame, tap } from './rig/browser.js';
import { circle, press, readyToDive, rub, shows } from './rig/dr-shark.js';
import { startProxy } from './rig/programs.js';
import { scriptedPlayer } from './rig/scripted-player.js';
import { suite } from './rig/suite.js';
import { aimAt, recordCommands, typesOf } from './rig/taps.js';

const { open, emptyRoom, roomOfTwo } = suite();

async function blindSearch(t) {
  const page = await open(t);
  const { bob } = await readyToDive(t, page, 'a');
  await press(page, '.dive');
  const cdp = await page.context().newCDPSession(page);
  return {
    page,
    bob,
    pad: await aimAt(button(page, 'Piece 1')),
    stir: await aimAt(button(page, 'Stir')),
    sent: await recordCommands(page),
    touch: (type, ...touchPoints) => cdp.send('Input.dispatchTouchEvent', { type, touchPoints }),
  };
}

test('Pull takes a second thumb while the first rests on a pad', async (t) => {
  const { page, pad, sent, touch } = await blindSearch(t);
  await touch('touchStart', { id: 0, ...pad });
  const pull = { id: 1, ...(await aimAt(button(page, 'Pull it out'))) };
  await touch('touchStart', { id: 0, ...pad }, pull);
  await touch('touchEnd', pull);
  assert.deepEqual(typesOf(await sent()), ['pull']);
});

test('a tap just after a brisk rub counts', async (t) => {
  const { page, stir, sent } = await blindSearch(t);
  await rub(page, '.touch-window', circle(0.45, 5, 2));
  await tap(page, stir);
  assert.deepEqual(typesOf(await sent()), ['stir']);
});

test('a finger that stays down through a stir feels the new piece', async (t) => {
  const { page, pad, touch } = await blindSearch(t);
  await touch('touchStart', pad);
  await shows(page, (share) => share > 0);
  await page.keyboard.press('0');
  await shows(page, (share) => share === 0);
  await touch('touchMove', { x: pad.x + 20, y: pad.y });
  await shows(page, (share) => share > 0);
});

test('eight presses on a slider count as eight, however late their echoes come', async (t) => {
  const { page, server, code } = await emptyRoom(t, SCREENS.desktop);
  const proxy = await startProxy(t, server, 300);
  await joinRoom(page, proxy.lan, code, 'Ana');
  const bob = await scriptedPlayer(t, server, code, 'Bob');
  await page.locator('.settings summary').first().click();
  const slider = page.locator('#pause_ms');
  const [from, step] = await slider.evaluate((it) => [it.valueAsNumber, Number(it.step)]);
  const sent = await recordCommands(page);
  for (let presses = 0; presses < 8; presses++) await slider.press('ArrowRight', { delay: 80 });
  assert.deepEqual(
    (await sent()).map(({ settings }) => (settings.pause_ms - from) / step),
    [1, 2, 3, 4, 5, 6, 7, 8],
  );
  await bob.until(({ setup }) => setup.settings.pause_ms === from + 8 * step);
});

test('a Russian layout claims by the keys’ positions, in the lesson and in the game', async (t) => {
  const { page, bob } = await roomOfTwo(t, SCREENS.desktop);
  const cdp = await page.context().newCDPSession(page);
  async function type([column, row]) {
    const key = 'фисвуа'['ABCDEF'.indexOf(column)];
    await cdp.send('Input.dispatchKeyEvent', { type: 'keyDown', key, code: `Key${column}` });
    await page.keyboard.press(row);
  }
  await button(page, 'Try a race').click();
  await type('C2');
  await sees(page, 'Caught!');
  await startGame(page);
  await page.locator('.playing').waitFor();
  await type((await findSuspect(page, 1)).place);
  await bob.until(({ game }) => game.detectives[0].cards === 1);
});

test('the first diver has the focus on Dive', async (t) => {
  const page = await open(t, SCREENS.desktop);
  await readyToDive(t, page, 'a');
  await page.locator('.dive:focus').waitFor();
  await page.reload();
  await page.locator('.dive:focus').waitFor();
});

test('a typed code is read as the table says, which the terminal follows too', async () => {
  const table = new URL('../fixtures/typed-codes.json', import.meta.url);
  const cases = JSON.parse(await readFile(table, 'utf8'));
  assert(cases.length > 50);
  assert.deepEqual(
    cases.map(({ typed }) => [typed, parseCode(typed)]),
    cases.map(({ typed, code }) => [typed, code]),
  );
});

test('/CODE and /R/CODE lead to the room', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  for (const path of [`/${code}`, `/R/${code}`, `/${code.toLowerCase()}/`]) {
    await page.goto(server.lan + path);
    await page.locator('#name').waitFor();
    assert.equal(page.url(), `${server.lan}/r/${code}`);
  }
});
