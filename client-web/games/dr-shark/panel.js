// The types and helpers that the panels share. A panel draws one task of one turn.

import { formatList } from '../../page/language.js';
import { askingButton } from '../../page/press.js';
import { inlineName, playerOf } from '../../room/players.js';
import { words } from './words.js';

/**
 * @import { Command, Dossier, DrSharkPrivateView, DrSharkView, News, RefusalCode, Sector, ServerMessage, View } from 'protocol'
 * @import { Point } from './touch/trace.js'
 *
 * @typedef {object} TurnState
 * @property {View} view
 * @property {DrSharkView} game
 * @property {string | null} you
 * @property {DrSharkPrivateView | null} mine Null unless it is this player's turn.
 * @property {Dossier | undefined} dossier The dossier of the spy whose turn it is.
 * @property {{ sector?: Sector | null, note: string }} [choice] What the pool says of a secret choice.
 *
 * @typedef {object} PanelContext
 * @property {(command: Command, refused?: (code: RefusalCode) => void) => boolean} send
 * @property {() => number} now
 * @property {(slot: number, point: Point) => void} sendHand
 * @property {AbortSignal} closed Aborted when the panel is removed.
 *
 * @typedef {object} Panel
 * @property {HTMLElement} element
 * @property {(state: TurnState) => void} update
 * @property {() => void} [tick] Called as the game clock runs.
 * @property {(event: KeyboardEvent) => void} [key]
 * @property {(message: Extract<ServerMessage, { type: 'hand' }>) => void} [onHand]
 *
 * @typedef {(context: PanelContext, state: TurnState) => Panel} PanelMaker
 *
 * The parts of the screen that a pace may draw on.
 * @typedef {object} ScreenParts
 * @property {() => number} now
 * @property {HTMLElement} element
 * @property {HTMLElement} holder Of the panel.
 * @property {HTMLElement} overlay Lies over the panel.
 * @property {HTMLElement} dossierList
 * @property {() => void} redraw
 *
 * What differs between taking turns and diving together.
 * @typedef {object} Pace
 * @property {(state: Pick<TurnState, 'game' | 'you'>) => DrSharkView} follow The game, with the `turn`
 *   and `search` of the spy whom this screen shows.
 * @property {(state: TurnState) => PanelMaker} panelFor
 * @property {(state: TurnState) => string} turnText
 * @property {(old: TurnState, state: TurnState, fresh: News[]) => string[]} playChanges Returns what
 *   to tell a screen reader.
 * @property {() => void} dismiss Clears the overlay.
 * @property {(state: TurnState) => void} update
 * @property {() => void} tick
 */

/**
 * Ends the search, which cannot be undone.
 * @param {PanelContext['send']} send
 */
export const stopButton = (send) =>
  askingButton('quiet surface', () => send({ type: 'surface' }), words.surface, words.sure);

/**
 * @param {View} view
 * @param {Dossier | undefined} dossier
 */
export const ownersOf = (view, dossier) =>
  formatList((dossier?.spies ?? []).map((id) => inlineName(playerOf(view, id))));
