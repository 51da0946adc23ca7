//! The cards of the arithmetic functions, which the engine's catalogue describes.

use resolvent_core::{FunctionDescription, functions};
use resolvent_grammar::{Fixity, Operators};

use super::card::{Card, Home};
use crate::ide::prose::Block;

pub type Function = &'static FunctionDescription;

/// The functions with this name, in order of their arities.
pub fn named(name: &str) -> impl Iterator<Item = Function> {
    functions().iter().filter(move |it| it.name == name)
}

pub fn is_infix(function: Function, operators: &Operators) -> bool {
    function.parameters.len() == 2 && operators.get(function.name, Fixity::Infix).is_some()
}

pub fn card(function: Function, operators: &Operators) -> Card {
    let name = function.name;
    let (mut label, between, end) = match function.parameters {
        [] => (name.to_owned(), String::new(), ""),
        [_] if !name.starts_with(char::is_alphabetic) => (name.to_owned(), String::new(), ""),
        _ if is_infix(function, operators) => (String::new(), format!(" {name} "), ""),
        _ => (format!("{name}("), ", ".to_owned(), ")"),
    };
    let mut parameters = Vec::new();
    for parameter in function.parameters {
        if !parameters.is_empty() {
            label += &between;
        }
        parameters.push(label.len()..label.len() + parameter.len());
        label += parameter;
    }
    Card {
        predicate: format!("{name}/{}", parameters.len()),
        labels: vec![label + end],
        parameters,
        text: vec![Block::Summary(function.summary.to_owned())],
        is_documented: true,
        is_nonterminal: false,
        home: Home::Arithmetic,
    }
}
