//! Conversion between terms and text, and errors in plain words.

mod build;
mod errors;
mod names;
mod numerals;
mod positions;
mod quotations;
mod writer;
mod written;

pub(crate) use build::{NamedVariable, Parsed};
pub(crate) use names::Names;
pub(crate) use numerals::{decimals, exponential, general, grouped, in_radix, number_text};
pub(crate) use writer::WriteOptions;
