//! Variables that occur once, and `not` as an operator.

use resolvent_grammar::{Node, NodeId};

use super::Diagnostic;
use super::program::{File, Parsed, Role};
use super::terms::{atom, callable, members};

pub fn check(file: &File) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    let mut warns = true;
    for item in &file.items {
        let is_query = matches!(item.role, Role::Query(_));
        let Some(parsed) = file.parse(item) else {
            continue;
        };
        let tree = &parsed.tree;
        let base = parsed.span(tree.root()).start - tree.node_span(tree.root()).start;
        diagnostics.extend(tree.nonstandard_nots().iter().map(|not| {
            let message = "`not` is not an operator in standard Prolog; write `\\+` in its place";
            let span = base + not.start..base + not.end;
            Diagnostic::warning(span, "nonstandard-operator", message)
        }));
        if warns && !is_query {
            diagnostics.extend(
                tree.singletons()
                    .into_iter()
                    .map(|it| singleton(&parsed, it)),
            );
        }
        for node in tree
            .nodes()
            .filter(|_| matches!(item.role, Role::Directive))
        {
            let Some(("style_check", &[checks])) = callable(tree, node) else {
                continue;
            };
            for check in members(tree, checks) {
                if let Some((sign, &[name])) = callable(tree, check)
                    && atom(tree, name) == Some("singleton")
                {
                    warns = sign != "-";
                }
            }
        }
    }
    diagnostics
}

fn singleton(parsed: &Parsed<'_>, node: NodeId) -> Diagnostic {
    let (tree, span, name) = (&parsed.tree, parsed.span(node), parsed.text(node));
    let others = tree.nodes().filter_map(|other| match tree.node(other) {
        Node::Variable(other) if other != name && !other.starts_with('_') => Some(other),
        _ => None,
    });
    // `Xs` and `Xs1` are two variables, not two spellings of one.
    let stem = |name: &str| {
        name.trim_end_matches(|last: char| last.is_ascii_digit() || last == 's')
            .to_owned()
    };
    let advice = match super::undefined::nearest(
        name,
        others.take(200).filter(|other| stem(other) != stem(name)),
    ) {
        Some(other) => format!("did you mean `{other}`?"),
        None => "if that is meant, write `_` in its place".to_owned(),
    };
    Diagnostic::warning(
        span,
        "singleton",
        format!("`{name}` occurs only once in this clause; {advice}"),
    )
}
