//! Carries messages between standard input and output and the dispatcher.

use std::path::PathBuf;
use std::sync::mpsc as blocking;
use std::time::Duration;
use std::{io, thread};

use resolvent_protocol::frames;
use resolvent_protocol::incoming::{Incoming, classify};
use resolvent_protocol::spellings::Spellings;
use serde_json::Value;
use tokio::sync::mpsc;

use super::client::Client;
use super::dispatch::Dispatcher;
use super::parent;

/// How long the last replies may take to get out.
const DRAIN_TIME: Duration = Duration::from_secs(1);

/// Serves until `exit`, the end of input or the death of the editor, and tells whether a `shutdown`
/// succeeded first. `binary` is the program to start workers from.
pub async fn serve(binary: PathBuf) -> bool {
    let mut bodies = read_in_background();
    let (output, drained) = write_in_background();
    let (client, mut outgoing) = Client::new();
    let mut dispatcher = Dispatcher::new(client, binary);
    let mut orphaned = Box::pin(parent::has_died(None));
    let mut spellings = Spellings::default();
    loop {
        // All that is ready goes out before new work begins.
        let body = tokio::select! {
            biased;
            Some(mut message) = outgoing.recv() => {
                spellings.restore(&mut message);
                if output.send(message).is_err() {
                    break;
                }
                continue;
            }
            true = dispatcher.pending.finish_next() => continue,
            () = &mut orphaned => break,
            body = bodies.recv() => body,
        };
        let Some(message) = body.as_deref().map(classify) else {
            break;
        };
        if let Incoming::Request { method, params, .. }
        | Incoming::Notification { method, params } = &message
        {
            match method.as_str() {
                "exit" => break,
                "initialize" => orphaned.set(parent::has_died(params["processId"].as_u64())),
                "textDocument/didOpen" => {
                    spellings.note(params["textDocument"]["uri"].as_str().unwrap_or_default())
                }
                _ => {}
            }
        }
        dispatcher.dispatch(message);
    }
    drop(output);
    let _ = drained.recv_timeout(DRAIN_TIME);
    dispatcher.is_shut_down()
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
fn write_in_background() -> (blocking::Sender<Value>, blocking::Receiver<()>) {
    let (sender, messages) = blocking::channel();
    let (writing, drained) = blocking::channel();
    thread::spawn(move || {
        let _writing = writing;
        let mut output = io::stdout().lock();
        messages
            .iter()
            .try_for_each(|message| frames::write(&mut output, message))
    });
    (sender, drained)
}
