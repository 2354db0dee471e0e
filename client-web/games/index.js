// The list of games, and the interface that each implements. A game is a folder, loaded on demand.

import { preloadImports } from '../page/assets.js';

/**
 * @import { Command, GameKind, ServerMessage, View } from 'protocol'
 * @import { Send } from '../net/connection.js'
 * @import { RoomContext } from '../room/room-screens.js'
 */

/**
 * What a game's screen may use. It has no socket, so a replay can drive the screen too.
 * @typedef {object} GameContext
 * @property {string | null} you Null for somebody who watches.
 * @property {Send} send
 * @property {(command: Command) => boolean} report Sends what gets no answer, and may be lost unnoticed.
 * @property {() => number} now The game clock.
 * @property {AbortSignal} closed Aborted when the screen is removed.
 * @property {boolean} [isReplay]
 * @property {View} [firstView] Of a replay.
 *
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(view: View) => void} update
 * @property {(message: ServerMessage) => void} [onMessage] For messages other than views.
 *
 * @typedef {object} SettingWords
 * @property {string} label
 * @property {string} help
 * @property {(value: any) => string} [show] Formats a range's or a choice's value.
 * @property {(change: (value: unknown) => void) => { element: HTMLElement, set(value: unknown): void }} [row]
 *   Replaces the editor's own row.
 * @property {string} [unset] What null means, if the setting may be null.
 * @property {boolean} [unlisted] A seat's setting that is not shown beside its player.
 * @property {unknown} [cleared] What takes a seat's setting back, if null does not.
 * @property {(view: View) => boolean} [offered] For a seat's setting that does not always apply.
 * @property {(value: any, view: View) => boolean} [allows] For a seat's setting with values that do not
 *   always apply.
 *
 * @typedef {{ text: string, action: string, command: Command }} Advice
 * @typedef {{ name: string, previous: string, next: string }} SegmentWords
 *
 * @typedef {object} Game
 * @property {() => Promise<unknown>} prepare Loads texts, styles and art.
 * @property {(room?: RoomContext) => HTMLElement} preview A picture and a summary.
 * @property {(settings: Record<string, unknown>) => HTMLElement} [variants] On the home page: sets them.
 * @property {(closed: AbortSignal, mark: number, room: RoomContext) => HTMLElement} lesson Teaches
 *   the game to the player who has that mark.
 * @property {(view: View) => Promise<HTMLElement[]>} rules
 * @property {() => Record<string, string>} [illegalMoves] A text for each `reason` of `illegal_move`.
 * @property {() => Record<string, SettingWords>} settings
 * @property {(view: View) => Advice[]} advice What the host might change before starting.
 * @property {(context: GameContext) => Screen & { progress: HTMLElement }} mount
 * @property {(view: View) => Map<string, number>} scores Of each player who is still in the game.
 * @property {() => Promise<unknown>} [prepareResults] Loads what only `results` needs.
 * @property {(view: View, you: string | null) => HTMLElement} results
 * @property {(room: RoomContext) => HTMLElement} [nextGame] Goes under the results' headline.
 * @property {(view: View) => boolean} [wonAsTeam] If false, several winners are a tie.
 * @property {(view: View) => boolean} inSegment True during a segment: what a replay steps by, such
 *   as a race.
 * @property {() => SegmentWords} segmentWords
 * @property {Solo} [solo]
 */

/**
 * A game for one, against the clock.
 * @typedef {object} Solo
 * @property {(view: View) => void} saveTime Saves a finished game's time on this device, once.
 * @property {(view: View, replayLink: string) => HTMLElement[]} report Replaces the usual results.
 */

/**
 * What the page knows of a game before loading it.
 * @typedef {object} Listing
 * @property {string} title
 * @property {() => Promise<Game>} load
 * @property {boolean} [needsLesson] A first game against bots then waits in the lobby, at the lesson.
 * @property {Record<string, unknown>} [proposed] The settings that this page gives a room when it first
 *   has the game, where they are not the server's defaults.
 * @property {() => Promise<HTMLElement[]>} [savedLists] What this device has kept, for the home page.
 * @property {string[]} [savedKeys] Stored on a device that has something for those lists.
 * @property {Record<string, unknown>} [soloSettings] Solo times compare only under these settings.
 */

/** @type {Record<GameKind, Listing>} */
export const GAMES = {
  face_up: {
    title: 'Face Up',
    load: () => import('./face-up/index.js'),
    savedLists: async () => (await import('./face-up/extras/saved-lists.js')).savedLists(),
    savedKeys: ['bests', 'challenges'],
    soloSettings: { pause_ms: 600, lockout_ms: 3000, forfeit: false, next_clue: 'drawn' },
  },
  dr_shark: {
    title: 'Dr. Shark',
    load: () => import('./dr-shark/index.js'),
    proposed: { pace: 'together' },
    needsLesson: true,
  },
};

export const loadChallenge = () => import('./face-up/challenge/index.js');

export const KINDS = /** @type {GameKind[]} */ (Object.keys(GAMES));

/** @param {GameKind} kind */
export async function loadGame(kind) {
  preloadImports(`games/${kind.replaceAll('_', '-')}/index.js`);
  const game = await GAMES[kind].load();
  await game.prepare();
  return game;
}
