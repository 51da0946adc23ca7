//! A query that is under way, whose answers are taken in batches.

use std::ops::ControlFlow;

use resolvent_core::Answers;
use resolvent_grammar::Code;

use crate::Outbox;
use crate::event::{Answer, Done, Ending, Event, Message, Place};

/// An open query of a [`Session`](crate::Session).
pub struct Query<'s> {
    answers: Answers<'s>,
    /// The text of a query that comes from a file, with its place there.
    source: Option<(String, Place)>,
    outbox: &'s Outbox,
    has_begun: bool,
}

impl<'s> Query<'s> {
    pub(crate) fn new(
        answers: Answers<'s>,
        source: Option<(String, Place)>,
        outbox: &'s Outbox,
    ) -> Self {
        Self {
            answers,
            source,
            outbox,
            has_begun: false,
        }
    }

    /// Reports up to `limit` further answers, or all of them if `limit` is 0. After
    /// [`Ending::Limit`] this can be called again.
    pub fn take(&mut self, limit: usize) -> Done {
        self.take_with(limit, &mut |_, _| ControlFlow::Continue(()))
    }

    /// Reports answers as [`Query::take`] does. `inspect` sees each answer first, while its proof is
    /// at hand, and may change the answer or make it the last.
    pub fn take_with(
        &mut self,
        limit: usize,
        inspect: &mut dyn FnMut(&mut Answer, &mut Answers<'s>) -> ControlFlow<()>,
    ) -> Done {
        if std::mem::replace(&mut self.has_begun, true) {
            self.outbox.resume();
        }
        let mut count = 0;
        let ending = loop {
            let mut answer = match self.answers.next_answer() {
                Ok(Some(answer)) => Answer::from(answer),
                Ok(None) => break Ending::Exhausted,
                Err(stop) => break self.with_place(stop.into()),
            };
            let verdict = inspect(&mut answer, &mut self.answers);
            self.outbox.send(Event::Answer(answer));
            count += 1;
            if !self.answers.may_have_more() {
                break Ending::Exhausted;
            }
            if count == limit || verdict.is_break() {
                break Ending::Limit;
            }
            if self.outbox.is_broken() {
                break Ending::Cancelled;
            }
        };
        self.outbox.finish(ending, Some(self.answers.inferences()))
    }

    /// Gives up the further answers. No `done` is due, so an error in a cleanup handler is a message.
    pub fn close(mut self) {
        if let Err(Ending::Error(failure)) = self.answers.close().map_err(Ending::from) {
            self.outbox.send(Event::Message(Message {
                place: failure.place,
                ..Message::new(
                    Code::CleanupError,
                    format!(
                        "on giving up the other answers of a query: {}",
                        failure.message
                    ),
                )
            }));
        }
    }

    /// Gives a place to an error in one of the query's own goals. The engine cannot, as it gets the
    /// query as text.
    fn with_place(&self, mut ending: Ending) -> Ending {
        if let (Ending::Error(failure), Some((text, place))) = (&mut ending, &self.source)
            && failure.place.is_none()
        {
            let part = failure.goal.as_deref().and_then(|goal| {
                let start = text
                    .find(goal)
                    .filter(|&start| text.rfind(goal) == Some(start))?;
                Some(start..start + goal.len())
            });
            failure.place =
                Some(part.map_or_else(|| place.clone(), |part| place.narrowed(text, &part)));
        }
        ending
    }
}
