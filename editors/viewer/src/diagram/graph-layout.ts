import { Graph, layout } from '@dagrejs/dagre';
import { at } from '../dom';
import { enclosing } from './geometry';
import type { Box, Diagram, Edge, Layout, Link, Point, Size } from './model';

// Beyond these, dagre is slow and its drawing a tangle; the tree of first visits reads better.
const MOST_NODES = 40;
const MOST_EDGES = 90;

export function suitsGraphLayout({ forest, edges = [] }: Diagram): boolean {
  return forest.size <= MOST_NODES && edges.length <= MOST_EDGES && edges.some(({ from, to }) => forest.parent(to) !== from);
}

/** A layered drawing of a small graph, in whichever direction fills the given room better. */
export function graphLayout(diagram: Diagram, size: (id: number) => Size, room: { width: number; height: number }): Layout {
  const [across, down] = [layered(diagram, size, 'LR'), layered(diagram, size, 'TB')];
  const scale = ({ extent }: Layout): number => Math.min(room.width / extent.width, room.height / extent.height);
  return scale(across) >= scale(down) ? across : down;
}

function layered({ forest, edges = [] }: Diagram, size: (id: number) => Size, rankdir: 'LR' | 'TB'): Layout {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ rankdir, nodesep: 30, edgesep: 18, ranksep: 36 });
  for (let id = 0; id < forest.size; id++) graph.setNode(String(id), { width: size(id).width, height: size(id).height });
  // Every edge is laid out from the older state to the newer, so that the search advances in one direction.
  const key = ({ from, to }: Edge, index: number) => ({ v: String(Math.min(from, to)), w: String(Math.max(from, to)), name: String(index) });
  edges.forEach((edge, index) => {
    const room = edge.label === undefined ? {} : { width: 7 * edge.label.length + 8, height: 16, labelpos: 'c' };
    graph.setEdge(key(edge, index), { ...room, weight: forest.parent(edge.to) === edge.from ? 3 : 1 });
  });
  layout(graph);

  const boxes = Array.from({ length: forest.size }, (_, id): Box => {
    const { x, y } = graph.node(String(id)) as Point;
    const { width, height } = size(id);
    return { id, x: x - width / 2, y: y - height / 2, width, height, captionWidth: 0, captionHeight: 0 };
  });
  const links = edges.map((edge, index): Link => {
    const { points, x, y } = graph.edge(key(edge, index)) as Point & { points: Point[] };
    return {
      from: at(boxes, edge.from),
      to: at(boxes, edge.to),
      shape: 'curve',
      points: edge.from <= edge.to ? points : points.toReversed(),
      extent: enclosing(points),
      arrow: !edge.mutual,
      label: edge.label === undefined ? undefined : { x, y, text: edge.label },
    };
  });
  const extent = enclosing([...boxes, ...links.map((link) => link.extent)]);
  return { boxes: new Map(boxes.map((box) => [box.id, box])), links, frames: [], extent, foldable: false };
}
