// Connects the results panel with the server. The page keeps the results; closing it ends their runs.

import * as vscode from 'vscode';
import type { FromPanel, ToPanel } from './messages';
import type { Outcome, RunEvent, Started } from './protocol';
import { type Server, isProlog, reasonOf } from './server';
import { SourceMarker } from './source';
import { Webview } from './webview';

const SHOWN_COMMANDS = [
  'resolvent.run',
  'resolvent.next',
  'resolvent.strategy',
  'resolvent.trace',
  'resolvent.explain',
];

export class Results implements vscode.Disposable {
  private webview?: Webview;
  private readonly runs = new Set<number>();
  private readonly inputs = new Map<number, (text: string | null) => void>();
  private readonly marker = new SourceMarker();
  private readonly subscriptions: vscode.ExtensionContext['subscriptions'];
  private target?: string;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly server: Server,
    onEdited: vscode.Event<vscode.Uri>,
  ) {
    this.follow(vscode.window.activeTextEditor);
    this.subscriptions = [
      this.marker,
      server.onStarted((started) => this.started(started)),
      server.onEvent((event) => this.event(event)),
      server.onRunning((running) => {
        if (!running) this.reset();
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
      // A buffer that is given its language is opened again, while its editor stays the active one.
      vscode.workspace.onDidOpenTextDocument(() => this.follow(vscode.window.activeTextEditor)),
      onEdited((uri) => {
        this.marker.clear();
        this.post({ type: 'edited', uri: uri.toString() });
      }),
    ];
  }

  /** Carries out a command of the server's, and shows the picture if it gives one. */
  async execute(command: string, argument: object): Promise<Outcome | null> {
    const outcome = await this.server.execute<Outcome | null>(command, argument);
    if (outcome?.picture) this.post({ type: 'picture', runId: outcome.runId, picture: outcome.picture });
    return outcome;
  }

  /** Puts the cursor in the query box. */
  ask(notice?: string): void {
    this.open(true);
    this.post({ type: 'ask' });
    if (notice) this.post({ type: 'notice', text: notice });
  }

  next(): void {
    this.post({ type: 'next' });
  }

  /** The server sends no event when it stops a paused run, so the page is told as well. */
  async stopAll(): Promise<void> {
    this.post({ type: 'stop' });
    await this.execute('resolvent.stop', {});
  }

  input(runId: number): Promise<string | null> {
    if (!this.runs.has(runId)) return Promise.resolve(null);
    this.open(true);
    this.post({ type: 'input', runId });
    return new Promise((resolve) => this.inputs.set(runId, resolve));
  }

  dispose(): void {
    this.webview?.dispose();
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private open(focus: boolean): void {
    if (!this.webview) {
      this.webview = new Webview(this.extensionUri, {
        message: (message) =>
          void this.receive(message).catch((error: unknown) => this.post({ type: 'notice', text: reasonOf(error) })),
        reloaded: () => {
          this.abandonRuns();
          this.postTarget();
        },
        closed: () => {
          this.webview = undefined;
          this.abandonRuns();
        },
      });
      this.postTarget();
    }
    this.webview.reveal(focus);
  }

  private post(message: ToPanel): void {
    this.webview?.post(message);
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    if (!editor || !isProlog(editor.document)) return;
    this.target = editor.document.uri.toString();
    this.postTarget();
  }

  private postTarget(): void {
    if (this.target) this.post({ type: 'target', uri: this.target });
  }

  private started(started: Started): void {
    if (!SHOWN_COMMANDS.includes(started.command)) return;
    this.runs.add(started.runId);
    this.marker.clear();
    this.open(false);
    this.post({ ...started, type: 'started', uri: vscode.Uri.parse(started.uri).toString() });
  }

  private event(event: RunEvent): void {
    if (!this.runs.has(event.runId)) return;
    if (event.event === 'done') this.reply(event.runId, null);
    this.post({ ...event, type: 'event' });
  }

  private reply(runId: number, text: string | null): void {
    this.inputs.get(runId)?.(text);
    this.inputs.delete(runId);
  }

  private async receive(message: FromPanel): Promise<void> {
    switch (message.type) {
      case 'query':
        await this.execute(message.command, {
          uri: message.uri,
          query: message.query,
          strategy: message.strategy,
          answer: message.answer,
        });
        break;
      case 'next':
        await this.execute('resolvent.next', { runId: message.runId, limit: message.limit });
        break;
      case 'stop':
        await this.execute('resolvent.stop', { runId: message.runId });
        break;
      case 'input':
        this.reply(message.runId, message.text);
        break;
      case 'open':
        await this.marker.select(message.place, message.uri, this.webview?.column, true);
        break;
      case 'pick':
        if (!message.place) this.marker.clear();
        await Promise.all([
          this.execute('resolvent.select', { runId: message.runId, node: message.node }),
          message.place && this.marker.select(message.place, message.uri, this.webview?.column, false),
        ]);
        break;
    }
  }

  private abandonRuns(): void {
    // A server that cannot be reached has no runs left to stop.
    for (const runId of this.runs) this.server.execute('resolvent.stop', { runId }).catch(() => undefined);
    this.runs.clear();
    this.marker.clear();
  }

  private reset(): void {
    this.runs.clear();
    this.inputs.clear();
    this.marker.clear();
    this.post({ type: 'reset' });
  }
}
