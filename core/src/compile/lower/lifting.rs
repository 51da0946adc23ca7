//! Goals and lambdas that are written as arguments of the embedded meta-predicates, which would be interpreted
//! at each call. Each becomes a hidden predicate, and the argument becomes a call to that.

use super::{Lowering, MAX_DEPTH, Scope};
use crate::compile::ir::Goal;
use crate::compile::meta_arguments::{Use, called_argument};
use crate::program::{Control, control};
use crate::term::{Atom, Cell};

/// A goal with more variables than this is not lifted: passing them would cost more than compiling
/// saves.
const MAX_VARIABLES: usize = 64;

/// The parts of a lambda `Shared/Parameters>>Body`.
struct Lambda {
    shared: Vec<Cell>,
    parameters: Vec<Cell>,
    body: Cell,
    /// The module of `library(yall)`.
    library: Atom,
}

impl Lowering<'_> {
    /// The goal, with its argument lifted if that is possible. Goals that prepare for it go to `out`.
    pub(super) fn lifted(&mut self, goal: Cell, scope: Scope, out: &mut Vec<Goal>) -> Option<Cell> {
        let Some((functor, (position, used_as))) = self.library_meta_call(goal, scope.module)
        else {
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
        Some(self.context.heap_mut().compound(functor.name(), &arguments))
    }

    fn library_meta_call(&mut self, goal: Cell, module: Atom) -> Option<(Cell, (usize, Use))> {
        // Hidden predicates are never freed, so clauses that a program asserts get none.
        self.site?;
        let functor = self.context.heap().functor(goal)?;
        let called = called_argument(self.context.atoms().text(functor.name()), functor.arity())?;
        self.defining_library(functor, module)?;
        Some((functor, called))
    }

    /// Whether the goal means as a clause's body what it means as a goal, errors and cuts included.
    fn can_be_body(&mut self, goal: Cell) -> bool {
        let heap = self.context.heap_mut();
        heap.body(goal).is_ok_and(|body| body == goal)
            && heap.variables(goal).len() <= MAX_VARIABLES
    }

    fn lifted_goal(&mut self, goal: Cell, module: Atom) -> Cell {
        let construct = control(self.context.heap(), goal);
        if matches!(construct, None | Some(Control::In(..))) || !self.can_be_body(goal) {
            return goal;
        }
        let variables = self.context.heap().variables(goal);
        let name = self.context.hidden_predicate(&variables, module, goal);
        self.context.heap_mut().callable(name, &variables)
    }

    fn lifted_behind_quantifiers(&mut self, goal: Cell, module: Atom, depth: usize) -> Cell {
        match self.context.heap().matching(goal, Atom::CARET) {
            Some([quantified, inner]) if depth < MAX_DEPTH => {
                let inner = self.lifted_behind_quantifiers(inner, module, depth + 1);
                self.context
                    .heap_mut()
                    .compound(Atom::CARET, &[quantified, inner])
            }
            _ => self.lifted_goal(goal, module),
        }
    }

    /// A lambda of `library(yall)` that has a parameter for each argument.
    fn lambda(&mut self, closure: Cell, extra: usize, module: Atom) -> Option<Lambda> {
        let heap = self.context.heap();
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
        let (shared, parameters) = (heap.variables(shared), heap.items(list).collect());
        if heap.variables(head).len() > MAX_VARIABLES || !self.can_be_body(body) {
            return None;
        }
        let library = self.defining_library(Cell::functor(Atom::LAMBDA, extra + 2), module)?;
        Some(Lambda {
            shared,
            parameters,
            body,
            library,
        })
    }

    /// Lifts a lambda into a hidden predicate, and gives the closure that calls it.
    ///
    /// A lambda is copied at each call. So a variable that the clause has not met yet is simply the
    /// hidden predicate's own. The others need no copying if they are ground, which is tested once.
    fn lifted_lambda(
        &mut self,
        lambda: &Lambda,
        other_arguments: &[Cell],
        scope: Scope,
        out: &mut Vec<Goal>,
    ) -> Option<Cell> {
        let heap = self.context.heap_mut();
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
            .context
            .hidden_predicate(&head, scope.module, lambda.body);
        let direct = self.context.heap_mut().callable(name, &captured);
        if copied.is_empty() {
            return Some(direct);
        }
        let [closure, choice] = self.choice_of_closure(direct, lambda, &copied);
        // These goals are not in the source, and must not take the sites of those that are.
        let goals = std::mem::take(&mut self.goals);
        self.goal(choice, scope, out)?;
        self.goals = goals;
        Some(closure)
    }

    /// Builds the variable `Closure` and the goal
    /// `( ground(Copied) -> Closure = Direct ; Closure = yall:({Shared}/Direct) )`.
    fn choice_of_closure(&mut self, direct: Cell, lambda: &Lambda, copied: &[Cell]) -> [Cell; 2] {
        let ground = self.context.stores().atoms.intern("ground");
        let heap = self.context.heap_mut();
        let closure = heap.variable();
        let [shared, copied] =
            [&lambda.shared, copied].map(|cells| heap.callable(Atom::TUPLE, cells));
        let shared = heap.compound(Atom::CURLY, &[shared]);
        let copying = heap.compound(Atom::SLASH, &[shared, direct]);
        let copying = heap.qualified(lambda.library, copying);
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
