// On the home page: this device's challenges, and its best times in each variant.

import { soloTimes } from '../../../later/home-lists.js';
import { server } from '../../../net/server.js';
import { h, iconButton, setContent } from '../../../page/dom.js';
import { icon } from '../../../page/icons.js';
import { preciseSeconds } from '../../../page/language.js';
import { ask } from '../../../page/stray-input.js';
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

function challengeList() {
  const element = h('section', 'sheet saved-rooms saved-challenges');
  function draw() {
    const rows = savedChallenges().map((saved) => challengeRow(saved, draw));
    const [first, rest] = [rows.slice(0, CHALLENGES_SHOWN), rows.slice(CHALLENGES_SHOWN)];
    const open = element.querySelector('details')?.open;
    element.hidden = rows.length === 0;
    setContent(
      element,
      h('h2', {}, words.saved.title),
      h('ul', {}, first),
      rest.length > 0 &&
        h('details', { open }, h('summary', {}, words.saved.more(rest.length)), h('ul', {}, rest)),
    );
  }
  draw();
  return element;
}

/**
 * @param {import('../challenge/saved.js').SavedChallenge} saved
 * @param {() => void} redraw
 */
function challengeRow({ id, maker, races, ms, variants }, redraw) {
  const title = maker === null ? words.saved.yours : words.saved.from(inlineName({ name: maker }));
  const run = withVariants(gameWords.time(races, preciseSeconds(ms)), variants);
  const remove = () => ask(words.saved.confirmRemove) && (forgetChallenge(id), redraw());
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
