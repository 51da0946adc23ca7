//! The engine's pictures as text for a terminal, and as a web page.

mod page;
mod text;

pub use page::page;
pub use text::text;
