//! The variables of one clause, whether or not it can be read.

use resolvent_grammar::{Node, TokenKind, tokens};

use super::touches;
use crate::analysis::Span;
use crate::analysis::program::File;

/// A variable under the cursor.
pub struct Variable<'f> {
    pub span: Span,
    /// In source order. Each `_` is a variable of its own.
    pub places: Vec<Span>,
    /// The other names in its clause.
    pub others: Vec<&'f str>,
}

pub fn variable_at(file: &File, offset: usize) -> Option<Variable<'_>> {
    let mut all: Vec<Span> = Vec::new();
    if let Some(parsed) = file.item_at(offset).and_then(|item| file.parse(item)) {
        let is_variable = |&node: &_| matches!(parsed.tree.node(node), Node::Variable(_));
        all.extend(
            parsed
                .tree
                .nodes()
                .filter(is_variable)
                .map(|it| parsed.span(it)),
        );
        all.sort_by_key(|span| span.start);
    } else {
        let clause = file.broken_at(offset).next()?.error.clause;
        let found = tokens(&file.text[clause.range()]).filter(|it| it.kind == TokenKind::Variable);
        all.extend(found.map(|it| clause.start + it.span.start..clause.start + it.span.end));
    }
    let span = all.iter().find(|span| touches(span, offset))?.clone();
    let name = |span: &Span| &file.text[span.clone()];
    let (places, others): (Vec<_>, _) = all
        .into_iter()
        .partition(|other| *other == span || name(other) == name(&span) && name(other) != "_");
    Some(Variable {
        others: others.iter().map(name).collect(),
        span,
        places,
    })
}
