// A scripted evening is played twice: with single taps, and with every tap doubled. Both must send
// the same commands, ask the same questions and end in the same room. MONKEY_SEED gives other gaps
// between the two taps.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { button, findSuspect, tap } from './rig/browser.js';
import { autoplay } from './rig/dr-shark.js';
import { startServer } from './rig/programs.js';
import { scriptedPlayer } from './rig/scripted-player.js';
import { suite } from './rig/suite.js';
import { agreeToAll, aimAt, doubleTap, recordCommands, typesOf } from './rig/taps.js';

const { open } = suite();
const SEED = Number(process.env.MONKEY_SEED ?? 1);
const LONGEST_GAP_MS = 350;

const singleTaps = (page) => async (control) => tap(page, await aimAt(control));

function doubleTaps(page) {
  let state = SEED;
  return (control) => {
    state = (state * 48271) % 2147483647;
    const gap = state % LONGEST_GAP_MS;
    return doubleTap(page, control, () => sleep(gap), gap);
  };
}

async function gather({ t, page, server, hit, named }) {
  await hit(named('Play with friends').first());
  await page.locator('#name').fill('Ana');
  await hit(named('Join'));
  await hit(named('Try a race'));
  await page.locator('.lesson .clues[data-open]').waitFor();
  for (const [bots, level] of ['Easy', 'Hard'].entries()) {
    await hit(named(level));
    await page
      .locator('.seats .seat')
      .nth(bots + 1)
      .waitFor();
  }
  const code = page.url().slice(-5);
  const bob = await scriptedPlayer(t, server, code, 'Bob');
  await scriptedPlayer(t, server, code, 'Cat');
  await scriptedPlayer(t, server, code, 'Dan');
  for (const left of [5, 4, 3]) {
    await page.locator('.seats .seat').nth(left).waitFor();
    await page
      .locator('.seats .seat')
      .nth(left + 1)
      .waitFor({ state: 'detached' });
    await hit(page.getByLabel(left > 3 ? /^Remove/ : /^Remove .Cat/).first());
  }
  await hit(page.getByLabel(/^Remove .Dan/));
  await hit(named('Lock the room'));
  await hit(page.locator('.settings summary').first());
  await hit(page.locator('#forfeit'));
  await page.locator('#pause_ms').fill('10000');
  await page.locator('#lockout_ms').fill('0');
  await page.getByRole('textbox', { name: 'Write a message' }).fill('Ready?');
  await hit(named('Send'));
  await hit(named('Bravo'));
  return bob;
}

async function playFaceUp({ page, hit, named }) {
  await hit(named('Start the game'));
  // The lobby has this button too, and takes it away as the game starts.
  await page.locator('.playing').waitFor();
  await hit(named('Mute sound'));
  const { index } = await findSuspect(page, 1);
  await hit(page.locator('.card').nth((index + 1) % 36));
  await page.locator('.card.wrong').waitFor();
  await findSuspect(page, 1);
  await hit(page.locator('.card').nth(index));
  await page.locator('.card.caught').waitFor();
  for (const name of ['Pause', 'Resume', 'Menu', 'How to play', 'Close', 'Menu', 'End the game'])
    await hit(named(name));
  for (const name of ['Rematch', 'Menu', 'End the game', 'Back to the lobby'])
    await hit(named(name));
}

async function playDrShark({ page, hit, named }, bob) {
  const lane = (task, sector) =>
    page.locator(`[data-mine][data-task=${task}] .lane[data-look=open][data-sector=${sector}]`);
  async function dive(sector) {
    await hit(lane('move', sector));
    await hit(named('Dive!'));
  }
  /** The page holds such a move back until the water has settled, so this waits for its answer. */
  async function reach(sector, name) {
    const own = ({ game }) => game.turn?.spy === 'p1' && game.search?.sector === sector;
    await bob.until(own);
    const before = bob.view.game.search.ready_at;
    await hit(named(name));
    await bob.until(({ game }) => game.search?.ready_at !== before);
  }
  async function stop() {
    await hit(named('Stop'));
    await hit(named('Sure?'));
  }
  await hit(page.locator('.settings summary').first());
  await page.locator('#game').selectOption('Dr. Shark');
  await hit(page.getByRole('button', { name: 'In turns' }));
  await bob.until(({ setup }) => setup.settings.pace === 'turns');
  await hit(page.locator('.settings summary').first());
  await page.locator('#think_s').fill('0');
  await page.locator('#search_s').fill('120');
  autoplay(bob, 'ade');
  await hit(named('Start the game'));
  await hit(lane('place', 'e'));
  await dive('d');
  await hit(named('Grab 8'));
  // Stop moves when the handful arrives.
  await page.locator('.handful[data-step=sort]').waitFor();
  await stop();
  await dive('e');
  await reach('e', 'Rummage');
  await page.locator('.heap .plain:not([data-waiting])').waitFor();
  await hit(page.locator('.heap-pieces button:not(:has([aria-label^=Shark]))').first());
  await dive('a');
  await reach('a', 'Stir');
  await page.locator('.stir:not([data-waiting])').waitFor();
  await hit(named('Piece 3'));
  await page.locator('.pad[data-number="3"][aria-pressed=true]').waitFor();
  await reach('a', 'Pull it out');
  for (const name of ['Menu', 'End the game', 'Back to the lobby']) await hit(named(name));
}

async function evening(t, finger) {
  const page = await open(t, { reducedMotion: 'reduce' });
  const server = await startServer(t);
  await page.goto(server.lan);
  await page.locator('.shark-preview').waitFor();
  const [asked, sent] = [agreeToAll(page), await recordCommands(page)];
  const press = finger(page);
  /** A control that the last tap's answer moves would take no tap, so this lets the page settle. */
  async function hit(control) {
    await control.waitFor();
    await page.waitForFunction(() => !document.querySelector('[data-unsettled]'));
    await press(control);
  }
  const table = { t, page, server, hit, named: (name) => button(page, name) };
  const bob = await gather(table);
  await playFaceUp(table);
  await playDrShark(table, bob);
  await bob.until(({ phase }) => phase === 'lobby');
  const { players, locked, setup } = bob.view;
  return {
    commands: typesOf(await sent()),
    asked,
    room: { names: players.map(({ name }) => name), locked, setup },
    muted: await button(page, 'Mute sound').getAttribute('aria-pressed'),
  };
}

test(`an evening ends the same with every tap doubled (seed ${SEED})`, async (t) => {
  const [calm, hurried] = await Promise.all([evening(t, singleTaps), evening(t, doubleTaps)]);
  assert.deepEqual(calm.room.names, ['Ana', 'Bob']);
  assert.deepEqual(hurried, calm);
});
