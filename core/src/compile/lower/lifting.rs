//! Goals and lambdas that are written as arguments of our meta-predicates, which would be interpreted
//! at each call. Each becomes a hidden predicate, and the argument becomes a call to that.

use super::{Lowering, MAX_DEPTH, Scope};
use crate::compile::ir::Goal;
use crate::program::{Control, control};
use crate::term::{Atom, Cell};

/// With more, passing them costs more than compiling saves.
const MAX_VARIABLES: usize = 64;

/// The one use that a meta-predicate makes of an argument. None of them looks inside it.
#[derive(Clone, Copy)]
pub(crate) enum Use {
    Goal,
    /// A goal, behind any number of `Variable^`.
    Quantified,
    /// A closure that gets so many more arguments.
    Closure(usize),
}

pub(crate) fn called_argument(name: &str, arity: usize) -> Option<(usize, Use)> {
    Some(match (name, arity) {
        ("catch", 3) | ("call_cleanup" | "call_nth", 2) | ("time", 1) => (0, Use::Goal),
        ("findall", 4)
        | ("aggregate_all" | "setup_call_cleanup", 3)
        | ("limit" | "offset" | "distinct" | "order_by", 2)
        | ("call_with_time_limit" | "with_output_to", 2) => (1, Use::Goal),
        ("aggregate_all", 4) | ("findnsols", 4 | 5) => (2, Use::Goal),
        ("bagof" | "setof" | "aggregate", 3) => (1, Use::Quantified),
        ("aggregate", 4) => (2, Use::Quantified),
        ("maplist", 2..=7) | ("foldl" | "scanl", 4..=7) => (0, Use::Closure(arity - 1)),
        ("include" | "exclude", 3) | ("partition", 4) => (0, Use::Closure(1)),
        ("convlist" | "map_list_to_pairs", 3) | ("partition", 5) => (0, Use::Closure(2)),
        ("predsort", 3) => (0, Use::Closure(3)),
        _ => return None,
    })
}

/// `Shared/Parameters>>Body`
struct Lambda {
    shared: Vec<Cell>,
    parameters: Vec<Cell>,
    body: Cell,
}

impl Lowering<'_> {
    /// The goal, with its argument lifted if that is possible. Goals that prepare for it go to `out`.
    pub(super) fn lifted(&mut self, goal: Cell, scope: Scope, out: &mut Vec<Goal>) -> Option<Cell> {
        let Some((functor, (position, used_as))) = self.our_meta_call(goal, scope.module) else {
            return Some(goal);
        };
        let mut arguments = self.arguments(goal);
        let argument = std::mem::replace(&mut arguments[position], Cell::NIL);
        arguments[position] = match used_as {
            Use::Goal => self.lifted_goal(argument, scope.module),
            Use::Quantified => self.lifted_behind_quantifiers(argument, scope.module, 0),
            Use::Closure(extra) => match self.lambda(argument, extra, scope.module) {
                Some(lambda) => self.lifted_lambda(&lambda, &arguments, scope, out)?,
                None => argument,
            },
        };
        Some(self.machine.heap.compound(functor.name(), &arguments))
    }

    fn our_meta_call(&mut self, goal: Cell, module: Atom) -> Option<(Cell, (usize, Use))> {
        // Hidden predicates stay, so clauses that a program asserts get none.
        self.site?;
        let functor = self.machine.heap.functor(goal)?;
        let called = called_argument(self.machine.atoms.text(functor.name()), functor.arity())?;
        self.is_ours(functor, module).then_some((functor, called))
    }

    fn is_ours(&mut self, functor: Cell, module: Atom) -> bool {
        let meant = self.machine.resolve(module, functor);
        let program = &self.machine.program;
        program[meant].is_defined() && program.is_library(program[meant].module)
    }

    /// Whether it means as a clause's body what it means as a goal, errors and cuts included.
    fn can_be_body(&mut self, goal: Cell) -> bool {
        let heap = &mut self.machine.heap;
        heap.body(goal).is_ok_and(|body| body == goal)
            && heap.variables(goal).len() <= MAX_VARIABLES
    }

    fn lifted_goal(&mut self, goal: Cell, module: Atom) -> Cell {
        let construct = control(&self.machine.heap, goal);
        if matches!(construct, None | Some(Control::In(..))) || !self.can_be_body(goal) {
            return goal;
        }
        let variables = self.machine.heap.variables(goal);
        let name = self.machine.hidden_predicate(&variables, module, goal);
        self.machine.heap.callable(name, &variables)
    }

    fn lifted_behind_quantifiers(&mut self, goal: Cell, module: Atom, depth: usize) -> Cell {
        match self.machine.heap.matching(goal, Atom::CARET) {
            Some([quantified, inner]) if depth < MAX_DEPTH => {
                let inner = self.lifted_behind_quantifiers(inner, module, depth + 1);
                self.machine
                    .heap
                    .compound(Atom::CARET, &[quantified, inner])
            }
            _ => self.lifted_goal(goal, module),
        }
    }

    /// A lambda of `library(yall)` that has a parameter for each argument.
    fn lambda(&mut self, closure: Cell, extra: usize, module: Atom) -> Option<Lambda> {
        let heap = &self.machine.heap;
        let [head, body] = heap.matching(closure, Atom::LAMBDA)?;
        let [shared, list] = heap
            .matching(head, Atom::SLASH)
            .unwrap_or([Atom::CURLY.into(), head]);
        let is_braced =
            shared == Atom::CURLY.into() || heap.matching::<1>(shared, Atom::CURLY).is_some();
        let end = heap.list_end(list);
        if !is_braced || end.tail != Cell::NIL || end.length != extra {
            return None;
        }
        let lambda = Lambda {
            shared: heap.variables(shared),
            parameters: heap.items(list).collect(),
            body,
        };
        let is_fit = heap.variables(head).len() <= MAX_VARIABLES
            && self.can_be_body(body)
            && self.is_ours(Cell::functor(Atom::LAMBDA, extra + 2), module);
        is_fit.then_some(lambda)
    }

    /// A lambda is copied at each call. So a variable that the clause has not met yet is simply the hidden
    /// predicate's own. The others need no copying if they are ground, which is tested once.
    fn lifted_lambda(
        &mut self,
        lambda: &Lambda,
        other_arguments: &[Cell],
        scope: Scope,
        out: &mut Vec<Goal>,
    ) -> Option<Cell> {
        let heap = &mut self.machine.heap;
        let others = heap.compound(Atom::TUPLE, other_arguments);
        let whole = [&lambda.parameters[..], &[lambda.body]].concat();
        let whole = heap.compound(Atom::TUPLE, &whole);
        let mut copied = heap.variables(whole);
        copied.retain(|variable| {
            !lambda.shared.contains(variable)
                && (self.numbers.contains_key(variable) || heap.occurs_in(*variable, others))
        });
        let captured = [&lambda.shared[..], &copied].concat();
        let head = [&captured[..], &lambda.parameters].concat();
        let name = self
            .machine
            .hidden_predicate(&head, scope.module, lambda.body);
        let direct = self.machine.heap.callable(name, &captured);
        if copied.is_empty() {
            return Some(direct);
        }
        let [closure, choice] = self.choice_of_closure(direct, &lambda.shared, &copied);
        // These goals are not in the source, and must not take the sites of those that are.
        let goals = std::mem::take(&mut self.goals);
        self.goal(choice, scope, out)?;
        self.goals = goals;
        Some(closure)
    }

    /// `Closure`, and `( ground(Copied) -> Closure = Direct ; Closure = yall:({Shared}/Direct) )`.
    fn choice_of_closure(&mut self, direct: Cell, shared: &[Cell], copied: &[Cell]) -> [Cell; 2] {
        let yall = self.machine.library_module("yall");
        let ground = self.machine.atoms.intern("ground");
        let heap = &mut self.machine.heap;
        let closure = heap.variable();
        let [shared, copied] = [shared, copied].map(|cells| heap.callable(Atom::TUPLE, cells));
        let shared = heap.compound(Atom::CURLY, &[shared]);
        let copying = heap.compound(Atom::SLASH, &[shared, direct]);
        let copying = heap.qualified(yall, copying);
        let test = heap.compound(ground, &[copied]);
        let [then, otherwise] =
            [direct, copying].map(|value| heap.compound(Atom::EQUAL, &[closure, value]));
        let branch = heap.compound(Atom::ARROW, &[test, then]);
        [
            closure,
            heap.compound(Atom::SEMICOLON, &[branch, otherwise]),
        ]
    }
}
