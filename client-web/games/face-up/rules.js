// The rules in a few lines, as a game's settings make them.

import { h } from '../../page/dom.js';
import { seconds } from '../../page/language.js';
import { variantsOn } from './variants.js';
import { words } from './words.js';

/**
 * @param {import('protocol').FaceUpSettings} settings
 * @param {string[]} aim How the game is won.
 */
export function rulesOf(settings, aim = words.rules.always) {
  const { lockout_ms, forfeit, next_clue } = settings;
  const lines = [
    ...aim,
    ...variantsOn(settings).map((name) => words.variants[name].help),
    lockout_ms > 0 && words.rules.lockout(seconds(lockout_ms)),
    forfeit && words.rules.forfeit,
    words.rules.nextClue[next_clue],
    words.keys,
  ];
  return lines.flatMap((line) => (line ? h('p', {}, line) : []));
}
