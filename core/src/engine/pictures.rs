//! Running a query under the tracer, to draw it or to explain it.

use super::{Answers, Engine};
use crate::outcome::Stop;
use crate::picture::{Picture, Status};
use crate::trace::{Inquiry, TracedAnswers};

impl Engine {
    /// Runs a query as [`Engine::query`] does, and shows how that went. Only a query that cannot be read,
    /// and a focus that is wrong or shows nothing, give an error.
    ///
    /// Variables keep the names of their source only with [`crate::Settings::record_proofs`].
    pub fn picture(&mut self, query: &str, inquiry: &Inquiry) -> Result<Picture, Stop> {
        let started = self.machine.start_traced(query, inquiry);
        let names = started.map_err(|exception| self.machine.stop_for(exception))?;
        let mut answers = Answers::new(&mut self.machine, Ok(names));
        let mut traced_answers = TracedAnswers::default();
        let ending = loop {
            let is_enough = match answers.next_answer() {
                Ok(Some(answer)) => traced_answers.add(answers.machine, answer, inquiry),
                Ok(None) => break Ok(Status::Exhausted),
                Err(stop) => break Err(stop),
            };
            if !answers.may_have_more() {
                break Ok(Status::Exhausted);
            }
            if is_enough {
                break Ok(Status::Limit);
            }
        };
        self.machine
            .finish_trace(query, inquiry, traced_answers, ending)
    }
}
