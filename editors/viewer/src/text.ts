import { element } from './dom';
import type { Answer, Bindings, Place } from './picture';

const TOKEN = /('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|([\p{Lu}_][\p{L}\p{N}_]*)|(\d+(?:\.\d+)?)|[\p{L}\p{N}_]+/gu;

/** A term with its variables, numbers and quoted text coloured. */
export function term(text: string, className = ''): HTMLElement {
  const result = element('code', className);
  let done = 0;
  for (const match of text.matchAll(TOKEN)) {
    const [token, quoted, variable, number] = match;
    const kind = quoted ? 'quoted' : variable ? 'variable' : number ? 'number' : undefined;
    if (!kind) continue;
    result.append(text.slice(done, match.index), element('span', kind, token));
    done = match.index + token.length;
  }
  result.append(text.slice(done));
  return result;
}

/** A sentence, with what it quotes in backticks set as code. */
export function prose(text: string, className = ''): HTMLElement {
  const result = element('span', className);
  text.split(/`([^`]+)`/).forEach((part, index) => result.append(index % 2 === 0 ? part : term(part, 'quotation')));
  return result;
}

export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const points = Array.from(text.slice(0, 2 * length + 1));
  return points.length <= length ? text : `${points.slice(0, length - 1).join('')}…`;
}

/** At most `most` lines, the last of which counts those left out. `unlisted` adds to that count. */
export function firstLines(lines: string[], most: number, unlisted = 0): string[] {
  if (lines.length <= most && unlisted === 0) return lines;
  const kept = lines.slice(0, most - 1);
  return [...kept, `… ${lines.length - kept.length + unlisted} more`];
}

export function substitutions(bindings: Bindings = {}): string[] {
  return Object.entries(bindings).map(([name, value]) => `${name} ↦ ${value}`);
}

export function answerLines(answer: Answer): string[] {
  const lines = [...Object.entries(answer.bindings).map(([name, value]) => `${name} = ${value}`), ...answer.residual];
  return lines.length > 0 ? lines : ['true'];
}

export function shortPlace(place: Pick<Place, 'file' | 'line'>): string {
  return `${place.file.replace(/^.*[/\\]/, '')}:${place.line}`;
}

export function grouped(count: number): string {
  return count.toLocaleString('en');
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}
