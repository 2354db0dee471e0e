// The game's screen: whose turn it is, the panel for that task, and the dossiers.

import { dress, fill, h, region } from '../../page/dom.js';
import { speak } from '../../page/screen.js';
import { badge, named, playerOf } from '../../room/people.js';
import { blindSearch, blindWatch } from './blind.js';
import { dossiers } from './dossiers.js';
import { glove, handSender } from './hand.js';
import { handful } from './handful.js';
import { heap } from './heap.js';
import { hourglass } from './hourglass.js';
import { headline, moment, proofsOf, tell } from './moments.js';
import { nameOf } from './pieces.js';
import { pool } from './pool.js';
import { service } from './service.js';
import { sound } from './sounds.js';
import { words } from './words.js';

/** @import { Controls, Panel, Scene } from './scene.js' */

const TICK_MS = 50;
const MOMENT_MS = 2200;
const PROOF_MS = 1200;
/** A finger that was busy when the search ended must not brush the moment away. */
const UNSKIPPABLE_MS = 400;

const covered = () => ({ element: h('p', 'covered', words.covered), update() {} });

/**
 * @param {Scene} scene
 * @returns {(controls: Controls, scene: Scene) => Panel}
 */
function panelFor({ game: { search, turn }, mine }) {
  if (!search) return mine && turn?.task === 'service' ? service : pool;
  if (search.covered_until !== null) return covered;
  if (search.sector === 'd') return handful;
  if (search.sector === 'e') return heap;
  return mine ? blindSearch : blindWatch;
}

/** @param {Scene} scene */
function callOf({ view, game: { turn, search }, mine }) {
  if (!turn) return words.over;
  const name = named(playerOf(view, turn.spy));
  if (!search) return mine ? words.yours[turn.task] : words.theirs[turn.task](name);
  const method = `${search.sector.toUpperCase()} · ${words.sectors[search.sector].name}`;
  return mine ? method : `${words.theirs.search(name)} ${method}`;
}

/** @type {import('../index.js').Game['mount']} */
export function mount(stage) {
  const { you, now, closed } = stage;
  const [progress, call, holder, overlay] = [
    h('p', 'progress'),
    h('div', 'call'),
    h('div', 'panel'),
    h('div'),
  ];
  const files = h('ul', {
    class: 'dossiers shrink-to-fit',
    tabindex: 0,
    'aria-label': words.dossier.all,
  });
  const [redrawProgress, redrawCall, redrawFiles] = [region(progress), region(call), region(files)];
  const front = h('div', { class: 'stage', tabindex: -1 }, holder, overlay);
  const [clock, hand, showHand] = [hourglass(), glove(front), handSender(stage)];
  const element = h('div', 'dr-shark', h('div', 'callout', call, clock.element), front, files);
  front.append(hand.element);
  /** @type {Scene | undefined} */
  let scene;
  /** @type {{ make: unknown, key: string, panel: Panel, life: AbortController } | undefined} */
  let shown;
  /** @type {{ from: number, until: number } | null} On the game clock. */
  let showing = null;

  function endMoment() {
    showing = null;
    fill(overlay);
  }

  /** @param {Scene} scene */
  function showPanel(scene) {
    const { turn, round } = scene.game;
    const make = panelFor(scene);
    const key = make === pool ? '' : [turn?.spy, round, Boolean(scene.mine)].join();
    if (shown?.make !== make || shown.key !== key) {
      shown?.life.abort();
      const life = new AbortController();
      const panel = make({ send: stage.send, now, showHand, closed: life.signal }, scene);
      shown = { make, key, panel, life };
      fill(holder, panel.element);
      hand.hide();
      if (scene.mine && !isBusyElsewhere(document.activeElement))
        front.focus({ preventScroll: true });
    }
    shown.panel.update(scene);
  }

  /**
   * Plays what has just happened. A view that comes from further off is only shown.
   * @param {Scene} old
   * @param {Scene} scene
   */
  function announce(old, scene) {
    const { news, turn, search } = scene.game;
    const heard = old.game.news.at(-1)?.number ?? 0;
    const step = (news.at(-1)?.number ?? 0) - heard;
    if (step < 0 || step > 2) return endMoment();
    const fresh = news.filter(({ number }) => number > heard);
    const said = fresh.map((item) => `${headline(item)} ${tell(scene, item)}`);
    for (const item of fresh) {
      const drawn = moment(scene, item);
      if (!drawn) continue;
      fill(overlay, drawn);
      showing = {
        from: now(),
        until: now() + MOMENT_MS + (proofsOf(item).length > 0 ? PROOF_MS : 0),
      };
    }
    const pulled =
      old.game.search &&
      search?.kept.length === old.game.search.kept.length + 1 &&
      search.kept.at(-1);
    if (pulled) {
      sound('kept', Boolean(scene.mine));
      said.push(words.kept(nameOf(pulled)));
    }
    if (search && !old.game.search) sound('dive');
    if (scene.mine && (!old.mine || old.game.round !== scene.game.round)) sound('turn', true);
    if (turn?.spy !== old.game.turn?.spy || (scene.mine && turn?.task !== old.game.turn?.task))
      said.push(callOf(scene));
    if (said.length > 0) speak(said.join(' '));
  }

  function tick() {
    if (!scene) return;
    clock.show(scene, now());
    shown?.panel.tick?.();
    // The clock is corrected by each view, so it may step back a little without being rewound.
    if (showing && (now() > showing.until || now() < showing.from - MOMENT_MS)) endMoment();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || isBusyElsewhere(event.target)) return;
    if (event.key === 'Escape') endMoment();
    if (scene?.mine && !scene.view.paused) shown?.panel.key?.(event);
  }

  const ticker = setInterval(tick, TICK_MS);
  overlay.onclick = () => showing && now() - showing.from > UNSKIPPABLE_MS && endMoment();
  addEventListener('keydown', onKey, { signal: closed });
  closed.addEventListener('abort', () => (clearInterval(ticker), shown?.life.abort()));

  return {
    element,
    progress,
    hear(message) {
      if (message.type === 'hand' && message.player === scene?.game.turn?.spy) hand.move(message);
    },
    update(view) {
      const { game, me } = view;
      if (game?.kind !== 'dr_shark') return;
      const { turn, round, rounds } = game;
      const spy = game.spies.find(({ player }) => player === turn?.spy);
      const mine = me?.game?.kind === 'dr_shark' && turn?.spy === you ? me.game : null;
      const old = scene;
      const next = (scene = { view, game, you, mine, dossier: spy && game.dossiers[spy.dossier] });
      const busy = Boolean(mine) && (turn?.task === 'search' || turn?.task === 'service');
      dress(element, {
        'data-task': turn?.task,
        'data-mine': Boolean(mine),
        'data-busy': busy,
        'data-crowd': game.dossiers.length > 3,
      });
      redrawProgress([round, rounds], () => [
        h('span', {}, words.round),
        h('b', {}, Math.max(1, round)),
        `/${rounds}`,
      ]);
      redrawCall([callOf(next), turn?.spy], () => [
        turn && badge(playerOf(view, turn.spy)),
        h('p', {}, callOf(next)),
      ]);
      redrawFiles([game.dossiers, game.spies, view.players, turn?.spy], () => dossiers(next));
      showPanel(next);
      if (old) announce(old, next);
      if (mine && (turn?.task === 'dive' || game.search)) endMoment();
      tick();
    },
  };
}

/** @param {EventTarget | null} target */
const isBusyElsewhere = (target) =>
  target instanceof Element && target.closest('dialog, input, textarea, select') !== null;
