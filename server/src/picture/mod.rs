//! The engine's pictures as text for a terminal, as a web page, and as figures for a report.

mod dot;
mod figure;
mod layout;
mod page;
mod svg;
mod text;
mod tikz;

pub use dot::dot;
pub use page::page;
pub use svg::svg;
pub use text::text;
pub use tikz::tikz;
