//! Periods that are read as the dot of a dict, but cannot work as one. Most of them are typing
//! mistakes, as in `p(X.Y)` and `p(X) :- X = Y.p(a).`

use resolvent_grammar::{Code, Node, NodeId, Notation};
use rustc_hash::{FxHashMap, FxHashSet};

use super::context::{ItemContext, MAX_PER_CLAUSE};
use super::term_shapes::variable;
use crate::model::diagnostic::{Diagnostic, Fix};
use crate::model::notations::is_built_in_function;
use crate::model::terms::{Key, callable};

pub(super) fn check(context: &ItemContext<'_, '_>, found: &mut Vec<Diagnostic>) {
    let tree = context.tree;
    if !tree.uses(Notation::Access) || context.is_rewritten {
        return;
    }
    let own_head = (context.rule.as_ref()).and_then(|rule| rule.is_function.then_some(rule.head));
    let accesses = || (tree.written_as(Notation::Access)).filter(|it| Some(it.1[1]) != own_head);
    let dicts: FxHashSet<NodeId> = accesses().map(|it| it.1[0]).collect();
    // The head is unified before any of its accesses runs, so all of it counts as coming first.
    let head_end = context
        .rule
        .as_ref()
        .map_or(0, |rule| tree.node_span(rule.head).end);
    let mut first_uses = FxHashMap::default();
    for node in tree.nodes().filter(|node| !dicts.contains(node)) {
        if let Some(name) = variable(tree, node) {
            first_uses.entry(name).or_insert(tree.node_span(node).start);
        }
    }
    let fault = |(access, sides): (NodeId, &[NodeId])| {
        let start = tree.node_span(access).start.max(head_end);
        match variable(tree, sides[0]) {
            Some(name) if first_uses.get(name).is_none_or(|&first| first > start) => {
                Some(unbound_dict(context, access, name, sides[1]))
            }
            _ => undefined_function(context, access, sides[1]),
        }
    };
    found.extend(accesses().filter_map(fault).take(MAX_PER_CLAUSE));
}

fn unbound_dict(
    context: &ItemContext<'_, '_>,
    access: NodeId,
    name: &str,
    key: NodeId,
) -> Diagnostic {
    let message = format!(
        "`{}` looks into the dict `{name}` before its goal runs, and `{name}` has no value by then",
        context.show(access)
    );
    let comma = variable(context.tree, key)
        .map(|_| Fix::new("Write a comma", context.parsed.name_span(access), ", "));
    Diagnostic::new(context.parsed.span(access), Code::DictAccess, message).with_fixes(comma)
}

fn undefined_function(
    context: &ItemContext<'_, '_>,
    access: NodeId,
    function: NodeId,
) -> Option<Diagnostic> {
    let (tree, program) = (context.tree, context.scope.program);
    let (name, arguments) = callable(tree, function)
        .filter(|_| matches!(tree.node(function), Node::Compound { .. }))?;
    let key = Key::new(name, arguments.len() + 2);
    let is_defined = is_built_in_function(&key)
        || program.modules.values().any(|module| module.is_open)
        || program.may_generate(name)
        || program.made_at_run_time.contains(&key)
        || (program.modules.values()).any(|module| module.predicates.contains_key(&key));
    // A module that this file does not load may define the function, unless the name is one of the
    // file's own predicates, whose next clause has begun too early.
    let starts_clause = context
        .scope
        .predicate(&Key::new(name, arguments.len()))
        .is_some();
    (!is_defined && starts_clause).then(|| {
        let dot = context.parsed.name_span(access);
        let message = format!(
            "this period calls `{name}` as a function on a dict; it ends the clause only if a space or a new line follows it"
        );
        Diagnostic::new(dot.clone(), Code::DictAccess, message).with_fixes([Fix::new("Add a space", dot, ". ")])
    })
}
