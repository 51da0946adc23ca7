//! Why a query has no answer.
//!
//! A call that never succeeded has, for each clause, a head that did not match or a goal of the
//! body that was never passed. Such a goal is explained in turn. The path to the one that got
//! furthest is always shown, and the others as far as a screen has room.

use std::collections::{BTreeMap, VecDeque};

use resolvent_grammar::Sort;
use rustc_hash::FxHashSet;

use super::suspects::Evidence;
use super::{ExplanationWriter, misspellings, negation};
use crate::picture::{NodeOutcome, Role};
use crate::source::Site;
use crate::trace::derivation::{ClauseId, Derivation, Edge, NodeId};
use crate::trace::tree::predicate_name;
use crate::words::{abridge_bytes, counted_with_commas};

const SCREEN_ROWS: usize = 30;
/// This many calls are shown at the start of a long path, and this many at its end.
const FIRST_CALLS: usize = 3;
const LAST_CALLS: usize = 4;
const CLAUSES_SHOWN: usize = 6;

struct Failures<'d> {
    d: &'d Derivation,
    /// For each body and goal in it that was never passed, the calls that were made.
    failed_goals: BTreeMap<(NodeId, usize), Vec<NodeId>>,
    /// For each failed call, the depth of the furthest failure that it comes down to.
    failure_depths: Vec<usize>,
}

/// Writes the rows, and gives the summary.
pub(super) fn explain(writer: &mut ExplanationWriter<'_>) -> String {
    let failures = Failures::new(writer.d);
    let path = failures.path_to_furthest();
    writer.clues.misspellings = misspellings::near_misses(writer);
    let heading = writer.add(None, Role::Heading, "Why it fails".to_owned(), None);
    let mut waiting: VecDeque<_> = failures.body(writer, heading, 0).into();
    let mut opened = FxHashSet::default();

    let (mut parent, mut skipped) = (heading, 0);
    for (&call, is_shown) in path.iter().zip(shown_calls(writer.d, &path)) {
        let row = waiting.iter().position(|&(own, _)| own == call);
        let row = row.and_then(|at| waiting.remove(at)).map(|(_, line)| line);
        if !is_shown {
            (parent, skipped) = (row.unwrap_or(parent), skipped + usize::from(row.is_none()));
            continue;
        }
        let line = row.unwrap_or_else(|| {
            if skipped > 0 {
                let calls = counted_with_commas(std::mem::take(&mut skipped), "call");
                parent = writer.note(parent, format!("… {calls} further in"), None);
            }
            writer.goal(parent, call, Some(NodeOutcome::Failure))
        });
        opened.insert(writer.d[call].site());
        waiting.extend(failures.call(writer, line, call));
    }
    while let Some((call, line)) = waiting
        .pop_front()
        .filter(|_| writer.lines.len() < SCREEN_ROWS)
    {
        if opened.insert(writer.d[call].site()) {
            waiting.extend(failures.call(writer, line, call));
        }
    }

    let mut sites = FxHashSet::default();
    for call in failures.failed_goals.values().map(|calls| calls[0]) {
        let site = writer.d[call].site();
        if sites.insert(site)
            && let Some(unbound) = negation::unbound_variables(writer, call)
        {
            let goal = writer.goal_text(call);
            let text = format!("{unbound} when {goal} runs, so it fails if any value at all fits.");
            writer.suspect(Evidence::Finding, 0.5, site, text);
        }
    }

    let Some(&furthest) = path.last() else {
        return "The query fails.".to_owned();
    };
    if let Some(id) = writer.d[furthest].predicate() {
        writer.check_base_case(id);
    }
    let node = &writer.d[furthest];
    let reason = match &node.heads {
        Some(_) if node.children.is_empty() => ", which no clause matches",
        _ => "",
    };
    let (goal, at) = (
        writer.goal_text(furthest),
        writer.summary_place(node.site(), 0.03),
    );
    if writer.d.is_full {
        return format!(
            "The query fails. In the steps that were recorded, it got furthest with {goal}{at}{reason}."
        );
    }
    format!("The query fails. It got furthest with {goal}{at}{reason}.")
}

/// Which calls of the path to show. Where one goal of the text makes several, only the first and
/// the last are of interest.
fn shown_calls(d: &Derivation, path: &[NodeId]) -> Vec<bool> {
    let mut is_shown = vec![false; path.len()];
    let [mut earlier, mut later] = [(); 2].map(|()| FxHashSet::default());
    for (at, from_end) in (0..path.len()).zip((0..path.len()).rev()) {
        is_shown[at] |= earlier.insert(d[path[at]].site()) && earlier.len() <= FIRST_CALLS;
        is_shown[from_end] |= later.insert(d[path[from_end]].site()) && later.len() <= LAST_CALLS;
    }
    is_shown
}

/// The clause that proved the goal of a negation: the last one that was tried.
fn refuting_clause(d: &Derivation, negation: NodeId) -> Option<Site> {
    let tries = &d[*d[negation].children.first()?].children;
    let last = tries
        .iter()
        .rfind(|&&step| d[step].outcome != Some(NodeOutcome::Pruned))?;
    d.clauses[d[*last].clause()?].1.site
}

impl<'d> Failures<'d> {
    fn new(d: &'d Derivation) -> Self {
        let (mut failed_goals, mut passed) = (BTreeMap::<_, Vec<_>>::new(), FxHashSet::default());
        for (id, node) in d.nodes.iter().enumerate() {
            let Some(selected) = node
                .selected
                .as_ref()
                .filter(|goal| goal.predicate.is_some())
            else {
                continue;
            };
            let goal = (selected.owner, selected.ordinal);
            if node.has_failed {
                failed_goals.entry(goal).or_default().push(id);
            } else if !node.children.is_empty() {
                passed.insert(goal);
            }
        }
        failed_goals.retain(|goal, _| !passed.contains(goal));
        let failure_depths = vec![0; d.nodes.len()];
        let mut failures = Failures {
            d,
            failed_goals,
            failure_depths,
        };
        for (id, node) in d
            .nodes
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, node)| node.has_failed)
        {
            let inner = failures.furthest(failures.bodies(id));
            failures.failure_depths[id] =
                inner.map_or(node.depth, |inner| failures.failure_depths[inner]);
        }
        failures
    }

    /// The nodes at which the bodies begin whose failure made a call fail. For a library predicate,
    /// only the last goal that it called counts.
    fn bodies(&self, call: NodeId) -> impl Iterator<Item = NodeId> {
        let children = &self.d[call].children;
        children
            .iter()
            .copied()
            .filter(move |child| match self.d[*child].edge {
                Edge::Clause(_) | Edge::Call => self.d[*child].outcome != Some(NodeOutcome::Pruned),
                Edge::Subgoal => children.last() == Some(child),
                _ => false,
            })
    }

    /// For each goal of a body that was never passed, all its calls. A plain `fail` is left out if
    /// there is another such goal.
    fn failed_goals_in(&self, body: NodeId) -> Vec<&[NodeId]> {
        let all = self.failed_goals.range((body, 0)..(body + 1, 0));
        let mut all: Vec<&[NodeId]> = all.map(|(_, calls)| &calls[..]).collect();
        let is_informative = |calls: &&[NodeId]| self.d[calls[0]].goal() != "fail";
        if all.iter().any(is_informative) {
            all.retain(is_informative);
        }
        all
    }

    /// The first of the calls that got furthest.
    fn best(&self, calls: impl Iterator<Item = NodeId>) -> Option<NodeId> {
        calls.min_by_key(|&call| std::cmp::Reverse(self.failure_depths[call]))
    }

    fn furthest(&self, bodies: impl Iterator<Item = NodeId>) -> Option<NodeId> {
        self.best(
            bodies
                .flat_map(|body| self.failed_goals_in(body))
                .flatten()
                .copied(),
        )
    }

    fn path_to_furthest(&self) -> Vec<NodeId> {
        let first = self.furthest([0].into_iter());
        std::iter::successors(first, |&call| self.furthest(self.bodies(call))).collect()
    }

    /// Writes the goals at which a body failed, and gives each with its row.
    fn body(
        &self,
        writer: &mut ExplanationWriter<'_>,
        parent: usize,
        body: NodeId,
    ) -> Vec<(NodeId, usize)> {
        let mut rows = Vec::new();
        for calls in self.failed_goals_in(body) {
            let Some(call) = self.best(calls.iter().copied()) else {
                continue;
            };
            for (text, site) in self.cuts_before(call, body) {
                let line = writer.note(parent, format!("this cut {text}"), site);
                writer.lines[line].outcome = Some(NodeOutcome::Pruned);
            }
            rows.push((call, writer.goal(parent, call, Some(NodeOutcome::Failure))));
            let mut others = calls.iter().filter(|&&other| other != call);
            let named = others
                .by_ref()
                .take(2)
                .map(|&other| abridge_bytes(self.d[other].goal(), 40));
            let mut named: Vec<String> = named.collect();
            named.extend(
                Some(others.count())
                    .filter(|&more| more > 0)
                    .map(|more| format!("and {more} more")),
            );
            if !named.is_empty() {
                writer.note(
                    parent,
                    format!("also tried here: {}", named.join(", ")),
                    None,
                );
            }
        }
        rows
    }

    /// What the last two cuts between the start of a body and a call in it discarded. The
    /// other clauses of its predicate are not named: they have their own rows.
    fn cuts_before(&self, call: NodeId, body: NodeId) -> Vec<(String, Option<Site>)> {
        let d = self.d;
        let describe = |step: NodeId| {
            let cut = d[d[step].parent?].selected.as_ref()?;
            let mut choices = d[step]
                .removed
                .iter()
                .filter_map(|&removed| d[removed].parent);
            let goal = abridge_bytes(d[choices.rfind(|&choice| choice >= body)?].goal(), 60);
            Some((
                format!("discarded the other ways to prove {goal}"),
                cut.site,
            ))
        };
        let steps = d.path_to_root(call).take_while(|&step| step > body);
        let mut cuts: Vec<_> = steps
            .filter(|&step| d[step].edge == Edge::Cut)
            .filter_map(describe)
            .take(2)
            .collect();
        cuts.dedup_by_key(|&mut (_, site)| site);
        cuts.reverse();
        cuts
    }

    /// Writes what became of each clause for a call, and gives the goals that failed in them.
    fn call(
        &self,
        writer: &mut ExplanationWriter<'_>,
        line: usize,
        call: NodeId,
    ) -> Vec<(NodeId, usize)> {
        let (d, mut rows) = (self.d, Vec::new());
        let node = &d[call];
        if let Some(unbound) = negation::unbound_variables(writer, call) {
            writer.note(line, format!("{unbound} here"), None);
        }
        if let Some(note) = &node.note {
            writer.note(line, note.clone(), refuting_clause(d, call));
        }
        let depth = |body| (self.furthest([body].into_iter())).map(|it| self.failure_depths[it]);
        let mut deepest: Vec<_> = (self.bodies(call).map(|body| (depth(body), body))).collect();
        deepest.order_by_key(|&(depth, _)| std::cmp::Reverse(depth));
        deepest.truncate(CLAUSES_SHOWN);
        let mut bodies: Vec<NodeId> = deepest.into_iter().map(|(_, body)| body).collect();
        bodies.order();

        let heads = node.heads.as_ref().map_or(&[][..], |heads| &heads.kept);
        let mut bodies = bodies.into_iter().peekable();
        let mut shown = 0;
        for (clause, mismatch) in heads {
            let is_removed = |&&child: &&NodeId| {
                (d[child].clause(), d[child].outcome) == (Some(*clause), Some(NodeOutcome::Pruned))
            };
            if let Some(mismatch) = mismatch {
                writer.clause(line, *clause, &mismatch.text, Some(NodeOutcome::Failure));
            } else if let Some(body) = bodies.next_if(|&body| d[body].clause() == Some(*clause)) {
                rows.extend(self.attempt(writer, line, body));
            } else if let Some(&removed) = node.children.iter().find(is_removed) {
                self.never_tried(writer, line, call, *clause, removed);
            } else {
                continue;
            }
            shown += 1;
        }
        for body in bodies {
            rows.extend(self.attempt(writer, line, body));
            shown += 1;
        }
        let remark = match node.heads.as_ref().map(|heads| heads.count) {
            Some(0) => format!("{} has no clauses", predicate_name(writer.m, node)),
            Some(count) if count > shown => {
                format!(
                    "… and {}, in vain",
                    counted_with_commas(count - shown, "other clause")
                )
            }
            _ => return rows,
        };
        writer.note(line, remark, None);
        rows
    }

    fn never_tried(
        &self,
        writer: &mut ExplanationWriter<'_>,
        line: usize,
        call: NodeId,
        clause: ClauseId,
        removed: NodeId,
    ) {
        let d = self.d;
        let cause = d.nodes[call..]
            .iter()
            .find(|cause| cause.removed.contains(&removed));
        let cut = cause.and_then(|cause| d[cause.parent?].site());
        let remark = format!("never tried, because of the cut{}", writer.at(cut));
        writer.clause(line, clause, &remark, Some(NodeOutcome::Pruned));
    }

    fn attempt(
        &self,
        writer: &mut ExplanationWriter<'_>,
        parent: usize,
        body: NodeId,
    ) -> Vec<(NodeId, usize)> {
        let Some(clause) = self.d[body].clause() else {
            return self.body(writer, parent, body);
        };
        let is_woken = |&child: &NodeId| self.d[child].edge == Edge::Subgoal;
        let was_refused =
            self.failed_goals_in(body).is_empty() && self.d[body].children.iter().all(is_woken);
        let remark = if was_refused {
            "a constraint refuses the head"
        } else {
            ""
        };
        let line = writer.clause(parent, clause, remark, Some(NodeOutcome::Failure));
        writer.lines[line].variables = Some(self.d[body].variables.clone());
        self.body(writer, line, body)
    }
}
