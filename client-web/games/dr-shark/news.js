// Shows news, such as a shark or a completed proof, as a sentence and as an overlay.

import { h, svg } from '../../page/dom.js';
import { formatList } from '../../page/language.js';
import { inlineName, playerOf } from '../../room/players.js';
import { ownersOf } from './panel.js';
import { artwork, designOf, faceUp, picture, pieceOf, proofStrip } from './pieces.js';
import { sound } from './sounds.js';
import { AGENTS, words } from './words.js';

/**
 * @import { Haul, News, Proof, Timeout } from 'protocol'
 * @import { TurnState } from './panel.js'
 */

/** @param {News} news */
export const proofsOf = ({ story }) =>
  story.type === 'searched'
    ? story.proofs
    : story.type === 'served'
      ? [...story.proofs, ...story.their_proofs]
      : [];

/** @param {Haul} haul A handful that sharks spoilt whole is a complete search to the server. */
const endingOf = ({ ending, kept, lost }) =>
  ending === 'complete' && kept.length === 0 && lost?.length ? 'spoilt' : ending;

/** @param {Haul} haul */
const remarksOn = ({ lost = [], not_offered = [] }) => [
  ...(lost.length > 0 ? [words.news.lost(formatList(lost.map((it) => words.categories[it])))] : []),
  ...not_offered.map(({ service, why }) => words.news.notOffered[why](AGENTS[service])),
];

/** @param {News} news */
export const hasRemark = ({ story }) => story.type === 'searched' && remarksOn(story).length > 0;

/** @param {News} news True if it has no overlay, and the room does not tell it either. */
export const needsToast = ({ story }) =>
  story.type === 'withdrew'
    ? Boolean(story.service_lost_by)
    : ['declined', 'missed'].includes(story.type);

/**
 * @param {TurnState} state
 * @param {Timeout} timeout
 */
export function timeoutText({ view }, { spy, task }) {
  const texts = words.timedOut;
  const phrase = task === 'place' ? texts.place : task === 'move' ? texts.move : texts.dive;
  return phrase(inlineName(playerOf(view, spy)));
}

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
        completed(name, story.proofs) +
        remarksOn(story)
          .map((remark) => ` ${remark}`)
          .join('')
      );
    case 'served': {
      const victim = ownersOf(view, game.dossiers[story.from]);
      return (
        words.news[story.gave.length > 0 ? 'swapped' : 'served'](
          name,
          AGENTS[story.service],
          victim,
        ) +
        completed(name, story.proofs) +
        completed(victim, story.their_proofs)
      );
    }
    case 'declined':
      return words.news[story.timed_out ? 'serviceTimedOut' : 'declined'](name);
    case 'withdrew': {
      const loser = story.service_lost_by && inlineName(playerOf(view, story.service_lost_by));
      return words.news.withdrew(name) + (loser ? ` ${words.news.serviceLost(loser)}` : '');
    }
    default:
      return words.news[story.type](name);
  }
}

/** @param {News} news */
export const newsTitle = ({ story }) =>
  story.type === 'searched'
    ? words.endings[endingOf(story)]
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
  const kind =
    story.type === 'served' ? 'served' : endingOf(story) === 'spoilt' ? 'shark' : story.ending;
  const proofs = proofsOf(news).map((proof) => designOf(designs, proof));
  const pieces = story.type === 'served' ? [pieceOf(designs, story.took)] : story.kept;
  const given = story.type === 'served' ? story.gave.map((clue) => pieceOf(designs, clue)) : [];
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
      given.length > 0 && h('b', {}, '⇄'),
      given.map(faceUp),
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
