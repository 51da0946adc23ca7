//! The layout of a text, and fixes that have to fit into it.

use crate::analysis::program::{File, Role};
use crate::analysis::{Fix, Span};

/// The kind that the text uses.
pub fn line_end(text: &str) -> &'static str {
    match text.find(['\n', '\r']).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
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
pub fn block_start(text: &str, offset: usize) -> Option<usize> {
    let mut start = offset - indentation(text, offset)?.len();
    while let Some(above) = text[..start].strip_suffix('\n') {
        let line = above.rfind('\n').map_or(0, |at| at + 1);
        let comment = above[line..].trim_start().strip_prefix('%');
        // Queries and their answers belong to what is above them.
        if comment.is_none_or(|it| it.starts_with('@') || it.trim_start().starts_with("?-")) {
            break;
        }
        start = line;
    }
    Some(start)
}

/// The start of the next line, if only a comment follows the clause that ends at `offset`.
pub fn block_end(text: &str, offset: usize) -> Option<usize> {
    let rest = text[offset..].trim_start_matches([' ', '\t', '\r']);
    let length = rest
        .starts_with(['%', '\n'])
        .then(|| rest.find('\n').map_or(rest.len(), |at| at + 1));
    Some(text.len() - rest.len() + length.or(rest.is_empty().then_some(0))?)
}

/// Moves the lines of some clauses, with their comments, up to the line that starts at `target`.
pub fn moving_up(text: &str, title: &str, clauses: &Span, target: usize) -> Option<Fix> {
    let lines = block_start(text, clauses.start)?..block_end(text, clauses.end)?;
    let moved = text[lines.clone()].trim_end().to_owned() + line_end(text);
    Some(Fix::new(title, target..target, moved).and(lines, ""))
}

/// Adds a directive above the clause at `offset`.
pub fn declaring(text: &str, goal: &str, offset: usize) -> Fix {
    let at = block_start(text, offset).unwrap_or(offset);
    Fix::new(
        format!("Add `:- {goal}.`"),
        at..at,
        format!(":- {goal}.{}", line_end(text)),
    )
}

/// Adds an import below the directives that open the file, or else above its first clause.
pub fn importing(file: &File, library: &str, before: usize) -> Fix {
    let (text, goal) = (&*file.text, format!("use_module(library({library}))"));
    let first_broken = file
        .broken
        .first()
        .map_or(before, |it| it.error.clause.start.min(before));
    let items = file
        .items
        .iter()
        .filter(|it| !matches!(it.role, Role::Query(_)));
    let (mut first, mut header_end) = (first_broken, None);
    for item in items.take_while(|it| it.span.start <= first_broken) {
        let directive = text[item.span.clone()].trim_start_matches([':', '-', ' ', '\t']);
        let is_header = ["module(", "use_module(", "encoding("]
            .iter()
            .any(|it| directive.starts_with(it));
        if !is_header || item.span.end > before {
            first = item.span.start;
            break;
        }
        header_end = block_end(text, item.span.end);
    }
    let mut fix = declaring(text, &goal, first);
    match header_end {
        Some(end) => fix.edits[0].0 = end..end,
        None => fix.edits[0].1 += line_end(text),
    }
    fix
}
