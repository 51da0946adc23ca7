//! One command that runs a program, from the order to the worker until its `done` event.

use std::future::pending;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::task::JoinHandle;
use tokio::time::{self, Instant};
use tower_lsp::jsonrpc::{Error, Result};

use super::child::Child;
use super::commands::{pictures, recording, tests};
use super::documents::Document;
use super::extensions::{self, Started};
use super::outcome::{Outcome, TestResult};
use super::progress::{Loan, Progress, REPORT_INTERVAL};
use super::runs::{Control, Kind, Phase, picked};
use super::server::Server;
use super::summary;
use crate::runner::event::{Done, Ending, Event, Failure};
use crate::testing::{Case, Edit};
use crate::worker::{Drawing, Notice, Order};

/// A hover must not keep the user waiting.
const PREVIEW_TIME: Duration = Duration::from_millis(1500);
/// How long after its time is up a run may take to draw what there is.
const DRAWING_TIME: Duration = Duration::from_secs(5);

pub struct Batch {
    pub started: Started,
    /// For the progress.
    pub title: String,
    pub purpose: Purpose,
    pub child: Box<Child>,
    pub order: Order,
    pub control: Control,
    /// The progress token of `control` came with the request.
    pub has_clients_token: bool,
}

/// What the results are for.
pub enum Purpose {
    Answers,
    Preview,
    /// `show` is for a client that has no viewer.
    Picture {
        show: bool,
    },
    Tests(Vec<tests::Listed>),
    /// With the text that the edits are made for.
    Record(Document),
}

impl Purpose {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Answers => Kind::Answers,
            Self::Preview => Kind::Preview,
            Self::Picture { .. } => Kind::Picture,
            Self::Tests(_) | Self::Record(_) => Kind::Tests,
        }
    }
}

impl Batch {
    /// The work is a task of its own, so that it ends in good order when the request is cancelled.
    pub async fn execute(self, server: &Arc<Server>) -> Result<Outcome> {
        let _stop_if_cancelled = StopOnDrop(Arc::clone(&self.control.stop));
        let (progress, _loan) = self.begin_progress(server);
        let driver = Driver {
            server: Arc::clone(server),
            outcome: Outcome::empty(self.started.run_id, Ending::Cancelled),
            batch: self,
            input: None,
            edits: Vec::new(),
        };
        tokio::spawn(driver.drive(progress))
            .await
            .map_err(|_panic| Error::internal_error())
    }

    fn begin_progress(&self, server: &Server) -> (Option<Progress>, Option<Loan>) {
        let (token, title) = (self.control.token.clone(), self.title.clone());
        if self.has_clients_token {
            let (progress, loan) = Progress::with_token(&server.client, token, title);
            return (Some(progress), Some(loan));
        }
        let is_shown = server.abilities.progress && self.purpose.kind() != Kind::Preview;
        (
            is_shown.then(|| Progress::offer(&server.client, token, title)),
            None,
        )
    }
}

struct StopOnDrop(Arc<Notify>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.notify_one();
    }
}

struct Driver {
    server: Arc<Server>,
    batch: Batch,
    outcome: Outcome,
    /// A `resolvent/input` request that the user has yet to answer.
    input: Option<JoinHandle<Option<String>>>,
    edits: Vec<Edit>,
}

impl Driver {
    async fn drive(mut self, mut progress: Option<Progress>) -> Outcome {
        let started = Instant::now();
        if self.is_interactive() {
            let params = self.batch.started.clone();
            self.server
                .client
                .send_notification::<Started>(params)
                .await;
        }
        if self.batch.purpose.kind() == Kind::Tests {
            self.outcome.tests = Some(Vec::new());
        }
        let done = self
            .follow(&mut progress, started)
            .await
            .unwrap_or_else(|ending| Done {
                ending,
                answers: self
                    .server
                    .state()
                    .runs
                    .get(self.outcome.run_id)
                    .map_or(0, |run| run.results.count),
                inferences: None,
                seconds: started.elapsed().as_secs_f64(),
            });
        self.outcome.ending = done.ending.clone();
        let Self {
            server,
            batch,
            mut outcome,
            edits,
            ..
        } = self;
        let is_current = settle(&server, &outcome, batch.child);
        match &batch.purpose {
            Purpose::Preview => return outcome,
            Purpose::Record(document) => {
                recording::apply(&server, document, edits, &mut outcome).await
            }
            Purpose::Answers | Purpose::Picture { .. } | Purpose::Tests(_) => {}
        }
        if server.settings.events {
            extensions::forward(&server.client, outcome.run_id, Event::Done(done)).await;
        } else if outcome.drawing.is_none() || !is_current {
            let (kind, text) = match &batch.started.query {
                Some(query) => summary::message(query, &outcome, &done, is_current),
                None => summary::tests_message(&outcome, is_current),
            };
            server.client.show_message(kind, text).await;
        }
        if let Some(progress) = progress {
            progress.end(outcome.so_far());
        }
        server.refresh();
        outcome
    }

    /// Gives the worker's `done`, or else the ending that the server puts in its place.
    async fn follow(
        &mut self,
        progress: &mut Option<Progress>,
        started: Instant,
    ) -> std::result::Result<Done, Ending> {
        let timeout = match self.batch.purpose.kind() {
            Kind::Preview => Some(PREVIEW_TIME),
            // The worker times each test.
            Kind::Tests => None,
            Kind::Picture => self
                .server
                .settings
                .timeout
                .map(|time| time.saturating_add(DRAWING_TIME)),
            Kind::Answers => self.server.settings.timeout,
        };
        let from_now = || timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let mut deadline = from_now();
        let mut reports = time::interval_at(started + REPORT_INTERVAL, REPORT_INTERVAL);
        let mut is_first_report = !self.is_preview();
        self.batch
            .child
            .send(&self.batch.order)
            .await
            .map_err(lost)?;
        loop {
            tokio::select! {
                () = self.batch.control.stop.notified() => return Err(Ending::Cancelled),
                () = or_never(deadline.map(time::sleep_until)), if self.input.is_none() => return Err(Ending::Timeout),
                reply = or_never(self.input.as_mut()) => {
                    (self.input, deadline) = (None, from_now());
                    self.batch.child.send(&Order::Input(reply.ok().flatten())).await.map_err(lost)?;
                }
                _ = reports.tick() => {
                    // A run that takes a while shows its Stop lens and its first answer meanwhile.
                    if std::mem::take(&mut is_first_report) {
                        self.server.refresh();
                    }
                    if let Some(progress) = progress {
                        progress.report(&self.outcome.so_far(), started.elapsed());
                    }
                }
                notice = self.batch.child.receive() => match notice.map_err(lost)? {
                    Notice::Event(Event::Done(done)) => return Ok(done),
                    Notice::Event(event) => {
                        let is_late_headline = matches!(event, Event::Answer(_))
                            && self.outcome.answers.is_empty()
                            && started.elapsed() >= REPORT_INTERVAL;
                        self.record(event).await;
                        if is_late_headline {
                            self.server.refresh();
                        }
                    }
                    Notice::NeedsInput => self.input = Some(self.ask_for_input()),
                    Notice::Proof(proof) => {
                        if let Some((focus, kept)) = &mut self.server.state().runs.focus
                            && *focus == self.outcome.run_id
                        {
                            *kept = Some(Arc::new(proof));
                        }
                    }
                    Notice::Read { file, modified } => {
                        if let Some(run) = self.server.state().runs.get_mut(self.outcome.run_id) {
                            run.basis.add(file, modified);
                        }
                    }
                    Notice::Drawing(drawing, text) => self.record_drawing(drawing, text),
                    Notice::Case(case) => self.record_test(*case).await,
                    Notice::Edits(edits) => self.edits.extend(edits),
                    Notice::Glimpse { .. } => {}
                },
            }
        }
    }

    async fn record(&mut self, event: Event) {
        match &event {
            Event::Output { text, .. } => self.outcome.output.push_str(text),
            Event::Message(message) => self.outcome.messages.push(message.clone()),
            Event::Answer(answer) => {
                if let Some(run) = self.server.state().runs.get_mut(self.outcome.run_id) {
                    run.results.add(answer, self.outcome.answers.is_empty());
                }
                self.outcome.answers.push(answer.clone());
            }
            Event::Query { .. } | Event::Done(_) => {}
        }
        if self.is_interactive() {
            extensions::forward(&self.server.client, self.outcome.run_id, event).await;
        }
    }

    fn record_drawing(&mut self, drawing: Drawing, text: String) {
        let run_id = self.outcome.run_id;
        self.server.state().runs.picture = picked::Picture::new(run_id, &drawing);
        if matches!(self.batch.purpose, Purpose::Picture { show: true }) {
            let page = pictures::page(&drawing);
            tokio::spawn(pictures::show(Arc::clone(&self.server), run_id, page, text));
        }
        self.outcome.drawing = Some(drawing);
    }

    async fn record_test(&mut self, case: Case) {
        let id = match &self.batch.purpose {
            Purpose::Tests(listed) => tests::id_of(&case, listed),
            _ => None,
        };
        let test = TestResult { id, case };
        if self.is_interactive() {
            extensions::forward_test(&self.server.client, self.outcome.run_id, test.clone()).await;
        }
        self.outcome.tests.get_or_insert_default().push(test);
    }

    fn is_preview(&self) -> bool {
        matches!(self.batch.purpose, Purpose::Preview)
    }

    fn is_interactive(&self) -> bool {
        self.server.settings.events && !self.is_preview()
    }

    fn ask_for_input(&self) -> JoinHandle<Option<String>> {
        let client = self.is_interactive().then(|| self.server.client.clone());
        let run_id = self.outcome.run_id;
        tokio::spawn(async move { extensions::ask_for_input(&client?, run_id).await })
    }
}

/// Keeps the worker if it can go on, and tells whether the results are still current.
fn settle(server: &Server, outcome: &Outcome, child: Box<Child>) -> bool {
    let (run_id, ending) = (outcome.run_id, &outcome.ending);
    let state = &mut *server.state();
    let Some(run) = state.runs.get_mut(run_id) else {
        return false;
    };
    run.results.ending = Some(ending.clone());
    for test in outcome.tests.iter().flatten() {
        run.results.add_test(test);
    }
    let load_errors = outcome.messages.iter().filter(|it| it.code == "load-error");
    run.results.load_errors = load_errors.cloned().collect();
    if run.results.errors().next().is_some() {
        server.changes.notify_one();
    }
    let can_go_on = matches!(ending, Ending::Limit) && run.kind == Kind::Answers;
    run.phase = if can_go_on {
        Phase::Paused(child)
    } else {
        Phase::Ended
    };
    state.runs.forget_outdated(&state.documents);
    state.runs.limit_paused();
    state.runs.get(run_id).is_some()
}

fn lost(error: io::Error) -> Ending {
    Ending::Error(Box::new(Failure {
        error: "error(system_error,_)".to_owned(),
        message: format!("the process of this run ended unexpectedly ({error})"),
        goal: None,
        place: None,
    }))
}

async fn or_never<F: Future>(future: Option<F>) -> F::Output {
    match future {
        Some(future) => future.await,
        None => pending().await,
    }
}
