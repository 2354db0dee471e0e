// The seam between the room and the games. A game is a folder, loaded when it is first needed.

import { language } from '../page/language.js';

/**
 * @import { Command, GameKind, ServerMessage, View } from 'protocol'
 * @import { Send } from '../net/connection.js'
 * @import { Language } from '../page/language.js'
 */

/**
 * What a game's screen may use. It never sees a socket, so anything that yields views can drive it.
 * @typedef {object} Stage
 * @property {string | null} you Null for somebody who watches.
 * @property {Send} send
 * @property {() => number} now The game clock.
 * @property {AbortSignal} closed Aborted when the screen is taken down.
 *
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(view: View) => void} update
 * @property {(message: ServerMessage) => void} [hear] Messages that are no part of the view.
 *
 * @typedef {object} SettingWords
 * @property {string} label
 * @property {string} help
 * @property {(value: any) => string} [show] A range's or a choice's value, in words.
 * @property {string} [unset] What null means, if the setting may be null.
 * @property {(view: View) => boolean} [offered] For a seat's setting that does not always apply.
 *
 * @typedef {{ text: string, action: string, command: Command }} Advice
 *
 * @typedef {object} Game
 * @property {(language: Language) => Promise<void>} prepare Loads texts, styles and art.
 * @property {() => HTMLElement} cover For the home page.
 * @property {(closed: AbortSignal) => HTMLElement} lesson Teaches the game in the lobby.
 * @property {() => Record<string, SettingWords>} settings
 * @property {(view: View) => Advice[]} advice What the host might change before starting.
 * @property {(stage: Stage) => Screen & { progress: HTMLElement }} mount
 * @property {(view: View) => Map<string, number>} scores Of each player who is still in the game.
 * @property {(view: View, you: string | null) => HTMLElement} results
 * @property {(view: View) => boolean} [wonAsTeam] Otherwise several winners have tied.
 * @property {Solo} [solo]
 */

/**
 * A game for one, against the clock.
 * @typedef {object} Solo
 * @property {(view: View) => void} saveTime Saves a finished game's time on this device, once.
 * @property {(view: View, replayLink: string) => HTMLElement[]} report Replaces the usual results.
 */

/**
 * @typedef {object} Listing
 * @property {GameKind} kind
 * @property {string} title
 * @property {() => Promise<Game>} load
 * @property {number} [seats] For a game that takes fewer players than a room does.
 * @property {boolean} [needsLesson] For one that cannot be picked up as it is played.
 * @property {Record<string, unknown>} [soloSettings] Solo times compare only under these settings.
 */

/** @type {Listing[]} */
export const GAMES = [
  {
    kind: 'face_up',
    title: 'Face Up',
    load: () => import('./face-up/index.js'),
    soloSettings: { pause_ms: 600, lockout_ms: 3000, forfeit: false, next_clue: 'drawn' },
  },
  {
    kind: 'dr_shark',
    title: 'Dr. Shark',
    load: () => import('./dr-shark/index.js'),
    seats: 6,
    needsLesson: true,
  },
];

/** @param {GameKind} kind */
export const titleOf = (kind) => GAMES.find((game) => game.kind === kind)?.title ?? 'Photofinish';

/**
 * @param {GameKind} kind
 * @returns {Promise<Game | null>} null for a game that this client has no screens for
 */
export async function loadGame(kind) {
  const game = await GAMES.find((game) => game.kind === kind)?.load();
  await game?.prepare(language);
  return game ?? null;
}
