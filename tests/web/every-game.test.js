// What every game must do: stay in its own folder, and give texts for its settings.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { joinRoom } from './rig/browser.js';
import { GAME_KINDS } from './rig/programs.js';
import { suite } from './rig/suite.js';

const { emptyRoom } = suite();
const CLIENT = join(import.meta.dirname, '../../client-web');
const FILES = readdirSync(CLIENT, { recursive: true });
const FOLDERS = GAME_KINDS.map((kind) => `games/${kind.replaceAll('_', '-')}/`);
const SHARED = FILES.filter((file) => !file.startsWith('games/'));

/** The distinct matches in the files of one type. */
function find(files, type, pattern) {
  const ofType = files.filter((file) => file.endsWith(type));
  const text = ofType.map((file) => readFileSync(join(CLIENT, file), 'utf8')).join('\n');
  return [...new Set(text.replace(/\/\*.*?\*\//gs, '').match(pattern))];
}

test('no shared script names a game, and no shared style sheet a game’s class', () => {
  assert.deepEqual(find(SHARED, '.js', new RegExp([...GAME_KINDS, ...FOLDERS].join('|'), 'g')), []);
  const strings = find(SHARED, '.js', /(?<=')[a-z][a-z -]*(?=')/g);
  const named = strings.flatMap((text) => text.split(' '));
  const styled = find(SHARED, '.css', /(?<=\.)[a-z][\w-]*/g);
  assert(styled.length > 0);
  assert.deepEqual(
    styled.filter((name) => !named.includes(name)),
    [],
  );
});

// The home page and a switch of game put every game's styles in one page.
test('no game styles a class, or defines an animation, that another game uses', () => {
  const sharedClasses = find(SHARED, '.css', /\.[a-z][\w-]*/g);
  const games = FOLDERS.map((folder) => {
    const files = FILES.filter((file) => file.startsWith(folder));
    const unscoped = find(files, '.css', /(?<=^ *)\.[\w-]+(?=[,:[]| \{)|@keyframes \S+/gm);
    const outermost = find(files, '.css', /(?<=^ *)\.[\w-]+(?= )/gm);
    return {
      used: find(files, '.css', /\.[a-z][\w-]*|@keyframes \S+/g),
      // A rule such as `.tv .board` starts at a shared class, but styles the game's own.
      owned: [...unscoped, ...outermost.filter((name) => !sharedClasses.includes(name))],
    };
  });
  for (const game of games) {
    const others = games.filter((other) => other !== game).flatMap(({ used }) => used);
    assert(game.owned.length > 0);
    assert.deepEqual(
      game.owned.filter((name) => others.includes(name)),
      [],
    );
  }
});

for (const game of GAME_KINDS) {
  test(`${game}: each of the server’s settings has a label`, async (t) => {
    const { page, server, code } = await emptyRoom(t, { game });
    await joinRoom(page, server.lan, code, 'Ana');
    const config = JSON.parse(await page.locator('html').getAttribute('data-server'));
    const names = [...config.settings[game], ...config.seat_settings[game]].map(({ name }) => name);
    for (const sheet of await page.locator('details.settings').all()) {
      await sheet.locator('summary').click();
      await sheet.locator('.setting').first().waitFor();
    }
    // A setting with no texts is labelled with its name.
    const labels = await page
      .locator('.setting label')
      .evaluateAll((all) => all.map((it) => it.firstChild.data));
    assert(labels.length > config.settings[game].length);
    assert.deepEqual(
      labels.filter((label) => names.includes(label)),
      [],
    );
  });
}
