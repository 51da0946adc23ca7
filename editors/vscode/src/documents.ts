import * as vscode from 'vscode';
import { isProlog } from './server';

const PERL = /^(#!.*\bperl|use (strict|warnings|v?5[.\d]*);)/m;

/** Fires when a Prolog file changes, in a buffer or on disk. */
export function watchEdits(subscriptions: vscode.ExtensionContext['subscriptions']): vscode.Event<vscode.Uri> {
  const edited = new vscode.EventEmitter<vscode.Uri>();
  const watcher = vscode.workspace.createFileSystemWatcher('**/*.{pl,pro,prolog,plt}');
  // An open file is run from its buffer, so saving it changes nothing.
  const onDisk = (uri: vscode.Uri): void => {
    if (!vscode.workspace.textDocuments.some((document) => document.uri.toString() === uri.toString()))
      edited.fire(uri);
  };
  subscriptions.push(
    edited,
    watcher,
    watcher.onDidCreate(onDisk),
    watcher.onDidChange(onDisk),
    watcher.onDidDelete(onDisk),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (isProlog(document) && contentChanges.length > 0) edited.fire(document.uri);
    }),
  );
  return edited.event;
}

/** This extension claims `.pl`, so it hands a plain Perl script back: once, in case the user disagrees. */
export function returnPerlScripts(): vscode.Disposable {
  const returned = new Set<string>();
  const check = (document: vscode.TextDocument): void => {
    if (
      !isProlog(document) ||
      returned.has(document.fileName) ||
      !PERL.test(document.getText(new vscode.Range(0, 0, 30, 0)))
    )
      return;
    returned.add(document.fileName);
    void vscode.languages.setTextDocumentLanguage(document, 'perl');
  };
  vscode.workspace.textDocuments.forEach(check);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(check),
    // Closing a Perl document is either a real close or the user's choice of Prolog, which opens it again at once.
    vscode.workspace.onDidCloseTextDocument(({ languageId, fileName }) => {
      if (languageId === 'perl') setTimeout(() => returned.delete(fileName));
    }),
  );
}
