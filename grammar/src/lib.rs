//! Reads Prolog text: ISO syntax and the everyday dialect of SWI-Prolog.
//!
//! Programs declare their own operators, so no fixed grammar can describe a term. The work is
//! split: `lexer` makes tokens, `clauses.lalrpop` reads clauses and brackets as flat runs of
//! primaries, and `builder` applies the operator table to each run as it arrives. When one of them
//! gives up, `diagnosis` names the mistake and `recovery` finds the next clause. Nothing recurses
//! over the nesting of a term, and nothing here knows the machine.
//!
//! ```
//! use resolvent_grammar::{Node, Operators, Reader};
//!
//! let mut reader = Reader::new("edge(a, b).");
//! let clause = reader.next_clause(&Operators::default()).unwrap().unwrap();
//! assert!(matches!(clause.node(clause.root()), Node::Compound { name: "edge", .. }));
//! ```

mod builder;
mod characters;
mod code;
mod diagnosis;
mod encoding;
mod error;
mod flags;
mod format;
mod lexer;
mod lines;
mod number;
mod operators;
mod queries;
mod quoted;
mod reader;
mod recovery;
mod shared_map;
mod sorting;
mod source_text;
mod span;
mod style;
mod tokens;
mod tree;

/// The parser that LALRPOP makes of `clauses.lalrpop`. `build.rs` says how it is renewed.
#[allow(clippy::all, unused_imports)]
mod clauses {
    include!("../generated/clauses.rs");
}

pub use characters::{atom_needs_quotes, is_alphanumeric_char, is_symbol_char};
pub use code::{Code, Severity, Silencing};
pub use encoding::{Encoding, Sequence};
pub use error::{ErrorKind, Fix, SyntaxError};
pub use flags::{SyntaxFlags, TextKind};
pub use format::{Edit, Formatted, Obstacle, Skipped, format};
pub use lines::{LineIndex, first_line_end};
pub use number::{Number, parse_number};
pub use operators::{Fixity, Operator, Operators, Specifier};
pub use queries::{CommentQuery, is_declaration, queries_in_comments};
pub use quoted::{quote, quote_without_escapes};
pub use reader::{Reader, parse_term};
pub use sorting::Sort;
pub use source_text::{
    Decoded, declared_encodings, decode_source, decode_source_as, encode_source_like,
};
pub use span::Span;
pub use style::{IGNORE_COMMENT, Warning, ignored_codes, nearest};
pub use tokens::{Token, TokenKind, tokens, tokens_with};
pub use tree::{Clause, Node, NodeId, Notation};
