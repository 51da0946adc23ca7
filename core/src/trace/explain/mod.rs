//! The recorded derivation as an explanation: of an answer, a failure, an error or an endless run.

mod effects;
mod endless;
mod experiment;
mod failure;
mod findings;
mod misspellings;
mod negation;
mod proof;
mod repetition;
mod suspects;

pub(super) use findings::{Clues, add_findings};
pub(super) use negation::note_unbound;
pub(super) use proof::Proof;
pub(super) use repetition::is_stuck;

use super::Tracer;
use super::derivation::{ClauseId, Derivation, NodeId};
use super::document::Drawn;
use super::inquiry::Run;
use super::tree::{self, ClauseTable};
use crate::database::Nesting;
use crate::outcome::Stop;
use crate::picture::{Drawing, Line, NodeOutcome, Role, Status, Verdict};
use crate::program::PredicateId;
use crate::source::Site;
use crate::subsystems::Machine;
use crate::words::{abridge_bytes, counted_with_commas, one_line};
use suspects::{Evidence, Suspect};

/// The most bytes of a term in a row, which keeps the row within the width of a screen.
const TEXT_BYTES: usize = 100;
/// The most calls that are shown of those that lead to an error.
const CALLERS_SHOWN: usize = 10;

/// Collects the rows of an explanation.
struct ExplanationWriter<'a> {
    m: &'a mut Machine,
    d: &'a Derivation,
    clause_table: &'a mut ClauseTable,
    lines: Vec<Line>,
    clues: &'a mut Clues,
}

pub(super) fn drawing(
    m: &mut Machine,
    t: &mut Tracer,
    run: &Run,
    clause_table: &mut ClauseTable,
) -> Drawn {
    let d = &t.derivation;
    let mut writer = ExplanationWriter {
        m,
        d,
        clause_table,
        lines: Vec::new(),
        clues: &mut t.clues,
    };
    writer.clues.note_run(d);
    let query = match run.answers.len() {
        0 => "The query".to_owned(),
        count => format!("After {}, the query", counted_with_commas(count, "answer")),
    };
    let endless = |writer: &mut ExplanationWriter<'_>, how: &str| {
        let words = endless::explain(
            writer,
            how,
            run.stop.as_ref().is_some_and(Stop::is_out_of_memory),
        );
        (Verdict::Endless, format!("{query} {words}."))
    };
    let (verdict, summary) = match (&run.stop, run.status, &run.proof) {
        (Some(stop), ..) if stop.is_out_of_memory() => endless(&mut writer, "runs out of memory"),
        (_, Status::Nodes | Status::Timeout, _) => {
            endless(&mut writer, "did not end within the limit")
        }
        (_, Status::Cancelled, _) => endless(&mut writer, "was still running when it was stopped"),
        (Some(Stop::Error(error)), ..) => {
            writer.calls_in_progress();
            (
                Verdict::Error,
                format!("{query} raises an error: {}.", error.message),
            )
        }
        (Some(_), _, None) => {
            writer.calls_in_progress();
            (Verdict::Error, format!("{query} halts the program."))
        }
        (.., Some(_)) => {
            let more = if run.status == Status::Limit {
                ", and may have more"
            } else {
                ""
            };
            let answers = counted_with_commas(run.answers.len(), "answer");
            (Verdict::Proved, format!("The query has {answers}{more}."))
        }
        (.., None) => (Verdict::Failed, failure::explain(&mut writer)),
    };
    if let Some((number, proof)) = &run.proof {
        let answer = abridge_bytes(&run.answers[number - 1].to_string(), TEXT_BYTES);
        let heading = writer.add(
            None,
            Role::Heading,
            format!("Proof of answer {number}: {answer}"),
            None,
        );
        writer.clues.proved_answer = number - 1;
        proof.write(&mut writer, heading, verdict == Verdict::Proved);
    }
    let gap = (d.is_full && verdict != Verdict::Endless).then(|| {
        format!(
            "Only the first {} of the run were recorded.",
            counted_with_commas(d.nodes.len(), "step")
        )
    });
    (
        Drawing::Explanation {
            verdict,
            nodes: writer.lines,
        },
        summary,
        gap,
    )
}

impl ExplanationWriter<'_> {
    fn add(
        &mut self,
        parent: Option<usize>,
        role: Role,
        text: String,
        site: Option<Site>,
    ) -> usize {
        self.lines.push(Line {
            id: self.lines.len(),
            parent,
            role,
            text,
            outcome: None,
            place: tree::place(self.m, site),
            clause: None,
            variables: None,
        });
        self.lines.len() - 1
    }

    fn note(&mut self, parent: usize, text: String, site: Option<Site>) -> usize {
        self.add(Some(parent), Role::Note, text, site)
    }

    fn goal_text(&self, node: NodeId) -> String {
        abridge_bytes(self.d[node].goal(), TEXT_BYTES)
    }

    /// The selected goal of a node as the source has it, if that is a plain call.
    fn written_goal(&self, node: NodeId) -> String {
        let name = self.d[node]
            .predicate()
            .map(|id| self.m.atoms.text(self.m.program[id].functor.name()));
        let text = self.d[node].site().map(|site| self.m.sources.text(site));
        match text.filter(|text| name.is_some_and(|name| text.contains(name))) {
            Some(text) => abridge_bytes(&one_line(text), TEXT_BYTES),
            None => self.goal_text(node),
        }
    }

    /// Adds a row for the selected goal of a node.
    fn goal(&mut self, parent: usize, node: NodeId, outcome: Option<NodeOutcome>) -> usize {
        let line = self.add(
            Some(parent),
            Role::Goal,
            self.goal_text(node),
            self.d[node].site(),
        );
        self.lines[line].outcome = outcome;
        line
    }

    /// Adds a row for a clause, which shows its head and then `remark`.
    fn clause(
        &mut self,
        parent: usize,
        clause: ClauseId,
        remark: &str,
        outcome: Option<NodeOutcome>,
    ) -> usize {
        let stored = &self.d.clauses[clause].1;
        let whole = tree::clause_text(self.m, self.d, clause);
        let neck = [":-", "-->", "=>"]
            .into_iter()
            .filter_map(|neck| Some(whole.find(neck)? + neck.len()));
        let title = match neck.min().filter(|_| !stored.goals().is_empty()) {
            Some(end) => format!("{} …", &whole[..end]),
            None => whole,
        };
        let title = abridge_bytes(
            &title.split_whitespace().collect::<Vec<_>>().join(" "),
            TEXT_BYTES,
        );
        let text = if remark.is_empty() {
            title
        } else {
            format!("{title}   {remark}")
        };
        let line = self.add(Some(parent), Role::Clause, text, stored.site);
        self.lines[line].clause = Some(self.clause_table.index(clause));
        self.lines[line].outcome = outcome;
        line
    }

    /// A place for a sentence, such as ` at family.pl:12`, or nothing for a part of the query.
    fn at(&self, site: Option<Site>) -> String {
        let location = site.and_then(|site| self.m.sources.location(site));
        location
            .map(|at| format!(" at {}", at.brief()))
            .unwrap_or_default()
    }

    /// Like [`Self::at`], for the one place that the summary names. That makes it a suspect.
    fn summary_place(&mut self, site: Option<Site>, weight: f32) -> String {
        let words = self.at(site);
        if !words.is_empty() {
            self.suspect(Evidence::Summary, weight, site, words.clone());
        }
        words
    }

    fn suspect(&mut self, kind: Evidence, weight: f32, site: Option<Site>, text: String) {
        self.clues
            .suspects
            .push(Suspect::new(kind, weight, site, text));
    }

    /// Notes a predicate that cannot succeed because each of its clauses needs it again.
    fn check_base_case(&mut self, id: PredicateId) {
        let clauses = self.m.program[id].clauses.to_vec();
        let is_recursive = clauses.iter().all(|clause| {
            let calls = self.m.body_calls(id, clause);
            calls
                .iter()
                .any(|call| call.callee == id && call.nesting == Nesting::Required)
        });
        if let Some(first) = clauses.first().filter(|_| is_recursive) {
            let name = self.m.indicator_text(self.m.program[id].functor);
            let text = format!("{name} has no base case: each of its clauses calls {name} again.");
            self.suspect(Evidence::Finding, 3.0, first.site, text);
        }
    }

    fn calls_in_progress(&mut self) {
        let d = self.d;
        let Some(last) = d
            .last
            .filter(|&last| !d.is_full && d[last].selected.is_some())
        else {
            return;
        };
        let calls: Vec<NodeId> =
            std::iter::successors(Some(last), |&node| d.caller(node)).collect();
        let is_written = |node: &&NodeId| !self.at(d[**node].site()).is_empty();
        let written: Vec<NodeId> = calls.iter().filter(is_written).take(2).copied().collect();
        for (call, weight) in written.into_iter().zip([0.4, 0.05]) {
            let relation = if call == last { "at" } else { "inside" };
            let text = format!("The run ends {relation} {}.", self.goal_text(call));
            self.suspect(Evidence::Remark, weight, d[call].site(), text);
        }
        let mut parent = self.add(
            None,
            Role::Heading,
            "The calls that lead there".to_owned(),
            None,
        );
        for (inner, &node) in calls.iter().enumerate().rev() {
            if inner < CALLERS_SHOWN - 1 || inner + 1 == calls.len() {
                parent = self.goal(parent, node, (inner == 0).then_some(NodeOutcome::Error));
            } else if inner == CALLERS_SHOWN - 1 {
                let skipped = counted_with_commas(calls.len() - CALLERS_SHOWN, "call");
                parent = self.note(parent, format!("… {skipped} further in"), None);
            }
        }
    }
}
