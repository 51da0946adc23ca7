//! Clauses that loading refuses because of their heads.

use resolvent_core::describe;
use resolvent_grammar::{Node, NodeId, atom_needs_quotes};
use rustc_hash::FxHashMap;

use super::edits::is_operator_form;
use super::{Scope, Unit};
use crate::analysis::broken::with_lowercase_start;
use crate::analysis::navigation::mentions::takes_clause;
use crate::analysis::program::Role;
use crate::analysis::terms::{Key, Rule, indicator, members};
use crate::analysis::{Diagnostic, Fix, Span};

/// With more uses than this, renaming is left to the editor's own command.
const MAX_RENAMED: usize = 200;
/// Of a table of facts with a protected name, so many get the fix.
const MAX_FIXED: usize = 50;

#[derive(Default)]
pub struct Heads {
    redefinitions: Vec<(Key, Diagnostic)>,
}

impl Heads {
    pub(super) fn is_refused(&mut self, unit: &Unit<'_, '_>, found: &mut Vec<Diagnostic>) -> bool {
        if unit.scope.program.is_expanded {
            return false;
        }
        self.check_declarations(unit);
        let Some(rule) = &unit.rule else {
            let fault = matches!(unit.item.role, Role::Clause)
                .then(|| no_head(unit))
                .flatten();
            return fault.map(|fault| found.push(fault)).is_some();
        };
        if !is_protected(&rule.key) {
            return false;
        }
        let key = &rule.key;
        let start = unit.item.span.start;
        let acts = describe(&key.name, key.arity)
            .is_some_and(|it| it.summary.starts_with("Writes"))
            || matches!(
                &*key.name,
                "assertz"
                    | "asserta"
                    | "dynamic"
                    | "discontiguous"
                    | "initialization"
                    | "op"
                    | "set_prolog_flag"
                    | "halt"
                    | "nl"
            );
        let (advice, fix) = match rule.body {
            None if acts => (
                "to run it when the file is loaded, put `:-` before it".to_owned(),
                Some(Fix::new("Add `:-`", start..start, ":- ")),
            ),
            _ if rule.is_grammar => (
                format!(
                    "the rule for `{}` would define it, so it needs another name",
                    key.spelled(true)
                ),
                None,
            ),
            _ if atom_needs_quotes(&key.name) || !key.name.starts_with(char::is_alphabetic) => (
                "a head names a predicate of your own, as in `age(tom, 7)`".to_owned(),
                None,
            ),
            _ => ("give your predicate another name".to_owned(), None),
        };
        self.refuse(key, unit.parsed.name_span(rule.head), &advice, fix);
        true
    }

    fn check_declarations(&mut self, unit: &Unit<'_, '_>) {
        for (.., arguments) in unit.goals(|name| matches!(name, "dynamic" | "discontiguous")) {
            if let &[declared] = arguments {
                for node in members(unit.tree, declared) {
                    if let Some(key) = indicator(unit.tree, node).filter(is_protected) {
                        self.refuse(
                            &key,
                            unit.parsed.span(node),
                            "give your predicate another name",
                            None,
                        );
                    }
                }
            }
        }
    }

    fn refuse(&mut self, key: &Key, span: Span, advice: &str, fix: Option<Fix>) {
        let message = format!("`{key}` is built in, and cannot be changed; {advice}");
        let diagnostic = Diagnostic::error(span, "redefines-builtin", message).with(fix);
        self.redefinitions.push((key.clone(), diagnostic));
    }

    pub(super) fn finish(self, scope: Scope<'_>) -> Vec<Diagnostic> {
        let mut renamings = FxHashMap::default();
        let complete = |(index, (key, diagnostic)): (usize, (Key, Diagnostic))| {
            if index >= MAX_FIXED || !diagnostic.fixes.is_empty() {
                return diagnostic;
            }
            let renaming = renamings
                .entry(key)
                .or_insert_with_key(|key| renaming(scope, key));
            diagnostic.with(renaming.clone())
        };
        self.redefinitions
            .into_iter()
            .enumerate()
            .map(complete)
            .collect()
    }
}

pub fn is_protected(key: &Key) -> bool {
    describe(&key.name, key.arity).is_some_and(|description| description.protected)
}

/// Whoever defines a predicate means that one wherever the file calls it.
fn renaming(scope: Scope<'_>, key: &Key) -> Option<Fix> {
    let name = format!("my_{}", key.name);
    let mut edits = Vec::new();
    let mentions = |span: &Span| scope.text()[span.clone()].contains(&*key.name);
    for item in scope.file.items.iter().filter(|it| mentions(&it.span)) {
        let parsed = scope.file.parse(item)?;
        let unit = Unit::new(scope, item, &parsed);
        let head = unit
            .rule
            .iter()
            .filter(|it| it.key == *key)
            .map(|it| it.head);
        let calls = unit
            .calls
            .iter()
            .filter(|it| it.key == *key && it.module == scope.file.module)
            .map(|it| it.node);
        let stored = unit.goals(takes_clause).filter_map(|(.., arguments)| {
            let rule = Rule::new(unit.tree, *arguments.first()?)?;
            (rule.key == *key && rule.module.is_none()).then_some(rule.head)
        });
        // Elsewhere, `name/2` is data.
        let is_directive = matches!(item.role, Role::Directive);
        let indicators = unit.tree.nodes().filter(|&it| {
            is_directive
                && matches!(
                    unit.tree.node(it),
                    Node::Compound {
                        name: "/" | "//",
                        ..
                    }
                )
                && indicator(unit.tree, it).as_ref() == Some(key)
        });
        for node in head
            .chain(calls)
            .chain(stored)
            .chain(indicators.map(|it| unit.arguments(it)[0]))
        {
            if is_operator_form(&parsed, node) || edits.len() == MAX_RENAMED {
                return None;
            }
            edits.push((parsed.name_span(node), name.clone()));
        }
    }
    let new = Key::new(&name, key.arity);
    let is_free = !atom_needs_quotes(&name)
        && scope.predicate(&new).is_none()
        && !scope.program.made_at_run_time.contains(&new);
    is_free.then(|| Fix {
        title: format!("Rename to `{name}` in this file"),
        edits,
    })
}

fn no_head(unit: &Unit<'_, '_>) -> Option<Diagnostic> {
    let root = unit.tree.root();
    let head: NodeId = match unit.tree.node(root) {
        Node::Compound {
            name: ":-" | "-->",
            arguments: &[head, _],
        } => head,
        _ => root,
    };
    let (span, shown) = (unit.parsed.span(head), unit.show(head));
    match unit.tree.node(head) {
        Node::Variable(name) => {
            let message = format!(
                "`{shown}` is a variable, so it cannot name a predicate; start the name with a lowercase letter"
            );
            let name = match name.contains(char::is_lowercase) {
                true => with_lowercase_start(name),
                false => name.to_lowercase(),
            };
            let fix = name
                .starts_with(char::is_lowercase)
                .then(|| Fix::writing(span.clone(), &name));
            Some(Diagnostic::error(span, "uppercase-predicate", message).with(fix))
        }
        Node::Number(_) | Node::DoubleQuoted(_) => {
            let message =
                format!("a clause starts with the name of a predicate, and `{shown}` is none");
            Some(Diagnostic::error(span, "syntax", message))
        }
        _ => None,
    }
}
