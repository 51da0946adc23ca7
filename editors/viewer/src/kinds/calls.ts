import { section } from '../details';
import { line } from '../diagram/cards';
import type { Card, Diagram, Snapshot, Tone } from '../diagram/model';
import { type Child, at, element } from '../dom';
import { Forest } from '../forest';
import type { IconName } from '../icons';
import type { Call, CallsPicture } from '../picture';
import { counted, firstLines, prose, term } from '../text';

const OUTCOMES: Record<string, { tone: Tone; mark: IconName; label: string } | undefined> = {
  success: { tone: 'success', mark: 'success', label: 'Succeeded' },
  failure: { tone: 'failure', mark: 'failure', label: 'Failed' },
  error: { tone: 'error', mark: 'error', label: 'Left by an exception' },
  unfinished: { tone: 'unfinished', mark: 'unfinished', label: 'Unfinished' },
};
const RESULT_LINES = 3;

export function callsDiagram({ nodes }: CallsPicture): Diagram {
  const forest = new Forest(nodes);
  const ports = nodes
    .flatMap((call) => [
      { call, time: call.entered, isEnd: false },
      ...(call.left === undefined ? [] : [{ call, time: call.left, isEnd: true }]),
    ])
    .sort((a, b) => a.time - b.time);
  const last = ports.length - 1;
  const endSteps = new Map(ports.flatMap(({ call, isEnd }, step) => (isEnd ? [[call.id, step]] : [])));
  const outcomes = new Set(nodes.map((call) => call.outcome));

  const snapshot = (step: number): Snapshot => {
    const port = at(ports, step);
    const hasEnded = (id: number): boolean => (endSteps.get(id) ?? last) <= step;
    const tone = (id: number): Tone | undefined =>
      at(nodes, id).entered > port.time ? undefined : toneOf(at(nodes, id), hasEnded(id));
    return {
      focus: port.call.id,
      sentence: port.isEnd ? ending(port.call) : `Call ${port.call.goal}.`,
      tone,
      card: (id) => cardOf(at(nodes, id), hasEnded(id)),
      stroke: (_, to) => (tone(to) === 'active' ? 'active' : 'plain'),
      details: (id) => details(at(nodes, id), hasEnded(id)),
    };
  };
  return {
    title: 'Calls',
    forest,
    steps: ports.length,
    openingStep: last,
    results: forest.roots.flatMap((id) => (at(nodes, id).outcome === 'success' ? (endSteps.get(id) ?? []) : [])),
    keyNodes: nodes.filter(({ outcome }) => outcome === 'error' || outcome === 'unfinished').map(({ id }) => id),
    legend: Object.entries(OUTCOMES).flatMap(([name, look]) => (look && outcomes.has(name) ? [look] : [])),
    text: (id) => [at(nodes, id).goal, ...(at(nodes, id).results ?? []), at(nodes, id).note].join('\n'),
    stepOf: () => last,
    largest: (id) => cardOf(at(nodes, id), true),
    snapshot,
  };
}

function toneOf(call: Call, hasEnded: boolean): Tone {
  return hasEnded ? (OUTCOMES[call.outcome]?.tone ?? 'plain') : 'active';
}

function cardOf(call: Call, hasEnded: boolean): Card {
  const { goal, results = [] } = call;
  // A result that binds nothing is not repeated.
  const hasNews = hasEnded && results.some((result) => result !== goal || results.length > 1);
  const news = hasNews
    ? firstLines(
        results.map((result) => `→ ${result}`),
        RESULT_LINES,
        call.more_results,
      )
    : [];
  return {
    tone: toneOf(call, hasEnded),
    mark: hasEnded ? OUTCOMES[call.outcome]?.mark : undefined,
    lines: [line('selected', goal), ...news.map((text) => line('rest', text))],
  };
}

function ending({ goal, outcome, results = [], more_results: more = 0 }: Call): string {
  if (outcome === 'error') return `An exception leaves ${goal}.`;
  if (results.length === 0) return outcome === 'failure' ? `${goal} fails.` : `${goal} has not ended.`;
  return `${goal} has given ${results.length > 1 ? counted(results.length + more, 'result') : results.join()}.`;
}

function details(call: Call, hasEnded: boolean): Child[] {
  const results = hasEnded ? (call.results ?? []) : [];
  return [
    element('h2', `tone-${toneOf(call, hasEnded)}`, hasEnded ? OUTCOMES[call.outcome]?.label : 'Under way'),
    hasEnded && call.note !== undefined && element('p', '', prose(call.note)),
    section('Call', term(call.goal, 'source')),
    results.length > 0 &&
      section(
        'Results',
        element('ol', 'goals', ...results.map((result) => element('li', '', term(result)))),
        call.more_results !== undefined && element('p', 'muted', `and ${counted(call.more_results, 'more result')}`),
      ),
  ];
}
