//! Keeping a clause's goal in its frame, in a program that asks `prolog_frame_attribute/3` for it.
//!
//! The goal is a term `'$kept_goal'(Head)` that stays live across each call but the last. So it
//! needs no table, and a last call still gives up the frame.

use super::Lowering;
use crate::compile::ir::{Action, Goal, Term, Variable};
use crate::term::{Atom, Cell};

impl Lowering<'_> {
    pub(super) fn keep_goal(
        &mut self,
        functor: Cell,
        head: &[Term],
        body: &mut Vec<Goal>,
    ) -> Option<()> {
        let kept = self.new_variable();
        let (Some(first_call), true) = (
            body.iter().position(|goal| goal.calls),
            self.use_after_calls(kept, body, true)?,
        ) else {
            return Some(());
        };
        let goal = match head {
            [] => Term::Constant(functor.name().into()),
            _ => Term::Compound(functor, head.to_vec()),
        };
        let term = Term::Compound(Cell::functor(Atom::KEPT_GOAL, 1), vec![goal]);
        let build = Action::Unify(Term::Variable(kept), term);
        body.insert(first_call, Goal::new(build, None));
        Some(())
    }

    pub(super) fn ends_in_true(&self, mut body: Cell) -> bool {
        while let Some([_, rest]) = self.context.heap().matching(body, Atom::COMMA) {
            body = rest;
        }
        body == Cell::TRUE
    }

    /// Puts a use of `kept` behind each call but the last, and says whether there was any.
    fn use_after_calls(
        &mut self,
        kept: Variable,
        goals: &mut Vec<Goal>,
        ends_clause: bool,
    ) -> Option<bool> {
        let (count, mut is_used) = (goals.len(), false);
        for (at, mut goal) in std::mem::take(goals).into_iter().enumerate() {
            let is_last = ends_clause && at + 1 == count;
            if let Action::Branch { first, second, .. } = &mut goal.action {
                is_used |= self.use_after_calls(kept, first, is_last)?;
                is_used |= self.use_after_calls(kept, second, is_last)?;
                goal = Goal::new(goal.action, goal.site);
            }
            let returns_here = matches!(goal.action, Action::Call { .. }) && !is_last;
            goals.push(goal);
            if returns_here {
                goals.push(self.builtin("$keep_goal", vec![Term::Variable(kept)])?);
                is_used = true;
            }
        }
        Some(is_used)
    }
}
