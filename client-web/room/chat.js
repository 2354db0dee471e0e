// Chat and reactions: a sheet between games, and a strip in the bar during one.

import { dress, fill, h, iconButton } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { explain, t } from '../page/language.js';
import { badge, nameTag, playerOf } from './people.js';

/**
 * @import { Reaction, View } from 'protocol'
 * @import { Place } from './room.js'
 * @import { Remark } from './talk.js'
 */

/** @type {Record<Reaction, string>} */
const FACES = { bravo: '👏', laugh: '😂', wow: '😮', grr: '😠', oops: '🙈', heart: '❤️' };
const SHOWN_MS = 5000;
const REACTIONS_SHOWN = 4;
/** Well under the limit on a message. The server counts graphemes. */
const LONGEST_INPUT = 1200;

/**
 * @param {View} view
 * @param {Remark} remark
 */
function said(view, { player: id, name, text, reaction }) {
  const player = playerOf(view, id);
  const words = reaction
    ? h('span', { role: 'img', 'aria-label': t.chat.reactions[reaction] }, FACES[reaction])
    : h('bdi', 'words', text);
  const look = reaction ? 'said reaction' : 'said';
  const seated = view.players.includes(player);
  return h('p', look, seated && badge(player), nameTag({ name: name ?? player.name }), ' ', words);
}

/**
 * Shows the latest line, or the latest few reactions, for a moment.
 * @param {Place} place
 * @param {(remark: Remark) => unknown} [wanted]
 */
export function ticker({ talk, view, closed }, wanted = () => true) {
  const element = h('div', { class: 'ticker', role: 'status' });
  talk.follow((fresh) => {
    if (talk.muted) return void fill(element);
    if (!fresh || !wanted(fresh)) return;
    const line = said(view(), fresh);
    // A reaction never pushes out a line that is being read.
    const room = element.querySelector('.words') ? 1 : REACTIONS_SHOWN;
    const stale = [...element.querySelectorAll(fresh.reaction ? '.reaction' : '.said')];
    stale
      .reverse()
      .slice(fresh.reaction ? room - 1 : 0)
      .forEach((old) => old.remove());
    element.append(line);
    setTimeout(() => line.remove(), SHOWN_MS + 30 * (fresh.text?.length ?? 0));
  }, closed);
  return element;
}

/** @param {Place} place */
export function chatSwitch({ talk, closed }) {
  const toggle = iconButton(icon('hush'), t.chat.mute, () => talk.toggleMute());
  talk.follow(() => dress(toggle, { 'aria-pressed': String(talk.muted) }), closed);
  return toggle;
}

/** @param {(reaction: Reaction) => void} react */
const reactions = (react) =>
  /** @type {Reaction[]} */ (Object.keys(FACES)).map((reaction) =>
    iconButton(FACES[reaction], t.chat.reactions[reaction], () => react(reaction)),
  );

/** @param {Place} place */
function composer({ talk, closed }) {
  const input = h('input', {
    dir: 'auto',
    maxlength: LONGEST_INPUT,
    autocomplete: 'off',
    enterkeyhint: 'send',
    placeholder: t.chat.write,
    'aria-label': t.chat.write,
    oninput: () => talk.type(input.value),
  });
  const error = h('p', { class: 'error', role: 'alert' });
  talk.follow(() => {
    if (input.value !== talk.draft) input.value = talk.draft;
    const hitches = /** @type {Record<string, string>} */ (t.chat.hitches);
    const why = talk.hitch ? (hitches[talk.hitch] ?? explain(talk.hitch)) : '';
    if (error.textContent !== why) fill(error, why);
  }, closed);
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), talk.say());
  const send = h('button', { class: 'solid', 'aria-label': t.chat.send }, icon('send'));
  return { input, element: h('form', { class: 'composer', onsubmit }, input, send, error) };
}

/** @param {Place} place */
export function chatSheet(place) {
  const { talk, you, view, closed } = place;
  const list = h('div');
  const log = h(
    'div',
    { class: 'log', role: 'log', tabindex: 0, 'aria-label': t.chat.title },
    list,
  );
  const note = h('p', 'help');
  const faces = reactions((reaction) => talk.react(reaction));
  const controls = h('div', {}, h('div', 'reactions', faces), composer(place).element);
  /** @type {Map<Remark, HTMLElement>} A screen reader reads out whatever is added to a log. */
  const drawn = new Map();
  talk.follow(() => {
    const lines = talk.muted ? [] : talk.lines;
    for (const [line, element] of drawn) {
      if (!lines.includes(line) && drawn.delete(line)) element.remove();
    }
    for (const line of lines.filter((line) => !drawn.has(line))) {
      drawn.set(line, list.appendChild(said(view(), line)));
    }
    fill(note, talk.muted ? t.chat.muted : lines.length === 0 && t.chat.empty);
    controls.hidden = !you || talk.muted;
  }, closed);
  const cheers = ticker(place, ({ reaction }) => reaction);
  const top = h('div', 'chat-top', h('h2', {}, t.chat.title), cheers, chatSwitch(place));
  return h('div', 'chat', top, h('div', 'lines', note, log), controls);
}

/**
 * Everything here happens within the bar, and the focus moves only for somebody who asks to type.
 * @param {Place} place
 */
export function chatStrip(place) {
  const { talk, you, closed } = place;
  const { input, element: form } = composer(place);
  /** @type {Element | null} */
  let focused = null;
  const opener = iconButton(icon('chat'), t.chat.title, () => {
    focused = document.activeElement;
    turnTo('react');
    if (focused === opener) faces[0]?.focus();
  });
  const faces = reactions((reaction) => (talk.react(reaction), turnTo(null)));
  const write = iconButton(icon('pen'), t.chat.write, () => (turnTo('write'), input.focus()));
  const close = iconButton(icon('close'), t.close, () => turnTo(null));
  const strip = h('div', 'strip-chat', close, h('div', 'reactions', faces, write), form);

  /** @param {'react' | 'write' | null} mode */
  function turnTo(mode) {
    const inside = strip.contains(document.activeElement);
    dress(strip, { 'data-mode': mode, hidden: !mode });
    if (mode || !inside) return;
    input.blur();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  turnTo(null);
  for (const part of [opener, strip]) {
    part.onmousedown = (event) => void (event.target !== input && event.preventDefault());
  }
  strip.onkeydown = (event) => void (event.key === 'Escape' && turnTo(null));
  talk.follow((fresh) => {
    opener.hidden = !you || talk.muted;
    if (talk.muted || (fresh?.text && fresh.player === you && !talk.draft)) turnTo(null);
  }, closed);
  return { opener, strip };
}
