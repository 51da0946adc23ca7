//! Running a query under the tracer, and making a picture of the record.

use super::derivation::{Derivation, Node};
use super::explain::{self, Proof};
use super::resolvent::Entry;
use super::tree::{self, Mentioned};
use super::{Tracer, Watched};
use crate::engine::{Answers, Engine, Strategy};
use crate::exception::Outcome;
use crate::host::Interruption;
use crate::machine::Machine;
use crate::outcome::{Answer, Stop};
use crate::picture::{AnswerText, Document, Drawing, Fate, Picture, Status};
use crate::term::{Atom, Cell, VariantId, VariantSet};
use crate::words::{abridge_bytes, counted_with_commas, thousands};

const DRAWN_NODES: usize = 10_000;
const EXPLAINED_NODES: usize = 200_000;
const ANSWERS: usize = 10;
const PORTRAIT_BYTES: usize = 2000;

/// What [`Engine::picture`] is to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The search graph or game tree if the query calls a search, and else the SLD tree.
    #[default]
    Automatic,
    /// The SLD tree, in which a search is one step.
    SldTree,
    /// The proof of an answer, or why there is none, or why the query does not end.
    Explanation,
}

/// A question about how a query runs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Inquiry {
    /// What to show.
    pub view: View,
    /// The most nodes to record: by default 10,000, or 200,000 for an explanation.
    pub nodes: Option<usize>,
    /// The most answers to look for, where 0 is all: by default 10, or one for a search.
    pub answers: Option<usize>,
    /// For an explanation, how many answers to pass over before the one to prove.
    pub skipped_answers: usize,
    /// Whether what the query changes stays, as after [`Engine::keep_changes`]. That call would come
    /// too late, since drawing a search runs `portray/1` from the checkpoint.
    pub keep_changes: bool,
}

/// How a traced run went.
pub(super) struct Run {
    pub(super) answers: Vec<AnswerText>,
    pub(super) status: Status,
    pub(super) stop: Option<Stop>,
    /// The number of the answer that is proved, counted from 1, and its proof.
    pub(super) proof: Option<(usize, Proof)>,
}

impl Engine {
    /// Runs a query as [`Engine::query`] does, and shows how that went. Only a query that cannot be read
    /// gives an error.
    ///
    /// Variables keep the names of their source only with [`crate::Settings::record_proofs`].
    pub fn picture(&mut self, query: &str, inquiry: &Inquiry) -> Result<Picture, Stop> {
        let started = self.start_traced(query, inquiry);
        let names = started.map_err(|exception| self.machine.stop_for(exception))?;
        let mut answers = Answers::new(&mut self.machine, Ok(names));
        let (mut found, mut proof) = (Vec::<Answer>::new(), None);
        let ending = loop {
            match answers.next_answer() {
                Ok(Some(answer)) => found.push(answer),
                Ok(None) => break Ok(Status::Exhausted),
                Err(stop) => break Err(stop),
            }
            let has_more = answers.may_have_more();
            let is_enough = answers.machine.with_tracer(|m, t| {
                if t.view == View::Explanation && found.len() <= inquiry.skipped_answers + 1 {
                    proof = Some((found.len(), Proof::capture(m, t)));
                }
                let usual = if t.watched.is_some() { 1 } else { ANSWERS };
                found.len()
                    == inquiry
                        .answers
                        .unwrap_or(usual.max(inquiry.skipped_answers + 1))
            });
            if !has_more {
                break Ok(Status::Exhausted);
            }
            if is_enough == Some(true) {
                break Ok(Status::Limit);
            }
        };
        let m = &mut *self.machine;
        let mut tracer = m.tracer.take().expect("only the next query ends a trace");
        let (status, stop) = match ending {
            Ok(status) => (status, None),
            Err(_) if tracer.has_given_up => (Status::Nodes, None),
            Err(stop) => (status_of(&stop), Some(stop)),
        };
        if !matches!(status, Status::Exhausted | Status::Error) {
            tracer.leave_off(m);
        }
        if inquiry.keep_changes {
            m.checkpoint();
        }
        let answers = found.iter().map(AnswerText::from).collect();
        let run = Run {
            answers,
            status,
            stop: stop.clone(),
            proof,
        };
        let document = document(m, &mut tracer, query, run);
        Ok(Picture {
            document,
            answers: found,
            stop,
        })
    }

    fn start_traced(&mut self, text: &str, inquiry: &Inquiry) -> Outcome<Vec<String>> {
        let query = self.read_query(text, true)?;
        let m = &mut *self.machine;
        m.program.discard_all_code();
        let mut tracer = new_tracer(m, inquiry);
        let variables: Vec<Cell> = m.heap.items(query.variables).collect();
        for (name, variable) in query.names.iter().zip(variables) {
            tracer.naming.name(m, variable, name);
        }
        let written = m.program[query.predicate].clauses.first(1);
        let clause = written
            .first()
            .map(|clause| tracer.derivation.clause_id(query.predicate, clause));
        let entry = Entry::body(query.body, query.module, 0, clause).to_term(m);
        let manner = m.atom(match (m.settings.strategy, inquiry.view) {
            (Strategy::DepthFirst, _) => "dfs",
            (_, View::Explanation) => "fair_or_why_not",
            _ => "fair",
        });
        let (goal, module) = (m.term("query", &[manner, entry]), m.library_module("sld"));
        m.tracer = Some(tracer);
        m.start(module, goal, query.variables);
        Ok(query.names)
    }
}

fn new_tracer(m: &mut Machine, inquiry: &Inquiry) -> Box<Tracer> {
    let usual = if inquiry.view == View::Explanation {
        EXPLAINED_NODES
    } else {
        DRAWN_NODES
    };
    let module = m.library_module("sld");
    let subgoal = Cell::functor(m.atoms.intern("subgoal"), 1);
    let mut derivation = Derivation::default();
    derivation.nodes.push(Node::default());
    Box::new(Tracer {
        view: inquiry.view,
        limit: inquiry.nodes.unwrap_or(usual).max(1),
        is_following: true,
        full_since: None,
        has_given_up: false,
        derivation,
        naming: Default::default(),
        watched: None,
        searches: 0,
        subgoal: m.resolve(module, subgoal),
    })
}

fn status_of(stop: &Stop) -> Status {
    match stop {
        Stop::Error(_) => Status::Error,
        Stop::Halted(_) => Status::Halted,
        Stop::Interrupted(Interruption::Timeout) => Status::Timeout,
        Stop::Interrupted(_) => Status::Cancelled,
    }
}

fn document(m: &mut Machine, t: &mut Tracer, query: &str, run: Run) -> Document {
    let mut mentioned = Mentioned::default();
    let (drawing, summary, gap) = match t.watched.take() {
        Some(watched) => search_drawing(m, watched, t.limit),
        None if t.view == View::Explanation => explain::drawing(m, t, &run, &mut mentioned),
        None => sld_drawing(m, t, &run, &mut mentioned),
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
        clauses: mentioned.texts(m, &t.derivation),
        drawing,
    }
}

/// A drawing, its summary, and what it leaves out.
pub(super) type Drawn = (Drawing, String, Option<String>);

fn sld_drawing(m: &Machine, t: &Tracer, run: &Run, mentioned: &mut Mentioned) -> Drawn {
    let d = &t.derivation;
    let last = d
        .last
        .filter(|_| d.is_full || run.status != Status::Exhausted);
    let nodes = tree::nodes(m, d, last, mentioned);
    let count = |fate| {
        nodes
            .iter()
            .filter(|node| node.outcome == Some(fate))
            .count()
    };
    let mut summary = format!(
        "{}, {}, {}",
        counted_with_commas(run.answers.len(), "answer"),
        counted_with_commas(nodes.len(), "node"),
        counted_with_commas(count(Fate::Failure), "dead end"),
    );
    if count(Fate::Pruned) > 0 {
        summary += &format!(", {} pruned", thousands(count(Fate::Pruned)));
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

fn search_drawing(m: &mut Machine, watched: Watched, limit: usize) -> Drawn {
    let limit = thousands(limit);
    match watched {
        Watched::Graph(mut log) => {
            log.finish();
            let mut graph = log.graph;
            let portraits = portraits(m, &log.states, 0..graph.nodes.len() as VariantId);
            graph
                .nodes
                .iter_mut()
                .zip(portraits)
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
        Watched::Game(mut log) => {
            let (mut game, states, levels) = log.finish();
            let portraits = portraits(m, &log.states, states);
            game.nodes
                .iter_mut()
                .zip(portraits)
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
                counted_with_commas(game.counts.pruned, "move"),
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
fn portraits(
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
        Some(abridge_bytes(text.trim_matches('\n'), PORTRAIT_BYTES)).filter(|text| !text.is_empty())
    };
    m.heap.items(m.outcome()[0]).map(text).collect()
}
