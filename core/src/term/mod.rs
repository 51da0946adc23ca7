//! Terms: how they are laid out, and the operations on them that bind nothing.
//!
//! Nothing here recurses beyond a small, fixed depth, and every walk ends on cycles and on heavy sharing.

mod atom;
mod cell;
mod copy;
mod dict;
mod digests;
mod fraction;
mod ground;
mod heap;
mod instance;
mod integers;
mod keys;
mod number;
mod order;
mod small_fraction;
mod strings;
mod walk;

pub(crate) use atom::{Atom, AtomMarks, Atoms, is_private_name};
pub(crate) use cell::{BoxKind, Cell, Tag};
pub(crate) use copy::{Attributes, Stored};
pub(crate) use dict::Dict;
pub(crate) use digests::Digests;
pub(crate) use fraction::Fraction;
pub(crate) use heap::{Heap, Shape, append};
pub(crate) use integers::{clamped_count, magnitude_of};
pub(crate) use keys::Outline;
pub(crate) use number::Number;
pub(crate) use small_fraction::SmallFraction;
pub(crate) use strings::{IndexedText, count_characters};
pub(crate) use walk::Visits;
