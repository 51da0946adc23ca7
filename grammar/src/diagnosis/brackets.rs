//! Brackets that do not pair up. The indentation tells which of them is unmatched.

use super::{FaultContext, indentation, syntax};
use crate::characters::is_line_end;
use crate::lexer::{Kind, Token};
use crate::{Fix, Span, SyntaxError};

impl FaultContext<'_> {
    pub(super) fn wrong_bracket(&self) -> SyntaxError {
        let (span, this) = (self.token.span, self.show(self.token.span));
        let Some(open) = self.open else {
            return syntax(
                span,
                format!("this {this} has no opening bracket to match it"),
            )
            .with(Fix::new(format!("Remove the {this}"), span, ""));
        };
        if open.kind == Kind::OpenQuotation {
            return syntax(
                open.span,
                "a quasi-quotation is written `{|Syntax||Text|}`, and this one has no `||`",
            );
        }
        let (open, end) = self.unclosed_by_layout(open).unwrap_or((open, None));
        let (opener, closer) = match open.kind {
            Kind::OpenList => ('[', ']'),
            Kind::OpenCurly => ('{', '}'),
            _ => ('(', ')'),
        };
        let start = if open.kind == Kind::Functor {
            open.span.end
        } else {
            open.span.start
        };
        let limit = match end {
            Some(_) => "",
            None if self.token.kind.closes() => &format!(" before the {this}"),
            None => " before the end of the clause",
        };
        let message = format!("this `{opener}` is not closed: a `{closer}` is missing{limit}");
        let title = format!("Add the `{closer}`");
        let fix = match end {
            Some(end) => Fix::insertion(title, end, closer),
            None if self.token.kind.closes() && self.brackets_are_balanced() => {
                Fix::new(format!("Write `{closer}` in place of {this}"), span, closer)
            }
            None => Fix::insertion(title, self.last().span.end, closer),
        };
        syntax(Span::new(start, start + 1), message).with(fix)
    }

    /// The first list or argument list, from `open` on, that looks unclosed, with the offset where
    /// it seems to end. It looks unclosed if it holds the neck of a rule, or a line that is
    /// indented no further than the line on which it opens.
    fn unclosed_by_layout(&self, open: Token) -> Option<(Token, Option<usize>)> {
        let (mut brackets, mut margin) = (Vec::<(Token, usize)>::new(), 0);
        for (index, &token) in self.before.iter().enumerate() {
            let own_margin = indentation(self.text, token);
            if let Some(&(bracket, bracket_margin)) = brackets.last()
                && matches!(bracket.kind, Kind::Functor | Kind::OpenList)
                && bracket.span.start >= open.span.start
                && !token.kind.closes()
            {
                let is_neck =
                    matches!(self.source(token.span), ":-" | "-->") && bracket == self.before[0];
                if is_neck || own_margin.is_some_and(|width| width <= bracket_margin) {
                    let is_separator =
                        |it: &&Token| matches!(self.source(it.span), "," | ";" | "->");
                    let mut earlier = self.before[..index].iter().rev();
                    let last = earlier.find(|it| !is_separator(it))?;
                    // Arguments that begin on a new line may stand wherever they like.
                    if *last != bracket {
                        return Some((bracket, Some(last.span.end)));
                    }
                    brackets.last_mut()?.0.kind = Kind::OpenParen;
                }
            }
            margin = own_margin.unwrap_or(margin);
            if token.kind.opens() {
                brackets.push((token, margin));
            } else if token.kind.closes() {
                brackets.pop();
            }
        }
        None
    }

    /// Whether as many brackets close as open, up to the end of the line of the fault.
    fn brackets_are_balanced(&self) -> bool {
        let on_its_line = self
            .after()
            .take_while(|it| !self.text[self.token.span.end..it.span.start].contains(is_line_end))
            .take(100);
        let tokens = self
            .before
            .iter()
            .copied()
            .chain([self.token])
            .chain(on_its_line);
        tokens
            .map(|it| isize::from(it.kind.opens()) - isize::from(it.kind.closes()))
            .sum::<isize>()
            == 0
    }
}
