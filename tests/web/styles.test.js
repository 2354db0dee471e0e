// What the style sheets must hold to, beyond what Chromium shows of them.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

const CLIENT = join(import.meta.dirname, '../../client-web');
const GAMES = join(CLIENT, 'games');

/** The names in a game's style sheets: all of them, and those that a rule takes wherever they are. */
function namesIn(game) {
  const css = readdirSync(join(GAMES, game))
    .filter((file) => file.endsWith('.css'))
    .map((file) => readFileSync(join(GAMES, game, file), 'utf8'))
    .join('\n');
  const found = (pattern) => [...new Set(css.match(pattern))];
  const animations = found(/@keyframes \S+/g);
  return {
    game,
    used: [...found(/\.[a-z][\w-]*/g), ...animations],
    claimed: [...found(/(?<=^ *)\.[\w-]+(?=[ ,:[])/gm), ...animations],
  };
}

// The home page and a switch of game put every game's styles in one page.
test('no game’s styles reach into another’s screens', () => {
  const games = readdirSync(GAMES, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => namesIn(name));
  assert(games.length > 1 && games.every(({ claimed }) => claimed.length > 0));
  const clashes = games.flatMap(({ game, claimed }) =>
    claimed
      .filter((name) => games.some((other) => other.game !== game && other.used.includes(name)))
      .map((name) => `${game}: ${name}`),
  );
  assert.deepEqual(clashes, []);
});
