//! Turning what the tracer has recorded into the document of a picture.

use super::derivation::Node;
use super::inquiry::{Run, View};
use super::tree::{self, ClauseTable};
use super::{SearchLog, Tracer, explain};
use crate::outcome::Stop;
use crate::picture::{Document, Drawing, NodeOutcome, Status};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};
use crate::variants::{VariantId, VariantSet};
use crate::words::{abridge_bytes, counted_with_commas, thousands};

const PORTRAYAL_BYTES: usize = 2000;

pub(super) fn document(m: &mut Machine, t: &mut Tracer, query: &str, run: Run) -> Document {
    let mut clause_table = ClauseTable::default();
    let is_watched = t.watch.is_some();
    let (drawing, summary, gap) = match (t.watch.take(), t.search_log.take()) {
        (Some(watch), _) => watch.drawing(m),
        (_, Some(search_log)) => search_drawing(m, search_log, t.limit),
        _ if t.view == View::Explanation => explain::drawing(m, t, &run, &mut clause_table),
        _ => sld_drawing(m, t, &run, &mut clause_table),
    };
    let ending = match (&run.stop, run.status) {
        _ if t.view == View::Explanation => None,
        (Some(Stop::Error(error)), _) => {
            Some(format!("The run ended with an error: {}.", error.message))
        }
        (_, Status::Timeout) => Some("The time limit ended the run.".to_owned()),
        (_, Status::Halted | Status::Cancelled) => Some("The run was stopped.".to_owned()),
        (_, Status::Nodes) if t.searches > 0 => {
            Some("The search was given up some time later.".to_owned())
        }
        (_, Status::Nodes) if is_watched => {
            Some("The run was given up some time later.".to_owned())
        }
        (_, Status::Limit) if t.searches == 0 => Some(format!(
            "The run was stopped after {}.",
            counted_with_commas(run.answers.len(), "answer")
        )),
        _ => None,
    };
    let others = (t.searches > 1).then(|| format!("This is the first of {} searches.", t.searches));
    let partial: Vec<String> = [gap, ending, others].into_iter().flatten().collect();
    Document {
        query: query.to_owned(),
        status: run.status,
        answers: run.answers,
        summary,
        partial: (!partial.is_empty()).then(|| partial.join(" ")),
        clauses: clause_table.texts(m, &t.derivation),
        drawing,
    }
}

/// A drawing, its summary, and what it leaves out.
pub(super) type Drawn = (Drawing, String, Option<String>);

fn sld_drawing(m: &Machine, t: &Tracer, run: &Run, clause_table: &mut ClauseTable) -> Drawn {
    let d = &t.derivation;
    let last = d
        .last
        .filter(|_| d.is_full || run.status != Status::Exhausted);
    let nodes = tree::nodes(m, d, last, clause_table);
    let count = |outcome| -> usize {
        nodes
            .iter()
            .filter(|node| node.outcome == Some(outcome))
            .map(|node| node.branches.unwrap_or(1))
            .sum()
    };
    let mut summary = format!(
        "{}, {}, {}",
        counted_with_commas(run.answers.len(), "answer"),
        counted_with_commas(nodes.len(), "node"),
        counted_with_commas(count(NodeOutcome::Failure), "dead end"),
    );
    if count(NodeOutcome::Pruned) > 0 {
        let is_open =
            |node: &Node| node.outcome == Some(NodeOutcome::Pruned) && node.unlisted.may_be_more;
        let bound = if d.nodes.iter().any(is_open) {
            "at least "
        } else {
            ""
        };
        summary += &format!(", {bound}{} pruned", thousands(count(NodeOutcome::Pruned)));
    }
    if count(NodeOutcome::Caught) > 0 {
        let exceptions = counted_with_commas(count(NodeOutcome::Caught), "exception");
        summary += &format!(", {exceptions} caught");
    }
    let gap = d.last.filter(|_| d.is_full).map(|last| {
        format!(
            "The node limit ({}) cut the tree off at {}, {} down.",
            thousands(t.limit),
            abridge_bytes(d[last].goal(), 60),
            counted_with_commas(d[last].depth, "step"),
        )
    });
    (Drawing::Sld { nodes }, summary, gap)
}

fn search_drawing(m: &mut Machine, search_log: SearchLog, limit: usize) -> Drawn {
    let limit = thousands(limit);
    match search_log {
        SearchLog::Graph(mut log) => {
            log.finish();
            let mut graph = log.graph;
            let portrayals = portrayals(m, &log.states, 0..graph.nodes.len() as VariantId);
            graph
                .nodes
                .iter_mut()
                .zip(portrayals)
                .for_each(|(node, text)| node.picture = text);
            let result = log.result.map_or("no path".to_owned(), |(moves, cost)| {
                format!(
                    "a path of {} and cost {cost}",
                    counted_with_commas(moves, "move")
                )
            });
            let summary = format!(
                "{} found {result}: {} expanded, {} generated",
                graph.algorithm,
                thousands(graph.counts.expanded),
                thousands(graph.counts.generated),
            );
            let gap = log.is_full.then(|| {
                let steps = counted_with_commas(graph.steps.len(), "step");
                format!("The node limit ({limit}) cut the graph off after {steps}.")
            });
            (Drawing::Search(graph), summary, gap)
        }
        SearchLog::Game(mut log) => {
            let (mut game, states, levels) = log.finish();
            let portrayals = portrayals(m, &log.states, states);
            game.nodes
                .iter_mut()
                .zip(portrayals)
                .for_each(|(node, text)| node.picture = text);
            let result = game.score.map_or("no score".to_owned(), |score| {
                format!(
                    "the score {score} by [{}]",
                    abridge_bytes(&game.line.join(","), 80)
                )
            });
            let summary = format!(
                "{} found {result}: {} visited, {} pruned",
                game.algorithm,
                counted_with_commas(game.counts.visited, "position"),
                counted_with_commas(game.counts.pruned.unwrap_or(0), "move"),
            );
            let gap = levels.map(|levels| {
                let moves = counted_with_commas(levels - 1, "move");
                format!("The node limit ({limit}) cut the tree off {moves} deep.")
            });
            (Drawing::Game(game), summary, gap)
        }
    }
}

/// What the program's `portray/1` writes for each of the states.
pub(super) fn portrayals(
    m: &mut Machine,
    states: &VariantSet,
    wanted: impl IntoIterator<Item = VariantId>,
) -> Vec<Option<String>> {
    m.roll_back();
    let portray = Cell::functor(m.atoms.intern("portray"), 1);
    if m.program.local(Atom::USER, portray).is_none() {
        return Vec::new();
    }
    let states: Vec<Cell> = wanted
        .into_iter()
        .map(|id| m.heap.unpack(states.get(id)))
        .collect();
    let (states, texts) = (m.heap.list(states), m.heap.variable());
    let (goal, module) = (
        m.term("portrayals", &[states, texts]),
        m.library_module("sld"),
    );
    m.start(module, goal, texts);
    if m.solve() != Ok(true) {
        return Vec::new();
    }
    let text = |text| {
        let text = m.atomic_text(text).filter(|_| text != Cell::NIL)?;
        Some(abridge_bytes(text.trim_matches('\n'), PORTRAYAL_BYTES))
            .filter(|text| !text.is_empty())
    };
    m.heap.items(m.outcome()[0]).map(text).collect()
}
