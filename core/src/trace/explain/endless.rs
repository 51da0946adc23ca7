//! Why a run does not end: the recursion or the generator that accounts for most of its record.

use rustc_hash::FxHashMap;

use super::ExplanationWriter;
use crate::picture::Role;
use crate::trace::derivation::{Derivation, Edge, NodeId};
use crate::trace::tree::predicate_name;
use crate::words::{counted_with_commas, thousands};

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

/// Writes the rows, and gives the cause in a few words.
pub(super) fn explain(writer: &mut ExplanationWriter<'_>) -> Option<String> {
    let d = writer.d;
    let mut path: Vec<NodeId> = d.path_to_root(d.last?).collect();
    path.reverse();
    let recursion = widest_recursion(d, &path);
    let generators = path.iter().filter(|&&node| d[node].children.len() >= MANY);
    let generator = generators
        .map(|&node| (d[node].children.last().map_or(0, |last| last - node), node))
        .max();
    match (recursion, generator) {
        (Some(calls), _) if calls.last - calls.first >= generator.map_or(0, |(span, _)| span) => {
            Some(write_recursion(writer, calls))
        }
        (_, Some((_, node))) => Some(write_generator(writer, node)),
        _ => {
            let heading = writer.add(
                None,
                Role::Heading,
                "The goal that was running".to_owned(),
                None,
            );
            writer.goal(heading, d.last?, None);
            None
        }
    }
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

    let heading = writer.add(
        None,
        Role::Heading,
        "Each of these calls the next".to_owned(),
        None,
    );
    let shown = CALLS_SHOWN.max(cycle.len() + 2).min(chain.len() - 1);
    for &call in chain.iter().rev().take(shown) {
        writer.goal(heading, call, None);
    }
    if chain.len() - 1 > shown {
        writer.note(
            heading,
            format!(
                "… {} like these",
                counted_with_commas(chain.len() - 1 - shown, "more call")
            ),
            None,
        );
    }
    writer.goal(heading, calls.last, None);

    let title = if cycle.len() == 1 {
        "The clause"
    } else {
        "The clauses"
    };
    let heading = writer.add(None, Role::Heading, title.to_owned(), None);
    for &call in cycle.iter().rev() {
        let owner = d[call].selected.as_ref().map(|goal| goal.owner);
        if let Some(clause) = owner.and_then(|owner| d[owner].clause()) {
            let line = writer.clause(heading, clause, "", None);
            let written = d[call].site().map(|site| writer.m.sources.text(site));
            let goal = written.map_or(writer.goal_text(call), |text| {
                crate::words::abridge_bytes(text, 80)
            });
            writer.note(line, format!("calls {goal}"), d[call].site());
        }
    }
    write_hints(writer, calls, &cycle);

    let last = &d[calls.last];
    let name = predicate_name(writer.m, last);
    let manner = if cycle.len() == 1 {
        "calling itself"
    } else {
        "being called again"
    };
    format!("{name} keeps {manner}{}", writer.at(last.site()))
}

fn write_hints(writer: &mut ExplanationWriter<'_>, calls: Recursion, cycle: &[NodeId]) {
    let d = writer.d;
    let last = &d[calls.last];
    let name = predicate_name(writer.m, last);
    let is_leftmost = |&call: &NodeId| {
        d[call]
            .selected
            .as_ref()
            .is_some_and(|goal| goal.owner == call)
    };
    let returns = earlier_variant(d, calls.last);
    let mut hints: Vec<_> = last
        .predicate()
        .and_then(|id| writer.missing_base_case(id))
        .into_iter()
        .collect();
    let advice = match returns {
        Some(_) if cycle.iter().all(is_leftmost) => vec![
            "This is left recursion: the call comes first in its clause, and repeats an earlier one.".to_owned(),
            format!("Put a goal that makes progress before it, or declare `:- table {name}.`"),
        ],
        Some(_) => vec![
            "The same call comes round again, so the search goes in a circle.".to_owned(),
            format!("Keep a list of what has been visited, or declare `:- table {name}.`"),
        ],
        None if hints.is_empty() => vec![format!(
            "It recursed {} times. Does a test keep it from going past its base case?",
            thousands(calls.count)
        )],
        None => Vec::new(),
    };
    hints.extend(advice.into_iter().zip([last.site(), None]));
    let heading = writer.add(None, Role::Heading, "Worth a look".to_owned(), None);
    for (text, site) in hints {
        writer.note(heading, text, site);
    }
}

/// A call in progress that is the same as this one, but for the names of its variables.
fn earlier_variant(d: &Derivation, call: NodeId) -> Option<NodeId> {
    let variant_hash = |node: NodeId| d[node].selected.as_ref()?.variant_hash;
    let own = variant_hash(call)?;
    std::iter::successors(d.caller(call), |&node| d.caller(node))
        .find(|&node| variant_hash(node) == Some(own))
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
        writer.at(d[generator].site())
    )
}
