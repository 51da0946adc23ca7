import * as vscode from 'vscode';
import type { Place } from '../../viewer/src/picture';

/** Shows places of a run in their source. */
export class SourceMarker implements vscode.Disposable {
  // The lines are highlighted too, because a selection is faint while the panel has the focus.
  private readonly highlight = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('editor.rangeHighlightBackground'),
    borderColor: new vscode.ThemeColor('focusBorder'),
    borderStyle: 'solid',
    borderWidth: '0 0 0 2px',
    overviewRulerColor: new vscode.ThemeColor('focusBorder'),
  });
  private latest?: Place;

  /** Selects a place in its file. The file does not open in `panelColumn`, where it would cover the panel. */
  async select(place: Place, panelColumn: vscode.ViewColumn | undefined, focus: boolean): Promise<void> {
    this.latest = place;
    const document = await vscode.workspace.openTextDocument(
      place.uri === undefined ? vscode.Uri.file(place.file) : vscode.Uri.parse(place.uri),
    );
    if (this.latest !== place) return;
    const range = new vscode.Range(
      position(document, place.line, place.column),
      position(document, place.end_line, place.end_column),
    );
    const viewColumn =
      vscode.window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn ??
      vscode.window.tabGroups.all.find((group) => group.viewColumn !== panelColumn)?.viewColumn ??
      vscode.ViewColumn.Beside;
    const editor = await vscode.window.showTextDocument(document, {
      viewColumn,
      preserveFocus: !focus,
      selection: range,
    });
    if (this.latest !== place) return;
    this.clear();
    if (!focus) editor.setDecorations(this.highlight, [range]);
  }

  clear(): void {
    this.latest = undefined;
    for (const editor of vscode.window.visibleTextEditors) editor.setDecorations(this.highlight, []);
  }

  dispose(): void {
    this.highlight.dispose();
  }
}

function position(document: vscode.TextDocument, line: number, column: number): vscode.Position {
  const { lineNumber, text } = document.lineAt(Math.min(line, document.lineCount) - 1);
  return new vscode.Position(
    lineNumber,
    Array.from(text)
      .slice(0, column - 1)
      .join('').length,
  );
}
