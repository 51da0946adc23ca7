//! The messages for a client that has set `events`.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tower_lsp::Client;
use tower_lsp::lsp_types::Url;
use tower_lsp::lsp_types::notification::Notification;
use tower_lsp::lsp_types::request::Request;

use super::outcome::TestResult;
use super::runs::RunId;
use crate::runner::Strategy;
use crate::runner::event::Event;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Started {
    pub run_id: RunId,
    pub command: String,
    pub uri: Url,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub query: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strategy: Option<Strategy>,
}

impl Notification for Started {
    type Params = Self;
    const METHOD: &'static str = "resolvent/started";
}

pub async fn forward(client: &Client, run_id: RunId, event: Event) {
    let goals = match &event {
        Event::Answer(answer) => answer.goals(),
        _ => Vec::new(),
    };
    let params = EventParams {
        run_id,
        event,
        goals,
    };
    client.send_notification::<EventParams>(params).await;
}

pub async fn forward_test(client: &Client, run_id: RunId, test: TestResult) {
    let params = TestParams { run_id, test };
    client.send_notification::<TestParams>(params).await;
}

/// `None` is the end of input.
pub async fn ask_for_input(client: &Client, run_id: RunId) -> Option<String> {
    let reply = client
        .send_request::<InputParams>(InputParams { run_id })
        .await
        .ok()?;
    let text = reply.get("text").unwrap_or(&reply);
    text.as_str().map(str::to_owned)
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct EventParams {
    run_id: RunId,
    #[serde(flatten)]
    event: Event,
    /// An answer spelt out, for a client whose JSON objects keep no order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    goals: Vec<String>,
}

impl Notification for EventParams {
    type Params = Self;
    const METHOD: &'static str = "resolvent/event";
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename = "test", rename_all = "camelCase")]
struct TestParams {
    run_id: RunId,
    #[serde(flatten)]
    test: TestResult,
}

impl Notification for TestParams {
    type Params = Self;
    const METHOD: &'static str = EventParams::METHOD;
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct InputParams {
    run_id: RunId,
}

impl Request for InputParams {
    type Params = Self;
    type Result = Value;
    const METHOD: &'static str = "resolvent/input";
}
