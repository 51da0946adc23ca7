//! Tells a slip of the fingers from a name that was chosen.

use resolvent_core::descriptions;

use crate::lints::stray_clauses::is_transposition;
use crate::model::program::{Module, Program};
use crate::model::terms::Key;

/// The name of a predicate that `module` can call, if `key` is surely a misspelling of it. A file
/// that cannot be looked into is not believed to define such a name.
pub(super) fn intended_name<'p>(
    program: &'p Program,
    module: &'p str,
    key: &Key,
) -> Option<&'p str> {
    let modules = (program.lookup_order(module)).filter_map(|it| program.modules.get(it));
    let own = modules
        .flat_map(Module::program_names)
        .map(|it| (&*it.name, it.arity));
    let provided = descriptions().iter().filter(|it| it.arity == key.arity);
    let provided = provided.filter(|it| is_slip(&key.name, it.name) && program.can_see(module, it));
    let own = own.filter(|&(name, arity)| arity == key.arity && is_slip(&key.name, name));
    (own.map(|(name, _)| name).min()).or(provided.map(|it| it.name).next())
}

/// Whether two letters have changed places, or one inside a long word is missing, added or wrong.
/// Related names differ at the edges of their words, as `nb_getval` and `nb_setval` do.
fn is_slip(name: &str, other: &str) -> bool {
    if name.len().abs_diff(other.len()) > 1 || name == other {
        return false;
    }
    let (long, short) = match name.len() >= other.len() {
        true => (name.as_bytes(), other.as_bytes()),
        false => (other.as_bytes(), name.as_bytes()),
    };
    let at = long.iter().zip(short).take_while(|(a, b)| a == b).count();
    let letters_before = long[..at]
        .iter()
        .rev()
        .take_while(|it| it.is_ascii_lowercase())
        .count();
    let letters_from = long[at..]
        .iter()
        .take_while(|it| it.is_ascii_lowercase())
        .count();
    let is_inside = letters_before >= 2 && letters_from >= 2 && letters_before + letters_from >= 6;
    is_transposition(name, other)
        || is_inside && long[at + 1..] == short[at + short.len() + 1 - long.len()..]
}

#[test]
fn related_names_are_no_slips() {
    for (name, other) in [
        ("lenght", "length"),
        ("lengh", "length"),
        ("atom_lenngth", "atom_length"),
    ] {
        assert!(is_slip(name, other), "{name}");
    }
    for (name, other) in [
        ("nb_getval", "nb_setval"),
        ("rdfs_assert", "rdf_assert"),
        ("members", "member"),
        ("foldr", "foldl"),
        ("to_xy", "to_yx"),
        ("length", "length"),
    ] {
        assert!(!is_slip(name, other), "{name}");
    }
}
