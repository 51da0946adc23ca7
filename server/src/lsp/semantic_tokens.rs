//! Semantic tokens. The types are all standard ones, so that every theme has colours for them.

use tower_lsp::lsp_types::{
    Position, Range, SemanticToken, SemanticTokenModifier, SemanticTokenType, SemanticTokens,
    SemanticTokensFullOptions, SemanticTokensLegend, SemanticTokensOptions,
};

use super::documents::Snapshot;
use super::server::Server;
use crate::analysis::{Colour, Origin};

const TYPES: [&str; 10] = [
    "function",
    "variable",
    "enumMember",
    "struct",
    "operator",
    "keyword",
    "namespace",
    "number",
    "string",
    "comment",
];
const MODIFIERS: [&str; 6] = [
    "definition",
    "defaultLibrary",
    "library",
    "dynamic",
    "undefined",
    "singleton",
];

pub fn options() -> SemanticTokensOptions {
    SemanticTokensOptions {
        legend: SemanticTokensLegend {
            token_types: TYPES.map(SemanticTokenType::new).into(),
            token_modifiers: MODIFIERS.map(SemanticTokenModifier::new).into(),
        },
        range: Some(true),
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..SemanticTokensOptions::default()
    }
}

fn style(colour: Colour) -> (&'static str, &'static [&'static str]) {
    match colour {
        Colour::Head { is_dynamic: false } => ("function", &["definition"]),
        Colour::Head { is_dynamic: true } => ("function", &["definition", "dynamic"]),
        Colour::Goal(Origin::User) => ("function", &[]),
        Colour::Goal(Origin::Dynamic) => ("function", &["dynamic"]),
        Colour::Goal(Origin::BuiltIn) => ("function", &["defaultLibrary"]),
        Colour::Goal(Origin::Library) => ("function", &["defaultLibrary", "library"]),
        Colour::Goal(Origin::Undefined) => ("function", &["undefined"]),
        Colour::Control => ("keyword", &[]),
        Colour::Variable => ("variable", &[]),
        Colour::Singleton => ("variable", &["singleton"]),
        Colour::Operator => ("operator", &[]),
        Colour::Module => ("namespace", &[]),
        Colour::Atom => ("enumMember", &[]),
        Colour::Functor => ("struct", &[]),
        Colour::Number => ("number", &[]),
        Colour::Text => ("string", &[]),
        Colour::Comment => ("comment", &[]),
    }
}

pub fn tokens(server: &Server, snapshot: &Snapshot, range: Option<Range>) -> SemanticTokens {
    let text = &snapshot.document.text;
    let within = range.map_or(0..text.rope.len_bytes(), |range| text.span(range));
    let mut colours = snapshot.analysis().colours(&within);
    // The client's grammar shows the escapes and documentation within them, which a token would hide.
    if server.abilities.colours_syntax {
        colours.retain(|(_, colour)| !matches!(colour, Colour::Text | Colour::Comment));
    }
    let index = |names: &[&str], name| names.iter().take_while(|it| **it != name).count() as u32;
    let (mut data, mut previous) = (Vec::with_capacity(colours.len()), Position::default());
    for (span, colour) in colours {
        let (kind, modifiers) = style(colour);
        let Range { start, end } = text.range(&span);
        // Few clients take a token that spans lines.
        for line in start.line..=end.line {
            let from = if line == start.line {
                start.character
            } else {
                0
            };
            let to = match line == end.line {
                true => end.character,
                false => {
                    text.position(text.offset(Position::new(line, u32::MAX)))
                        .character
                }
            };
            if to <= from {
                continue;
            }
            data.push(SemanticToken {
                delta_line: line - previous.line,
                delta_start: from
                    - if line == previous.line {
                        previous.character
                    } else {
                        0
                    },
                length: to - from,
                token_type: index(&TYPES, kind),
                token_modifiers_bitset: modifiers.iter().map(|it| 1 << index(&MODIFIERS, it)).sum(),
            });
            previous = Position::new(line, from);
        }
    }
    SemanticTokens {
        result_id: None,
        data,
    }
}
