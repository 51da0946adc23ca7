//! What a program may learn about its own calls and choice points.

use super::{Hooks, Machine};
use crate::bytecode::Address;
use crate::program::PredicateId;
use crate::source::Site;
use crate::term::Cell;

impl<S: Hooks> Machine<S> {
    /// The compiled predicates that wait for a call to return, innermost first, each with the goal
    /// that made the call. Only a built-in that is called like a predicate may ask.
    pub(crate) fn active_calls(&self) -> impl Iterator<Item = (PredicateId, Option<Site>)> {
        let call = |address| Some((self.code.owner(address)?, self.code.site(address)));
        self.running_code().skip(1).filter_map(call)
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
                    && self.stack[choice.saved_range()].last() != Some(&Cell::NIL)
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
