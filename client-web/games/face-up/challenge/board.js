// A challenge's board: everybody's first try, quickest first, and the link that invites more.

import { navigate, server } from '../../../net/server.js';
import { button, h, iconButton, redrawer } from '../../../page/dom.js';
import { icon } from '../../../page/icons.js';
import { preciseSeconds, t } from '../../../page/language.js';
import { toast } from '../../../page/screen.js';
import { linkField, shareButtons } from '../../../page/share.js';
import { askToConfirm } from '../../../page/stray-input.js';
import { reachNote } from '../../../room/invite.js';
import { inlineName, nameTag } from '../../../room/players.js';
import { words as gameWords } from '../words.js';
import { removeLine } from './routes.js';
import { forgetChallenge, makersLine } from './saved.js';
import { failureText, words } from './words.js';

/** @import { Challenge, ChallengeLine } from 'protocol' */

/** @param {Challenge} challenge */
export function challengeLink(challenge) {
  const link = challenge.link ?? `${location.origin}${server.base}/c/${challenge.id}`;
  const field = linkField(link, words.board.link);
  return [shareButtons(field, t.invite), field, makersLine(challenge)?.yours && reachNote(link)];
}

/**
 * @param {() => void} refresh Called once a line has been removed.
 * @param {boolean} withLink
 */
export function challengeBoard(refresh, withLink) {
  const element = h('section', { class: 'sheet challenge-board', hidden: true });
  const redraw = redrawer(element);

  /**
   * @param {Challenge} challenge
   * @param {ChallengeLine} line
   */
  async function remove({ id }, line) {
    const isWhole = line.number === 0;
    if (
      !askToConfirm(
        isWhole ? words.board.confirmDelete : words.board.confirmRemove(inlineName(line)),
      )
    )
      return;
    const answer = await removeLine(id, line.number);
    if ('failure' in answer) return toast(failureText(answer.failure));
    if (!isWhole) return refresh();
    forgetChallenge(id);
    navigate('/');
    toast(words.board.deleted);
  }

  /**
   * @param {Challenge} challenge
   * @param {ChallengeLine} line
   */
  function row(challenge, line) {
    const { number, yours, run, replay } = line;
    const rank = run && challenge.lines.findIndex((it) => it.run?.ms === run.ms) + 1;
    const notes = [
      yours && t.seats.you,
      number === 0 ? words.board.maker : run && words.racesWon(run.races_won),
      run && run.wrong_calls > 0 && words.misses(run.wrong_calls),
      !run && (line.is_running ? words.board.running : words.board.givenUp),
    ];
    const [name, href] = [inlineName(line), `${server.base}/replay/${replay}`];
    const label = words.board.replay(name);
    return h(
      'li',
      { class: 'seat', 'data-subject': number, 'aria-current': yours && 'true' },
      h('span', 'place', rank),
      h('div', 'who', nameTag(line), h('small', {}, notes.filter(Boolean).join(' · '))),
      run?.too_quick && h('abbr', { title: gameWords.finish.tooQuick }, '?!'),
      run && h('b', {}, preciseSeconds(run.ms)),
      replay &&
        h(
          'a',
          { class: 'nav-link', href, target: '_blank', 'aria-label': label, title: label },
          icon('play'),
        ),
      makersLine(challenge)?.yours &&
        (number === 0
          ? challenge.lines.length > 1 && h('span', 'no-control')
          : iconButton(icon('close'), words.board.remove(name), () => remove(challenge, line))),
    );
  }

  /** @param {Challenge} challenge */
  function draw(challenge) {
    const maker = makersLine(challenge);
    const isAnyTooQuick = challenge.lines.some(({ run }) => run?.too_quick);
    return [
      h('h2', {}, words.board.title),
      h(
        'ol',
        {},
        challenge.lines.map((line) => row(challenge, line)),
      ),
      challenge.lines.length === 1 && h('p', 'help', words.board.nobodyYet),
      isAnyTooQuick && h('p', 'help', `?! ${words.board.tooQuick}`),
      ...(withLink ? challengeLink(challenge) : []),
      maker?.yours && button('link', () => remove(challenge, maker), words.board.delete),
    ];
  }

  return {
    element,
    /** @param {Challenge} challenge */
    update(challenge) {
      element.hidden = false;
      redraw(challenge, () => draw(challenge));
    },
  };
}
