// Recognises a game against the clock.

import { GAMES } from '../games/index.js';

/** @import { View } from 'protocol' */

/**
 * The game's solo mode, if the room is set up for it.
 * @param {View} view
 */
export function soloMode({ setup, game, locked }) {
  const solo = GAMES.find(({ kind }) => kind === game?.kind)?.solo;
  const settings = new Map(Object.entries(setup.settings));
  const comparable = Object.entries(solo?.settings ?? {}).every(
    ([name, is]) => settings.get(name) === is,
  );
  return locked && comparable ? solo : undefined;
}

/**
 * The game's solo mode, if this player has finished a whole game of it, alone and unaided.
 * @param {View} view
 * @param {string | null} you
 */
export function finishedSolo(view, you) {
  const { phase, game, cut_short, stood_in } = view;
  const whole = phase === 'finished' && !cut_short && stood_in.length === 0;
  const solo = whole && you && game?.winners.includes(you) ? soloMode(view) : undefined;
  return solo?.wasAlone(view) ? solo : undefined;
}
