//! The last part of an explanation: the fragment that experiments leave, and the lines to look at.
//!
//! Experiments reset the machine, so they come after the record has been drawn, and know only the
//! [`Clues`] that drawing has left.

use rustc_hash::{FxHashMap, FxHashSet};

use super::experiment::{self, Findings, Fragment};
use super::misspellings::Misspelling;
use super::suspects::{self, Evidence, Suspect};
use crate::picture::{Document, Drawing, Line, Role, Status, Verdict};
use crate::program::PredicateId;
use crate::settings::Strategy;
use crate::source::Site;
use crate::subsystems::Machine;
use crate::trace::derivation::{Derivation, NodeId};
use crate::trace::tree;
use crate::words::{abridge_bytes, counted_with_commas};

const FRAGMENT_ROWS: usize = 12;
const CLAUSE_BYTES: usize = 240;

/// What the record of a run tells the experiments.
#[derive(Default)]
pub(in crate::trace) struct Clues {
    /// Whether the query's changes have been kept, so that the database it began with is gone.
    pub(in crate::trace) has_lost_start: bool,
    /// For each negation that has failed, the variables that were unbound.
    pub(super) unbound: FxHashMap<NodeId, Vec<String>>,
    pub(super) suspects: Vec<Suspect>,
    pub(super) misspellings: Vec<Misspelling>,
    pub(super) called: FxHashSet<PredicateId>,
    /// The clauses that were used, or whose heads nearly matched.
    pub(super) near_clauses: FxHashSet<Site>,
    pub(super) is_cut_short: bool,
    /// The index of the answer whose proof is shown.
    pub(super) proved_answer: usize,
    /// The predicate that recurses in a run that has not ended, and the goal that calls it again.
    pub(super) recursion: Option<(PredicateId, Option<Site>)>,
    /// The clauses of that recursion, which are shown if there is no failure slice.
    pub(super) cycle: Vec<(String, Option<Site>)>,
    /// Whether the run has not ended although nothing suggests that it never would.
    pub(super) is_shallow: bool,
}

impl Clues {
    pub(super) fn note_run(&mut self, d: &Derivation) {
        self.called
            .extend(d.nodes.iter().filter_map(|node| node.predicate()));
        self.near_clauses
            .extend(d.clauses.iter().filter_map(|(_, clause)| clause.site));
        self.is_cut_short = d.is_full;
    }
}

/// Completes the document of an explanation, and leaves any other as it is.
pub(in crate::trace) fn add_findings(m: &mut Machine, mut clues: Clues, document: &mut Document) {
    let Drawing::Explanation { verdict, nodes } = &mut document.drawing else {
        return;
    };
    clues
        .near_clauses
        .extend(clues.misspellings.iter().filter_map(|it| it.site));
    let is_fair = m.settings.strategy != Strategy::DepthFirst;
    let findings = match document.status {
        Status::Cancelled | Status::Halted => Findings::default(),
        // Experiments search depth first. Only a finite failure is the same in any order.
        _ if is_fair && *verdict != Verdict::Failed => Findings::default(),
        _ if clues.has_lost_start => Findings {
            obstacle: (*verdict != Verdict::Proved)
                .then_some("the query has changed the session's database"),
            ..Findings::default()
        },
        _ => {
            let answers: Vec<String> = document.answers.iter().map(ToString::to_string).collect();
            experiment::findings(m, &document.query, *verdict, &answers, &clues)
        }
    };
    let mut add = |parent, role, text, site| {
        nodes.push(Line {
            id: nodes.len(),
            parent,
            role,
            text,
            outcome: None,
            place: tree::place(m, site),
            clause: None,
            variables: None,
        });
        Some(nodes.len() - 1)
    };

    let Fragment { heading, rows } = findings.fragment.unwrap_or(Fragment {
        heading: "The clauses of the recursion".to_owned(),
        rows: clues.cycle,
    });
    if !rows.is_empty() {
        let heading = add(None, Role::Heading, heading, None);
        for (text, site) in rows.iter().take(FRAGMENT_ROWS) {
            let words: Vec<&str> = text.split_whitespace().collect();
            add(
                heading,
                Role::Clause,
                abridge_bytes(&words.join(" "), CLAUSE_BYTES),
                *site,
            );
        }
        if rows.len() > FRAGMENT_ROWS {
            let more = counted_with_commas(rows.len() - FRAGMENT_ROWS, "more clause");
            add(heading, Role::Note, format!("… and {more}"), None);
        }
    }

    let is_summary = |suspect: &Suspect| suspect.kind == Evidence::Summary;
    let named = clues
        .suspects
        .iter()
        .find(|it| is_summary(it))
        .map(|it| it.text.clone());
    clues.suspects.extend(findings.suspects);
    let chosen = suspects::choose(m, clues.suspects);
    // The summary gives up its place if three others are more suspect.
    if let Some(words) = named.filter(|_| !chosen.iter().any(is_summary))
        && let Some(start) = document.summary.rfind(&words)
    {
        document
            .summary
            .replace_range(start..start + words.len(), "");
    }
    let mut heading = None;
    for suspect in chosen.into_iter().filter(|it| !is_summary(it)) {
        let title = match verdict {
            Verdict::Proved => "Worth a look, if this answer is wrong",
            _ => "Worth a look",
        };
        heading = heading.or_else(|| add(None, Role::Heading, title.to_owned(), None));
        add(heading, Role::Note, suspect.text, suspect.site);
    }
    if let Some(obstacle) = findings.obstacle {
        let sentence = format!("No edits were tried, because {obstacle}.");
        let earlier = document.partial.take().map(|text| text + " ");
        document.partial = Some(earlier.unwrap_or_default() + &sentence);
    }
}
