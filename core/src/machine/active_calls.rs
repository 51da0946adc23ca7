//! What a program may learn about its own calls and choice points.

use super::{Hooks, Machine};
use crate::bytecode::Address;
use crate::program::PredicateId;
use crate::source::Site;
use crate::term::{Atom, Cell};

/// A compiled clause that has not returned.
#[derive(Clone, Copy)]
pub(crate) struct ActiveCall {
    pub(crate) predicate: PredicateId,
    /// The goal of the clause that is running.
    pub(crate) site: Option<Site>,
    address: Address,
    /// The frame of the clause, or 0 if its slots cannot be read.
    frame: usize,
}

impl<S: Hooks> Machine<S> {
    /// The clauses that wait for a call to return, innermost first. Only a built-in that is called
    /// like a predicate may ask.
    pub(crate) fn active_calls(&self) -> impl Iterator<Item = ActiveCall> {
        self.waiting_calls().filter_map(|it| self.active_call(it))
    }

    /// Like [`Machine::active_calls`], for when any instruction has raised an exception.
    pub(crate) fn throwing_calls(&self) -> impl Iterator<Item = ActiveCall> {
        let own = self.active_call((self.counter, 0));
        // Once a clause has a frame, the continuation is only what its latest call has left behind.
        let has_frame = self
            .code
            .liveness(self.counter.safe_point())
            .slots
            .is_some();
        let mut is_stale = own.is_some() && has_frame;
        let waiting = self.waiting_calls().skip_while(move |&(_, frame)| {
            let is_skipped = is_stale;
            is_stale &= frame == 0;
            is_skipped
        });
        (own.into_iter()).chain(waiting.filter_map(|it| self.active_call(it)))
    }

    fn active_call(&self, (address, frame): (Address, usize)) -> Option<ActiveCall> {
        Some(ActiveCall {
            predicate: self.code.owner(address)?,
            site: self.code.site(address),
            address,
            frame,
        })
    }

    /// The goal that an active call runs, if its clause was compiled to keep that.
    pub(crate) fn kept_goal(&self, call: ActiveCall) -> Option<Cell> {
        let slots = self.live_slots(call.address.offset(1)).iter();
        let values =
            (slots.filter(|_| call.frame != 0)).map(|&it| self.slot(call.frame, it.into()));
        values
            .filter_map(|value| self.heap.matching(value, Atom::KEPT_GOAL))
            .map(|[goal]| goal)
            .next()
    }

    /// Whether a goal of the clause that has the current frame could give another answer.
    pub(crate) fn frame_has_choices(&self) -> bool {
        let older = self.choices.iter().rposition(|it| it.frame < self.frame);
        self.has_choices_since(older.map_or(self.choices.len(), |at| at + 1))
    }

    /// Whether a program may cut to this level. It may not take away the choice points on which the
    /// query, a directive or an unfinished `findall/3` rests.
    pub(crate) fn may_cut_to(&self, level: usize) -> bool {
        let is_the_engines = |choice: &super::Choice| {
            choice.alternative == Address::EXHAUSTED
                || choice.alternative == Address::CATCH
                    && self.stack[choice.stack - 1].is_variable()
                    && self.is_running(choice.frame)
        };
        let newer = self.choices.get(level..);
        newer.is_some_and(|newer| !newer.iter().any(is_the_engines))
            && self.bags.last().is_none_or(|bag| bag.choice_level < level)
    }

    fn is_running(&self, frame: usize) -> bool {
        let mut running = self.frame;
        while running > frame {
            running = self.caller(running).0;
        }
        running == frame
    }
}
