//! Throwing an exception: building its term (the ball), unwinding to the `catch/3` that matches it,
//! and finding the source goal that raised it.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Hooks, Machine};
use crate::bytecode::Address;
use crate::exception::{Cause, Exception, Part, Raiser};
use crate::outcome::Interruption;
use crate::source::Site;
use crate::term::{Atom, Attributes, Cell, Stored};

/// The most active calls that are searched for a predicate to name in the context of an error.
const CALLERS_SEARCHED: usize = 32;

/// The source goals of the user's that are running, outermost first, each with the number of its
/// active calls. The report on a runaway recursion is made from these.
pub(crate) type RunningGoals = Vec<(Site, usize)>;

/// An end to a run that no program can prevent.
pub(crate) enum Abort {
    Halted(i32),
    Interrupted(Interruption),
    /// An uncaught ball, and the goal that threw it.
    Uncaught(Stored, Option<Site>),
}

/// The most recent tail call that may have left the user's code, as `MarkGoal` has noted it. A tail
/// call leaves no frame, so an error could not otherwise be traced back to its goal. The goal is
/// still running while `frame` and `continuation` are those of an active call.
#[derive(Clone, Copy)]
pub(super) struct MarkedGoal {
    pub(super) goal: Address,
    pub(super) continuation: Address,
    pub(super) frame: usize,
}

impl MarkedGoal {
    pub(super) const NONE: MarkedGoal = MarkedGoal {
        goal: Address::FAIL,
        continuation: Address::FAIL,
        frame: 0,
    };
}

impl<S: Hooks> Machine<S> {
    /// Begins a `catch/3` that lasts while the current frame does. The registers hold the catcher,
    /// the recovery goal, and a variable for the source position of the goal that throws, or `[]`
    /// if that is not wanted, or `true` for a backtrace in the ball.
    pub(crate) fn push_catch(&mut self) -> Address {
        self.push_choice(Address::CATCH, 3);
        self.continuation
    }

    /// Unwinds to the matching `catch/3`, and gives the address of its recovery goal. If calling
    /// that goal raises another exception, the loop throws that one.
    #[cold]
    pub(super) fn throw(&mut self, mut exception: Exception) -> Result<Address, Abort> {
        loop {
            if exception.is_exhaustion() {
                self.running_at_exhaustion = self.running_goals();
            }
            let ball = match *exception.0 {
                Cause::Halt(status) => return Err(Abort::Halted(status)),
                Cause::Interrupted(interruption) => return Err(Abort::Interrupted(interruption)),
                cause => self.ball(cause),
            };
            S::on_exception(self, ball);
            let ball = self.heap.store(&[ball], Attributes::Keep);
            self.registers[0] = self.unwind(ball)?;
            S::on_catch(self);
            match self.call_goal(Atom::USER, 0) {
                Ok(recovery) => return Ok(recovery),
                Err(next) => exception = next,
            }
        }
    }

    /// The term for an exception that a program could catch.
    pub(crate) fn ball(&mut self, cause: Cause) -> Cell {
        let (name, parts, raiser, detail) = match cause {
            Cause::Error {
                name,
                parts,
                raiser,
                detail,
            } => (name, parts, raiser, detail),
            Cause::Ball(ball) => return ball,
            Cause::Halt(_) | Cause::Interrupted(_) => return self.atom("aborted"),
        };
        let parts: Vec<Cell> = parts.into_iter().map(|part| self.part(part)).collect();
        let formal = self.term(name, &parts);
        let raiser = self.raiser_term(raiser);
        let context = if raiser.is_none() && detail.is_none() {
            self.heap.variable()
        } else {
            let detail = detail.map(|detail| self.atom(&detail));
            let parts = [raiser, detail].map(|it| it.unwrap_or_else(|| self.heap.variable()));
            self.heap.compound(Atom::CONTEXT, &parts)
        };
        self.heap.compound(Atom::ERROR, &[formal, context])
    }

    /// The predicate indicator in an error's context. If the built-in or function that raised the
    /// error is unknown or private to the engine, this names the innermost running predicate that
    /// programs can see.
    fn raiser_term(&mut self, raiser: Option<Raiser>) -> Option<Cell> {
        let (module, functor) = match raiser {
            Some(Raiser::Function(name, arity)) => {
                (Atom::USER, Cell::functor(self.atoms.intern(name), arity))
            }
            Some(Raiser::Builtin(functor)) if !self.atoms.is_private(functor.name()) => {
                (Atom::SYSTEM, functor)
            }
            _ => {
                let addresses = self.running_code().take(CALLERS_SEARCHED);
                let mut owners = addresses.filter_map(|address| self.code.owner(address));
                let owner = owners.find(|&id| !self.program.is_hidden(&self.atoms, id))?;
                (self.program[owner].module, self.program[owner].functor)
            }
        };
        Some(self.qualified_indicator(module, functor))
    }

    /// Builds `Module:Name/Arity`, without the module if that is `user`.
    pub(super) fn qualified_indicator(&mut self, module: Atom, functor: Cell) -> Cell {
        let indicator = self.heap.indicator(functor);
        match S::public_module_name(self, module) {
            Atom::USER => indicator,
            module => self.heap.compound(Atom::COLON, &[module.into(), indicator]),
        }
    }

    fn part(&mut self, part: Part) -> Cell {
        match part {
            Part::Name(name) => self.atom(name),
            Part::Text(text) => self.atom(&text),
            Part::Term(term) => term,
            Part::Number(number) => self.heap.number(&number),
            Part::Indicator(functor) => self.heap.indicator(functor),
        }
    }

    /// Returns to the state of the innermost `catch/3` whose catcher unifies with the ball, and
    /// gives its recovery goal.
    fn unwind(&mut self, ball: Stored) -> Result<Cell, Abort> {
        self.forget_pending_goals();
        // The cleanup handlers that unwinding passes. Each is kept both as the term on the heap and
        // as a copy, which preserves the bindings that further unwinding undoes.
        let mut handlers = Vec::new();
        let mut running = self.frame;
        for level in (0..self.choices.len()).rev() {
            let choice = self.choices[level];
            if choice.alternative == Address::CLEANUP {
                self.undo(choice.trail);
                let handler = self.take_cleanup_handler();
                handlers.push((handler, self.heap.store(&[handler], Attributes::Keep)));
            }
            if choice.alternative != Address::CATCH {
                continue;
            }
            // A catch whose goal has exited keeps its choice point, but its frame is no longer running.
            while running > choice.frame {
                running = self.caller(running).0;
            }
            if running < choice.frame {
                continue;
            }
            self.undo(choice.trail);
            // The heap cannot be cut back while `handlers` points into it.
            if handlers.is_empty() {
                self.heap
                    .cells
                    .truncate(Cell(choice.heap.max(self.frozen)).index());
            }
            self.drop_choices(level + 1);
            let &[catcher, recovery, place] = &self.stack[choice.saved_range()] else {
                unreachable!("see push_catch")
            };
            let mut copy = self.heap.restore(&ball);
            if place == Cell::TRUE {
                copy = S::with_backtrace(self, copy);
            }
            if !self.unify(catcher, copy) {
                continue;
            }
            // Only the engine's own catchers ask for the place, and only they may end an abort.
            let is_thrown_again = !place.is_variable() && copy == self.atom("$aborted");
            if place.is_variable() {
                let site = self
                    .running_goal()
                    .map_or(Cell::NIL, |site| site.to_term(&mut self.heap));
                self.unify(place, site);
            }
            self.drop_choices(level);
            self.drop_bags_above(level);
            (self.frame, self.continuation) = self.caller(choice.frame);
            for (original, with_bindings) in handlers {
                let handler = self.heap.restore(&with_bindings);
                // A handler may change a term in place, and must then change the original.
                self.heap.share_ground_parts(handler, original);
                self.schedule("$clean_up_quietly", &[handler]);
            }
            if is_thrown_again {
                let call = self.heap.compound(Atom::CALL, &[recovery]);
                let attempt = self.heap.compound(Atom::SEMICOLON, &[call, Cell::TRUE]);
                let name = self.atoms.intern("throw");
                let throw = self.heap.compound(name, &[copy]);
                return Ok(self.heap.compound(Atom::COMMA, &[attempt, throw]));
            }
            return Ok(recovery);
        }
        if S::end_engine(self) {
            return self.unwind(ball);
        }
        Err(Abort::Uncaught(ball, self.running_goal()))
    }

    /// The innermost goal of the user's text that is running.
    pub(crate) fn running_goal(&self) -> Option<Site> {
        let site = self
            .running_code()
            .find_map(|address| self.code.site(address));
        site.or_else(|| self.subsystems.interpreted_goal())
    }

    fn running_goals(&self) -> RunningGoals {
        let mut counts: IndexMap<Cell, usize, FxBuildHasher> = IndexMap::default();
        for address in self.running_code() {
            *counts.entry(address.to_cell()).or_default() += 1;
        }
        let goal = |(address, count)| Some((self.code.site(Address::from_cell(address))?, count));
        counts.into_iter().rev().filter_map(goal).collect()
    }

    /// The addresses of the current instruction and of the calls that have not returned, innermost
    /// first. A call stands just before its continuation.
    pub(super) fn running_code(&self) -> impl Iterator<Item = Address> {
        let calls = self.waiting_calls().map(|(call, _)| call);
        [self.counter].into_iter().chain(calls)
    }

    /// The calls that have not returned, innermost first, each with the frame of its clause. The
    /// frame of a last call is 0.
    pub(super) fn waiting_calls(&self) -> impl Iterator<Item = (Address, usize)> {
        let marked = self.marked_goal;
        let caller = |&(frame, _): &(usize, Address)| (frame != 0).then(|| self.caller(frame));
        let calls = std::iter::successors(Some((self.frame, self.continuation)), caller);
        calls.flat_map(move |call| {
            let is_marked = call == (marked.frame, marked.continuation);
            let last_call = is_marked.then_some((marked.goal, 0));
            last_call.into_iter().chain([(call.1.offset(-1), call.0)])
        })
    }
}
