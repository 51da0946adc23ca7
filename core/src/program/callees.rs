//! The predicates that `call/N` has reached lately, for the inner loop to find without a search.

use super::PredicateId;
use crate::bytecode::first_case;
use crate::term::{Atom, Cell};

const BITS: u8 = 8;

#[derive(Clone, Copy)]
struct Callee {
    functor: Cell,
    module: Atom,
    predicate: PredicateId,
}

/// A direct-mapped cache of the program's resolved names. It must be cleared when one of them is forgotten.
pub(crate) struct RecentCallees([Callee; 1 << BITS]);

impl Default for RecentCallees {
    fn default() -> Self {
        // No functor is this cell.
        let empty = Callee {
            functor: Cell(0),
            module: Atom::USER,
            predicate: PredicateId(0),
        };
        RecentCallees([empty; _])
    }
}

impl RecentCallees {
    #[inline(always)]
    fn place(module: Atom, functor: Cell) -> usize {
        first_case(Cell(functor.0 ^ u64::from(module.0) << 12), BITS)
    }

    #[inline]
    pub(crate) fn note(&mut self, module: Atom, functor: Cell, predicate: PredicateId) {
        // A closure with two modules before it would be taken for this predicate.
        if functor.name() != Atom::COLON {
            self.0[Self::place(module, functor)] = Callee {
                functor,
                module,
                predicate,
            };
        }
    }

    #[inline(always)]
    pub(super) fn find(&self, module: Atom, functor: Cell) -> Option<PredicateId> {
        let callee = &self.0[Self::place(module, functor)];
        (callee.functor == functor && callee.module == module).then_some(callee.predicate)
    }
}
