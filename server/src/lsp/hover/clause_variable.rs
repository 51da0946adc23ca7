//! A variable of a clause: its value in each use of that clause, in the proof of the first answer of
//! the user's last `run` or `next`.

use std::collections::HashMap;

use super::{maps_to, numbered};
use crate::analysis::Span;
use crate::lsp::documents::Document;
use crate::lsp::markup::Markup;
use crate::lsp::runs::Run;
use crate::lsp::server::State;
use crate::paths::{folder_of, normalize};
use crate::report::{abridge, counted, one_line};
use crate::runner::event::Place;
use crate::worker::ClauseUse;

const MAX_USES: usize = 15;

pub fn describe(
    markup: &mut Markup,
    state: &State,
    document: &Document,
    name: &str,
    clause: &Span,
) {
    if at_picked_node(markup, state, document, name, clause).is_some() {
        return;
    }
    let variable = markup.code(name);
    let focus = state
        .runs
        .focus
        .as_ref()
        .and_then(|(id, proof)| Some((state.runs.get(*id)?, proof)));
    let Some((run, proof)) = focus.filter(|(run, _)| run.is_current(&state.documents)) else {
        return markup.paragraph(format!(
            "Run a query to see the values that {variable} takes."
        ));
    };
    let query = markup.code(&format!("?- {}", abridge(&one_line(&run.query), 60)));
    let (Some(proof), Some((number, _))) = (proof, &run.results.headline) else {
        let further = if run.results.count > 0 {
            " further"
        } else {
            ""
        };
        let yet = if run.is_running() { " yet" } else { "" };
        return markup.paragraph(format!(
            "{query} has given no{further} answer{yet}, so {variable} has no value to show."
        ));
    };

    let mut is_this_clause = is_in(run, document, clause);
    let uses: Vec<_> = proof
        .uses
        .iter()
        .filter(|used| is_this_clause(&used.place))
        .collect();
    let answer = format!("answer {number} of {query}");
    match uses.len() {
        0 if proof.truncated => markup.paragraph(format!(
            "This clause is not in the recorded part of the proof of {answer}."
        )),
        0 => markup.paragraph(format!("This clause is not in the proof of {answer}.")),
        1 => markup.paragraph(format!("{variable} in the proof of {answer}:")),
        count => markup.paragraph(format!(
            "{variable} in the proof of {answer}, which uses this clause {count} times:"
        )),
    }
    if !uses.is_empty() {
        let value =
            |used: &&ClauseUse| maps_to(name, used.bindings.get(name).map_or("_", String::as_str));
        let mut lines = numbered(uses.iter().take(MAX_USES).map(value).collect());
        if uses.len() > MAX_USES {
            lines.push(format!(
                "… and {}",
                counted(uses.len() - MAX_USES, "more use")
            ));
        }
        markup.listing(&lines);
    }
    if proof.truncated {
        markup.paragraph("The proof is too long to record in full, so later uses are missing.");
    }
}

/// Gives nothing unless a node of a current picture is picked.
fn at_picked_node(
    markup: &mut Markup,
    state: &State,
    document: &Document,
    name: &str,
    clause: &Span,
) -> Option<()> {
    let picture = state
        .runs
        .picture
        .as_ref()
        .filter(|it| it.picked.is_some())?;
    let run = state
        .runs
        .get(picture.run_id)
        .filter(|run| run.is_current(&state.documents))?;
    let mut is_this_clause = is_in(run, document, clause);
    let Some((distance, _, values)) = picture.uses().find(|(_, place, _)| is_this_clause(place))
    else {
        markup.paragraph("This clause is not used on the way to the picked node.");
        return Some(());
    };
    let variable = markup.code(name);
    markup.paragraph(match distance {
        0 => format!("{variable} at the picked node:"),
        _ => format!(
            "{variable} where this clause was used, {} above the picked node:",
            counted(distance, "step")
        ),
    });
    markup.listing(&[maps_to(name, values.get(name).map_or("_", String::as_str))]);
    Some(())
}

/// Whether a place that the run has named lies in the clause.
fn is_in(run: &Run, document: &Document, clause: &Span) -> impl FnMut(&Place) -> bool {
    let mut is_this_file = HashMap::new();
    move |place| {
        let names_it = || normalize(&folder_of(&run.file).join(&place.file)) == document.path;
        *is_this_file
            .entry(place.file.clone())
            .or_insert_with(names_it)
            && clause.contains(&place.span(&document.text.rope).start)
    }
}
