//! The documentation of a predicate.

use crate::analysis::{Card, Home};
use crate::lsp::markup::Markup;
use crate::report::{counted, file_name};

/// The whole of it, for a name that has no substitution to show.
pub fn describe(markup: &mut Markup, card: &Card) {
    markup.listing(&card.labels);
    if !card.text.is_empty() {
        markup.paragraph(&card.text);
    }
    home(markup, card);
}

/// Around a substitution, so that a long text does not push that out of sight.
pub fn describe_around(markup: &mut Markup, card: &Card, substitution: impl FnOnce(&mut Markup)) {
    let (summary, details) = summary_and_details(card).unzip();
    if card.is_documented {
        markup.listing(&card.labels);
    }
    summary.into_iter().for_each(|text| markup.paragraph(text));
    substitution(markup);
    details
        .flatten()
        .into_iter()
        .for_each(|text| markup.paragraph(text));
}

/// The first paragraph, and any others.
pub fn summary_and_details(card: &Card) -> Option<(&str, Option<&str>)> {
    let parts = card
        .text
        .split_once("\n\n")
        .filter(|(first, _)| first.matches("```").count() % 2 == 0);
    let parts = parts.map_or((&*card.text, None), |(first, rest)| (first, Some(rest)));
    (!card.text.is_empty()).then_some(parts)
}

pub fn home(markup: &mut Markup, card: &Card) {
    markup.paragraph(match &card.home {
        Home::BuiltIn => "Built in.".to_owned(),
        Home::Arithmetic => "An arithmetic function.".to_owned(),
        Home::Library(name) => format!("From {}.", markup.code(&format!("library({name})"))),
        Home::Program {
            file,
            clauses,
            is_dynamic,
        } => {
            let dynamic = if *is_dynamic { "is dynamic, and " } else { "" };
            let place = (file.as_deref().filter(|file| file.extension().is_some()))
                .map(|file| format!(" in {}", markup.code(&file_name(file))));
            format!(
                "{} {dynamic}has {}{}.",
                markup.code(&card.predicate),
                counted(*clauses, "clause"),
                place.unwrap_or_default()
            )
        }
    });
}
