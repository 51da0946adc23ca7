//! Semantic tokens. The types are all standard ones, so that every theme has colours for them.

use std::iter::Peekable;

use lsp_types::{
    Position, Range, SemanticToken, SemanticTokenModifier, SemanticTokenType, SemanticTokens,
    SemanticTokensFullOptions, SemanticTokensLegend, SemanticTokensOptions,
};
use resolvent_analysis::{Analysis, Colour, Origin};
use resolvent_runner::lines::Unit;
use ropey::iter::Chars;

use crate::positions::Text;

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

pub fn tokens(
    analysis: &Analysis,
    text: &Text,
    range: Option<Range>,
    augments_syntax: bool,
) -> SemanticTokens {
    let within = range.map_or(0..text.rope.len_bytes(), |range| text.span(range));
    let mut colours = analysis.colours(&within);
    // The client's grammar highlights escapes and documentation within strings and comments, and a
    // token would hide that.
    if augments_syntax {
        colours.retain(|(_, colour)| !matches!(colour, Colour::Text | Colour::Comment));
    }
    let index = |names: &[&str], name| names.iter().take_while(|it| **it != name).count() as u32;
    let mut cursor = Cursor::new(text, colours.first().map_or(0, |(span, _)| span.start));
    let (mut data, mut previous) = (Vec::with_capacity(colours.len()), Position::default());
    for (span, colour) in colours {
        let (kind, modifiers) = style(colour);
        while cursor.offset < span.start {
            cursor.advance(span.start);
        }
        // Few clients take a token that spans lines.
        while cursor.offset < span.end {
            let start = cursor.position;
            let length = cursor.advance(span.end);
            if length == 0 {
                continue;
            }
            let origin = if start.line == previous.line {
                previous.character
            } else {
                0
            };
            data.push(SemanticToken {
                delta_line: start.line - previous.line,
                delta_start: start.character - origin,
                length,
                token_type: index(&TYPES, kind),
                token_modifiers_bitset: modifiers.iter().map(|it| 1 << index(&MODIFIERS, it)).sum(),
            });
            previous = start;
        }
    }
    SemanticTokens {
        result_id: None,
        data,
    }
}

/// Walks the text once, which costs far less than looking up the position of each token.
struct Cursor<'t> {
    rest: Peekable<Chars<'t>>,
    unit: Unit,
    offset: usize,
    position: Position,
}

impl<'t> Cursor<'t> {
    fn new(text: &'t Text, offset: usize) -> Self {
        Self {
            rest: text
                .rope
                .chars_at(text.rope.byte_to_char(offset))
                .peekable(),
            unit: text.unit,
            offset,
            position: text.position(offset),
        }
    }

    /// Moves to `limit`, or to the next line if that comes first. Gives the columns passed.
    fn advance(&mut self, limit: usize) -> u32 {
        let start = self.position.character;
        while self.offset < limit {
            let character = self.rest.next().unwrap_or('\n');
            self.offset += character.len_utf8();
            match (character, self.unit) {
                ('\r', _) if self.rest.peek() == Some(&'\n') => {}
                ('\r' | '\n', _) => {
                    let length = self.position.character - start;
                    self.position = Position::new(self.position.line + 1, 0);
                    return length;
                }
                (_, Unit::Utf8) => self.position.character += character.len_utf8() as u32,
                (_, Unit::Utf16) => self.position.character += character.len_utf16() as u32,
                (_, Unit::CodePoint) => self.position.character += 1,
            }
        }
        self.position.character - start
    }
}
