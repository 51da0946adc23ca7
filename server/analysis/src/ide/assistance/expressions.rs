//! Tells where a clause evaluates arithmetic. Only tokens are used, so the clause may be half
//! written.

use resolvent_core::rules::ArgumentKind::{Goal, QuantifiedGoal};
use resolvent_grammar::{Fixity, TokenKind};

use super::functions::{self, Function};
use crate::ide::fragment::{Expected, Fragment, is_control};

/// The most brackets around a word that are looked at. Each costs a pass over the clause.
const MAX_DEPTH: usize = 32;

/// The function that a word names, if it is evaluated there.
pub fn function_at(fragment: &Fragment<'_>, word: usize) -> Option<Function> {
    let name = fragment.name(word);
    let arity = match fragment.words[word].kind {
        TokenKind::Name | TokenKind::Functor if is_infix(fragment, word) => 2,
        TokenKind::Functor => fragment.words.get(word + 1)?.count,
        TokenKind::Name => usize::from(fragment.operators.is_operator(&name)),
        _ => return None,
    };
    functions::named(&name)
        .find(|it| it.parameters.len() == arity)
        .filter(|_| is_evaluated(fragment, word))
}

/// Whether the word follows an evaluated operand on its line, so that only an operator fits.
pub fn continues_expression(fragment: &Fragment<'_>, word: usize) -> bool {
    follows_operand(fragment, word) && {
        let gap = fragment.words[word - 1].span.end - fragment.base
            ..fragment.words[word].span.start - fragment.base;
        !fragment.source[gap].contains(['\n', '\r']) && is_evaluated(fragment, word - 1)
    }
}

/// Whether the word is on the right of `is` or on a side of a comparison, within functions alone.
pub fn is_evaluated(fragment: &Fragment<'_>, mut word: usize) -> bool {
    for _ in 0..MAX_DEPTH {
        let term = term_around(fragment, word);
        let is_goal = matches!(
            fragment.words[term[0]].expected,
            Expected::Goal(Goal(0) | QuantifiedGoal)
        );
        let evaluates = |&index: &usize| match fragment.text(index) {
            "is" => index <= word,
            name => matches!(name, "<" | ">" | "=<" | ">=" | "=:=" | "=\\="),
        };
        if is_goal && term.iter().any(evaluates) {
            return true;
        }
        let Some((open, _)) = fragment.words[word].within else {
            return false;
        };
        let functor = fragment.functor_of(open);
        let passes_on = |functor: usize| {
            is_infix(fragment, functor)
                || functions::named(&fragment.name(functor)).next().is_some()
        };
        if fragment.text(open) != "(" || !functor.is_none_or(passes_on) {
            return false;
        }
        word = functor.unwrap_or(open);
    }
    false
}

/// The indexes of the words in the goal or argument around `word`, without those in nested
/// brackets.
pub fn term_around(fragment: &Fragment<'_>, word: usize) -> Vec<usize> {
    let words = &fragment.words;
    let is_beside = |&index: &usize| words[index].within == words[word].within;
    let mut term = Vec::new();
    for index in (0..words.len()).filter(is_beside) {
        let is_separator =
            words[index].kind == TokenKind::Period || is_control(fragment.text(index));
        // Two operands in a row are two goals whose comma has yet to be typed.
        let starts_anew = follows_operand(fragment, index)
            && !is_infix(fragment, index)
            && words[index].kind != TokenKind::Close;
        if is_separator || starts_anew {
            if index > word {
                break;
            }
            term.clear();
        }
        if !is_separator || index == word {
            term.push(index);
        }
    }
    term
}

/// Whether the word is an infix operator. In `X*(Y+1)` the operator has the token of a functor.
fn is_infix(fragment: &Fragment<'_>, word: usize) -> bool {
    follows_operand(fragment, word)
        && fragment
            .operators
            .get(fragment.text(word), Fixity::Infix)
            .is_some()
}

pub fn follows_operand(fragment: &Fragment<'_>, word: usize) -> bool {
    word.checked_sub(1)
        .is_some_and(|before| match fragment.words[before].kind {
            TokenKind::Variable | TokenKind::Number | TokenKind::Text | TokenKind::Close => true,
            TokenKind::Name => !fragment.operators.is_operator(fragment.text(before)),
            _ => false,
        })
}
