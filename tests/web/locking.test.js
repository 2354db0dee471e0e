// Locked rooms and watchers.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  answerConfirm,
  askToJoin,
  assertAccessible,
  button,
  endGame,
  joinRoom,
  NETWORK_ERRORS,
  sees,
  startGame,
  TV,
} from './rig/browser.js';
import { scriptedPlayer } from './rig/scripted-player.js';
import { suite } from './rig/suite.js';

const { open, roomOfTwo } = suite();

async function watch(page, server, code) {
  await page.goto(`${server.lan}/r/${code}`);
  await page.getByRole('button', { name: /^(Just watch|Seulement regarder)$/ }).click();
}

test('a watcher, a big screen and a guest come back to a locked room', async (t) => {
  const expected = NETWORK_ERRORS;
  const [watcher, guest] = [await open(t, { expected }), await open(t, { expected })];
  const tv = await open(t, { ...TV, expected });
  const { server, code, page, bob } = await roomOfTwo(t, { expected });
  await startGame(page);
  await bob.race();
  await watch(watcher, server, code);
  await joinRoom(guest, server.lan, code, 'Cy');
  await tv.goto(`${server.lan}/tv/${code}`);
  await button(page, 'Menu').click();
  await sees(page, '3 watching');
  await button(page, 'Lock the room').click();
  await sees(page, 'Locked: nobody new can join or watch.');

  const audience = [watcher, guest, tv];
  for (const it of audience) {
    await it.reload();
    await it.locator('.board').waitFor();
  }
  await server.stop();
  for (const it of audience) await sees(it, 'Reconnecting');
  await server.start();
  for (const it of [...audience, page]) {
    await it.locator('#offline p').waitFor({ state: 'detached' });
    await it.locator('.board').waitFor();
  }
  await sees(guest, 'You will play in the next.');
  const reopened = await tv.context().newPage();
  await reopened.goto(tv.url());
  await tv.close();
  await reopened.locator('.board').waitFor();
});

test('a newcomer to a locked room is told so, and is offered no way to watch', async (t) => {
  const [late, tv] = [await open(t), await open(t, { ...TV, locale: 'fr-FR' })];
  const { server, code, page, bob } = await roomOfTwo(t);
  await button(page, 'Lock the room').click();
  await bob.until(({ locked }) => locked);
  for (const ask of [
    () => askToJoin(late, server.lan, code, 'Cy'),
    () => watch(late, server, code),
  ]) {
    await ask();
    await sees(late, 'This room is locked. Ask the host to unlock it, then try again.');
    assert.deepEqual(await late.locator('main button').allInnerTexts(), ['Try again']);
  }
  await assertAccessible(late);
  await tv.goto(`${server.lan}/tv/${code}`);
  await sees(tv, 'Ce salon est verrouillé');
  assert.equal(await tv.locator('#name').count(), 0);
  await button(page, 'Unlock the room').click();
  await bob.until(({ locked }) => !locked);
  await button(tv, 'Réessayer').click();
  await sees(tv, 'Scannez pour jouer');
});

test('somebody who has played and waits for the next game is not counted to be sent out', async (t) => {
  const { server, code, page, bob } = await roomOfTwo(t);
  await startGame(page);
  await endGame(page);
  await bob.until(({ phase }) => phase === 'finished');
  bob.send({ type: 'sit_out', player: bob.id });
  await bob.until(({ will_play }) => will_play.length === 1);
  await button(page, 'Rematch').click();
  await bob.until(({ phase }) => phase === 'playing');
  bob.send({ type: 'sit_in', player: bob.id });
  await bob.until(({ waiting }) => waiting.length === 1);
  await scriptedPlayer(t, server, code, null);
  await button(page, 'Menu').click();
  assert.match(await page.locator('.watchers p').innerText(), /^1 watching/);
});

test('the host sees how many watch, before, during and after a game, and sends them out', async (t) => {
  const [watcher, guest] = [await open(t, { locale: 'fr-FR' }), await open(t)];
  const tv = await open(t, TV);
  const { server, code, page, bob } = await roomOfTwo(t);
  const count = page.locator('.watchers');
  assert(await count.isHidden());
  await watch(watcher, server, code);
  await sees(page, '1 watching');
  await tv.goto(`${server.lan}/tv/${code}`);
  await sees(page, '2 watching');
  await assertAccessible(page);
  await button(watcher, 'Prendre une place').waitFor();
  await button(page, 'Lock the room').click();
  await button(watcher, 'Prendre une place').waitFor({ state: 'detached' });
  assert(await watcher.locator('.watchers').isHidden());
  await button(page, 'Unlock the room').click();

  await startGame(page);
  await bob.race();
  await joinRoom(guest, server.lan, code, 'Cy');
  await button(page, 'Menu').click();
  await sees(page, '3 watching');
  await button(page, 'Lock the room').click();
  answerConfirm(page);
  await button(page, 'Send them out').click();
  await sees(watcher, 'L’hôte a fait sortir les spectateurs');
  await sees(guest, 'The host removed you from the room.');
  await sees(tv, 'The host has sent this screen out');
  await count.waitFor({ state: 'hidden' });
  await button(tv, 'Watch again').click();
  await sees(tv, 'This room is locked');

  await button(page, 'Unlock the room').click();
  answerConfirm(page);
  await button(page, 'End the game').click();
  await page.locator('.results').waitFor();
  assert(await count.isHidden());
  await scriptedPlayer(t, server, code, null);
  await sees(page, '1 watching');
  await assertAccessible(page);
  await button(page, 'Français').click();
  await sees(page, '1 spectateur');
  answerConfirm(page);
  await button(page, 'Faire sortir').click();
  await bob.until(({ watchers }) => watchers === 0);
});
