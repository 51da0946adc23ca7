//! What the debug console shows: the program's output, its answers, and messages.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anstream::adapter::strip_str;
use resolvent_core::words::abridge;
use resolvent_grammar::Severity;
use resolvent_runner::Reporter;
use resolvent_runner::answer_text::{answer_text, final_period};
use resolvent_runner::event::{Answer, Ending, Event, Place, Stream};
use serde_json::json;

use super::connection::Sender;
use super::launch::Query;
use super::sources::Sources;
use crate::report::excerpt::{self, SourceCache};

/// The most that one move shows, so that an endless loop cannot overwhelm the editor.
const MAX_OUTPUT_BYTES: usize = 1 << 20;
/// What an event costs beside its text, so that a flood of tiny ones is capped too.
const EVENT_BYTES: usize = 64;
pub const MAX_ANSWER_CHARS: usize = 100_000;

/// Clones share their state.
#[derive(Clone)]
pub struct Console(Arc<Mutex<State>>);

struct State {
    sender: Sender,
    sources: Sources,
    texts: SourceCache,
    /// The category of the line that has not been ended, if there is one.
    open_line: Option<&'static str>,
    /// Whether the query has yet to print its last answer or `false`.
    is_open: bool,
    spent: usize,
}

impl Console {
    pub fn new(sender: Sender) -> Self {
        Self(Arc::new(Mutex::new(State {
            sender,
            sources: Sources::default(),
            texts: SourceCache::default(),
            open_line: None,
            is_open: false,
            spent: 0,
        })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Names places as `sources` does, and forgets the texts of an earlier run.
    pub fn adopt(&self, sources: &Sources) {
        let mut state = self.state();
        (state.sources, state.texts, state.spent) = (sources.clone(), SourceCache::default(), 0);
    }

    pub fn renew_quota(&self) {
        self.state().spent = 0;
    }

    /// Says something of the debugger's own.
    pub fn note(&self, text: &str) {
        self.state().line("console", text, None);
    }

    pub fn query(&self, text: &str) {
        let goal = text.trim().trim_start_matches("?-").trim_start();
        let period = if goal.ends_with('.') {
            ""
        } else {
            final_period(goal)
        };
        self.note(&format!("?- {goal}{period}"));
        self.state().is_open = true;
    }

    pub fn answer(&self, answer: &Answer, may_have_more: bool, is_at_limit: bool) {
        let text = abridge(&answer_text(answer), MAX_ANSWER_CHARS);
        let mark = match may_have_more {
            true if is_at_limit => " ; ...",
            true => " ;",
            false => final_period(&text),
        };
        let mut state = self.state();
        state.is_open = may_have_more;
        if state.spend(text.len()) {
            state.line("stdout", &format!("{text}{mark}"), None);
        }
    }

    pub fn ending(&self, ending: &Ending, query: &Query) {
        let state = &mut *self.state();
        match ending {
            Ending::Exhausted if state.is_open => state.line("stdout", "false.", None),
            Ending::Limit => {
                let note = "There may be more answers. A `limit` of 0 shows them all.";
                state.line("console", note, None);
            }
            Ending::Error(failure) => {
                let place = failure.place.as_ref().or(query.place.as_ref());
                let text = excerpt::failure(failure, state.texts.at(place), Some(&query.text));
                state.line("stderr", &strip_str(&text).to_string(), place);
            }
            _ => {}
        }
    }
}

impl State {
    /// Whether the quota allows another event.
    fn spend(&mut self, bytes: usize) -> bool {
        let has_room = self.spent < MAX_OUTPUT_BYTES;
        if !has_room && self.spent != usize::MAX {
            let note = "There is too much output, so none is shown until the next stop.";
            self.line("console", note, None);
        }
        self.spent = if has_room {
            self.spent + bytes + EVENT_BYTES
        } else {
            usize::MAX
        };
        has_room
    }

    fn line(&mut self, category: &'static str, text: &str, place: Option<&Place>) {
        if let Some(own) = self.open_line {
            self.write(own, "\n", None);
        }
        self.write(category, &format!("{text}\n"), place);
    }

    fn write(&mut self, category: &'static str, text: &str, place: Option<&Place>) {
        let mut body = json!({ "category": category, "output": text });
        if let Some(place) = place {
            let file = Path::new(&place.file);
            body["source"] = self.sources.source(file);
            body["line"] = self.sources.client_line(place.line).into();
            body["column"] = (self.sources.client_column(file, place.line, place.column)).into();
        }
        self.open_line = (!text.ends_with('\n')).then_some(category);
        self.sender.event("output", body);
    }
}

impl Reporter for Console {
    fn show(&mut self, event: Event) -> io::Result<()> {
        let state = &mut *self.state();
        match event {
            Event::Output { stream, text } if !text.is_empty() && state.spend(text.len()) => {
                let category = if stream == Stream::Stdout {
                    "stdout"
                } else {
                    "stderr"
                };
                state.write(category, &text, None);
            }
            Event::Message(message) if state.spend(message.message.len()) => {
                let place = message.place.as_ref();
                let text = excerpt::message(&message, state.texts.at(place));
                let is_error = message.severity == Severity::Error;
                let category = if is_error { "stderr" } else { "console" };
                state.line(category, &strip_str(&text).to_string(), place);
            }
            _ => {}
        }
        Ok(())
    }
}
