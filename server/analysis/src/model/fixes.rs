//! The layout of a text, and fixes that have to fit into it.

use resolvent_grammar::{Node, NodeId, first_line_end, is_symbol_char, tokens};

use crate::analysis::program::{File, Item, Parsed, Role};
use crate::analysis::terms::{Key, callable, conjuncts, quoted};
use crate::analysis::{Fix, Span};

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The kind that the text uses.
pub fn line_end(text: &str) -> &'static str {
    first_line_end(text).unwrap_or("\n")
}

/// The blanks before `offset`, if nothing else precedes it on its line.
pub fn indentation(text: &str, offset: usize) -> Option<&str> {
    let before = text[..offset].trim_end_matches([' ', '\t', '\u{a0}']);
    (before.is_empty() || before.ends_with(['\n', '\r'])).then(|| &text[before.len()..offset])
}

/// The width of [`indentation`].
pub fn margin(text: &str, offset: usize) -> Option<usize> {
    let advance = |width: usize, blank| {
        if blank == '\t' {
            width / 8 * 8 + 8
        } else {
            width + 1
        }
    };
    Some(indentation(text, offset)?.chars().fold(0, advance))
}

pub fn has_blank_line(gap: &str) -> bool {
    let mut lines = gap.split_inclusive('\n').skip(1);
    lines.any(|line| line.ends_with('\n') && line.trim().is_empty())
}

/// What parts a new goal before `offset` from the one that is there.
pub fn goal_separator(text: &str, offset: usize) -> String {
    match indentation(text, offset) {
        Some(blanks) => format!(",{}{blanks}", line_end(text)),
        None => ", ".to_owned(),
    }
}

/// The start of the comment lines right above the clause at `offset`, or else of its line.
fn block_start(file: &File, offset: usize) -> Option<usize> {
    let text = &*file.text;
    let mut start = offset - indentation(text, offset)?.len();
    // A line within a block comment or a quoted text can start with `%` too.
    let gap = previous_end(file, offset);
    let comments: Vec<_> = tokens(&text[gap..offset]).collect();
    for span in comments.iter().rev().map(|it| it.span) {
        let (comment, below) = (&text[gap..][span.range()], &text[gap + span.end..start]);
        // Queries and their answers belong to what is above them.
        let is_prose = (comment.strip_prefix('%'))
            .is_some_and(|it| !it.starts_with('@') && !it.trim_start().starts_with("?-"));
        match indentation(text, gap + span.start) {
            Some(blanks) if is_prose && first_line_end(below) == Some(below) => {
                start = gap + span.start - blanks.len();
            }
            _ => break,
        }
    }
    Some(start)
}

/// Of the last clause before `offset`, whether or not it can be read.
fn previous_end(file: &File, offset: usize) -> usize {
    let items = &file.items[..file.items.partition_point(|it| it.span.start < offset)];
    let item = items.iter().rfind(|it| !is_in_comment(file, it));
    let count = (file.broken).partition_point(|it| it.error.clause.start < offset);
    let broken = file.broken[..count].last().map(|it| it.error.clause.end);
    let end = item.map(|it| it.span.end).max(broken);
    end.unwrap_or(0).min(offset)
}

fn is_in_comment(file: &File, item: &Item) -> bool {
    file.comment_at(item.span.start).is_some()
}

/// The start of the next line that holds no answer, if only a comment follows the clause that ends
/// at `offset`.
fn block_end(text: &str, offset: usize) -> Option<usize> {
    fn next_line(text: &str) -> &str {
        let rest = &text[text.find(LINE_ENDS).unwrap_or(text.len())..];
        &rest[first_line_end(rest).map_or(0, str::len)..]
    }
    let mut rest = text[offset..].trim_start_matches([' ', '\t']);
    if !rest.is_empty() && !rest.starts_with(['%', '\n', '\r']) {
        return None;
    }
    rest = next_line(rest);
    while rest.trim_start_matches([' ', '\t']).starts_with("%@") {
        rest = next_line(rest);
    }
    Some(text.len() - rest.len())
}

/// Where clauses are moved to.
pub enum Target {
    /// The clause that starts here.
    Above(usize),
    /// The clause that ends here.
    Below(usize),
}

/// Moves up the lines of some clauses of the predicate `key`, with their comments.
pub fn moving_up(file: &File, title: &str, key: &Key, clauses: &Span, to: Target) -> Option<Fix> {
    let text = &*file.text;
    let target = match to {
        Target::Above(start) => block_start(file, start)?,
        Target::Below(end) => block_end(text, end)?,
    };
    let lines = block_start(file, clauses.start)?..block_end(text, clauses.end)?;
    let first_broken = (file.broken).partition_point(|it| it.error.clause.start < target);
    let has_broken =
        (file.broken.get(first_broken)).is_some_and(|it| it.error.clause.start < lines.end);
    let items = &file.items[file.items.partition_point(|it| it.span.start < target)..];
    let mut on_the_way = items.iter().take_while(|it| it.span.start < lines.end);
    let is_safe = on_the_way.all(|item| match item.role {
        _ if is_in_comment(file, item) => true,
        _ if item.span.start >= lines.start => item.head.as_ref().is_some_and(|it| it.key == *key),
        Role::Clause => item
            .head
            .as_ref()
            .is_none_or(|it| !matches!(&*it.key.name, "term_expansion" | "goal_expansion")),
        Role::Directive => can_be_passed(file, item, key),
        Role::Query(_) => true,
    });
    (is_safe && !has_broken).then(|| {
        let moved = text[lines.clone()].trim_end().to_owned() + line_end(text);
        Fix::new(title, target..target, moved).and(lines, "")
    })
}

/// Any other directive may change how a clause is read, where it goes or whether it is loaded, or
/// may run with the clauses that it finds.
fn can_be_passed(file: &File, directive: &Item, key: &Key) -> bool {
    let Some(Parsed { tree, .. }) = &file.parse(directive) else {
        return false;
    };
    let Some((_, &[body])) = callable(tree, tree.root()) else {
        return false;
    };
    let is_named = |node| callable(tree, node).is_some_and(|(name, _)| name == &*key.name);
    conjuncts(tree, body)
        .into_iter()
        .all(|goal| match callable(tree, goal) {
            Some(("dynamic" | "discontiguous" | "multifile" | "table", [_])) => {
                !tree.nodes().any(is_named)
            }
            Some(("initialization", [_])) => true,
            _ => false,
        })
}

/// Declares a predicate `discontiguous` or the like, above the clause at `offset`.
pub fn declaring(
    file: &File,
    property: &str,
    key: &Key,
    is_nonterminal: bool,
    offset: usize,
) -> Fix {
    let (name, mut indicator) = (quoted(&key.name), key.spelled(is_nonterminal));
    let is_operator =
        (file.item_at(offset)).is_some_and(|it| it.syntax.operators.is_operator(&key.name));
    if is_operator || name.ends_with(is_symbol_char) {
        indicator.replace_range(..name.len(), &format!("({name})"));
    }
    adding_directive(file, &format!("{property} {indicator}"), offset)
}

fn adding_directive(file: &File, goal: &str, offset: usize) -> Fix {
    let at = block_start(file, offset).unwrap_or(offset);
    Fix::new(
        format!("Add `:- {goal}.`"),
        at..at,
        format!(":- {goal}.{}", line_end(&file.text)),
    )
}

/// Adds an import below the directives that open the file, or else above its first clause.
pub fn importing(file: &File, library: &str, before: usize) -> Fix {
    let (text, goal) = (&*file.text, format!("use_module(library({library}))"));
    let before = file.comment_at(before).map_or(before, |it| it.start);
    let first_broken = file
        .broken
        .first()
        .map_or(before, |it| it.error.clause.start.min(before));
    let items = file
        .clauses()
        .take_while(|it| it.span.start <= first_broken);
    let (mut first, mut header_end) = (first_broken, None);
    for item in items {
        let is_header = matches!(item.role, Role::Directive)
            && file.parse(item).is_some_and(|Parsed { tree, .. }| {
                let goal = callable(&tree, tree.root()).and_then(|it| callable(&tree, it.1[0]));
                matches!(goal, Some(("module" | "use_module" | "encoding", _)))
            });
        if !is_header || item.span.end > before {
            first = item.span.start;
            break;
        }
        header_end = block_end(text, item.span.end).filter(|&end| end <= before);
    }
    let mut fix = adding_directive(file, &goal, first);
    match header_end {
        Some(end) => fix.edits[0].0 = end..end,
        None => fix.edits[0].1 += line_end(text),
    }
    fix
}

/// Whether the name of a term stands as an operator, and so cannot just give way to another.
pub fn is_operator_form(parsed: &Parsed<'_>, node: NodeId) -> bool {
    let (tree, name) = (&parsed.tree, parsed.tree.name_span(node));
    let has_functor =
        tree.node_span(node).start == name.start && parsed.source[name.end..].starts_with('(');
    matches!(tree.node(node), Node::Compound { .. }) && !has_functor
}

/// Gives a goal or a head another name.
pub fn respelling(parsed: &Parsed<'_>, node: NodeId, name: &str) -> Option<Fix> {
    (!is_operator_form(parsed, node)).then(|| Fix::writing(parsed.name_span(node), &quoted(name)))
}
