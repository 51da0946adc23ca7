//! Goals that bring predicates into being: assertions and declarations.

use resolvent_core::ArgumentKind;
use resolvent_grammar::{Clause, Node, NodeId};

use crate::model::program::Program;
use crate::model::records;
use crate::model::terms::{Key, Rule, atom, callable, indicator, members, natural, unqualified};

/// Notes what the goals of an item declare or assert, and tells whether any has such an effect.
/// Every subterm counts as a goal that may run some day: too many can only hide a warning.
pub fn note_effects(program: &mut Program, file: usize, tree: &Clause<'_>) -> bool {
    let effects = tree
        .nodes()
        .filter(|&it| note_effect(program, file, tree, it));
    effects.count() > 0
}

fn note_effect(program: &mut Program, file: usize, tree: &Clause<'_>, goal: NodeId) -> bool {
    let Some((name, &[first, ref rest @ ..])) = callable(tree, goal) else {
        return false;
    };
    match name {
        "assert" | "asserta" | "assertz" | "retractall" => match Rule::new(tree, first) {
            Some(rule) => program.made_at_run_time.extend([rule.key]),
            None => program.asserts_anything |= name != "retractall",
        },
        "maplist" if matches!(atom(tree, first), Some("assert" | "asserta" | "assertz")) => {
            program.asserts_anything = true;
        }
        "use_foreign_library" | "load_foreign_library" => program.has_foreign_code = true,
        "format_predicate" => program.declares_formats = true,
        "begin_tests" => program.has_tests = true,
        "current_predicate" => program.made_at_run_time.extend(indicator(tree, first)),
        "dynamic" | "thread_local" | "discontiguous" | "multifile" | "table" => {
            let module = program.files[file].module.clone();
            for (qualifier, key) in declared(tree, first, name == "table") {
                let predicates = &mut program.module_mut(qualifier.unwrap_or(&module)).predicates;
                let predicate = predicates.entry(key).or_default();
                predicate.declared_in.get_or_insert(file);
                match name {
                    "discontiguous" => predicate.is_discontiguous = true,
                    "multifile" => predicate.is_multifile = true,
                    "table" => predicate.is_tabled = true,
                    _ => predicate.is_dynamic = true,
                }
            }
        }
        "record" if rest.is_empty() && program.libraries.contains("record") => {
            let module = program.files[file].module.clone();
            let predicates = &mut program.module_mut(&module).predicates;
            for key in records::defined_by(tree, first) {
                let predicate = predicates.entry(key).or_default();
                predicate.declared_in.get_or_insert(file);
            }
        }
        "copy_predicate_clauses" => {
            let copies = rest.iter().filter_map(|&it| indicator(tree, it));
            program.made_at_run_time.extend(copies);
        }
        "meta_predicate" => {
            let module = program.files[file].module.clone();
            let heads = members(tree, first).into_iter();
            for (name, modes) in heads.filter_map(|head| callable(tree, unqualified(tree, head).1))
            {
                let kinds = modes
                    .iter()
                    .map(|&mode| argument_kind(tree, mode))
                    .collect();
                program
                    .module_mut(&module)
                    .meta_arguments
                    .insert(Key::new(name, modes.len()), kinds);
            }
        }
        _ => return false,
    }
    true
}

/// The predicates of a declaration such as `dynamic` or `table`, each with its module prefix.
fn declared<'c>(
    tree: &'c Clause<'_>,
    node: NodeId,
    takes_modes: bool,
) -> Vec<(Option<&'c str>, Key)> {
    let (mut found, mut pending) = (Vec::new(), members(tree, node));
    let is_variable = |&mode: &NodeId| matches!(tree.node(mode), Node::Variable(_));
    while let Some(node) = pending.pop() {
        let (module, plain) = unqualified(tree, node);
        match callable(tree, plain) {
            Some(("as", &[declaration, _options])) => pending.extend(members(tree, declaration)),
            Some(("/" | "//", &[name, _])) => {
                found.extend(
                    indicator(tree, plain).map(|key| (module.or(unqualified(tree, name).0), key)),
                );
            }
            // As in `:- table path(_, _, min).`
            Some((name, modes @ [_, ..])) if takes_modes && modes.iter().any(is_variable) => {
                found.push((module, Key::new(name, modes.len())))
            }
            _ => {}
        }
    }
    found
}

fn argument_kind(tree: &Clause<'_>, mode: NodeId) -> ArgumentKind {
    match (natural(tree, mode), atom(tree, mode)) {
        (Some(extra @ 0..=9), _) => ArgumentKind::Goal(extra),
        (_, Some("^")) => ArgumentKind::QuantifiedGoal,
        (_, Some("//")) => ArgumentKind::GrammarBody,
        _ => ArgumentKind::Data,
    }
}
