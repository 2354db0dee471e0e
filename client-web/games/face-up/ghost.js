// In a challenge, one player is a ghost: the recording of the maker's run.

import { words } from './words.js';

/** @import { View } from 'protocol' */

/**
 * @param {View} view
 * @param {string} id
 */
export const isGhost = ({ game }, id) => game?.kind === 'face_up' && game.recorded === id;

/**
 * The server gives the ghost its maker's name, and the maker may be the one who plays against it.
 * @param {View} view
 * @returns {View}
 */
export function withGhostNamed(view) {
  if (!view.players.some(({ id }) => isGhost(view, id))) return view;
  const players = view.players.map((player) =>
    isGhost(view, player.id) ? { ...player, name: words.ghostOf(player.name) } : player,
  );
  return { ...view, players };
}
