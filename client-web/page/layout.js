// The layout of the pages outside a running game, and their shared parts.

import { navigate, server } from '../net/server.js';
import { button, h, setContent, setProps } from './dom.js';
import { icon } from './icons.js';
import { errorText, language, switchLanguage, t } from './language.js';
import { showScreen, toast } from './screen.js';
import { hasSilentSwitch, isMuted, toggleMute } from './sound.js';

/** @import { Child } from './dom.js' */

/**
 * @param {string} name The screen's class.
 * @param {...(Child | Child[])} content
 */
export function pageLayout(name, ...content) {
  const brand = h('a', { class: 'brand', href: `${server.base}/` }, logo(), 'Photofinish');
  const header = h('header', 'page-header', brand, languageButton(), muteButton());
  return h('div', 'page', header, h('main', name, ...content));
}

export function languageButton() {
  const [lang, name] = language === 'fr' ? ['en', 'English'] : ['fr', 'Français'];
  const change = () => switchLanguage().catch(() => toast(errorText('unreachable')));
  return setProps(button('quiet', change, name), { lang });
}

export function muteButton() {
  const mute = setProps(
    button(
      'quiet',
      () => (toggleMute(), draw(), hasSilentSwitch() && !isMuted() && toast(t.silentSwitch)),
    ),
    { 'aria-label': t.mute, title: t.mute },
  );
  const draw = () =>
    setContent(
      setProps(mute, { 'aria-pressed': String(isMuted()) }),
      icon(isMuted() ? 'muted' : 'sound'),
    );
  return draw();
}

export const logo = (alt = '') => h('img', { src: `${server.assets}/art/icon.svg`, alt });

export const officePicture = () =>
  h('img', {
    class: 'office',
    src: `${server.assets}/art/office.svg`,
    alt: '',
    width: 480,
    height: 170,
  });

/**
 * Shows a page that says what happened and what to do.
 * @param {{ title: string, advice: string }} words
 * @param {...Child} actions
 */
export function showNotice({ title, advice }, ...actions) {
  const home = button('plain', () => navigate('/'), t.home);
  const sheet = h('section', 'sheet', h('h1', {}, title), h('p', {}, advice), actions, home);
  showScreen(pageLayout('narrow', officePicture(), sheet), title);
}

/** Offers a reload, because a browser may never retry a module that failed to load. */
export function showNotLoaded() {
  const { notLoaded } = t.notices;
  showNotice(
    notLoaded,
    button('primary', () => location.reload(), notLoaded.action),
  );
}
