//! Trying edits, and weighing those that cure the query.
//!
//! Many edits make one query succeed. The likely ones are small, and leave a program that computes
//! its result and does not merely accept it. A *probe* tells these apart: the query without its
//! result.

use resolvent_grammar::Sort;

use super::super::suspects::{Evidence, Suspect};
use super::edits::{Edit, Kind, replacement};
use super::syntax::Form;
use super::text::{ProgramText, QUERY};
use super::trial::{Change, Ending, Experimenter, Trial};
use crate::trace::explain::TEXT_BYTES;
use crate::words::{abridge_bytes, counted_with_commas};

const PROBED_ANSWERS: usize = 6;
/// Without a cure of this weight, the edits that reached the limit get more time.
const CONVINCING: f32 = 0.3;
const UNLIKELY: f32 = 0.05;
const MORE_TIME: u64 = 60;
const RESULT: &str = "Result__";

/// What an edit has to cure.
pub(super) enum Symptom {
    /// The query fails, or raises an error.
    NoAnswer,
    /// The query has this answer, which may be wrong.
    Answer(String),
    /// The query does not end, perhaps after this first answer.
    NoEnd(Option<String>),
}

struct Probe {
    query: String,
    /// The answer that stands for the query's own, if the probe has other variables.
    expected: Option<String>,
    before: Trial,
}

pub(super) struct Repairer<'a, 'm> {
    experimenter: &'a mut Experimenter<'m>,
    program: &'a ProgramText,
    symptom: &'a Symptom,
    query: String,
    /// The answers to look for, and the inferences to allow.
    wanted: usize,
    limit: u64,
    probe: Option<Probe>,
    cures: Vec<Suspect>,
}

impl<'a, 'm> Repairer<'a, 'm> {
    pub(super) fn new(
        experimenter: &'a mut Experimenter<'m>,
        program: &'a ProgramText,
        symptom: &'a Symptom,
        wanted: usize,
        limit: u64,
    ) -> Self {
        Repairer {
            probe: probe(experimenter, program, limit),
            experimenter,
            program,
            symptom,
            query: program.query(),
            wanted,
            limit,
            cures: Vec::new(),
        }
    }

    /// Tries the edits for as long as the budget lasts, the likely ones first.
    pub(super) fn cures(mut self, mut edits: Vec<Edit>) -> Vec<Suspect> {
        edits.retain(|edit| match self.symptom {
            Symptom::NoAnswer => edit.kind != Kind::Narrows,
            // Almost any damage takes an answer away, so the unlikely edits are left out.
            Symptom::Answer(_) | Symptom::NoEnd(Some(_)) => {
                edit.kind == Kind::Narrows || edit.kind != Kind::Asks && edit.weight > UNLIKELY
            }
            Symptom::NoEnd(None) => edit.kind != Kind::Widens || edit.weight >= CONVINCING,
        });
        edits.order_by(|left, right| right.weight.total_cmp(&left.weight));
        edits.retain(|edit| self.try_edit(edit));
        self.limit *= MORE_TIME;
        let is_sought = !matches!(self.symptom, Symptom::Answer(_));
        for edit in edits.iter().filter(|_| is_sought) {
            if self.cures.iter().all(|cure| cure.weight < CONVINCING) {
                self.try_edit(edit);
            }
        }
        self.cures
    }

    fn run(&mut self, change: &[Change], query: &str, wanted: usize) -> Trial {
        (self.experimenter).run(self.program, change, query, wanted, self.limit)
    }

    /// Notes the edit if it cures the query. Says whether it might do so with more time.
    fn try_edit(&mut self, edit: &Edit) -> bool {
        if self.experimenter.is_spent() {
            return false;
        }
        let change = [(edit.clause, edit.text.clone())];
        let query = match edit.clause {
            QUERY => edit.text.trim_start().trim_start_matches("?-").to_owned(),
            _ => self.query.clone(),
        };
        let wanted = if edit.kind == Kind::Asks {
            1
        } else {
            self.wanted
        };
        let trial = self.run(&change, &query, wanted);
        let needs_time = trial.ending == Ending::Unfinished && !trial.is_deep;
        if edit.kind == Kind::Asks {
            let Some(value) = trial.hole else {
                return needs_time;
            };
            // A long value is most likely the whole result, put where it does not belong.
            let weight = edit.weight * 2.0 / (1 + value.len()) as f32;
            let weight = weight.max(edit.weight * f32::from(!value.contains([',', '('])) / 2.0);
            return self.try_edit(&replacement(
                self.program,
                edit.clause,
                &edit.span,
                &value,
                weight,
            ));
        }
        let Some((merit, result)) = self.judge(&trial, edit) else {
            return needs_time;
        };
        let tidiness = match trial.new_singletons {
            ..0 => 8.0,
            0 => 1.0,
            _ => 0.1,
        };
        let weight = edit.weight * merit * tidiness * self.probe_merit(&change, &trial);
        let site = self.program.clauses[edit.clause].site_of(&edit.span);
        let text = format!("{}, {result}.", edit.words);
        self.cures
            .push(Suspect::new(Evidence::Hint, weight, site, text));
        false
    }

    /// How well an edit cures the query, if it does, and words for what the query then does.
    fn judge(&self, trial: &Trial, edit: &Edit) -> Option<(f32, String)> {
        let has_ended = trial.ending == Ending::Exhausted;
        let precision = if trial.is_vague { 0.1 } else { 1.0 };
        let gives = trial.answers.first().map(|answer| gives(answer));
        match self.symptom {
            // Almost any damage ends a query, so only the likelier edits count.
            Symptom::NoEnd(None) if trial.has_failed() => {
                (edit.weight >= CONVINCING).then(|| (0.03, "the query ends, and fails".to_owned()))
            }
            Symptom::NoAnswer | Symptom::NoEnd(None) => {
                let is_sound = has_ended || trial.ending == Ending::Enough;
                let merit = precision * if is_sound { 1.0 } else { 0.4 };
                Some((merit, format!("the query {}", gives?)))
            }
            Symptom::NoEnd(Some(first)) if has_ended && trial.answers.contains(first) => {
                let answers = counted_with_commas(trial.answers.len(), "answer");
                // A query that has given its answer most likely lacks only a test or a cut.
                let merit = precision * if edit.kind == Kind::Narrows { 4.0 } else { 1.0 };
                Some((merit, format!("the query ends after {answers}")))
            }
            Symptom::Answer(answer) if has_ended && !trial.answers.contains(answer) => {
                Some(match gives {
                    Some(gives) => (
                        precision * 2.0,
                        format!("the query {gives}, and no longer this answer"),
                    ),
                    None => (0.3, "the query fails".to_owned()),
                })
            }
            _ => None,
        }
    }

    fn probe_merit(&mut self, change: &[Change], trial: &Trial) -> f32 {
        let Some(probe) = self.probe.take() else {
            return 1.0;
        };
        let (before, now) = (
            &probe.before,
            self.run(change, &probe.query, PROBED_ANSWERS),
        );
        let expected = probe.expected.as_ref().or(trial.answers.first());
        let is_expected = |answer: &String| Some(answer) == expected;
        let merit = match self.symptom {
            _ if now.is_vague && !before.is_vague => 0.1,
            Symptom::Answer(_) if now.answers.is_empty() || now.is_vague => 1.0,
            // The answer was one too many.
            Symptom::Answer(_) if now.answers.iter().all(|it| before.answers.contains(it)) => 12.0,
            Symptom::Answer(_) => 4.0,
            _ if !now.answers.iter().any(is_expected) => 0.5,
            _ if now.answers.iter().all(is_expected) => 4.0,
            _ if before.answers.iter().all(|it| now.answers.contains(it)) => 1.0,
            _ => 0.7,
        };
        self.probe = Some(probe);
        merit
    }
}

pub(super) fn gives(answer: &str) -> String {
    match answer {
        "true" => "succeeds".to_owned(),
        _ => format!("gives {}", abridge_bytes(answer, TEXT_BYTES)),
    }
}

/// The query without its last goal, or with a variable for its last argument.
fn probe(experimenter: &mut Experimenter<'_>, program: &ProgramText, limit: u64) -> Option<Probe> {
    let clause = &program.clauses[QUERY];
    let mut run = |query: &str| experimenter.run(program, &[], query, PROBED_ANSWERS, limit);
    let (query, expected) = match clause.goals[..] {
        [goal] => {
            let goal = &clause.parts[goal];
            let &last = goal.children.last().filter(|_| goal.children.len() > 1)?;
            if clause.parts.iter().any(|it| it.form == Form::Variable) {
                return None;
            }
            let variable = [(clause.parts[last].span.clone(), RESULT)];
            let expected = run(&format!("{RESULT} = ({})", clause.text_of(last)))
                .answers
                .pop()?;
            (clause.spliced(goal.span.clone(), &variable), Some(expected))
        }
        // Only a last goal that is a built-in is taken for a check of the result.
        _ if program.uses[QUERY].last()?.called.is_empty() => (
            clause.goal_texts()[..clause.goals.len() - 1].join(", "),
            None,
        ),
        _ => return None,
    };
    Some(Probe {
        before: run(&query),
        query,
        expected,
    })
}
