import { figures, section, stateSection, table } from '../details';
import { line, stateLines } from '../diagram/cards';
import { MAX_NODES } from '../diagram/graph-layout';
import type { Card, Diagram, Edge, LegendEntry, Snapshot, Tone } from '../diagram/model';
import { type Child, at, button, element } from '../dom';
import { Forest } from '../forest';
import type { Costs, SearchPath, SearchPicture, SearchStep } from '../picture';
import { type Rounding, roundingOf } from '../rounding';
import { clip, counted, grouped, term } from '../text';

const NAMES: Record<string, string | undefined> = {
  astar: 'A*',
  idastar: 'IDA*',
  greedy: 'Greedy search',
  dijkstra: 'Dijkstra',
  bfs: 'Breadth-first search',
  dfs: 'Depth-first search',
  iddfs: 'Iterative deepening',
};

/** Of a program's own search only the moves are seen, and not its agenda or what it throws away. */
function wordsFor({ observed }: SearchPicture) {
  const results: Record<string, string | undefined> = {
    added: 'new',
    improved: 'cheaper',
    known: observed ? 'seen before' : 'dropped',
  };
  return observed
    ? { results, waiting: 'Reached, not expanded', frontier: 'Reached and not expanded', f: 'f = g + h' }
    : { results, waiting: 'Waiting', frontier: 'Frontier', f: 'priority f' };
}

/** What is known of a state after some step. */
interface StateInfo {
  costs: Costs;
  /** The action of the step that took the state from the frontier. Absent while the state waits there. */
  action?: string;
  order?: number;
  from?: number;
}

export function searchDiagram(picture: SearchPicture): Diagram {
  const { nodes, paths = [] } = picture;
  const steps = picture.steps?.length ? picture.steps : [{ node: 0, action: 'start' }];
  const forest = new Forest(nodes);
  const scored = steps.flatMap((step: SearchStep) => [step, ...(step.successors ?? [])]);
  const figure = roundingOf([
    ...scored.flatMap(({ g, h, f }) => [g, h, f]),
    ...steps.map((step: SearchStep) => step.bound),
    ...[...paths, ...(picture.edges ?? [])].map(({ cost }) => cost),
  ]);
  const edges = mergedEdges(picture, figure);
  const captions = new Map(
    edges.filter(({ from, to }) => forest.parent(to) === from).map(({ to, label }) => [to, label]),
  );
  const takenAt = new Map(steps.map((step, index) => [step.node, index] as const).reverse());
  const longestCosts = nodes.map(() => '');
  for (const costs of scored) {
    const text = costText(costs, figure);
    if (text.length > at(longestCosts, costs.node).length) longestCosts[costs.node] = text;
  }
  const card = (id: number, costs: string): Card => {
    const cost = captions.get(id);
    return {
      tone: 'plain',
      lines: [...stateLines(at(nodes, id)), line('small', costs)],
      caption: cost === undefined ? [] : [line('small', cost)],
    };
  };
  const legend: LegendEntry[] = [
    { tone: 'plain', tag: '1', label: 'Expanded, in order' },
    { tone: 'waiting', label: wordsFor(picture).waiting },
  ];
  if (paths.length > 0)
    legend.push({ tone: 'answer', mark: 'success', label: 'Goal' }, { stroke: 'best', label: 'Path found' });
  if (steps.some((step) => step.action === 'bound'))
    legend.push({ tone: 'pruned', mark: 'bound', label: 'At the bound' });

  return {
    title: picture.observed ? 'Search graph' : (NAMES[picture.algorithm] ?? picture.algorithm),
    forest,
    edges,
    steps: steps.length,
    openingStep: paths[0]?.step ?? steps.length - 1,
    results: paths.map((path) => path.step),
    keyNodes: paths[0]?.nodes ?? [at(steps, steps.length - 1).node],
    rank: (id) => takenAt.get(id) ?? steps.length + id,
    legend,
    text: (id) => [at(nodes, id).state, at(nodes, id).picture].filter(Boolean).join('\n'),
    stepOf: (id) =>
      takenAt.get(id) ?? steps.findIndex((step: SearchStep) => step.successors?.some(({ node }) => node === id)),
    largest: (id) => card(id, at(longestCosts, id)),
    snapshot: (index) => new SearchSnapshot(picture, steps, index, forest, card, figure),
  };
}

/** One edge for a move and its reverse. Costs are shown unless all are 1. */
function mergedEdges({ edges = [], steps = [] }: SearchPicture, figure: Rounding): Edge[] {
  const weighted = edges.some(({ cost = 1 }) => cost !== 1);
  const merged = new Map<string, Edge>();
  for (const { from, to, cost } of edges) {
    if (from === to) continue;
    const label = weighted && cost !== undefined ? figure(cost) : undefined;
    const reverse = merged.get([to, from, label].join());
    if (reverse) reverse.mutual = true;
    else if (!merged.has([from, to, label].join())) merged.set([from, to, label].join(), { from, to, label });
  }
  // Where every move that could be checked has its reverse, arrows would only mark the unexpanded states.
  const expanded = new Set(steps.filter((step) => step.action === 'expand').map((step) => step.node));
  const all = [...merged.values()];
  const undirected = all.some((edge) => edge.mutual) && all.every((edge) => edge.mutual ?? !expanded.has(edge.to));
  return undirected ? all.map((edge) => ({ ...edge, mutual: true })) : all;
}

function costText({ g, h, f }: Costs, figure: Rounding): string {
  return Object.entries({ g, h, f })
    .flatMap(([name, value]) => (value === undefined ? [] : [`${name}=${figure(value)}`]))
    .join(' ');
}

/** The search after a step, replayed from the start of that step's round. */
class SearchSnapshot implements Snapshot {
  readonly focus: number;
  private readonly step: SearchStep;
  private readonly stateInfo = new Map<number, StateInfo>();
  private readonly path: SearchPath | undefined;
  private readonly beforeOnPath: Map<number, number | undefined>;
  private readonly successors: Set<number>;
  private readonly counts = { expanded: 0, generated: 0 };
  /** Whether the graph is small enough to show every move, and not just those that the search follows. */
  private readonly sparse: boolean;

  constructor(
    private readonly picture: SearchPicture,
    steps: SearchStep[],
    index: number,
    private readonly forest: Forest,
    private readonly plainCard: (id: number, costs: string) => Card,
    private readonly figure: Rounding,
  ) {
    this.step = at(steps, index);
    this.focus = this.step.node;
    let order = 0;
    for (const step of steps.slice(0, index + 1)) {
      if (step.action === 'expand') this.counts.expanded++;
      this.counts.generated += step.successors?.length ?? 0;
      if (step.round !== this.step.round) continue;
      this.stateInfo.set(step.node, { costs: step, action: step.action, order: ++order, from: step.from });
      for (const successor of step.successors ?? []) {
        if (successor.result !== 'known' || !this.stateInfo.has(successor.node)) {
          this.stateInfo.set(successor.node, { costs: successor, from: step.node });
        }
      }
    }
    this.path = picture.paths?.findLast((path) => path.step <= index && at(steps, path.step).round === this.step.round);
    this.beforeOnPath = new Map(this.path?.nodes.map((id, place, ids) => [id, ids[place - 1]]));
    this.successors = new Set(this.step.successors?.map((successor) => successor.node));
    this.sparse = forest.size <= MAX_NODES;
  }

  get sentence(): string {
    const { action, round, bound, successors = [] } = this.step;
    const state = clip(at(this.picture.nodes, this.focus).state ?? '', 40);
    const prefix =
      round === undefined ? '' : `Round ${round}${bound === undefined ? '' : `, bound ${this.figure(bound)}`}. `;
    if (action === 'goal')
      return `${prefix}${state} is a goal.${this.path ? ` The path has ${pathSummary(this.path, this.figure)}.` : ''}`;
    if (action === 'bound') return `${prefix}${state} is not expanded, because of the bound.`;
    if (action !== 'expand') return `Start at ${state}.`;
    const tallies = Object.entries(wordsFor(this.picture).results).flatMap(([result, word = result]) => {
      const count = successors.filter((successor) => successor.result === result).length;
      return count > 0 ? [`${count} ${word}`] : [];
    });
    return `${prefix}Expand ${state}: ${counted(successors.length, 'successor')}${tallies.length > 0 ? ` (${tallies.join(', ')})` : ''}.`;
  }

  tone(id: number): Tone | undefined {
    const info = this.stateInfo.get(id);
    if (!info) return undefined;
    if (info.action === 'goal') return 'answer';
    if (info.action === 'bound') return 'pruned';
    if (info.action === undefined) return 'waiting';
    return id === this.focus ? 'active' : this.beforeOnPath.has(id) ? 'success' : 'plain';
  }

  card(id: number): Card {
    const { costs, action, order } = this.stateInfo.get(id) ?? { costs: { node: id } };
    const mark = action === 'goal' ? 'success' : action === 'bound' ? 'bound' : undefined;
    return {
      ...this.plainCard(id, costText(costs, this.figure)),
      tone: this.tone(id) ?? 'plain',
      mark,
      tag: order?.toString(),
    };
  }

  stroke(from: number, to: number): ReturnType<Snapshot['stroke']> {
    const eitherWay = (test: (a: number, b: number) => boolean): boolean => test(from, to) || test(to, from);
    if (eitherWay((a, b) => this.beforeOnPath.get(b) === a)) return 'best';
    if (eitherWay((a, b) => a === this.focus && this.successors.has(b))) return 'active';
    if (eitherWay((a, b) => this.stateInfo.get(b)?.from === a)) return 'plain';
    const generated = eitherWay((a) => this.stateInfo.get(a)?.action === 'expand');
    return this.forest.parent(to) === from || (this.sparse && generated) ? 'faint' : undefined;
  }

  details(id: number, pick: (id: number) => void): Child[] {
    const { costs, action, order } = this.stateInfo.get(id) ?? { costs: { node: id } };
    const { successors = [], frontier = [], frontier_size: waiting = frontier.length } = this.step;
    const words = wordsFor(this.picture);
    const depthFirst = this.step.depth_first ?? this.picture.depth_first;
    const columns = (['g', 'h', 'f'] as const).filter((name) =>
      [this.step, ...successors, ...frontier].some((entry) => entry[name] !== undefined),
    );
    const shown = (value: Costs['g']): string | undefined => (value === undefined ? undefined : this.figure(value));
    const link = (node: number): HTMLElement =>
      button('state', () => pick(node), term(at(this.picture.nodes, node).state ?? ''));
    const row = (entry: Costs): Child[] => [link(entry.node), ...columns.map((name) => shown(entry[name]))];
    const titles: Record<string, string | undefined> = {
      goal: 'Goal',
      bound: 'At the bound',
      expand: `Expanded as number ${order ?? 0}`,
    };
    return [
      element('h2', `tone-${this.tone(id) ?? 'plain'}`, titles[action ?? ''] ?? words.waiting),
      stateSection('State', at(this.picture.nodes, id)),
      figures([
        ['cost g', shown(costs.g)],
        ['estimate h', shown(costs.h)],
        [words.f, shown(costs.f)],
      ]),
      section(
        `${depthFirst ? 'Current path' : words.frontier} after this step`,
        frontier.length > 0 ? table(['State', ...columns], frontier.map(row)) : element('p', 'muted', 'Empty'),
        waiting > frontier.length && element('p', 'muted', `and ${grouped(waiting - frontier.length)} more`),
      ),
      successors.length > 0 &&
        section(
          'Successors of this step',
          table(
            ['State', ...columns, ''],
            successors.map((entry) => [...row(entry), words.results[entry.result] ?? entry.result]),
          ),
        ),
      section(
        'So far',
        figures(
          Object.entries({ ...this.counts, states: this.stateInfo.size }).map(([name, count]) => [
            name,
            grouped(count),
          ]),
        ),
      ),
    ];
  }
}

function pathSummary({ nodes, cost }: SearchPath, figure: Rounding): string {
  return counted(nodes.length - 1, 'move') + (cost === undefined ? '' : ` and costs ${figure(cost)}`);
}
