//! The three hovers. Each shows a substitution as `X ↦ term`.

mod clause_variable;
mod goal;
mod query_variable;

use std::sync::Arc;

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{Hover, HoverContents, Position};

use super::documents::Snapshot;
use super::markup::Markup;
use super::server::{Server, analyse};
use crate::analysis::Subject;

/// Where a value is cut.
const VALUE_CHARS: usize = 160;

pub async fn hover(
    server: &Arc<Server>,
    snapshot: Snapshot,
    position: Position,
) -> Result<Option<Hover>> {
    let offset = snapshot.document.text.offset(position);
    let (snapshot, subject) = analyse(snapshot, move |it| it.analysis().subject_at(offset)).await?;
    let mut markup = Markup::new(server.abilities.markdown);
    let span = match subject {
        None => return Ok(None),
        Some(Subject::Goal(goal)) => {
            goal::describe(&mut markup, &goal);
            goal.span
        }
        Some(Subject::QueryVariable { name, span, query }) => {
            query_variable::describe(&mut markup, server, &snapshot, &name, &query).await?;
            span
        }
        Some(Subject::ClauseVariable { name, span, clause }) => {
            clause_variable::describe(
                &mut markup,
                &server.state(),
                &snapshot.document,
                &name,
                &clause,
            );
            span
        }
    };
    let range = Some(snapshot.document.text.range(&span));
    Ok(Some(Hover {
        contents: HoverContents::Markup(markup.finish()),
        range,
    }))
}

fn maps_to(name: &str, value: &str) -> String {
    format!("{name} ↦ {}", crate::report::abridge(value, VALUE_CHARS))
}

/// Puts `1.`, `2.` and so on before the lines, if there are several.
fn numbered(lines: Vec<String>) -> Vec<String> {
    if lines.len() == 1 {
        return lines;
    }
    let width = lines.len().to_string().len();
    lines
        .iter()
        .zip(1..)
        .map(|(line, number)| format!("{number:>width$}.  {line}"))
        .collect()
}
