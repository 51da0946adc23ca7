//! Variables that occur once, `not` as an operator, and `style_check/1`.

use resolvent_grammar::{Clause, Warning};

use super::shapes::conjunction_of;
use super::{MAX_PER_CLAUSE, Unit};
use crate::analysis::broken::with_lowercase_start;
use crate::analysis::program::{Resolution, Role};
use crate::analysis::terms::{Key, atom, callable, members};
use crate::analysis::{Diagnostic, Fix};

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

    pub(super) fn check(&self, unit: &Unit<'_, '_>, found: &mut Vec<Diagnostic>) {
        let root = unit.tree.root();
        let base = unit.parsed.span(root).start - unit.tree.node_span(root).start;
        found.extend(
            Warning::nonstandard_nots(unit.tree).map(|it| Diagnostic::of_warning(it, base)),
        );
        if self.allows_singletons || matches!(unit.item.role, Role::Query(_)) {
            return;
        }
        for (index, warning) in Warning::singletons(unit.tree).into_iter().enumerate() {
            let is_early = index < MAX_PER_CLAUSE;
            let goal = is_early.then(|| capitalized_goal(unit, &warning)).flatten();
            found.push(goal.unwrap_or_else(|| Diagnostic::of_warning(warning, base)));
        }
    }
}

/// In `main :- Greet.` the lone variable is meant for `greet/0`.
fn capitalized_goal(unit: &Unit<'_, '_>, singleton: &Warning) -> Option<Diagnostic> {
    let written = &unit.parsed.source[singleton.span.range()];
    let is_defined = |name: &String| {
        let key = Key::new(name, if unit.is_grammar() { 2 } else { 0 });
        !matches!(
            unit.scope.program.resolve(&unit.scope.file.module, &key),
            Resolution::Unknown
        )
    };
    let name = [with_lowercase_start(written), written.to_lowercase()]
        .into_iter()
        .find(is_defined)?;
    let node = unit
        .tree
        .nodes()
        .find(|&it| unit.tree.node_span(it) == singleton.span)?;
    conjunction_of(unit.tree, unit.body()?, node)?;
    let span = unit.parsed.span(node);
    let message = format!(
        "`{written}` is a variable without a value, so it cannot be called; write `{name}`"
    );
    Some(
        Diagnostic::error(span.clone(), "uppercase-predicate", message)
            .with([Fix::writing(span, &name)]),
    )
}
