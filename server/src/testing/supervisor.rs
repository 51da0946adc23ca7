//! Runs a suite on a thread, and carries on if a step there never returns.
//!
//! The engine stops a step whose time is up, but not inside one long built-in. That thread is then
//! left behind, and a new one takes the same steps in silence until it can give that one up.

use std::collections::HashMap;
use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::steps::{self, Loss, Note};
use super::{Case, Edit, Suite};
use crate::runner::event::Event;

/// The engine's chance to stop by itself.
const GRACE: Duration = Duration::from_secs(1);
/// How far the steps may run ahead of a slow reader of the report.
const BACKLOG: usize = 4096;

pub enum Progress {
    /// Output or a message that belongs to no test.
    Aside(Event),
    Case(Box<Case>),
    /// The answers to record in an editor's document, which only that editor may change.
    Edits(Vec<Edit>),
}

/// Fails only if `show` does, or if there is no thread to be had.
pub fn run_suite(
    suite: &Suite,
    mut show: impl FnMut(Progress) -> io::Result<()>,
) -> io::Result<()> {
    let mut lost = HashMap::new();
    let mut first_unseen = 0;
    loop {
        let (sender, notes) = mpsc::sync_channel(BACKLOG);
        let (own_suite, own_lost) = (suite.clone(), lost.clone());
        thread::Builder::new().spawn(move || steps::take_all(&own_suite, own_lost, sender))?;
        let (mut step, mut started) = (0, Instant::now());
        let loss = loop {
            let patience = suite.timeout.saturating_add(GRACE);
            match notes.recv_timeout(patience.saturating_sub(started.elapsed())) {
                Ok(Note::Step(number)) => (step, started) = (number, Instant::now()),
                Ok(Note::TimedOut) => drop(lost.insert(step, Loss::Timeout)),
                Ok(Note::Progress(progress)) if step >= first_unseen => show(progress)?,
                Ok(Note::Progress(_)) => {}
                Ok(Note::Finished) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => break Loss::Timeout,
                Err(RecvTimeoutError::Disconnected) => break Loss::Crash,
            }
        };
        if step == first_unseen && lost.contains_key(&step) {
            return show(steps::trouble("the tests could not go on".to_owned()));
        }
        lost.insert(step, loss);
        first_unseen = first_unseen.max(step);
    }
}
