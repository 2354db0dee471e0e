// Face Up: whole games, and what a press does.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertAccessible,
  button,
  findSuspect,
  joinRoom,
  SCREENS,
  sees,
  startGame,
  tap,
} from './rig/browser.js';
import { boxes, watchFor } from './rig/observe.js';
import { run, startProxy, startServer } from './rig/programs.js';
import { scriptedPlayer } from './rig/scripted-player.js';
import { suite } from './rig/suite.js';
import { aimAt } from './rig/taps.js';

const { open, emptyRoom, roomOfTwo } = suite();
const count = (page, name) =>
  page.locator('.roster li', { hasText: name }).locator('b').innerText();

test('a phone, a desktop and the terminal bot play a whole game, then a rematch', async (t) => {
  const phone = await open(t, { locale: 'fr-FR' });
  const desktop = await open(t, SCREENS.desktop);
  const server = await startServer(t);
  const code = await server.room({ pause_ms: 0, lockout_ms: 0 });
  await joinRoom(desktop, server.url, code, 'Dan');
  await joinRoom(phone, server.lan, code, 'Zoé');
  assert.equal(await phone.evaluate(() => isSecureContext), false);
  const bot = run(t, 'photofinish', ['bot', code, '--server', server.url, '--name', 'Rex']);
  await sees(desktop, 'Rex');
  await startGame(desktop);
  await desktop.locator('.playing').waitFor();
  const watcher = await scriptedPlayer(t, server, code, 'Late');

  // The first race is left to the bot. It may win others too, on a busy machine.
  const winners = new Set();
  for (let done = 0; done < 34; done = watcher.view.game.races_done) {
    if (done > 0) {
      const page = done % 2 ? phone : desktop;
      const overtaken = watcher.until((view) => view.game.races_done > done).then(() => null);
      const card = await Promise.race([findSuspect(page, done + 1), overtaken]);
      if (card) await (page === phone ? tap(page, card) : page.mouse.click(card.x, card.y));
    }
    await watcher.until((view) => view.game.races_done > done);
    winners.add(watcher.view.game.last.winner);
  }
  assert.equal(winners.size, 3);
  assert.equal(await bot.exit, 0);

  const { results } = watcher.view.game;
  for (const page of [phone, desktop]) {
    await page.locator('.standings').waitFor();
    const rows = await page
      .locator('.standings li')
      .evaluateAll((rows) =>
        rows.map((row) =>
          [...row.querySelectorAll('h2 b, dd')].map((cell) => parseInt(cell.textContent)),
        ),
      );
    const figures = (it) => [
      it.cards,
      it.best_ms,
      it.comparable_median_ms ?? NaN,
      it.steals,
      it.defences,
      it.wrong_calls,
    ];
    assert.deepEqual(rows, results.map(figures));
    await assertAccessible(page);
  }
  await sees(phone, 'Affaire classée');
  await button(desktop, 'Rematch').click();
  await findSuspect(phone, 1);
  assert.equal(await phone.locator('.card[data-mark]').count(), 0);
  assert.equal(await count(phone, 'Late'), '0');
});

test('a phone’s home page shows both games, and one tap starts one against bots', async (t) => {
  const page = await open(t);
  await page.goto((await startServer(t)).lan);
  await page.locator('.line-up').waitFor();
  await page.locator('.shark-preview').waitFor();
  await assertAccessible(page);
  const ways = await boxes(page, '.folder button');
  assert.equal(ways.filter(({ bottom }) => bottom <= SCREENS.phone.viewport.height).length, 5);
  const countedDown = await watchFor(page, '.race-countdown:not(:empty)');
  await button(page, 'Play against bots').first().click();
  await countedDown();
  assert.equal(await page.locator('.roster li').count(), 3);
});

test('the lobby teaches the three calls', async (t) => {
  const { page } = await roomOfTwo(t);
  await button(page, 'Try a race').click();
  await page.locator('.card').nth(0).tap();
  await sees(page, 'all three clues must match');
  for (const call of ['Haut les mains', 'Transfert de Prisonnier', 'En prison']) {
    await page
      .locator('.card')
      .nth((await findSuspect(page)).index)
      .tap();
    await page.locator('.call-banner', { hasText: call }).waitFor();
    await page.locator('.lesson > button').click();
  }
});

test('a claim leaves on the press, shows as pending, and a second tap sends nothing', async (t) => {
  const page = await open(t, SCREENS.desktop);
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const claims = [];
  page.on('websocket', (socket) =>
    socket.on('framesent', ({ payload }) => payload.includes('"claim"') && claims.push(payload)),
  );
  await joinRoom(page, proxy.lan, await server.room({ pause_ms: 0 }), 'Ana');
  await startGame(page);
  const card = await findSuspect(page);
  await proxy.command('stall');
  await page.mouse.move(card.x, card.y);
  await page.mouse.down();
  assert.equal(await page.locator('.card.pending').getAttribute('data-place'), card.place);
  await page.mouse.up();
  await page.mouse.click(card.wrong.x, card.wrong.y);
  await proxy.command('resume');
  await findSuspect(page, 2);
  assert.deepEqual(
    claims.map((claim) => JSON.parse(claim).suspect),
    [card.index],
  );
  assert.equal(await count(page, 'Ana'), '1');
});

test('a verdict has a banner and a vibration, its photo finish gives the margin, and the winner picks', async (t) => {
  const { page, bob } = await roomOfTwo(t, { settings: { pause_ms: 2000, next_clue: 'winner' } });
  await page.evaluate(() => (navigator.vibrate = (pattern) => (window.buzzed = pattern)));
  await button(page, 'Make wrong calls cost a suspect').click();
  await bob.until((view) => view.setup.settings.forfeit);
  await startGame(page);
  const card = await findSuspect(page);
  const { id } = await bob.race();
  const picking = page.waitForFunction(() => {
    const banner = document.querySelector('.call-banner');
    document.querySelector('[data-pile=middle] button')?.click();
    return banner?.textContent;
  });
  const picked = bob.until((view) => view.game.pick?.pile === 'middle');
  await tap(page, card);
  await bob.until((view) => view.game.last);
  bob.send({ type: 'claim', race: id, suspect: card.index });
  assert.match(await (await picking).jsonValue(), /^Haut les mains\s!Hands up!/);
  await picked;
  const [won, late] = await bob.until(
    ({ game }) => game.last.finish.length === 2 && game.last.finish,
  );
  const gap = late.reaction_ms - won.reaction_ms;
  await sees(page, gap > 0 ? `by ${gap} ms` : 'by under 1 ms');
  assert.match(
    await page.locator('.photo-finish .won').textContent(),
    new RegExp(`Ana.*${won.reaction_ms}\\sms.*lag ${won.credit_ms}[+↑]*$`),
  );
  assert(await page.evaluate(() => window.buzzed.length > 0));
  await findSuspect(page, 2);
  assert.equal(await page.locator('.call-banner').count(), 0);
});

test('keyboard alone, on a French layout with Caps Lock, with no motion or sound', async (t) => {
  const { page, bob } = await roomOfTwo(t, { ...SCREENS.desktop, reducedMotion: 'reduce' });
  await aimAt(button(page, 'Start the game'));
  await button(page, 'Mute sound').press('Enter');
  await button(page, 'Start the game').press('Enter');
  const { place } = await findSuspect(page, 1);
  const keys = await page.context().newCDPSession(page);
  const press = (key, code) => keys.send('Input.dispatchKeyEvent', { type: 'keyDown', key, code });
  await press(place[0], place[0] === 'A' ? 'KeyQ' : `Key${place[0]}`);
  await press('&é"\'(-'[place[1] - 1], `Digit${place[1]}`);

  const { index } = await findSuspect(page, 2);
  await page.locator('#spoken', { hasText: 'Wanted: ' }).waitFor();
  const { suspect: from } = await bob.until(({ game }) => game.last);
  for (let step = 0; step < (index - from + 36) % 36; step++)
    await page.keyboard.press('ArrowRight');
  await page.keyboard.down('Space');
  await bob.until((view) => view.game.races_done === 2);
  await findSuspect(page, 3);
  const held = page.getByRole('button', { name: 'held by you' });
  assert.equal(await held.locator('.badge').count(), bob.view.game.detectives[0].cards);
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
  assert.equal(await button(page, 'Mute sound').getAttribute('aria-pressed'), 'true');
});

test('the others are told that the host has paused', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  const bob = await scriptedPlayer(t, server, code, 'Bob');
  await joinRoom(page, server.lan, code, 'Ana');
  bob.send({ type: 'start' });
  bob.send({ type: 'pause' });
  await sees(page, 'The host has paused the game.');
});

test('the host pauses and resumes, and a change of language keeps the game', async (t) => {
  const { page, bob } = await roomOfTwo(t);
  await startGame(page);
  await bob.win();
  await button(page, 'Pause').click();
  await page.locator('.pause-overlay .sheet').waitFor();
  assert.equal(await page.getByText('The host has paused').count(), 0);
  await assertAccessible(page);
  await button(page, 'Menu').click();
  await assertAccessible(page);
  await button(page, 'Français').click();
  await button(page, 'Reprendre').click();
  await sees(page, 'Trouvez ce suspect');
  assert.equal(await count(page, 'Bob'), '1');
  await page.reload();
  await sees(page, 'Trouvez ce suspect');
});

test('the fanfare is for the end of a game, not for each drawing of its results', async (t) => {
  const { page, bob } = await roomOfTwo(t);
  await page.evaluate(() => {
    const { start } = OscillatorNode.prototype;
    window.notes = [];
    OscillatorNode.prototype.start = function (when) {
      window.notes.push(this.frequency.value);
      start.call(this, when);
    };
  });
  const lastNotes = () => page.evaluate(() => window.notes.splice(0).slice(-4));
  await startGame(page);
  await bob.finish();
  await sees(page, 'Case closed');
  assert.deepEqual(await lastNotes(), [523, 659, 784, 1047]);
  await button(page, 'Français').click();
  await sees(page, 'Affaire classée');
  assert.deepEqual(await lastNotes(), []);
});

test('the lobby shows round trips, and offers a cap that covers a slow one', async (t) => {
  const { server, code, page, bob } = await roomOfTwo(t, { settings: { lag_cap_ms: 50 } });
  await scriptedPlayer(t, await startProxy(t, server, 120), code, 'Far');
  await page.locator('.seat', { hasText: /Far.*lag \d{3}/ }).waitFor();
  await page.getByRole('button', { name: /^Allow \d+/ }).click();
  await bob.until((view) => view.setup.settings.lag_cap_ms >= 150);
  await page.locator('.settings summary').first().click();
  await page.getByLabel('Pause between races').press('End');
  await bob.until((view) => view.setup.settings.pause_ms === 10_000);
});
