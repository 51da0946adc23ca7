// A tree or a graph as it stands: at its current step, and with its folds.

import { type Measure, TYPE, heightOf } from '../diagram/cards';
import { centre, grown } from '../diagram/geometry';
import { type Box, type Card, type Layout, type Line, type Point, type Rect, STROKES } from '../diagram/model';
import type { Snapshot, Stroke } from '../diagram/model';
import { PathBuilder } from '../diagram/paths';
import { hiddenBelow } from '../diagram/stage';
import type { Forest } from '../forest';
import { grouped } from '../text';
import { COLOURS, Sheet, TONE_COLOURS } from './sheet';

const STROKE_LOOKS: Record<Stroke, Record<string, string | number>> = {
  pruned: { stroke: COLOURS.wire, 'stroke-width': 1.4, 'stroke-dasharray': '4 5' },
  faint: { stroke: '#c5cacf', 'stroke-width': 1 },
  plain: { stroke: COLOURS.wire, 'stroke-width': 1.4 },
  active: { stroke: COLOURS.accent, 'stroke-width': 2.2 },
  best: { stroke: COLOURS.green, 'stroke-width': 3 },
};
/** The room around the layout, for the marks in the corners of cards. */
const OVERHANG = 12;

export interface Subject {
  layout: Layout;
  snapshot: Snapshot;
  forest: Forest;
  measure: Measure;
  inView: Rect;
  isLeftAligned: boolean;
}

export function diagramSheet(subject: Subject): Sheet {
  const { layout, snapshot } = subject;
  const sheet = new Sheet(grown(layout.extent, OVERHANG), subject.inView);
  const builder = new PathBuilder({ x: 0, y: 0, k: 1 });
  for (const frame of layout.frames.filter(({ id }) => snapshot.tone(id)))
    sheet.rect(frame, { rx: 9, fill: '#f8f6fd', stroke: COLOURS.violet, 'stroke-opacity': 0.55 });
  const links = layout.links.filter(({ from, to }) => snapshot.tone(from.id) && snapshot.tone(to.id));
  const drawn = STROKES.flatMap((stroke) =>
    links.filter(({ from, to }) => snapshot.stroke(from.id, to.id) === stroke).map((link) => ({ link, stroke })),
  );
  for (const { link, stroke } of drawn)
    sheet.path(builder.link(link) + (link.arrow ? builder.arrowhead(link) : ''), STROKE_LOOKS[stroke]);
  for (const { label } of drawn.map(({ link }) => link))
    if (label) drawLabel(sheet, [{ text: label.text, style: 'small' }], label, subject.measure);
  for (const box of layout.boxes.values()) if (snapshot.tone(box.id)) drawCard(sheet, box, subject);
  return sheet;
}

function drawCard(sheet: Sheet, box: Box, { layout, snapshot, forest, measure, isLeftAligned }: Subject): void {
  const card = snapshot.card(box.id);
  const { tone, lines, caption = [], mark } = card;
  const colour = TONE_COLOURS[tone];
  const middle = centre(box);
  if (layout.foldable && caption.length > 0)
    drawLabel(sheet, caption, { x: middle.x, y: box.y - 14 - heightOf(caption) / 2 }, measure);
  const rx = tone === 'answer' ? 16 : 8;
  sheet.rect(box, { rx, fill: COLOURS.paper });
  sheet.rect(box, {
    rx,
    fill: colour,
    'fill-opacity': colour === COLOURS.wire ? 0 : 0.1,
    stroke: colour,
    'stroke-width': ['answer', 'error', 'active'].includes(tone) ? 2 : 1.2,
    'stroke-dasharray': ['pruned', 'waiting', 'unfinished'].includes(tone) ? '4 3' : 'none',
  });
  drawLines(sheet, lines, middle, isLeftAligned ? measure.widest(lines) : undefined);
  if (mark) sheet.mark(mark, { x: box.x + box.width - 1, y: box.y }, colour);
  drawTag(sheet, card, { x: box.x + 1, y: box.y }, colour);
  const hidden = hiddenBelow(box.id, forest, snapshot);
  if (hidden > 0) drawTag(sheet, { tag: `+${grouped(hidden)}` }, { x: middle.x, y: box.y + box.height + 3 }, colour);
}

function drawTag(sheet: Sheet, { tag, tagIcon }: Pick<Card, 'tag' | 'tagIcon'>, point: Point, stroke: string): void {
  if (tag === undefined && !tagIcon) return;
  const width = Math.max(18, 7 * (tag?.length ?? 0) + 8);
  sheet.rect({ x: point.x - width / 2, y: point.y - 9, width, height: 18 }, { rx: 9, fill: COLOURS.paper, stroke });
  if (tagIcon) sheet.icon(tagIcon, point, { fill: tagIcon === 'max' ? COLOURS.accent : COLOURS.amber });
  if (tag !== undefined) sheet.text(tag, point, 10.5, { 'text-anchor': 'middle', 'font-weight': 'bold' });
}

/** Lines that hide the edge behind them. */
function drawLabel(sheet: Sheet, lines: Line[], middle: Point, measure: Measure): void {
  const [width, height] = [measure.widest(lines) + 6, heightOf(lines)];
  sheet.rect({ x: middle.x - width / 2, y: middle.y - height / 2, width, height }, { rx: 4, fill: COLOURS.paper });
  drawLines(sheet, lines, middle);
}

/** Lines around a point: each one centred, or all starting at the left of a block of some width. */
function drawLines(sheet: Sheet, lines: Line[], middle: Point, width?: number): void {
  let top = middle.y - heightOf(lines) / 2;
  for (const { text, style } of lines) {
    const { size, height, weight } = TYPE[style];
    sheet.text(text, { x: middle.x - (width ?? 0) / 2, y: top + height / 2 }, size, {
      ...(width === undefined && { 'text-anchor': 'middle' }),
      ...(weight > 400 && { 'font-weight': 'bold' }),
      ...((style === 'small' || style === 'rest') && { fill: COLOURS.muted }),
    });
    top += height;
  }
}
