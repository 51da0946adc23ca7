//! Tells the client that a run is under way, with a way to cancel it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures::FutureExt;
use tokio::sync::oneshot;
use tower_lsp::Client;
use tower_lsp::lsp_types::notification::Progress as ProgressNotification;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::{
    ProgressParams, ProgressParamsValue, ProgressToken, WorkDoneProgress, WorkDoneProgressBegin,
    WorkDoneProgressCreateParams, WorkDoneProgressEnd, WorkDoneProgressReport,
};

pub const REPORT_INTERVAL: Duration = Duration::from_secs(1);

pub struct Progress {
    client: Client,
    token: ProgressToken,
    stage: Stage,
}

enum Stage {
    /// A token of the server's making, which the client has yet to accept. The run does not wait
    /// for that: a task does, which begins the progress and ends it with the run.
    Offered {
        begun: oneshot::Receiver<()>,
        running: oneshot::Sender<String>,
    },
    /// The token of the request, with whether its progress has ended.
    Lent(Arc<AtomicBool>),
}

/// The token of a request is good only until the reply. The handler holds this, so that the progress
/// ends before that even if the request is cancelled.
pub struct Loan(Progress);

impl Drop for Loan {
    fn drop(&mut self) {
        self.0.give_back(None);
    }
}

impl Progress {
    pub fn with_token(client: &Client, token: ProgressToken, title: String) -> (Self, Loan) {
        send(client, &token, begin(title));
        let has_ended = Arc::default();
        let share = || Self {
            client: client.clone(),
            token: token.clone(),
            stage: Stage::Lent(Arc::clone(&has_ended)),
        };
        (share(), Loan(share()))
    }

    pub fn offer(client: &Client, token: ProgressToken, title: String) -> Self {
        let (has_begun, begun) = oneshot::channel();
        let (running, ended) = oneshot::channel();
        let progress = Self {
            client: client.clone(),
            token: token.clone(),
            stage: Stage::Offered { begun, running },
        };
        let client = client.clone();
        tokio::spawn(async move {
            let params = WorkDoneProgressCreateParams {
                token: token.clone(),
            };
            if client
                .send_request::<WorkDoneProgressCreate>(params)
                .await
                .is_ok()
            {
                send(&client, &token, begin(title));
                drop(has_begun);
                send(&client, &token, end(ended.await.ok()));
            } else {
                let _ = ended.await;
            }
        });
        progress
    }

    pub fn report(&mut self, so_far: &str, elapsed: Duration) {
        let is_open = match &mut self.stage {
            Stage::Offered { begun, .. } => {
                begun.try_recv() != Err(oneshot::error::TryRecvError::Empty)
            }
            Stage::Lent(has_ended) => !has_ended.load(Ordering::Relaxed),
        };
        if !is_open {
            return;
        }
        let report = WorkDoneProgressReport {
            cancellable: Some(true),
            message: Some(format!("{so_far} after {} s", elapsed.as_secs())),
            percentage: None,
        };
        send(&self.client, &self.token, WorkDoneProgress::Report(report));
    }

    /// Without some words here, Helix wipes the message with the answers.
    pub fn end(self, result: String) {
        match self.stage {
            Stage::Lent(_) => self.give_back(Some(result)),
            Stage::Offered { running, .. } => drop(running.send(result)),
        }
    }

    fn give_back(&self, result: Option<String>) {
        if let Stage::Lent(has_ended) = &self.stage
            && !has_ended.swap(true, Ordering::Relaxed)
        {
            send(&self.client, &self.token, end(result));
        }
    }
}

fn begin(title: String) -> WorkDoneProgress {
    WorkDoneProgress::Begin(WorkDoneProgressBegin {
        title,
        cancellable: Some(true),
        ..Default::default()
    })
}

fn end(message: Option<String>) -> WorkDoneProgress {
    WorkDoneProgress::End(WorkDoneProgressEnd { message })
}

/// Each message has a place of its own in the queue of tower-lsp, and takes it at the first poll.
fn send(client: &Client, token: &ProgressToken, progress: WorkDoneProgress) {
    let params = ProgressParams {
        token: token.clone(),
        value: ProgressParamsValue::WorkDone(progress),
    };
    client
        .send_notification::<ProgressNotification>(params)
        .now_or_never();
}
