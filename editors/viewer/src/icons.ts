import { withAttributes, button, svg } from './dom';

// Strokes on a grid of 16, so that no mark depends on the reader's fonts.
const STROKES = {
  success: 'M3.5 8.5l3 3 6-7',
  failure: 'M4.5 4.5l7 7M11.5 4.5l-7 7',
  pruned: 'M5.6 10.4L12 2.5M10.4 10.4L4 2.5M6.2 12a2 2 0 1 0-4 0a2 2 0 1 0 4 0M13.8 12a2 2 0 1 0-4 0a2 2 0 1 0 4 0',
  unfinished: 'M3.2 8h.6M7.7 8h.6M12.2 8h.6',
  error: 'M8 3.5v5.5M8 12.3v.2',
  caught: 'M6 2.5L3 5.5l3 3M3 5.5h6.5a3.5 3.5 0 0 1 0 7H7',
  bound: 'M3 12.5h10M8 3v6.5M5 7l3 3 3-3',
  table: 'M3 3.5h10v9H3zM3 7h10M7 3.5v9',
  max: 'M8 3.5l5 8.5H3z',
  min: 'M8 12.5L3 4h10z',
  first: 'M4 3.5v9M12 3.5L7 8l5 4.5',
  back: 'M10.5 3.5L5.5 8l5 4.5',
  forward: 'M5.5 3.5l5 4.5-5 4.5',
  last: 'M12 3.5v9M4 3.5L9 8l-5 4.5',
  play: 'M5 3l8 5-8 5z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  tree: 'M6 1.5h4V5H6zM1.5 11h4v3.5h-4zM10.5 11h4v3.5h-4zM8 5v3M3.5 11V8h9v3',
  question: 'M4.8 5.2a3.2 3.2 0 1 1 4.7 2.9C8.5 8.6 8 9.2 8 10.3M8 13.6v.2',
  plus: 'M8 3.5v9M3.5 8h9',
  minus: 'M3.5 8h9',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  fold: 'M4.5 2.5L8 6l3.5-3.5M4.5 13.5L8 10l3.5 3.5',
  unfold: 'M4.5 6L8 2.5 11.5 6M4.5 10L8 13.5l3.5-3.5',
  theme: 'M13.5 9.5A5.8 5.8 0 1 1 6.5 2.5a4.7 4.7 0 0 0 7 7z',
  keys: 'M1.5 4h13v8.5h-13zM4.3 6.8h.1M6.8 6.8h.1M9.2 6.8h.1M11.7 6.8h.1M5 9.8h6',
  find: 'M11 7a4 4 0 1 0-8 0a4 4 0 1 0 8 0M10 10l3.5 3.5',
  details: 'M2 3h12v10H2zM10 3v10',
};

export type IconName = keyof typeof STROKES;

export function iconPath(name: IconName): string {
  return STROKES[name];
}

export function icon(name: IconName): SVGElement {
  const result = svg('svg', { class: `icon icon-${name}`, viewBox: '0 0 16 16', 'aria-hidden': 'true' });
  result.append(svg('path', { d: STROKES[name] }));
  return result;
}

export function iconButton(name: IconName, label: string, action: () => void): HTMLButtonElement {
  return withAttributes(button('tool', action, icon(name)), { title: label, 'aria-label': label });
}
