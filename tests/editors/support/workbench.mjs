// VS Code with the packaged extension, on a workspace and a profile of its own.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { BINARY, PATIENCE, ROOT, eventually, launchBrowser, shows, texts } from './browser.mjs';

const QUIET = {
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'window.autoDetectColorScheme': true,
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

export class Workbench {
  #scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'resolvent-vscode-')));
  #server;
  #browser;
  #kill = () => {
    if (this.#server?.exitCode === null) process.kill(-this.#server.pid, 'SIGKILL');
  };

  /** `files` maps names in the workspace to their text. It is in restricted mode unless `trusted`. */
  async start({ files, trusted = true, settings = {}, viewport = { width: 1440, height: 900 }, scale = 1 }) {
    for (const [name, text] of Object.entries(files)) this.write(`prolog/${name}`, text);
    this.write('data/User/settings.json', JSON.stringify({ ...QUIET, ...settings }));
    this.machineSettings({});
    const address = await this.#serve(trusted);
    this.#browser = await launchBrowser();
    this.page = await this.#browser.newPage({ viewport, deviceScaleFactor: scale });
    this.page.setDefaultTimeout(PATIENCE);
    await this.page.goto(`${address}?folder=${this.path('prolog')}`);
    await this.page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
    this.panel = this.page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
    this.run = this.panel.locator('.run.current');
    this.editor = this.page.locator('.editor-instance .monaco-editor').first();
  }

  async stop() {
    await this.#browser?.close();
    const ended = this.#server?.exitCode === null && once(this.#server, 'exit');
    this.#kill();
    await ended;
    process.off('exit', this.#kill);
    rmSync(this.#scratch, { recursive: true, force: true, maxRetries: 5 });
  }

  path(name) {
    return path.join(this.#scratch, name);
  }

  write(name, text) {
    mkdirSync(path.dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text);
  }

  /** The user's own settings on the machine that runs the extension. */
  machineSettings(settings) {
    this.write('data/Machine/settings.json', JSON.stringify(settings));
  }

  async #serve(trusted) {
    const vsix = this.path('resolvent.vsix');
    execFileSync(process.execPath, [path.join(ROOT, 'editors/scripts/vsix.js'), '--binary', BINARY, '--out', vsix]);
    const program = process.env.CODE_SERVER;
    const env = {
      ...process.env,
      // The launcher runs the first `node` on the PATH, and needs its own.
      PATH: path.dirname(realpathSync(program)) + path.delimiter + process.env.PATH,
      XDG_CONFIG_HOME: this.path('config'),
      XDG_DATA_HOME: this.path('share'),
      EXTENSIONS_GALLERY: '{}',
    };
    const profile = ['--user-data-dir', this.path('data'), '--extensions-dir', this.path('extensions')];
    execFileSync(program, [...profile, '--install-extension', vsix], { env });
    const flags = [
      '--bind-addr',
      '127.0.0.1:0',
      '--auth',
      'none',
      '--disable-telemetry',
      '--disable-update-check',
      '--disable-proxy',
    ];
    if (trusted) flags.push('--disable-workspace-trust');
    // It is several processes, so it gets a group of its own that can be ended as one.
    this.#server = spawn(program, [...profile, ...flags], { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    process.on('exit', this.#kill);
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
    let log = '';
    for (const stream of [this.#server.stdout, this.#server.stderr]) stream.on('data', (text) => (log += text));
    return eventually(
      () => /HTTP server listening on (\S+)/.exec(log)?.[1] ?? assert.fail(`code-server has not started:\n${log}`),
    );
  }

  /** Chooses an entry of the quick pick that is open. */
  async choose(label) {
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: label }).first().click();
  }

  async #quickOpen(text) {
    await this.page.locator('.command-center-center').click();
    await this.page.locator('.quick-input-box input').fill(text);
  }

  async command(title) {
    await this.#quickOpen(`>${title}`);
    await this.choose(title);
  }

  /** Opens a file in the first group, and puts the cursor at a line and column. */
  async open(name, line = 1, column = 1) {
    await this.command('View: Focus First Editor Group');
    await this.#quickOpen(`${name}:${line}:${column}`);
    await this.choose(name);
    await this.page.locator(`.editor-instance .monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
    await shows(this.page.locator('[id="status.editor.selection"]'), [`Ln ${line}, Col ${column}`]);
  }

  /** Clicks a lens above the line that holds some text. Lenses are redrawn often, so it looks afresh each time. */
  lens(title, lineText) {
    return eventually(async () => {
      const line = await this.line(lineText).boundingBox({ timeout: 2000 });
      for (const link of await this.editor.locator('.codelens-decoration a').getByText(title, { exact: true }).all()) {
        const { y } = await link.boundingBox({ timeout: 2000 });
        if (y < line.y && y > line.y - 1.5 * line.height) return link.click({ timeout: 5000 });
      }
      assert.fail(`there is no lens ${title} above ${lineText}`);
    });
  }

  line(text) {
    return this.editor.locator('.view-line', { hasText: text }).first();
  }

  /** Waits until the hover at a place matches. */
  async hover(name, line, column, pattern) {
    await this.open(name, line, column);
    await eventually(async () => {
      await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('Control+K');
      await this.page.keyboard.press('Control+I');
      const text = await this.page
        .locator('.monaco-hover:visible')
        .filter({ hasNotText: 'Loading' })
        .innerText({ timeout: 5000 });
      assert.match(text.replace(/\s+/g, ' '), pattern);
    });
    // A wide hover would cover the panel.
    await this.page.keyboard.press('Escape');
  }

  /** Runs a query from the panel's box. */
  async ask(query, action = 'Run') {
    await this.command('Resolvent: Type a Query');
    await eventually(async () => {
      await this.panel.getByLabel('Query', { exact: true }).fill(query);
      assert.equal(await this.panel.getByLabel('Query', { exact: true }).inputValue(), query);
    });
    await this.panel.locator('.query-bar').getByRole('button', { name: action }).click();
    await shows(this.panel.locator('.tab.current code'), [query]);
  }

  press(label) {
    return this.run.getByRole('button', { name: label, exact: true }).click();
  }

  /** Waits for the rows of the table, each as its number and its values. */
  answers(expected) {
    return eventually(async () => {
      const rows = await texts(this.run.locator('.answers tbody tr'));
      assert.deepEqual(
        rows.map((row) => row.replace(/ Why\?$/, '')),
        expected,
      );
    });
  }

  get status() {
    return this.run.locator('.status');
  }

  get notifications() {
    return this.page.locator('.notifications-toasts .notification-list-item-message');
  }
}
