// The parts from which each kind of picture builds its details pane.

import { type Child, button, element } from './dom';
import { type Bindings, type Picture, type PictureNode, type Place, type StateNode, clauseOf } from './picture';
import { shortPlace, term } from './text';
import type { Host } from './view';

export function section(title: string, ...content: Child[]): HTMLElement {
  return element('section', '', element('h3', '', title), ...content);
}

export function placeLink(place: Place, host: Host | undefined): HTMLElement {
  const link = host
    ? button('place', () => host.open(place), shortPlace(place))
    : element('span', 'place', shortPlace(place));
  link.title = `${place.file}:${place.line}:${place.column}`;
  return link;
}

export function bindingsSection(title: string, bindings: Bindings = {}): Child {
  const rows = Object.entries(bindings).flatMap(([name, value]) => [
    term(name),
    element('span', 'muted', '↦'),
    term(value),
  ]);
  return rows.length > 0 && section(title, element('div', 'bindings', ...rows));
}

export function clauseSection(picture: Picture, node: PictureNode, host: Host | undefined): Child {
  const clause = clauseOf(picture, node);
  if (!clause) return undefined;
  const result = section('Clause', term(clause.text, 'source'));
  if (clause.place) result.firstElementChild?.append(placeLink(clause.place, host));
  return result;
}

export function stateSection(title: string, node: StateNode): Child {
  if (node.state === undefined) return undefined;
  return section(
    title,
    node.picture !== undefined && element('pre', 'board', node.picture.trimEnd()),
    term(node.state, 'whole'),
  );
}

/** Named figures side by side, without those that do not apply. */
export function figures(entries: [name: string, value: string | undefined][]): Child {
  const tiles = entries.flatMap(([name, value]) =>
    value === undefined ? [] : [element('div', '', element('dt', '', name), element('dd', '', value))],
  );
  return tiles.length > 0 && element('dl', 'figures', ...tiles);
}

export function table(headings: string[], rows: Child[][]): HTMLElement {
  const head = element('tr', '', ...headings.map((heading) => element('th', '', heading)));
  const body = rows.map((cells) => element('tr', '', ...cells.map((cell) => element('td', '', cell))));
  return element('table', '', element('thead', '', head), element('tbody', '', ...body));
}
