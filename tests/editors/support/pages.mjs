import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { BINARY } from './browser.mjs';

/** Opens the page that `resolvent COMMAND --format html` writes for a query of a program. */
export async function openPicture(page, { command = 'trace', file = 'program.pl', program, query, options = [] }) {
  const folder = mkdtempSync(path.join(tmpdir(), 'resolvent-page-'));
  try {
    writeFileSync(path.join(folder, file), program);
    const run = spawnSync(BINARY, [command, file, '-q', query, '--format', 'html', ...options], {
      cwd: folder,
      encoding: 'utf8',
      maxBuffer: 1 << 28,
    });
    if (!run.stdout) throw run.error ?? new Error(`resolvent wrote no page: ${run.stderr}`);
    writeFileSync(path.join(folder, 'page.html'), run.stdout);
    await page.goto(pathToFileURL(path.join(folder, 'page.html')).href);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
