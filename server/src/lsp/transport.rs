//! Carries messages between standard input and output and the tower-lsp service.
//!
//! This replaces `tower_lsp::Server` for guarantees that it lacks: handlers start in the order of
//! their messages, any number may be pending, a panic costs one request, and `exit` ends the
//! process.

use std::panic::AssertUnwindSafe;
use std::sync::mpsc as blocking;
use std::time::Duration;
use std::{io, thread};

use futures::{FutureExt, SinkExt, StreamExt};
use serde::Serialize;
use serde_json::Value;
use tokio::sync::mpsc;
use tower_lsp::jsonrpc::{Error, Request, Response};
use tower_lsp::{ClientSocket, LanguageServer, LspService};
use tower_service::Service;

use super::incoming::{Incoming, classify};
use super::spellings::Spellings;
use super::{frames, parent};

/// How long the last replies may take to get out.
const DRAIN_TIME: Duration = Duration::from_secs(1);

#[derive(Serialize)]
#[serde(untagged)]
enum Outgoing {
    Request(Request),
    Response(Response),
    /// A request or a response in which the URIs have the client's own spelling.
    Respelled(Value),
}

impl Outgoing {
    fn spelled_by(self, spellings: &Spellings) -> Self {
        if spellings.is_empty() {
            return self;
        }
        let mut message = serde_json::to_value(self).expect("a message is JSON");
        spellings.restore(&mut message);
        Self::Respelled(message)
    }
}

/// Serves until `exit`, the end of input or the death of the editor, and tells whether a `shutdown`
/// succeeded first.
pub async fn serve(mut service: LspService<impl LanguageServer>, socket: ClientSocket) -> bool {
    let mut bodies = read_in_background();
    let (output, drained) = write_in_background();
    let (mut requests, mut responses) = socket.split();
    let (replies, mut finished) = mpsc::unbounded_channel::<Response>();
    let (mut shutdown, mut is_shut_down) = (None, false);
    let mut orphaned = Box::pin(parent::has_died(None));
    let mut spellings = Spellings::default();
    loop {
        // A handler's notifications go out before its reply, and all that is ready before new work.
        let outgoing = tokio::select! {
            biased;
            Some(request) = requests.next() => Outgoing::Request(without_null_params(request)),
            Some(reply) = finished.recv() => {
                is_shut_down |= reply.is_ok() && shutdown.as_ref() == Some(reply.id());
                Outgoing::Response(reply)
            }
            () = &mut orphaned => break,
            body = bodies.recv() => match body.as_deref().map(classify) {
                None => break,
                Some(Incoming::Request(request)) if request.method() == "exit" => break,
                Some(Incoming::Request(request)) => {
                    match (request.method(), request.params()) {
                        ("shutdown", _) => shutdown = request.id().cloned(),
                        ("initialize", Some(params)) => {
                            orphaned.set(parent::has_died(params["processId"].as_u64()));
                        }
                        ("textDocument/didOpen", Some(params)) => {
                            spellings.note(params["textDocument"]["uri"].as_str().unwrap_or_default());
                        }
                        _ => {}
                    }
                    dispatch(&mut service, request, replies.clone()).await;
                    continue;
                }
                Some(Incoming::Response(response)) => {
                    // Sending fails only after `exit`.
                    let _ = responses.send(response).await;
                    continue;
                }
                Some(Incoming::Invalid(reply)) => Outgoing::Response(reply),
            },
        };
        if output.send(outgoing.spelled_by(&spellings)).is_err() {
            break;
        }
    }
    drop(output);
    let _ = drained.recv_timeout(DRAIN_TIME);
    is_shut_down
}

/// Removes the `null` parameters that tower-lsp gives a refresh request, since JSON-RPC forbids
/// them.
fn without_null_params(request: Request) -> Request {
    match (request.params(), request.id()) {
        (Some(Value::Null), Some(id)) => Request::build(request.method().to_owned())
            .id(id.clone())
            .finish(),
        _ => request,
    }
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
                Ok(Ok(Some(reply))) => Some(reply),
                // tower-lsp leaves an unknown request unanswered if its method begins with `$/`.
                Ok(_) => id.map(|id| Response::from_error(id, Error::method_not_found())),
                Err(_panic) => id.map(|id| Response::from_error(id, Error::internal_error())),
            };
            if let Some(reply) = reply {
                let _ = replies.send(reply);
            }
        }
    });
    // A handler runs here up to its first `await`, so an edit is applied before the next message.
    // `initialize` never waits, so the service is always ready for that message.
    if futures::poll!(&mut handler).is_pending() {
        tokio::spawn(handler);
    }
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

/// Starts the thread that writes messages. The receiver disconnects once all of them have been
/// written.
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

#[cfg(test)]
mod tests {
    use serde_json::json;
    use tower_lsp::jsonrpc::{Id, Result};
    use tower_lsp::lsp_types::{InitializeParams, InitializeResult};

    use super::*;
    use crate::lsp::server::in_background;

    struct Faulty;

    #[tower_lsp::async_trait]
    impl LanguageServer for Faulty {
        async fn initialize(&self, _: InitializeParams) -> Result<InitializeResult> {
            Ok(InitializeResult::default())
        }

        async fn shutdown(&self) -> Result<()> {
            Ok(())
        }
    }

    impl Faulty {
        async fn at_once(&self) -> Result<()> {
            panic!("at once")
        }

        async fn later(&self) -> Result<()> {
            tokio::task::yield_now().await;
            panic!("later")
        }

        async fn elsewhere(&self) -> Result<()> {
            in_background(|| panic!("on another thread")).await
        }
    }

    #[tokio::test]
    async fn a_panic_costs_one_request() {
        let (mut service, _socket) = LspService::build(|_| Faulty)
            .custom_method("atOnce", Faulty::at_once)
            .custom_method("later", Faulty::later)
            .custom_method("elsewhere", Faulty::elsewhere)
            .finish();
        let (replies, mut finished) = mpsc::unbounded_channel::<Response>();
        let initialize = Request::build("initialize").params(json!({ "capabilities": {} }));
        let mut requests = vec![(initialize, None)];
        // There are more panics than background threads, to show that each panic releases its
        // permit.
        for method in ["atOnce", "later"].into_iter().chain(["elsewhere"; 8]) {
            requests.push((Request::build(method), Some(Error::internal_error())));
        }
        requests.push((Request::build("shutdown"), None));
        for ((request, error), id) in requests.into_iter().zip(1..) {
            dispatch(&mut service, request.id(id).finish(), replies.clone()).await;
            let reply = finished.recv().await.unwrap();
            assert_eq!(
                (reply.id(), reply.error()),
                (&Id::Number(id), error.as_ref())
            );
        }
    }
}
