// Recognises a finished game against the clock.

import { GAMES } from '../games/index.js';

/**
 * The game's solo mode, if this player has finished a whole game of it, alone and unaided.
 * @param {import('../games/index.js').Game} game
 * @param {import('protocol').View} view
 * @param {string | null} you
 */
export function finishedSolo(game, view, you) {
  const { setup, locked, cut_short, stood_in } = view;
  const settings = new Map(Object.entries(setup.settings));
  const required = GAMES[setup.game].soloSettings ?? {};
  const comparable = Object.entries(required).every(([name, is]) => settings.get(name) === is);
  const won = you !== null && view.game?.winners.includes(you);
  const counts = won && locked && comparable && !cut_short && stood_in.length === 0;
  return counts && game.scores(view).size === 1 ? game.solo : undefined;
}
