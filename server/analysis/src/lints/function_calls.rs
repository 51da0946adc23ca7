//! Predicates that are written as if they were functions, as in `append(rev(T), [H], R)`.

use resolvent_grammar::{Code, Node, NodeId};

use super::context::{ItemContext, MAX_PER_CLAUSE};
use super::goal_fixes::{insertion_fix, variable_for};
use super::modes::{Step, Summaries, is_function};
use super::term_shapes::{is_number, variable};
use crate::model::diagnostic::{Diagnostic, Fix};
use crate::model::fixes::is_operator_form;
use crate::model::program::Resolution;
use crate::model::terms::{Key, quoted};

/// A term whose arguments, with one more for the result, would make a goal.
pub struct FunctionCall<'u> {
    node: NodeId,
    /// The name of the predicate that is meant.
    name: &'u str,
    arguments: &'u [NodeId],
}

impl<'u> FunctionCall<'u> {
    pub fn new(
        context: &ItemContext<'_, 'u>,
        summaries: &Summaries<'_>,
        node: NodeId,
    ) -> Option<Self> {
        let Node::Compound { name, arguments } = context.tree.node(node) else {
            return None;
        };
        if is_operator_form(context.parsed, node) || is_function(name, arguments.len()) {
            return None;
        }
        let exists = |name: &&str| {
            let found = summaries.resolve(&context.scope.file.module, name, arguments.len() + 1);
            matches!(found, Resolution::User { .. } | Resolution::Provided(_))
        };
        // Other languages have these functions on lists.
        let synonym = match name {
            "len" | "size" => Some("length"),
            "sum" => Some("sum_list"),
            "max" => Some("max_list"),
            "min" => Some("min_list"),
            _ => None,
        };
        let name = Some(name).filter(exists).or(synonym.filter(exists))?;
        Some(Self {
            node,
            name,
            arguments,
        })
    }

    /// What is wrong and what to write, for a message.
    pub fn advice(&self, context: &ItemContext<'_, '_>) -> String {
        let shown: Vec<_> = self.arguments.iter().map(|&it| context.show(it)).collect();
        format!(
            "`{}` is a predicate and gives its result in an argument, so call `{}` first",
            Key::new(self.name, self.arguments.len() + 1),
            self.goal(&shown, &variable_for(context, self.name)),
        )
    }

    /// The fix that calls the predicate before the goal that has the term.
    pub fn fix(&self, context: &ItemContext<'_, '_>, step: &Step<'_, '_>) -> Option<Fix> {
        let written = self.arguments.iter().map(|&it| {
            // The span of a term leaves out its parentheses.
            match context.tree.node(it) {
                Node::Compound {
                    name: "," | ":-", ..
                } => format!("({})", context.parsed.text(it)),
                _ => context.parsed.text(it).to_owned(),
            }
        });
        let written: Vec<_> = written.collect();
        if let Some(("is", &[result, value])) = step.provided()
            && value == self.node
            && (variable(context.tree, result).is_some() || is_number(context.tree, result))
        {
            let goal = self.goal(&written, context.parsed.text(result));
            return Some(Fix::replacement(context.parsed.span(step.goal), &goal));
        }
        let result = variable_for(context, self.name);
        let goal = self.goal(&written, &result);
        let title = format!("Call `{goal}` first");
        let fix = insertion_fix(context, title, step.goal, &goal, step.place.is_grammar)?;
        Some(fix.with_edit(context.parsed.span(self.node), result))
    }

    fn goal(&self, arguments: &[String], result: &str) -> String {
        let all: Vec<_> = arguments
            .iter()
            .map(String::as_str)
            .chain([result])
            .collect();
        format!("{}({})", quoted(self.name), all.join(", "))
    }
}

/// Reports a call that stands for the rest of a list, as in `[Y|double(Xs)]`.
pub(super) fn check_tails(
    context: &ItemContext<'_, '_>,
    summaries: &Summaries<'_>,
    found: &mut Vec<Diagnostic>,
) {
    // A list that lies deeper may be part of a program in another language.
    let head = context.rule.iter().map(|it| it.head);
    let goals = head.chain(context.calls.iter().map(|it| it.node));
    for &node in goals.flat_map(|it| context.arguments(it)) {
        if let Node::List {
            tail: Some(tail), ..
        } = context.tree.node(node)
            && found.len() < MAX_PER_CLAUSE
            && let Some(call) = FunctionCall::new(context, summaries, tail)
        {
            let (shown, advice) = (context.show(tail), call.advice(context));
            let message = format!(
                "the rest of a list must be a list, but `{shown}` is only a term; {advice}"
            );
            found.push(Diagnostic::new(
                context.parsed.span(tail),
                Code::WrongType,
                message,
            ));
        }
    }
}
