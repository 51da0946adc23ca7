//! The predicates that give a position of a game its value.

use resolvent_core::Focus;

use super::moves::{Step, steps};
use super::sketch::{Argument, ClauseSketch, Goal, Predicate, PredicateId, Shape, Sketch};
use super::{PictureGuess, is_named};

const SEARCHES: &[&str] = &[
    "minimax*", "minmax", "negamax", "alpha*", "ab", "maximi*", "minimi*",
];
const RATINGS: &[&str] = &[
    "utility", "static*", "terminal", "opponent", "player", "payoff",
];
const VALUES: &[&str] = &["v", "val*", "score*", "util*", "eval*"];
const OTHER_RESULTS: &[&str] = &[
    "move*", "pos*", "line", "path", "succ*", "next*", "count*", "nodes",
];

/// A predicate that asks for the moves of one of its arguments, and comes back to itself.
struct Searcher<'s> {
    id: PredicateId,
    state: usize,
    step: Step<'s>,
}

pub fn guesses(sketch: &Sketch) -> Vec<PictureGuess> {
    let mut is_seen = vec![false; sketch.predicates.len()];
    let mut guesses = Vec::new();
    for first in 0..is_seen.len() {
        let is_mutual =
            |&other: &usize| sketch.reaches(first, other) && sketch.reaches(other, first);
        let cycle: Vec<PredicateId> = (first..is_seen.len()).filter(is_mutual).collect();
        if !is_seen[first] && is_game(sketch, &cycle) {
            guesses.extend(guess(sketch, &cycle));
        }
        cycle.iter().for_each(|&id| is_seen[id] = true);
    }
    guesses
}

/// Whether a recursion has the names of a game search, or turns a value round.
fn is_game(sketch: &Sketch, cycle: &[PredicateId]) -> bool {
    let has_sign = |clause: &ClauseSketch| {
        let is_loss = |it: &Argument| it.shape == Shape::Number { is_negative: true };
        let negates = |goal: &Goal| {
            goal.name == "is" && goal.arguments.iter().any(|it| it.shape == Shape::Negation)
        };
        let is_window = |it: &Argument| it.variable().is_some_and(|it| is_named(it, &["alpha"]));
        clause.head.iter().any(|it| is_loss(it) || is_window(it))
            || clause.goals.iter().any(negates)
            || clause.goals.iter().any(|it| is_named(&it.name, RATINGS))
    };
    let any_named = |words: &[&str]| {
        cycle
            .iter()
            .any(|&id| is_named(&sketch.predicates[id].key.name, words))
    };
    any_named(SEARCHES)
        || any_named(&["max"]) && any_named(&["min"])
        || cycle
            .iter()
            .any(|&id| sketch.predicates[id].clauses.iter().any(has_sign))
}

fn guess(sketch: &Sketch, cycle: &[PredicateId]) -> Option<PictureGuess> {
    let mut searchers: Vec<Searcher<'_>> = cycle
        .iter()
        .filter_map(|&id| searcher(sketch, id))
        .collect();
    // A loop over the moves may apply each to the position, and so look like the search itself.
    let is_loop = |searcher: &Searcher<'_>| {
        let clauses = &sketch.predicates[searcher.id].clauses;
        let walks_list = |it: &Argument| !it.listed.is_empty();
        clauses
            .iter()
            .any(|it| it.head.iter().take(searcher.state + 2).any(walks_list))
    };
    if !searchers.iter().all(is_loop) {
        searchers.retain(|it| !is_loop(it));
    }
    let (mut subjects, mut patterns) = (Vec::new(), Vec::new());
    for searcher in &searchers {
        let predicate = &sketch.predicates[searcher.id];
        let window = window(sketch, searcher);
        let is_free =
            |at: usize| at != searcher.state && window.is_none_or(|it| at != it && at != it + 1);
        let roles = [
            (Some(searcher.state), "State"),
            (window, "Alpha"),
            (window.map(|it| it + 1), "Beta"),
            (Some(value(predicate, is_free)?), "Value"),
        ];
        subjects.push(predicate.indicator());
        patterns.push(predicate.pattern(&roles));
    }
    Some(PictureGuess {
        subject: subjects.join(" and "),
        focus: Focus::Game {
            positions: patterns.join(", "),
            moves: moves(sketch, searchers.first()?, &searchers),
        },
        is_likely: true,
    })
}

fn searcher(sketch: &Sketch, id: PredicateId) -> Option<Searcher<'_>> {
    for clause in &sketch.predicates[id].clauses {
        let recurs = |it: &Goal| it.callee.is_some_and(|it| sketch.reaches(it, id));
        for step in steps(sketch, id, clause) {
            let (from, to) = (step.state(step.from)?, step.state(step.to)?);
            let is_searched = step.goal.template.has(to)
                || clause.goals.iter().any(|it| recurs(it) && it.has(to));
            let is_turn = is_named(
                &step.goal.name,
                &["opp*", "other*", "switch*", "player", "turn"],
            );
            if let Some(state) = clause.head.iter().position(|it| it.has(from))
                && is_searched
                && !is_turn
            {
                return Some(Searcher { id, state, step });
            }
        }
    }
    None
}

/// The position of alpha, which beta follows.
fn window(sketch: &Sketch, searcher: &Searcher<'_>) -> Option<usize> {
    let predicate = &sketch.predicates[searcher.id];
    let clauses = sketch.clauses();
    let goals = sketch
        .query
        .iter()
        .chain(clauses.iter().flat_map(|it| &it.1.goals));
    let calls = goals
        .filter(|it| it.callee == Some(searcher.id))
        .map(|it| &it.arguments);
    let uses: Vec<&Vec<Argument>> = predicate
        .clauses
        .iter()
        .map(|it| &it.head)
        .chain(calls)
        .collect();
    let named = |it: &Argument, words| it.variable().is_some_and(|it| is_named(it, words));
    let is_window = |low: &Argument, high: &Argument| {
        named(low, &["alpha", "a", "lo", "low*"])
            && named(high, &["beta", "b", "hi", "high*", "upper"])
            || matches!(
                low.shape,
                Shape::Negation | Shape::Number { is_negative: true }
            ) && high.shape == Shape::Number { is_negative: false }
    };
    let places = (0..predicate.key.arity.saturating_sub(2))
        .filter(|&at| at != searcher.state && at + 1 != searcher.state);
    places
        .into_iter()
        .find(|&at| uses.iter().any(|it| is_window(&it[at], &it[at + 1])))
}

/// The last free argument that is named like a value, or else the last that is not named like anything else.
fn value(predicate: &Predicate, is_free: impl Fn(usize) -> bool) -> Option<usize> {
    let named = |at: usize, words| {
        let mut names = predicate
            .clauses
            .iter()
            .flat_map(|it| &it.head[at].variables);
        names.any(|it| is_named(it, words))
    };
    let free: Vec<usize> = (0..predicate.key.arity)
        .rev()
        .filter(|&at| is_free(at))
        .collect();
    let by_name = free.iter().find(|&&at| named(at, VALUES));
    by_name
        .or(free.iter().find(|&&at| !named(at, OTHER_RESULTS)))
        .copied()
}

/// The pattern of the moves, if what they give is searched as it is and not first applied to the position.
fn moves(sketch: &Sketch, searcher: &Searcher<'_>, all: &[Searcher<'_>]) -> Option<String> {
    let step = &searcher.step;
    let next = step.state(step.to)?;
    let (mut is_passed_on, mut is_iterated) = (false, false);
    for (caller, clause) in sketch.clauses() {
        for goal in &clause.goals {
            let called = all.iter().find(|it| Some(it.id) == goal.callee);
            let Some(state) = called.and_then(|it| goal.arguments[it.state].variables.first())
            else {
                continue;
            };
            is_passed_on |= caller == searcher.id && state == next;
            let is_taken = |it: &Goal| it.name == "member" && it.has(state);
            is_iterated |=
                clause.head.iter().any(|it| it.lists(state)) || clause.goals.iter().any(is_taken);
        }
    }
    let is_collected = |name: &str| step.goal.template.has(name);
    let text = match (is_passed_on, is_iterated) {
        (false, false) => return None,
        (false, true) if !is_collected(next) => "each(Next)",
        _ => "Next",
    };
    let predicate = &sketch.predicates[step.callee];
    let is_name = |&at: &usize| {
        let name = step.goal.arguments[at].variable();
        at != step.from
            && at != step.to
            && name.is_some_and(|it| is_collected(it) || is_named(it, &["move", "m"]))
    };
    let name = (0..predicate.key.arity).find(is_name);
    Some(predicate.pattern(&[
        (Some(step.from), "State"),
        (Some(step.to), text),
        (name, "Move"),
    ]))
}
