//! The predicates that the directives `record` and `persistent` define, as their libraries in
//! `core/library` name them.

use resolvent_grammar::{Clause, NodeId};

use super::terms::{Key, atom, callable, members, unqualified};

pub fn defined_by(tree: &Clause<'_>, declarations: NodeId) -> Vec<Key> {
    let mut keys = Vec::new();
    let mut add = |name: String, arities: &[usize]| {
        keys.extend(arities.iter().map(|&arity| Key::new(&name, arity)));
    };
    let records = members(tree, unqualified(tree, declarations).1).into_iter();
    for (name, fields) in records.filter_map(|it| callable(tree, it)) {
        add(format!("default_{name}"), &[1]);
        add(format!("is_{name}"), &[1]);
        add(format!("make_{name}"), &[2, 3]);
        add(format!("{name}_data"), &[3]);
        add(format!("set_{name}_field"), &[3]);
        add(format!("set_{name}_fields"), &[3, 4]);
        for field in fields.iter().filter_map(|&it| field_name(tree, it)) {
            add(format!("{name}_{field}"), &[2]);
            add(format!("set_{field}_of_{name}"), &[2, 3]);
            add(format!("nb_set_{field}_of_{name}"), &[2]);
        }
    }
    keys
}

/// The facts that a `persistent` directive declares. Each is a dynamic predicate.
pub fn persistent_facts(tree: &Clause<'_>, declarations: NodeId) -> Vec<Key> {
    let facts = members(tree, unqualified(tree, declarations).1).into_iter();
    let facts = facts.filter_map(|it| callable(tree, unqualified(tree, it).1));
    facts
        .map(|(name, fields)| Key::new(name, fields.len()))
        .collect()
}

/// The predicates that change a persistent fact.
pub fn accessors(fact: &Key) -> [Key; 4] {
    ["assert", "asserta", "retract", "retractall"]
        .map(|action| Key::new(&format!("{action}_{}", fact.name), fact.arity))
}

/// The name of a field that is written as `name:type=default`, where the type and the default may
/// be missing.
fn field_name<'c>(tree: &'c Clause<'_>, mut field: NodeId) -> Option<&'c str> {
    while let Some(("=" | ":", &[left, _])) = callable(tree, field) {
        field = left;
    }
    atom(tree, field)
}
