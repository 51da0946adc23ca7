//! The heap: reading terms and building them.

use dashu_base::Sign;
use dashu_int::IBig;
use dashu_ratio::RBig;

use super::integers::{magnitude_of, wide_words};
use super::{Atom, BoxKind, Cell, Fraction, Number, Tag};

/// Every variable lives here, never in a frame, so no term points into the stack.
#[derive(Default)]
pub(crate) struct Heap {
    pub(crate) cells: Vec<Cell>,
    /// The `iso` flag, under which every float comes before every integer in the standard order.
    pub(crate) iso: bool,
    /// Room in which a small term is copied, so that storing it takes one allocation.
    pub(super) scratch: Vec<Cell>,
    pub(super) workspace: Box<super::ground::Workspace>,
}

/// A term's outermost layer.
#[derive(Clone, Copy)]
pub(crate) enum Shape<'h> {
    Variable,
    Integer(i64),
    /// A big integer or a rational.
    Big,
    Float(f64),
    Atom(Atom),
    String(&'h str),
    /// A list cell shows as `'.'/2`.
    Compound(Atom, &'h [Cell]),
}

/// Where following the tails of a term leads.
#[derive(Clone, Copy)]
pub(crate) struct ListEnd {
    pub(crate) length: usize,
    /// `[]` for a list, a variable for a partial list, and a list cell for a cyclic one.
    pub(crate) tail: Cell,
}

impl Heap {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline(always)]
    pub(crate) fn deref(&self, mut cell: Cell) -> Cell {
        while cell.is_variable() {
            let value = self.cells[cell.index()];
            if value == cell {
                break;
            }
            cell = value;
        }
        cell
    }

    #[inline(always)]
    pub(crate) fn shape(&self, cell: Cell) -> Shape<'_> {
        let cell = self.deref(cell);
        match cell.tag() {
            Tag::Variable | Tag::Attributed | Tag::Header => Shape::Variable,
            Tag::Integer => Shape::Integer(cell.value()),
            Tag::Atom => Shape::Atom(cell.name()),
            Tag::List => Shape::Compound(Atom::DOT, self.arguments(cell)),
            Tag::Structure => {
                Shape::Compound(self.cells[cell.index()].name(), self.arguments(cell))
            }
            Tag::Boxed => match self.cells[cell.index()].box_kind() {
                BoxKind::Float => Shape::Float(f64::from_bits(self.cells[cell.index() + 1].0)),
                BoxKind::PositiveBig | BoxKind::NegativeBig | BoxKind::Rational => Shape::Big,
                BoxKind::String => Shape::String(self.string_text(cell)),
            },
        }
    }

    /// The functor of a dereferenced compound term or atom.
    #[inline]
    pub(crate) fn functor(&self, cell: Cell) -> Option<Cell> {
        match cell.tag() {
            Tag::Structure => Some(self.cells[cell.index()]),
            Tag::List => Some(Cell::CONS),
            Tag::Atom => Some(Cell::functor(cell.name(), 0)),
            _ => None,
        }
    }

    /// The heap indexes of the arguments of a dereferenced term.
    #[inline(always)]
    pub(crate) fn argument_range(&self, cell: Cell) -> std::ops::Range<usize> {
        let at = cell.index();
        match cell.tag() {
            Tag::Structure => at + 1..at + 1 + self.cells[at].arity(),
            Tag::List => at..at + 2,
            _ => 0..0,
        }
    }

    /// The arguments of a dereferenced term. They are not themselves dereferenced.
    #[inline(always)]
    pub(crate) fn arguments(&self, cell: Cell) -> &[Cell] {
        &self.cells[self.argument_range(cell)]
    }

    /// The dereferenced arguments of `cell`, if it is `name/N`.
    #[inline]
    pub(crate) fn matching<const N: usize>(&self, cell: Cell, name: Atom) -> Option<[Cell; N]> {
        let (cell, functor) = (self.deref(cell), Cell::functor(name, N));
        let arguments = match cell.tag() {
            Tag::Structure if self.cells[cell.index()] == functor => {
                &self.cells[cell.index() + 1..][..N]
            }
            Tag::List if functor == Cell::CONS => &self.cells[cell.index()..][..N],
            Tag::Atom if N == 0 && cell.name() == name => &[],
            _ => return None,
        };
        Some(std::array::from_fn(|at| self.deref(arguments[at])))
    }

    /// The header and raw words of a dereferenced box.
    pub(crate) fn box_cells(&self, cell: Cell) -> &[Cell] {
        boxed_at(&self.cells, cell.index())
    }

    #[inline(always)]
    pub(crate) fn as_number(&self, cell: Cell) -> Option<Number> {
        let cell = self.deref(cell);
        match cell.tag() {
            Tag::Integer => Some(Number::Integer(cell.value())),
            Tag::Boxed => self.boxed_number(cell),
            _ => None,
        }
    }

    /// The value of a dereferenced float.
    #[inline(always)]
    pub(crate) fn as_float(&self, cell: Cell) -> Option<f64> {
        let is_float =
            cell.is(Tag::Boxed) && self.cells[cell.index()] == Cell::box_header(BoxKind::Float, 1);
        is_float.then(|| f64::from_bits(self.cells[cell.index() + 1].0))
    }

    fn boxed_number(&self, cell: Cell) -> Option<Number> {
        match self.shape(cell) {
            Shape::Float(value) => Some(Number::Float(value)),
            Shape::Big => self.big_value(cell),
            _ => None,
        }
    }

    fn big_value(&self, cell: Cell) -> Option<Number> {
        match self.boxed_fraction(cell) {
            Some(Fraction {
                numerator,
                denominator,
            }) => Some(RBig::from_parts(numerator, denominator).into()),
            None => self.as_big_integer(cell).map(Number::from),
        }
    }

    /// The value of a dereferenced integer of any size.
    pub(crate) fn as_big_integer(&self, cell: Cell) -> Option<IBig> {
        if !cell.is(Tag::Boxed) {
            return cell.as_integer().map(IBig::from);
        }
        let sign = match self.cells[cell.index()].box_kind() {
            BoxKind::PositiveBig => Sign::Positive,
            BoxKind::NegativeBig => Sign::Negative,
            _ => return None,
        };
        Some(IBig::from_parts(sign, magnitude_of(self.box_words(cell))))
    }

    pub(super) fn box_words(&self, cell: Cell) -> &[u64] {
        bytemuck::TransparentWrapper::peel_slice(&self.box_cells(cell)[1..])
    }

    pub(crate) fn list_end(&self, list: Cell) -> ListEnd {
        let mut tail = self.deref(list);
        let (mut length, mut milestone) = (0_usize, tail);
        while tail.is(Tag::List) {
            tail = self.deref(self.cells[tail.index() + 1]);
            length += 1;
            // Brent's cycle detection: a cycle leads back to the cell that was reached at the last
            // power of two.
            if tail == milestone {
                break;
            }
            if length.is_power_of_two() {
                milestone = tail;
            }
        }
        ListEnd { length, tail }
    }

    /// The dereferenced items of a list, which must not be cyclic.
    pub(crate) fn items(&self, mut list: Cell) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let cell = Some(self.deref(list)).filter(|it| it.is(Tag::List))?;
            list = self.cells[cell.index() + 1];
            Some(self.deref(self.cells[cell.index()]))
        })
    }

    #[inline]
    pub(crate) fn variable(&mut self) -> Cell {
        let cell = Cell::variable(self.len());
        self.cells.push(cell);
        cell
    }

    #[inline]
    pub(crate) fn cons(&mut self, head: Cell, tail: Cell) -> Cell {
        let cell = Cell::pointer(Tag::List, self.len());
        append(&mut self.cells, &[head, tail]);
        cell
    }

    /// Begins a compound term, whose arguments must be pushed next.
    #[inline]
    pub(crate) fn begin_compound(&mut self, functor: Cell) -> Cell {
        if functor == Cell::CONS {
            return Cell::pointer(Tag::List, self.len());
        }
        self.cells.push(functor);
        Cell::pointer(Tag::Structure, self.len() - 1)
    }

    #[inline]
    pub(crate) fn compound(&mut self, name: Atom, arguments: &[Cell]) -> Cell {
        let cell = self.begin_compound(Cell::functor(name, arguments.len()));
        append(&mut self.cells, arguments);
        cell
    }

    /// A compound term, or an atom if there are no arguments.
    pub(crate) fn callable(&mut self, name: Atom, arguments: &[Cell]) -> Cell {
        if arguments.is_empty() {
            name.into()
        } else {
            self.compound(name, arguments)
        }
    }

    /// Builds the term `Name/Arity`.
    pub(crate) fn indicator(&mut self, functor: Cell) -> Cell {
        self.compound(
            Atom::SLASH,
            &[functor.name().into(), Cell::count(functor.arity())],
        )
    }

    pub(crate) fn list(&mut self, items: impl IntoIterator<Item = Cell>) -> Cell {
        self.partial_list(items, Cell::NIL)
    }

    pub(crate) fn partial_list(
        &mut self,
        items: impl IntoIterator<Item = Cell>,
        tail: Cell,
    ) -> Cell {
        let start = self.len();
        for item in items {
            self.cells
                .extend([item, Cell::pointer(Tag::List, self.len() + 2)]);
        }
        let end = self.len();
        if end == start {
            return tail;
        }
        self.cells[end - 1] = tail;
        Cell::pointer(Tag::List, start)
    }

    #[inline]
    pub(crate) fn float(&mut self, value: f64) -> Cell {
        let cell = Cell::pointer(Tag::Boxed, self.len());
        self.cells
            .extend([Cell::box_header(BoxKind::Float, 1), Cell(value.to_bits())]);
        cell
    }

    #[inline(always)]
    pub(crate) fn number(&mut self, number: &Number) -> Cell {
        match *number {
            Number::Integer(value @ Cell::MIN_INTEGER..=Cell::MAX_INTEGER) => Cell::integer(value),
            _ => self.box_number(number),
        }
    }

    fn box_number(&mut self, number: &Number) -> Cell {
        match number {
            Number::Integer(value) => self.wide_integer((*value).into()),
            Number::Big(value) => self.big(value),
            Number::Rational(value) => self.box_fraction(value.numerator(), value.denominator()),
            Number::Float(value) => self.float(*value),
        }
    }

    fn big(&mut self, value: &IBig) -> Cell {
        let (sign, words) = value.as_sign_words();
        let kind = if sign == Sign::Negative {
            BoxKind::NegativeBig
        } else {
            BoxKind::PositiveBig
        };
        self.boxed(kind, &wide_words(words))
    }

    pub(super) fn boxed(&mut self, kind: BoxKind, words: &[u64]) -> Cell {
        let cell = Cell::pointer(Tag::Boxed, self.len());
        self.cells.push(Cell::box_header(kind, words.len()));
        self.cells.extend(words.iter().map(|&word| Cell(word)));
        cell
    }
}

/// Appends a few cells. Under WebAssembly, copying them as a block would be a call into the browser.
#[inline(always)]
pub(crate) fn append(cells: &mut Vec<Cell>, more: &[Cell]) {
    if cfg!(target_family = "wasm") {
        for &cell in more {
            cells.push(cell);
        }
    } else {
        cells.extend_from_slice(more);
    }
}

pub(super) fn boxed_at(cells: &[Cell], at: usize) -> &[Cell] {
    &cells[at..=at + cells[at].box_words()]
}
