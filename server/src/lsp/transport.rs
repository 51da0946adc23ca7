//! Carries messages between standard input and output and the tower-lsp service.
//!
//! This stands in for `tower_lsp::Server`, to promise what that does not: handlers start in the order
//! of their messages, any number may be pending, a panic costs one request, and `exit` exits.

use std::panic::AssertUnwindSafe;
use std::sync::mpsc as blocking;
use std::time::Duration;
use std::{io, thread};

use futures::{FutureExt, SinkExt, StreamExt};
use serde::Serialize;
use serde_json::Value;
use tokio::sync::mpsc;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};
use tower_lsp::{ClientSocket, LanguageServer, LspService};
use tower_service::Service;

use super::frames;

/// How long the last replies may take to get out.
const DRAIN_TIME: Duration = Duration::from_secs(1);

#[derive(Serialize)]
#[serde(untagged)]
enum Outgoing {
    Request(Request),
    Response(Response),
}

/// Serves until `exit` or the end of input, and tells whether `shutdown` came first.
pub async fn serve(mut service: LspService<impl LanguageServer>, socket: ClientSocket) -> bool {
    let mut bodies = read_in_background();
    let (output, drained) = write_in_background();
    let (mut requests, mut responses) = socket.split();
    let (replies, mut finished) = mpsc::unbounded_channel();
    let mut is_shut_down = false;
    loop {
        // A handler's notifications go out before its reply, and all that is ready before new work.
        let outgoing = tokio::select! {
            biased;
            Some(request) = requests.next() => Outgoing::Request(request),
            Some(reply) = finished.recv() => Outgoing::Response(reply),
            body = bodies.recv() => match body.as_deref().map(classify) {
                None => break,
                Some(Incoming::Request(request)) if request.method() == "exit" => break,
                Some(Incoming::Request(request)) => {
                    is_shut_down |= request.method() == "shutdown";
                    dispatch(&mut service, request, replies.clone()).await;
                    continue;
                }
                Some(Incoming::Response(response)) => {
                    // This fails only after `exit`.
                    let _ = responses.send(response).await;
                    continue;
                }
                Some(Incoming::Invalid(reply)) => Outgoing::Response(reply),
            },
        };
        if output.send(outgoing).is_err() {
            break;
        }
    }
    drop(output);
    let _ = drained.recv_timeout(DRAIN_TIME);
    is_shut_down
}

async fn dispatch(
    service: &mut LspService<impl LanguageServer>,
    request: Request,
    replies: mpsc::UnboundedSender<Response>,
) {
    let id = request.id().cloned();
    let mut handler = Box::pin({
        let call = AssertUnwindSafe(service.call(request)).catch_unwind();
        async move {
            let reply = match call.await {
                Ok(reply) => reply.ok().flatten(),
                Err(_panic) => id.map(|id| Response::from_error(id, Error::internal_error())),
            };
            if let Some(reply) = reply {
                let _ = replies.send(reply);
            }
        }
    });
    // Up to its first wait a handler runs here, so an edit is in place before the next message.
    // `initialize` never waits, so the service is always ready for that message.
    if futures::poll!(&mut handler).is_pending() {
        tokio::spawn(handler);
    }
}

enum Incoming {
    Request(Request),
    Response(Response),
    Invalid(Response),
}

fn classify(body: &[u8]) -> Incoming {
    let Ok(mut message) = frames::parse(body) else {
        return Incoming::Invalid(Response::from_error(Id::Null, Error::parse_error()));
    };
    let id = serde_json::from_value(message["id"].clone()).unwrap_or(Id::Null);
    let incoming = match message.get("method").and_then(Value::as_str) {
        Some(method) => {
            // Some clients send `null` or `{}` where tower-lsp insists on nothing.
            if (method == "shutdown" || message["params"].is_null())
                && let Some(fields) = message.as_object_mut()
            {
                fields.remove("params");
            }
            serde_json::from_value(message).map(Incoming::Request)
        }
        None => serde_json::from_value(message).map(Incoming::Response),
    };
    incoming
        .unwrap_or_else(|_| Incoming::Invalid(Response::from_error(id, Error::invalid_request())))
}

fn read_in_background() -> mpsc::UnboundedReceiver<Vec<u8>> {
    let (sender, receiver) = mpsc::unbounded_channel();
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(body)) = frames::read(&mut input)
            && sender.send(body).is_ok()
        {}
    });
    receiver
}

/// The receiver hangs up once all that was sent has been written.
fn write_in_background() -> (blocking::Sender<Outgoing>, blocking::Receiver<()>) {
    let (sender, messages) = blocking::channel();
    let (writing, drained) = blocking::channel();
    thread::spawn(move || {
        let _writing = writing;
        let mut output = io::stdout().lock();
        messages
            .iter()
            .try_for_each(|message| frames::write(&mut output, &message))
    });
    (sender, drained)
}
