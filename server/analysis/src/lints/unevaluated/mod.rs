//! Formulas that stay terms where a number is needed, because only `is` and the comparisons evaluate.
//!
//! `N - 1` is a good term too, in a pair or in symbolic algebra. So something else has to show that
//! a number was meant: mostly a base case that matches the argument with one.

mod formula;
mod parameters;

use std::cell::OnceCell;
use std::rc::Rc;

use resolvent_grammar::{Code, Node, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::context::{ItemContext, MAX_PER_CLAUSE, Scope};
use super::goal_fixes::{insertion_fix, operator_fix};
use super::modes::{Callee, Kinds, Summaries};
use super::self_assignment::{is_first_occurrence, reassigned_variable};
use super::term_shapes::{fresh_variable, is_comparison, is_number, mentions, variable};
use crate::model::calls::Call;
use crate::model::diagnostic::{Diagnostic, Fix};
use crate::model::terms::{Key, Rule, callable};
pub use formula::Formula;
use formula::{NumericUses, is_operation};
use parameters::{Parameter, builds_on_recursion, parameters};

pub struct Unevaluated<'p> {
    summaries: Rc<Summaries<'p>>,
    parameters: FxHashMap<Key, Option<Rc<[Parameter]>>>,
    /// The arguments whose values some caller in the file goes on to evaluate.
    evaluated_results: OnceCell<FxHashSet<(Key, usize)>>,
}

impl<'p> Unevaluated<'p> {
    pub(super) fn new(summaries: Rc<Summaries<'p>>) -> Self {
        Self {
            summaries,
            parameters: FxHashMap::default(),
            evaluated_results: OnceCell::new(),
        }
    }

    pub(super) fn check(&mut self, context: &ItemContext<'_, '_>, found: &mut Vec<Diagnostic>) {
        let uses = OnceCell::new();
        let uses = || uses.get_or_init(|| NumericUses::new(context));
        let arguments = context.calls.iter().flat_map(|call| {
            context
                .arguments(call.node)
                .iter()
                .enumerate()
                .map(move |(at, &it)| (call, at, it))
        });
        let is_evaluated = |call: &Call<'_>, at| {
            is_comparison(&call.key.name) || (&*call.key.name, at) == ("is", 1)
        };
        let formulas = arguments
            .filter(|&(call, at, it)| is_operation(context.tree, it) && !is_evaluated(call, at))
            .filter_map(|(call, at, it)| Some((call, at, Formula::new(context.tree, it)?)));
        for (call, at, formula) in formulas.take(MAX_PER_CLAUSE) {
            found.extend(match (&*call.key.name, context.arguments(call.node)) {
                ("is" | "=" | "==" | "\\=" | "\\==", sides @ [_, _]) if call.key.arity == 2 => {
                    check_comparison(context, uses(), call, &formula, sides[1 - at]).or_else(|| {
                        self.check_unification(context, uses(), call, &formula, sides[1 - at])
                    })
                }
                _ => self
                    .reason_for_number(context, uses(), call, at, &formula)
                    .map(|reason| {
                        let shown = context.show(formula.node);
                        let message = format!(
                            "`{shown}` is passed on as a term, {reason}; compute it first with `is`"
                        );
                        warning(context, formula.node, message)
                            .with_fixes(compute_first_fix(context, call, &formula))
                    }),
            });
        }
        found.extend(
            context
                .own_rule()
                .and_then(|rule| self.check_head(context, rule)),
        );
    }

    /// The reason, for a message, why the argument at `at` has to be a number.
    fn reason_for_number(
        &mut self,
        context: &ItemContext<'_, '_>,
        uses: &NumericUses<'_>,
        call: &Call<'_>,
        at: usize,
        formula: &Formula<'_>,
    ) -> Option<String> {
        let name = call.key.spelled(call.is_nonterminal);
        if context.is_provided(call) {
            let callee = (self.summaries).callee(call.module, &call.key.name, call.key.arity);
            let signature = Callee::signature(&callee).filter(|it| !it.is_type_test)?;
            let accepted = signature.parameters.get(at)?.accepts.kinds;
            let is_integer = accepted.overlaps(Kinds::INTEGER)
                && accepted.is_within(Kinds::INTEGER | Kinds::ATOM);
            return is_integer.then(|| format!("but `{name}` needs an integer here"));
        }
        let has_numeric = formula.variables.iter().any(|it| uses.is_numeric(it));
        if formula.may_be_data && !formula.has_number && !has_numeric
            || call.module != context.scope.file.module
        {
            return None;
        }
        let parameters = self.parameters_of(context.scope, &call.key)?;
        let parameter = parameters.get(at).filter(|it| !it.has_structure)?;
        let own = context
            .own_rule()
            .filter(|rule| rule.key == call.key)
            .and_then(|rule| context.arguments(rule.head).get(at));
        let is_step = own
            .and_then(|&it| variable(context.tree, it))
            .is_some_and(|it| formula.variables.contains(&it));
        if parameter.has_number && (is_step || !parameter.escapes) {
            return Some(format!(
                "so it never matches the number that a clause of `{name}` has here"
            ));
        }
        let is_returned = || {
            parameter
                .returned_at
                .is_some_and(|result| !self.is_evaluated_later(context.scope, &call.key, result))
        };
        let is_counter = is_step && formula.has_number && !is_symbolic(&parameters);
        (is_counter && (parameter.is_shown || is_returned()))
            .then(|| format!("so `{name}` yields a term that grows, and no number"))
    }

    /// Reports `Variable = Formula` where the variable has to be a number.
    fn check_unification(
        &mut self,
        context: &ItemContext<'_, '_>,
        uses: &NumericUses<'_>,
        call: &Call<'_>,
        formula: &Formula<'_>,
        other: NodeId,
    ) -> Option<Diagnostic> {
        let relation = &*call.key.name;
        let name = variable(context.tree, other).filter(|_| matches!(relation, "=" | "=="))?;
        if formula.variables.contains(&name) || reassigned_variable(context, call.node).is_some() {
            return None;
        }
        let is_it = |node: &NodeId| variable(context.tree, *node) == Some(name);
        let is_needed = context.calls.iter().any(|user| {
            let at = context.arguments(user.node).iter().position(is_it);
            at.is_some_and(|at| {
                self.reason_for_number(context, uses, user, at, formula)
                    .is_some()
            })
        });
        // A term that is only compared and handed back was not built for the sake of its shape.
        let is_compared = formula.has_number
            && context
                .goals(is_comparison)
                .any(|(.., sides)| sides.iter().any(is_it));
        let is_result = context.own_rule().is_some_and(|rule| {
            let at = context.arguments(rule.head).iter().position(is_it);
            at.is_some_and(|at| match uses.evaluated.contains(name) {
                true => is_compared,
                false => self.is_numeric_result(context, uses, rule, at, formula),
            })
        });
        let is_new =
            relation == "==" && formula.has_number && is_first_occurrence(context, other, name);
        let is_fault =
            is_needed || is_result || is_new || is_only_output(context, uses, name, formula);
        is_fault.then(|| {
            let shown = context.show(formula.node);
            let message = match relation {
                "=" => format!("`=` does not compute, so `{name}` is the term `{shown}`; use `is`"),
                _ => format!("`==` neither computes nor gives `{name}` a value; use `is`"),
            };
            let fix = match context.arguments(call.node)[0] == other {
                true => operator_fix(context, call.node, "is"),
                false => Some(Fix::replacement(
                    context.parsed.span(call.node),
                    &format!("{name} is {}", context.parsed.text(formula.node)),
                )),
            };
            warning(context, call.node, message).with_fixes(fix)
        })
    }

    /// Whether the head's argument at `at`, which gets the formula, is meant to return a number.
    fn is_numeric_result(
        &mut self,
        context: &ItemContext<'_, '_>,
        uses: &NumericUses<'_>,
        rule: &Rule<'_>,
        at: usize,
        formula: &Formula<'_>,
    ) -> bool {
        let is_recursive = builds_on_recursion(context, rule, at, formula);
        // A pair is written without spaces.
        let is_all_numbers = formula.has_number
            && (!formula.may_be_data || context.parsed.text(formula.node).contains(" - "))
            && !formula.variables.is_empty()
            && formula.variables.iter().all(|it| uses.is_numeric(it));
        (is_recursive || is_all_numbers || formula.is_calculation && !formula.variables.is_empty())
            && self
                .parameters_of(context.scope, &rule.key)
                .is_some_and(|all| match is_recursive {
                    true => all[at].has_number && !all[at].has_structure && !is_symbolic(&all),
                    false => (0..all.len()).all(|it| it == at || !all[it].has_structure),
                })
            && !self.is_evaluated_later(context.scope, &rule.key, at)
    }

    /// Reports a formula in a head, as in `len([_|T], N + 1) :- len(T, N).` A head with a formula
    /// in several arguments does arithmetic on terms.
    fn check_head(&mut self, context: &ItemContext<'_, '_>, rule: &Rule<'_>) -> Option<Diagnostic> {
        let arguments = context.arguments(rule.head);
        let mut operations = arguments
            .iter()
            .enumerate()
            .filter(|it| is_operation(context.tree, *it.1));
        let (at, &node) = operations
            .next()
            .filter(|_| rule.body.is_some() && arguments.len() > 1)?;
        let formula = Formula::new(context.tree, node)
            .filter(|it| it.has_number && operations.next().is_none())?;
        let is_fault = builds_on_recursion(context, rule, at, &formula)
            && self.is_numeric_result(context, &NumericUses::default(), rule, at, &formula);
        is_fault.then(|| {
            let message = format!(
                "a head does not compute, so `{}` stays a term; use `is` in the body",
                context.show(node)
            );
            warning(context, node, message)
        })
    }

    fn parameters_of(&mut self, scope: Scope<'_>, key: &Key) -> Option<Rc<[Parameter]>> {
        let definition = (self.summaries).definition(&scope.file.module, &key.name, key.arity)?;
        let known = self.parameters.entry(key.clone());
        known
            .or_insert_with(|| parameters(scope, key, &definition).map(Rc::from))
            .clone()
    }

    fn is_evaluated_later(&self, scope: Scope<'_>, key: &Key, at: usize) -> bool {
        self.summaries.mark_volatile();
        self.evaluated_results
            .get_or_init(|| evaluated_results(scope))
            .contains(&(key.clone(), at))
    }
}

/// Whether the term goes nowhere but to the screen or the database, as in
/// `Tax = Due * 0.23, write(Tax)`.
fn is_only_output(
    context: &ItemContext<'_, '_>,
    uses: &NumericUses<'_>,
    name: &str,
    formula: &Formula<'_>,
) -> bool {
    let is_in = |node| mentions(context.tree, node, name);
    let mut users = context
        .calls
        .iter()
        .filter(|it| is_in(it.node))
        .skip(1)
        .peekable();
    // A stored formula may be evaluated later, but one that replaces a fact is a counter.
    let updates = context
        .calls
        .iter()
        .any(|it| it.key.name.starts_with("retract"));
    let is_output = |call: &Call<'_>| match &*call.key.name {
        "write" | "writeln" | "print" | "format" => true,
        "assert" | "asserta" | "assertz" => updates,
        _ => false,
    };
    formula.has_number
        && !formula.may_be_data
        && !formula.variables.is_empty()
        && !uses.evaluated.contains(name)
        && context.rule.as_ref().is_some_and(|it| !is_in(it.head))
        // A lesson on terms builds one from variables that have no values.
        && formula.variables.iter().all(|&variable| {
            let mut earlier = context.tree.nodes().take(formula.node.index());
            earlier.any(|it| {
                context.tree.node(it) == Node::Variable(variable)
                    && context.tree.node_span(it).start < context.tree.node_span(formula.node).start
            })
        })
        && users.peek().is_some()
        && users.all(is_output)
}

fn is_symbolic(parameters: &[Parameter]) -> bool {
    parameters.iter().any(|it| it.has_formula)
}

fn evaluated_results(scope: Scope<'_>) -> FxHashSet<(Key, usize)> {
    let mut found = FxHashSet::default();
    for item in &scope.file.items {
        let Some(parsed) = scope.file.parse(item) else {
            continue;
        };
        let context = ItemContext::new(scope, item, &parsed);
        let uses = NumericUses::new(&context);
        let is_outside = |call: &&Call<'_>| {
            context
                .rule
                .as_ref()
                .is_none_or(|rule| rule.key != call.key)
        };
        for call in context.calls.iter().filter(is_outside) {
            for (at, &argument) in context.arguments(call.node).iter().enumerate() {
                if variable(context.tree, argument).is_some_and(|it| uses.evaluated.contains(it)) {
                    found.insert((call.key.clone(), at));
                }
            }
        }
    }
    found
}

/// Reports a formula that is compared with a number as a term, as in `N mod 2 = 0`.
fn check_comparison(
    context: &ItemContext<'_, '_>,
    uses: &NumericUses<'_>,
    call: &Call<'_>,
    formula: &Formula<'_>,
    other: NodeId,
) -> Option<Diagnostic> {
    let (relation, name) = (&*call.key.name, variable(context.tree, other));
    let is_arithmetic = !formula.may_be_data || formula.has_number;
    let is_fault = match relation {
        _ if is_number(context.tree, other) => !formula.variables.is_empty(),
        // A variable on the right of `is` may lack its value, which another lint reports.
        "is" => name.is_none_or(|it| uses.numbers.contains(it)) && !formula.variables.is_empty(),
        _ if name.is_some_and(|it| uses.numbers.contains(it)) => {
            is_arithmetic && !is_tested_for_a_number(context)
        }
        // A variable that is new here has nothing to be compared by.
        "==" if name.is_some_and(|it| is_first_occurrence(context, other, it)) => false,
        "==" | "\\==" | "\\=" => {
            let is_numeric = |name: &&str| uses.evaluated.contains(name);
            !formula.may_be_data
                && name.is_some()
                && name.iter().chain(&formula.variables).any(is_numeric)
        }
        _ => false,
    };
    if !is_fault || reassigned_variable(context, call.node).is_some() {
        return None;
    }
    let (right, outcome) = match relation {
        "\\=" | "\\==" => ("=\\=", "succeeds"),
        _ => ("=:=", "fails"),
    };
    let what = if relation == "is" {
        "its left side"
    } else {
        "either side"
    };
    let message = format!(
        "`{relation}` does not compute {what}, so with a number this always {outcome}; compare with `{right}`"
    );
    Some(warning(context, call.node, message).with_fixes(operator_fix(context, call.node, right)))
}

/// Whether the clause asks if something is a number. Such a clause has other branches for terms.
fn is_tested_for_a_number(context: &ItemContext<'_, '_>) -> bool {
    context.tree.nodes().any(|it| {
        matches!(
            callable(context.tree, it),
            Some(("integer" | "number" | ";", _))
        )
    })
}

fn warning(context: &ItemContext<'_, '_>, node: NodeId, message: String) -> Diagnostic {
    Diagnostic::new(
        context.parsed.span(node),
        Code::UnevaluatedArithmetic,
        message,
    )
}

fn compute_first_fix(
    context: &ItemContext<'_, '_>,
    call: &Call<'_>,
    formula: &Formula<'_>,
) -> Option<Fix> {
    let name = fresh_variable(context.tree, formula.variables.first().unwrap_or(&"N"), 1);
    let goal = format!("{name} is {}", context.parsed.text(formula.node));
    let title = format!("Compute `{name} is {}` first", context.show(formula.node));
    let fix = insertion_fix(context, title, call.node, &goal, call.is_nonterminal)?;
    Some(fix.with_edit(context.parsed.span(formula.node), name))
}
