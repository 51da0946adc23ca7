// A card's size is worked out from its text, so that laying out a tree needs no elements.

import { type Child, element } from '../dom';
import { icon } from '../icons';
import type { StateNode } from '../picture';
import { clip, firstLines, term } from '../text';
import type { Card, Line, Size } from './model';

export const TYPE: Record<Line['style'], { size: number; height: number; weight: number }> = {
  selected: { size: 13, height: 19, weight: 600 },
  term: { size: 13, height: 19, weight: 400 },
  rest: { size: 12, height: 17, weight: 400 },
  board: { size: 13, height: 15, weight: 400 },
  value: { size: 15, height: 21, weight: 700 },
  small: { size: 11, height: 15, weight: 400 },
  binding: { size: 11.5, height: 15, weight: 400 },
};
const PADDING = { x: 13, y: 8 };
const CAPTION = { side: 6, below: 14 };
const MIN_WIDTH = 52;
const COLUMNS = 44;
const BOARD_ROWS = 16;

export function line(style: Line['style'], text: string): Line {
  return { style, text: clip(text, COLUMNS) };
}

/** What `portray/1` wrote for a state, or else its term. */
export function stateLines(node: StateNode): Line[] {
  const rows = node.picture
    ?.replace(/^(\s*\n)+/, '')
    .trimEnd()
    .split('\n');
  if (!rows?.[0]) return node.state === undefined ? [] : [line('term', node.state)];
  // Rows of one length stay in their columns when they are centred.
  const shown = firstLines(rows, BOARD_ROWS).map((row) => row.trimEnd());
  const columns = Math.min(COLUMNS, Math.max(...shown.map((row) => row.length)));
  return shown.map((row) => line('board', row.padEnd(columns)));
}

export interface Measure {
  card(card: Card): Size;
  widest(lines: Line[]): number;
}

export function heightOf(lines: Line[]): number {
  return lines.reduce((sum, { style }) => sum + TYPE[style].height, 0);
}

export function measurer(fontFamily: string): Measure {
  const context = document.createElement('canvas').getContext('2d');
  if (!context) throw new Error('this browser cannot measure text');
  const scale = 100;
  context.font = `${scale}px ${fontFamily}`;
  const advances = new Map<string, number>();
  const width = ({ text, style }: Line): number => {
    let total = 0;
    for (const character of text) {
      const advance = advances.get(character) ?? context.measureText(character).width / scale;
      advances.set(character, advance);
      total += advance;
    }
    return Math.ceil(total * TYPE[style].size);
  };
  const widest = (lines: Line[]): number => Math.max(0, ...lines.map(width));
  const card = ({ lines, caption = [] }: Card): Size => ({
    width: Math.max(MIN_WIDTH, widest(lines) + 2 * PADDING.x),
    height: heightOf(lines) + 2 * PADDING.y,
    captionWidth: widest(caption) + 2 * CAPTION.side,
    captionHeight: caption.length > 0 ? heightOf(caption) + CAPTION.below : 0,
  });
  return { card, widest };
}

function lineElement({ text, style }: Line): HTMLElement {
  const className = `line ${style}`;
  const result = ['board', 'small', 'value'].includes(style) ? element('code', className, text) : term(text, className);
  const { size, height, weight } = TYPE[style];
  Object.assign(result.style, {
    fontSize: `${size}px`,
    lineHeight: `${height}px`,
    height: `${height}px`,
    fontWeight: weight,
  });
  return result;
}

export function cardElement(card: Card, ...extras: Child[]): HTMLElement {
  const { tone, lines, caption = [], mark, tag, tagIcon } = card;
  return element(
    'div',
    `card tone-${tone}`,
    caption.length > 0 && element('div', 'caption', ...caption.map(lineElement)),
    element('div', 'lines', ...lines.map(lineElement)),
    (tag ?? tagIcon) !== undefined && element('span', 'tag', tagIcon && icon(tagIcon), tag),
    mark && element('span', 'mark', icon(mark)),
    ...extras,
  );
}
