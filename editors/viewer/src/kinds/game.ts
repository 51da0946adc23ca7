import { figures, section, stateSection, table } from '../details';
import { line, stateLines } from '../diagram/cards';
import type { Card, Diagram, LegendEntry, Snapshot, Tone } from '../diagram/model';
import { type Child, at, button, element } from '../dom';
import { Forest } from '../forest';
import type { IconName } from '../icons';
import type { GameNode, GamePicture } from '../picture';
import { type Rounding, roundingOf } from '../rounding';
import { clip, grouped, term } from '../text';

const OUTCOMES: Record<string, { title: string; mark?: IconName } | undefined> = {
  final: { title: 'The game is over' },
  estimate: { title: 'Estimated at the depth limit' },
  table: { title: 'Found in the table', mark: 'table' },
  pruned: { title: 'Pruned: never visited', mark: 'pruned' },
  leaf: { title: 'Valued without a search below it' },
  failure: { title: 'The call failed', mark: 'failure' },
  error: { title: 'Left by an exception', mark: 'error' },
  unfinished: { title: 'Unfinished', mark: 'unfinished' },
};

const ONLY_BOUND = 'Only a bound is known: the exact value cannot change the choice above.';
const OUTSIDE_WINDOW = 'The value does not lie inside the window, so alpha-beta promises only a bound.';

type Window = Pick<GameNode, 'alpha' | 'beta'>;

export function gameDiagram(picture: GamePicture): Diagram {
  const { nodes } = picture;
  const forest = new Forest(nodes);
  const events = new Map<number, GameNode>();
  for (const node of nodes) {
    for (const time of [node.entered ?? 0, node.left]) {
      if (time !== undefined && (node.outcome !== 'pruned' || !events.has(time))) events.set(time, node);
    }
  }
  const times = [...events].sort(([a], [b]) => a - b);
  const figure = roundingOf(
    nodes.flatMap((node) => [node.value, node.alpha, node.beta, node.parent_alpha, node.parent_beta]),
  );
  const snapshot = (step: number): GameSnapshot => new GameSnapshot(picture, forest, figure, ...at(times, step));
  const last = snapshot(times.length - 1);
  const outcomes = new Set(nodes.map((node) => node.outcome));
  const legend: LegendEntry[] = [];
  if (nodes.some((node) => playerOf(picture, node)))
    legend.push(
      { tone: 'plain', tagIcon: 'max', label: 'Max moves' },
      { tone: 'plain', tagIcon: 'min', label: 'Min moves' },
    );
  if (nodes.some((node) => node.best)) legend.push({ stroke: 'best', label: 'Best line' });
  if (outcomes.has('failure')) legend.push({ tone: 'failure', mark: 'failure', label: 'Failed' });
  if (outcomes.has('error')) legend.push({ tone: 'error', mark: 'error', label: 'Exception' });
  if (outcomes.has('pruned')) legend.push({ tone: 'pruned', mark: 'pruned', label: 'Pruned' });
  if (outcomes.has('estimate')) legend.push({ tone: 'plain', tag: '≈', label: 'Estimate' });
  if (outcomes.has('table')) legend.push({ tone: 'plain', mark: 'table', label: 'From the table' });
  if (outcomes.has('unfinished')) legend.push({ tone: 'unfinished', mark: 'unfinished', label: 'Unfinished' });

  return {
    title: picture.algorithm === 'alphabeta' ? 'Alpha-beta' : picture.observed ? 'Game tree' : 'Minimax',
    forest,
    steps: times.length,
    openingStep: times.length - 1,
    results: [],
    keyNodes: nodes.filter((node) => node.best === true || node.outcome === 'unfinished').map((node) => node.id),
    legend,
    text: (id) => textOf(at(nodes, id), figure),
    stepOf: () => times.length - 1,
    largest: (id) => last.largestCard(id),
    snapshot,
  };
}

/** Under negamax each value is for whoever is to move, so neither side is Max. */
function playerOf({ negamax }: GamePicture, { player }: GameNode): 'max' | 'min' | undefined {
  return !negamax && (player === 'max' || player === 'min') ? player : undefined;
}

/** A position is known by the move that leads to it, or else by its state. */
function nameOf({ move, state = '' }: GameNode): string {
  return move ?? clip(state, 40);
}

function textOf(node: GameNode, figure: Rounding): string {
  const value = node.value === undefined ? node.outcome : valueText(node, figure);
  return [node.state, node.picture, node.move, value].filter(Boolean).join('\n');
}

function valueText({ value, bound, outcome }: GameNode, figure: Rounding): string {
  if (value === undefined) return '?';
  return (bound === 'lower' ? '≥ ' : bound === 'upper' ? '≤ ' : outcome === 'estimate' ? '≈ ' : '') + figure(value);
}

function sides({ alpha, beta }: Window, figure: Rounding): [string, string] {
  return [alpha === undefined ? '-∞' : figure(alpha), beta === undefined ? '∞' : figure(beta)];
}

function windowText(window: Window, figure: Rounding): string {
  const [alpha, beta] = sides(window, figure);
  return `α=${alpha} β=${beta}`;
}

function windowAfter(child: GameNode): Window {
  return { alpha: child.parent_alpha, beta: child.parent_beta };
}

class GameSnapshot implements Snapshot {
  readonly focus: number;
  private readonly windowed: boolean;

  constructor(
    private readonly picture: GamePicture,
    private readonly forest: Forest,
    private readonly figure: Rounding,
    private readonly time: number,
    private readonly node: GameNode,
  ) {
    this.focus = node.id;
    this.windowed = picture.algorithm === 'alphabeta';
  }

  get sentence(): string {
    const { node } = this;
    const isRoot = node.parent === undefined;
    const name = isRoot ? 'The first position' : `${node.move === undefined ? 'Position' : 'Move'} ${nameOf(node)}`;
    const cut = this.picture.nodes.filter((other) => other.outcome === 'pruned' && other.entered === this.time);
    const verdict = this.picture.observed
      ? `${cut.length > 1 ? 'are' : 'is'} never visited`
      : 'cannot change the result';
    const cutOff = cut.length > 0 ? ` Cut-off: ${cut.map(nameOf).join(', ')} ${verdict}.` : '';
    if (node.outcome === 'pruned') return cutOff.trim();
    if (this.isFinished(node) && node.value === undefined) return `${name} gets no value.${cutOff}`;
    if (this.isFinished(node)) return `${name} is worth ${valueText(node, this.figure)}.${cutOff}`;
    return `${isRoot ? 'Start' : `Try ${node.move === undefined ? '' : 'move '}${nameOf(node)}`}${this.windowed ? ` with ${windowText(node, this.figure)}` : ''}.`;
  }

  tone(id: number): Tone | undefined {
    const node = at(this.picture.nodes, id);
    if ((node.entered ?? 0) > this.time) return undefined;
    if (node.outcome === 'pruned' || node.outcome === 'unfinished') return node.outcome;
    if (node.outcome === 'error' && (node.left === undefined || this.isFinished(node))) return 'error';
    if (!this.isFinished(node)) return 'active';
    if (node.outcome === 'failure') return 'failure';
    return node.best && this.isOver ? 'success' : 'plain';
  }

  card(id: number): Card {
    const node = at(this.picture.nodes, id);
    return this.cardWith(
      node,
      this.isFinished(node) ? valueText(node, this.figure) : '?',
      windowText(this.windows(node).at(-1) ?? node, this.figure),
    );
  }

  largestCard(id: number): Card {
    const node = at(this.picture.nodes, id);
    const longest = this.windows(node)
      .map((window) => windowText(window, this.figure))
      .reduce((a, b) => (b.length > a.length ? b : a));
    return this.cardWith(node, valueText(node, this.figure), longest);
  }

  stroke(_: number, to: number): ReturnType<Snapshot['stroke']> {
    const tone = this.tone(to);
    return tone === 'success' ? 'best' : tone === 'pruned' || tone === 'active' ? tone : 'plain';
  }

  details(id: number, pick: (id: number) => void): Child[] {
    const node = at(this.picture.nodes, id);
    const visited = node.outcome !== 'pruned';
    const [alpha, beta] = this.windowed && visited ? sides(node, this.figure) : [];
    const moves = this.children(node).filter((child) => this.tone(child.id));
    const hasWindows = this.windowed && moves.some((child) => this.tellsWindow(child));
    const player = playerOf(this.picture, node);
    const row = (child: GameNode): Child[] => [
      button('state', () => pick(child.id), term(nameOf(child))),
      child.outcome === 'pruned' ? 'pruned' : this.isFinished(child) ? valueText(child, this.figure) : '?',
      ...(hasWindows && this.hasReturned(child) ? sides(windowAfter(child), this.figure) : []),
    ];
    return [
      element(
        'h2',
        `tone-${this.tone(id) ?? 'plain'}`,
        OUTCOMES[node.outcome ?? '']?.title ?? (player ? `${player === 'min' ? 'Min' : 'Max'} to move` : 'Searched'),
      ),
      node.note !== undefined && element('p', 'muted', node.note),
      stateSection(node.move === undefined ? 'Position' : `Position after move ${node.move}`, node),
      figures([
        ['value', this.hasReturned(node) ? valueText(node, this.figure) : undefined],
        ['α on entry', alpha],
        ['β on entry', beta],
      ]),
      this.hasReturned(node) &&
        node.bound !== undefined &&
        element('p', 'muted', this.picture.observed ? OUTSIDE_WINDOW : ONLY_BOUND),
      moves.length > 0 &&
        section('Moves', table(['Move', 'Value', ...(hasWindows ? ['α after', 'β after'] : [])], moves.map(row))),
      this.counts(),
    ];
  }

  /** The totals include the levels that a partial picture leaves out. */
  private counts(): HTMLElement {
    const reached = this.picture.nodes.filter((node) => this.tone(node.id));
    const cut = reached.filter((node) => node.outcome === 'pruned').length;
    const totals = this.isOver ? this.picture.counts : undefined;
    const { visited, pruned } = totals ?? { visited: reached.length - cut, pruned: cut };
    return section(
      totals ? 'In all' : 'Drawn so far',
      figures([
        ['visited', grouped(visited)],
        [
          'pruned',
          pruned !== undefined && (this.windowed || pruned > 0) && this.picture.counts?.pruned !== undefined
            ? grouped(pruned)
            : undefined,
        ],
      ]),
    );
  }

  private cardWith(node: GameNode, value: string, window: string): Card {
    const lines = stateLines(node);
    if (node.outcome !== 'pruned') lines.push(line('value', value));
    if (this.windowed && this.forest.children(node.id).length > 0) lines.push(line('small', window));
    return {
      tone: this.tone(node.id) ?? 'plain',
      lines: lines.length > 0 ? lines : [line('rest', 'pruned')],
      caption: node.move === undefined ? [] : [line('binding', node.move)],
      mark:
        this.tone(node.id) === 'active'
          ? undefined
          : (OUTCOMES[node.outcome ?? '']?.mark ?? (node.note === undefined ? undefined : 'unfinished')),
      tagIcon: ['final', 'pruned', 'leaf'].includes(node.outcome ?? '') ? undefined : playerOf(this.picture, node),
    };
  }

  private children(node: GameNode): GameNode[] {
    return this.forest.children(node.id).map((id) => at(this.picture.nodes, id));
  }

  /** The windows that a position has had so far. */
  private windows(node: GameNode): Window[] {
    return [
      node,
      ...this.children(node)
        .filter((child) => this.hasReturned(child) && this.tellsWindow(child))
        .map(windowAfter),
    ];
  }

  /** In a program's own search, a window with no side is not open but unknown. */
  private tellsWindow(child: GameNode): boolean {
    return !this.picture.observed || (child.parent_alpha ?? child.parent_beta) !== undefined;
  }

  private get isOver(): boolean {
    return this.isFinished(at(this.picture.nodes, this.forest.roots.at(-1) ?? 0));
  }

  private isFinished(node: GameNode): boolean {
    return node.left !== undefined && node.left <= this.time;
  }

  private hasReturned(node: GameNode): boolean {
    return this.isFinished(node) && node.value !== undefined;
  }
}
