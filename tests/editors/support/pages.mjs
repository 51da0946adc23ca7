import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { BINARY } from './browser.mjs';

/** Opens the page that `resolvent COMMAND --format html` writes for a query of a program. */
export function openPicture(page, picture) {
  return withPicture(picture, 'html', 'page.html', (file) => page.goto(pathToFileURL(file).href));
}

/** Writes a picture to a file in a folder of its own, which lasts as long as `action`. */
export async function withPicture(
  { command = 'trace', file = 'program.pl', program, query, options = [] },
  format,
  name,
  action,
) {
  const folder = mkdtempSync(path.join(tmpdir(), 'resolvent-page-'));
  try {
    writeFileSync(path.join(folder, file), program);
    const run = spawnSync(BINARY, [command, file, '-q', query, '--format', format, ...options], {
      cwd: folder,
      encoding: 'utf8',
      maxBuffer: 1 << 28,
    });
    if (!run.stdout) throw run.error ?? new Error(`resolvent wrote no picture: ${run.stderr}`);
    writeFileSync(path.join(folder, name), run.stdout);
    await action(path.join(folder, name));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
