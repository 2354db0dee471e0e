// The pace at which everybody dives at once. The screen follows one diver: the player, and after
// they surface, another of their choice. A wide screen that only watches shows them all.

import { loadAssets } from '../../../page/assets.js';
import { h, redrawer, setContent, setProps } from '../../../page/dom.js';
import { formatList } from '../../../page/language.js';
import { toast } from '../../../page/screen.js';
import { inlineName, playerOf } from '../../../room/players.js';
import { newsText } from '../news.js';
import { lazyPanel } from '../on-demand.js';
import { sound } from '../sounds.js';
import { panelFor, turnText } from '../task.js';
import { words } from '../words.js';
import { diversOf, diverStrip, isUnder, searchPanel } from './divers.js';
import { diveEvents } from './events.js';
import { haulColumns, leadChange, standing } from './hauls.js';
import { loadWords, togetherWords } from './words.js';

/**
 * @import { DrSharkView } from 'protocol'
 * @import { Pace, PanelMaker, ScreenParts, TurnState } from '../panel.js'
 */

const sideBySide = lazyPanel(async () => {
  const styles = loadAssets(import.meta.url, 'side-by-side.css');
  return (await Promise.all([import('./side-by-side.js'), styles]))[0].sideBySide;
});
const WIDE = matchMedia('(min-width: 900px) and (min-height: 500px)');

/** @param {DrSharkView} game */
const isDiving = (game) => diversOf(game).some(({ search }) => search);
/** @param {Pick<TurnState, 'game' | 'you'>} state */
const ownDiver = ({ game, you }) => diversOf(game).find(({ spy }) => spy === you);
/** @param {TurnState} state */
const showsAll = (state) => isDiving(state.game) && !ownDiver(state) && WIDE.matches;

/**
 * @param {TurnState} state
 * @param {string[]} ids
 */
const namesOf = ({ view }, ids) => formatList(ids.map((id) => inlineName(playerOf(view, id))));

/** @param {TurnState} state The sector that the player has chosen, or been given. */
function ownSector({ view, game, you }) {
  const own = view.me?.game;
  const given = game.spies.find(({ player }) => player === you)?.space?.sector;
  const chosen = own?.kind === 'dr_shark' ? own.chosen : null;
  return { sector: chosen ?? given, isSecret: Boolean(chosen) };
}

/** @param {TurnState} state Whom the round waits for. */
function awaited(state) {
  const withTask = (/** @type {string} */ task) =>
    diversOf(state.game).flatMap(({ spy, turn }) => (turn?.task === task ? [spy] : []));
  const [choosers, hiring] = [withTask('move'), withTask('service')];
  // The line has room for one sentence, and two names.
  if (hiring.length > 0) return words.theirs.service(namesOf(state, hiring));
  if (choosers.length > 2) return togetherWords.manyChoosing(choosers.length);
  return choosers.length > 0 ? togetherWords.choosing(namesOf(state, choosers)) : '';
}

/** @param {TurnState} state */
function headline(state) {
  const { game, mine } = state;
  if (showsAll(state)) return togetherWords.allDive;
  if (mine && game.search?.forgiven) return `${turnText(state)} · ${togetherWords.lastChance}`;
  if (game.search || (mine && game.turn?.task === 'service')) return turnText(state);
  const { lost, came_from } = ownDiver(state) ?? {};
  if (mine && lost) {
    const winners = game.spies.filter(({ space }) => space?.sector === lost);
    return togetherWords.lost(
      lost.toUpperCase(),
      namesOf(
        state,
        winners.map(({ player }) => player),
      ),
    );
  }
  if (mine)
    return came_from ? togetherWords.chooseAnother(came_from.toUpperCase()) : togetherWords.choose;
  const { sector, isSecret } = ownSector(state);
  if (isChoosing(state) && sector)
    return togetherWords[isSecret ? 'chosen' : 'placed'](sector.toUpperCase());
  return awaited(state) || words.over;
}

/** @param {TurnState} state False after the last dive, when pawns stay where they are. */
const isChoosing = ({ view, game }) =>
  view.phase === 'playing' &&
  !isDiving(game) &&
  (game.round < game.rounds ||
    diversOf(game).some(({ turn, came_from }) => came_from || turn?.task === 'move'));

/** @param {TurnState} state */
function choiceOf(state) {
  const { game, you, mine } = state;
  const priority = game.together?.priority ?? [];
  if (mine)
    return { note: togetherWords.priority(priority.indexOf(you ?? '') + 1, priority.length) };
  return { sector: ownSector(state).sector, note: ownDiver(state) ? awaited(state) : words.goal };
}

/**
 * @param {ScreenParts} screenParts
 * @returns {Promise<Pace>}
 */
export async function pace(screenParts) {
  await Promise.all([loadAssets(import.meta.url, 'together.css'), loadWords()]);
  const { element, dossierList, redraw } = screenParts;
  /** @type {string | undefined} */
  let watched;
  /** @type {string | null} Why the lead changed, until the scores change again. */
  let change = null;
  const events = diveEvents(screenParts);
  const strip = diverStrip((spy) => ((watched = spy), events.clear(), redraw()));
  const [lead, columns] = [h('p', 'lead'), h('ul', { 'aria-label': togetherWords.hauls })];
  const [redrawLead, redrawColumns] = [redrawer(lead), redrawer(columns)];
  const latest = h('p', 'latest');
  const hauls = h('div', 'hauls', lead, latest, columns);
  const besideDossiers = h('li');
  element.append(strip.element);
  // The hauls are put back each time that the dossiers are drawn, which would restart their animations.
  hauls.onanimationend = ({ target }) =>
    /** @type {HTMLElement} */ (target).style.setProperty('animation', 'none');

  /** @type {PanelMaker} */
  const haulsPanel = () => {
    const panel = h('div', 'hauls-panel');
    return { element: panel, update: () => void (panel.contains(hauls) || panel.append(hauls)) };
  };
  const hasHauls = (/** @type {TurnState} */ { game }) =>
    !isDiving(game) && Boolean(game.together?.hauls.length);
  /** The hauls take the panel's place for somebody who has no sector to choose. */
  const haulsFillPanel = (/** @type {TurnState} */ state) =>
    hasHauls(state) && !state.mine && !(ownDiver(state) && isChoosing(state));

  /** @param {TurnState} state */
  function drawHauls(state) {
    const { game } = state;
    const text = change ?? standing(state);
    redrawLead(text, () => text);
    setProps(lead, { 'data-changed': Boolean(change) });
    const scores = game.dossiers.map(({ score }) => score);
    redrawColumns([game.together?.hauls, scores], () => haulColumns(state));
    if (!hasHauls(state) || haulsFillPanel(state)) return besideDossiers.remove();
    if (!besideDossiers.contains(hauls)) besideDossiers.append(hauls);
    if (!dossierList.contains(besideDossiers)) dossierList.prepend(besideDossiers);
  }

  return {
    follow(state) {
      const { game } = state;
      const [own, under] = [ownDiver(state), diversOf(game).filter(isUnder)];
      const other = under.find(({ spy }) => spy === watched) ?? under[0];
      const diver = own && (isUnder(own) || !other) ? own : other;
      watched = other && diver === other ? other.spy : undefined;
      return { ...game, turn: diver?.turn ?? null, search: diver?.search ?? null };
    },
    panelFor(state) {
      if (showsAll(state)) return sideBySide.make;
      if (state.game.search) return searchPanel(state);
      return haulsFillPanel(state) ? haulsPanel : panelFor(state);
    },
    turnText: headline,
    dismiss: events.clear,
    playChanges(old, state, fresh) {
      const { game } = state;
      const scores = (/** @type {DrSharkView} */ it) =>
        it.dossiers.map(({ score }) => score).join();
      const isNext = [0, 1].includes(game.round - old.game.round);
      if (scores(game) !== scores(old.game)) change = isNext ? leadChange(old.game, state) : null;
      if (isDiving(game)) change = null;
      for (const item of fresh) {
        // A toast covers the hourglass, so it is kept for what happens to one's own dossier.
        const { spy, story } = item;
        const concerned = [
          spy,
          ...(story.type === 'served' ? (game.dossiers[story.from]?.spies ?? []) : []),
        ];
        if (concerned.includes(state.you ?? '')) toast(newsText(state, item));
        if (story.type === 'served') sound('kept', concerned.includes(state.you ?? ''));
        setContent(latest, newsText(state, item));
      }
      if (isDiving(game)) setContent(latest);
      if (isDiving(game)) return events.play(old, state);
      if (!isDiving(old.game)) {
        const lostNow = state.mine && ownDiver(state)?.lost !== ownDiver(old)?.lost;
        if (!lostNow || !old.mine) return [];
        sound('turn', true);
        return [headline(state)];
      }
      events.clear();
      const all = game.together?.hauls ?? [];
      const own = all.find(({ spy }) => spy === state.you);
      const wasLast = old.mine && own && (own.ending === 'shark' || own.ending === 'mistake');
      sound(wasLast ? /** @type {'shark' | 'mistake'} */ (own.ending) : 'clap', Boolean(old.mine));
      if (all.some(({ proofs }) => proofs.length > 0)) sound('proof');
      dossierList.scrollTop = 0;
      const told = all.map(({ spy, ...haul }) =>
        newsText(state, { number: 0, spy, story: { type: 'searched', ...haul } }),
      );
      return [...told, change ?? standing(state)];
    },
    update(state) {
      const all = showsAll(state);
      if (!ownDiver(state) && WIDE.matches) sideBySide.preload();
      const others = diversOf(state.game).filter(({ spy, search }) => search && spy !== state.you);
      strip.update(state, all || element.hasAttribute('data-practising') ? [] : others);
      setProps(element, {
        'data-together': all ? 'all' : strip.element.hidden ? 'between' : 'strip',
      });
      state.choice = choiceOf(state);
      drawHauls(state);
    },
    tick: events.tick,
  };
}
