import { figures, section, stateSection, table } from '../details';
import { line, stateLines } from '../diagram/cards';
import type { Card, Diagram, LegendEntry, Snapshot, Tone } from '../diagram/model';
import { type Child, at, button, element } from '../dom';
import { Forest } from '../forest';
import type { IconName } from '../icons';
import type { GameNode, GamePicture } from '../picture';
import { capitalised, figure, grouped, term } from '../text';

const OUTCOMES: Record<string, { title: string; mark?: IconName } | undefined> = {
  final: { title: 'The game is over' },
  estimate: { title: 'Estimated at the depth limit' },
  table: { title: 'Found in the table', mark: 'table' },
  pruned: { title: 'Pruned: never visited', mark: 'pruned' },
  unfinished: { title: 'Unfinished', mark: 'unfinished' },
};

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
  const snapshot = (step: number): GameSnapshot => new GameSnapshot(picture, forest, ...at(times, step));
  const last = snapshot(times.length - 1);
  const outcomes = new Set(nodes.map((node) => node.outcome));
  const legend: LegendEntry[] = [
    { tone: 'plain', tagIcon: 'max', label: 'Max moves' },
    { tone: 'plain', tagIcon: 'min', label: 'Min moves' },
    { stroke: 'best', label: 'Best line' },
  ];
  if (outcomes.has('pruned')) legend.push({ tone: 'pruned', mark: 'pruned', label: 'Pruned' });
  if (outcomes.has('estimate')) legend.push({ tone: 'plain', tag: '≈', label: 'Estimate' });
  if (outcomes.has('table')) legend.push({ tone: 'plain', mark: 'table', label: 'From the table' });
  if (outcomes.has('unfinished')) legend.push({ tone: 'unfinished', mark: 'unfinished', label: 'Unfinished' });

  return {
    title: picture.algorithm === 'alphabeta' ? 'Alpha-beta' : 'Minimax',
    forest,
    steps: times.length,
    openingStep: times.length - 1,
    results: [],
    keyNodes: nodes.filter((node) => node.best === true || node.outcome === 'unfinished').map((node) => node.id),
    legend,
    largest: (id) => last.largestCard(id),
    snapshot,
  };
}

function valueText({ value, bound, outcome }: GameNode): string {
  if (value === undefined) return '?';
  return (bound === 'lower' ? '≥ ' : bound === 'upper' ? '≤ ' : outcome === 'estimate' ? '≈ ' : '') + figure(value);
}

function sides({ alpha, beta }: Window): [string, string] {
  return [alpha === undefined ? '-∞' : figure(alpha), beta === undefined ? '∞' : figure(beta)];
}

function windowText(window: Window): string {
  const [alpha, beta] = sides(window);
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
    private readonly time: number,
    private readonly node: GameNode,
  ) {
    this.focus = node.id;
    this.windowed = picture.algorithm === 'alphabeta';
  }

  get sentence(): string {
    const { node } = this;
    const name = node.move === undefined ? 'The first position' : `Move ${node.move}`;
    const cut = this.picture.nodes.filter((other) => other.outcome === 'pruned' && other.entered === this.time);
    const cutOff =
      cut.length > 0 ? ` Cut-off: ${cut.map((other) => other.move).join(', ')} cannot change the result.` : '';
    if (node.outcome === 'pruned') return cutOff.trim();
    if (this.isFinished(node)) return `${name} is worth ${valueText(node)}.${cutOff}`;
    return `${node.move === undefined ? 'Start' : `Try move ${node.move}`}${this.windowed ? ` with ${windowText(node)}` : ''}.`;
  }

  tone(id: number): Tone | undefined {
    const node = at(this.picture.nodes, id);
    if ((node.entered ?? 0) > this.time) return undefined;
    if (node.outcome === 'pruned' || node.outcome === 'unfinished') return node.outcome;
    if (!this.isFinished(node)) return 'active';
    return node.best && this.isFinished(at(this.picture.nodes, 0)) ? 'success' : 'plain';
  }

  card(id: number): Card {
    const node = at(this.picture.nodes, id);
    return this.cardWith(
      node,
      this.isFinished(node) ? valueText(node) : '?',
      windowText(this.windows(node).at(-1) ?? node),
    );
  }

  largestCard(id: number): Card {
    const node = at(this.picture.nodes, id);
    const longest = this.windows(node)
      .map(windowText)
      .reduce((a, b) => (b.length > a.length ? b : a));
    return this.cardWith(node, valueText(node), longest);
  }

  stroke(_: number, to: number): ReturnType<Snapshot['stroke']> {
    const tone = this.tone(to);
    return tone === 'success' ? 'best' : tone === 'pruned' || tone === 'active' ? tone : 'plain';
  }

  details(id: number, pick: (id: number) => void): Child[] {
    const node = at(this.picture.nodes, id);
    const visited = node.outcome !== 'pruned';
    const [alpha, beta] = this.windowed && visited ? sides(node) : [];
    const moves = this.children(node).filter((child) => this.tone(child.id));
    const row = (child: GameNode): Child[] => [
      button('state', () => pick(child.id), term(child.move ?? '')),
      child.outcome === 'pruned' ? 'pruned' : this.isFinished(child) ? valueText(child) : '?',
      ...(this.windowed && this.hasReturned(child) ? sides(windowAfter(child)) : []),
    ];
    return [
      element(
        'h2',
        `tone-${this.tone(id) ?? 'plain'}`,
        OUTCOMES[node.outcome ?? '']?.title ?? `${node.player === 'min' ? 'Min' : 'Max'} to move`,
      ),
      node.note !== undefined && element('p', 'muted', capitalised(node.note)),
      stateSection(node.move === undefined ? 'Position' : `Position after move ${node.move}`, node),
      figures([
        ['value', this.hasReturned(node) ? valueText(node) : undefined],
        ['α on entry', alpha],
        ['β on entry', beta],
      ]),
      this.hasReturned(node) &&
        node.bound !== undefined &&
        element('p', 'muted', 'Only a bound is known: the exact value cannot change the choice above.'),
      moves.length > 0 &&
        section('Moves', table(['Move', 'Value', ...(this.windowed ? ['α after', 'β after'] : [])], moves.map(row))),
      this.counts(),
    ];
  }

  /** The totals include the levels that a partial picture leaves out. */
  private counts(): HTMLElement {
    const reached = this.picture.nodes.filter((node) => this.tone(node.id));
    const cut = reached.filter((node) => node.outcome === 'pruned').length;
    const totals = this.isFinished(at(this.picture.nodes, 0)) ? this.picture.counts : undefined;
    const { visited, pruned } = totals ?? { visited: reached.length - cut, pruned: cut };
    return section(
      totals ? 'In all' : 'Drawn so far',
      figures([
        ['visited', grouped(visited)],
        ['pruned', this.windowed ? grouped(pruned) : undefined],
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
      mark: node.note === undefined ? OUTCOMES[node.outcome ?? '']?.mark : 'unfinished',
      tagIcon:
        node.outcome !== 'final' && node.outcome !== 'pruned' && (node.player === 'max' || node.player === 'min')
          ? node.player
          : undefined,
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
        .filter((child) => this.hasReturned(child))
        .map(windowAfter),
    ];
  }

  private isFinished(node: GameNode): boolean {
    return node.left !== undefined && node.left <= this.time;
  }

  private hasReturned(node: GameNode): boolean {
    return this.isFinished(node) && node.value !== undefined;
  }
}
