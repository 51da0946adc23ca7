import { Graph, layout } from '@dagrejs/dagre';
import { at } from '../dom';
import { centre, clamp, enclosing } from './geometry';
import type { Box, Diagram, Edge, Layout, Link, Point, Rect, Size } from './model';

// Beyond these limits, dagre is slow and its drawing a tangle; the tree of first visits reads better.
export const MAX_NODES = 40;
const MAX_EDGES = 90;

export function suitsGraphLayout({ forest, edges = [] }: Diagram): boolean {
  return (
    forest.size <= MAX_NODES && edges.length <= MAX_EDGES && edges.some(({ from, to }) => forest.parent(to) !== from)
  );
}

/** A layered drawing of a small graph, in whichever direction fills the given room better. */
export function graphLayout(
  diagram: Diagram,
  size: (id: number) => Size,
  room: { width: number; height: number },
): Layout {
  const [across, down] = [layered(diagram, size, 'LR'), layered(diagram, size, 'TB')];
  const scale = ({ extent }: Layout): number => Math.min(room.width / extent.width, room.height / extent.height);
  return scale(across) >= scale(down) ? across : down;
}

function layered(diagram: Diagram, size: (id: number) => Size, rankdir: 'LR' | 'TB'): Layout {
  const { forest, edges = [] } = diagram;
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ rankdir, nodesep: 30, edgesep: 18, ranksep: 56 });
  for (let id = 0; id < forest.size; id++)
    graph.setNode(String(id), { width: size(id).width, height: size(id).height });
  // Every edge is laid out from the earlier state to the later, so that the search advances in one direction.
  const rank = (id: number): number => diagram.rank?.(id) ?? id;
  const ends = ({ from, to }: Edge): [number, number] => (rank(from) < rank(to) ? [from, to] : [to, from]);
  const key = (edge: Edge, index: number) => ({
    v: String(ends(edge)[0]),
    w: String(ends(edge)[1]),
    name: String(index),
  });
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
    const { points: guides, x, y } = graph.edge(key(edge, index)) as Point & { points: Point[] };
    const [earlier, later] = [at(boxes, ends(edge)[0]), at(boxes, ends(edge)[1])];
    const points =
      rankdir === 'TB'
        ? downwards(earlier, guides, later)
        : downwards(flipped(earlier), guides.map(flip), flipped(later)).map(flip);
    return {
      from: at(boxes, edge.from),
      to: at(boxes, edge.to),
      shape: 'curve',
      points: earlier.id === edge.from ? points : points.toReversed(),
      extent: enclosing(points),
      arrow: !edge.mutual,
      label: edge.label === undefined ? undefined : { x, y, text: edge.label },
    };
  });
  const extent = enclosing([...boxes, ...links.map((link) => link.extent)]);
  return { boxes: new Map(boxes.map((box) => [box.id, box])), links, frames: [], extent, foldable: false };
}

/** A smooth curve from the bottom of one box, through dagre's inner points, to the top of another. */
function downwards(upper: Rect, guides: Point[], lower: Rect): Point[] {
  const port = (box: Rect, towards: Point, y: number): Point => {
    const reach = box.width / 2 - 18;
    return { x: centre(box).x + clamp((towards.x - centre(box).x) / 3, -reach, reach), y };
  };
  const inner = guides.slice(1, -1);
  const stops = [
    port(upper, at(inner, 0), upper.y + upper.height),
    ...inner,
    port(lower, at(inner, inner.length - 1), lower.y - 2),
  ];
  const pull = (index: number, rise: number): Point => {
    const [before, here, after] = [stops[index - 1], at(stops, index), stops[index + 1]];
    const slopes =
      before && after ? [(here.x - before.x) / (here.y - before.y), (after.x - here.x) / (after.y - here.y)] : [0];
    // The gentler of the two slopes, and none at a turn, so that the curve never overshoots.
    const slope = clamp(0, Math.min(...slopes), Math.max(...slopes));
    return { x: here.x + 1.6 * slope * rise, y: here.y + rise };
  };
  return stops.flatMap((stop, index) => {
    const rise = index === 0 ? 0 : 0.4 * (stop.y - at(stops, index - 1).y);
    return index === 0 ? [stop] : [pull(index - 1, rise), pull(index, -rise), stop];
  });
}

function flip({ x, y }: Point): Point {
  return { x: y, y: x };
}

function flipped(rect: Rect): Rect {
  return { ...flip(rect), width: rect.height, height: rect.width };
}
