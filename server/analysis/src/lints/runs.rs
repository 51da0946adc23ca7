//! Parts a file into runs of clauses, so that those which an edit cannot have affected are not
//! checked again.
//!
//! A run's *stamp* is a hash of all that the lints go by when they find nothing in it: its text, that
//! of the runs beside it, and the program's *shape*, which is what each name means.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::context::Scope;
use crate::model::program::{Imported, Item, Module, Program};

/// The shape of a program that is more than this many times as large as the file costs more than it saves.
const MAX_SIZE_RATIO: usize = 20;

/// Clauses of one predicate that follow each other, or else a single item.
pub(super) struct Run<'p> {
    pub items: &'p [Item],
    /// A run has a stamp only if it and its neighbours each hold a whole predicate as it is written.
    pub stamp: Option<u64>,
}

pub(super) fn runs(scope: Scope<'_>) -> Vec<Run<'_>> {
    let Scope { program, file } = scope;
    let groups = file
        .items
        .chunk_by(|a, b| a.head.is_some() && a.head == b.head);
    let mut runs: Vec<_> = groups.map(|items| Run { items, stamp: None }).collect();
    if file.items.iter().all(|it| it.tree.is_none())
        || program.size() > MAX_SIZE_RATIO * file.items.len()
    {
        return runs;
    }
    let (mut digests, mut end, mut digest) = (vec![Some(0)], 0, 0);
    for Run { items, .. } in &runs {
        let (first, start) = (&items[0], end);
        end = end.max(items[items.len() - 1].span.end);
        // A query in a comment does not part the clauses around it, so it carries the last digest on.
        let carried = if first.head.is_none() { digest } else { 0 };
        let style = (
            first.style.allows_singletons,
            first.style.allows_discontiguous,
        );
        digest = hash((
            carried,
            &file.text[start..end],
            first.syntax.fingerprint,
            style,
        ));
        digests.push((first.head.is_none() || is_whole(scope, items)).then_some(digest));
    }
    digests.push(Some(hash(&file.text[end..])));
    let shape = hash((shape_of(program), &file.module));
    for (run, digests) in runs.iter_mut().zip(digests.windows(3)) {
        run.stamp = (!digests.contains(&None)).then(|| hash((shape, digests)));
    }
    runs
}

fn is_whole(scope: Scope<'_>, clauses: &[Item]) -> bool {
    let (first, Scope { program, file }) = (&clauses[0], scope);
    let head = first.head.as_ref().filter(|it| it.module.is_none());
    let predicate = head.and_then(|it| program.modules.get(&file.module)?.predicates.get(&it.key));
    predicate
        .is_some_and(|it| it.clauses.len() == clauses.len() && it.clauses[0].1 == first.span.start)
        && !first.is_conditional
        && !program.may_rewrite(file, first)
}

fn shape_of(program: &Program) -> u64 {
    let Program {
        modules,
        made_at_run_time,
        declares_formats,
        quotation_syntaxes,
        declares_any_syntax,
        tables_anything,
        has_tests,
        libraries,
        // These excuse only a call that nothing defines, and a run with such a call is always checked.
        asserts_anything: _,
        excused_names: _,
        expansions: _,
        // No lint goes by these.
        files: _,
        indexes: _,
        defines_aliases: _,
    } = program;
    let modules = modules
        .iter()
        .map(|(name, module)| (name, shape_of_module(module)));
    let sets = [
        sum(modules),
        sum(made_at_run_time),
        sum(quotation_syntaxes),
        sum(libraries),
    ];
    hash((
        sets,
        declares_formats,
        declares_any_syntax,
        tables_anything,
        has_tests,
    ))
}

fn shape_of_module(module: &Module) -> u64 {
    let predicates = module.predicates.iter().map(|(key, it)| {
        let flags = [
            it.is_dynamic,
            it.is_nonterminal,
            it.is_tabled,
            it.is_multifile,
        ];
        (
            key,
            flags,
            it.declared_in.is_some(),
            it.clauses.len().min(2),
        )
    });
    let imports = module.imports.iter().map(|(key, imported)| match imported {
        Imported::Program(home, original) => (key, hash((home, original))),
        Imported::Library(description) => (key, hash(description.library)),
        Imported::Unsupported(_) | Imported::Unknown => (key, 0),
    });
    let declarations = [
        sum(&module.meta_arguments),
        sum(&module.transparent),
        sum(&module.redefined),
    ];
    let unknown = module.unknown.map(|it| it.name());
    hash((
        sum(predicates),
        sum(imports),
        declarations,
        &module.base,
        unknown,
        module.is_open,
    ))
}

/// A hash of some items that does not depend on their order.
fn sum(items: impl IntoIterator<Item = impl Hash>) -> u64 {
    // The hash of a last field is nearly linear, so each is scrambled before they are added.
    let scrambled = |item| hash(hash(item).swap_bytes());
    items.into_iter().map(scrambled).fold(0, u64::wrapping_add)
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
