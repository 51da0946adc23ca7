// Builds viewer/dist, which is committed so that the binary builds without Node. `--check` only compares.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { FOR_BROWSERS, bundle } from './bundle.js';

for (const file of await bundle('viewer/src/page.ts', 'viewer/dist/viewer.js', FOR_BROWSERS)) {
  if (/<\/(script|style)|<!--/i.test(file.text)) throw new Error(`${file.path} could end the element that embeds it`);
  if (!process.argv.includes('--check')) {
    mkdirSync(path.dirname(file.path), { recursive: true });
    writeFileSync(file.path, file.text);
  } else if (readFileSync(file.path, 'utf8') !== file.text) {
    console.error(`${file.path} is out of date: run \`npm run viewer\` in editors/.`);
    process.exitCode = 1;
  }
}
