// Puts news, such as a shark or a completed proof, into sentences.

import { formatList } from '../../page/language.js';
import { inlineName, playerOf } from '../../room/players.js';
import { ownersOf } from './panel.js';
import { AGENTS, words } from './words.js';

/**
 * @import { Haul, News, Proof, Timeout } from 'protocol'
 * @import { TurnState } from './panel.js'
 */

/**
 * A handful that sharks spoilt whole is a complete search to the server.
 * @param {Pick<Haul, 'ending' | 'kept' | 'lost'>} haul
 * @returns {Haul['ending'] | 'spoilt'}
 */
export const endingOf = ({ ending, kept, lost }) =>
  ending === 'complete' && kept.length === 0 && lost?.length ? 'spoilt' : ending;

/** @param {Pick<Haul, 'lost' | 'not_offered'>} haul */
export const remarksOn = ({ lost = [], not_offered = [] }) => [
  ...(lost.length > 0 ? [words.news.lost(formatList(lost.map((it) => words.categories[it])))] : []),
  ...not_offered.map(({ service, why }) => words.news.notOffered[why](AGENTS[service])),
];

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
    case 'unserved':
      return `${words.news.unserved(name)} ${remarksOn(story).join(' ')}`;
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
