import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import patches from 'fast-json-patch';
import { DEADLINE_MS } from './programs.js';

/** Keeps the view that a socket's messages add up to. It is patched in place. */
export function follower() {
  const news = new EventEmitter();
  const self = {
    view: undefined,
    hear(text) {
      const message = JSON.parse(text);
      if (message.type === 'welcome') Object.assign(self, { view: message.view, id: message.you });
      if (message.type === 'patch') patches.applyPatch(self.view, message.ops);
      news.emit('message');
    },
    /** Waits until the view passes a check, and gives what the check gave. */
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
