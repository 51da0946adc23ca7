//! The one-word cell that every term is made of.
//!
//! The low three bits are the tag. A pointer holds a byte offset into the heap, not an address, so
//! the heap is an ordinary vector that may move when it grows, and a term is stored or restored by
//! adding one number to its pointers.
//!
//! | Tag | The rest of the word | What it points at |
//! |---|---|---|
//! | `Variable` | offset | the value, or this same cell while unbound |
//! | `Attributed` | offset | the same as `Variable`, and then the attributes |
//! | `Integer` | 61 signed bits | |
//! | `Atom` | number in the atom table, in the high half | |
//! | `Structure` | offset | a functor header, then the arguments |
//! | `List` | offset | the head, then the tail |
//! | `Boxed` | offset | a box header, then raw words: a float, a big number or a string |
//! | `Header` | name and arity, or kind and length | |
//!
//! The two kinds of variable differ in one bit, so one test finds either. Boxes lie in the heap
//! itself, so backtracking and the collector reclaim them like any other term.

use super::Atom;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::TransparentWrapper)]
#[repr(transparent)]
pub(crate) struct Cell(pub(crate) u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tag {
    Variable = 0,
    Integer = 1,
    Atom = 2,
    Structure = 3,
    Attributed = 4,
    List = 5,
    Boxed = 6,
    Header = 7,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoxKind {
    Float = 0,
    PositiveBig = 1,
    NegativeBig = 2,
    String = 3,
    Rational = 4,
}

const BOX_HEADER: u64 = 0b1111;

impl Cell {
    pub(crate) const MAX_INTEGER: i64 = i64::MAX >> 3;
    pub(crate) const MIN_INTEGER: i64 = i64::MIN >> 3;
    pub(crate) const MAX_ARITY: usize = (1 << 28) - 1;
    pub(crate) const NIL: Cell = Cell::atom(Atom::NIL);
    pub(crate) const TRUE: Cell = Cell::atom(Atom::TRUE);
    pub(crate) const FALSE: Cell = Cell::atom(Atom::FALSE);
    /// The functor that a list cell would have, if it had one.
    pub(crate) const CONS: Cell = Cell::functor(Atom::DOT, 2);

    #[inline(always)]
    pub(crate) const fn pointer(tag: Tag, index: usize) -> Cell {
        Cell((index as u64) << 3 | tag as u64)
    }

    #[inline(always)]
    pub(crate) const fn variable(index: usize) -> Cell {
        Cell::pointer(Tag::Variable, index)
    }

    /// The cell of an integer that is known to fit. [`Cell::try_integer`] takes any other.
    #[inline(always)]
    pub(crate) const fn integer(value: i64) -> Cell {
        debug_assert!(Cell::MIN_INTEGER <= value && value <= Cell::MAX_INTEGER);
        Cell((value << 3) as u64 | Tag::Integer as u64)
    }

    #[inline(always)]
    pub(crate) fn try_integer(value: i64) -> Option<Cell> {
        ((value << 3) >> 3 == value).then(|| Cell::integer(value))
    }

    #[inline(always)]
    pub(crate) const fn count(value: usize) -> Cell {
        Cell::integer(value as i64)
    }

    #[inline(always)]
    pub(crate) const fn atom(atom: Atom) -> Cell {
        Cell((atom.0 as u64) << 32 | Tag::Atom as u64)
    }

    /// A number of choice points to cut back to. All other code sees the cell as the atom `!`, but
    /// it can be told from the program's data, so a continuation that is resumed elsewhere can have
    /// its cuts moved.
    #[inline(always)]
    pub(crate) const fn cut_level(level: usize) -> Cell {
        Cell(Cell::atom(Atom::CUT).0 | (level as u64) << 3)
    }

    #[inline(always)]
    pub(crate) const fn level(self) -> usize {
        (self.0 as u32 >> 3) as usize
    }

    pub(crate) fn is_cut_level(self) -> bool {
        self.as_atom() == Some(Atom::CUT) && self.level() > 0
    }

    pub(crate) const fn boolean(value: bool) -> Cell {
        if value { Cell::TRUE } else { Cell::FALSE }
    }

    #[inline(always)]
    pub(crate) const fn functor(name: Atom, arity: usize) -> Cell {
        debug_assert!(arity <= Cell::MAX_ARITY);
        Cell((name.0 as u64) << 32 | (arity as u64) << 4 | Tag::Header as u64)
    }

    pub(crate) const fn box_header(kind: BoxKind, words: usize) -> Cell {
        Cell((words as u64) << 8 | (kind as u64) << 4 | BOX_HEADER)
    }

    #[inline(always)]
    pub(crate) const fn tag(self) -> Tag {
        match self.0 & 7 {
            0 => Tag::Variable,
            1 => Tag::Integer,
            2 => Tag::Atom,
            3 => Tag::Structure,
            4 => Tag::Attributed,
            5 => Tag::List,
            6 => Tag::Boxed,
            _ => Tag::Header,
        }
    }

    #[inline(always)]
    pub(crate) const fn is(self, tag: Tag) -> bool {
        self.0 & 7 == tag as u64
    }

    /// Whether this is a variable, plain or attributed.
    #[inline(always)]
    pub(crate) const fn is_variable(self) -> bool {
        self.0 & 3 == 0
    }

    #[inline(always)]
    pub(crate) const fn is_compound(self) -> bool {
        self.is(Tag::Structure) || self.is(Tag::List)
    }

    /// Whether the cell is the whole term: a small integer or an atom.
    #[inline(always)]
    pub(crate) const fn is_immediate(self) -> bool {
        self.is(Tag::Integer) || self.is(Tag::Atom)
    }

    #[inline(always)]
    pub(crate) const fn is_pointer(self) -> bool {
        0b0111_1001 >> (self.0 & 7) & 1 == 1
    }

    #[inline(always)]
    pub(crate) const fn is_box_header(self) -> bool {
        self.0 & BOX_HEADER == BOX_HEADER
    }

    /// The heap index that a pointer holds.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        (self.0 >> 3) as usize
    }

    #[inline(always)]
    pub(crate) const fn with_index(self, index: usize) -> Cell {
        Cell((index as u64) << 3 | self.0 & 7)
    }

    /// The value of a cell that is known to be a small integer.
    #[inline(always)]
    pub(crate) const fn value(self) -> i64 {
        self.0 as i64 >> 3
    }

    #[inline(always)]
    pub(crate) fn as_integer(self) -> Option<i64> {
        self.is(Tag::Integer).then_some(self.value())
    }

    #[inline(always)]
    pub(crate) fn as_atom(self) -> Option<Atom> {
        self.is(Tag::Atom).then_some(self.name())
    }

    /// The name in an atom or a functor.
    #[inline(always)]
    pub(crate) const fn name(self) -> Atom {
        Atom((self.0 >> 32) as u32)
    }

    /// The arity in a functor.
    #[inline(always)]
    pub(crate) const fn arity(self) -> usize {
        (self.0 as u32 >> 4) as usize
    }

    /// The number of raw words after a box header.
    #[inline(always)]
    pub(crate) const fn box_words(self) -> usize {
        (self.0 >> 8) as usize
    }

    #[inline(always)]
    pub(crate) const fn box_kind(self) -> BoxKind {
        match self.0 >> 4 & 7 {
            0 => BoxKind::Float,
            1 => BoxKind::PositiveBig,
            2 => BoxKind::NegativeBig,
            3 => BoxKind::String,
            _ => BoxKind::Rational,
        }
    }
}

impl From<Atom> for Cell {
    fn from(atom: Atom) -> Cell {
        Cell::atom(atom)
    }
}
