import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import patches from 'fast-json-patch';
import { DEADLINE_MS } from './programs.js';

/** Builds the view from a socket's messages. It is patched in place. */
export function viewTracker() {
  const news = new EventEmitter();
  const self = {
    view: undefined,
    onMessage(text) {
      const message = JSON.parse(text);
      if (message.type === 'welcome') Object.assign(self, { view: message.view, id: message.you });
      if (message.type === 'patch') patches.applyPatch(self.view, message.ops);
      news.emit('message');
    },
    /** Waits until `check(view)` is truthy, and returns that value. */
    async until(check) {
      const signal = AbortSignal.timeout(DEADLINE_MS);
      while (!(self.view && check(self.view))) {
        await once(news, 'message', { signal }).catch(() => assert.fail(`Never: ${check}`));
      }
      return check(self.view);
    },
  };
  return self;
}
