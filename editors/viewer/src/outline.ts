// An explanation, as an outline. Rows wrap, so their heights are unknown until they are drawn: they are
// drawn a page at a time, when a page comes near the screen.

import { bindingsSection, clauseSection, placeLink } from './details';
import { clamp } from './diagram/geometry';
import { at, withAttributes, button, element } from './dom';
import { Forest } from './forest';
import { icon, iconButton } from './icons';
import { outlineSheet } from './image/outline';
import type { Sheet } from './image/sheet';
import { type Explanation, type Row, clauseOf } from './picture';
import { grouped, prose, shortPlace, term } from './text';
import type { Shortcut, ViewContext, View } from './view';

const PAGE_ROWS = 100;
const ROW_PIXELS = 28;
const LEAP_ROWS = 20;
/** Rows at a greater depth show their level as a number. */
const MAX_INDENT = 12;
/** A longer outline opens with only as many levels as fit in this many rows. */
const MAX_UNFOLDED = 80;
const TITLES: Record<string, string | undefined> = {
  proved: 'Proof',
  failed: 'Why it fails',
  endless: 'No end within the limit',
  error: 'Error',
};
const OUTCOMES = {
  success: 'Succeeds',
  failure: 'Fails',
  pruned: 'Removed by a cut',
  error: 'Error',
  unfinished: 'Unfinished',
};
type Outcome = keyof typeof OUTCOMES;

export class OutlineView implements View {
  readonly title: string;
  readonly main = withAttributes(element('div', 'outline'), { role: 'tree', 'aria-label': 'Explanation' });
  readonly legend: HTMLElement[];
  readonly tools: HTMLElement[];
  readonly shortcuts: Shortcut[];
  private readonly forest: Forest;
  private readonly pageObserver: IntersectionObserver;
  private shown: number[] = [];
  private pages: HTMLElement[] = [];
  private picked = 0;
  private found = new Set<number>();

  constructor(
    private readonly picture: Explanation,
    private readonly context: ViewContext,
  ) {
    this.title = TITLES[picture.verdict] ?? 'Explanation';
    const outcomes = new Set(picture.nodes.map((node) => node.outcome).filter(isMarked));
    this.legend = [...outcomes].map((outcome) => element('li', '', outcomeMark(outcome), OUTCOMES[outcome]));
    this.forest = new Forest(picture.nodes);
    this.pageObserver = new IntersectionObserver(
      (entries) => {
        for (const { isIntersecting, target } of entries)
          if (isIntersecting) this.drawPage(this.pages.indexOf(target as HTMLElement));
      },
      { root: this.main, rootMargin: '600px' },
    );
    const fold = { keys: ['c'], label: 'Fold all', action: () => this.refold(true) };
    const unfold = { keys: ['e'], label: 'Unfold all', action: () => this.refold(false) };
    const move = (rows: number): void =>
      this.pick(this.shown[clamp(this.shown.indexOf(this.picked) + rows, 0, this.shown.length - 1)]);
    this.tools = [iconButton('fold', fold.label, fold.action), iconButton('unfold', unfold.label, unfold.action)];
    this.shortcuts = [
      { keys: ['ArrowUp'], label: 'Previous row', action: () => move(-1) },
      { keys: ['ArrowDown'], label: 'Next row', action: () => move(1) },
      { keys: ['PageUp'], label: 'Leap up', action: () => move(-LEAP_ROWS) },
      { keys: ['PageDown'], label: 'Leap down', action: () => move(LEAP_ROWS) },
      { keys: ['ArrowLeft'], label: 'Fold, or go to the parent', action: () => this.goOut() },
      { keys: ['ArrowRight'], label: 'Unfold, or go to the first child', action: () => this.goIn() },
      { keys: ['Home'], label: 'First row', action: () => this.pick(this.shown[0]) },
      { keys: ['End'], label: 'Last row', action: () => this.pick(this.shown.at(-1)) },
      { keys: ['Enter'], label: 'Fold or unfold', action: () => this.toggle(this.picked) },
      fold,
      unfold,
    ];
  }

  start(): void {
    const perLevel: number[] = [];
    for (const { id } of this.picture.nodes)
      perLevel[this.forest.depth(id)] = (perLevel[this.forest.depth(id)] ?? 0) + 1;
    let rows = 0;
    const firstHidden = perLevel.findIndex((count) => (rows += count) > MAX_UNFOLDED);
    if (firstHidden >= 0) this.forest.foldWhere((id) => this.forest.depth(id) === Math.max(1, firstHidden - 1));
    this.picked = this.forest.shown().find((id) => at(this.picture.nodes, id).clause !== undefined) ?? 0;
    this.draw();
    this.showPick();
  }

  dispose(): void {
    this.pageObserver.disconnect();
  }

  texts(): string[] {
    return this.picture.nodes.map((node) => this.textOf(node));
  }

  highlight(ids: Set<number>): void {
    this.found = ids;
    this.draw();
  }

  reveal(id: number): void {
    if (this.forest.reveal(id)) this.draw();
    this.pick(id);
  }

  sheet(): Sheet {
    const rows = this.shown.map((id) => {
      const node = at(this.picture.nodes, id);
      return {
        text: this.textOf(node) + (this.forest.isFolded(id) ? `   +${grouped(this.forest.descendants(id))}` : ''),
        depth: this.forest.depth(id),
        isHeading: node.role === 'heading',
        outcome: isMarked(node.outcome) ? node.outcome : undefined,
      };
    });
    return outlineSheet(rows, this.main.scrollTop / this.main.scrollHeight);
  }

  private textOf(node: Row): string {
    const place = node.place ?? clauseOf(this.picture, node)?.place;
    return place ? `${node.text}   ${shortPlace(place)}` : node.text;
  }

  private draw(): void {
    const { scrollTop } = this.main;
    const heights = this.pages.map((page) => page.offsetHeight);
    this.pageObserver.disconnect();
    this.shown = this.forest.shown();
    this.pages = Array.from({ length: Math.ceil(this.shown.length / PAGE_ROWS) }, (_, index) => {
      const page = element('div');
      page.style.height = `${heights[index] ?? PAGE_ROWS * ROW_PIXELS}px`;
      this.pageObserver.observe(page);
      return page;
    });
    this.main.replaceChildren(...this.pages);
    this.drawPageOf(this.picked);
    this.main.scrollTop = scrollTop;
  }

  private drawPageOf(id: number): void {
    this.drawPage(Math.floor(this.shown.indexOf(id) / PAGE_ROWS));
  }

  private drawPage(index: number): void {
    const page = this.pages[index];
    if (!page || page.hasChildNodes()) return;
    page.append(...this.shown.slice(index * PAGE_ROWS, (index + 1) * PAGE_ROWS).map((id) => this.row(id)));
    page.style.height = '';
  }

  private row(id: number): HTMLElement {
    const node = at(this.picture.nodes, id);
    const depth = this.forest.depth(id);
    const inner = this.forest.children(id).length > 0;
    const folded = this.forest.isFolded(id);
    const place = node.place ?? clauseOf(this.picture, node)?.place;
    const twisty = withAttributes(
      button('twisty', () => this.toggle(id), icon('forward')),
      { tabindex: '-1', title: folded ? 'Unfold' : 'Fold' },
    );
    const row = element(
      'div',
      `row ${node.role}${this.found.has(id) ? ' found' : ''}`,
      element('span', 'indent'),
      inner ? twisty : element('span', 'twisty'),
      depth > MAX_INDENT && element('span', 'count', `level ${grouped(depth)}`),
      isMarked(node.outcome) && outcomeMark(node.outcome),
      rowText(node),
      folded && element('span', 'count', `+${grouped(this.forest.descendants(id))}`),
      place && placeLink(place, this.context.host),
    );
    row.style.setProperty('--depth', String(Math.min(depth, MAX_INDENT)));
    row.addEventListener('click', ({ target }) => {
      if (!(target as Element).closest('button')) this.pick(id);
    });
    if (inner) row.setAttribute('aria-expanded', String(!folded));
    return withAttributes(row, {
      role: 'treeitem',
      'aria-level': String(depth + 1),
      'aria-selected': String(id === this.picked),
      'data-id': String(id),
    });
  }

  private pick(id: number | undefined): void {
    if (id === undefined) return;
    this.picked = id;
    this.drawPageOf(id);
    this.showPick()?.scrollIntoView({ block: 'nearest' });
    this.context.host?.pick(at(this.picture.nodes, id));
  }

  private showPick(): Element | null {
    const node = at(this.picture.nodes, this.picked);
    const clause = clauseSection(this.picture, node, this.context.host);
    this.context.showDetails([
      clause ?? element('p', 'muted', 'Pick a row that uses a clause, to see that clause and its variables.'),
      bindingsSection('Variables of the clause', node.variables),
    ]);
    this.main.querySelector('[aria-selected=true]')?.setAttribute('aria-selected', 'false');
    const row = this.main.querySelector(`[data-id="${this.picked}"]`);
    return row && withAttributes(row, { 'aria-selected': 'true' });
  }

  private toggle(id: number): void {
    this.forest.toggle(id);
    this.picked = id;
    this.draw();
    this.pick(id);
  }

  private refold(folded: boolean): void {
    this.forest.foldWhere(() => folded);
    this.picked = this.forest.visibleAncestor(this.picked);
    this.draw();
    this.showPick()?.scrollIntoView({ block: 'nearest' });
  }

  private goOut(): void {
    if (this.forest.openChildren(this.picked).length > 0) this.toggle(this.picked);
    else this.pick(this.forest.parent(this.picked));
  }

  private goIn(): void {
    if (this.forest.isFolded(this.picked)) this.toggle(this.picked);
    else this.pick(this.forest.children(this.picked)[0]);
  }
}

/** In a row's text, three spaces separate a goal or a clause from a remark on it. The remark wraps as a whole. */
function rowText({ role, text }: Row): HTMLElement {
  if (role !== 'goal' && role !== 'clause') return prose(text, 'text');
  const [, code = text, remark] = /^((?:[^'"]|'[^']*'|"[^"]*")*?\S) {3}(\S[^]*)$/.exec(text) ?? [];
  return element('span', 'text', term(code), remark !== undefined && element('span', 'remark', remark));
}

function isMarked(outcome: string | undefined): outcome is Outcome {
  return outcome !== undefined && outcome in OUTCOMES;
}

function outcomeMark(outcome: Outcome): HTMLElement {
  return withAttributes(element('span', `mark tone-${outcome}`, icon(outcome)), { role: 'img', 'aria-label': outcome });
}
