// Renders the icons and the link preview, which browsers and chat apps want as PNG, from the SVG art.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { launch } from '../rig/browser.js';

const path = (file) => join(import.meta.dirname, '../../../client-web', file);
const read = (file) => readFile(path(file), 'utf8');
const browser = await launch();

async function render(name, width, height, html) {
  const page = await browser.newPage({ viewport: { width, height } });
  await page.setContent(`<body style="margin: 0; background: #16292e">${html}`);
  await page.screenshot({ path: path(`art/${name}.png`) });
}

for (const size of [192, 512]) await render(`icon-${size}`, size, size, await read('art/icon.svg'));
await render(
  'preview',
  1200,
  630,
  `<div style="padding: 36px 40px 0">${await read('art/office.svg')}</div>
   <div style="color: #f2c14e; font: 700 128px/1.3 'Roboto Slab', Rockwell, serif; text-align: center">Photofinish</div>`,
);
await browser.close();
