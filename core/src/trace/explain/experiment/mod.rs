//! Finding the faulty line by experiment: the query is run again, on changed copies of the program.

mod edits;
mod fragment;
mod isolation;
mod repair;
mod syntax;
mod text;
mod trial;

use resolvent_grammar::{atom_needs_quotes, quote};

use super::Clues;
use super::suspects::{Evidence, Suspect};
use crate::picture::Verdict;
use crate::subsystems::Machine;
use edits::{Edit, add_edits, quoted, replacement};
pub(super) use fragment::Fragment;
use repair::{Repairer, Symptom, gives};
use syntax::Form;
use text::{Definition, ProgramText, QUERY};
use trial::{BUDGET, Ending, Experimenter, Trial};

/// The most inferences of a query that is worth repeating many times.
const LONGEST_QUERY: u64 = 1_000_000;
/// An experiment may take this many inferences, and a multiple of what the query took.
const LEAST_LIMIT: u64 = 1000;
const LIMIT_FACTOR: u64 = 4;
/// The answers that are sought beyond the one that is explained.
const FURTHER_ANSWERS: usize = 10;
const SINGLETON_WEIGHT: f32 = 0.5;

#[derive(Default)]
pub(super) struct Findings {
    pub(super) fragment: Option<Fragment>,
    pub(super) suspects: Vec<Suspect>,
    /// Why no experiments could be made.
    pub(super) obstacle: Option<&'static str>,
}

/// `answers` are those that the traced run gave. The machine is left as a rollback leaves it.
pub(super) fn findings(
    m: &mut Machine,
    query: &str,
    verdict: Verdict,
    answers: &[String],
    clues: &Clues,
) -> Findings {
    let mut experimenter = Experimenter::new(m);
    let mut findings = Findings::default();
    let Some(program) = ProgramText::read(experimenter.m, query, &clues.near_clauses) else {
        return findings;
    };
    if program.clauses.len() == 1 && clues.misspellings.is_empty() {
        return findings;
    }
    let (symptom, limit) = match reproduce(&mut experimenter, &program, verdict, answers, clues) {
        Ok(reproduced) => reproduced,
        Err(obstacle) => {
            findings.obstacle = Some(obstacle).filter(|_| verdict != Verdict::Proved);
            return findings;
        }
    };
    findings.fragment = match verdict {
        Verdict::Failed => fragment::generalise(&mut experimenter, &program, limit),
        Verdict::Endless if !clues.is_shallow => {
            fragment::slice(&mut experimenter, &program, limit)
        }
        _ => None,
    };
    let wanted = match symptom {
        Symptom::NoAnswer | Symptom::NoEnd(None) => 3,
        _ => answers.len() + FURTHER_ANSWERS,
    };
    if verdict == Verdict::Endless {
        findings
            .suspects
            .extend(tabling(&mut experimenter, &program, clues));
    } else if verdict == Verdict::Proved {
        // Most answers are right, so they get less time.
        experimenter.budget = experimenter.budget.min(BUDGET / 4);
    }
    // A run that is only slow would end after all sorts of harmful edits.
    if !clues.is_shallow || !answers.is_empty() {
        let edits = edits(&program, clues, verdict, &mut findings.suspects);
        let repairer = Repairer::new(&mut experimenter, &program, &symptom, wanted, limit);
        findings.suspects.extend(repairer.cures(edits));
    }
    findings
}

/// Checks that the unchanged program does in isolation what it did in the run. Gives what there is to
/// cure, and a limit on the inferences of one experiment.
fn reproduce(
    experimenter: &mut Experimenter<'_>,
    program: &ProgramText,
    verdict: Verdict,
    answers: &[String],
    clues: &Clues,
) -> Result<(Symptom, u64), &'static str> {
    let query = program.query();
    let mut run = |wanted, limit| experimenter.run(program, &[], &query, wanted, limit);
    let limit_after = |trial: &Trial| LEAST_LIMIT + LIMIT_FACTOR * trial.inferences;
    let (trial, symptom, is_same) = match verdict {
        Verdict::Endless => {
            let first = run(answers.len().min(1), LONGEST_QUERY);
            if first.ending != Ending::Unfinished && first.answers.first() == answers.first() {
                let limit = limit_after(&first);
                let trial = run(answers.len() + 1, limit);
                if trial.ending == Ending::Unfinished {
                    return Ok((Symptom::NoEnd(answers.first().cloned()), limit));
                }
                (trial, Symptom::NoAnswer, false)
            } else {
                (first, Symptom::NoAnswer, false)
            }
        }
        Verdict::Proved => {
            let trial = run(clues.proved_answer + 1, LONGEST_QUERY);
            let answer = &answers[clues.proved_answer];
            let is_same = trial.answers.last() == Some(answer);
            (trial, Symptom::Answer(answer.clone()), is_same)
        }
        Verdict::Failed | Verdict::Error => {
            let trial = run(answers.len() + 1, LONGEST_QUERY);
            let ending = if verdict == Verdict::Failed {
                Ending::Exhausted
            } else {
                Ending::Error
            };
            let is_same = trial.ending == ending && trial.answers == answers;
            let symptom = match answers.first() {
                Some(first) => Symptom::NoEnd(Some(first.clone())),
                None => Symptom::NoAnswer,
            };
            (trial, symptom, is_same)
        }
    };
    match trial.ending {
        _ if is_same => Ok((symptom, limit_after(&trial))),
        Ending::Unfinished => Err("the query takes too long to be repeated many times"),
        _ => Err("the query cannot be repeated without its input, files, sleep or random numbers"),
    }
}

/// The edits to try. On the way, this notes the variables that occur only once.
fn edits(
    program: &ProgramText,
    clues: &Clues,
    verdict: Verdict,
    suspects: &mut Vec<Suspect>,
) -> Vec<Edit> {
    let mut edits = Vec::new();
    let reads_clauses =
        (program.clauses.iter()).any(|it| it.parts.iter().any(|part| part.is("clause", 2)));
    let is_unseen =
        clues.is_cut_short || reads_clauses || program.definitions.iter().any(|it| it.is_tabled);
    let has_rules = program.definitions.iter().any(|it| it.has_rules);
    let has_run =
        |it: &&Definition| is_unseen || it.id.is_some_and(|id| clues.called.contains(&id));
    for definition in program.definitions[1..].iter().filter(has_run) {
        for at in definition.clauses.clone() {
            let (clause, start) = (&program.clauses[at], edits.len());
            let is_data =
                !definition.has_rules && !clause.parts.iter().any(|it| it.form == Form::Variable);
            // It is no news that a query about data would succeed with other data.
            if !is_data || has_rules {
                add_edits(program, at, is_data, &mut edits);
            }
            // Any other value would refuse an answer that rests on data, so only the removal stays.
            if verdict == Verdict::Proved && is_data && has_rules {
                edits.drain(start..edits.len() - 1);
            }
            for &part in &clause.singletons {
                let site = clause.site_of(&clause.parts[part].span);
                let text = format!(
                    "{} occurs only once in this clause.",
                    quoted(clause.text_of(part))
                );
                suspects.push(Suspect::new(Evidence::Remark, SINGLETON_WEIGHT, site, text));
            }
        }
    }
    for misspelling in &clues.misspellings {
        for (at, clause) in program.clauses.iter().enumerate() {
            let Some(part) = clause.parts.iter().find(|it| it.is(&misspelling.odd, 0)) else {
                continue;
            };
            let mut usual = String::new();
            match atom_needs_quotes(&misspelling.usual) {
                true => quote(&misspelling.usual, '\'', &mut usual),
                false => usual += &misspelling.usual,
            }
            let mut edit = replacement(program, at, &part.span, &usual, 5.0);
            let place = if at == QUERY { "in the query" } else { "here" };
            edit.words = format!(
                "`{}` is written only {place}. With `{usual}` in its place",
                misspelling.odd
            );
            edits.push(edit);
        }
    }
    edits
}

/// A hint to table the predicate that recurses, if the query then ends.
fn tabling(
    experimenter: &mut Experimenter<'_>,
    program: &ProgramText,
    clues: &Clues,
) -> Option<Suspect> {
    let (id, site) = clues.recursion?;
    let m = &*experimenter.m;
    if m.program[id].module != m.subsystems.query_module || program.has_state() {
        return None;
    }
    let name = m.indicator_text(m.program[id].functor);
    let query = format!("table({name}), {}", program.query());
    let trial = experimenter.run(program, &[], &query, 1000, LONGEST_QUERY / 10);
    let result = match &trial.answers[..] {
        _ if trial.ending != Ending::Exhausted => return None,
        [] => "ends, and fails".to_owned(),
        [answer] => format!("{} and ends", gives(answer)),
        answers => format!("ends after {} answers", answers.len()),
    };
    let text = format!("With `:- table {name}.` the query {result}.");
    Some(Suspect::new(Evidence::Finding, 0.3, site, text))
}
