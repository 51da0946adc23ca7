//! Clauses that can be read although their `:-` or `-->` is missing, or is not the one that is meant.

use resolvent_grammar::{Node, NodeId, is_symbol_char};

use super::Unit;
use super::edits::margin;
use super::heads::is_protected;
use crate::analysis::program::Resolution;
use crate::analysis::terms::{Key, callable, conjuncts, indicator, members};
use crate::analysis::{Diagnostic, Fix, Span};

/// `p(X) : - q(X).` and `s -> np, vp.`
pub(super) fn misspelled_neck(unit: &Unit<'_, '_>) -> Option<Diagnostic> {
    let (tree, text) = (unit.tree, unit.scope.text());
    let mut head = tree.root();
    while let Node::Compound {
        name,
        arguments: &[left, _],
    } = tree.node(head)
        && tree.name_span(head).start > tree.node_span(head).start
    {
        if matches!(name, ":-" | "-->" | "=>") {
            return None;
        }
        head = left;
    }
    let (name, arguments) = callable(tree, head).filter(|_| head != tree.root())?;
    let rest = text[unit.parsed.span(head).end..].trim_start();
    let is_head =
        margin(text, unit.item.span.start) == Some(0) && name.starts_with(char::is_alphabetic);
    let wrong = [";-", ": -", ":=", ":", "->", "-"]
        .into_iter()
        .find(|wrong| is_head && rest.starts_with(wrong))?;
    // `module:fact.` is as it should be, and an operator that starts alike is the program's own.
    let is_longer = rest[wrong.len()..].starts_with(is_symbol_char);
    let is_meant = match wrong {
        ":" => arguments.is_empty() && !unit.is_only_a_goal(),
        // A program may well keep a table of such facts.
        ":=" | "-" => !unit.is_only_a_goal() && !is_lone_rule(unit, head),
        _ => false,
    };
    if is_longer || is_meant {
        return None;
    }
    let span: Span = text.len() - rest.len()..text.len() - rest.len() + wrong.len();
    let (right, message) = match wrong {
        "->" => (
            "-->",
            "Prolog writes `-->` in a grammar rule and `Head :- Body` in others, not `->`".into(),
        ),
        _ => (
            ":-",
            format!("Prolog writes `:-` between a head and its body, not `{wrong}`"),
        ),
    };
    Some(
        Diagnostic::error(span.clone(), "operator-spelling", message)
            .with([Fix::writing(span, right)]),
    )
}

/// Whether the fact is the only one of its operator, and has a head on its left and a goal on its right.
fn is_lone_rule(unit: &Unit<'_, '_>, head: NodeId) -> bool {
    let Some(rule) = &unit.rule else {
        return false;
    };
    let is_lone = unit
        .scope
        .predicate(&rule.key)
        .is_some_and(|it| it.clauses.len() == 1 && it.declared_in.is_none());
    let is_known = |node| {
        callable(unit.tree, node)
            .is_some_and(|(name, it)| is_defined(unit, &Key::new(name, it.len())))
    };
    let &[_, body] = unit.arguments(rule.head) else {
        return false;
    };
    let is_laid_out = margin(unit.scope.text(), unit.parsed.span(body).start) > Some(0);
    is_lone && (is_known(head) || is_laid_out) && is_known(body)
}

/// `s :- np, vp.` among grammar rules.
pub(super) fn plain_neck_in_grammar(unit: &Unit<'_, '_>) -> Option<Diagnostic> {
    let (tree, rule) = (unit.tree, unit.own_rule()?);
    let (":-", &[_, body]) = callable(tree, tree.root())? else {
        return None;
    };
    let is_nonterminal = |key: &Key| {
        let longer = Key::new(&key.name, key.arity + 2);
        unit.scope
            .predicate(&longer)
            .is_some_and(|it| it.is_nonterminal)
    };
    let is_terminal = |&it: &NodeId| {
        matches!(
            tree.node(it),
            Node::List { .. } | Node::DoubleQuoted(_) | Node::Atom("[]")
        )
    };
    let is_unknown = |key: &Key| !is_defined(unit, key);
    let keys = || unit.calls.iter().map(|it| &it.key);
    let fits = |key: &Key| {
        matches!(&*key.name, "!" | "{}" | "." | "[]")
            || *key == rule.key
            || is_unknown(key) && is_nonterminal(key)
    };
    if !keys().all(fits) || unit.scope.program.is_open {
        return None;
    }
    // As a goal, a list loads files. And `main :- greeting.` more likely lacks `phrase/2`.
    let has_terminal = conjuncts(tree, body).iter().any(is_terminal);
    let unknown = keys().filter(|it| is_unknown(it)).count();
    let signs = usize::from(has_terminal) + usize::from(is_nonterminal(&rule.key)) + unknown;
    if signs < 2 || !has_terminal && unknown == 0 {
        return None;
    }
    let neck = unit.parsed.name_span(tree.root());
    let message = "this body is that of a grammar rule, which has `-->` in place of `:-`";
    Some(Diagnostic::warning(neck.clone(), "wrong-neck", message).with([Fix::writing(neck, "-->")]))
}

/// `use_module(library(lists)).` defines a predicate, and loads nothing.
pub(super) fn bare_directive(unit: &Unit<'_, '_>) -> Option<Diagnostic> {
    let (tree, rule) = (unit.tree, unit.own_rule().filter(|it| it.body.is_none())?);
    let is_library = |node| matches!(callable(tree, node), Some(("library", [_])));
    let are_indicators = |node| {
        let members = members(tree, node);
        !members.is_empty() && members.iter().all(|&it| indicator(tree, it).is_some())
    };
    let is_first = || unit.scope.file.clauses().next().map(|it| &it.span) == Some(&unit.item.span);
    let is_directive = match callable(tree, rule.head)? {
        ("use_module" | "ensure_loaded", &[file, ..]) => is_library(file),
        ("module", &[_, exports]) => is_first() && are_indicators(exports),
        ("table" | "dynamic" | "discontiguous", &[declared]) => are_indicators(declared),
        ("begin_tests" | "end_tests", [_]) => true,
        _ => false,
    };
    let is_own = || {
        unit.scope
            .predicate(&rule.key)
            .is_some_and(|it| it.declared_in.is_some())
    };
    if !is_directive || is_protected(&rule.key) || is_own() {
        return None;
    }
    let (start, name) = (unit.item.span.start, unit.parsed.name_span(rule.head));
    let message = format!(
        "this is a fact for `{}`, and declares nothing; a directive starts with `:-`",
        rule.key
    );
    Some(
        Diagnostic::warning(name, "wrong-neck", message).with([Fix::new(
            "Add `:-`",
            start..start,
            ":- ",
        )]),
    )
}

fn is_defined(unit: &Unit<'_, '_>, key: &Key) -> bool {
    let resolution = unit.scope.program.resolve(&unit.scope.file.module, key);
    !matches!(resolution, Resolution::Unknown)
}
