//! The answers that an editor or the command line asks for. Byte offsets go in and plain structs
//! come out.

pub(crate) mod analysis;
pub(crate) mod assistance;
pub(crate) mod colouring;
mod documentation;
pub(crate) mod folding;
pub(crate) mod formatting;
mod fragment;
pub(crate) mod inspect;
mod matching;
pub(crate) mod navigation;
pub(crate) mod prose;
pub(crate) mod searches;
mod selection;
pub(crate) mod test_units;
