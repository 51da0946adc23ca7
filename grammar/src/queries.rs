//! The queries of a source file: which `?-` clauses are really directives, and which comments hold
//! queries.

use crate::characters::{is_blank, is_layout, is_line_end};
use crate::{Clause, Node, Operators, Reader, Span};

/// A query that stands in a comment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CommentQuery {
    /// From `?-` to the period.
    pub span: Span,
    /// The goal, without the period.
    pub goal: Span,
    /// The source of the goal, with spaces for the comment marks of its later lines. Offset `i` in
    /// it is offset `goal.start + i` in the file.
    pub text: String,
}

/// Whether `clause` is a `?- Goal` that only declares, and so counts as a directive.
pub fn is_declaration(clause: &Clause<'_>) -> bool {
    let Node::Compound {
        name: "?-",
        arguments: &[goal],
    } = clause.node(clause.root())
    else {
        return false;
    };
    let mut goals = vec![goal];
    while let Some(goal) = goals.pop() {
        match clause.node(goal) {
            Node::Compound {
                name: ",",
                arguments: &[left, right],
            } => goals.extend([left, right]),
            Node::Compound {
                name: ":",
                arguments: &[_, goal],
            } => goals.push(goal),
            Node::Compound { name, arguments } if declares(name, arguments.len()) => {}
            Node::List { .. } => {}
            _ => return false,
        }
    }
    true
}

fn declares(name: &str, arity: usize) -> bool {
    match name {
        "op" | "create_prolog_flag" => arity == 3,
        "module" | "set_prolog_flag" | "char_conversion" => arity == 2,
        "use_module" | "reexport" | "autoload" | "load_files" | "dynamic" | "initialization" => {
            matches!(arity, 1 | 2)
        }
        "consult" | "reconsult" | "ensure_loaded" | "include" | "discontiguous" | "multifile"
        | "table" | "meta_predicate" | "module_transparent" | "public" | "style_check"
        | "encoding" => arity == 1,
        _ => false,
    }
}

/// The queries in the `comments` of `text`: after `% ?-`, and in SWISH `/** <examples>` blocks.
pub fn queries_in_comments(
    text: &str,
    comments: &[Span],
    operators: &Operators,
) -> Vec<CommentQuery> {
    let mut queries = Vec::new();
    let is_line_comment = |comment: &Span| {
        text[comment.range()].starts_with('%') && !text[comment.range()].starts_with("%@")
    };
    let continues = |above: &Span, below: &Span| {
        is_line_comment(above)
            && is_line_comment(below)
            && matches!(
                text[above.end..below.start].trim_matches(is_blank),
                "\n" | "\r\n" | "\r"
            )
    };
    for group in comments.chunk_by(continues) {
        let (first, last) = (group[0], group[group.len() - 1]);
        let source = &text[first.start..last.end];
        if !source.contains("?-") {
            continue;
        }
        if is_line_comment(&first) {
            find_queries(&without_marks(source), first.start, operators, &mut queries);
        } else if let Some(examples) = examples(source) {
            find_queries(
                examples,
                last.end - "*/".len() - examples.len(),
                operators,
                &mut queries,
            );
        }
    }
    queries
}

fn examples(comment: &str) -> Option<&str> {
    comment
        .strip_prefix("/**")?
        .trim_start_matches(is_layout)
        .strip_prefix("<examples>")?
        .strip_suffix("*/")
}

/// Line comments with a space in place of each leading `%`.
fn without_marks(comments: &str) -> String {
    let mut code = String::with_capacity(comments.len());
    for line in comments.split_inclusive(is_line_end) {
        let marked = line.trim_start_matches(is_blank);
        let content = marked.trim_start_matches('%');
        code.push_str(&line[..line.len() - marked.len()]);
        code.extend(std::iter::repeat_n(' ', marked.len() - content.len()));
        code.push_str(content);
    }
    code
}

/// Reads a query from each line of `code` that starts with `?-`. `code` is at `base` in the file.
fn find_queries(code: &str, base: usize, operators: &Operators, queries: &mut Vec<CommentQuery>) {
    let starts: Vec<usize> = code
        .match_indices("?-")
        .map(|(at, _)| at)
        .filter(|&at| {
            code[..at]
                .trim_end_matches(is_blank)
                .chars()
                .next_back()
                .is_none_or(is_line_end)
        })
        .collect();
    for (index, &start) in starts.iter().enumerate() {
        // A query ends before the next one starts, so a broken query does not hide the next.
        let code = &code[..starts.get(index + 1).copied().unwrap_or(code.len())];
        let mut next = Some(start);
        while let Some(query) = next.and_then(|start| read_query(code, start, base, operators)) {
            let end = query.span.end - base;
            let rest = code[end..].trim_start_matches(is_blank);
            next = rest.starts_with("?-").then_some(code.len() - rest.len());
            queries.push(query);
        }
    }
}

fn read_query(
    code: &str,
    start: usize,
    base: usize,
    operators: &Operators,
) -> Option<CommentQuery> {
    let clause = Reader::at(code, start + "?-".len())
        .next_clause(operators)?
        .ok()?;
    let Span {
        start: goal_start,
        end,
    } = clause.span();
    let goal = &code[goal_start..end - 1];
    // Layout before the period is dropped, unless it belongs to the goal as in `0' .`.
    let term_length = clause.node_span(clause.root()).end - goal_start;
    let goal = &goal[..goal.trim_end_matches(is_layout).len().max(term_length)];
    Some(CommentQuery {
        span: Span::new(base + start, base + end),
        goal: Span::new(base + goal_start, base + goal_start + goal.len()),
        text: goal.to_owned(),
    })
}
