//! The recorded derivation as the picture of an SLD tree.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::ARGUMENT;
use super::derivation::{ClauseId, Derivation, Edge, Node, NodeId};
use crate::picture::{ClauseText, NodeOutcome, Pairs, Place, Resolvent, Via};
use crate::source::Site;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};
use crate::text::{Names, WriteOptions};
use crate::words::{abridge_bytes, thousands};

const CLAUSE_BYTES: usize = 2000;

/// The clauses that a picture refers to, in the order of their first mention.
#[derive(Default)]
pub(super) struct ClauseTable(IndexSet<ClauseId, FxBuildHasher>);

impl ClauseTable {
    pub(super) fn index(&mut self, clause: ClauseId) -> usize {
        self.0.insert_full(clause).0
    }

    pub(super) fn texts(&self, m: &mut Machine, d: &Derivation) -> Vec<ClauseText> {
        let text = |&clause: &ClauseId| ClauseText {
            text: clause_text(m, d, clause),
            place: place(m, d.clauses[clause].1.site),
        };
        self.0.iter().map(text).collect()
    }
}

pub(super) fn clause_text(m: &mut Machine, d: &Derivation, clause: ClauseId) -> String {
    let (id, clause) = &d.clauses[clause];
    if let Some(site) = clause.site {
        return abridge_bytes(m.sources.text(site), CLAUSE_BYTES);
    }
    let copy = m.copy_clause(*id, clause);
    let term = match copy.body {
        Cell::TRUE => copy.head,
        body => m.heap.compound(Atom::NECK, &[copy.head, body]),
    };
    let options = WriteOptions {
        priority: 1200,
        ..ARGUMENT
    };
    m.abridged_text(
        term,
        &options,
        &mut Names::lettered("", Vec::new()),
        CLAUSE_BYTES,
    ) + "."
}

pub(super) fn place(m: &Machine, site: Option<Site>) -> Option<Place> {
    m.sources.location(site?).map(Place)
}

pub(super) fn unless_empty(pairs: &Pairs) -> Option<Pairs> {
    (!pairs.0.is_empty()).then(|| pairs.clone())
}

pub(super) fn predicate_name(m: &Machine, node: &Node) -> String {
    let name = node
        .predicate()
        .map(|id| m.indicator_text(m.program[id].functor));
    name.unwrap_or_default()
}

/// The nodes of the picture. `last` is where the run ended, if that was before the end of the tree.
pub(super) fn nodes(
    m: &Machine,
    d: &Derivation,
    last: Option<NodeId>,
    clause_table: &mut ClauseTable,
) -> Vec<Resolvent> {
    let under_way: FxHashSet<NodeId> = last
        .into_iter()
        .flat_map(|last| d.path_to_root(last))
        .collect();
    let unwound = unwound(d);
    let fatal = last.map(|last| &d[last]);
    let fatal = fatal.filter(|node| node.outcome == Some(NodeOutcome::Error));
    let describe = |(id, node): (NodeId, &Node)| {
        let (via, label) = edge(m, d, node).unzip();
        let goes_on = |&child: &NodeId| {
            !matches!(
                d[child].edge,
                Edge::Negation | Edge::Condition | Edge::Subgoal
            )
        };
        let is_dead_end = !node.children.iter().any(goes_on)
            && !under_way.contains(&id)
            && (node.has_failed || !unwound[id]);
        let caught = caught(m, d, node, fatal);
        let outcome = match caught {
            Some(_) => Some(NodeOutcome::Caught),
            None => node.outcome.or(is_dead_end.then_some(NodeOutcome::Failure)),
        };
        Resolvent {
            id,
            parent: node.parent,
            goals: node.goals.clone(),
            more_goals: Some(node.length - node.goals.len()).filter(|&more| more > 0),
            place: place(m, node.site()),
            via,
            label,
            clause: node.clause().map(|clause| clause_table.index(clause)),
            unifier: unless_empty(&node.unifier),
            variables: node.clause().map(|_| node.variables.clone()),
            outcome,
            note: caught
                .or_else(|| node.note.clone())
                .or_else(|| note(m, node, outcome?)),
            answer: node.answer,
            branches: Some(node.unlisted.count + 1).filter(|&branches| branches > 1),
        }
    };
    let mut nodes: Vec<_> = d.nodes.iter().enumerate().map(describe).collect();
    for cause in d.nodes.iter().filter(|node| !node.removed.is_empty()) {
        let reason = removal(m, d, cause);
        for &removed in &cause.removed {
            nodes[removed].note = Some(reason.clone());
        }
    }
    nodes
}

/// For each node, whether an exception was thrown at it or below it.
fn unwound(d: &Derivation) -> Vec<bool> {
    let mut unwound = vec![false; d.nodes.len()];
    for (id, node) in d.nodes.iter().enumerate().rev() {
        unwound[id] |= node.outcome == Some(NodeOutcome::Error);
        if let Some(parent) = node.parent {
            unwound[parent] |= unwound[id];
        }
    }
    unwound
}

/// The note for a node whose exception was caught. `fatal` threw the one that ended the run.
fn caught(m: &Machine, d: &Derivation, node: &Node, fatal: Option<&Node>) -> Option<String> {
    let exception = node.exception.as_ref();
    let exception = exception.filter(|_| node.outcome == Some(NodeOutcome::Error))?;
    // A library that cleans up and throws the ball again has not caught it.
    if exception.catcher.is_none() && fatal.is_some_and(|fatal| fatal.note == node.note) {
        return None;
    }
    let site = exception.catcher.and_then(|catcher| d[catcher].site());
    Some(match site {
        Some(site) => format!("caught at {}: {}", m.sources.brief(site), exception.text),
        None => format!("caught: {}", exception.text),
    })
}

fn edge(m: &Machine, d: &Derivation, node: &Node) -> Option<(Via, String)> {
    let predicate = predicate_name(m, &d[node.parent?]);
    let (via, label) = match node.edge {
        Edge::Query => return None,
        Edge::Clause(clause) => {
            let place = d.clauses[clause].1.site.map(|site| m.sources.brief(site));
            let place = place.unwrap_or("added at run time".to_owned());
            let label = match (node.unlisted.count, node.unlisted.may_be_more) {
                (0, false) => place,
                (0, true) => format!("{place} and perhaps more"),
                (count, false) => format!("{place} and {} more", thousands(count)),
                (count, true) => format!("{place} and at least {} more", thousands(count)),
            };
            return Some((Via::Clause, label));
        }
        Edge::Builtin => (Via::Builtin, predicate.as_str()),
        Edge::Call => (Via::Branch, predicate.as_str()),
        Edge::Cut => (Via::Cut, "!"),
        Edge::Left => (Via::Branch, "left of ;"),
        Edge::Right => (Via::Branch, "right of ;"),
        Edge::Then => (Via::Branch, "then"),
        Edge::Else => (Via::Branch, "else"),
        Edge::Negation => (Via::Negation, "not"),
        Edge::Condition => (Via::Condition, "if"),
        Edge::Subgoal => (Via::Subgoal, "calls"),
    };
    Some((via, label.to_owned()))
}

fn note(m: &Machine, node: &Node, outcome: NodeOutcome) -> Option<String> {
    let is_users = node.predicate().is_some_and(|id| {
        m.program.is_user_defined(id) && m.program[id].properties.worker.is_none()
    });
    let words = match outcome {
        NodeOutcome::Failure if is_users && node.children.is_empty() => "no clause matches",
        NodeOutcome::Unfinished if node.selected.is_none() => "not tried yet",
        NodeOutcome::Unfinished => "not followed further",
        _ => return None,
    };
    Some(words.to_owned())
}

fn removal(m: &Machine, d: &Derivation, cause: &Node) -> String {
    let parent = &d[cause.parent.unwrap_or(0)];
    match cause.edge {
        Edge::Cut => match place(m, parent.site()) {
            Some(Place(location)) => format!("removed by the cut at {}", location.brief()),
            None => "removed by the cut".to_owned(),
        },
        Edge::Then => "removed when the condition held".to_owned(),
        _ => format!("removed by {}", predicate_name(m, parent)),
    }
}
