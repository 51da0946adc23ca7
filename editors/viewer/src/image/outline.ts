// The rows of an outline that no fold hides.

import type { Tone } from '../diagram/model';
import type { IconName } from '../icons';
import { ADVANCE, COLOURS, Sheet, TONE_COLOURS, columnsOf, wrapped } from './sheet';

const [SIZE, LINE, INDENT, COLUMNS] = [13, 22, 24, 100];

export interface ImageRow {
  text: string;
  depth: number;
  isHeading: boolean;
  outcome?: Tone & IconName;
}

/** `firstInView` is the share of the rows that lies above the screen. */
export function outlineSheet(rows: ImageRow[], firstInView: number): Sheet {
  let [width, height] = [0, 0];
  const placed = rows.map((row) => {
    const lines = wrapped(row.text, COLUMNS);
    const [x, y] = [row.depth * INDENT, height + LINE / 2];
    width = Math.max(width, x + INDENT + Math.max(...lines.map(columnsOf)) * SIZE * ADVANCE);
    height += lines.length * LINE;
    return { ...row, lines, x, y };
  });
  const inView = { x: 0, y: firstInView * height, width: Math.min(width, 1600), height: 50 * LINE };
  const sheet = new Sheet({ x: 0, y: 0, width, height }, inView);
  const bottoms: number[] = [];
  for (const { lines, x, y, depth, isHeading, outcome } of placed) {
    const parentBottom = bottoms[depth - 1];
    if (parentBottom !== undefined) sheet.path(`M${x - INDENT + 9} ${parentBottom}V${y}h11`, { stroke: COLOURS.wire });
    bottoms[depth] = y + (lines.length - 0.5) * LINE;
    if (outcome) sheet.mark(outcome, { x: x + 9, y }, TONE_COLOURS[outcome]);
    lines.forEach((line, index) => {
      const start = { x: x + (outcome ? INDENT : 0), y: y + index * LINE };
      sheet.text(line, start, SIZE, isHeading ? { 'font-weight': 'bold' } : {});
    });
  }
  return sheet;
}
