// The pace of the printed game: one spy acts, and news covers the panel between turns.

import { h, setContent, svg } from '../../page/dom.js';
import { toast } from '../../page/screen.js';
import { endingOf, newsText, newsTitle, remarksOn } from './news.js';
import { artwork, designOf, faceUp, picture, pieceOf, proofStrip } from './pieces.js';
import { sound } from './sounds.js';
import { panelFor, turnText } from './task.js';

/**
 * @import { News } from 'protocol'
 * @import { Pace, ScreenParts, TurnState } from './panel.js'
 */

const NEWS_MS = 2200;
const PROOF_MS = 1200;
/** News ignores taps for this long, as the player may still be tapping when a search ends. */
const UNSKIPPABLE_MS = 400;

/** @param {News} news */
const proofsOf = ({ story }) =>
  story.type === 'searched'
    ? story.proofs
    : story.type === 'served'
      ? [...story.proofs, ...story.their_proofs]
      : [];

/** @param {News} news */
const hasRemark = ({ story }) => story.type === 'searched' && remarksOn(story).length > 0;

/** @param {News} news True if it has no overlay, and the room does not tell it either. */
const needsToast = ({ story }) =>
  story.type === 'withdrew'
    ? Boolean(story.service_lost_by)
    : ['declined', 'missed'].includes(story.type);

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
function newsOverlay(state, news) {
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

/**
 * @param {ScreenParts} screenParts
 * @returns {Pace}
 */
export function pace({ now, element, holder, overlay }) {
  /** @type {{ from: number, until: number } | null} On the game clock. */
  let newsShown = null;

  function hideNews() {
    newsShown = null;
    setContent(overlay);
    holder.inert = false;
  }

  overlay.onclick = () => newsShown && now() - newsShown.from > UNSKIPPABLE_MS && hideNews();
  return {
    follow: ({ game }) => game,
    panelFor,
    turnText,
    dismiss: hideNews,
    playChanges(_, state, fresh) {
      for (const item of fresh) {
        const drawn = newsOverlay(state, item);
        if (!drawn || element.hasAttribute('data-practising')) continue;
        setContent(overlay, drawn);
        holder.inert = true;
        const extras = Number(proofsOf(item).length > 0) + Number(hasRemark(item));
        newsShown = { from: now(), until: now() + NEWS_MS + extras * PROOF_MS };
      }
      for (const item of fresh.filter(needsToast)) toast(newsText(state, item));
      return [];
    },
    update({ mine, game }) {
      if (mine && (game.turn?.task === 'dive' || game.search)) hideNews();
    },
    tick() {
      // Each view corrects the clock a little. Only a large step back means a replay was rewound.
      if (newsShown && (now() > newsShown.until || now() < newsShown.from - NEWS_MS)) hideNews();
    },
  };
}
