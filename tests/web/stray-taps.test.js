// Input that was meant for one control does not act on another.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  button,
  endGame,
  findSuspect,
  joinRoom,
  SCREENS,
  sees,
  startGame,
  tap,
} from './rig/browser.js';
import { press, readyToDive } from './rig/dr-shark.js';
import { startProxy } from './rig/programs.js';
import { scriptedPlayer } from './rig/scripted-player.js';
import { suite } from './rig/suite.js';
import { agreeToAll, aimAt, doubleTap, recordCommands, typesOf, within } from './rig/taps.js';

const { open, emptyRoom, roomOfTwo } = suite();
const gone = (page, selector) => page.locator(selector).waitFor({ state: 'detached' });

test('two taps on Remove ask once, and remove one person', async (t) => {
  const { page, server, code } = await roomOfTwo(t);
  await scriptedPlayer(t, server, code, 'Cat');
  const [asked, sent] = [agreeToAll(page), await recordCommands(page)];
  await sees(page, 'Cat');
  await doubleTap(page, page.getByLabel(/^Remove .Bob/), () => gone(page, '.seat:has-text("Bob")'));
  assert.deepEqual(asked, ['Remove \u2068Bob\u2069 from the room?']);
  assert.deepEqual(typesOf(await sent()), ['remove']);
  await sees(page, /Bob. is no longer in the room/);
});

test('a tap does nothing to a control that has just slid under the finger', async (t) => {
  const { page, server, code } = await roomOfTwo(t);
  const [asked, sent] = [agreeToAll(page), await recordCommands(page)];
  await aimAt(button(page, 'Hard'));
  await within(page, 180, async () => {
    await scriptedPlayer(t, server, code, 'Cat');
    const { x, y } = await page.getByLabel(/^Remove .Cat/).boundingBox();
    await tap(page, { x: x + 20, y: y + 20 });
  });
  assert.deepEqual([asked, await sent()], [[], []]);
  await page.getByLabel(/^Remove .Cat/).tap();
  assert.deepEqual(typesOf(await sent()), ['remove']);
});

test('two taps on a stand-in’s level do not give the seat away', async (t) => {
  const { page, server, code, bob } = await roomOfTwo(t);
  await startGame(page);
  await bob.race();
  await scriptedPlayer(t, server, code, 'Cat');
  bob.drop();
  await button(page, 'Menu').tap();
  const [asked, sent] = [agreeToAll(page), await recordCommands(page)];
  await doubleTap(page, button(page, 'Normal'), () => gone(page, '.add-bot'));
  assert.deepEqual([asked, typesOf(await sent())], [[], ['stand_in']]);
});

test('two taps on Start over a slow link, or on “Back to the lobby”, act once', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  const proxy = await startProxy(t, server);
  await joinRoom(page, proxy.lan, code, 'Ana');
  const sent = await recordCommands(page);
  // These two are far enough apart to be two gestures, but the answer is still on its way.
  const start = await aimAt(button(page, 'Start the game'));
  await proxy.command('stall');
  await tap(page, start);
  await button(page, 'Start the game').tap();
  await proxy.command('resume');
  await endGame(page);
  await doubleTap(page, button(page, 'Back to the lobby'), () => page.locator('.lobby').waitFor());
  assert.deepEqual(typesOf(await sent()), ['start', 'end', 'lobby']);
});

for (const [sector, panel] of Object.entries({ a: '.blind', d: '.sizes', e: '.heap' })) {
  test(`two taps on Dive take nothing from sector ${sector}`, async (t) => {
    const page = await open(t);
    await readyToDive(t, page, sector);
    const sent = await recordCommands(page);
    await doubleTap(page, page.locator('.dive'), () => page.locator(panel).waitFor());
    assert.deepEqual(typesOf(await sent()), ['dive']);
  });
}

test('Stir acts once for two taps, Stop asks, and skipping the picture moves no pawn', async (t) => {
  const page = await open(t);
  await readyToDive(t, page, 'a');
  await press(page, '.dive');
  const sent = await recordCommands(page);
  await doubleTap(page, button(page, 'Stir'));
  await page.locator('.stir:not([data-waiting])').waitFor();
  await doubleTap(page, button(page, 'Stop'));
  assert.deepEqual(typesOf(await sent()), ['stir']);
  const sure = await aimAt(button(page, 'Sure?'));
  await within(page, 180, async () => {
    await tap(page, sure);
    const lane = page.locator('[data-task=move] .lane[data-look=open]').first();
    const { x, y } = await lane.boundingBox();
    await page.keyboard.press('Escape');
    await tap(page, { x: x + 30, y: y + 20 });
  });
  assert.deepEqual(typesOf(await sent()), ['stir', 'surface']);
});

test('two taps on a wrong card forfeit one suspect, and say so', async (t) => {
  const { page, bob } = await roomOfTwo(t, { settings: { forfeit: true, lockout_ms: 0 } });
  await startGame(page);
  await tap(page, await findSuspect(page, 1));
  const { wrong } = await findSuspect(page, 2);
  const sent = await recordCommands(page);
  await bob.until(({ game }) => game.detectives[0].cards === 1);
  await tap(page, wrong);
  await sees(page, 'Wrong call: your latest catch goes free.');
  await findSuspect(page, 2);
  await tap(page, wrong);
  assert.deepEqual(typesOf(await sent()), ['claim']);
});

test('a line of chat that is being typed when the game starts stays chat', async (t) => {
  const { page, server, code } = await emptyRoom(t, SCREENS.desktop);
  const host = await scriptedPlayer(t, server, code, 'Bob');
  await joinRoom(page, server.lan, code, 'Ana');
  const sent = await recordCommands(page);
  await page.getByRole('textbox', { name: 'Write a message' }).pressSequentially('ba');
  host.send({ type: 'start' });
  await findSuspect(page, 1);
  await page.keyboard.type('ck in 5 min\n');
  const said = (await sent()).map(({ type, text }) => [type, text]);
  assert.deepEqual(said, [['chat', 'back in 5 min']]);
});

test('a page that was zoomed in the lobby is pinched out on the board, with no claim', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  const host = await scriptedPlayer(t, server, code, 'Bob');
  await joinRoom(page, server.lan, code, 'Ana');
  const sent = await recordCommands(page);
  const cdp = await page.context().newCDPSession(page);
  async function pinch(from, to) {
    const touch = (type, gap) =>
      cdp.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: gap ? [-1, 1].map((side, id) => ({ id, x: 110 + side * gap, y: 280 })) : [],
      });
    await touch('touchStart', from);
    for (let step = 1; step <= 10; step++)
      await touch('touchMove', from + ((to - from) * step) / 10);
    await touch('touchEnd');
  }
  await pinch(40, 90);
  await page.waitForFunction(() => visualViewport.scale > 1.2);
  host.send({ type: 'start' });
  await findSuspect(page, 1);
  await pinch(100, 15);
  await page.waitForFunction(() => visualViewport.scale === 1);
  assert.deepEqual(await sent(), []);
});

test('a column’s letter is forgotten when its race is lost', async (t) => {
  const { page, bob } = await roomOfTwo(t, SCREENS.desktop);
  await startGame(page);
  await findSuspect(page, 1);
  const sent = await recordCommands(page);
  await page.keyboard.press('c');
  assert.equal(await page.locator('.aimed').count(), 6);
  await bob.win();
  await findSuspect(page, 2);
  await page.keyboard.press('5');
  assert.deepEqual([await page.locator('.aimed').count(), await sent()], [0, []]);
});

test('with no pause, two taps on Resume claim no card', async (t) => {
  const { page } = await roomOfTwo(t);
  await startGame(page);
  await button(page, 'Pause').tap();
  const sent = await recordCommands(page);
  await doubleTap(page, button(page, 'Resume'), () => page.locator('.clues[data-open]').waitFor());
  assert.deepEqual(typesOf(await sent()), ['resume']);
});

test('a card takes a tap in the first frame of its race', async (t) => {
  const { page, bob } = await roomOfTwo(t);
  const reachable = await page.evaluateHandle(() => {
    const counts = [];
    const isOnTop = (card) => {
      const { x, y, width, height } = card.getBoundingClientRect();
      return card.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    const look = () => {
      const race = Number(document.querySelector('.progress b')?.textContent);
      if (document.querySelector('.playing .clues[data-open]'))
        counts[race - 1] ??= [...document.querySelectorAll('.card')].filter(isOnTop).length;
      requestAnimationFrame(look);
    };
    look();
    return counts;
  });
  await button(page, 'Start the game').press('Enter');
  for (const race of [1, 2, 3]) {
    await findSuspect(page, race);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    if (race < 3) await bob.win();
  }
  assert.deepEqual(await reachable.jsonValue(), [36, 36, 36]);
});
