//! The spaces before each token. They apply where the token stays on the previous token's line.

use super::pieces::Tokens;
use super::shape::{Items, Link, Shape, Term};
use super::tables;
use crate::lexer::Kind;
use crate::{is_alphanumeric_char, is_symbol_char};

/// The priority of `=` and `is`. Operators of this priority or a higher one get a space on each
/// side, while the others mostly keep the spacing that the author gave them.
pub const RELATION_PRIORITY: u16 = 700;

/// The number of spaces before each token. Also turns each part of a table (text that the author
/// has aligned in columns) into a `Shape::Word`, so that line breaking leaves it alone.
pub fn spaces(tokens: &Tokens<'_>, clause: &mut Term) -> Vec<usize> {
    let mut spacer = Spacer {
        tokens,
        spaces: vec![0; tokens.count()],
    };
    spacer.term(clause, Role::Operand);
    // A period directly after a symbol atom would become part of that atom.
    spacer.set(
        clause.last + 1,
        tokens.is(clause.last, Kind::Name) && tokens.text(clause.last).ends_with(is_symbol_char),
    );
    spacer.spaces
}

/// Where a term stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The term is a goal of a body.
    Goal,
    /// The term is an argument or a list item.
    Item,
    /// The term is anything else, such as a head or the operand of an operator.
    Operand,
}

struct Spacer<'a> {
    tokens: &'a Tokens<'a>,
    spaces: Vec<usize>,
}

impl Spacer<'_> {
    fn set(&mut self, token: usize, is_spaced: bool) {
        self.spaces[token] = usize::from(is_spaced);
    }

    fn term(&mut self, term: &mut Term, role: Role) {
        let tokens = self.tokens;
        let (first, last) = (term.first, term.last);
        match &mut term.shape {
            Shape::Word => {}
            Shape::Verbatim => self.keep(term),
            // A board, such as `[1,2,3, 4,5,6]`, has spaces that show its rows.
            Shape::Items(items) if tables::is_board(tokens, items) => self.keep(term),
            Shape::Items(items) => {
                self.items(items);
                // The terminals of a grammar rule are often padded, to stand out.
                if role == Role::Goal && items.open == first && self.is_padded(first + 1) {
                    self.pad(first, last);
                }
            }
            Shape::Group(inner) => {
                let is_curly = tokens.is(first, Kind::OpenCurly);
                let has_goals = matches!(inner.shape, Shape::Chain(Link::Control | Link::Neck, _));
                let stands_out = role == Role::Goal && (is_curly || inner.has_branches(tokens));
                if stands_out || ((is_curly || has_goals) && self.is_padded(first + 1)) {
                    self.pad(first, last);
                }
                self.term(
                    inner,
                    if role == Role::Goal {
                        role
                    } else {
                        Role::Operand
                    },
                );
            }
            Shape::Prefix(operand) => {
                let takes_goal = matches!(tokens.text(first), ":-" | "?-" | "\\+" | "not");
                self.set(first + 1, takes_goal || tokens.is_spaced(first + 1));
                self.term(
                    operand,
                    if takes_goal {
                        Role::Goal
                    } else {
                        Role::Operand
                    },
                );
            }
            Shape::Postfix(operand) => {
                self.set(last, tokens.is_spaced(last));
                self.term(operand, Role::Operand);
            }
            Shape::Chain(link, operands) => self.chain(*link, operands, role),
        }
    }

    /// Whether the author put a space before the token, within a line.
    fn is_padded(&self, token: usize) -> bool {
        self.tokens.is_spaced(token) && !self.tokens.starts_line(token)
    }

    fn pad(&mut self, open: usize, close: usize) {
        self.set(open + 1, true);
        self.set(close, true);
    }

    fn items(&mut self, items: &mut Items) {
        items.is_table = tables::is_table(self.tokens, items);
        for item in &mut items.terms {
            let separator = item.first - 1;
            self.set(item.first, self.tokens.is(separator, Kind::Comma));
            if !items.is_table {
                self.term(item, Role::Item);
                continue;
            }
            self.keep(item);
            if separator != items.open && self.tokens.are_on_one_line(separator - 1, item.first) {
                self.keep_before(separator);
                self.keep_before(item.first);
            }
        }
    }

    fn chain(&mut self, link: Link, operands: &mut Vec<Term>, role: Role) {
        for operand in &operands[1..] {
            self.operator(operand.first - 1, link, role);
        }
        if link == Link::Control {
            self.keep_columns(operands);
        }
        for (index, operand) in operands.iter_mut().enumerate() {
            match link {
                Link::Control if role != Role::Item => self.term(operand, Role::Goal),
                Link::Neck if index > 0 => self.term(operand, Role::Goal),
                _ => self.term(operand, Role::Operand),
            }
        }
    }

    fn operator(&mut self, token: usize, link: Link, role: Role) {
        let name = self.tokens.text(token);
        let is_relation = match link {
            // The `=` of an item such as `[name=Value]` makes a pair, and needs no spaces.
            Link::Operator(priority) => {
                priority >= RELATION_PRIORITY && (name, role) != ("=", Role::Item)
            }
            Link::Neck | Link::Control => true,
            Link::Entry => false,
            Link::Access => return,
        };
        let sides = [token, token + 1].map(|side| self.is_padded(side));
        let is_alone = self.tokens.starts_line(token) && self.tokens.starts_line(token + 1);
        let [before, after] = match name {
            "," => [false, true],
            _ if is_relation || is_alone || name.starts_with(is_alphanumeric_char) => [true; 2],
            ":" => sides,
            // Only the author knows whether `A-B` is a pair or a difference.
            _ => [sides.contains(&true); 2],
        };
        self.set(token, before);
        let is_compound = matches!(link, Link::Operator(_)) && self.may_be_functor(token);
        self.set(token + 1, after && !is_compound);
    }

    /// Whether an infix operator stands as `on` does in `declare on(a, b)`. Where `declare` is a
    /// prefix operator from a library that was not found, a space after `on` would change the term.
    fn may_be_functor(&self, token: usize) -> bool {
        self.tokens.is(token, Kind::Functor)
            && self.tokens.is(token - 1, Kind::Name)
            && self.tokens.is_spaced(token)
    }

    /// Makes one `Shape::Word` of each line of goals that belongs to a table.
    fn keep_columns(&mut self, goals: &mut Vec<Term>) {
        let lines = tables::lines_in_columns(self.tokens, goals);
        let mut rest = std::mem::take(goals).into_iter();
        for (count, is_kept) in lines {
            let mut line = rest.by_ref().take(count);
            if is_kept && let Some(mut row) = line.next() {
                row.last = line.last().map_or(row.last, |goal| goal.last);
                self.keep(&mut row);
                goals.push(row);
            } else {
                goals.extend(line);
            }
        }
    }

    /// Keeps the author's spacing within the term, and makes the term unbreakable.
    fn keep(&mut self, term: &mut Term) {
        (term.first + 1..=term.last).for_each(|token| self.keep_before(token));
        term.shape = Shape::Word;
    }

    fn keep_before(&mut self, token: usize) {
        self.spaces[token] = self.tokens.piece(token).before.spaces;
    }
}
