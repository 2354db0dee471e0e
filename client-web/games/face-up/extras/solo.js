// The end of a game against the clock: the time, this device's best ones, and a text to share.

import { server } from '../../../net/server.js';
import { reloadIfReachable } from '../../../net/stale-page.js';
import { button, h, setContent } from '../../../page/dom.js';
import { errorText, language, millis, preciseSeconds } from '../../../page/language.js';
import { shareButtons } from '../../../page/share.js';
import { reachNote } from '../../../room/invite.js';
import { bestTimes, playedVariants } from '../best-times.js';
import { withVariants } from '../variants.js';
import { words as gameWords } from '../words.js';
import { words as texts } from './words.js';

/**
 * @param {import('protocol').View} view
 * @param {string} link To the replay.
 */
export function soloReport(view, link) {
  const { game, replay } = view;
  if (game?.kind !== 'face_up' || !replay) return [];
  const [[detective], [standing]] = [game.detectives, game.results];
  if (!detective || !standing) return [];
  const words = texts.solo;
  const ms = detective.total_ms;
  const variants = playedVariants(view);
  const bests = bestTimes(variants);
  const rival = bests.find((run) => run.replay !== replay);
  const [stamp, remark] = !rival
    ? [words.first, words.beatIt]
    : ms < rival.ms
      ? [words.record, words.ahead(preciseSeconds(rival.ms - ms))]
      : [words.over, words.behind(preciseSeconds(ms - rival.ms))];
  const result = [
    `🕵️ ${withVariants(words.title, variants)}`,
    `⏱️ ${gameWords.time(game.races_total, preciseSeconds(ms))}`,
    `⚡ ${words.figures(millis(standing.best_ms ?? 0), standing.wrong_calls)}`,
  ];
  const day = new Intl.DateTimeFormat(language, { dateStyle: 'medium' });
  const rows = bests.map((run, rank) =>
    h(
      'li',
      { 'aria-current': run.replay === replay && 'true' },
      h('span', {}, rank + 1),
      h('b', {}, preciseSeconds(run.ms)),
      h('small', {}, day.format(run.date)),
    ),
  );
  return [
    h(
      'div',
      'headline solo',
      h('p', 'stamp', stamp),
      h('h1', {}, preciseSeconds(ms)),
      h('p', {}, remark),
    ),
    sharing(result, replay, link.replace(/\/replay\/\w+$/, '')),
    h('div', 'bests', h('h2', {}, withVariants(words.bests, variants)), h('ol', {}, rows)),
  ];
}

async function loadChallenges() {
  try {
    const [routes, saved, name] = await Promise.all([
      import('../challenge/routes.js'),
      import('../challenge/saved.js'),
      import('../challenge/maker-name.js'),
    ]);
    return { ...routes, ...saved, ...name };
  } catch {
    await reloadIfReachable();
    return null;
  }
}

/**
 * The result as a text, which ends with the run's challenge once the server has made it.
 * @param {string[]} result
 * @param {string} replay
 * @param {string} site
 */
function sharing(result, replay, site) {
  const words = texts.solo;
  const text = h('textarea', { readonly: true, rows: 5, 'aria-label': words.result });
  const element = h('div', { class: 'share-result', hidden: true });

  async function draw() {
    const parts = await loadChallenges();
    const answer = parts ? await parts.createChallenge(replay) : { failure: 'unreachable' };
    element.hidden = false;
    if ('failure' in answer) {
      text.value = result.join('\n');
      const why = h(
        'p',
        { class: 'error', role: 'alert' },
        words.noLink(errorText(answer.failure)),
      );
      return setContent(
        element,
        text,
        shareButtons(text, words),
        why,
        button('plain', draw, words.retry),
      );
    }
    const { challenge } = answer;
    const link = challenge.link ?? `${site}/c/${challenge.id}`;
    text.value = [...result, `🏁 ${words.dare} ${link}`].join('\n');
    const buttons = shareButtons(text, words);
    const name = parts?.makerName(challenge, replay);
    buttons.onclick = text.oncopy = () => {
      // On an iPhone, a tap on a button does not leave the field.
      name?.save();
      // Every run has a challenge, and the home page lists only those that were sent to somebody.
      parts?.rememberChallenge(challenge);
    };
    const board = h(
      'a',
      { class: 'nav-link', href: `${server.base}/c/${challenge.id}` },
      words.board,
    );
    setContent(
      element,
      h('h2', {}, words.challenge),
      name?.element,
      buttons,
      h('p', 'help', words.how),
      text,
      reachNote(link),
      board,
    );
  }
  draw();
  return element;
}
