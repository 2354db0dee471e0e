// A game of Face Up: turns each view into clues, cards and calls, and each press into a claim.

import { dress, fill, h, region } from '../../page/dom.js';
import { explain } from '../../page/language.js';
import { speak, toast } from '../../page/screen.js';
import { named, playerOf } from '../../room/people.js';
import { board, COLUMNS } from './board.js';
import { cluePiles } from './clues.js';
import { describe } from './faces.js';
import { listenToKeys } from './keys.js';
import { fly, shout, sound } from './moments.js';
import { photoFinish } from './photo-finish.js';
import { roster } from './roster.js';
import { CALLS, words } from './words.js';

/**
 * @import { GameView, Pile, RefusalCode, Verdict, View } from 'protocol'
 * @import { Stage } from '../index.js'
 */

/** @typedef {Extract<GameView, { kind: 'face_up' }>} Table */

/** A hand that was already on its way gets its time in the photo finish, and no penalty. */
const FOLLOW_THROUGH_MS = 500;
const TICK_MS = 100;
/** The screen already tells these. */
const ORDINARY = ['too_late', 'claim_pending', 'locked_out'];

/** @param {Stage} stage */
export function mount(stage) {
  const element = h('div', 'face-up');
  const progress = h('p', 'progress');
  /** @type {Races | undefined} */
  let races;
  return {
    element,
    progress,
    /** @param {View} view */
    update(view) {
      if (view.game?.kind !== 'face_up') return;
      if (races) races.update(view, view.game);
      else fill(element, (races = new Races(stage, view, view.game)).parts);
      const { races_done: done, races_total: total, race } = view.game;
      const number = Math.max(1, race ? done + 1 : done);
      fill(progress, h('span', {}, words.race), h('b', {}, number), `/${total}`);
    },
  };
}

class Races {
  #stage;
  #view;
  #table;
  #grid;
  #roster;
  #clues = cluePiles((pile) => this.#pick(pile));
  #status = h('p', 'status');
  #finish = h('section', 'photo-finish');
  #redrawFinish = region(this.#finish);
  #overlay = h('div', { class: 'overlay', 'aria-hidden': 'true' });
  /** @type {number | undefined} The suspect of a claim that has left and is not yet judged. */
  #pending;
  /** @type {Set<number>} The suspects that this player has claimed in the open race. */
  #claimed = new Set();
  /** @type {{ race: string, suspect: number, until: number } | undefined} A race lost without claiming its suspect. */
  #justMissed;
  #piles = '';
  #count = 0;
  #timer = 0;

  /**
   * @param {Stage} stage
   * @param {View} view
   * @param {Table} table
   */
  constructor(stage, view, table) {
    this.#stage = stage;
    this.#view = view;
    this.#table = table;
    const claim = (/** @type {number} */ suspect) => this.#claim(suspect);
    this.#grid = board(table.suspects, COLUMNS.length, claim);
    this.#roster = roster(stage.you);
    if (stage.you)
      listenToKeys(this.#grid, { claim, pick: (pile) => this.#pick(pile) }, stage.closed);
    stage.closed.addEventListener('abort', () => clearTimeout(this.#timer));
    const yard = h('div', 'yard', this.#grid.element, this.#overlay);
    this.parts = [this.#clues.element, this.#status, yard, this.#finish, this.#roster.element];
    this.#drawCards();
    this.#draw();
  }

  /** @param {Table} table */
  #me(table = this.#table) {
    return table.detectives.find(({ player }) => player === this.#stage.you);
  }

  /** @param {number} suspect */
  #claim(suspect) {
    const { race } = this.#table;
    if (this.#followThrough(suspect)) return;
    if (!race || this.#me()?.locked_until !== null || this.#pending !== undefined) return;
    const refused = (/** @type {RefusalCode} */ code) => {
      if (!ORDINARY.includes(code)) toast(explain(code));
      if (this.#table.race?.id !== race.id) return;
      this.#pending = undefined;
      this.#draw();
    };
    if (!this.#stage.send({ type: 'claim', race: race.id, suspect }, refused)) return;
    this.#pending = suspect;
    this.#claimed.add(suspect);
    this.#draw();
  }

  /**
   * Sends a press that was meant for the race just judged with that race's id. Once the next race
   * is open, only a press on the suspect just caught is taken to be one.
   * @param {number} suspect
   * @returns {boolean} whether this was such a press
   */
  #followThrough(suspect) {
    const missed = this.#justMissed;
    if (!missed || performance.now() > missed.until) return false;
    if (this.#table.race && suspect !== missed.suspect) return false;
    if (suspect === missed.suspect) this.#justMissed = undefined;
    this.#stage.send({ type: 'claim', race: missed.race, suspect }, () => {});
    return true;
  }

  #choices() {
    const mine = this.#view.me?.game;
    return mine?.kind === 'face_up' ? mine.pick_from : [];
  }

  /** @param {Pile} pile */
  #pick(pile) {
    // A pick that the reveal overtakes is refused, and the clues say so well enough.
    if (this.#choices().includes(pile)) this.#stage.send({ type: 'pick_pile', pile }, () => {});
  }

  /**
   * @param {View} view
   * @param {Table} table
   */
  update(view, table) {
    const [before, old] = [this.#view, this.#table];
    this.#view = view;
    this.#table = table;
    const judged = table.races_done > old.races_done && table.last;
    const miss = this.#me()?.miss;
    const missed = miss && miss.number !== this.#me(old)?.miss?.number;
    const changed = table.race?.id !== old.race?.id;
    if (judged) {
      const { suspect } = judged;
      this.#justMissed =
        old.race && this.#me() && !this.#claimed.has(suspect)
          ? { race: old.race.id, suspect, until: performance.now() + FOLLOW_THROUGH_MS }
          : undefined;
    }
    if (changed) this.#claimed.clear();
    if (changed || missed) this.#pending = undefined;
    if (table.suspects !== old.suspects || view.players !== before.players) this.#drawCards();
    this.#draw();
    if (missed) {
      sound('wrong', true);
      speak(miss.forfeited === null ? words.wrong : words.forfeited);
    }
    if (judged) this.#celebrate(judged);
    if (changed && table.race) {
      // Nothing may hide a suspect once the clues are up.
      fill(this.#overlay);
      sound('reveal');
      speak(words.wanted(describe(table.race.clues)));
    }
  }

  #drawCards() {
    this.#table.suspects.forEach(({ holder }, index) =>
      this.#grid.hold(
        index,
        holder ? { ...playerOf(this.#view, holder), mine: holder === this.#stage.you } : null,
      ),
    );
  }

  #draw() {
    const { race, last, pick, detectives, countdown_until } = this.#table;
    const piles = JSON.stringify([race?.id, pick, this.#choices()]);
    if (piles !== this.#piles) {
      this.#piles = piles;
      if (race) this.#clues.reveal(race.clues);
      else this.#clues.cover(this.#choices(), pick?.pile);
      // The same clues often come twice running, so each race changes their frame.
      dress(this.#clues.element, { 'data-beat': this.#table.races_done % 2 });
    }
    const me = this.#me();
    this.#grid.single('pending', this.#pending);
    this.#grid.single('wrong', me?.miss?.suspect);
    this.#grid.single('caught', race || countdown_until !== null ? undefined : last?.suspect);
    this.#grid.element.classList.toggle('locked', Boolean(me?.locked_until));
    this.#roster.update(this.#view, detectives);
    const racers = [...new Set([me ?? [], detectives].flat())].map(({ player }) => player);
    this.#redrawFinish(last, () =>
      last
        ? photoFinish(this.#view, last, racers)
        : h('p', {}, words.howTo, h('span', 'keys', words.keys)),
    );
    this.#tick();
  }

  /** Draws what changes with the clock alone, for as long as anything does. */
  #tick() {
    clearTimeout(this.#timer);
    const left = (/** @type {number | null | undefined} */ until) =>
      until ? Math.max(0, Math.ceil((until - this.#stage.now()) / 1000)) : 0;
    const count = this.#view.paused ? 0 : left(this.#table.countdown_until);
    const lockout = left(this.#me()?.locked_until);
    if (count !== this.#count) {
      this.#clues.countDown((this.#count = count));
      if (count > 0) sound('tick');
    }
    const [mood, text] = this.#situation(lockout);
    if (this.#status.textContent !== text) fill(dress(this.#status, { 'data-mood': mood }), text);
    if (count > 0 || lockout > 0) this.#timer = setTimeout(() => this.#tick(), TICK_MS);
  }

  /**
   * @param {number} lockout Seconds left.
   * @returns {[mood: 'go' | 'stop' | 'wait', text: string]}
   */
  #situation(lockout) {
    const { race, last, pick, countdown_until, races_done, races_total } = this.#table;
    if (this.#me()?.locked_until) return ['stop', words.lockedFor(Math.max(1, lockout))];
    if (this.#pending !== undefined) return ['wait', words.pending];
    if (race) return ['go', this.#me() ? words.find : words.searching];
    if (this.#choices().length > 0) return ['go', words.pick];
    if (pick?.pile) return ['wait', words.picked[pick.pile]];
    if (countdown_until !== null || !last) return ['wait', words.ready];
    return ['wait', races_done * 2 === races_total ? words.secondRound : this.#story(last)];
  }

  /** @param {Verdict} verdict */
  #story({ call, winner, from }) {
    const { you } = this.#stage;
    const name = (/** @type {string} */ id) => named(playerOf(this.#view, id));
    const { stories } = words;
    if (call === 'en_prison') return winner === you ? stories.youKeep : stories.kept(name(winner));
    if (from === null) return winner === you ? stories.youTake : stories.taken(name(winner));
    if (winner === you) return stories.youSteal(name(from));
    return from === you ? stories.robbed(name(winner)) : stories.stolen(name(winner), name(from));
  }

  /** @param {Verdict} verdict */
  #celebrate(verdict) {
    const { call, winner, from, suspect } = verdict;
    const [card, face] = [this.#grid.cards[suspect], this.#table.suspects[suspect]];
    if (!card || !face) return;
    const story = this.#story(verdict);
    const route = [this.#roster.chipOf(from), card, this.#roster.chipOf(winner)];
    // The shout keeps to the half of the board where the card is not.
    dress(this.#overlay, { 'data-low': suspect < this.#grid.cards.length / 2 });
    fill(this.#overlay, shout(call, story));
    if (call !== 'en_prison') fly(this.#overlay, face, route, card.offsetWidth);
    sound(call, this.#stage.you !== null && [winner, from].includes(this.#stage.you));
    speak(`${CALLS[call]} ${story}`);
  }
}
