// Shows news, such as a shark or a completed proof, as a sentence and as an overlay.

import { h, svg } from '../../page/dom.js';
import { formatList } from '../../page/language.js';
import { inlineName, playerOf } from '../../room/players.js';
import { ownersOf } from './panel.js';
import { artwork, designOf, faceUp, picture, pieceOf, proofStrip } from './pieces.js';
import { sound } from './sounds.js';
import { AGENTS, words } from './words.js';

/**
 * @import { News, Proof } from 'protocol'
 * @import { TurnState } from './panel.js'
 */

/** @param {News} news */
export const proofsOf = ({ story }) =>
  story.type === 'searched'
    ? story.proofs
    : story.type === 'served'
      ? [...story.proofs, ...story.their_proofs]
      : [];

/**
 * @param {TurnState} state
 * @param {News} news
 */
export function newsText({ view, game }, { spy, story }) {
  const name = inlineName(playerOf(view, spy));
  /**
   * @param {string} who
   * @param {Proof[]} proofs
   */
  const completed = (who, proofs) =>
    proofs.length > 0
      ? ` ${words.news.completed(who, formatList(proofs.map((proof) => words.proofs[proof])))}`
      : '';
  switch (story.type) {
    case 'searched':
      return (
        words.news.searched(name, story.kept.length, story.sector.toUpperCase()) +
        completed(name, story.proofs)
      );
    case 'served': {
      const victim = ownersOf(view, game.dossiers[story.from]);
      return (
        words.news.served(name, AGENTS[story.service], victim) +
        completed(name, story.proofs) +
        completed(victim, story.their_proofs)
      );
    }
    default:
      return words.news[story.type](name);
  }
}

/** @param {News} news */
export const newsTitle = ({ story }) =>
  story.type === 'searched'
    ? words.endings[story.ending]
    : story.type === 'served'
      ? AGENTS[story.service]
      : '';

const clapperboard = () =>
  svg(
    'svg',
    { class: 'picture', viewBox: '0 0 100 100', 'aria-hidden': 'true' },
    artwork('slate'),
    artwork('clapper', { class: 'clapper' }),
  );

/**
 * Draws the overlay for a news item and plays its sound. Null if the item has only a sentence.
 * @param {TurnState} state
 * @param {News} news
 */
export function newsOverlay(state, news) {
  const { story } = news;
  const { designs } = state.game;
  if (story.type !== 'searched' && story.type !== 'served') return null;
  const kind = story.type === 'served' ? 'served' : story.ending;
  const proofs = proofsOf(news).map((proof) => designOf(designs, proof));
  const pieces = story.type === 'served' ? [pieceOf(designs, story.took)] : story.kept;
  const emblem =
    story.type === 'served'
      ? picture(story.service)
      : kind === 'shark'
        ? picture('jaws')
        : kind === 'clap'
          ? clapperboard()
          : kind === 'mistake' && h('span', 'wrong-pieces', story.returned.map(faceUp));
  sound(
    kind === 'shark' || kind === 'clap' || kind === 'mistake' ? kind : 'kept',
    news.spy === state.you,
  );
  if (proofs.length > 0) sound('proof');
  return h(
    'div',
    { class: 'news', 'data-kind': kind, '--proofs': proofs.length, 'aria-hidden': 'true' },
    h('div', 'news-title', emblem, h('strong', {}, newsTitle(news))),
    h(
      'div',
      'kept-pieces',
      pieces.map(faceUp),
      story.type === 'searched' && story.points > 0 && h('b', {}, `+${story.points}`),
    ),
    proofs.length > 0 &&
      h(
        'div',
        'assembled',
        proofs.map((design) => proofStrip(design)),
      ),
    h('p', {}, newsText(state, news)),
  );
}
