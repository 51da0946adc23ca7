//! The predicate or function whose arguments the cursor is among.

use std::iter;

use super::cards::{Card, Cards};
use super::cursor::Cursor;
use super::expressions::is_evaluated;
use super::functions;
use crate::analysis::fragment::{Expected, Fragment, added_arguments};
use crate::analysis::navigation::Navigator;
use crate::analysis::navigation::mentions::namesakes;
use crate::analysis::program::Syntax;

pub struct Signatures {
    /// The predicates of that name, in order of their arities.
    pub cards: Vec<Card>,
    /// The one that fits what has been written.
    pub active: usize,
    /// Counts from 0.
    pub argument: usize,
}

impl Navigator<'_> {
    pub fn signatures(&self, offset: usize) -> Option<Signatures> {
        let default = Syntax::default();
        let Cursor { fragment, word } = Cursor::new(self.program, self.file, offset, &default)?;
        let words = &fragment.words;
        let mut brackets = iter::successors(words[word].within, |&(open, _)| words[open].within);
        brackets.find_map(|(open, argument)| {
            let functor = fragment.functor_of(open)?;
            if let Some(found) = of_function(&fragment, functor, argument) {
                return Some(found);
            }
            let extra = match words[functor].expected {
                Expected::Goal(kind) => added_arguments(kind),
                Expected::Head => 0,
                _ => return None,
            };
            let (name, mut source) = (fragment.name(functor), Cards::default());
            let mut found = Vec::new();
            for (program, file) in self.views() {
                for (key, resolution) in namesakes(program, &file.module, &name) {
                    if found.iter().all(|(arity, _)| *arity != key.arity) {
                        found.extend(
                            source
                                .of(program, &key, &resolution)
                                .map(|it| (key.arity, it)),
                        );
                    }
                }
            }
            found.sort_by_key(|(arity, _)| *arity);
            let written = words[open].count + extra;
            let fitting = found.iter().position(|(arity, _)| *arity >= written);
            Some(Signatures {
                active: fitting.or(found.len().checked_sub(1))?,
                cards: found.into_iter().map(|(_, card)| card).collect(),
                argument,
            })
        })
    }
}

fn of_function(fragment: &Fragment<'_>, functor: usize, argument: usize) -> Option<Signatures> {
    let (name, operators) = (fragment.name(functor), fragment.operators);
    // The bracket behind an operator only groups.
    let cards: Vec<_> = functions::named(&name)
        .filter(|_| !operators.is_operator(&name))
        .map(|it| it.card(operators))
        .collect();
    let last = cards.len().checked_sub(1)?;
    let written = fragment.words[functor + 1].count;
    let fitting = cards.iter().position(|it| it.parameters.len() >= written);
    is_evaluated(fragment, functor).then_some(Signatures {
        active: fitting.unwrap_or(last),
        cards,
        argument,
    })
}
