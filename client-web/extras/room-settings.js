// The editor of the room's settings, built from the server's table of names and ranges.

import { GAMES, KINDS } from '../games/index.js';
import { server } from '../net/server.js';
import { h, setContent, setProps } from '../page/dom.js';
import { errorText, millis, t } from '../page/language.js';
import { toast } from '../page/screen.js';
import { tabStore } from '../page/storage.js';
import { can } from '../room/players.js';
import { SentValues } from './sent-values.js';

/**
 * @import { Command, GameKind } from 'protocol'
 * @import { Game, SettingWords } from '../games/index.js'
 * @import { Send } from '../net/connection.js'
 * @import { Setting } from '../net/server.js'
 */

/**
 * @param {Game} game
 * @param {import('../room/room-screens.js').RoomContext} room
 */
export function editor(game, { send, view: latest, onView, onMessage }) {
  const kind = latest().setup.game;
  /** @type {Record<string, SettingWords | undefined>} */
  const words = { lag_cap_ms: { ...t.settings.lagCap, show: millis }, ...game.settings() };
  /** @type {Record<string, unknown>} */
  let current = {};
  /** @param {GameKind} other Whether the room keeps settings of its own for that game. */
  const hasHad = (other) =>
    tabStore.get(`set-up.${other}`) === latest().code ||
    latest().tally.some(({ wins }) => other in wins);
  const sent = new SentValues();
  /** @param {ReturnType<typeof settingRow>} row */
  const show = ({ name, set }) => set(sent.shown(name, current[name]));
  const restore = () => (sent.clear(), rows.forEach(show));
  const rows = server.settings[kind].map((setting) =>
    settingRow(setting, words[setting.name] ?? { label: setting.name, help: '' }, (value) => {
      sent.add(setting.name, value);
      sendOrRestore(send, { type: 'configure', settings: { [setting.name]: value } }, restore);
    }),
  );
  const fields = h(
    'fieldset',
    {},
    gameChoice(kind, send, (next) => (hasHad(next) ? undefined : GAMES[next].proposed)),
    rows.map((row) => row.element),
  );
  const hostOnly = h('p', 'help', t.settings.hostOnly);
  onView((view) => {
    hostOnly.hidden = can(view, 'configure');
    fields.disabled = !hostOnly.hidden;
    const old = current;
    current = { ...view.setup.settings };
    // Update only the changed rows, as the host may be dragging another.
    rows.filter(({ name }) => old[name] !== current[name]).forEach(show);
  });
  onMessage(({ type }) => type === 'welcome' && restore());
  return [hostOnly, fields];
}

/**
 * Sends a control's new value, and restores the old one if the command fails.
 * @param {Send} send
 * @param {Command} command
 * @param {() => void} restore
 */
export function sendOrRestore(send, command, restore) {
  if (!send(command, (code) => (toast(errorText(code)), restore()))) restore();
}

/**
 * @param {GameKind} chosen
 * @param {Send} send
 * @param {(kind: GameKind) => Record<string, unknown> | undefined} proposal
 */
function gameChoice(chosen, send, proposal) {
  const options = KINDS.map((kind) =>
    h('option', { selected: kind === chosen }, GAMES[kind].title),
  );
  const select = h('select', { id: 'game' }, options);
  const restore = () => (select.selectedIndex = KINDS.indexOf(chosen));
  select.onchange = () => {
    const game = KINDS[select.selectedIndex] ?? chosen;
    sendOrRestore(send, { type: 'configure', game, settings: proposal(game) }, restore);
  };
  return h('div', 'setting', h('label', { for: select.id }, t.settings.game), select);
}

/**
 * @param {Setting} setting
 * @param {SettingWords} words
 * @param {(value: unknown) => void} change
 */
function settingRow({ name, values }, { label, help, show = String, unset, row: own }, change) {
  if (own) return { name, ...own(change) };
  const props = { id: name, 'aria-describedby': `${name}-help` };
  /**
   * @param {HTMLElement[]} controls
   * @param {(value: unknown) => void} set
   */
  const row = (controls, set) => {
    const explanation = h('p', { class: 'help', id: `${name}-help` }, help);
    return {
      name,
      set,
      element: h('div', 'setting', h('label', { for: name }, label), controls, explanation),
    };
  };
  switch (values.kind) {
    case 'flag': {
      const box = h('input', { ...props, type: 'checkbox' });
      box.onchange = () => change(box.checked);
      return row([box], (value) => (box.checked = value === true));
    }
    case 'choice': {
      const select = h(
        'select',
        props,
        values.of.map((value) => h('option', { value }, show(value))),
      );
      select.onchange = () => change(select.value);
      return row([select], (value) => (select.value = String(value)));
    }
    case 'range': {
      const { min, max, step } = values;
      // Start on a multiple of the step, so that the stops are round numbers. A setting that may be
      // null has one more stop, on the left.
      const lowest = min - (min % step) - (unset ? step : 0);
      const slider = h('input', { ...props, type: 'range', min: lowest, max, step });
      const chosen = () =>
        unset && slider.valueAsNumber === lowest ? null : Math.max(min, slider.valueAsNumber);
      const reading = h('b', { 'aria-hidden': 'true' });
      const read = (/** @type {unknown} */ value) => {
        const text = value === null ? unset : show(value);
        setContent(reading, text);
        setProps(slider, { 'aria-valuetext': text });
      };
      slider.oninput = () => read(chosen());
      slider.onchange = () => change(chosen());
      return row(
        [reading, slider],
        (value) => ((slider.value = String(value ?? lowest)), read(value)),
      );
    }
  }
}
