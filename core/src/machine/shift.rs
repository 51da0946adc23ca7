//! Delimited continuations as programs have them: `shift/1` leaves for the nearest `reset/3`.
//!
//! A continuation is a list of terms `'$cont'(Point, Inner, Term, ...)`, the innermost frame first.
//! They are resumed one at a time, so that capturing the rest again costs one frame and not all.
//! The frame of a `catch/3` or a `reset/3` must be on the stack while those inside it run, so it has
//! them as its list `Inner`.

use smallvec::SmallVec;

use super::{Hooks, Machine, OccursCheck, Unifiable};
use crate::bytecode::Address;
use crate::exception::{Outcome, existence_error, mismatch};
use crate::term::{Atom, Cell, Shape, Tag};

impl<S: Hooks> Machine<S> {
    /// Returns from the nearest `reset/3` whose ball unifies, with the continuation up to there.
    pub(crate) fn shift(&mut self, ball: Cell) -> Outcome<Address> {
        let unmatched = |reason| existence_error("reset", ball).because(reason);
        let (reset, [own_ball, wanted]) = self
            .nearest_reset(ball)
            .ok_or_else(|| unmatched("no reset/3 is waiting for it"))?;
        if self.has_bag_since(reset) {
            return Err(unmatched("shift/1 cannot leave findall/3 and its like"));
        }
        if self.delimiter().is_some_and(|delimiter| delimiter > reset) {
            return Err(unmatched("shift/1 cannot leave a tabled predicate"));
        }
        let continuation = self.capture_up_to(reset);
        while (self.choices.last())
            .is_some_and(|it| it.alternative == Address::CATCH && it.frame > reset)
        {
            self.drop_choices(self.choices.len() - 1);
        }
        (self.frame, self.continuation) = self.caller(reset);
        if self.unify(own_ball, ball) && self.unify(wanted, continuation) {
            self.proceed()
        } else {
            Ok(Address::FAIL)
        }
    }

    /// Makes one frame of a continuation the current one.
    pub(crate) fn resume_frame(&mut self, frame: Cell) -> Outcome<Address> {
        let invalid = || mismatch("continuation", frame);
        let Shape::Compound(Atom::FRAME, &[name, inner, ref terms @ ..]) = self.heap.shape(frame)
        else {
            return Err(invalid());
        };
        let point = (self.heap.deref(name).as_atom())
            .and_then(|name| self.resume_points.get(name))
            .filter(|point| point.arity() == terms.len())
            .ok_or_else(invalid)?;
        self.push_captured(&point, self.heap.argument_range(frame).start + 2);
        if self.heap.deref(inner) != Cell::NIL {
            self.schedule("call_continuation", &[inner]);
        }
        self.proceed()
    }

    /// The ball and the continuation of a frame that is one of `reset/3`.
    #[inline]
    fn prompt(&self, (frame, resume_at): (usize, Address)) -> Option<[Cell; 2]> {
        self.heap
            .matching(self.only_slot(frame, resume_at)?, Atom::PROMPT)
    }

    fn nearest_reset(&mut self, ball: Cell) -> Option<(usize, [Cell; 2])> {
        let mut call = (self.frame, self.continuation);
        while call.0 != 0 {
            if let Some(prompt) = self.prompt(call)
                && (prompt[0].is(Tag::Variable) && self.occurs_check == OccursCheck::Off
                    || self.unifiable(prompt[0], ball) != Unifiable::No)
            {
                return Some((call.0, prompt));
            }
            call = self.caller(call.0);
        }
        None
    }

    fn capture_up_to(&mut self, reset: usize) -> Cell {
        let catches = self.catches_since(reset);
        let (mut frames, mut parts) = (SmallVec::<[Cell; 8]>::new(), self.heap.take_scratch());
        let mut call = (self.frame, self.continuation);
        while call.0 != reset {
            parts.clear();
            parts.extend([Cell::NIL; 2]);
            let point = self.capture_frame(call, &catches, &mut parts);
            parts[0] = point.name.into();
            if !frames.is_empty() && (point.catches() || self.prompt(call).is_some()) {
                parts[1] = self.heap.list(frames.iter().copied());
                frames.clear();
            }
            frames.push(self.heap.compound(Atom::FRAME, &parts));
            call = self.caller(call.0);
        }
        self.heap.keep_as_scratch(parts);
        let frames = self.heap.list(frames.iter().copied());
        self.heap.compound(Atom::CONTINUATION, &[frames])
    }
}
