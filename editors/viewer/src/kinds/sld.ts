import { bindingsSection, clauseSection, placeLink, section, table } from '../details';
import { line } from '../diagram/cards';
import type { Card, Diagram, LegendEntry, Line, Tone } from '../diagram/model';
import { type Child, at, button, element } from '../dom';
import { Forest } from '../forest';
import type { IconName } from '../icons';
import type { SldNode, SldPicture } from '../picture';
import { answerLines, counted, firstLines, grouped, prose, substitutions, term } from '../text';
import type { Host } from '../view';

const OUTCOMES: Record<string, { tone: Tone; mark: IconName; label: string } | undefined> = {
  success: { tone: 'success', mark: 'success', label: 'Success' },
  failure: { tone: 'failure', mark: 'failure', label: 'Failure' },
  pruned: { tone: 'pruned', mark: 'pruned', label: 'Pruned' },
  error: { tone: 'error', mark: 'error', label: 'Error' },
  caught: { tone: 'waiting', mark: 'caught', label: 'Exception, caught' },
  unfinished: { tone: 'unfinished', mark: 'unfinished', label: 'Unfinished' },
};
const CUT_AWAY = 'Removed by a cut';
const CAPTION_COLUMNS = 32;
const MAX_LISTED_ANSWERS = 50;
const SUBTREES = ['negation', 'condition', 'subgoal'];

export function sldDiagram(picture: SldPicture, host: Host | undefined): Diagram {
  const { nodes } = picture;
  const forest = new Forest(nodes);
  const answers = nodes.filter((node) => node.answer !== undefined).map((node) => node.id);
  const ends = nodes.filter((node) => node.outcome === 'error' || node.outcome === 'unfinished').map((node) => node.id);
  const framed = (id: number): boolean => SUBTREES.includes(at(nodes, id).via ?? '');
  const card = (id: number): Card => cardOf(picture, at(nodes, id));
  const legend: LegendEntry[] = Object.entries(OUTCOMES).flatMap(([name, look]) => {
    const marked = nodes.filter((node) => node.outcome === name);
    return look && marked.length > 0 ? [{ ...look, label: marked.every(isCutAway) ? CUT_AWAY : look.label }] : [];
  });
  if (answers.length > 0) legend.push({ stroke: 'best', label: 'Way to an answer' });
  if (nodes.some((node) => framed(node.id))) legend.push({ frame: true, label: 'Proof of a part' });

  return {
    title: 'SLD tree',
    forest,
    steps: nodes.length,
    openingStep: nodes.length - 1,
    results: answers,
    keyNodes: [...answers, ...ends],
    legend,
    text: (id) => textOf(picture, at(nodes, id)),
    stepOf: (id) => id,
    largest: card,
    framed,
    snapshot(step) {
      const proved = forest.withAncestors(answers.filter((id) => id <= step));
      const current = forest.withAncestors(
        step < nodes.length - 1 && at(nodes, step).outcome !== 'pruned' ? [step] : [],
      );
      return {
        focus: step,
        sentence: sentence(picture, at(nodes, step)),
        tone: (id) => (id <= step ? toneOf(at(nodes, id)) : undefined),
        card,
        stroke(_, to) {
          if (at(nodes, to).outcome === 'pruned') return 'pruned';
          if (current.has(to) && !proved.has(step)) return 'active';
          return proved.has(to) ? 'best' : 'plain';
        },
        details: (id, pick) => [
          ...details(picture, at(nodes, id), host),
          id === 0 &&
            answerList(
              picture,
              answers.filter((answer) => answer <= step),
              pick,
            ),
        ],
      };
    },
  };
}

/** A conditional, a negation and `once/1` prune too. */
function isCutAway({ outcome, note }: SldNode): boolean {
  return outcome === 'pruned' && note?.startsWith('removed by the cut') === true;
}

function textOf(picture: SldPicture, node: SldNode): string {
  const goals = answerOf(picture, node) ?? node.goals ?? [];
  return [goals.join(', '), node.label, ...substitutions(node.unifier), node.note].filter(Boolean).join('\n');
}

function toneOf(node: SldNode): Tone {
  return node.answer === undefined ? (OUTCOMES[node.outcome ?? '']?.tone ?? 'plain') : 'answer';
}

function answerOf(picture: SldPicture, node: SldNode): string[] | undefined {
  const answer = picture.answers?.[node.answer ?? -1];
  return answer && answerLines(answer);
}

function cardOf(picture: SldPicture, node: SldNode): Card {
  const caption = [
    ...(node.label === undefined ? [] : [line('small', node.label)]),
    ...packed(substitutions(node.unifier)).map((text) => line('binding', text)),
  ];
  const tag = node.answer === undefined ? undefined : String(node.answer + 1);
  return { tone: toneOf(node), mark: OUTCOMES[node.outcome ?? '']?.mark, tag, lines: linesOf(picture, node), caption };
}

/** Bindings on at most two short lines. */
function packed(bindings: string[]): string[] {
  const lines: string[] = [];
  for (const binding of bindings) {
    const last = lines.at(-1);
    if (last === undefined || (lines.length < 2 && last.length + binding.length > CAPTION_COLUMNS)) lines.push(binding);
    else lines[lines.length - 1] = `${last}, ${binding}`;
  }
  return lines;
}

function linesOf(picture: SldPicture, node: SldNode): Line[] {
  const answer = answerOf(picture, node);
  if (answer) return firstLines(answer, 4).map((text) => line('selected', text));
  const goals = firstLines(node.goals ?? [], 3, node.more_goals);
  if (node.branches !== undefined) return [line('rest', `${grouped(node.branches)} not tried`)];
  if (goals.length === 0) return [line('rest', node.outcome === 'success' ? 'true' : 'not tried')];
  return goals.map((goal, index) =>
    line(index === 0 ? 'selected' : 'rest', index < goals.length - 1 ? `${goal},` : goal),
  );
}

function sentence(picture: SldPicture, node: SldNode): string {
  const goal = picture.nodes[node.parent ?? -1]?.goals?.[0] ?? 'the goal';
  const label = node.label === undefined ? '' : ` (${node.label})`;
  if (node.outcome === 'pruned') {
    const ways = node.branches === undefined ? 'A way' : `${grouped(node.branches)} ways`;
    const verb = node.branches === undefined ? 'is' : 'are';
    return `${ways} to prove ${goal}${label} ${verb} never tried${node.note === undefined ? '' : `: ${node.note}`}.`;
  }
  if (node.outcome === 'unfinished' && !node.goals?.length)
    return `The run ended before another way to prove ${goal}${label} was tried.`;
  const steps: Record<string, string | undefined> = {
    clause: `Resolve ${goal} with a clause${label}.`,
    builtin: `Run ${goal}.`,
    cut: 'The cut commits to the choices made so far.',
    branch: `Take a branch${label}.`,
    negation: 'Try to prove the negated goal.',
    condition: 'Try the condition.',
    subgoal: `Prove a part of ${goal}.`,
  };
  const step = node.parent === undefined ? 'Start with the query.' : (steps[node.via ?? ''] ?? '');
  const answer = answerOf(picture, node);
  if (answer) return `${step} Answer: ${answer.join(', ')}.`;
  if (node.outcome === 'caught') return `${step} Then ${node.goals?.[0] ?? 'it'} throws an exception, which is caught.`;
  return node.outcome === 'failure' ? `${step} Then ${node.goals?.[0] ?? 'it'} fails.` : step;
}

function details(picture: SldPicture, node: SldNode, host: Host | undefined): Child[] {
  const answer = answerOf(picture, node);
  const outcome = isCutAway(node) ? CUT_AWAY : OUTCOMES[node.outcome ?? '']?.label;
  const title = node.answer === undefined ? outcome : `Answer ${node.answer + 1}`;
  const goals = node.goals ?? [];
  const goalSection = section(
    'Goals to prove',
    element('ol', 'goals', ...goals.map((goal) => element('li', '', term(goal)))),
    node.more_goals !== undefined && element('p', 'muted', `and ${counted(node.more_goals, 'more goal')}`),
  );
  if (node.place) goalSection.firstElementChild?.append(placeLink(node.place, host));
  return [
    element('h2', `tone-${toneOf(node)}`, title ?? (node.parent === undefined ? 'Query' : `Step ${node.id + 1}`)),
    node.note !== undefined && element('p', '', prose(node.note)),
    answer && term(answer.join(',\n'), 'source'),
    goals.length > 0 && goalSection,
    clauseSection(picture, node, host),
    bindingsSection('Unifier', node.unifier),
    bindingsSection('Variables of the clause', node.variables),
  ];
}

function answerList(picture: SldPicture, ids: number[], pick: (id: number) => void): Child {
  const link = (id: number): Child[] => [
    button('state', () => pick(id), term(answerOf(picture, at(picture.nodes, id))?.join(', ') ?? '')),
  ];
  const more = ids.length - MAX_LISTED_ANSWERS;
  const rest = more > 0 && element('p', 'muted', `and ${grouped(more)} more`);
  return ids.length > 0 && section('Answers', table([], ids.slice(0, MAX_LISTED_ANSWERS).map(link)), rest);
}
