//! Why a run has not ended: a call that repeats itself, or else the recursion or the generator that
//! accounts for most of its record.

use resolvent_grammar::Sort;
use rustc_hash::FxHashMap;

use super::ExplanationWriter;
use super::repetition::{self, Repetition, is_after};
use super::suspects::Evidence;
use crate::picture::Role;
use crate::source::Site;
use crate::trace::derivation::{Derivation, Edge, NodeId};
use crate::trace::tree::{clause_text, predicate_name};
use crate::words::{counted_with_commas, thousands};

/// A recursion that is less deep when the record ends may well be one that ends.
const DEEP: usize = 60;
const PREDICATES_SHOWN: usize = 3;
/// A chain of more calls than this is not recognised.
const LONGEST_CHAIN: usize = 64;
const CALLS_SHOWN: usize = 6;
/// This many solutions make a goal a suspected endless generator.
const MANY: usize = 10;

/// The calls that one goal of the text has made, each inside the one before.
#[derive(Clone, Copy)]
struct Recursion {
    first: NodeId,
    previous: NodeId,
    last: NodeId,
    count: usize,
}

/// Writes the rows, and gives the words of the summary that follow "the query". `how` says how the run
/// was ended.
pub(super) fn explain(
    writer: &mut ExplanationWriter<'_>,
    how: &str,
    is_out_of_memory: bool,
) -> String {
    if let Some(repetition) = repetition::find(writer.m, writer.d) {
        return format!("never ends: {}", write_repetition(writer, repetition));
    }
    match write_cause(writer, is_out_of_memory) {
        Some(cause) => format!("{how}: {cause}"),
        None => how.to_owned(),
    }
}

fn write_cause(writer: &mut ExplanationWriter<'_>, is_out_of_memory: bool) -> Option<String> {
    let d = writer.d;
    let mut path: Vec<NodeId> = d.path_to_root(d.last?).collect();
    path.reverse();
    let recursion = widest_recursion(d, &path);
    let generators = path.iter().filter(|&&node| d[node].children.len() >= MANY);
    let generator = generators
        .map(|&node| (d[node].children.last().map_or(0, |last| last - node), node))
        .max();
    let generator_span = generator.map_or(0, |(span, _)| span);
    let recursion = recursion.filter(|calls| calls.last - calls.first >= generator_span);
    if let Some(last) = recursion.map(|calls| &d[calls.last]) {
        writer.clues.recursion = last.predicate().map(|id| (id, last.site()));
    }
    match (recursion, generator) {
        (Some(calls), _) if calls.count >= DEEP || is_out_of_memory => {
            Some(write_recursion(writer, calls))
        }
        (None, Some((_, node))) if d[node].children.len() >= DEEP => {
            Some(write_generator(writer, node))
        }
        _ => {
            writer.clues.is_shallow = true;
            write_profile(writer)
        }
    }
}

/// Writes how the recorded steps divide among the user's predicates, and the call that was made most.
fn write_profile(writer: &mut ExplanationWriter<'_>) -> Option<String> {
    let d = writer.d;
    let (mut steps, mut calls) = (FxHashMap::default(), FxHashMap::default());
    for (id, node) in d.nodes.iter().enumerate() {
        let Some(goal) = &node.selected else { continue };
        if let Some(clause) = d[goal.owner].clause() {
            steps.entry(d.clauses[clause].0).or_insert((0, clause)).0 += 1;
        }
        if node
            .children
            .first()
            .is_some_and(|&child| d[child].clause().is_some())
        {
            calls
                .entry((goal.predicate, goal.variant_hash))
                .or_insert((0, id))
                .0 += 1;
        }
    }
    if !d.is_full || steps.is_empty() {
        let heading = writer.add(
            None,
            Role::Heading,
            "The goal that was running".to_owned(),
            None,
        );
        writer.goal(heading, d.last?, None);
        let at = writer.summary_place(d[d.last?].site(), 0.3);
        return Some(format!("{} was running{at}", writer.goal_text(d.last?)));
    }
    let mut steps: Vec<(usize, usize)> = steps.into_values().collect();
    steps.order_by_key(|&(count, clause)| (std::cmp::Reverse(count), clause));
    let title = format!(
        "Where the time went, in the first {}",
        counted_with_commas(d.nodes.len(), "step")
    );
    let heading = writer.add(None, Role::Heading, title, None);
    let mut cause = None;
    for &(count, clause) in steps.iter().take(PREDICATES_SHOWN) {
        let (id, clause) = &d.clauses[clause];
        let name = writer.m.indicator_text(writer.m.program[*id].functor);
        let share = count * 100 / d.nodes.len();
        writer.note(
            heading,
            format!("{share}% in the clauses of {name}"),
            clause.site,
        );
        cause.get_or_insert_with(|| {
            format!(
                "{name}{} took the largest share of the steps",
                writer.summary_place(clause.site, 0.3)
            )
        });
    }
    let hashed = calls.into_iter().filter(|((_, hash), _)| hash.is_some());
    if let Some((count, call)) = hashed.map(|(_, it)| it).max().filter(|it| it.0 >= MANY) {
        let text = format!(
            "{} was called {} times",
            writer.goal_text(call),
            thousands(count)
        );
        writer.note(heading, text, d[call].site());
    }
    cause
}

fn write_repetition(writer: &mut ExplanationWriter<'_>, repetition: Repetition) -> String {
    let (d, Repetition { outer, inner, .. }) = (writer.d, repetition);
    let callers = std::iter::successors(Some(inner), |&node| d.caller(node));
    let chain: Vec<NodeId> = callers.take_while(|&node| node >= outer).collect();
    write_chain(writer, &chain, CALLS_SHOWN);
    let (cycle, site) = (&chain[..chain.len() - 1], d[inner].site());
    writer.clues.cycle = cycle_rows(writer, cycle);
    if let Some(id) = d[inner].predicate() {
        writer.clues.recursion = Some((id, site));
        writer.check_base_case(id);
    }
    // A head that binds a variable of the call has made progress, as that of a generator does.
    let binds = |(name, value): &(String, String)| {
        d[outer].goal().contains(name) && !value.starts_with(|c: char| c.is_uppercase() || c == '_')
    };
    let is_generator = cycle
        .iter()
        .any(|&call| d[call].unifier.0.iter().any(binds));
    let is_leftmost =
        |&call: &NodeId| (d[call].selected.as_ref()).is_some_and(|goal| goal.owner == call);
    let text = match cycle.iter().all(is_leftmost) {
        true if is_generator => "Each call builds a larger term, and nothing bounds its size.",
        true => {
            "This is left recursion: the call comes first in its clause, and repeats an earlier one."
        }
        false => "The same call comes round again, so the search goes in a circle.",
    };
    writer.suspect(Evidence::Finding, 0.4, site, text.to_owned());
    let (goal, at) = (writer.goal_text(outer), writer.summary_place(site, 0.0));
    let rejected =
        rejection(writer, outer).map(|words| format!(". It keeps giving solutions, and {words}"));
    format!(
        "{goal} leads to the same call again{at}{}",
        rejected.unwrap_or_default()
    )
}

/// Writes the first `shown` calls of a chain, which is given from the inside out, and its last.
fn write_chain(writer: &mut ExplanationWriter<'_>, chain: &[NodeId], shown: usize) {
    let heading = writer.add(
        None,
        Role::Heading,
        "Each of these calls the next".to_owned(),
        None,
    );
    let shown = shown.min(chain.len() - 1);
    for &call in chain.iter().rev().take(shown) {
        writer.goal(heading, call, None);
    }
    if chain.len() - 1 > shown {
        let more = counted_with_commas(chain.len() - 1 - shown, "more call");
        writer.note(heading, format!("… {more}"), None);
    }
    writer.goal(heading, chain[0], None);
}

/// The text and the place of each clause that makes a call of the cycle.
fn cycle_rows(writer: &mut ExplanationWriter<'_>, cycle: &[NodeId]) -> Vec<(String, Option<Site>)> {
    let (d, mut rows) = (writer.d, Vec::new());
    for &call in cycle.iter().rev().take(LONGEST_CHAIN) {
        if let Some(clause) = d[call]
            .selected
            .as_ref()
            .and_then(|goal| d[goal.owner].clause())
        {
            let row = (clause_text(writer.m, d, clause), d.clauses[clause].1.site);
            rows.extend(Some(row).filter(|row| !rows.contains(row)));
        }
    }
    rows
}

/// The recursion on the path that covers the most nodes. A finite loop inside an endless one may
/// make more calls, but it covers less of the run.
fn widest_recursion(d: &Derivation, path: &[NodeId]) -> Option<Recursion> {
    let mut recursions: FxHashMap<NodeId, Recursion> = FxHashMap::default();
    let is_resolved = |&&node: &&NodeId| {
        d[node]
            .children
            .iter()
            .any(|&child| d[child].clause().is_some())
    };
    for &call in path.iter().filter(is_resolved) {
        let is_same_goal = |&other: &NodeId| {
            (d[other].site(), d[other].predicate()) == (d[call].site(), d[call].predicate())
        };
        let callers = std::iter::successors(d.caller(call), |&node| d.caller(node));
        if let Some(previous) = callers.take(LONGEST_CHAIN).find(is_same_goal) {
            let (first, count) = recursions
                .get(&previous)
                .map_or((previous, 1), |outer| (outer.first, outer.count));
            recursions.insert(
                call,
                Recursion {
                    first,
                    previous,
                    last: call,
                    count: count + 1,
                },
            );
        }
    }
    recursions
        .into_values()
        .max_by_key(|calls| (calls.last - calls.first, calls.last))
}

fn write_recursion(writer: &mut ExplanationWriter<'_>, calls: Recursion) -> String {
    let d = writer.d;
    let callers = std::iter::successors(Some(calls.last), |&node| d.caller(node));
    let mut chain: Vec<NodeId> = callers.take_while(|&node| node >= calls.first).collect();
    let cycle: Vec<NodeId> = chain
        .iter()
        .copied()
        .take_while(|&node| node > calls.previous)
        .collect();
    chain.extend(d.caller(calls.first));
    write_chain(writer, &chain, CALLS_SHOWN.max(cycle.len() + 2));
    writer.clues.cycle = cycle_rows(writer, &cycle);
    let last = &d[calls.last];
    if let Some(id) = last.predicate() {
        writer.check_base_case(id);
    }
    let at = writer.summary_place(last.site(), 0.4);
    let outermost = d
        .caller(calls.first)
        .filter(|&it| d[it].predicate() == last.predicate());
    let outermost = outermost.unwrap_or(calls.first);
    if let Some(words) = rejection(writer, outermost) {
        return format!(
            "{} keeps giving solutions{at}, and {words}",
            writer.goal_text(outermost)
        );
    }
    let manner = if cycle.len() == 1 {
        "calling itself"
    } else {
        "being called again"
    };
    format!("{} keeps {manner}{at}", predicate_name(writer.m, last))
}

/// Words on the goal that follows a call, if it has failed for each of many solutions.
fn rejection(writer: &ExplanationWriter<'_>, call: NodeId) -> Option<String> {
    let d = writer.d;
    let goal = |node: NodeId| d[node].selected.as_ref().map(|it| (it.owner, it.ordinal));
    let mut later = (call + 1..d.nodes.len()).filter(|&node| goal(node).is_some());
    let first = later.find(|&node| is_after(d, node, call))?;
    let runs: Vec<NodeId> = later.filter(|&node| goal(node) == goal(first)).collect();
    let failures = runs.iter().take_while(|&&node| d[node].has_failed).count();
    (d[first].has_failed && failures >= MANY && failures + 1 >= runs.len()).then(|| {
        format!(
            "{} has rejected the first {}",
            writer.written_goal(first),
            thousands(failures + 1)
        )
    })
}

fn write_generator(writer: &mut ExplanationWriter<'_>, generator: NodeId) -> String {
    let d = writer.d;
    let heading = writer.add(
        None,
        Role::Heading,
        "The goal that keeps giving solutions".to_owned(),
        None,
    );
    let line = writer.goal(heading, generator, None);
    let solutions = &d[generator].children;
    for &solution in solutions
        .iter()
        .take(3)
        .filter(|&&node| d[node].edge == Edge::Builtin)
    {
        let unifier = d[solution].unifier.joined("↦");
        let mut text = if unifier.is_empty() {
            "true".to_owned()
        } else {
            unifier
        };
        let mut last_tries =
            std::iter::successors(Some(solution), |&node| d[node].children.last().copied());
        let failed = last_tries.find(|&node| d[node].has_failed);
        text.extend(failed.map(|failed| format!(", but then {} fails", writer.goal_text(failed))));
        writer.note(line, text, failed.and_then(|failed| d[failed].site()));
    }
    writer.note(
        line,
        format!(
            "… {} so far",
            counted_with_commas(solutions.len(), "solution")
        ),
        None,
    );
    format!(
        "{}{} keeps giving solutions",
        writer.goal_text(generator),
        writer.summary_place(d[generator].site(), 0.4)
    )
}
