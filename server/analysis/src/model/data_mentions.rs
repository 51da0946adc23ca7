//! Where a program has a name as data and not as a goal. Such a term may become a clause.

use memchr::memmem::Finder;
use resolvent_grammar::{NodeId, is_alphanumeric_char};

use super::calls::calls;
use super::program::{File, Item, Parsed, Program};
use super::terms::callable;

/// Whether some item has a term of this name that it does not call, and that `accepts`.
/// `is_searched` chooses the items by the index of their file. Only those whose text has the name
/// are parsed.
pub fn is_mentioned(
    program: &Program,
    name: &str,
    is_searched: &dyn Fn(usize, &Item) -> bool,
    accepts: &dyn Fn(usize, &Item, &Parsed<'_>, NodeId) -> bool,
) -> bool {
    let finder = Finder::new(name);
    for (index, file) in program.files.iter().enumerate() {
        let mut searched_until = 0;
        for start in finder.find_iter(file.text.as_bytes()) {
            if start < searched_until || !is_whole_word(&file.text, start, name) {
                continue;
            }
            let Some(item) = item_around(file, start) else {
                continue;
            };
            searched_until = item.span.end;
            let Some(parsed) = is_searched(index, item).then(|| file.parse(item)).flatten() else {
                continue;
            };
            let tree = &parsed.tree;
            let mut called: Vec<_> = calls(program, &file.module, &item.role, tree);
            called.retain(|call| *call.key.name == *name);
            let is_data = |&node: &NodeId| {
                callable(tree, node).is_some_and(|(own, _)| own == name)
                    && called.iter().all(|call| call.node != node)
            };
            if (tree.nodes().filter(is_data)).any(|node| accepts(index, item, &parsed, node)) {
                return true;
            }
        }
    }
    false
}

fn is_whole_word(text: &str, start: usize, name: &str) -> bool {
    let is_word = !name.is_empty() && name.chars().all(is_alphanumeric_char);
    !is_word
        || !text[..start].ends_with(is_alphanumeric_char)
            && !text[start + name.len()..].starts_with(is_alphanumeric_char)
}

fn item_around(file: &File, offset: usize) -> Option<&Item> {
    let before = &file.items[..file.items.partition_point(|it| it.span.start <= offset)];
    // A query in a comment may lie within a clause.
    before.iter().rev().take(8).find(|it| offset < it.span.end)
}
