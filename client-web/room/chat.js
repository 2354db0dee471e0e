// Chat and reactions: a full panel, and a compact form for the bar above a running game.

import { h, iconButton, redrawer, setContent, setProps } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { errorText, t } from '../page/language.js';
import { badge, nameTag, playerOf } from './players.js';

/**
 * @import { Reaction, View } from 'protocol'
 * @import { RoomContext } from './room-screens.js'
 * @import { ChatMessage } from './chat-state.js'
 */

/** @type {Record<Reaction, string>} */
const EMOJI = { bravo: '👏', laugh: '😂', wow: '😮', grr: '😠', oops: '🙈', heart: '❤️' };
const SHOWN_MS = 5000;
const REACTIONS_SHOWN = 4;
/** Keeps a message within the frame limit. The server checks the real length, in graphemes. */
const LONGEST_INPUT = 1200;

/**
 * @param {View} view
 * @param {ChatMessage} remark
 */
function messageElement(view, { player: id, name, text, reaction, unconfirmed }) {
  const player = playerOf(view, id);
  const words = reaction
    ? h('span', { role: 'img', 'aria-label': t.chat.reactions[reaction] }, EMOJI[reaction])
    : h('bdi', 'chat-text', text);
  const classes = reaction ? 'chat-message reaction' : 'chat-message';
  const known = !unconfirmed && [...view.players, ...view.people].some((it) => it.id === id);
  return h(
    'p',
    classes,
    known && badge(player),
    nameTag({ name: name ?? player.name }),
    unconfirmed && h('small', {}, ` (${t.chat.unconfirmed})`),
    ' ',
    words,
  );
}

/**
 * Shows the latest line, or the latest few reactions, for a moment.
 * @param {RoomContext} room
 * @param {(message: ChatMessage) => unknown} [wanted]
 */
export function chatTicker({ chat, view, closed }, wanted = () => true) {
  const element = h('div', { class: 'ticker', role: 'status' });
  chat.subscribe((latest) => {
    if (chat.muted) return void setContent(element);
    if (!latest || !wanted(latest)) return;
    if (latest.text) queueMicrotask(() => chat.markRead());
    const line = messageElement(view(), latest);
    // A reaction never replaces a text message.
    const limit = element.querySelector('.chat-text') ? 1 : REACTIONS_SHOWN;
    const stale = [...element.querySelectorAll(latest.reaction ? '.reaction' : '.chat-message')];
    stale
      .reverse()
      .slice(latest.reaction ? limit - 1 : 0)
      .forEach((old) => old.remove());
    element.append(line);
    setTimeout(() => line.remove(), SHOWN_MS + 30 * (latest.text?.length ?? 0));
  }, closed);
  return element;
}

/** @param {RoomContext} room */
export function chatMuteButton({ chat, closed }) {
  const toggle = iconButton(null, t.chat.mute, () => chat.toggleMute());
  chat.subscribe(() => {
    if (toggle.getAttribute('aria-pressed') === String(chat.muted)) return;
    setProps(toggle, { 'aria-pressed': String(chat.muted) });
    setContent(toggle, icon(chat.muted ? 'chatOff' : 'chat'));
  }, closed);
  return toggle;
}

/** @param {(reaction: Reaction) => void} react */
const reactionButtons = (react) =>
  /** @type {Reaction[]} */ (Object.keys(EMOJI)).map((reaction) =>
    iconButton(EMOJI[reaction], t.chat.reactions[reaction], () => react(reaction)),
  );

/**
 * True if a line is being typed on the screen that is about to be replaced. The new screen's field
 * then takes the focus, so that the rest of the line makes no move.
 * @param {RoomContext['chat']} chat
 */
const isTyping = (chat) =>
  chat.draft !== '' && Boolean(document.activeElement?.closest('.composer'));

/** @param {RoomContext} room */
function composer({ chat, closed }) {
  const input = h('input', {
    dir: 'auto',
    'data-first': isTyping(chat),
    maxlength: LONGEST_INPUT,
    autocomplete: 'off',
    enterkeyhint: 'send',
    placeholder: t.chat.write,
    'aria-label': t.chat.write,
    oninput: () => chat.setDraft(input.value),
  });
  const error = h('p', { class: 'error', role: 'alert' });
  chat.subscribe(() => {
    if (input.value !== chat.draft) input.value = chat.draft;
    const errors = /** @type {Record<string, string>} */ (t.chat.errors);
    const why = chat.error ? (errors[chat.error] ?? errorText(chat.error)) : '';
    if (error.textContent !== why) setContent(error, why);
  }, closed);
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), chat.sendDraft());
  const send = h('button', { class: 'solid', 'aria-label': t.chat.send }, icon('send'));
  return { input, element: h('form', { class: 'composer', onsubmit }, input, send, error) };
}

/** @param {RoomContext} room */
export function chatPanel(room) {
  const { chat, you, unrecognised, view, closed } = room;
  const list = h('div');
  const log = h(
    'div',
    { class: 'log', role: 'log', tabindex: 0, 'aria-label': t.chat.title },
    list,
  );
  const note = h('p', 'help');
  const emoji = reactionButtons((reaction) => chat.react(reaction));
  const controls = h('div', {}, you && h('div', 'reactions', emoji), composer(room).element);
  /**
   * @type {Map<ChatMessage, HTMLElement>} Only new messages are added: screen readers read
   * additions.
   */
  const drawn = new Map();
  chat.subscribe(() => {
    const lines = chat.muted ? [] : chat.lines;
    for (const [line, element] of drawn) {
      if (!lines.includes(line) && drawn.delete(line)) element.remove();
    }
    for (const line of lines.filter((line) => !drawn.has(line))) {
      drawn.set(line, list.appendChild(messageElement(view(), line)));
    }
    setContent(note, chat.muted ? t.chat.muted : lines.length === 0 && t.chat.empty);
    controls.hidden = !(you || unrecognised) || chat.muted;
  }, closed);
  const recentReactions = chatTicker(room, ({ reaction }) => reaction);
  const top = h(
    'div',
    'chat-top',
    h('h2', {}, t.chat.title),
    recentReactions,
    chatMuteButton(room),
  );
  return h('div', 'chat', top, h('div', 'chat-history', note, log), controls);
}

/**
 * Shows the latest unread line while the chat panel is out of sight. A tap goes to the panel.
 * @param {RoomContext} room
 * @param {HTMLElement} panel
 */
export function unreadChat({ chat, view, closed }, panel) {
  const goThere = () => panel.scrollIntoView({ block: 'center' });
  const element = h('button', { type: 'button', class: 'unread-chat', onclick: goThere });
  const redraw = redrawer(element);
  let inSight = false;
  function draw() {
    if (inSight) chat.markRead();
    const line = chat.muted ? null : chat.unread;
    element.hidden = !line;
    redraw(line, () => line && [icon('chat'), messageElement(view(), line)]);
  }
  // The margin leaves out what the start bar covers.
  const observer = new IntersectionObserver(
    (changes) => ((inSight = (changes.at(-1)?.intersectionRatio ?? 0) > 0.9), draw()),
    { threshold: 0.9, rootMargin: '0px 0px -70px' },
  );
  observer.observe(panel.querySelector('.log') ?? panel);
  closed.addEventListener('abort', () => observer.disconnect());
  chat.subscribe(draw, closed);
  return element;
}

/**
 * Chat controls that fit in the game's bar. The focus moves only if the player asks to type.
 * @param {RoomContext} room
 */
export function chatBar(room) {
  const { chat, you, unrecognised, closed } = room;
  const { input, element: form } = composer(room);
  /** @type {Element | null} */
  let focused = null;
  const opener = iconButton(icon('chat'), t.chat.title, () => {
    focused = document.activeElement;
    if (!you) return (setMode('write'), input.focus());
    setMode('react');
    if (focused === opener) emoji[0]?.focus();
  });
  const emoji = reactionButtons((reaction) => (chat.react(reaction), setMode(null)));
  const write = iconButton(icon('pen'), t.chat.write, () => (setMode('write'), input.focus()));
  const close = iconButton(icon('close'), t.close, () => setMode(null));
  const bar = h('div', 'chat-bar', close, h('div', 'reactions', emoji, write), form);

  /** @param {'react' | 'write' | null} mode */
  function setMode(mode) {
    const inside = bar.contains(document.activeElement);
    setProps(bar, { 'data-mode': mode, hidden: !mode });
    if (mode || !inside) return;
    input.blur();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  setMode(isTyping(chat) ? 'write' : null);
  for (const part of [opener, bar]) {
    part.onmousedown = (event) => void (event.target !== input && event.preventDefault());
  }
  bar.onkeydown = (event) => void (event.key === 'Escape' && setMode(null));
  chat.subscribe((latest) => {
    const speaker = you ?? unrecognised?.person;
    opener.hidden = !speaker || chat.muted;
    if (chat.muted || (latest?.text && latest.player === speaker && !chat.draft)) setMode(null);
  }, closed);
  return { opener, bar };
}
