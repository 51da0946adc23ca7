import * as vscode from 'vscode';
import { atCursor, record, reportingErrors, serverCommand } from './commands';
import { debugLens, registerDebugger } from './debugger';
import { returnPerlScripts, watchEdits } from './documents';
import { openExample } from './examples';
import { Results } from './results';
import { Server } from './server';
import { TestExplorer } from './test-explorer';

let running: Server | undefined;

export function activate({ extensionUri, globalStorageUri, subscriptions }: vscode.ExtensionContext): void {
  const server: Server = new Server(extensionUri.fsPath, {
    command: (command, argument) =>
      reportingErrors(() =>
        command === 'resolvent.debug' ? debugLens(server, argument) : serverCommand(command, argument, results, tests),
      ),
    input: (runId) => results.input(runId),
    hasTestMessage: (uri, line) => tests.hasMessage(uri, line),
  });
  const results = new Results(extensionUri, server);
  const tests: TestExplorer = new TestExplorer(server, watchEdits(subscriptions));
  const commands: Record<string, (argument?: unknown) => unknown> = {
    runAtCursor: () => atCursor('resolvent.run', results),
    traceAtCursor: () => atCursor('resolvent.trace', results),
    choosePicture: () => atCursor('resolvent.trace', results, { choose: true }),
    explainAtCursor: () => atCursor('resolvent.explain', results),
    askQuery: () => results.ask(),
    nextAnswers: () => results.next(),
    stopAll: () => results.stopAll(),
    resetSession: () => results.resetSession(),
    recordFile: () => record({ uri: vscode.window.activeTextEditor?.document.uri.toString() }, results),
    openExample: (name) =>
      openExample(extensionUri.fsPath, globalStorageUri.fsPath, typeof name === 'string' ? name : undefined),
    restart: () => server.restart(),
  };
  subscriptions.push(
    results,
    tests,
    returnPerlScripts(),
    registerDebugger(extensionUri.fsPath, server),
    ...Object.entries(commands).map(([name, action]) =>
      vscode.commands.registerCommand(`resolvent.${name}`, (argument?: unknown) =>
        reportingErrors(() => action(argument)),
      ),
    ),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('resolvent')) server.restart();
    }),
  );
  running = server;
  server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
