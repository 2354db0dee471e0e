// Dr. Shark: whole games, by pointer.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertAccessible, button, joinRoom, SCREENS, sees, startGame } from './rig/browser.js';
import { playToEnd, press } from './rig/dr-shark.js';
import { run, startServer } from './rig/programs.js';
import { scriptedPlayer } from './rig/scripted-player.js';
import { suite } from './rig/suite.js';

const { open, emptyRoom } = suite();
const MOST_GAMES = 5;
const SECTORS = [...'abcde'];
const SERVICES = ['paoletta', 'babanipoulos'];

async function assertResults(page, { dossiers, winners }) {
  await page.locator('.shark-results').waitFor();
  const shown = await page.locator('.shark-results .score').allTextContents();
  assert.deepEqual(
    shown.map((text) => parseInt(text)),
    dossiers.map(({ score }) => score).sort((a, b) => b - a),
  );
  assert.equal(await page.locator('.helicopter .figure').count(), winners.length);
  assert.equal(
    await page.locator('.shark-results .token').count(),
    dossiers.flatMap(({ tokens }) => tokens).length,
  );
}

describe('whole games', { concurrency: true }, () => {
  test('a phone and a desktop go through all five sectors and both Services', async (t) => {
    const calm = { reducedMotion: 'reduce' };
    const pages = {
      Zoé: await open(t, { locale: 'fr-FR', ...calm }),
      Dan: await open(t, { ...SCREENS.desktop, ...calm }),
    };
    const server = await startServer(t);
    const code = await server.room({ rounds: 7, think_s: 0, search_s: 120 }, 'dr_shark');
    for (const [name, page] of Object.entries(pages)) await joinRoom(page, server.lan, code, name);
    const watcher = await scriptedPlayer(t, server, code, null);

    const [happened, checked] = [new Set(), new Set()];
    const due = (all) => all.filter((it) => !happened.has(it));
    const diver = () =>
      pages[watcher.view.players.find(({ id }) => id === watcher.view.game.turn.spy).name];
    const plan = {
      get wished() {
        return due(SERVICES);
      },
      onNews: (news) => news.forEach(({ story }) => happened.add(story.sector ?? story.service)),
      // Pieces are chosen by sight in D and E, which is the quick way to a Service.
      sector: (free, task) =>
        [...(task === 'place' ? 'ab' : due(SECTORS)), ...(due(SERVICES).length ? 'de' : 'e')].find(
          (it) => free.includes(it),
        ),
      async pause(step) {
        if (step === 'sort') {
          await Object.values(pages)
            .find((page) => page !== diver())
            .locator('.glove[data-shown]')
            .waitFor();
        }
        if (
          checked.has(step) ||
          !['move', 'blind-a', 'sort', 'pick', 'heap', 'babanipoulos'].includes(step)
        )
          return;
        checked.add(step);
        await diver().keyboard.press('Escape');
        await assertAccessible(diver());
      },
    };
    for (let game = 0; game < MOST_GAMES && due([...SECTORS, ...SERVICES]).length > 0; game++) {
      await press(pages.Zoé, '.start-bar .primary');
      await playToEnd(pages, watcher, plan);
      for (const page of Object.values(pages)) await assertResults(page, watcher.view.game);
    }
    assert.deepEqual(due([...SECTORS, ...SERVICES]), []);
    await sees(pages.Zoé, 'en hélicoptère');
    await assertAccessible(pages.Zoé);
  });

  test('a browser, the terminal and the server’s bots play in the teams that were chosen', async (t) => {
    const { page, server, code } = await emptyRoom(t, {
      reducedMotion: 'reduce',
      settings: { rounds: 1, search_s: 3, touch: 'clear' },
      game: 'dr_shark',
    });
    await joinRoom(page, server.lan, code, 'Ana');
    await page.locator('.start-bar', { hasText: 'This game needs more players.' }).waitFor();
    await sees(page, '1/6');
    const terminal = run(t, 'photofinish', [
      'bot',
      code,
      '--server',
      server.url,
      '--name',
      'Rex',
      '--level',
      'hard',
    ]);
    await sees(page, 'Rex');
    for (const level of ['Hard', 'Normal']) await button(page, level).click();
    await button(page, 'Play in teams').click();
    await button(page, 'Join, Team 2').click();
    await page.locator('.teams li:nth-child(2)', { hasText: 'Ana' }).waitFor();
    await page.getByText('Settings by player').click();
    await page.getByLabel(/^Team, .Rex/).selectOption('2');
    await page.locator('.teams li:nth-child(2)', { hasText: 'Rex' }).waitFor();
    await page.getByLabel(/^Search time, .Ana/).selectOption('60\u00a0s');
    await sees(page, 'Search time: 60');
    await assertAccessible(page);

    const watcher = await scriptedPlayer(t, server, code, null);
    await startGame(page);
    const news = await playToEnd({ Ana: page }, watcher, { sector: (free) => free[0] });
    const { game, players } = watcher.view;
    const names = (ids) => ids.map((id) => players.find((player) => player.id === id).name).sort();
    assert.deepEqual(names(game.dossiers[1].spies), ['Ana', 'Rex']);
    assert.equal(
      new Set(news.filter(({ story }) => story.type === 'searched').map(({ spy }) => spy)).size,
      4,
    );
    assert.equal(await terminal.exit, 0);
    await assertResults(page, game);
    const [theirs, ours] = game.dossiers.map(({ score }) => score);
    assert.match(
      await page.locator('.headline h1').textContent(),
      ours === theirs ? /share the win!$/ : ours > theirs ? /^Your team wins!$/ : /and \S+ win!$/,
    );
  });
});
