//! Terms that look like arithmetic, and what a clause shows about its variables.

use resolvent_grammar::{Clause, Node, NodeId, Number};
use rustc_hash::FxHashSet;

use crate::lints::context::ItemContext;
use crate::lints::term_shapes::{is_comparison, subterms, variable, variables};
use crate::model::terms::callable;

/// The most nodes in a formula. A larger term is taken for data.
const MAX_NODES: usize = 60;

/// Variables and numbers under arithmetic operators.
pub struct Formula<'c> {
    pub node: NodeId,
    pub variables: Vec<&'c str>,
    pub has_number: bool,
    /// The formula has only the operators that also build pairs and paths, as `Key-Value` and `X/Y`
    /// do.
    pub may_be_data: bool,
    /// The formula has a float, or an operator such as `mod` that algebra on terms has little use
    /// for.
    pub is_calculation: bool,
}

impl<'c> Formula<'c> {
    pub fn new(tree: &'c Clause<'_>, node: NodeId) -> Option<Self> {
        if !is_operation(tree, node) {
            return None;
        }
        let mut formula = Self {
            node,
            variables: Vec::new(),
            has_number: false,
            may_be_data: true,
            is_calculation: false,
        };
        for (count, part) in subterms(tree, node).enumerate() {
            formula.is_calculation |= matches!(
                tree.node(part),
                Node::Number(Number::Float(_))
                    | Node::Compound {
                        name: "mod" | "rem" | "abs" | "sqrt",
                        ..
                    }
            );
            match tree.node(part) {
                _ if count == MAX_NODES => return None,
                Node::Variable(name) if !name.starts_with('_') => formula.variables.push(name),
                Node::Number(_) => formula.has_number = true,
                Node::Compound {
                    name: "-" | "/" | "^",
                    arguments: [_, _],
                } => {}
                Node::Compound {
                    name: "abs" | "min" | "max" | "sqrt" | "-",
                    ..
                } => formula.may_be_data = false,
                _ if is_operation(tree, part) => formula.may_be_data = false,
                _ => return None,
            }
        }
        Some(formula)
    }
}

pub fn is_operation(tree: &Clause<'_>, node: NodeId) -> bool {
    matches!(
        callable(tree, node),
        Some((
            "+" | "-" | "*" | "/" | "//" | "mod" | "rem" | "div" | "**" | "^",
            [_, _]
        ))
    )
}

/// The variables that a clause treats as numbers.
#[derive(Default)]
pub struct NumericUses<'c> {
    /// The variables that stand in arithmetic, where a formula does as well as a number.
    pub evaluated: FxHashSet<&'c str>,
    /// The variables that are made, or tested, to be numbers.
    pub numbers: FxHashSet<&'c str>,
}

impl<'c> NumericUses<'c> {
    pub(crate) fn new(context: &ItemContext<'_, 'c>) -> Self {
        let (tree, mut uses) = (context.tree, Self::default());
        for (call, name, arguments) in context.goals(|_| true) {
            let (evaluated, number) = match (name, arguments) {
                ("is", &[result, value]) => (Some(value), Some(result)),
                ("integer" | "number", &[number])
                | ("length" | "atom_length" | "succ" | "sum_list" | "sumlist", &[_, number])
                | ("between", &[_, _, number]) => (None, Some(number)),
                ("tab" | "{}", _) => (Some(call.node), None),
                _ if is_comparison(name) || name.starts_with('#') => (Some(call.node), None),
                _ => continue,
            };
            uses.evaluated.extend(
                evaluated
                    .into_iter()
                    .flat_map(|it| variables(tree, it))
                    .map(|it| it.1),
            );
            uses.numbers
                .extend(number.and_then(|it| variable(tree, it)));
        }
        uses
    }

    pub fn is_numeric(&self, name: &str) -> bool {
        self.evaluated.contains(name) || self.numbers.contains(name)
    }
}
