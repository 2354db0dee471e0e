// Builds elements. A string child is always a text node, so nothing typed can become markup.

/**
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Props
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props | string} [props] Attributes, `onevent` listeners and `--variables`; or a class.
 * @param {...(Child | Child[])} children
 */
export function h(tag, props = {}, ...children) {
  return setContent(setProps(document.createElement(tag), props), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} props
 * @param {...(Child | Child[])} children
 */
export function svg(tag, props, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  return setContent(setProps(element, props), ...children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props | string} props
 */
export function setProps(element, props) {
  for (const [name, value] of Object.entries(
    typeof props === 'string' ? { class: props } : props,
  )) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value);
    else if (name.startsWith('--')) element.style.setProperty(name, String(value));
    else if (value === false || value === null || value === undefined)
      element.removeAttribute(name);
    else element.setAttribute(name, value === true ? '' : String(value));
  }
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {...(Child | Child[])} children
 */
export function setContent(element, ...children) {
  const shown = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(
    ...shown.map((child) => (child instanceof Node ? child : text(String(child)))),
  );
  return element;
}

/**
 * Keeps a browser's translation off the names in a sentence, which `inlineName` has marked.
 * @param {string} sentence
 * @returns {Node | string}
 */
function text(sentence) {
  const parts = sentence.split(/(\u2068.*?\u2069)/);
  if (parts.length === 1) return sentence;
  const whole = h('span');
  for (const [at, part] of parts.entries()) {
    const holder = at % 2 === 1 ? whole.appendChild(h('span', { translate: 'no' })) : whole;
    holder.append(part);
  }
  return whole;
}

/** @param {string} code A room's code. */
export const codeTag = (code) => h('b', { class: 'typewriter', translate: 'no' }, code);

/**
 * Makes a function that redraws `element` only when its inputs change, because a redraw loses a tap
 * in progress. The control with the same `data-key` keeps the focus.
 * @param {HTMLElement} element
 */
export function redrawer(element) {
  let lastKey = '';
  /**
   * @param {unknown} inputs
   * @param {() => Child | Child[]} draw
   */
  return (inputs, draw) => {
    const key = JSON.stringify([inputs]);
    if (key === lastKey) return;
    lastKey = key;
    const focused = element.querySelector(':focus')?.getAttribute('data-key');
    setContent(element, draw());
    const again = focused && element.querySelector(`[data-key="${focused}"]`);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  };
}

/**
 * @param {string} classes Classes.
 * @param {() => void} onclick
 * @param {...Child} label
 */
export function button(classes, onclick, ...label) {
  const key = label.find((part) => typeof part === 'string');
  const props = { type: 'button', class: classes, 'data-key': key && encodeURIComponent(key) };
  return h('button', { ...props, onclick: () => onclick() }, label);
}

/**
 * @param {Child} picture
 * @param {string} label
 * @param {() => void} act
 */
export const iconButton = (picture, label, act) =>
  setProps(button('quiet', act, picture), {
    'aria-label': label,
    title: label,
    'data-key': encodeURIComponent(label),
  });

export const prefersReducedMotion = () => matchMedia('(prefers-reduced-motion: reduce)').matches;
