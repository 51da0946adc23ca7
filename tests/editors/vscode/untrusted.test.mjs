import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { screenshot, shows } from '../support/browser.mjs';
import { Workbench } from '../support/workbench.mjs';

const files = {
  'notes.pl': "?- member(X, [a]).\n?- open('made.txt', write, _).\n",
  '.vscode/settings.json': JSON.stringify({ 'resolvent.path': '/no/such/binary', 'resolvent.sandbox': false }),
};

const code = new Workbench();
before(() => code.start({ files, trusted: false }));
after(() => code.stop());

test('an untrusted workspace runs queries, but sets neither the binary nor the sandbox', async () => {
  await shows(code.page.locator('.statusbar'), /Restricted Mode/);
  await code.open('notes.pl');
  await code.lens('Run', 'member(X');
  await code.answers(['1 a']);
  await code.lens('Run', 'made.txt');
  await shows(code.run.locator('.problem'), /permission_error/);
  assert.ok(!existsSync(code.path('prolog/made.txt')));
  await screenshot(code.page, 'vscode untrusted');
});
