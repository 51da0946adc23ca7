//! Gives the formatter the operators that hold at each clause.

use resolvent_grammar::{Formatted, Operators, format};

use super::{Analysis, Span};

impl Analysis {
    /// Formats the clauses on the lines that `within` touches.
    pub fn format(&self, within: Span) -> Formatted {
        let (_, file) = self.view();
        let readable = file.clauses().map(|item| (item.span.start, &item.syntax));
        let broken = file
            .broken
            .iter()
            .map(|it| (it.error.clause.start, &it.syntax));
        let mut starts: Vec<_> = readable.chain(broken).collect();
        starts.sort_by_key(|(start, _)| *start);
        let default = Operators::default();
        let operators_at = |offset| {
            let next = starts.get(starts.partition_point(|(start, _)| *start < offset));
            next.map_or(&default, |(_, syntax)| &syntax.operators)
        };
        let within = resolvent_grammar::Span::new(within.start, within.end);
        format(&file.text, within, operators_at)
    }
}
