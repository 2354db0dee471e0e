// A game of Face Up: turns each view into clues, cards and calls, and each press into a claim.

import { h, redrawer, setContent, setProps } from '../../page/dom.js';
import { errorText, language } from '../../page/language.js';
import { speak, toast } from '../../page/screen.js';
import { inlineName, playerOf } from '../../room/players.js';
import { progressCounter } from '../../room/progress.js';
import { board, COLUMNS } from './board.js';
import { cluePiles } from './clues.js';
import { callBanner, flyCard, sound } from './effects.js';
import { describe, faceOf } from './faces.js';
import { withGhostNamed } from './ghost.js';
import { listenToKeys } from './keyboard.js';
import { photoFinish } from './photo-finish.js';
import { roster } from './roster.js';
import { reportOncePainted, reportShown } from './shown.js';
import { JUNIOR } from './variants.js';
import { CALLS, words } from './words.js';

/**
 * @import { Face, GameView, Pile, RefusalCode, Verdict, View } from 'protocol'
 * @import { GameContext } from '../index.js'
 */

/** @typedef {Extract<GameView, { kind: 'face_up' }>} FaceUpView */

/** For this long after a verdict, a press may be meant for the race just judged. */
const LATE_CLAIM_MS = 500;
/** In a game of memory, a card just won stays face up this long, or until the next race. */
const LAST_LOOK_MS = 1500;
const TICK_MS = 100;
/** The screen already shows these states, so they need no toast. */
const SILENT_REFUSALS = ['too_late', 'claim_pending', 'locked_out'];

/** @param {number} ms */
const tenths = (ms) =>
  `${(Math.ceil(ms / 100) / 10).toLocaleString(language, { minimumFractionDigits: 1 })}\u00a0s`;

/** @param {GameContext} context */
export function mount(context) {
  const element = h('div', 'face-up');
  const progress = progressCounter();
  /** @type {RaceScreen | undefined} */
  let screen;
  return {
    element,
    progress: progress.element,
    /** @param {View} received */
    update(received) {
      const view = withGhostNamed(received);
      if (view.game?.kind !== 'face_up') return;
      element.toggleAttribute('data-junior', view.game.suspects.length === JUNIOR.cards);
      if (screen) screen.update(view, view.game);
      else setContent(element, (screen = new RaceScreen(context, view, view.game)).parts);
      const { races_done: done, races_total: total, race } = view.game;
      progress.show(words.race, race ? done + 1 : done, total);
    },
  };
}

class RaceScreen {
  #context;
  #view;
  #game;
  #grid;
  #roster;
  #clues = cluePiles((pile) => this.#pick(pile));
  #status = h('p', 'status');
  #finish = h('section', 'photo-finish');
  #redrawFinish = redrawer(this.#finish);
  #overlay = h('div', { class: 'overlay', 'aria-hidden': 'true' });
  /** @type {number | undefined} The suspect of a claim that was sent and is not yet judged. */
  #pending;
  /** A claim from before a reload is still waiting for its verdict. */
  #isEarlierClaimPending = false;
  /** When the pending claim's handicap has run out, by `performance.now()`. */
  #handicapUntil = 0;
  /** @type {{ suspect: number, face: Face } | undefined} A card just won, which the view has face down. */
  #lastLook;
  #lastLookTimer = 0;
  /** @type {Set<number>} The suspects that this player has claimed in the open race. */
  #claimed = new Set();
  /** @type {{ race: string, suspect: number, until: number } | undefined} A race lost without claiming its suspect. */
  #lostRace;
  #piles = '';
  #count = 0;
  #timer = 0;
  #forgetColumn = () => {};

  /**
   * @param {GameContext} context
   * @param {View} view
   * @param {FaceUpView} game
   */
  constructor(context, view, game) {
    this.#context = context;
    this.#view = view;
    this.#game = game;
    const claim = (/** @type {number} */ suspect) => this.#claim(suspect);
    const size = game.suspects.length;
    this.#grid = board(size, size === JUNIOR.cards ? JUNIOR.columns : COLUMNS.length, claim);
    this.#roster = roster(context.you);
    if (context.you)
      this.#forgetColumn = listenToKeys(
        this.#grid,
        { claim, pick: (pile) => this.#pick(pile) },
        context.closed,
      );
    context.closed.addEventListener('abort', () =>
      [this.#timer, this.#lastLookTimer].forEach(clearTimeout),
    );
    const boardArea = h('div', 'board-area', this.#grid.element, this.#overlay);
    this.parts = [this.#clues.element, this.#status, boardArea, this.#finish, this.#roster.element];
    this.#drawCards();
    this.#draw();
  }

  /** @param {FaceUpView} game */
  #me(game = this.#game) {
    return game.detectives.find(({ player }) => player === this.#context.you);
  }

  /** @param {number} suspect */
  #claim(suspect) {
    const { race } = this.#game;
    if (this.#sendLateClaim(suspect)) return;
    if (!race || this.#me()?.locked_until !== null || this.#pending !== undefined) return;
    // A second press on a wrong suspect would only be punished again.
    if (this.#claimed.has(suspect)) return;
    const refused = (/** @type {RefusalCode} */ code) => {
      if (!SILENT_REFUSALS.includes(code)) toast(errorText(code));
      if (this.#game.race?.id !== race.id) return;
      this.#pending = undefined;
      this.#isEarlierClaimPending = code === 'claim_pending';
      this.#claimed.delete(suspect);
      this.#draw();
    };
    reportShown(this.#context, race.id);
    if (!this.#context.send({ type: 'claim', race: race.id, suspect }, refused)) return;
    this.#pending = suspect;
    this.#claimed.add(suspect);
    this.#beginHandicap();
    this.#draw();
  }

  /** A right claim gets no answer until its handicap has run out, so the page answers it. */
  #beginHandicap() {
    const ms = this.#me()?.handicap_ms ?? 0;
    this.#handicapUntil = performance.now() + ms;
    setProps(this.#grid.element, { 'data-handicap': ms > 0, '--handicap': `${ms}ms` });
    if (ms === 0) return;
    sound('taken', true);
    speak(words.tapTaken(tenths(ms)));
  }

  /**
   * Sends a press that was meant for the race just judged with that race's id. Once the next race
   * is open, only a press on the suspect just caught is taken to be one.
   * @param {number} suspect
   * @returns {boolean} whether this was such a press
   */
  #sendLateClaim(suspect) {
    const missed = this.#lostRace;
    if (!missed || performance.now() > missed.until) return false;
    if (this.#game.race && suspect !== missed.suspect) return false;
    if (suspect === missed.suspect) this.#lostRace = undefined;
    this.#context.send({ type: 'claim', race: missed.race, suspect }, () => {});
    return true;
  }

  #choices() {
    const mine = this.#view.me?.game;
    return mine?.kind === 'face_up' ? mine.pick_from : [];
  }

  /** @param {Pile} pile */
  #pick(pile) {
    // A pick that arrives after the reveal is refused. The player needs no message.
    if (this.#choices().includes(pile)) this.#context.send({ type: 'pick_pile', pile }, () => {});
  }

  /**
   * @param {View} view
   * @param {FaceUpView} game
   */
  update(view, game) {
    const [before, old] = [this.#view, this.#game];
    this.#view = view;
    this.#game = game;
    const judged = game.races_done > old.races_done && game.last;
    const miss = this.#me()?.miss;
    const missed = miss && miss.number !== this.#me(old)?.miss?.number;
    const changed = game.race?.id !== old.race?.id;
    if (judged) {
      const { suspect } = judged;
      this.#lostRace =
        old.race && this.#me() && !this.#claimed.has(suspect)
          ? { race: old.race.id, suspect, until: performance.now() + LATE_CLAIM_MS }
          : undefined;
    }
    if (changed) {
      this.#claimed.clear();
      this.#forgetColumn();
    }
    if (changed || missed) [this.#pending, this.#isEarlierClaimPending] = [undefined, false];
    const caught = judged ? old.race?.clues : undefined;
    if (changed)
      this.#setLastLook(
        judged && caught && !game.race ? { suspect: judged.suspect, face: caught } : undefined,
      );
    if (game.suspects !== old.suspects || view.players !== before.players) this.#drawCards();
    this.#draw();
    if (missed) {
      sound('wrong', true);
      speak(words.wrong);
    }
    this.#tellForfeits(old);
    if (judged) this.#showVerdict(judged, caught);
    if (changed && game.race) {
      // Nothing may hide a suspect once the clues are up.
      setContent(this.#overlay);
      sound('reveal');
      speak(words.wanted(describe(game.race.clues)));
    }
  }

  /** @param {{ suspect: number, face: Face }} [look] */
  #setLastLook(look) {
    const card = look && this.#game.suspects[look.suspect];
    const old = this.#lastLook;
    this.#lastLook = card && !faceOf(card) ? look : undefined;
    clearTimeout(this.#lastLookTimer);
    if (this.#lastLook) this.#lastLookTimer = setTimeout(() => this.#setLastLook(), LAST_LOOK_MS);
    if (old) this.#drawCards();
  }

  /** @param {FaceUpView} old */
  #tellForfeits(old) {
    for (const { player, miss } of this.#game.detectives) {
      const before = old.detectives.find((it) => it.player === player)?.miss;
      if (!miss || miss.forfeited === null || miss.number === before?.number) continue;
      const name = inlineName(playerOf(this.#view, player));
      toast(player === this.#context.you ? words.forfeited : words.theyForfeit(name));
    }
  }

  #drawCards() {
    this.#game.suspects.forEach((card, index) => {
      const { holder } = card;
      this.#grid.setCard(
        index,
        index === this.#lastLook?.suspect ? this.#lastLook.face : faceOf(card),
        holder ? { ...playerOf(this.#view, holder), mine: holder === this.#context.you } : null,
      );
    });
  }

  /** A replay steps from verdict to verdict, so each keeps the clues that led to it. */
  #replayedClues() {
    const [dealt, { last }] = [this.#context.firstView?.game, this.#game];
    const card = last && dealt?.kind === 'face_up' && dealt.suspects[last.suspect];
    return card ? faceOf(card) : null;
  }

  #draw() {
    const { race, last, pick, detectives, countdown_until } = this.#game;
    const clues = race?.clues ?? this.#replayedClues();
    const piles = JSON.stringify([race?.id, Boolean(clues), pick, this.#choices()]);
    if (piles !== this.#piles) {
      this.#piles = piles;
      if (clues) this.#clues.reveal(clues);
      else this.#clues.cover(this.#choices(), pick?.pile);
      if (race && this.#me())
        reportOncePainted(this.#context, race.id, () => this.#game.race?.id === race.id);
      // The same clues often come twice running, so their border alternates in colour.
      setProps(this.#clues.element, { 'data-parity': this.#game.races_done % 2 });
    }
    const me = this.#me();
    this.#grid.markOnly('pending', this.#pending);
    this.#grid.markOnly('wrong', me?.miss?.suspect);
    this.#grid.markOnly('caught', race || countdown_until !== null ? undefined : last?.suspect);
    this.#grid.element.classList.toggle('locked', Boolean(me?.locked_until));
    this.#roster.update(this.#view, this.#game);
    const racers = [...new Set([me ?? [], detectives].flat())].map(({ player }) => player);
    this.#redrawFinish(last, () =>
      last
        ? photoFinish(this.#view, last, racers)
        : h('p', {}, this.#howTo(), h('span', 'keys', words.keys)),
    );
    this.#tick();
  }

  #howTo() {
    const { setup } = this.#view;
    return setup.game === 'face_up' && setup.settings.memory ? words.howToMemory : words.howTo;
  }

  /** Updates the countdown, the lockout and the handicap, and repeats while any runs. */
  #tick() {
    clearTimeout(this.#timer);
    const left = (/** @type {number | null | undefined} */ until) =>
      until ? Math.max(0, Math.ceil((until - this.#context.now()) / 1000)) : 0;
    const count = this.#view.paused ? 0 : left(this.#game.countdown_until);
    const lockout = left(this.#me()?.locked_until);
    const handicap = this.#pending === undefined ? 0 : this.#handicapUntil - performance.now();
    if (count !== this.#count) {
      this.#clues.countDown((this.#count = count));
      if (count > 0) sound('tick');
    }
    const [mood, text] = this.#statusText(lockout, handicap);
    if (this.#status.textContent !== text)
      setContent(setProps(this.#status, { 'data-mood': mood }), text);
    if (count > 0 || lockout > 0 || handicap > 0)
      this.#timer = setTimeout(() => this.#tick(), TICK_MS);
  }

  /**
   * @param {number} lockout Seconds left.
   * @param {number} handicap Milliseconds left.
   * @returns {[mood: 'go' | 'stop' | 'wait' | 'taken', text: string]}
   */
  #statusText(lockout, handicap) {
    const { race, last, pick, countdown_until, races_done, races_total } = this.#game;
    if (this.#me()?.locked_until) return ['stop', words.lockedFor(Math.max(1, lockout))];
    if (handicap > 0) return ['taken', words.tapTaken(tenths(handicap))];
    if (this.#pending !== undefined || this.#isEarlierClaimPending) return ['wait', words.pending];
    if (race) return ['go', this.#me() ? words.find : words.searching];
    if (this.#choices().length > 0) return ['go', words.pick];
    if (pick?.pile) return ['wait', words.picked[pick.pile]];
    if (countdown_until !== null || !last) return ['wait', words.ready];
    return ['wait', races_done * 2 === races_total ? words.secondRound : this.#verdictText(last)];
  }

  /** @param {Verdict} verdict */
  #verdictText({ call, winner, from }) {
    const { you } = this.#context;
    const name = (/** @type {string} */ id) => inlineName(playerOf(this.#view, id));
    const { verdicts } = words;
    if (call === 'en_prison')
      return winner === you ? verdicts.youKeep : verdicts.kept(name(winner));
    if (from === null) return winner === you ? verdicts.youTake : verdicts.taken(name(winner));
    if (winner === you) return verdicts.youSteal(name(from));
    return from === you ? verdicts.robbed(name(winner)) : verdicts.stolen(name(winner), name(from));
  }

  /**
   * @param {Verdict} verdict
   * @param {Face} [face] Unknown if this screen never showed the race.
   */
  #showVerdict(verdict, face) {
    const { call, winner, from, suspect } = verdict;
    const card = this.#grid.cards[suspect];
    if (!card) return;
    const sentence = this.#verdictText(verdict);
    const route = [this.#roster.badgeOf(from), card, this.#roster.badgeOf(winner)];
    // Put the banner on the half of the board that does not hold the card.
    setProps(this.#overlay, { 'data-low': suspect < this.#grid.cards.length / 2 });
    setContent(this.#overlay, callBanner(call, sentence));
    if (face && call !== 'en_prison') flyCard(this.#overlay, face, route, card.offsetWidth);
    sound(call, this.#context.you !== null && [winner, from].includes(this.#context.you));
    const turned = this.#lastLook ? ` ${words.turnsDown(card.dataset.place ?? '')}` : '';
    speak(`${CALLS[call]} ${sentence}${turned}`);
  }
}
