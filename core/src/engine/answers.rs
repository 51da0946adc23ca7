//! Taking the answers of a query one by one.

use crate::answer::names_for;
use crate::exception::Outcome;
use crate::outcome::{Answer, Proof, Stop};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

/// A query that is under way.
pub struct Answers<'e> {
    pub(super) machine: &'e mut Machine,
    variables: Vec<String>,
    state: State,
    started_at: u64,
}

enum State {
    Broken(Stop),
    Open,
    Finished,
}

impl<'e> Answers<'e> {
    /// Takes over a query that has been prepared. `started` has the names of the variables of the
    /// query that the machine is about to run.
    pub(super) fn new(machine: &'e mut Machine, started: Outcome<Vec<String>>) -> Self {
        let (variables, state) = match started {
            Ok(variables) => (variables, State::Open),
            Err(exception) => (Vec::new(), State::Broken(machine.stop_for(exception))),
        };
        Answers {
            started_at: machine.inferences(),
            machine,
            variables,
            state,
        }
    }

    /// Runs until the next answer, and gives `None` when there are no more.
    pub fn next_answer(&mut self) -> Result<Option<Answer>, Stop> {
        self.machine.forget_loose_uses();
        match std::mem::replace(&mut self.state, State::Finished) {
            State::Broken(stop) => return Err(stop),
            State::Open if self.machine.solve()? => {}
            _ => return Ok(None),
        }
        // Only a run under the debugger can return to its owner without an answer, and go on later.
        if self.machine.is_waiting_for_orders() {
            self.state = State::Open;
            return Ok(None);
        }
        let [_, residual, _, _] = self.machine.outcome();
        let answer = self
            .machine
            .answer(&self.values(), residual)
            .map_err(|exception| self.machine.stop_for(exception))?;
        if self.machine.has_alternatives() {
            self.state = State::Open;
        }
        Ok(Some(answer))
    }

    /// Gives up the further answers as a cut would, which runs their cleanup handlers.
    pub fn close(&mut self) -> Result<(), Stop> {
        if !matches!(
            std::mem::replace(&mut self.state, State::Finished),
            State::Open
        ) {
            return Ok(());
        }
        let machine = &mut *self.machine;
        // The cut schedules the handlers, and the next goal's first call runs them.
        machine.cut(0);
        let goal = machine.term("true", &[]);
        machine.start(Atom::SYSTEM, goal, Cell::NIL);
        machine.solve().map(drop)
    }

    /// Whether another answer is possible. This is false once it is certain that none is left.
    pub fn may_have_more(&self) -> bool {
        !matches!(self.state, State::Finished)
    }

    /// The proof of the latest answer. It is empty without [`record_proofs`](crate::Settings::record_proofs).
    pub fn proof(&mut self) -> Proof {
        self.machine.proof(&mut names_for(&self.values()))
    }

    /// The number of calls to predicates that this query has made so far.
    pub fn inferences(&self) -> u64 {
        self.machine.inferences() - self.started_at
    }

    fn values(&self) -> Vec<(&str, Cell)> {
        let [variables, ..] = self.machine.outcome();
        self.variables
            .iter()
            .map(String::as_str)
            .zip(self.machine.heap.items(variables))
            .collect()
    }
}
