//! The Language Server Protocol's messages, and the conversion of texts and answers to them.
//!
//! This is the part of the language server whose work grows with the text. It is a crate so that it
//! can be optimised, while the much larger part that only passes messages on is not. It holds no
//! state of the server, and starts no task.

#![allow(
    missing_docs,
    reason = "the protocol's specification explains its names"
)]

pub mod formatting;
pub mod frames;
pub mod incoming;
mod json;
pub mod markup;
pub mod positions;
pub mod ranges;
pub mod rpc;
pub mod semantic_tokens;
pub mod spellings;

pub use json::IntoJson;
