//! Calls of predicates that nothing defines. A false alarm is worse than a miss, so whatever might
//! define one excuses it.

use std::cell::OnceCell;

use resolvent_core::{describe, descriptions};
use resolvent_grammar::Clause;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Diagnostic;
use super::broken::with_lowercase_start;
use super::calls::{Call, calls};
use super::imports::Import;
use super::program::{File, Program, Resolution, Role, USER};
use super::terms::{Key, callable, conjuncts};

pub fn check(program: &Program, file: &File) -> Vec<Diagnostic> {
    if program.is_open {
        return Vec::new();
    }
    let data = OnceCell::new();
    let is_excused = |call: &Call<'_>| {
        call.may_be_missing
            || program.made_at_run_time.contains(&call.key)
            || program
                .excused_names
                .contains(&with_lowercase_start(&call.key.name))
            || (program.asserts_anything
                && data
                    .get_or_init(|| data_functors(program))
                    .contains(&call.key))
    };
    let mut explanations = FxHashMap::default();
    let mut diagnostics = Vec::new();
    for item in file.items.iter().filter(|item| !item.is_conditional) {
        let Some(parsed) = file.parse(item) else {
            continue;
        };
        if matches!(item.role, Role::Query(_)) && loads_a_file(&parsed.tree) {
            continue;
        }
        for call in calls(program, &file.module, &item.role, &parsed.tree) {
            if !matches!(program.resolve(call.module, &call.key), Resolution::Unknown)
                || is_excused(&call)
            {
                continue;
            }
            let (code, message) = explanations
                .entry((
                    call.key.clone(),
                    call.is_nonterminal,
                    call.module.to_owned(),
                ))
                .or_insert_with(|| explain(program, &call));
            diagnostics.push(Diagnostic::warning(
                parsed.name_span(call.node),
                code,
                message.clone(),
            ));
        }
    }
    diagnostics
}

/// What a query loads is there for that query alone.
fn loads_a_file(query: &Clause<'_>) -> bool {
    conjuncts(query, query.root())
        .into_iter()
        .any(|goal| !Import::all(0, query, goal, 0).is_empty())
}

/// The terms that the program mentions without calling them, and so might hand to `assertz/1`.
fn data_functors(program: &Program) -> FxHashSet<Key> {
    let mut functors = FxHashSet::default();
    for file in &program.files {
        for (item, parsed) in file
            .items
            .iter()
            .filter_map(|item| Some((item, file.parse(item)?)))
        {
            let called: FxHashSet<_> = calls(program, &file.module, &item.role, &parsed.tree)
                .iter()
                .map(|call| call.node)
                .collect();
            let data = parsed.tree.nodes().filter(|node| !called.contains(node));
            for (name, arguments) in data.filter_map(|node| callable(&parsed.tree, node)) {
                // `=..` can give an atom any arguments.
                let arities = if arguments.is_empty() {
                    0..=8
                } else {
                    arguments.len()..=arguments.len()
                };
                functors.extend(arities.map(|arity| Key::new(name, arity)));
            }
        }
    }
    functors
}

fn explain(program: &Program, call: &Call<'_>) -> (&'static str, String) {
    let Key { name, arity } = &call.key;
    let missing = format!("`{}` is not defined", call.key.spelled(call.is_nonterminal));
    let mut own: Vec<&Key> = [call.module, USER]
        .into_iter()
        .filter_map(|module| program.modules.get(module))
        .flat_map(|module| module.predicates.keys().chain(module.imports.keys()))
        .chain(&program.made_at_run_time)
        .filter(|&key| *key != call.key && (key.name == *name || key.arity == *arity))
        .collect();
    own.sort();
    own.dedup();
    let provided = || {
        descriptions()
            .iter()
            .filter(|description| program.can_see(description))
            .filter(|description| (description.name, description.arity) != (&**name, *arity))
    };
    let spell = |key: &Key| {
        let is_nonterminal = match program.resolve(call.module, key) {
            Resolution::User { predicate, .. } => predicate.is_nonterminal,
            _ => false,
        };
        format!("`{}`", key.spelled(is_nonterminal))
    };
    let other_arities = |others: Vec<String>| {
        let (last, rest) = others.split_last()?;
        let list = if rest.is_empty() {
            format!("{last} is")
        } else {
            format!("{} and {last} are", rest.join(", "))
        };
        Some((
            "wrong-arity",
            format!("{missing}, but {list}; check the number of arguments"),
        ))
    };

    if let Some(found) = other_arities(
        own.iter()
            .filter(|key| key.name == *name)
            .map(|key| spell(key))
            .collect(),
    ) {
        return found;
    }
    if let Some(library) = describe(name, *arity)
        .filter(|description| description.needs_import)
        .and_then(|description| description.library)
    {
        return (
            "undefined",
            format!("{missing}; import it with `:- use_module(library({library})).`"),
        );
    }
    let homes = program
        .modules
        .iter()
        .filter(|(_, module)| module.predicates.contains_key(&call.key));
    if let Some((home, module)) = homes.min_by_key(|(home, _)| *home) {
        let reason = if module.exports.contains(&call.key) {
            "it is not imported from"
        } else {
            "it is private to"
        };
        return (
            "undefined",
            format!("{missing} here; {reason} the module `{home}`"),
        );
    }
    let namesakes = provided()
        .filter(|it| it.name == &**name)
        .map(|it| spell(&Key::new(it.name, it.arity)));
    if let Some(found) = other_arities(namesakes.collect()) {
        return found;
    }
    let near = nearest(name, own.iter().map(|key| &*key.name)).or_else(|| {
        nearest(
            name,
            provided().filter(|it| it.arity == *arity).map(|it| it.name),
        )
    });
    match near {
        Some(near) => (
            "undefined",
            format!(
                "{missing}; did you mean {}?",
                spell(&Key::new(near, *arity))
            ),
        ),
        None => ("undefined", missing),
    }
}

/// The candidate that `name` is most likely a misspelling of, if any is close enough.
pub fn nearest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let tolerance = match name.chars().count() {
        0..=2 | 100.. => return None,
        3..=6 => 1,
        _ => 2,
    };
    let name = name.to_lowercase();
    candidates
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= 2 * tolerance)
        .map(|candidate| {
            (
                strsim::osa_distance(&name, &candidate.to_lowercase()),
                candidate,
            )
        })
        .filter(|&(distance, _)| distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}
