//! Lays out one clause, and makes sure that it is still the same clause.

use super::pieces::{Gap, Tokens};
use super::shape::Term;
use super::{Obstacle, goals};
use crate::{Clause, Node, Operators, parse_term};

/// Layout is repeated until nothing moves, at most this often. Each round takes the line breaks
/// that the last one added for the author's, and so may move others.
const MAX_ROUNDS: usize = 8;

/// The gap before each piece, in a layout that formatting it again would not change. `None` if no
/// convention applies.
pub fn lay_out(tokens: &Tokens<'_>, operators: &Operators) -> Result<Option<Vec<Gap>>, Obstacle> {
    let original = parse_term(tokens.source, operators).map_err(|_| Obstacle::Unsafe)?;
    let term = Term::new(&original, tokens, operators).ok_or(Obstacle::TooDeep)?;
    if !goals::is_conventional(tokens, &term) {
        return Ok(None);
    }
    let mut gaps = goals::lay_out(tokens, term);
    if is_laid_out(tokens, &gaps) {
        return Ok(Some(gaps));
    }
    for _ in 0..MAX_ROUNDS {
        let text = render(tokens, &gaps);
        let again = Tokens::new(&text, 0, operators.flags);
        let clause = parse_term(&text, operators)
            .ok()
            .filter(|clause| are_same_terms(&original, clause) && are_same_pieces(tokens, &again))
            .ok_or(Obstacle::Unsafe)?;
        let term = Term::new(&clause, &again, operators).ok_or(Obstacle::TooDeep)?;
        if !goals::is_conventional(&again, &term) {
            return Ok(Some(gaps));
        }
        gaps = goals::lay_out(&again, term);
        if is_laid_out(&again, &gaps) {
            return Ok(Some(gaps));
        }
    }
    Err(Obstacle::Unsafe)
}

fn is_laid_out(tokens: &Tokens<'_>, gaps: &[Gap]) -> bool {
    tokens.pieces[0].column == 0 && tokens.pieces.iter().map(|it| &it.before).eq(gaps)
}

fn render(tokens: &Tokens<'_>, gaps: &[Gap]) -> String {
    let mut text = String::with_capacity(tokens.source.len());
    for (piece, gap) in tokens.pieces.iter().zip(gaps) {
        gap.write("\n", &mut text);
        text.push_str(tokens.text_of(piece));
    }
    text
}

fn are_same_pieces(old: &Tokens<'_>, new: &Tokens<'_>) -> bool {
    let new_texts = new.pieces.iter().map(|piece| new.text_of(piece));
    old.pieces
        .iter()
        .map(|piece| old.text_of(piece))
        .eq(new_texts)
}

/// Whether two clauses are the same term, with the same names for their variables.
pub fn are_same_terms(old: &Clause<'_>, new: &Clause<'_>) -> bool {
    use crate::Number::Float;
    old.nodes().len() == new.nodes().len()
        && old.nodes().all(|id| match (old.node(id), new.node(id)) {
            (Node::Number(Float(old)), Node::Number(Float(new))) => old.to_bits() == new.to_bits(),
            (old, new) => old == new,
        })
}
