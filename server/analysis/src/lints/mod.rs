//! Mistakes in text that can be read. One pass shows each item to every lint.
//!
//! A false alarm is worse than a miss, so each lint asks for evidence, and stays silent where a
//! working program could look the same. No lint recurses over a term.

mod comments;
pub(super) mod edits;
mod format;
mod grouping;
mod heads;
pub(super) mod libraries;
mod necks;
mod periods;
mod recursion;
mod repairs;
mod self_assignment;
mod separators;
mod shapes;
mod strays;
mod style;
mod unbound;
mod undefined;
mod unevaluated;
mod unreachable;
mod vetting;

use resolvent_grammar::{Clause, NodeId};

use super::Diagnostic;
use super::calls::{Call, calls};
use super::program::{File, Item, Parsed, Predicate, Program, Resolution, Role};
use super::terms::{Key, Rule, callable};
pub use comments::silencing;
pub use vetting::vetted;

/// A lint reports no more than this of one clause, so that working out the fixes stays linear.
const MAX_PER_CLAUSE: usize = 20;

/// All that is wrong with a file of the program and that no comment silences, in source order.
pub fn check(program: &Program, file: &File) -> Vec<Diagnostic> {
    let scope = Scope { program, file };
    let mut found = file.diagnostics.clone();
    repairs::refine(scope, &mut found);
    let mut style = style::Style::default();
    let mut periods = periods::Periods::default();
    let mut heads = heads::Heads::default();
    let mut undefined = undefined::Undefined::default();
    let mut unevaluated = unevaluated::Unevaluated::default();
    let mut unreachable = unreachable::Unreachable::default();
    let mut grouping = grouping::Grouping::default();
    let mut recursion = recursion::Recursion::default();
    let mut strays = strays::Strays::default();
    for item in &file.items {
        let Some(parsed) = file.parse(item) else {
            continue;
        };
        if matches!(item.role, Role::Directive) {
            style.note(&parsed.tree);
        }
        if item.is_conditional {
            continue;
        }
        let unit = Unit::new(scope, item, &parsed);
        // What is no clause at all gets one message, and counts for nothing else.
        if periods.is_misread(&unit, &mut found) {
            undefined.excuse_heads(&unit);
            continue;
        }
        if heads.is_refused(&unit, &mut found) {
            if unit.rule.is_none() {
                undefined.excuse_heads(&unit);
            }
            continue;
        }
        style.check(&unit, &mut found);
        undefined.check(&unit, &mut found);
        if !unit.may_expect_an_error() {
            format::check(&unit, &mut found);
            self_assignment::check(&unit, &mut found);
            unbound::check(&unit, &mut found);
            unevaluated.check(&unit, &mut found);
        }
        grouping.note(&unit, style.allows_discontiguous);
        if !program.is_expanded {
            unreachable.check(&unit, &mut found);
            recursion.note(&unit);
            strays.check(&unit, &mut found);
        }
    }
    undefined.finish(scope, &mut found);
    found.extend(heads.finish(scope));
    found.extend(grouping.finish(scope));
    found.extend(recursion.finish(scope));
    comments::apply(file, &mut found);
    found.sort_by_key(|diagnostic| diagnostic.span.start);
    found
}

#[derive(Clone, Copy)]
struct Scope<'p> {
    program: &'p Program,
    file: &'p File,
}

impl<'p> Scope<'p> {
    /// The program's own predicate that a call in this file would run.
    fn predicate(self, key: &Key) -> Option<&'p Predicate> {
        match self.program.resolve(&self.file.module, key) {
            Resolution::User { predicate, .. } => Some(predicate),
            _ => None,
        }
    }

    fn text(self) -> &'p str {
        &self.file.text
    }
}

/// One item, taken apart once for all lints.
struct Unit<'p, 'u> {
    scope: Scope<'p>,
    item: &'p Item,
    parsed: &'u Parsed<'p>,
    tree: &'u Clause<'u>,
    /// Present if the item is a clause.
    rule: Option<Rule<'u>>,
    /// In source order.
    calls: Vec<Call<'u>>,
}

impl<'p: 'u, 'u> Unit<'p, 'u> {
    fn new(scope: Scope<'p>, item: &'p Item, parsed: &'u Parsed<'p>) -> Self {
        let tree = &*parsed.tree;
        let is_clause = matches!(item.role, Role::Clause);
        let rule = is_clause.then(|| Rule::new(tree, tree.root())).flatten();
        let mut calls = match &rule {
            Some(Rule { body: None, .. }) => Vec::new(),
            _ => calls(scope.program, &scope.file.module, &item.role, tree),
        };
        calls.sort_unstable_by_key(|call| tree.node_span(call.node).start);
        Self {
            scope,
            item,
            parsed,
            tree,
            rule,
            calls,
        }
    }

    /// The clause, unless it is for a predicate of another module.
    fn own_rule(&self) -> Option<&Rule<'u>> {
        let is_own = |rule: &&Rule<'_>| rule.module.is_none_or(|it| it == self.scope.file.module);
        self.rule.as_ref().filter(is_own)
    }

    /// The goals of a rule, a directive or a query.
    fn body(&self) -> Option<NodeId> {
        match self.item.role {
            Role::Clause => self.rule.as_ref()?.body,
            Role::Directive => self.arguments(self.tree.root()).first().copied(),
            Role::Query(_) => Some(self.tree.root()),
        }
    }

    /// A query in a lesson may be meant to go wrong, and so may a test with options.
    fn may_expect_an_error(&self) -> bool {
        let is_test = |rule: &Rule<'_>| {
            (&*rule.key.name, rule.key.arity) == ("test", 2) && self.scope.program.has_tests
        };
        matches!(self.item.role, Role::Query(_)) || self.rule.as_ref().is_some_and(is_test)
    }

    /// Whether this clause would do as a goal, but never as a fact.
    fn is_only_a_goal(&self) -> bool {
        let is_built_in =
            |rule: &Rule<'_>| heads::is_protected(&rule.key) || &*rule.key.name == "|";
        self.rule.as_ref().is_none_or(is_built_in)
    }

    fn is_grammar(&self) -> bool {
        self.rule.as_ref().is_some_and(|rule| rule.is_grammar)
    }

    /// The calls by a wanted name that have all their arguments written out, with both.
    fn goals(
        &self,
        is_wanted: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = (&Call<'u>, &'u str, &'u [NodeId])> {
        let tree = self.tree;
        let wanted = self
            .calls
            .iter()
            .filter(move |call| is_wanted(&call.key.name));
        wanted.filter_map(move |call| {
            let (name, arguments) = callable(tree, call.node)?;
            (arguments.len() == call.key.arity).then_some((call, name, arguments))
        })
    }

    fn arguments(&self, node: NodeId) -> &'u [NodeId] {
        callable(self.tree, node).map_or(&[], |(_, arguments)| arguments)
    }

    fn is_provided(&self, call: &Call<'_>) -> bool {
        matches!(
            self.scope.program.resolve(call.module, &call.key),
            Resolution::Provided(_)
        )
    }

    /// The source of a term for a message: on one line, and cut if it is long.
    fn show(&self, node: NodeId) -> String {
        let source = self.parsed.text(node);
        let words: Vec<_> = source[..source.floor_char_boundary(200)]
            .split_whitespace()
            .collect();
        crate::report::abridge(&words.join(" "), 50)
    }
}
