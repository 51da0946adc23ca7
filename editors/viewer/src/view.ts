import type { Child } from './dom';
import type { PictureNode, Place } from './picture';

/** The callbacks of the editor that shows the viewer. */
export interface Host {
  /** Called when the user has picked a node, or stepped to it. */
  pick(node: PictureNode): void;
  open(place: Place): void;
}

export interface Shortcut {
  /** Values of `KeyboardEvent.key`. An arrow key may have `Shift+` before it. */
  keys: string[];
  label: string;
  action: () => void;
}

/** The part of the viewer that depends on the kind of picture. */
export interface View {
  title: string;
  main: HTMLElement;
  footer?: HTMLElement;
  legend: HTMLElement[];
  tools: HTMLElement[];
  shortcuts: Shortcut[];
  /** Called once `main` is in the document and has a size. */
  start(): void;
  dispose(): void;
}

export interface ViewContext {
  host: Host | undefined;
  showDetails(content: Child[]): void;
}
