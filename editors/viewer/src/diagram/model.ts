// What a kind of picture tells the stage, which knows nothing of Prolog, searches or games.

import type { Child } from '../dom';
import type { Forest } from '../forest';
import type { IconName } from '../icons';

export type Tone =
  'plain' | 'success' | 'answer' | 'failure' | 'pruned' | 'unfinished' | 'error' | 'waiting' | 'active';

/** From the bottom layer to the top. */
export const STROKES = ['pruned', 'faint', 'plain', 'active', 'best'] as const;
export type Stroke = (typeof STROKES)[number];

export interface Line {
  text: string;
  style: 'selected' | 'term' | 'rest' | 'board' | 'value' | 'small' | 'binding';
}

export interface Card {
  tone: Tone;
  lines: Line[];
  /** The text on the edge from the parent. */
  caption?: Line[];
  /** The icon in the top right corner. */
  mark?: IconName;
  /** The text in the top left corner. */
  tag?: string;
  tagIcon?: IconName;
}

export interface Edge {
  from: number;
  to: number;
  label?: string;
  /** The same move can be made in the other direction. */
  mutual?: boolean;
}

/** The picture at one step. */
export interface Snapshot {
  /** The node that this step is about. */
  focus: number;
  sentence: string;
  /** The node's tone, or `undefined` if the node does not exist yet at this step. */
  tone(id: number): Tone | undefined;
  card(id: number): Card;
  /** How to draw the edge between two nodes that both exist at this step, if at all. */
  stroke(from: number, to: number): Stroke | undefined;
  details(id: number, pick: (id: number) => void): Child[];
}

export type LegendEntry = { label: string } & (Omit<Card, 'lines'> | { stroke: Stroke } | { frame: true });

export interface Diagram {
  title: string;
  forest: Forest;
  steps: number;
  openingStep: number;
  /** The steps at which a result is found. */
  results: number[];
  /** The nodes that stay in sight when the rest is folded. */
  keyNodes: number[];
  /** All edges, if there are more than those from parent to child. */
  edges?: Edge[];
  /** A node with a lower rank is drawn further up in a graph. The default rank is the node's id. */
  rank?(id: number): number;
  legend: LegendEntry[];
  /** All that a node and its edge say, in full. */
  text(id: number): string;
  /** A step at which a node exists. */
  stepOf(id: number): number;
  /** The card of a node at its largest, so that nothing moves between steps. */
  largest(id: number): Card;
  /** Whether a node is the root of a subtree that is drawn in a frame. */
  framed?(id: number): boolean;
  snapshot(step: number): Snapshot;
}

export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

export interface Size {
  width: number;
  height: number;
  captionWidth: number;
  captionHeight: number;
}

export interface Box extends Rect, Size {
  id: number;
}

export interface Link {
  from: Box;
  to: Box;
  /** An `elbow` runs down, across and down; a `curve` is a chain of cubic Bézier segments. */
  shape: 'elbow' | 'curve';
  points: Point[];
  extent: Rect;
  arrow?: boolean;
  label?: Point & { text: string };
}

export interface Layout {
  boxes: Map<number, Box>;
  links: Link[];
  frames: (Rect & { id: number })[];
  extent: Rect;
  foldable: boolean;
}
