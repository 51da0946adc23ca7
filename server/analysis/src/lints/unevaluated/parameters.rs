//! What the clauses of a predicate do with each of its arguments.

use resolvent_grammar::{Node, NodeId};
use rustc_hash::FxHashSet;

use super::formula::{Formula, NumericUses, is_operation};
use crate::lints::context::{ItemContext, Scope};
use crate::lints::modes::Definition;
use crate::lints::term_shapes::{is_number, variable, variables};
use crate::model::terms::{Key, Rule, members};

#[derive(Clone, Default)]
pub struct Parameter {
    /// Some clause matches the argument with a number, which no formula equals.
    pub has_number: bool,
    /// Some clause takes the argument apart, or expects a compound term.
    pub has_structure: bool,
    /// Some clause expects a formula, so the predicate works on formulas as terms.
    pub has_formula: bool,
    /// Some clause passes the argument on without evaluating it.
    pub escapes: bool,
    /// Some clause writes the argument, or puts it into a list.
    pub is_shown: bool,
    /// The position at which some clause hands the argument back.
    pub returned_at: Option<usize>,
}

/// The evidence about each argument.
pub(crate) fn parameters(
    scope: Scope<'_>,
    key: &Key,
    definition: &Definition<'_>,
) -> Option<Vec<Parameter>> {
    let mut parameters = vec![Parameter::default(); key.arity];
    for clause in &definition.clauses {
        let file = clause.file;
        let context = ItemContext::new(Scope { file, ..scope }, clause.item, &clause.parsed);
        let (rule, uses) = (context.rule.as_ref()?, NumericUses::new(&context));
        for (at, (parameter, &argument)) in parameters
            .iter_mut()
            .zip(context.arguments(rule.head))
            .enumerate()
        {
            match context.tree.node(argument) {
                Node::Number(_) => parameter.has_number = true,
                Node::Variable("_") => {}
                Node::Variable(name) => parameter.note_variable(&context, rule, &uses, at, name),
                _ => parameter.note_pattern(&context, rule, at, argument),
            }
        }
    }
    Some(parameters)
}

/// Whether the formula is built on what a recursive call of the rule has at this position.
pub(crate) fn builds_on_recursion(
    context: &ItemContext<'_, '_>,
    rule: &Rule<'_>,
    at: usize,
    formula: &Formula<'_>,
) -> bool {
    let recursive = context.calls.iter().filter(|call| call.key == rule.key);
    let mut results =
        recursive.filter_map(|call| variable(context.tree, *context.arguments(call.node).get(at)?));
    results.any(|name| formula.variables.contains(&name))
}

impl Parameter {
    fn note_pattern(
        &mut self,
        context: &ItemContext<'_, '_>,
        rule: &Rule<'_>,
        at: usize,
        pattern: NodeId,
    ) {
        let is_step = Formula::new(context.tree, pattern)
            .is_some_and(|it| it.has_number && builds_on_recursion(context, rule, at, &it));
        if !is_step && matches!(context.tree.node(pattern), Node::Compound { .. }) {
            self.has_structure = true;
            self.has_formula |= is_operation(context.tree, pattern);
        }
    }

    fn note_variable(
        &mut self,
        context: &ItemContext<'_, '_>,
        rule: &Rule<'_>,
        uses: &NumericUses<'_>,
        at: usize,
        name: &str,
    ) {
        let (tree, head) = (context.tree, context.arguments(rule.head));
        let is_it = |node: &NodeId| variable(tree, *node) == Some(name);
        let mut harmless: FxHashSet<NodeId> = head.iter().copied().filter(is_it).collect();
        let other_place = |name: &str| {
            (0..head.len()).find(|&it| it != at && variable(tree, head[it]) == Some(name))
        };
        self.returned_at = self.returned_at.or(other_place(name));
        self.is_shown |= head.iter().any(
            |&it| matches!(tree.node(it), Node::List { items, .. } if items.iter().any(is_it)),
        );
        for call in &context.calls {
            match (&*call.key.name, context.arguments(call.node)) {
                ("=" | "==" | "\\=" | "\\==", sides @ &[left, right])
                    if sides.iter().any(is_it) =>
                {
                    let other = if is_it(&left) { right } else { left };
                    let is_result = Formula::new(tree, other)
                        .is_some_and(|it| builds_on_recursion(context, rule, at, &it));
                    self.has_number |= is_number(tree, other);
                    self.returned_at = self
                        .returned_at
                        .or(variable(tree, other).and_then(other_place));
                    if !is_result {
                        self.note_pattern(context, rule, at, other);
                    }
                }
                ("=.." | "functor" | "compound", [term, ..]) | ("arg", [_, term, _])
                    if is_it(term) =>
                {
                    (self.has_structure, self.has_formula) = (true, true)
                }
                ("write" | "writeln" | "print", [term]) if is_it(term) => self.is_shown = true,
                ("format", &[format, values])
                    if !context.parsed.text(format).contains("~d")
                        && !context.parsed.text(format).contains('*') =>
                {
                    self.is_shown |= members(tree, values).iter().any(is_it)
                }
                _ if call.key == rule.key => {}
                _ => continue,
            }
            harmless.extend(variables(tree, call.node).map(|(node, _)| node));
        }
        let mut formulas = tree.nodes().filter_map(|it| Formula::new(tree, it));
        self.escapes |= !uses.evaluated.contains(name)
            && !formulas.any(|it| it.has_number && it.variables == [name])
            && tree.nodes().any(|it| is_it(&it) && !harmless.contains(&it));
    }
}
