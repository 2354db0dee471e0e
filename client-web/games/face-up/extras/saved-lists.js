// On the home page: this device's challenges, and its best times in each variant.

import { replayLink } from '../../../extras/history.js';
import { foldedList } from '../../../extras/home-lists.js';
import { server } from '../../../net/server.js';
import { h, iconButton } from '../../../page/dom.js';
import { icon } from '../../../page/icons.js';
import { language, preciseSeconds } from '../../../page/language.js';
import { askToConfirm } from '../../../page/stray-input.js';
import { inlineName } from '../../../room/players.js';
import { bestTimes, COMBINATIONS } from '../best-times.js';
import { forgetChallenge, savedChallenges } from '../challenge/saved.js';
import { variantNames, withVariants } from '../variants.js';
import { loadWords as loadGameWords, words as gameWords } from '../words.js';
import { loadWords, words } from './words.js';

/** The rest are folded away. */
const CHALLENGES_SHOWN = 3;

export async function savedLists() {
  await Promise.all([loadWords(), loadGameWords()]);
  const times = COMBINATIONS.flatMap((variants) => {
    const runs = bestTimes(variants);
    return runs.length > 0 ? soloTimes(runs, variantNames(variants)) : [];
  });
  return savedChallenges().length > 0 ? [challengeList(), ...times] : times;
}

const challengeList = () =>
  foldedList('saved-rooms saved-challenges', words.saved, CHALLENGES_SHOWN, (redraw) =>
    savedChallenges().map((saved) => challengeRow(saved, redraw)),
  );

/**
 * @param {import('../challenge/saved.js').SavedChallenge} saved
 * @param {() => void} redraw
 */
function challengeRow({ id, maker, races, ms, variants }, redraw) {
  const title = maker === null ? words.saved.yours : words.saved.from(inlineName({ name: maker }));
  const run = withVariants(gameWords.time(races, preciseSeconds(ms)), variants);
  const remove = () => askToConfirm(words.saved.confirmRemove) && (forgetChallenge(id), redraw());
  return h(
    'li',
    { class: 'seat', 'data-subject': id },
    h(
      'a',
      { class: 'who', href: `${server.base}/c/${id}` },
      h('b', {}, title),
      h('small', {}, run),
    ),
    iconButton(icon('close'), words.saved.remove(`${title}, ${run}`), remove),
  );
}

/**
 * @param {{ replay: string, ms: number, date: number }[]} runs Quickest first.
 * @param {string} variant Empty for the usual game.
 */
function soloTimes(runs, variant) {
  const rows = runs.map(({ replay, ms, date }) =>
    h(
      'li',
      'seat',
      h('b', {}, preciseSeconds(ms)),
      h('small', 'who', new Date(date).toLocaleDateString(language, { dateStyle: 'medium' })),
      replayLink(replay, preciseSeconds(ms)),
    ),
  );
  const title = h('h2', {}, words.saved.times, variant && ` · ${variant}`);
  return h('section', 'sheet home-list solo-times', title, h('ol', {}, rows));
}
