// Says why the page cannot start. This is a classic script in old syntax, so that any browser runs it.

(function () {
  const root = document.documentElement;
  const supported =
    'toWellFormed' in String.prototype &&
    'userActivation' in navigator &&
    'timeout' in AbortSignal &&
    CSS.supports('container-type: size') &&
    CSS.supports('content: "" / ""') &&
    CSS.supports('selector(:has(a))');
  if (!supported) {
    root.setAttribute('data-boot', 'too-old');
    return addEventListener('DOMContentLoaded', function () {
      const lines = document.querySelectorAll('#boot p');
      for (let at = 0; at < lines.length; at++) {
        const line = /** @type {HTMLElement} */ (lines[at]);
        line.hidden = line.id !== 'boot-too-old';
      }
    });
  }

  /** A browser never asks again for a module that it failed to get, so the page reloads, once. */
  function fail() {
    if (root.hasAttribute('data-boot')) return;
    root.setAttribute('data-boot', 'failed');
    const visit = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType('navigation')
    )[0];
    if (visit && visit.type === 'reload') return;
    const request = new XMLHttpRequest();
    request.open('HEAD', location.href);
    request.onload = function () {
      location.reload();
    };
    request.send();
  }

  /** @param {Event} event */
  function onError(event) {
    if (!(event.target instanceof HTMLImageElement)) fail();
  }
  addEventListener('error', onError, true);
})();
