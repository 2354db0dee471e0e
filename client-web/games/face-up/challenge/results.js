// The end of a try: the two times, the races won, and then the board.

import { navigate } from '../../../net/server.js';
import { button, h, redrawer } from '../../../page/dom.js';
import { millis, preciseSeconds } from '../../../page/language.js';
import { pageLayout } from '../../../page/layout.js';
import { badge, inlineName, nameTag, playerOf } from '../../../room/players.js';
import { withGhostNamed } from '../ghost.js';
import { challengeBoard } from './board.js';
import { followChallenge } from './follow.js';
import { saveTabTry, tabTry } from './saved.js';
import { words } from './words.js';

/** @import { FaceUpView, View } from 'protocol' */

/**
 * @param {string} id
 * @param {import('../../../room/room-screens.js').RoomContext} room
 * @returns {import('../../index.js').Screen}
 */
export function tryResults(id, room) {
  const { code, replay } = room.view();
  // Only a room's first game counts, so any that follows is practice.
  if (tabTry(id)?.counts) saveTabTry(id, { code, counts: false, counted: replay });
  const counts = tabTry(id)?.counted === replay;
  const [folder, standing] = [
    h('section', 'folder'),
    h('p', { class: 'try-standing', role: 'status' }),
  ];
  const [redraw, redrawStanding] = [redrawer(folder), redrawer(standing)];
  const board = challengeBoard(() => refresh(), true);
  const refresh = followChallenge(id, room.closed, (answer) => {
    if ('failure' in answer) {
      if (answer.failure !== 'no_such_challenge') return;
      board.element.hidden = true;
      return redrawStanding(null, () => words.missing.title);
    }
    board.update(answer.challenge);
    const times = answer.challenge.lines.flatMap(({ run }) => run?.ms ?? []);
    const own = answer.challenge.lines.find(({ yours }) => yours)?.run;
    const text = !counts
      ? words.results.notCounted
      : own && words.results.place(times.indexOf(own.ms) + 1, times.length);
    redrawStanding(text, () => text);
  });
  const actions = h(
    'div',
    'start-bar',
    button('primary', () => room.send({ type: 'start' }), words.practise),
    button('quiet', () => navigate(`/c/${id}`), words.back),
  );
  return {
    element: pageLayout('challenge try-results', folder, board.element, actions),
    update(view) {
      const { game } = view;
      if (game?.kind !== 'face_up') return;
      redraw(view.replay, () => [
        h('p', 'tab', 'Face Up'),
        h(
          'div',
          'headline',
          h('p', 'stamp', counts ? words.challenge : words.practice),
          h('h1', {}, outcome(view, game, room.you)),
        ),
        !view.cut_short && times(withGhostNamed(view), game),
        standing,
      ]);
    },
  };
}

/**
 * @param {View} view
 * @param {FaceUpView} game
 * @param {string | null} you
 */
function outcome(view, { detectives, recorded }, you) {
  const [own, ghost] = [you, recorded].map((id) => detectives.find(({ player }) => player === id));
  if (view.cut_short || !own || !ghost) return words.results.givenUp;
  const maker = inlineName(playerOf(view, ghost.player));
  const lead = ghost.total_ms - own.total_ms;
  if (lead === 0) return words.results.tie(maker);
  const gap = Math.abs(lead) < 10 ? millis(Math.abs(lead)) : preciseSeconds(Math.abs(lead));
  return (lead > 0 ? words.results.won : words.results.lost)(maker, gap);
}

/**
 * @param {View} view
 * @param {FaceUpView} game
 */
function times(view, { detectives, results, recorded, winners, races_done }) {
  const ghost = results.find(({ player }) => player === recorded);
  const own = results.find(({ player }) => player !== recorded);
  // A ghost never forfeits, so each race that it won is a card still held, stolen back, or defended.
  const ghostWins = ghost && own ? ghost.cards + own.steals + ghost.defences : 0;
  const rows = detectives
    .toSorted((a, b) => a.total_ms - b.total_ms)
    .map(({ player: id, total_ms }) => {
      const player = playerOf(view, id);
      return h(
        'li',
        {
          'data-mark': player.mark,
          'data-ghost': id === recorded,
          'data-won': winners.includes(id),
        },
        h('div', {}, badge(player), nameTag(player)),
        h('b', {}, preciseSeconds(total_ms)),
        h('small', {}, words.racesWon(id === recorded ? ghostWins : races_done - ghostWins)),
      );
    });
  return h('ol', 'two-times', rows);
}
