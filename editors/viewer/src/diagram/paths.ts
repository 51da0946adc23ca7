// SVG path data in screen coordinates. Shapes are cut off just outside the screen, because a dashed
// line of a million pixels is slow to draw even where it cannot be seen.

import type { ZoomTransform } from 'd3-zoom';
import { at, svg } from '../dom';
import { clamp } from './geometry';
import type { Link, Point, Rect } from './model';

const CORNER = 9;
const ARROW = 8;
const OVERHANG = 40;

export class PathBuilder {
  /** Without the size of a screen, nothing is cut off. */
  constructor(
    private readonly transform: Pick<ZoomTransform, 'x' | 'y' | 'k'>,
    private readonly size?: { width: number; height: number },
  ) {}

  link({ shape, points }: Link): string {
    return shape === 'elbow' ? this.elbow(points) : this.curve(points);
  }

  arrowhead({ points }: Link): string {
    const [before, tip] = [this.screen(at(points, points.length - 2)), this.screen(at(points, points.length - 1))];
    const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
    const length = ARROW * this.transform.k;
    const barb = (turn: number): string =>
      pair({ x: tip.x - length * Math.cos(angle + turn), y: tip.y - length * Math.sin(angle + turn) });
    return `M${barb(0.45)}L${pair(tip)}L${barb(-0.45)}`;
  }

  /** A rectangle that is never too small to see. */
  block(rect: Rect): string {
    const { k } = this.transform;
    const [width, height] = [Math.max(2, rect.width * k), Math.max(2, rect.height * k)];
    return `M${pair(this.screen(rect))}h${width.toFixed(1)}v${height.toFixed(1)}h${(-width).toFixed(1)}z`;
  }

  frame(rect: Rect): string {
    const [a, b] = [this.clamped(rect), this.clamped({ x: rect.x + rect.width, y: rect.y + rect.height })];
    const r = Math.min(CORNER * this.transform.k, (b.x - a.x) / 2, (b.y - a.y) / 2);
    return `M${a.x + r} ${a.y}H${b.x - r}q${r} 0 ${r} ${r}V${b.y - r}q0 ${r} ${-r} ${r}H${a.x + r}q${-r} 0 ${-r} ${-r}V${a.y + r}q0 ${-r} ${r} ${-r}z`;
  }

  private elbow(points: Point[]): string {
    const [start, turn, end] = [this.clamped(at(points, 0)), this.clamped(at(points, 1)), this.clamped(at(points, 2))];
    const r = Math.min(CORNER * this.transform.k, Math.abs(end.x - start.x) / 2);
    if (r < 1) return `M${pair(start)}V${turn.y}H${end.x}V${end.y}`;
    const side = Math.sign(end.x - start.x) * r;
    return `M${pair(start)}V${turn.y - r}q0 ${r} ${side} ${r}H${end.x - side}q${side} 0 ${side} ${r}V${end.y}`;
  }

  private curve(points: Point[]): string {
    const [start, ...rest] = points.map((point) => pair(this.screen(point)));
    return `M${start ?? ''}C${rest.join(' ')}`;
  }

  private screen(point: Point): Point {
    const { x, y, k } = this.transform;
    return { x: point.x * k + x, y: point.y * k + y };
  }

  private clamped(point: Point): Point {
    const { x, y } = this.screen(point);
    const along = (value: number, length?: number): number =>
      Math.round(length === undefined ? value : clamp(value, -OVERHANG, length + OVERHANG));
    return { x: along(x, this.size?.width), y: along(y, this.size?.height) };
  }
}

function pair({ x, y }: Point): string {
  return `${x.toFixed(1)} ${y.toFixed(1)}`;
}

/** Path data gathered by class, so that any number of shapes takes a few elements. */
export class Layers {
  private readonly shapes = new Map<string, Set<string>>();

  constructor(order: string[] = []) {
    for (const className of order) this.shapes.set(className, new Set());
  }

  add(className: string, path: string): void {
    this.shapes.set(className, (this.shapes.get(className) ?? new Set<string>()).add(path));
  }

  elements(): SVGElement[] {
    return [...this.shapes]
      .filter(([, paths]) => paths.size > 0)
      .map(([className, paths]) => svg('path', { class: className, d: [...paths].join('') }));
  }
}
