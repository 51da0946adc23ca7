//! Limits on the time or the inferences of one goal. `library/call_limits.pl` builds on these.
//!
//! Those in force are a list of `v(Kind, End, Ball)` on the heap, so backtracking and exceptions take
//! care of them. They are looked at whenever the fuel runs out.

use super::{Machine, Root};
use crate::builtins::builtins;
use crate::exception::{Cause, Outcome};
use crate::term::{Atom, Cell};

builtins! {
    "$limit_inferences(+Count, +Ball, -Outer)"
        => |m, [count, ball, outer]| Ok(m.impose(INFERENCES, m.after_inferences(count)?, ball, outer));
    "$limit_time(+Seconds, +Ball, -Outer)" => |m, [seconds, ball, outer]| {
        let microseconds = (m.evaluate(seconds)?.to_float() * 1e6) as i64;
        Ok(m.impose(TIME, end_after(m.microseconds(), microseconds), ball, outer))
    };
    "$renew_limit(+Count, +Limit)" => |m, [count, limit]| {
        let (end, place) = (m.after_inferences(count)?, m.heap.argument_range(limit).nth(1));
        Ok(place.map(|place| m.heap.cells[place] = end).is_some())
    };
    "$innermost_limit(-Limit)" => |m, [limit]| {
        let innermost = m.heap.items(m.root(Root::Limits)).next();
        Ok(innermost.is_some_and(|own| m.unify(limit, own)))
    };
    "$lift_limits(+Outer)" => |m, [outer]| { m.set_root(Root::Limits, outer); Ok(true) };
}

const INFERENCES: Cell = Cell::integer(0);
const TIME: Cell = Cell::integer(1);

fn end_after(now: i64, amount: i64) -> Cell {
    Cell::integer(now.saturating_add(amount).clamp(0, Cell::MAX_INTEGER))
}

impl Machine {
    fn after_inferences(&self, count: Cell) -> Outcome<Cell> {
        Ok(end_after(self.inferences() as i64, self.integer(count)?))
    }

    fn microseconds(&self) -> i64 {
        self.evaluator.uptime().as_micros() as i64
    }

    fn impose(&mut self, kind: Cell, end: Cell, ball: Cell, outer: Cell) -> bool {
        let others = self.root(Root::Limits);
        let limit = self.heap.compound(Atom::TUPLE, &[kind, end, ball]);
        let limits = self.heap.cons(limit, others);
        self.set_root(Root::Limits, limits);
        self.refuel();
        self.unify(outer, others)
    }

    fn limits(&self) -> impl Iterator<Item = [Cell; 3]> {
        self.heap
            .items(self.root(Root::Limits))
            .filter_map(|limit| self.heap.matching(limit, Atom::TUPLE))
    }

    pub(super) fn inferences_left(&self) -> i64 {
        let ends = self
            .limits()
            .filter(|&[kind, ..]| kind == INFERENCES)
            .map(|[_, end, _]| end.value());
        ends.min()
            .map_or(i64::MAX, |end| end - self.inferences() as i64)
    }

    /// Throws the ball of the outermost limit that has been passed.
    pub(crate) fn check_call_limits(&self) -> Outcome<()> {
        let now = |kind| {
            if kind == TIME {
                self.microseconds()
            } else {
                self.inferences() as i64
            }
        };
        let passed = self
            .limits()
            .filter(|&[kind, end, _]| now(kind) > end.value())
            .last();
        passed.map_or(Ok(()), |[.., ball]| Err(Cause::Ball(ball).into()))
    }
}
