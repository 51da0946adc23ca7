//! The operators that embedded libraries export, for readers that do not load them.

use resolvent_grammar::{Node, Number, Operators, Reader, Specifier, SyntaxError};

use super::library;

/// The name, priority and specifier of each operator that importing `library(Name)` declares.
pub fn library_operators(name: &str) -> Vec<(String, u16, Specifier)> {
    let Some(Ok(header)) = library(name)
        .and_then(|library| Reader::new(library.text).next_clause(&Operators::default()))
    else {
        return Vec::new();
    };
    let declared = |id| {
        let Node::Compound {
            name: "op",
            arguments: &[priority, specifier, name],
        } = header.node(id)
        else {
            return None;
        };
        match [priority, specifier, name].map(|id| header.node(id)) {
            [
                Node::Number(Number::Integer(priority)),
                Node::Atom(specifier),
                Node::Atom(name),
            ] => Some((
                name.to_owned(),
                u16::try_from(*priority).ok()?,
                Specifier::from_name(specifier)?,
            )),
            _ => None,
        }
    };
    header.nodes().filter_map(declared).collect()
}

/// If a syntax error in `text` lies at an operator of a library that has not been imported, the
/// library's name and a message that says so.
pub fn missing_library(
    error: &SyntaxError,
    text: &str,
    operators: &Operators,
) -> Option<(&'static str, String)> {
    const LIBRARY: &str = "clpfd";
    let name = text.get(error.span.range())?;
    // Many programs have an operator `in` of their own; only a range shows that it is the library's.
    let is_telling = name != "in" || text.get(error.clause.range())?.contains("..");
    let is_exported = || library_operators(LIBRARY).iter().any(|it| it.0 == name);
    (is_telling && !operators.is_operator(name) && is_exported()).then(|| {
        let message = format!("the operator `{name}` needs `:- use_module(library({LIBRARY})).`");
        (LIBRARY, message)
    })
}
