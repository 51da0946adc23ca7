//! Tells the client that a run is under way, with a way to cancel it.

use std::time::Duration;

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
    /// The token of the request, which is good only until the reply.
    Lent,
}

impl Progress {
    pub async fn with_token(client: &Client, token: ProgressToken, title: String) -> Self {
        send(client, &token, begin(title)).await;
        Self {
            client: client.clone(),
            token,
            stage: Stage::Lent,
        }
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
                send(&client, &token, begin(title)).await;
                drop(has_begun);
                send(&client, &token, end(ended.await.ok())).await;
            } else {
                let _ = ended.await;
            }
        });
        progress
    }

    pub async fn report(&mut self, so_far: &str, elapsed: Duration) {
        if let Stage::Offered { begun, .. } = &mut self.stage
            && begun.try_recv() == Err(oneshot::error::TryRecvError::Empty)
        {
            return;
        }
        let report = WorkDoneProgressReport {
            cancellable: Some(true),
            message: Some(format!("{so_far} after {} s", elapsed.as_secs())),
            percentage: None,
        };
        send(&self.client, &self.token, WorkDoneProgress::Report(report)).await;
    }

    /// Without some words here, Helix wipes the message with the answers.
    pub async fn end(self, result: String) {
        match self.stage {
            Stage::Lent => send(&self.client, &self.token, end(Some(result))).await,
            Stage::Offered { running, .. } => drop(running.send(result)),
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

async fn send(client: &Client, token: &ProgressToken, progress: WorkDoneProgress) {
    let params = ProgressParams {
        token: token.clone(),
        value: ProgressParamsValue::WorkDone(progress),
    };
    client
        .send_notification::<ProgressNotification>(params)
        .await;
}
