//! Operators that are written as in another language, or with too few or too many spaces.

use std::sync::LazyLock;

use super::FaultContext;
use crate::characters::{first_line, is_line_end, is_symbol_char};
use crate::lexer::Kind;
use crate::{ErrorKind, Fix, Fixity, Operators, Span, SyntaxError};

static STANDARD: LazyLock<Operators> = LazyLock::new(Operators::default);

/// Each row holds foreign spellings, Prolog's operators for them, and the advice in the message.
#[rustfmt::skip]
const SPELLINGS: &[(&[&str], &[&str], &str)] = &[
    (&["<=", "≤", "<==", "==<", "=<="], &["=<"], "`=<` for \"less than or equal\""),
    (&["=>", "≥", ">==", "=>="], &[">="], "`>=` for \"greater than or equal\""),
    (
        &["!=", "<>", "><", "/=", "=/=", "=/", "=\\", "=!", "=!=", "~=", "^=", "≠", "=\\\\=", "\\\\="],
        &["\\=", "=\\="],
        "`\\=` for \"does not unify\" and `=\\=` for unequal numbers",
    ),
    (&["!==", "/=="], &["\\=="], "`\\==` for \"not identical\""),
    (&["==="], &["=="], "`==` for \"identical\""),
    (&["=:", ":=:", "=;="], &["=:="], "`=:=` for equal numbers"),
    (&["#<="], &["#=<"], "`#=<` for the constraint \"less than or equal\""),
    (&["#=>"], &["#>="], "`#>=` for the constraint \"greater than or equal\""),
    (&["#!=", "#/=", "#<>", "#=\\=", "#\\=="], &["#\\="], "`#\\=` for the constraint \"not equal\""),
    (&["#==", "#=:="], &["#="], "`#=` for the constraint \"equal\""),
    (&["@<="], &["@=<"], "`@=<` for \"not after\" in the order of terms"),
    (&["@=>"], &["@>="], "`@>=` for \"not before\" in the order of terms"),
    (&["&&", "&", "and", "AND", "∧"], &[","], "a comma for \"and\""),
    (&["||", "or", "OR", "∨"], &[";"], "`;` for \"or\""),
    (&["<-", "<--", "←", ":–", ":−", ":—", "-:", ":--", ":_", "if"], &[":-"], "`:-` between a head and its body"),
    (&["–", "−"], &["-"], "the plain hyphen `-` for \"minus\""),
    (&["×", "·"], &["*"], "`*` for \"times\""),
    (&["÷"], &["/"], "`/` for \"divided by\""),
    (&["MOD"], &["mod"], "`mod` for the remainder"),
    (&["IS"], &["is"], "`is` for evaluating"),
    (&["--->", "––>", "–>", "::=", "→"], &["-->"], "`-->` in a grammar rule"),
];

const NEGATIONS: [&str; 7] = ["!", "/+", "+\\", "\\\\+", "~", "¬", "NOT"];

/// Whether the rest of a comment reads like `, !, p(X).` and not like prose.
fn is_more_goals(rest: &str) -> bool {
    rest.starts_with(',') && rest.ends_with([',', '.']) && rest.contains(['(', '=', '!'])
}

impl FaultContext<'_> {
    pub(super) fn misspelled_operator(&self) -> Option<SyntaxError> {
        self.comment_for_remainder()
            .or_else(|| self.foreign_conditional())
            .or_else(|| self.operator_with_solo_char())
            .or_else(|| self.negation())
            .or_else(|| self.compound_assignment())
            .or_else(|| self.split_operator())
            .or_else(|| self.shifted_neck())
            .or_else(|| match self.token.kind {
                Kind::Bar => self.spelling(Span::new(self.last().span.start, self.token.span.end)),
                _ => self.spelling(self.token.span),
            })
            .or_else(|| self.fused_operators())
    }

    pub(super) fn spelling(&self, span: Span) -> Option<SyntaxError> {
        let source = self.source(span);
        let &(_, replacements, advice) = SPELLINGS
            .iter()
            .find(|(spellings, ..)| spellings.contains(&source))?;
        if matches!(replacements, [":-" | "-->"]) && !self.is_in_head() {
            return None;
        }
        let message = format!("Prolog writes {advice}, not `{source}`");
        let error = SyntaxError::new(ErrorKind::OperatorSpelling, span, message);
        let mut fixes: Vec<_> = replacements
            .iter()
            .map(|it| self.respelling(span, it))
            .collect();
        // After arithmetic, `=\=` is offered first: `\=` would compare the expression as a term.
        if self.follows_arithmetic(span) {
            fixes.reverse();
        }
        Some(SyntaxError { fixes, ..error })
    }

    fn follows_arithmetic(&self, operator: Span) -> bool {
        let earlier = self.before.iter().rev();
        let mut operand = earlier.skip_while(|it| it.span.start >= operator.start);
        operand
            .nth(1)
            .is_some_and(|it| matches!(self.source(it.span), "+" | "*" | "//" | "mod" | "rem"))
    }

    /// `:_` is `:-` with the shift key held too long.
    fn shifted_neck(&self) -> Option<SyntaxError> {
        let &[.., colon, last] = self.before else {
            return None;
        };
        let span = Span::new(colon.span.start, last.span.end);
        (self.source(span) == ":_").then(|| self.spelling(span))?
    }

    /// The fix that writes `right` at `span`, with spaces where it would merge with other symbols.
    fn respelling(&self, span: Span, right: &str) -> Fix {
        let (before, after) = (&self.text[..span.start], &self.text[span.end..]);
        let space = |touches| if touches { " " } else { "" };
        let start = match right {
            "," if before.trim_end_matches(' ').len() + 1 == span.start => span.start - 1,
            _ => span.start,
        };
        let text = format!(
            "{}{right}{}",
            space(before.ends_with(is_symbol_char)),
            space(after.starts_with(is_symbol_char) || right == "\\+" && !after.starts_with(' ')),
        );
        Fix::new(format!("Write `{right}`"), Span::new(start, span.end), text)
    }

    /// Detects spellings such as `!=`, which are several tokens because `!` and `;` stand alone.
    fn operator_with_solo_char(&self) -> Option<SyntaxError> {
        let starts = self.before.iter().rev().take(2).map(|it| it.span.start);
        starts.chain([self.token.span.start]).find_map(|start| {
            let spelling = ["#!=", "!==", "!=", "=!=", "=!", "=;="]
                .into_iter()
                .find(|spelling| self.text[start..].starts_with(spelling))?;
            let span = Span::new(start, start + spelling.len());
            // In `X =! Y` the fault is at `Y`.
            let is_at_fault = span.end >= self.last().span.end;
            self.spelling(span).filter(|_| is_at_fault)
        })
    }

    fn negation(&self) -> Option<SyntaxError> {
        let (last, source) = (self.last().span, self.source(self.last().span));
        // A cut with a space after it more likely lacks its comma.
        let is_cut = source == "!" && !self.gap().is_empty();
        let is_negation = NEGATIONS.contains(&source)
            && !is_cut
            && self.token.kind.starts_term()
            && self.starts_goal(self.before.len().checked_sub(1)?);
        is_negation.then(|| {
            let message = format!("Prolog writes `\\+` for \"not\", not `{source}`");
            SyntaxError::new(ErrorKind::OperatorSpelling, last, message)
                .with(self.respelling(last, "\\+"))
        })
    }

    fn compound_assignment(&self) -> Option<SyntaxError> {
        let (name, source) = (self.source(self.last().span), self.source(self.token.span));
        // The period of `N++.` is one of its symbols.
        let (sign, operand) = match source.trim_end_matches('.') {
            "++" | "--" if !self.peek().starts_term() || source.ends_with('.') => {
                (&source[..1], "1")
            }
            "+=" | "-=" | "*=" => (&source[..1], "…"),
            _ => return None,
        };
        (self.last().kind == Kind::Variable).then(|| {
            let message = format!(
                "a variable never changes in Prolog, so there is no `{}`; give the new value a new name, as in `{name}1 is {name} {sign} {operand}`",
                &source[..2]
            );
            SyntaxError::new(ErrorKind::OperatorSpelling, self.token.span, message)
        })
    }

    fn foreign_conditional(&self) -> Option<SyntaxError> {
        let (last, token) = (self.last().span, self.token.span);
        let span = match (self.source(last), self.source(token)) {
            ("if", _)
                if !self.is_in_head() && self.starts_goal(self.before.len().checked_sub(1)?) =>
            {
                last
            }
            (_, "then" | "else") if !self.is_in_head() && self.peek().starts_term() => token,
            _ => return None,
        };
        let message = format!(
            "Prolog writes `( Condition -> Then ; Else )`, and has no `{}`",
            self.source(span)
        );
        Some(SyntaxError::new(ErrorKind::OperatorSpelling, span, message))
    }

    /// Detects `%` used for `mod`. In `R is N % 2,` the comment also hides the comma.
    pub(crate) fn comment_for_remainder(&self) -> Option<SyntaxError> {
        let last = self.before.last()?;
        let comment = first_line(self.gap()).trim_start().strip_prefix('%')?;
        let is_operand = |c: char| c.is_ascii_digit() || c.is_uppercase();
        let rest = Some(comment.trim_start())
            .filter(|operand| operand.starts_with(is_operand))?
            .trim_start_matches(char::is_alphanumeric)
            .trim();
        let goes_on =
            rest.starts_with(['=', ')']) || matches!(rest, "," | ".") || is_more_goals(rest);
        let follows_operand = matches!(last.kind, Kind::Variable | Kind::Number(_));
        (goes_on && follows_operand).then(|| {
            let start = last.span.end + self.gap().len() - self.gap().trim_start().len();
            let span = Span::new(start, start + 1);
            let before = if start == last.span.end { " " } else { "" };
            let after = if comment.starts_with(' ') { "" } else { " " };
            let message = "`%` starts a comment; Prolog writes `mod` for the remainder";
            SyntaxError::new(ErrorKind::OperatorSpelling, span, message).with(Fix::new(
                "Write `mod`",
                span,
                format!("{before}mod{after}"),
            ))
        })
    }

    /// Detects an operator with a space inside it, as in `X > = Y`.
    fn split_operator(&self) -> Option<SyntaxError> {
        let &[.., first, second] = self.before else {
            return None;
        };
        let span = Span::new(first.span.start, second.span.end);
        let joined = [self.source(first.span), self.source(second.span)].concat();
        let right = match &*joined {
            _ if self.source(span).contains(is_line_end) => return None,
            "<=" => "=<",
            "=>" => ">=",
            "=<" | ">=" | "==" | "=\\=" | "->" => &joined,
            _ => return None,
        };
        let message = format!("Prolog writes `{right}`, not `{}`", self.source(span));
        Some(
            SyntaxError::new(ErrorKind::OperatorSpelling, span, message)
                .with(self.respelling(span, right)),
        )
    }

    /// Detects two operators that touch and so read as one name, as in `X=-1` and `p:-\+q`.
    fn fused_operators(&self) -> Option<SyntaxError> {
        let (span, source) = (self.token.span, self.source(self.token.span));
        let (first, second) = ["\\+", "-"]
            .into_iter()
            .find_map(|second| Some((source.strip_suffix(second)?, second)))?;
        STANDARD.get(first, Fixity::Infix)?;
        let message = format!(
            "symbols that touch are read as one name, here `{source}`; put a space between `{first}` and `{second}`"
        );
        let at = span.start + first.len();
        Some(
            SyntaxError::new(ErrorKind::Syntax, span, message).with(Fix::insertion(
                "Add the space",
                at,
                " ",
            )),
        )
    }
}
