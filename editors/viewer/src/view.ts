import type { Child } from './dom';
import type { ImageFile } from './image/files';
import type { Sheet } from './image/sheet';
import type { PictureNode, Place } from './picture';

/** The callbacks of the editor that shows the viewer. */
export interface Host {
  /** Called when the user has picked a node, or stepped to it. */
  pick(node: PictureNode): void;
  open(place: Place): void;
  save(file: ImageFile): void;
}

export interface Shortcut {
  /** Values of `KeyboardEvent.key`. A key with a name may have `Shift+` before it. */
  keys: string[];
  label: string;
  action: () => void;
}

export interface Searchable {
  /** The whole text of each node. */
  texts(): string[];
  highlight(ids: Set<number>): void;
  /** Picks a node and shows it, whatever hides it. */
  reveal(id: number): void;
}

/** The part of the viewer that depends on the kind of picture. */
export interface View extends Searchable {
  title: string;
  main: HTMLElement;
  footer?: HTMLElement;
  legend: HTMLElement[];
  tools: HTMLElement[];
  shortcuts: Shortcut[];
  /** The picture as it stands, for saving. */
  sheet(): Sheet;
  /** Called once `main` is in the document and has a size. */
  start(): void;
  dispose(): void;
}

export interface ViewContext {
  host: Host | undefined;
  showDetails(content: Child[]): void;
}
