//! Whether a predicate or data belongs at the word that is being typed.
//!
//! A `Fragment` goes by brackets and by the word before. Completion must be stricter, because it
//! replaces what the user has typed, and it must also know the closures that nothing declares.

use resolvent_grammar::{Fixity, TokenKind};

use super::expressions::{follows_operand, term_around};
use crate::ide::fragment::{Expected, Fragment, added_arguments, is_control};
use crate::ide::navigation::closures::Closures;
use crate::model::mention::{Usage, predicates_named};

/// The most brackets around a word that are looked at. Each costs a pass over the clause.
const MAX_DEPTH: usize = 32;

/// What completion should suggest at a word.
pub fn expected_at(fragment: &Fragment<'_>, word: usize) -> Expected {
    match fragment.words[word].expected {
        Expected::Head | Expected::Goal(_) if is_within_operand(fragment, word) => Expected::Data,
        Expected::Data => called_argument(fragment, word).unwrap_or(Expected::Data),
        expected => expected,
    }
}

/// Whether the word is the name in a clause's head or a declaration, which no built-in can be.
pub fn names_own_predicate(fragment: &Fragment<'_>, word: usize, expected: Expected) -> bool {
    let changes_database = |functor| {
        let name = fragment.name(functor);
        matches!(
            &*name,
            "assert" | "asserta" | "assertz" | "retract" | "retractall"
        )
    };
    let functor = (fragment.words[word].within).and_then(|(open, _)| fragment.functor_of(open));
    matches!(
        expected,
        Expected::Head | Expected::Indicator(Usage::Declaration)
    ) || functor.is_some_and(changes_database)
}

/// Whether the word, or a term around it, is an operand or an operator of a goal such as `X = Y`.
fn is_within_operand(fragment: &Fragment<'_>, mut word: usize) -> bool {
    if follows_operand(fragment, word) && is_on_one_line(fragment, word - 1, word) {
        return true;
    }
    for _ in 0..MAX_DEPTH {
        let has_data = |&index: &usize| {
            // An operator on a later line may be the start of text that has nothing to do with the word.
            let is_near = index < word || index > word && is_on_one_line(fragment, word, index);
            is_near && takes_data(fragment, index)
        };
        let term = term_around(fragment, word);
        // In `X = \+ Y`, the term around `Y` seems to begin after the negation, but is still an
        // operand of `=`.
        let is_negated_operand = term[0] >= 2
            && fragment.text(term[0] - 1) == "\\+"
            && takes_data(fragment, term[0] - 2);
        if is_negated_operand || term.iter().any(has_data) {
            return true;
        }
        match fragment.words[word].within {
            Some((open, _))
                if fragment.words[open].is_closed || is_on_one_line(fragment, open, word) =>
            {
                word = fragment.functor_of(open).unwrap_or(open);
            }
            _ => return false,
        }
    }
    false
}

/// Whether the word is an infix operator whose operands are not goals.
fn takes_data(fragment: &Fragment<'_>, word: usize) -> bool {
    let name = fragment.text(word);
    // The slash is that of `Shared/Parameters>>Body`.
    let holds_goal = is_control(name) || matches!(name, ":" | "^" | ">>" | "/");
    !holds_goal && fragment.operators.get(name, Fixity::Infix).is_some()
}

fn is_on_one_line(fragment: &Fragment<'_>, first: usize, last: usize) -> bool {
    let [start, end] = [first, last].map(|it| fragment.words[it].span.start - fragment.base);
    !fragment.source[start..end].contains(['\n', '\r'])
}

/// What belongs in a whole argument that the program's own predicate calls without declaring so.
fn called_argument(fragment: &Fragment<'_>, word: usize) -> Option<Expected> {
    let (open, argument) = fragment.words[word].within?;
    let functor = fragment.functor_of(open)?;
    let is_first = matches!(
        fragment.words[word - 1].kind,
        TokenKind::Open | TokenKind::Comma
    );
    let Expected::Goal(kind) = fragment.words[functor].expected else {
        return None;
    };
    if !is_first || is_within_operand(fragment, word) {
        return None;
    }
    let (name, arity) = (
        fragment.name(functor),
        fragment.words[open].count + added_arguments(kind),
    );
    let mut known = predicates_named(fragment.program, fragment.module, &name);
    let (key, _) = known.find(|(key, _)| key.arity >= arity)?;
    let kind = Closures::new(fragment.program).kind_of(fragment.module, &key, argument)?;
    Some(Expected::Goal(kind))
}
