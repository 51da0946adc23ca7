//! The predicates that lead from a state to its successors, and those that estimate a state.

use std::mem::discriminant;

use resolvent_core::Focus;
use resolvent_grammar::Sort;

use super::sketch::{ClauseSketch, Goal, Predicate, PredicateId, Shape, Sketch};
use super::{PictureGuess, is_named};

const MOVES: &[&str] = &[
    "move*",
    "s",
    "succ*",
    "neighb*",
    "action*",
    "transition*",
    "operator*",
];
/// These also name the steps of recursions that are no searches.
const LINKS: &[&str] = &[
    "next", "step*", "edge*", "arc*", "road*", "adj*", "child*", "connect*", "link*",
];
const ESTIMATES: &[&str] = &["h", "heur*", "estim*", "guess*", "manhattan*"];
const LOOP_TESTS: &[&str] = &["member*", "visited", "seen", "closed", "explored", "loop*"];
const GOAL_TESTS: &[&str] = &["goal", "final", "solved", "target"];
const COSTS: &[&str] = &["cost*", "dist*", "weight*", "len*"];

/// A goal that may be a move, with the positions of its two states.
pub struct Step<'s> {
    pub callee: PredicateId,
    pub goal: &'s Goal,
    pub from: usize,
    pub to: usize,
    /// Whether the answer is a list of successors.
    pub is_listing: bool,
    clause: &'s ClauseSketch,
    score: i32,
    is_likely: bool,
}

pub fn guesses(sketch: &Sketch) -> Vec<PictureGuess> {
    let mut all = Vec::new();
    for (caller, clause) in sketch.clauses() {
        if sketch.is_repeated(caller) {
            all.extend(steps(sketch, caller, clause));
        }
    }
    all.order_by_key(|step| (!step.is_likely, -step.score));
    let mut guesses: Vec<PictureGuess> = Vec::new();
    for step in all.iter().filter(|step| step.is_likely || step.score >= 3) {
        let predicate = &sketch.predicates[step.callee];
        let subject = predicate.indicator();
        if guesses.iter().any(|it| it.subject == subject) {
            continue;
        }
        let to = match (step.is_listing, predicate.shape(step.to)) {
            (false, _) => "To",
            (true, Some(Shape::List { has_pairs: true })) => "each(To-Cost)",
            (true, _) => "each(To)",
        };
        let roles = [
            (Some(step.from), "From"),
            (Some(step.to), to),
            (cost(step, predicate), "Cost"),
        ];
        guesses.push(PictureGuess {
            subject,
            focus: Focus::States {
                moves: predicate.pattern(&roles),
                estimate: estimate(sketch, step),
            },
            is_likely: step.is_likely && guesses.is_empty(),
        });
    }
    guesses
}

/// For each goal of a clause that may be a move, the likeliest roles of its arguments.
pub fn steps<'s>(
    sketch: &'s Sketch,
    caller: PredicateId,
    clause: &'s ClauseSketch,
) -> Vec<Step<'s>> {
    let mut steps: Vec<Step<'s>> = Vec::new();
    for (at, goal) in clause.goals.iter().enumerate() {
        let Some(callee) = goal
            .callee
            .filter(|&it| it != caller && !sketch.reaches(it, caller))
        else {
            continue;
        };
        let mut best: Option<Step<'s>> = None;
        for from in 0..goal.arguments.len() {
            for to in (0..goal.arguments.len()).filter(|&to| to != from) {
                let mut step = Step {
                    callee,
                    goal,
                    from,
                    to,
                    is_listing: false,
                    clause,
                    score: 0,
                    is_likely: false,
                };
                // Among equals, the first input and the last output win.
                let is_better =
                    |step: &Step<'_>, it: &Step<'_>| (step.score, it.from) >= (it.score, step.from);
                if step.weigh(sketch, caller, at).is_some()
                    && best.as_ref().is_none_or(|it| is_better(&step, it))
                {
                    best = Some(step);
                }
            }
        }
        // A goal on a successor tests it or rates it.
        let follows = |step: &Step<'_>, earlier: &Step<'_>| {
            earlier.is_likely
                && earlier.score >= step.score
                && earlier.state(earlier.to) == step.state(step.from)
        };
        let best = best.filter(|step| !steps.iter().any(|it| follows(step, it)));
        steps.extend(best);
    }
    steps
}

impl Step<'_> {
    /// The first variable of an argument stands for all of it.
    pub fn state(&self, position: usize) -> Option<&str> {
        self.goal.arguments[position]
            .variables
            .first()
            .map(String::as_str)
    }

    /// Sums up the signs of a move. Gives `None` if the goal, which is number `at` of its clause, can be none.
    fn weigh(&mut self, sketch: &Sketch, caller: PredicateId, at: usize) -> Option<()> {
        let (clause, goal, predicate) = (self.clause, self.goal, &sketch.predicates[self.callee]);
        let [from, to] = [self.from, self.to].map(|it| goal.arguments[it].variables.first());
        let (from, to) = (from?.as_str(), to?.as_str());
        let (earlier, later) = (&clause.goals[..at], &clause.goals[at + 1..]);
        if !self.flows(from, to, earlier) || is_named(&goal.name, ESTIMATES) {
            return None;
        }
        // Each argument of the head, with what a later recursive call passes in its place.
        let recursions = later.iter().filter(|it| it.callee == Some(caller));
        let passed: Vec<_> = recursions
            .flat_map(|it| clause.head.iter().zip(&it.arguments))
            .collect();
        let is_fed_back = passed.iter().any(|(own, next)| {
            own.has(from) && next.has(to) && !next.has(from) || own.lists(from) && next.lists(to)
        });
        let is_mapped = passed
            .iter()
            .any(|(own, next)| own.lists(from) && next.variable().is_some_and(|it| own.has(it)));
        let is_collected = goal.template.has(to);
        let is_figure = clause.computes_with(to) || predicate.is_numeric(self.to) && !is_collected;
        if is_figure && !is_fed_back && !predicate.is_numeric(self.from) {
            return None;
        }

        self.is_listing = self.gives_list(predicate, to, later);
        // The goal that such a predicate collects tells more, since its cost can be seen.
        let mut inner = predicate.clauses.iter().flat_map(|it| &it.goals);
        let is_wrapper = self.is_listing
            && inner.any(|it| it.callee.is_some() && !it.template.variables.is_empty());
        let is_tested = later.iter().any(|it| {
            is_named(&it.name, LOOP_TESTS) && it.arguments.first().is_some_and(|it| it.has(to))
        });
        let mut lists = clause.arguments().chain([&goal.template]);
        let is_on_path = lists.any(|it| it.lists(to) || is_fed_back && it.lists(from));
        let mut own_goals = sketch.predicates[caller]
            .clauses
            .iter()
            .flat_map(|it| &it.goals);
        // A recursive predicate between two rounds of a search keeps its agenda.
        let has_goal_test = own_goals.any(|it| is_named(&it.name, GOAL_TESTS))
            && (is_collected || !sketch.reaches(self.callee, self.callee));
        let (is_move, is_link) = (is_named(&goal.name, MOVES), is_named(&goal.name, LINKS));
        let has_same_stem = to.contains(from.trim_end_matches(|it: char| it.is_ascii_digit()));
        let weights = [
            (is_fed_back, 3),
            (is_collected, 2),
            (is_tested, 2),
            (is_move, 2),
            (has_same_stem, 2),
            (is_on_path, 1),
            (is_link, 1),
            (is_wrapper, -3),
        ];
        self.score = self.likeness(predicate);
        for (is_seen, weight) in weights {
            self.score += i32::from(is_seen) * weight;
        }
        let is_named_so = is_move
            || is_link
            || is_collected && is_named(&sketch.predicates[caller].key.name, MOVES);
        self.is_likely = is_collected && (is_named_so || is_tested || is_on_path || has_goal_test)
            || is_fed_back && (is_tested || is_move || has_goal_test || is_on_path && is_link)
            || is_tested && (is_on_path && !is_mapped || is_named_so)
            || is_move && is_on_path && !is_mapped
            || self.is_listing && is_named_so;
        Some(())
    }

    /// Whether `from` may be bound at the call, and `to` not.
    fn flows(&self, from: &str, to: &str, earlier: &[Goal]) -> bool {
        let is_bound = |name: &str| earlier.iter().any(|it| it.has(name));
        let in_head = |name: &str| self.clause.head.iter().position(|it| it.has(name));
        let is_result = |at: usize| self.from < self.to && Some(at) >= in_head(from);
        let is_input = is_bound(from) || in_head(from).is_some();
        is_input && from != to && !is_bound(to) && in_head(to).is_none_or(is_result)
    }

    fn gives_list(&self, predicate: &Predicate, to: &str, later: &[Goal]) -> bool {
        let takes_apart =
            |it: &Goal| it.name == "member" && it.arguments.get(1).is_some_and(|it| it.has(to));
        let is_plural =
            |name: &str| name.len() > 1 && name.ends_with('s') || name.ends_with("List");
        let shapes = (predicate.shape(self.from), predicate.shape(self.to));
        later.iter().any(takes_apart)
            || is_plural(&self.goal.name) && is_plural(to)
            || matches!(shapes, (Some(Shape::Atom), Some(Shape::List { .. })))
    }

    /// 1 if the heads give both states the same shape, -1 if they speak against that, and else 0.
    fn likeness(&self, predicate: &Predicate) -> i32 {
        match (predicate.shape(self.from), predicate.shape(self.to)) {
            (Some(a), Some(b)) if discriminant(&a) == discriminant(&b) => 1,
            (_, Some(_)) if !self.is_listing => -1,
            _ => 0,
        }
    }
}

fn cost(step: &Step<'_>, predicate: &Predicate) -> Option<usize> {
    let is_cost = |&at: &usize| {
        let name = step.goal.arguments[at].variable();
        let is_summed = name.is_some_and(|it| step.clause.computes_with(it));
        let is_kept = |it: &str| is_named(it, COSTS) || at > step.to && step.goal.template.has(it);
        at > step.from
            && at != step.to
            && (is_summed || name.is_some_and(is_kept) && predicate.is_numeric(at))
    };
    (0..predicate.key.arity).rfind(is_cost)
}

/// The predicate that gives a number for the successor, or else one that is named like a heuristic.
fn estimate(sketch: &Sketch, step: &Step<'_>) -> Option<String> {
    let to = step.state(step.to)?;
    let rates_successor = |goal: &Goal| {
        let (id, (result, given)) = (goal.callee?, goal.arguments.split_last()?);
        let state = given.iter().position(|it| it.variable() == Some(to))?;
        let result = result.variable()?;
        let is_figure =
            step.clause.computes_with(result) || sketch.predicates[id].is_numeric(given.len());
        let is_other = id != step.callee
            && !sketch.reaches(id, step.callee)
            && !goal.has(step.state(step.from)?);
        (is_other && (is_figure || is_named(&goal.name, ESTIMATES))).then_some((id, state))
    };
    let is_heuristic = |it: &Predicate| it.key.arity >= 2 && is_named(&it.key.name, ESTIMATES);
    let named = || Some((sketch.predicates.iter().position(is_heuristic)?, 0));
    let (id, state) = step
        .clause
        .goals
        .iter()
        .find_map(rates_successor)
        .or_else(named)?;
    let predicate = &sketch.predicates[id];
    Some(predicate.pattern(&[(Some(state), "State"), (Some(predicate.key.arity - 1), "H")]))
}
