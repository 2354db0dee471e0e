// After a game: who won, the game's own figures, the tally, the replay and the rematch.

import { GAMES } from '../games/index.js';
import { server } from '../net/server.js';
import { button, fill, h, region } from '../page/dom.js';
import { frame } from '../page/frame.js';
import { icon } from '../page/icons.js';
import { listed, t } from '../page/language.js';
import { linkField, shareButtons } from '../page/share.js';
import { chatSheet } from './chat.js';
import { linkTo } from './invite.js';
import { nextGame } from './next-game.js';
import { badge, named, playerOf } from './people.js';
import { tally } from './tally.js';

/**
 * @import { RoomInfo, View } from 'protocol'
 * @import { Game, Screen } from '../games/index.js'
 * @import { Place } from './room.js'
 */

/**
 * @param {Game} game
 * @param {Place} place
 * @returns {Screen}
 */
export function results(game, place) {
  const [folder, keepsake] = [h('section', 'folder'), h('section', 'sheet keepsake')];
  const [redraw, redrawKeepsake] = [region(folder), region(keepsake)];
  const [again, wins] = [nextGame(place), tally(place)];
  const chat = h('section', 'sheet', chatSheet(place));
  const leave = button('quiet leave', place.leave, icon('leave'), t.leave);
  const sequel = h('div', 'sequel', wins.element, keepsake, chat);

  /** @param {View} view */
  function draw(view) {
    const tab = h('p', 'tab', t.caseNumber, ' ', h('b', 'typed', view.code));
    const solo = place.you && soloOf(view);
    if (!solo) return [tab, ...report(game, view, place.you)];
    solo.load().then(
      ({ soloReport }) => fill(folder, tab, soloReport(view, replayLink(place.info, view))),
      () => fill(folder, tab, report(game, view, place.you)),
    );
    return tab;
  }

  return {
    element: frame('results', folder, sequel, leave, again.element),
    update(view) {
      redraw(view.replay, () => draw(view));
      redrawKeepsake(view.replay, () => replayOffer(place.info, view));
      keepsake.hidden = !view.replay;
      chat.hidden = view.locked && view.players.length === 1;
      [again, wins].forEach((part) => part.update(view));
    },
  };
}

/**
 * @param {Game} game
 * @param {View} view
 * @param {string | null} you
 */
export const report = (game, view, you) => [headline(game, view, you), game.results(view, you)];

/**
 * The game's solo mode, if this was a whole game of it.
 * @param {View} view
 */
function soloOf({ setup, game, locked, players, departed, cut_short }) {
  const solo = GAMES.find(({ kind }) => kind === game?.kind)?.solo;
  const settings = new Map(Object.entries(setup.settings));
  const alone = locked && players.length === 1 && departed.length === 0 && !cut_short;
  const comparable = Object.entries(solo?.settings ?? {}).every(
    ([name, is]) => settings.get(name) === is,
  );
  return alone && comparable ? solo : undefined;
}

/**
 * @param {RoomInfo} info
 * @param {View} view
 */
const replayLink = (info, { replay }) =>
  `${linkTo(info)?.replace(/\/r\/\w+$/, '') ?? location.origin + server.base}/replay/${replay}`;

/**
 * @param {RoomInfo} info
 * @param {View} view
 */
function replayOffer(info, view) {
  const field = linkField(replayLink(info, view), t.replay.link);
  const href = `${server.base}/replay/${view.replay}`;
  return [
    h('h2', {}, t.replay.title),
    h('p', 'help', t.replay.help),
    h('a', { class: 'way', href, target: '_blank' }, icon('play'), t.replay.watch),
    shareButtons(field, t.invite),
    field,
  ];
}

/**
 * @param {import('protocol').Player[]} winners
 * @param {boolean | undefined} asTeam
 * @param {string | null} you
 */
function verdict(winners, asTeam, you) {
  const names = listed(winners.map(named));
  const yours = winners.some(({ id }) => id === you);
  if (winners.length === 0) return t.results.nobody;
  if (winners.length === 1) return yours ? t.results.you : t.results.winner(names);
  if (!asTeam) return t.results.shared(names);
  return yours ? t.results.yourTeam : t.results.team(names);
}

/**
 * @param {Game} game
 * @param {View} view
 * @param {string | null} you
 */
function headline(game, view, you) {
  const winners = (view.game?.winners ?? []).map((id) => playerOf(view, id));
  const words = verdict(winners, game.wonAsTeam?.(view), you);
  const medals = h('div', 'medals', icon('cup'), winners.map(badge));
  return h(
    'div',
    'headline',
    h('p', 'stamp', view.cut_short ? t.results.cutShort : t.results.closed),
    medals,
    h('h1', {}, words),
  );
}
