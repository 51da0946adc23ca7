//! The smallest part of the program that still fails, or still does not end.
//!
//! A fragment says something of the whole program only if what was taken away cannot have changed
//! what a cut, a negation or a test such as `var/1` decides. So each step is first checked for that,
//! and then run.

use super::super::effects::Effect;
use super::syntax::ClauseText;
use super::text::{ProgramText, QUERY};
use super::trial::{Change, Ending, Experimenter, Trial};
use crate::source::Site;
use crate::words::{counted_with_commas, thousands};

const MAX_CLAUSES: usize = 150;
/// A fragment with more clauses only names the predicates that remain whole.
const FEW_ROWS: usize = 8;
/// The most of the budget that goes to a fragment, in inferences.
const SHARE: u64 = 6_000_000;
/// The fewest inferences for which a step towards a failure slice must run. The slice itself is run
/// many times as long.
const LEAST_ENDLESS: u64 = 6000;
const CONFIRMATION: u64 = 30;

pub(in super::super) struct Fragment {
    pub(in super::super) heading: String,
    pub(in super::super) rows: Vec<(String, Option<Site>)>,
}

/// What stands in place of a goal that has been generalised away, and of a part of a grammar rule.
struct Gaps {
    goal: &'static str,
    phrase: &'static str,
}

const SHOWN_GAPS: Gaps = Gaps {
    goal: "…",
    phrase: "…",
};
/// A gap in a grammar rule must accept any text, and `compare/3` holds of any two lists.
const RUN_GAPS: Gaps = Gaps {
    goal: "true",
    phrase: "compare(_)",
};

/// What has been taken away from one clause.
#[derive(Clone, Default)]
struct Reduction {
    arguments: Vec<usize>,
    goals: Vec<usize>,
    /// The position before which `false` stands.
    false_at: Option<usize>,
}

impl Reduction {
    fn is_empty(&self) -> bool {
        self.arguments.is_empty() && self.goals.is_empty() && self.false_at.is_none()
    }

    fn keeps(&self, position: usize) -> bool {
        !self.goals.contains(&position) && self.false_at.is_none_or(|end| position < end)
    }

    /// The reduced clause, with a gap for each goal that has been generalised away.
    fn text(&self, clause: &ClauseText, gaps: &Gaps) -> String {
        let head = clause.head.map(|head| {
            let part = &clause.parts[head];
            let mut blanks = Vec::new();
            for (position, &argument) in part.children.iter().enumerate() {
                if self.arguments.contains(&position) {
                    blanks.push((clause.parts[argument].span.clone(), "_"));
                }
            }
            clause.spliced(part.span.clone(), &blanks)
        });
        let mut goals = clause.goal_texts();
        let gap = clause.plain_goal(gaps.goal);
        for &position in &self.goals {
            let part = &clause.parts[clause.goals[position]];
            let reads_text = clause.is_grammar_rule && !part.is("{}", 1) && !part.is("!", 0);
            goals[position] = if reads_text { gaps.phrase } else { &gap }.to_owned();
        }
        if let Some(end) = self.false_at {
            goals.truncate(end);
            goals.push(clause.plain_goal("false"));
        }
        let is_gap = |goal: &String| *goal == gap || goal == gaps.phrase;
        goals.dedup_by(|next, kept| {
            let is_merged = is_gap(next) && is_gap(kept);
            if is_merged && *kept == gap {
                std::mem::swap(next, kept);
            }
            is_merged
        });
        clause.assemble(&head.unwrap_or_default(), &goals)
    }
}

struct Reducer<'a, 'm> {
    experimenter: &'a mut Experimenter<'m>,
    program: &'a ProgramText,
    reductions: Vec<Reduction>,
    /// The budget at which reducing stops.
    floor: u64,
}

/// Generalises goals and the arguments of heads away for as long as the query fails.
pub(super) fn generalise(
    experimenter: &mut Experimenter<'_>,
    program: &ProgramText,
    limit: u64,
) -> Option<Fragment> {
    let mut reducer = Reducer::new(experimenter, program)?;
    let mut steps = Vec::new();
    // The goals go first, and twice, since a goal that has gone may free those before it.
    for is_head in [false, false, true] {
        for (index, definition) in program.definitions.iter().enumerate() {
            for at in definition.clauses.clone().filter(|_| !definition.is_data) {
                let clause = &program.clauses[at];
                let count = match clause.head.map(|head| &clause.parts[head]) {
                    _ if !is_head => clause.goals.len(),
                    Some(head) if !head.is(":", 2) && !head.is(",", 2) => head.children.len(),
                    _ => 0,
                };
                steps.extend(
                    (0..count)
                        .rev()
                        .map(|position| (index, at, is_head, position)),
                );
            }
        }
    }
    for (definition, at, is_head, position) in steps {
        let before = reducer.reductions[at].clone();
        let own = &mut reducer.reductions[at];
        let list = if is_head {
            &mut own.arguments
        } else {
            &mut own.goals
        };
        if list.contains(&position) {
            continue;
        }
        list.push(position);
        let is_kept = reducer.live()[definition]
            && reducer.is_generalisation()
            && reducer.run(limit) == Some(Ending::Exhausted);
        if !is_kept {
            reducer.reductions[at] = before;
        }
    }
    reducer.fragment("It still fails with all but this generalised away".to_owned())
}

/// Puts `false` into clauses for as long as the search for all answers does not end.
pub(super) fn slice(
    experimenter: &mut Experimenter<'_>,
    program: &ProgramText,
    limit: u64,
) -> Option<Fragment> {
    let mut reducer = Reducer::new(experimenter, program)?;
    let (is_frozen, limit) = (guards(program), limit.max(LEAST_ENDLESS));
    reducer.reductions[QUERY].false_at = Some(program.clauses[QUERY].goals.len());
    for (index, definition) in program.definitions.iter().enumerate() {
        if is_frozen[index] || definition.clauses.len() < definition.count {
            continue;
        }
        for at in definition.clauses.clone() {
            let clause = &program.clauses[at];
            let before = reducer.reductions[at].false_at;
            let is_kept = (after_last_cut(clause)..=clause.goals.len()).any(|end| {
                reducer.reductions[at].false_at = Some(end);
                reducer.live()[index] && reducer.run(limit) == Some(Ending::Unfinished)
            });
            if !is_kept {
                reducer.reductions[at].false_at = before;
            }
        }
    }
    reducer.floor = 0;
    let confirmation = reducer.trial((limit * CONFIRMATION).min(SHARE))?;
    if confirmation.ending != Ending::Unfinished {
        return None;
    }
    let count = thousands(confirmation.inferences as usize / 1000 * 1000);
    reducer.fragment(format!(
        "This failure slice alone does not end within {count} inferences"
    ))
}

fn after_last_cut(clause: &ClauseText) -> usize {
    let has_cut = |&goal: &usize| clause.inside(goal).any(|part| part.is("!", 0));
    (clause.goals.iter().rposition(has_cut)).map_or(0, |at| at + 1)
}

/// Marks the definitions whose solutions decide a cut, a condition or a meta-call. With fewer
/// solutions, the search could go where it never went before.
fn guards(program: &ProgramText) -> Vec<bool> {
    let mut guards = Vec::new();
    for (clause, all) in program.clauses.iter().zip(&program.uses) {
        let end = after_last_cut(clause);
        for (position, uses) in all.iter().enumerate() {
            if position < end || uses.effect > Effect::Monotone {
                guards.extend(&uses.called);
            }
            guards.extend(&uses.named);
        }
    }
    program.reach(guards, &|_, _| true)
}

impl<'a, 'm> Reducer<'a, 'm> {
    fn new(experimenter: &'a mut Experimenter<'m>, program: &'a ProgramText) -> Option<Self> {
        let is_possible =
            program.is_whole && program.clauses.len() <= MAX_CLAUSES && !program.has_state();
        is_possible.then(|| Reducer {
            floor: experimenter.budget.saturating_sub(SHARE),
            experimenter,
            program,
            reductions: vec![Reduction::default(); program.clauses.len()],
        })
    }

    /// How the reduced query ends, unless it has an answer.
    fn run(&mut self, limit: u64) -> Option<Ending> {
        let trial = self.trial(limit)?;
        trial.answers.is_empty().then_some(trial.ending)
    }

    fn trial(&mut self, limit: u64) -> Option<Trial> {
        if self.experimenter.budget <= self.floor {
            return None;
        }
        let mut changes: Vec<Change> = Vec::new();
        for (at, (reduction, clause)) in self
            .reductions
            .iter()
            .zip(&self.program.clauses)
            .enumerate()
        {
            if at == QUERY || !reduction.is_empty() {
                changes.push((at, reduction.text(clause, &RUN_GAPS)));
            }
        }
        let query = &changes[QUERY].1;
        Some((self.experimenter).run(self.program, &changes, query, 1, limit))
    }

    fn live(&self) -> Vec<bool> {
        let is_kept = |at: usize, position| self.reductions[at].keeps(position);
        self.program.reach(vec![QUERY], &is_kept)
    }

    /// The position of the last remaining goal of a clause that is not monotone.
    fn last_impure(&self, at: usize, is_impure: &[bool]) -> Option<usize> {
        let all = &self.program.uses[at];
        (0..all.len()).rfind(|&position| {
            self.reductions[at].keeps(position)
                && (all[position].effect > Effect::Monotone
                    || all[position].called.iter().any(|&it| is_impure[it]))
        })
    }

    /// Whether the reduced program has all the answers of the real one. It has if all that runs
    /// before or inside a goal that is not monotone is unchanged.
    fn is_generalisation(&self) -> bool {
        let definitions = &self.program.definitions;
        let mut is_impure = vec![false; definitions.len()];
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (index, definition) in definitions.iter().enumerate().rev() {
                let mut clauses = definition.clauses.clone();
                if !is_impure[index] && clauses.any(|at| self.last_impure(at, &is_impure).is_some())
                {
                    (is_impure[index], has_grown) = (true, true);
                }
            }
        }
        let (is_live, mut frozen) = (self.live(), Vec::new());
        for index in (0..definitions.len()).filter(|&it| is_live[it] && is_impure[it]) {
            for at in definitions[index].clauses.clone() {
                let Some(last) = self.last_impure(at, &is_impure) else {
                    continue;
                };
                let own = &self.reductions[at];
                if !own.arguments.is_empty() || own.goals.iter().any(|&it| it < last) {
                    return false;
                }
                for (position, uses) in self.program.uses[at][..=last].iter().enumerate() {
                    if position < last || uses.effect > Effect::Monotone {
                        frozen.extend(&uses.called);
                    }
                    frozen.extend(&uses.named);
                }
            }
        }
        let is_frozen = self.program.reach(frozen, &|_, _| true);
        let is_intact = |index: usize| {
            let own = &self.reductions[definitions[index].clauses.clone()];
            own.iter().all(Reduction::is_empty)
        };
        (0..definitions.len()).all(|index| !is_frozen[index] || is_intact(index))
    }

    /// The clauses that remain, unless nothing could be taken away.
    fn fragment(&self, heading: String) -> Option<Fragment> {
        let (program, is_live) = (self.program, self.live());
        let (mut rows, mut whole) = (Vec::new(), Vec::new());
        let is_shown = |at: usize| at != QUERY && self.reductions[at].false_at != Some(0);
        let live = (program.definitions.iter().zip(&is_live))
            .filter(|(it, is_live)| **is_live && !it.is_data);
        let is_long = live
            .flat_map(|(it, _)| it.clauses.clone())
            .filter(|&at| is_shown(at))
            .count()
            > FEW_ROWS;
        for (index, definition) in program.definitions.iter().enumerate() {
            let own = &self.reductions[definition.clauses.clone()];
            if is_long && is_live[index] && index != QUERY && own.iter().all(Reduction::is_empty) {
                whole.push(format!("{}/{}", definition.name, definition.arity));
                continue;
            }
            if is_live[index] && definition.is_data && own.iter().all(Reduction::is_empty) {
                let facts = counted_with_commas(definition.count, "fact");
                let first = definition.clauses.clone().next();
                let text = format!("the {facts} of {}/{}", definition.name, definition.arity);
                rows.push((text, first.and_then(|at| program.clauses[at].site)));
                continue;
            }
            for at in definition.clauses.clone().filter(|_| is_live[index]) {
                let (clause, own) = (&program.clauses[at], &self.reductions[at]);
                let text = own.text(clause, &SHOWN_GAPS);
                match at {
                    QUERY if own.is_empty() => {}
                    QUERY => rows.push((format!("?- {text}."), None)),
                    _ if !is_shown(at) => {}
                    _ => rows.push((format!("{text}."), clause.site)),
                }
            }
        }
        if !whole.is_empty() {
            rows.push((format!("all of {}", whole.join(", ")), None));
        }
        let is_reduced =
            !self.reductions[1..].iter().all(Reduction::is_empty) || is_live.contains(&false);
        (is_reduced && !rows.is_empty()).then_some(Fragment { heading, rows })
    }
}
