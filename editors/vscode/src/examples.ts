import { cp, readFile, readdir } from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';

/** Opens the user's own copy of an example. All are copied, since some load others; a changed copy is kept. */
export async function openExample(extensionPath: string, storagePath: string, name?: string): Promise<void> {
  const [originals, copies] = [path.join(extensionPath, 'examples'), path.join(storagePath, 'examples')];
  const examples = await Promise.all(
    (await readdir(originals)).map(async (label) => ({
      label,
      description: /^% (.*)/.exec(await readFile(path.join(originals, label), 'utf8'))?.[1],
    })),
  );
  const example =
    examples.find(({ label }) => label === name) ??
    (await vscode.window.showQuickPick(examples, { title: 'Prolog examples', matchOnDescription: true }));
  if (!example) return;
  await cp(originals, copies, { recursive: true, force: false });
  const document = await vscode.workspace.openTextDocument(path.join(copies, example.label));
  const firstQuery = document.positionAt(Math.max(0, document.getText().search(/^\?- /m)));
  await vscode.window.showTextDocument(document, {
    preview: false,
    selection: new vscode.Range(firstQuery, firstQuery),
  });
}
