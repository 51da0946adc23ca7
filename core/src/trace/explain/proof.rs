//! The proof tree of an answer.

use resolvent_grammar::Sort;
use rustc_hash::FxHashMap;

use super::{ExplanationWriter, TEXT_BYTES};
use crate::picture::{NodeOutcome, Pairs, Role};
use crate::subsystems::{Machine, Root};
use crate::term::{Atom, Cell};
use crate::trace::derivation::NodeId;
use crate::trace::{ARGUMENT, Tracer};
use crate::words::{abridge_bytes, counted_with_commas};

/// The most goals that a proof keeps. Those nearest to the query are chosen.
const MAX_GOALS: usize = 300;
/// The most goals shown of a proof that only accompanies an error or an endless run.
const BRIEF_GOALS: usize = 6;

pub(in crate::trace) struct Proof {
    /// The proved goals, in the order of the calls.
    goals: Vec<Proved>,
    count: usize,
    is_undefined: bool,
}

struct Proved {
    /// The node that the goal's step led to.
    node: NodeId,
    parent: Option<usize>,
    /// The goal and its clause's variables, with their values in the answer.
    text: String,
    variables: Pairs,
    /// How many goals are nearer to the query.
    rank: usize,
}

impl Proof {
    /// Takes the proof of the current answer. The machine must still stand at that answer.
    pub(in crate::trace) fn capture(m: &mut Machine, t: &mut Tracer) -> Proof {
        t.naming.sync_with_heap(m);
        let d = &t.derivation;
        let steps = m.heap.items(m.root(Root::TraceProof));
        let mut steps: Vec<[Cell; 3]> = steps
            .filter_map(|step| m.heap.matching(step, Atom::TUPLE))
            .collect();
        let call_of = |[node, ..]: &[Cell; 3]| d[node.value() as usize].parent.unwrap_or(0);
        steps.order_by_key(call_of);

        let mut places = FxHashMap::default();
        let (mut parents, mut levels) = (Vec::new(), Vec::<usize>::new());
        for (at, step) in steps.iter().enumerate() {
            let mut callers =
                std::iter::successors(d.caller(call_of(step)), |&node| d.caller(node));
            let parent: Option<usize> = callers.find_map(|caller| places.get(&caller).copied());
            levels.push(parent.map_or(0, |parent| levels[parent] + 1));
            parents.push(parent);
            places.insert(call_of(step), at);
        }
        let mut by_level: Vec<usize> = (0..steps.len()).collect();
        by_level.order_by_key(|&at| levels[at]);
        let mut kept: Vec<(usize, usize)> = by_level.into_iter().zip(0..MAX_GOALS).collect();
        kept.order();

        let proved = |&(at, rank): &(usize, usize)| {
            let [node, goal, values] = steps[at];
            let node = node.value() as usize;
            let clause = d[node].clause().map(|clause| &d.clauses[clause].1);
            let names = clause
                .map_or(&[][..], |clause| m.variable_names(clause))
                .to_vec();
            let values = m.heap.arguments(values).to_vec();
            Proved {
                node,
                parent: parents[at].map(|parent| kept.partition_point(|&(own, _)| own < parent)),
                text: t.naming.text(m, goal, &ARGUMENT),
                variables: t.naming.values(m, &names, &values),
                rank,
            }
        };
        Proof {
            goals: kept.iter().map(proved).collect(),
            count: steps.len(),
            is_undefined: m.has_delays(),
        }
    }

    pub(super) fn write(
        &self,
        writer: &mut ExplanationWriter<'_>,
        heading: usize,
        is_shown_in_full: bool,
    ) {
        let (d, shown) = (
            writer.d,
            if is_shown_in_full {
                MAX_GOALS
            } else {
                BRIEF_GOALS
            },
        );
        let mut lines = vec![heading; self.goals.len()];
        for (at, goal) in self
            .goals
            .iter()
            .enumerate()
            .filter(|(_, goal)| goal.rank < shown)
        {
            let node = &d[goal.node];
            let clause = node.clause();
            let site = match clause {
                Some(clause) => d.clauses[clause].1.site,
                None => node.parent.and_then(|call| d[call].site()),
            };
            let parent = goal.parent.map_or(heading, |parent| lines[parent]);
            lines[at] = writer.add(
                Some(parent),
                Role::Goal,
                abridge_bytes(&goal.text, TEXT_BYTES),
                site,
            );
            let line = &mut writer.lines[lines[at]];
            line.outcome = Some(NodeOutcome::Success);
            line.clause = clause.map(|clause| writer.clause_table.index(clause));
            line.variables = clause.map(|_| goal.variables.clone());
        }
        if self.is_undefined {
            let text = "This answer is neither true nor false, because a tabled goal in its proof depends \
                on its own negation. call_residual_program/2 shows how.";
            writer.note(heading, text.to_owned(), None);
        }
        if self.count > shown {
            let hidden = counted_with_commas(self.count - shown, "deeper goal");
            writer.note(heading, format!("… and {hidden}, not shown"), None);
        }
    }
}
