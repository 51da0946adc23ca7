//! One `run` or `next`, from the order to the worker until its `done` event.

use std::future::pending;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::Notify;
use tokio::task::JoinHandle;
use tokio::time::{self, Instant};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::notification::Notification;
use tower_lsp::lsp_types::request::Request;

use super::child::Child;
use super::progress::{Progress, REPORT_INTERVAL};
use super::runs::{Control, Phase, RunId};
use super::server::Server;
use super::summary;
use crate::report::{abridge, one_line};
use crate::runner::event::{Answer, Done, Ending, Event, Failure, Message};
use crate::runner::worker::{Notice, Order};

/// A hover must not keep the user waiting.
const PREVIEW_TIME: Duration = Duration::from_millis(1500);

/// The result of `resolvent.run` and `resolvent.next`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub run_id: RunId,
    pub answers: Vec<Answer>,
    pub output: String,
    pub messages: Vec<Message>,
    #[serde(flatten)]
    pub ending: Ending,
}

impl Outcome {
    pub fn empty(run_id: RunId, ending: Ending) -> Self {
        Self {
            run_id,
            answers: Vec::new(),
            output: String::new(),
            messages: Vec::new(),
            ending,
        }
    }
}

pub struct Batch {
    pub run_id: RunId,
    pub query: String,
    pub is_preview: bool,
    pub child: Box<Child>,
    pub order: Order,
    pub control: Control,
    /// The progress token of `control` came with the request.
    pub has_clients_token: bool,
}

impl Batch {
    /// The work is a task of its own, so that it ends in good order when the request is cancelled.
    pub async fn execute(self, server: &Arc<Server>) -> Result<Outcome> {
        let _stop_if_cancelled = StopOnDrop(Arc::clone(&self.control.stop));
        let driver = Driver {
            server: Arc::clone(server),
            outcome: Outcome::empty(self.run_id, Ending::Cancelled),
            batch: self,
            input: None,
        };
        tokio::spawn(driver.drive())
            .await
            .map_err(|_panic| Error::internal_error())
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
}

impl Driver {
    async fn drive(mut self) -> Outcome {
        let started = Instant::now();
        let mut progress = self.begin_progress().await;
        let done = self
            .follow(&mut progress, started)
            .await
            .unwrap_or_else(|ending| Done {
                ending,
                answers: self
                    .server
                    .state()
                    .runs
                    .get(self.batch.run_id)
                    .map_or(0, |run| run.results.count),
                inferences: None,
                seconds: started.elapsed().as_secs_f64(),
            });
        self.outcome.ending = done.ending.clone();
        let Self {
            server,
            batch,
            outcome,
            ..
        } = self;
        let Batch {
            run_id,
            query,
            is_preview,
            child,
            ..
        } = batch;
        let is_current = settle(&server, run_id, &outcome.ending, child);
        if is_preview {
            return outcome;
        }
        if server.settings.events {
            forward(&server, run_id, Event::Done(done)).await;
        } else {
            let (kind, text) = summary::message(&query, &outcome, &done, is_current);
            server.client.show_message(kind, text).await;
        }
        if let Some(progress) = progress {
            progress.end().await;
        }
        server.refresh();
        outcome
    }

    async fn begin_progress(&self) -> Option<Progress> {
        let (client, token) = (&self.server.client, self.batch.control.token.clone());
        let title = format!("?- {}", abridge(&one_line(&self.batch.query), 50));
        if self.batch.has_clients_token {
            return Some(Progress::with_token(client, token, title).await);
        }
        (self.server.abilities.progress && !self.batch.is_preview)
            .then(|| Progress::offer(client, token, title))
    }

    /// Gives the worker's `done`, or else the ending that the server puts in its place.
    async fn follow(
        &mut self,
        progress: &mut Option<Progress>,
        started: Instant,
    ) -> std::result::Result<Done, Ending> {
        let timeout = if self.batch.is_preview {
            Some(PREVIEW_TIME)
        } else {
            self.server.settings.timeout
        };
        let from_now = || timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let mut deadline = from_now();
        let mut reports = time::interval_at(started + REPORT_INTERVAL, REPORT_INTERVAL);
        let mut is_first_report = !self.batch.is_preview;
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
                        progress.report(self.outcome.answers.len(), started.elapsed()).await;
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
                            && *focus == self.batch.run_id
                        {
                            *kept = Some(Arc::new(proof));
                        }
                    }
                    Notice::Read { file, modified } => {
                        if let Some(run) = self.server.state().runs.get_mut(self.batch.run_id) {
                            run.files_read.insert(file, modified);
                        }
                    }
                },
            }
        }
    }

    async fn record(&mut self, event: Event) {
        match &event {
            Event::Output { text, .. } => self.outcome.output.push_str(text),
            Event::Message(message) => self.outcome.messages.push(message.clone()),
            Event::Answer(answer) => {
                if let Some(run) = self.server.state().runs.get_mut(self.batch.run_id) {
                    run.results.add(answer, self.outcome.answers.is_empty());
                }
                self.outcome.answers.push(answer.clone());
            }
            Event::Query { .. } | Event::Done(_) => {}
        }
        if self.is_interactive() {
            forward(&self.server, self.batch.run_id, event).await;
        }
    }

    fn is_interactive(&self) -> bool {
        self.server.settings.events && !self.batch.is_preview
    }

    fn ask_for_input(&self) -> JoinHandle<Option<String>> {
        let client = self.is_interactive().then(|| self.server.client.clone());
        let params = InputParams {
            run_id: self.batch.run_id,
        };
        tokio::spawn(async move {
            let reply = client?.send_request::<InputRequest>(params).await.ok()?;
            reply
                .get("text")
                .unwrap_or(&reply)
                .as_str()
                .map(str::to_owned)
        })
    }
}

/// Keeps the worker if it can go on, and tells whether the results are still current.
fn settle(server: &Server, run_id: RunId, ending: &Ending, child: Box<Child>) -> bool {
    let state = &mut *server.state();
    let Some(run) = state.runs.get_mut(run_id) else {
        return false;
    };
    run.results.ending = Some(ending.clone());
    let can_go_on = matches!(ending, Ending::Limit) && !run.is_preview;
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

async fn forward(server: &Server, run_id: RunId, event: Event) {
    server
        .client
        .send_notification::<EventNotification>(EventParams { run_id, event })
        .await;
}

enum EventNotification {}

impl Notification for EventNotification {
    type Params = EventParams;
    const METHOD: &'static str = "resolvent/event";
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct EventParams {
    run_id: RunId,
    #[serde(flatten)]
    event: Event,
}

enum InputRequest {}

impl Request for InputRequest {
    type Params = InputParams;
    type Result = Value;
    const METHOD: &'static str = "resolvent/input";
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct InputParams {
    run_id: RunId,
}
