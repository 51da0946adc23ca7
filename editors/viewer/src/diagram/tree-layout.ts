// Tidy trees in rows, by d3-hierarchy, whose walks are loops. A framed subtree is laid out first and
// then stands in the tree around it as a solid block, so that no other node strays into its frame.

import { type HierarchyNode, hierarchy, tree } from 'd3-hierarchy';
import { at } from '../dom';
import type { Forest } from '../forest';
import { border, centre, enclosing, grown, withCaption } from './geometry';
import type { Box, Diagram, Edge, Layout, Link, Size } from './model';

const GAP = { sibling: 18, cousin: 28, frame: 16 };
/** The gaps between rows. Edges that turn and the sides of frames need more than a straight line. */
const ROW_GAP = { straight: 16, turning: 32, framed: 46 };
/** How far below its parent's row an edge turns. */
const TURN = 19;

/** A subtree that has been laid out. Its sides are measured from the middle of its root. */
interface Block {
  left: number;
  right: number;
  lastRow: number;
  /** How deeply frames are nested in the block. */
  nesting: number;
}

/** Room in a row, for a node or for a slice of a block. */
interface Slot {
  id?: number;
  width: number;
}

export function treeLayout(diagram: Diagram, size: (id: number) => Size): Layout {
  const { forest } = diagram;
  const shown = forest.shown();
  const blocks = new Map<number, Block>();
  const offsets = new Float64Array(forest.size);
  for (const id of shown.toReversed()) {
    if (forest.parent(id) === undefined || diagram.framed?.(id))
      blocks.set(id, arrange(id, forest, size, blocks, offsets));
  }

  const rows = measureRows(shown, forest, size, blocks);
  const boxes = new Map<number, Box>();
  const links: Link[] = [];
  const frames: Layout['frames'] = [];
  let nextRoot = 0;
  for (const id of shown) {
    const parent = boxes.get(forest.parent(id) ?? -1);
    const block = blocks.get(id);
    const row = at(rows, forest.depth(id));
    const middle = parent ? centre(parent).x + at(offsets, id) : nextRoot - (block?.left ?? 0);
    const box = { ...size(id), id, x: middle - size(id).width / 2, y: row.top };
    boxes.set(id, box);
    if (!parent) {
      nextRoot = middle + (block?.right ?? 0);
      continue;
    }
    const points = [
      { x: centre(parent).x, y: parent.y + parent.height },
      { x: middle, y: Math.min(box.y, at(rows, forest.depth(parent.id)).bottom + TURN) },
      { x: middle, y: box.y },
    ];
    links.push({ from: parent, to: box, shape: 'elbow', points, extent: enclosing(points) });
    if (block) {
      const y = box.y - box.captionHeight - 10;
      const bottom = at(rows, block.lastRow).bottom + 10 + 3 * Math.min(block.nesting, 2);
      frames.push({ id, x: middle + block.left, y, width: block.right - block.left, height: bottom - y });
    }
  }
  const extent = enclosing([...Array.from(boxes.values(), withCaption), ...frames]);
  return { boxes, links: links.concat(crossLinks(diagram.edges ?? [], forest, boxes)), frames, extent, foldable: true };
}

/** Lays out the nodes from `root` down to the next blocks, and records each one's offset from its parent. */
function arrange(
  root: number,
  forest: Forest,
  size: (id: number) => Size,
  blocks: Map<number, Block>,
  offsets: Float64Array,
): Block {
  const slots: HierarchyNode<Slot>[] = [];
  // The nodes are linked here, because `hierarchy` takes quadratic time over a long chain.
  const add = (slot: Slot, parent?: HierarchyNode<Slot>): HierarchyNode<Slot> => {
    const node = hierarchy(slot);
    if (parent) (parent.children ??= []).push(Object.assign(node, { parent }));
    slots.push(node);
    return node;
  };
  const slotOf = (id: number): Slot => {
    const block = blocks.get(id);
    return { id, width: block ? block.right - block.left : Math.max(size(id).width, size(id).captionWidth) };
  };

  const top = add(slotOf(root));
  const inner: [HierarchyNode<Slot>, Block, number][] = [];
  let ownLastRow = 0;
  for (const node of slots) {
    const id = node.data.id ?? root;
    const block = blocks.get(id);
    ownLastRow = Math.max(ownLastRow, forest.depth(id));
    if (block) inner.push([node, block, forest.depth(id)]);
    else for (const child of forest.openChildren(id)) add(slotOf(child), node);
  }
  let [lastRow, nesting] = [ownLastRow, 0];
  for (const [node, block, firstRow] of inner) {
    let above = node;
    for (let row = firstRow; row < Math.min(block.lastRow, ownLastRow); row++)
      above = add({ width: node.data.width }, above);
    lastRow = Math.max(lastRow, block.lastRow);
    nesting = Math.max(nesting, block.nesting + 1);
  }

  tree<Slot>()
    .nodeSize([1, 1])
    .separation((a, b) => (a.data.width + b.data.width) / 2 + (a.parent === b.parent ? GAP.sibling : GAP.cousin))(top);

  let [left, right] = [0, 0];
  for (const { x = 0, parent, data } of slots) {
    left = Math.min(left, x - data.width / 2);
    right = Math.max(right, x + data.width / 2);
    if (data.id === undefined || !parent) continue;
    const block = blocks.get(data.id);
    offsets[data.id] = x - (parent.x ?? 0) - (block ? (block.left + block.right) / 2 : 0);
  }
  return { left: left - GAP.frame, right: right + GAP.frame, lastRow, nesting };
}

function measureRows(
  shown: number[],
  forest: Forest,
  size: (id: number) => Size,
  blocks: Map<number, Block>,
): { top: number; bottom: number }[] {
  const needs: { gap: number; caption: number; card: number }[] = [];
  const needOf = (row: number) => (needs[row] ??= { gap: ROW_GAP.straight, caption: 0, card: 0 });
  const widen = (row: number, gap: number): void => void (needOf(row).gap = Math.max(needOf(row).gap, gap));
  for (const id of shown) {
    const row = forest.depth(id);
    const need = needOf(row);
    need.caption = Math.max(need.caption, size(id).captionHeight);
    need.card = Math.max(need.card, size(id).height);
    if (forest.children(id).length > 1 || forest.isFolded(id)) widen(row + 1, ROW_GAP.turning);
    const block = row > 0 ? blocks.get(id) : undefined;
    if (block) widen(row, ROW_GAP.framed);
    if (block) widen(block.lastRow + 1, ROW_GAP.turning);
  }
  let bottom = 0;
  return needs.map(({ gap, caption, card }) => {
    const top = bottom + gap + Math.max(caption, 12);
    bottom = top + card;
    return { top, bottom };
  });
}

/** The edges that are not part of the tree, as arcs. */
function crossLinks(edges: Edge[], forest: Forest, boxes: Map<number, Box>): Link[] {
  return edges.flatMap((edge): Link[] => {
    const [from, to] = [boxes.get(edge.from), boxes.get(edge.to)];
    if (!from || !to || forest.parent(to.id) === from.id) return [];
    const [a, b] = [centre(from), centre(to)];
    const bend = { x: (a.x + b.x) / 2 + (b.y - a.y) / 6, y: (a.y + b.y) / 2 - (b.x - a.x) / 6 };
    const points = [border(from, bend), bend, bend, border(grown(to, 2), bend)];
    return [{ from, to, shape: 'curve', points, extent: enclosing(points), arrow: !edge.mutual }];
  });
}
