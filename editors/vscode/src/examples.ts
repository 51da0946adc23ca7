import * as vscode from 'vscode';

/** Opens a copy of an example as a new buffer, so that the user is free to change it. */
export async function openExample(extensionUri: vscode.Uri, name?: string): Promise<void> {
  const folder = vscode.Uri.joinPath(extensionUri, 'examples');
  const examples = await Promise.all(
    (await vscode.workspace.fs.readDirectory(folder)).map(async ([label]) => {
      const content = Buffer.from(await vscode.workspace.fs.readFile(vscode.Uri.joinPath(folder, label))).toString();
      return { label, content, description: /^% (.*)/.exec(content)?.[1] };
    }),
  );
  const example =
    examples.find(({ label }) => label === name) ??
    (await vscode.window.showQuickPick(examples, { title: 'Prolog examples', matchOnDescription: true }));
  if (!example) return;
  const document = await vscode.workspace.openTextDocument({ language: 'prolog', content: example.content });
  const firstQuery = document.positionAt(Math.max(0, document.getText().search(/^\?- /m)));
  await vscode.window.showTextDocument(document, { selection: new vscode.Range(firstQuery, firstQuery) });
}
