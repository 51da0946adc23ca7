//! The term of a propagator: its kind, its state, and then its arguments.
//!
//! Every operand is an argument of its own, so unifying two variables can replace one record by the
//! other without knowing the kind.

use super::variable::Var;
use crate::term::{Atom, Cell, Heap, Tag};

macro_rules! kinds {
    ($($(#[$description:meta])* $kind:ident,)*) => {
        /// Each with its arguments. Those in capitals are operands.
        #[derive(Clone, Copy, PartialEq)]
        pub(super) enum Kind { $($(#[$description])* $kind),* }
        const KINDS: &[Kind] = &[$(Kind::$kind),*];
    };
}

kinds! {
    /// `Truth, total, factor, X, factor, Y, ...`: Truth says whether the products add up to the total.
    SumEqual,
    /// Likewise, to something else.
    SumUnequal,
    /// Likewise, to no more.
    SumAtMost,
    /// `X, Y, offset`: X is not Y plus the offset.
    NotOffset,
    /// `X, Y, distance`: X and Y are not that far apart.
    NotDistance,
    /// `Truth, X, value, sense`: X has the value just if Truth is the sense.
    IsValue,
    /// `Truth, X, domain`
    Member,
    /// `Truth, P, Q, connective`
    Connective,
    /// `X, Y, order`, where the last is a Prolog variable.
    Order,
    /// `X, Y, Result, operation`. An operation on one number has it twice.
    Operation,
    /// `X, Y, ...`
    AllDifferent,
    /// `X, Y, ...`
    AllDistinct,
    /// `X, Y, ...`
    Circuit,
    /// `Index, Value, X, Y, ...`
    Element,
    /// `rows, X, Y, ...`, with a list of the rows that are still possible.
    Table,
    /// `Limit, Start, Duration, Use, Start, Duration, Use, ...`
    Cumulative,
}

const KIND: usize = 1;
/// Its priority, plus [`QUEUED`] while it waits; or [`RETIRED`]. Only retiring is trailed.
const STATE: usize = 2;
const ARGUMENTS: usize = 3;

pub(super) const PRIORITIES: usize = 3;
const QUEUED: i64 = 4;
const RETIRED: Cell = Cell::integer(8);
/// With more arguments, a propagator waits until the quicker ones have run.
const MAX_QUICK_ARGUMENTS: usize = 8;

/// The heap index of the term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Propagator(usize);

impl Propagator {
    pub(super) fn new(heap: &mut Heap, kind: Kind, arguments: &[Cell]) -> Propagator {
        let priority = match kind {
            Kind::AllDistinct | Kind::Circuit | Kind::Cumulative => 2,
            Kind::Element | Kind::Table => 1,
            _ => usize::from(arguments.len() > MAX_QUICK_ARGUMENTS),
        };
        let arity = ARGUMENTS - 1 + arguments.len();
        let term = heap.begin_compound(Cell::functor(Atom::FD_PROPAGATOR, arity));
        heap.cells
            .extend([Cell::count(kind as usize), Cell::count(priority)]);
        heap.cells.extend_from_slice(arguments);
        Propagator::at(term)
    }

    /// For a cell that is known to be a propagator.
    #[inline(always)]
    pub(super) fn at(term: Cell) -> Propagator {
        Propagator(term.index())
    }

    pub(super) fn from_term(heap: &Heap, term: Cell) -> Option<Propagator> {
        let functor = heap.functor(term)?;
        (functor.name() == Atom::FD_PROPAGATOR && functor.arity() >= STATE)
            .then(|| Propagator::at(term))
    }

    pub(super) fn term(self) -> Cell {
        Cell::pointer(Tag::Structure, self.0)
    }

    #[inline(always)]
    pub(super) fn kind(self, heap: &Heap) -> Kind {
        KINDS[heap.cells[self.0 + KIND].value() as usize]
    }

    /// The heap indexes of the arguments.
    #[inline(always)]
    pub(super) fn places(self, heap: &Heap) -> std::ops::Range<usize> {
        self.0 + ARGUMENTS..self.0 + 1 + heap.cells[self.0].arity()
    }

    #[inline(always)]
    pub(super) fn arguments(self, heap: &Heap) -> &[Cell] {
        &heap.cells[self.places(heap)]
    }

    /// The first arguments.
    #[inline(always)]
    pub(super) fn leading<const N: usize>(self, heap: &Heap) -> [Cell; N] {
        let arguments = &heap.cells[self.0 + ARGUMENTS..self.0 + ARGUMENTS + N];
        std::array::from_fn(|at| arguments[at])
    }

    pub(super) fn operands(self, heap: &Heap) -> impl Iterator<Item = Var> {
        let arguments = self.arguments(heap).iter();
        arguments.filter_map(|&argument| Var::from_record(heap, argument))
    }

    /// Whether it can conclude nothing more, whatever becomes of its operands.
    #[inline(always)]
    pub(super) fn is_retired(self, heap: &Heap) -> bool {
        heap.cells[self.0 + STATE] == RETIRED
    }

    /// The place and the value of the assignment that retires it.
    pub(super) fn retirement(self) -> (usize, Cell) {
        (self.0 + STATE, RETIRED)
    }

    /// Gives its priority, unless it is queued already or retired.
    #[inline(always)]
    pub(super) fn mark_queued(self, heap: &mut Heap) -> Option<usize> {
        let state = &mut heap.cells[self.0 + STATE];
        let priority = state.value();
        ((priority as usize) < PRIORITIES).then(|| {
            *state = Cell::integer(priority + QUEUED);
            priority as usize
        })
    }

    #[inline(always)]
    pub(super) fn mark_idle(self, heap: &mut Heap) {
        let state = &mut heap.cells[self.0 + STATE];
        *state = Cell::integer(state.value() & !QUEUED);
    }
}
