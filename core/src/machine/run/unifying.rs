//! Unification as the inner loop does it, without the occurs check. Code that needs the check is compiled to
//! call a built-in.
//!
//! The quick paths follow only plain variables, whose cell is their offset. An attributed one is found among
//! the terms that do not fit, where a further test costs little.

use std::mem::MaybeUninit;

use super::prelude::*;

/// The most cells that `unify_small` visits. The bound ends it on a cyclic term, and keeps its
/// bindings well within the trail's margin.
const SMALL_TERM_CELLS: usize = 1024;

/// A bit for each pair of tags that no two different cells can unify with.
const CLASHING_TAGS: u64 = {
    let (mut pairs, mut pair) = (0, 0);
    while pair < 64 {
        let (left, right) = (Cell(pair / 8), Cell(pair % 8));
        let are_bound = !left.is_variable() && !right.is_variable();
        pairs |= ((are_bound && (left.0 != right.0 || left.is_immediate())) as u64) << pair;
        pair += 1;
    }
    pairs
};

/// What an instruction finds where it wants a certain kind of term.
pub(super) enum Found {
    Wanted(Cell),
    /// The offset of a variable, which is on the trail if need be, and must now be given its value.
    Place(u64),
    Other,
}

/// What one step of unification shows.
enum Unified {
    Yes,
    No,
    /// These are compounds or boxes with the same tag, or one is an attributed variable.
    Open(Cell, Cell),
}

side_routine! {
    /// Finishes the unification of the two terms in `Machine::unifying`, and goes on to the next instruction.
    fn unify_further(cpu) {
        let [left, right] = cpu.machine.unifying;
        match cpu.unify_small(left, right) {
            Some(true) => cpu.step_one(),
            Some(false) => cpu.fail(),
            None => cpu.go(unify_in_general),
        }
    }
}

side_routine! {
    fn unify_in_general(cpu) {
        let [left, right] = cpu.machine.unifying;
        cpu.detour(|machine| match machine.unify_terms::<false>(left, right) {
            true => Ok(machine.counter.offset(1)),
            false => Ok(Address::FAIL),
        })
    }
}

impl<S: Hooks, N: Next> Cpu<'_, S, N> {
    #[inline(always)]
    pub(super) fn find(&mut self, mut cell: Cell, is_wanted: impl Fn(Cell) -> bool) -> Found {
        if is_wanted(cell) {
            return Found::Wanted(cell);
        }
        loop {
            if cell.is(Tag::Variable) {
                let value = self.read(cell.0);
                if value == cell {
                    self.trail_plain(cell);
                    return Found::Place(cell.0);
                }
                cell = value;
            } else if cell.is_variable() {
                std::hint::cold_path();
                let value = self.read(cell.0 & !7);
                if value == cell {
                    self.trail_attributed(cell);
                    return Found::Place(cell.0 & !7);
                }
                cell = value;
            } else {
                return Found::Other;
            }
            if is_wanted(cell) {
                return Found::Wanted(cell);
            }
        }
    }

    #[inline(always)]
    pub(super) fn unify_constant_and_step(mut self, term: Cell, constant: Cell) -> Exit {
        match self.find(term, |cell| cell == constant) {
            Found::Wanted(_) => {}
            Found::Place(place) => self.write(place, constant),
            Found::Other => return self.fail(),
        }
        self.step()
    }

    #[inline(always)]
    pub(super) fn unify_and_step(mut self, left: Cell, right: Cell) -> Exit {
        match self.unify_simply(left, right) {
            Unified::Yes => self.step(),
            Unified::No => self.fail(),
            Unified::Open(left, right) => {
                self.machine.unifying = [left, right];
                self.counter = self.counter.offset(self.running.width() as isize - 1);
                self.go(unify_further)
            }
        }
    }

    /// Follows plain variables, to one that is unbound or to any other cell.
    #[inline(always)]
    fn follow(&self, mut cell: Cell) -> Result<Cell, Cell> {
        if !cell.is(Tag::Variable) {
            return Ok(cell);
        }
        loop {
            let value = self.read(cell.0);
            if value == cell {
                return Err(cell);
            }
            if !value.is(Tag::Variable) {
                return Ok(value);
            }
            cell = value;
        }
    }

    #[inline(always)]
    fn unify_simply(&mut self, left: Cell, right: Cell) -> Unified {
        let (variable, value) = match self.follow(left) {
            Ok(left) => match self.follow(right) {
                Ok(right) if left == right => return Unified::Yes,
                Ok(right) if CLASHING_TAGS >> ((left.0 << 3 | right.0 & 7) & 63) & 1 == 1 => {
                    return Unified::No;
                }
                Err(right) if !left.is_variable() => (right, left),
                Ok(right) | Err(right) => return Unified::Open(left, right),
            },
            Err(left) => match self.follow(right) {
                Ok(right) if right.is_variable() => return Unified::Open(left, right),
                Ok(right) => (left, right),
                Err(right) if left == right => return Unified::Yes,
                Err(right) => (Cell(left.0.max(right.0)), Cell(left.0.min(right.0))),
            },
        };
        self.write(variable.0, value);
        self.trail_plain(variable);
        Unified::Yes
    }

    /// Unifies two small terms. Gives up, with `None`, on terms that are large, deep or unusual.
    /// What it has bound by then is right, so general unification can start from the top.
    #[inline(always)]
    fn unify_small(&mut self, mut left: Cell, mut right: Cell) -> Option<bool> {
        // For each term that is under way: the offsets of the next argument on the left, of the end of
        // those, and of the next on the right.
        let mut outer = [MaybeUninit::<(u64, u64, u64)>::uninit(); 8];
        let (mut depth, mut budget, mut arguments) = (0, SMALL_TERM_CELLS, (0, 0, 0));
        if self.must_interrupt() {
            return None;
        }
        loop {
            if left.is_variable() || right.is_variable() {
                std::hint::cold_path();
                (left, right) = (self.deref(left), self.deref(right));
                match (left.is_variable(), right.is_variable()) {
                    (true, true) => return None,
                    (true, false) => self.bind(left, right),
                    (false, true) => self.bind(right, left),
                    (false, false) => match self.unify_simply(left, right) {
                        Unified::Open(..) => continue,
                        Unified::Yes => {}
                        Unified::No => return Some(false),
                    },
                }
            } else {
                if arguments.0 != arguments.1 {
                    outer.get_mut(depth)?.write(arguments);
                    depth += 1;
                }
                let (first, arity) = if left.is(Tag::List) {
                    (0_u64.wrapping_sub(Tag::List as u64), 2)
                } else if left.is(Tag::Structure) {
                    let functor = self.field(left, Tag::Structure, 0);
                    if functor != self.field(right, Tag::Structure, 0) {
                        return Some(false);
                    }
                    (8 - Tag::Structure as u64, functor.arity())
                } else {
                    return None;
                };
                budget = budget.checked_sub(arity)?;
                let start = left.0.wrapping_add(first);
                arguments = (start, start + 8 * arity as u64, right.0.wrapping_add(first));
            }
            (left, right) = loop {
                if arguments.0 == arguments.1 {
                    let Some(innermost) = depth.checked_sub(1) else {
                        return Some(true);
                    };
                    // SAFETY: the entries below `depth` have been written.
                    (arguments, depth) = (unsafe { outer[innermost].assume_init() }, innermost);
                }
                let pair = (self.read(arguments.0), self.read(arguments.2));
                arguments = (arguments.0 + 8, arguments.1, arguments.2 + 8);
                match self.unify_simply(pair.0, pair.1) {
                    Unified::Yes => {}
                    Unified::No => return Some(false),
                    Unified::Open(left, right) => break (left, right),
                }
            };
        }
    }
}
