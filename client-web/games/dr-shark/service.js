// The panel for hiring Paoletta or Babanipoulos.

import { button, h, redrawer, setProps } from '../../page/dom.js';
import { askingButton } from '../../page/press.js';
import { ownersOf } from './panel.js';
import { faceUp, picture, pieceName, pieceOf, sameClue } from './pieces.js';
import { starLegend, usefulness } from './search-aid.js';
import { AGENTS, words } from './words.js';

/**
 * @import { Clue, Offer } from 'protocol'
 * @import { Panel, PanelContext, TurnState } from './panel.js'
 */

/**
 * @param {PanelContext} context
 * @param {TurnState} state
 * @returns {Panel}
 */
export function service({ send }, state) {
  const element = h('div', 'service');
  const [choices, summary, moves] = [h('div', 'choices'), h('div', 'deal'), h('div', 'moves')];
  const [redrawChoices, redrawSummary, redrawMoves] = [
    redrawer(choices),
    redrawer(summary),
    redrawer(moves),
  ];
  const decline = askingButton(
    'quiet',
    () => send({ type: 'decline' }),
    words.service.decline,
    words.sure,
  );
  let agent = 0;
  /** @type {{ from: number, clue: Clue } | null} */
  let take = null;
  /** @type {number[]} Indexes into the player's loose pieces, oldest choice first. */
  let give = [];

  /**
   * @param {string} key
   * @param {Clue} clue
   * @param {{ pressed: boolean, note?: string, marks?: Record<string, boolean> }} look
   * @param {() => void} choose
   */
  function choice(key, clue, { pressed, note, marks }, choose) {
    const piece = pieceOf(state.game.designs, clue);
    const label = [pieceName(piece), note].filter(Boolean).join(', ');
    const props = {
      type: 'button',
      'data-key': key,
      'aria-pressed': String(pressed),
      'aria-label': label,
      title: label,
      ...marks,
    };
    return h('button', { ...props, onclick: () => (choose(), draw()) }, faceUp(piece));
  }

  /** @param {number} from */
  function takeChoices(from) {
    const dossier = state.game.dossiers[from];
    const distinct = (dossier?.loose ?? []).filter(
      (clue, at, all) => !sameClue(clue, all[at - 1] ?? null),
    );
    const buttons = distinct.map((clue) => {
      const pressed = take?.from === from && sameClue(clue, take.clue);
      const look = { pressed, ...usefulness(state.dossier?.lacks ?? [], clue) };
      return choice(
        `${from}-${clue.proof}-${clue.part}`,
        clue,
        look,
        () => (take = { from, clue }),
      );
    });
    return [
      h('h2', {}, words.service.take(ownersOf(state.view, dossier))),
      h('div', 'piece-choices take', buttons),
    ];
  }

  /** @param {Offer} offer */
  function giveChoices({ gives }) {
    const buttons = (state.dossier?.loose ?? []).map((clue, at) => {
      const toggle = () =>
        (give = give.includes(at) ? give.filter((it) => it !== at) : [...give, at].slice(-gives));
      return choice(`own-${at}`, clue, { pressed: give.includes(at) }, toggle);
    });
    return gives > 0
      ? [
          h('h2', {}, words.service.give(give.length, gives)),
          h('div', 'piece-choices give', buttons),
        ]
      : [];
  }

  /**
   * @param {Offer} offer
   * @param {number} at
   */
  const card = ({ service }, at) =>
    h(
      'button',
      {
        type: 'button',
        class: 'agent',
        'data-key': service,
        'aria-pressed': String(at === agent),
        onclick: () => (([agent, give] = [at, []]), draw()),
      },
      picture(service),
      h('span', {}, h('b', {}, AGENTS[service]), words.service[service]),
    );

  /** @param {Clue | undefined} clue One piece of the deal, which stays in sight as the list scrolls. */
  const slot = (clue) => h('span', {}, clue ? faceUp(pieceOf(state.game.designs, clue)) : '?');

  function draw() {
    const offers = state.mine?.offers ?? [];
    const offer = offers[agent];
    if (!offer) return;
    const given = give.flatMap((at) => state.dossier?.loose[at] ?? []);
    const deal =
      take && offer.from.includes(take.from) && given.length === offer.gives ? take : null;
    const hire = () =>
      deal
        ? send({
            type: 'hire',
            service: offer.service,
            from: deal.from,
            take: deal.clue,
            give: given,
          })
        : choices.querySelector(take ? '.give' : '.take')?.scrollIntoView({ block: 'nearest' });
    const facts = [offers, state.game.dossiers, agent, take, give];
    const { scrollTop } = choices;
    redrawChoices(facts, () => [
      h('div', 'agents', offers.map(card)),
      ...offer.from.flatMap(takeChoices),
      ...giveChoices(offer),
    ]);
    choices.scrollTop = scrollTop;
    redrawSummary(facts, () => [
      h('small', {}, words.service.taken),
      slot(take?.clue),
      offer.gives > 0 && h('small', {}, words.service.given),
      ...Array.from({ length: offer.gives }, (_, at) => slot(given[at])),
      choices.querySelector('[data-star]') && starLegend(),
    ]);
    redrawMoves(facts, () => [
      decline,
      setProps(button('primary hire', hire, words.service.hire(AGENTS[offer.service])), {
        'aria-disabled': !deal && 'true',
      }),
    ]);
  }

  element.append(choices, summary, moves);
  return { element, update: (next) => ((state = next), draw()) };
}
