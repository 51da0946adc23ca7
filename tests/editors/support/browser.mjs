import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const ROOT = path.resolve(import.meta.dirname, '../../..');
export const BINARY =
  process.env.RESOLVENT ?? path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', 'debug/resolvent');
/** Long enough for a very busy machine. Nothing waits for it when all is well. */
export const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

const { chromium } = createRequire(path.join(ROOT, 'editors/'))('playwright-core');

/** A Chromium that reaches nothing but this machine. */
export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    timeout: PATIENCE,
    args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
}

/** Repeats a check until it passes, and otherwise fails as it last did. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

/** The texts of the matching elements, with all layout as single spaces. */
export async function texts(locator) {
  return (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());
}

/** Waits for a list of exact texts, or for a pattern in all of them together. */
export function shows(locator, expected) {
  return eventually(async () => {
    const found = await texts(locator);
    if (expected instanceof RegExp) assert.match(found.join('\n'), expected);
    else assert.deepEqual(found, expected);
  });
}

/** Keeps a screenshot to look at, if SCREENSHOTS names a folder. */
export async function screenshot(page, name) {
  if (!process.env.SCREENSHOTS) return;
  mkdirSync(process.env.SCREENSHOTS, { recursive: true });
  await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name.replace(/\W+/g, '-')}.png`) });
}
