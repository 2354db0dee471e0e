import { svg } from './dom.js';

const SPEAKER = 'M4 9v6h4l5 4V5L8 9z';
const BUBBLE = 'M4 5h16v11h-9l-4 4v-4H4z';
const EYE = 'M2 12q10-13 20 0-10 13-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z';
const PATHS = {
  sound: `${SPEAKER}M16.5 9q2 3 0 6M19.5 6q4 6 0 12`,
  muted: `${SPEAKER}M17 9l5 6M22 9l-5 6`,
  menu: 'M4 6h16M4 12h16M4 18h16',
  pause: 'M8 5v14M16 5v14',
  play: 'M7 4v16l13-8z',
  close: 'M6 6l12 12M18 6L6 18',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  share: 'M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2',
  plus: 'M12 5v14M5 12h14',
  lock: 'M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4',
  away: 'M3 9q9-7 18 0M7 14q5-4 10 0M12 19h.1M4 3l16 18',
  cup: 'M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 6 5 6M17 6h4q0 6-5 6M12 15v5M8 20h8',
  chat: BUBBLE,
  chatOff: `${BUBBLE}M3 2l18 18`,
  pen: 'M4 20l1-5L16 4l4 4L9 19z',
  send: 'M4 12h15M13 5l7 7-7 7',
  crown: 'M4 18h16l1-11-5 4-4-6-4 6-5-4z',
  bot: 'M5 8h14v11H5zM12 8V4M9.5 12v2M14.5 12v2',
  flag: 'M5 21V4h14l-3 4 3 5H5',
  tv: 'M3 5h18v12H3zM8 21h8',
  eye: EYE,
  eyeOff: `${EYE}M4 3l16 18`,
  expand: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  previous: 'M6 6v12M18 6v12l-8-6z',
  next: 'M18 6v12M6 6v12l8-6z',
  leave: 'M10 4H4v16h6M9 12h12M17 8l4 4-4 4',
};

/** @param {keyof typeof PATHS} name */
export const icon = (name) =>
  svg(
    'svg',
    { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' },
    svg('path', { d: PATHS[name] }),
  );
