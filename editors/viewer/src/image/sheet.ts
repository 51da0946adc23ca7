// An image to be saved. It has only shapes and text with plain attributes, which word processors and
// converters understand too, and it is always dark on white.

import type { Point, Rect, Tone } from '../diagram/model';
import { svg } from '../dom';
import { type IconName, iconPath } from '../icons';

export const COLOURS = {
  ink: '#1d2433',
  muted: '#59616e',
  wire: '#8c959f',
  paper: '#ffffff',
  accent: '#2f62d8',
  green: '#17803d',
  red: '#cb2f3b',
  amber: '#a86400',
  violet: '#7c4bd0',
};

export const TONE_COLOURS: Record<Tone, string> = {
  plain: COLOURS.wire,
  pruned: COLOURS.wire,
  active: COLOURS.accent,
  success: COLOURS.green,
  answer: COLOURS.green,
  failure: COLOURS.red,
  error: COLOURS.red,
  waiting: COLOURS.amber,
  unfinished: COLOURS.amber,
};

/** The width of a character in a font of fixed width, as a share of the font's size. */
export const ADVANCE = 0.603;

type Look = Record<string, string | number>;

export class Sheet {
  readonly content = svg('g');

  /** `inView` is the part of `extent` that the user sees. */
  constructor(
    readonly extent: Rect,
    readonly inView: Rect,
  ) {}

  path(d: string, look: Look): void {
    this.add('path', { d, fill: 'none', 'stroke-linecap': 'round', 'stroke-linejoin': 'round', ...look });
  }

  rect({ x, y, width, height }: Rect, look: Look): void {
    this.add('rect', { x, y, width, height, ...look });
  }

  /** One line, whose middle is at the height `y`. */
  text(text: string, { x, y }: Point, size: number, look: Look = {}): void {
    const result = this.add('text', { x, y: y + 0.35 * size, 'font-size': size, fill: COLOURS.ink, ...look });
    result.setAttributeNS('http://www.w3.org/XML/1998/namespace', 'xml:space', 'preserve');
    // XML cannot hold these.
    result.textContent = text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ');
  }

  icon(name: IconName, { x, y }: Point, look: Look): void {
    this.path(iconPath(name), { transform: `translate(${x - 6} ${y - 6}) scale(0.75)`, 'stroke-width': 2, ...look });
  }

  mark(name: IconName, centre: Point, colour: string): void {
    this.add('circle', { cx: centre.x, cy: centre.y, r: 9, fill: colour });
    this.icon(name, centre, { stroke: COLOURS.paper });
  }

  private add(tag: keyof SVGElementTagNameMap, look: Look): SVGElement {
    const text = (value: string | number): string => (typeof value === 'number' ? String(+value.toFixed(1)) : value);
    const attributes = Object.fromEntries(Object.entries(look).map(([name, value]) => [name, text(value)]));
    return this.content.appendChild(svg(tag, attributes));
  }
}

/** Breaks a text after a space or a comma where it can. */
export function wrapped(text: string, columns: number): string[] {
  return (
    text.match(new RegExp(`.{1,${columns}}$|.{${columns >> 1},${columns - 1}}(?:, ?| )|.{${columns}}`, 'gsu')) ?? ['']
  );
}

/** How many columns a text takes at most. The scripts of East Asia and emoji take two for each character. */
export function columnsOf(text: string): number {
  return text.length + (text.match(/[\u2e80-\ud7ff\uff00-\uff60]/g)?.length ?? 0);
}
