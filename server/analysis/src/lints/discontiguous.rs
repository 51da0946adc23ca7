//! Clauses of one predicate that do not stand together.

use resolvent_grammar::Warning;
use rustc_hash::FxHashMap;

use super::context::{ItemContext, Scope};
use super::stray_clauses::is_misspelling;
use crate::model::diagnostic::{Diagnostic, Fix};
use crate::model::fixes::{Destination, declaration_fix, is_operator_form, move_up_fix};
use crate::model::span::Span;
use crate::model::terms::{Key, callable, quoted};

/// The most runs in a file that get the fix that moves them. Working out a move looks at every item
/// that it passes.
const MAX_MOVED: usize = 200;

#[derive(Default)]
pub struct Discontiguous {
    runs: Vec<Run>,
    /// The number of the current unit of tests, or 0 outside one. Each unit is a module of its own.
    test_unit: usize,
    test_units: usize,
}

/// Clauses of one predicate that follow each other.
struct Run {
    /// The predicate, with the number of its unit of tests. `None` is for a predicate of another
    /// module.
    predicate: Option<(Key, usize)>,
    span: Span,
    first_head: Span,
    /// The place of the name in the first head, unless that head is written as an operator.
    first_name: Option<Span>,
    may_stand_apart: bool,
}

impl Discontiguous {
    pub(super) fn note(&mut self, context: &ItemContext<'_, '_>) {
        let Some(rule) = &context.rule else {
            match context.body().and_then(|goal| callable(context.tree, goal)) {
                Some(("begin_tests", _)) => {
                    self.test_units += 1;
                    self.test_unit = self.test_units;
                }
                Some(("end_tests", _)) => self.test_unit = 0,
                _ => {}
            }
            return;
        };
        if context.is_rewritten {
            return;
        }
        let key = context.own_rule().map(|rule| &rule.key);
        let predicate = key.map(|key| (key, self.test_unit));
        match self.runs.last_mut() {
            Some(run) if run.predicate.as_ref().map(|(key, at)| (key, *at)) == predicate => {
                run.span.end = context.item.span.end
            }
            _ => self.runs.push(Run {
                predicate: key.map(|key| (key.clone(), self.test_unit)),
                span: context.item.span.clone(),
                first_head: context.parsed.span(rule.head),
                first_name: (!is_operator_form(context.parsed, rule.head))
                    .then(|| context.parsed.name_span(rule.head)),
                may_stand_apart: context.item.style.allows_discontiguous
                    || self.test_unit > 0 && &*rule.key.name == "test",
            }),
        }
    }

    pub(super) fn finish(self, scope: Scope<'_>) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        let mut first_runs = FxHashMap::default();
        for (index, run) in self.runs.iter().enumerate() {
            let Some(identity @ (key, _)) = &run.predicate else {
                continue;
            };
            let (first, latest) = first_runs.entry(identity).or_insert((index, index));
            let (first, earlier) = (*first, std::mem::replace(latest, index));
            if first == index || run.may_stand_apart {
                continue;
            }
            let Some(predicate) = scope
                .predicate(key)
                .filter(|it| !(it.is_discontiguous || it.is_dynamic || it.is_multifile))
            else {
                continue;
            };
            let indicator = key.spelled(predicate.is_nonterminal);
            let warning = Warning::discontiguous(&key.to_string(), Default::default());
            let between = &self.runs[earlier + 1];
            let is_misspelled = |run: &Run| {
                index == earlier + 2
                    && run.predicate.as_ref().is_some_and(|(other, _)| {
                        other.arity == key.arity
                            && is_misspelling(&other.name, &key.name)
                            && scope
                                .predicate(other)
                                .is_some_and(|it| it.clauses.len() == 1)
                    })
            };
            let rename_fix = between
                .predicate
                .as_ref()
                .filter(|_| is_misspelled(between));
            let rename_fix =
                rename_fix
                    .zip(between.first_name.clone())
                    .map(|((other, _), name)| {
                        let title = format!("Change `{}` to `{}`", other.name, key.name);
                        Fix::new(title, name, quoted(&key.name))
                    });
            let part = match &between.predicate {
                Some((other, _)) if other.name == key.name => {
                    format!(
                        "this clause between them is for `{other}`; is its number of arguments right?"
                    )
                }
                Some((other, _)) if rename_fix.is_some() => {
                    format!("this clause between them is for `{other}`; is its name right?")
                }
                _ => "this clause stands between them".to_owned(),
            };
            let title = format!("Move up to the other clauses of `{indicator}`");
            let target = Destination::Below(self.runs[earlier].span.end);
            let move_fix = (found.len() < MAX_MOVED)
                .then(|| move_up_fix(scope.file, &title, key, &run.span, target))
                .flatten();
            let (is_nonterminal, start) = (predicate.is_nonterminal, self.runs[first].span.start);
            let declaration_fix =
                declaration_fix(scope.file, "discontiguous", key, is_nonterminal, start);
            let diagnostic = Diagnostic::new(run.first_head.clone(), warning.code, warning.message)
                .with_related(between.first_head.clone(), part);
            found.push(
                diagnostic
                    .with_fixes(rename_fix)
                    .with_fixes(move_fix)
                    .with_fixes([declaration_fix]),
            );
        }
        found
    }
}
