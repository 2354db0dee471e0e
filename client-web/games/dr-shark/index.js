// Dr. Shark's entry point. It implements `Game`, from ../index.js.

import { loadAssets } from '../../page/assets.js';
import { h } from '../../page/dom.js';
import { millis, seconds } from '../../page/language.js';
import { clipPaths, picture, proofStrip } from './pieces.js';
import { loadWords, words } from './words.js';

export { lesson } from './lesson.js';
export { mount } from './screen.js';

/** @import { Game } from '../index.js' */

const STYLES = ['pieces.css', 'screen.css', 'pool.css', 'touch.css', 'pages.css'];
document.body.append(clipPaths());

export const prepare = () =>
  Promise.all([loadAssets(import.meta.url, 'art.svg', ...STYLES), loadWords()]);
/** @type {Game['rules']} */
export const rules = async (view) => (await import('./rules.js')).rules(view);
export const illegalMoves = () => words.illegalMoves;

/** @type {Game['results']} */
export let results;
export async function prepareResults() {
  [{ results }] = await Promise.all([
    import('./results.js'),
    loadAssets(import.meta.url, 'results.css'),
  ]);
}

/** @param {import('protocol').View} view */
export const wonAsTeam = ({ game }) =>
  game?.kind === 'dr_shark' &&
  game.dossiers.some(({ spies }) => game.winners.every((id) => spies.includes(id)));

/** @type {Game['scores']} */
export const scores = ({ game }) =>
  new Map(
    game?.kind === 'dr_shark'
      ? game.spies.map(({ player, dossier }) => [player, game.dossiers[dossier]?.score ?? 0])
      : [],
  );

/** @type {Game['inSegment']} */
export const inSegment = ({ game }) =>
  game?.kind === 'dr_shark' && (game.together?.divers ?? [game]).some(({ search }) => search);
export const segmentWords = () => words.segment;

export function preview() {
  const submarine = proofStrip(
    {
      proof: 'submarine',
      category: 'plans',
      shapes: ['flat_pointed', 'pointed_round', 'round_round', 'round_flat'],
    },
    [1, 0, 1, 1],
  );
  return h(
    'div',
    {},
    h('div', { class: 'shark-preview', 'aria-hidden': 'true' }, submarine, picture('jaws')),
    h('p', {}, words.summary),
    h('p', 'help', words.facts),
  );
}

/** @type {Game['settings']} */
export function settings() {
  const { search, think, teams, touch, rounds, team, lagCap, pace } = words.settings;
  return {
    search_s: { ...search, show: (s) => seconds(s * 1000) },
    think_s: { ...think, show: (s) => (s === 0 ? think.endless : seconds(s * 1000)) },
    pace: { ...pace, show: (/** @type {'turns' | 'together'} */ name) => pace[name] },
    teams,
    touch: { ...touch, show: (/** @type {'blind' | 'clear'} */ sense) => touch[sense] },
    rounds,
    team: {
      ...team,
      // It is only a request. The forecast shows the real teams.
      unlisted: true,
      offered: (view) => Boolean(view.forecast?.teams.length),
      allows: (team, view) => team <= (view.forecast?.teams.length ?? 0),
    },
    lag_cap_ms: { ...lagCap, show: millis },
  };
}

/** @type {Game['advice']} */
export function advice({ setup, players }) {
  if (setup.game !== 'dr_shark' || setup.settings.teams || players.length !== 4) return [];
  return [{ ...words.suggestTeams, command: { type: 'configure', settings: { teams: true } } }];
}
