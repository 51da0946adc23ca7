//! Variables that occur once, `not` as an operator, and `style_check/1`.

use resolvent_grammar::{Clause, Code, Warning};

use super::context::{ItemContext, MAX_PER_CLAUSE};
use super::term_shapes::conjunction_of;
use crate::model::broken_clause::with_lowercase_start;
use crate::model::diagnostic::{Diagnostic, Fix};
use crate::model::program::{Resolution, Role};
use crate::model::terms::{Key, atom, callable, members};

/// What `style_check/1` has turned off so far.
#[derive(Default)]
pub struct Style {
    allows_singletons: bool,
    pub allows_discontiguous: bool,
}

impl Style {
    pub fn note(&mut self, directive: &Clause<'_>) {
        for node in directive.nodes() {
            let Some((name @ ("style_check" | "no_style_check"), &[changes])) =
                callable(directive, node)
            else {
                continue;
            };
            for change in members(directive, changes) {
                let (is_off, check) = match callable(directive, change) {
                    Some((sign @ ("+" | "-"), &[check])) => (sign == "-", check),
                    _ if name == "no_style_check" => (true, change),
                    _ => continue,
                };
                match atom(directive, check) {
                    Some("singleton") => self.allows_singletons = is_off,
                    Some("discontiguous") => self.allows_discontiguous = is_off,
                    _ => {}
                }
            }
        }
    }

    pub(super) fn check(&self, context: &ItemContext<'_, '_>, found: &mut Vec<Diagnostic>) {
        let root = context.tree.root();
        let base = context.parsed.span(root).start - context.tree.node_span(root).start;
        found.extend(
            Warning::nonstandard_nots(context.tree).map(|it| Diagnostic::from_warning(it, base)),
        );
        if self.allows_singletons || matches!(context.item.role, Role::Query(_)) {
            return;
        }
        for (index, warning) in Warning::singletons(context.tree).into_iter().enumerate() {
            let is_early = index < MAX_PER_CLAUSE;
            let goal = is_early
                .then(|| capitalized_goal(context, &warning))
                .flatten();
            found.push(goal.unwrap_or_else(|| Diagnostic::from_warning(warning, base)));
        }
    }
}

/// Reports a singleton that is meant as a goal, as `Greet` in `main :- Greet.` is meant for
/// `greet/0`.
fn capitalized_goal(context: &ItemContext<'_, '_>, singleton: &Warning) -> Option<Diagnostic> {
    let written = &context.parsed.source[singleton.span.range()];
    let is_defined = |name: &String| {
        let key = Key::new(name, if context.is_grammar() { 2 } else { 0 });
        !matches!(
            context
                .scope
                .program
                .resolve(&context.scope.file.module, &key),
            Resolution::Unknown
        )
    };
    let name = [with_lowercase_start(written), written.to_lowercase()]
        .into_iter()
        .find(is_defined)?;
    let node = context
        .tree
        .nodes()
        .find(|&it| context.tree.node_span(it) == singleton.span)?;
    conjunction_of(context.tree, context.body()?, node)?;
    let span = context.parsed.span(node);
    let message = format!(
        "`{written}` is a variable without a value, so it cannot be called; write `{name}`"
    );
    Some(
        Diagnostic::new(span.clone(), Code::UppercasePredicate, message)
            .with_fixes([Fix::replacement(span, &name)]),
    )
}
