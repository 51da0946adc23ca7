//! Data that has the name of a predicate. Only a run could tell whether it comes to be called.

use rustc_hash::FxHashSet;

use super::Place;
use super::mentions::Mentions;
use super::references::Group;
use crate::analysis::program::Role;
use crate::analysis::terms::{Key, callable};

/// The terms in these programs that would call `key` if they were given enough arguments.
pub(super) fn lookalikes(groups: &[Group], key: &Key) -> Vec<Place> {
    let (mut met, mut found) = (FxHashSet::default(), Vec::new());
    for Group { program, .. } in groups {
        let mut finder = Mentions::new(program, Some(&key.name));
        for file in program.files.iter().filter(|it| met.insert(&it.path)) {
            // A directive names modules, files and operators, and is read for its goals already.
            let items = file
                .items
                .iter()
                .filter(|it| !matches!(it.role, Role::Directive));
            for item in items.filter(|it| file.text[it.span.clone()].contains(&*key.name)) {
                let Some(parsed) = file.parse(item) else {
                    continue;
                };
                let mentions = finder.in_item(file, item).into_iter();
                let named: FxHashSet<_> = mentions.map(|it| it.span).collect();
                let fits = |&node: &_| {
                    callable(&parsed.tree, node)
                        .is_some_and(|(name, given)| *name == *key.name && given.len() <= key.arity)
                };
                let spans = parsed
                    .tree
                    .nodes()
                    .filter(fits)
                    .map(|it| parsed.name_span(it));
                found.extend(
                    spans
                        .filter(|it| !named.contains(it))
                        .map(|it| Place::new(file, it)),
                );
            }
        }
    }
    found.sort_by(|a, b| (&a.path, a.span.start).cmp(&(&b.path, b.span.start)));
    found
}
