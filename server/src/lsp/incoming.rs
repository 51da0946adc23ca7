//! Classifies the client's messages, and repairs those that tower-lsp would reject or drop although
//! their meaning is clear.

use serde::Deserialize;
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};

use super::{frames, raw_capabilities};

pub enum Incoming {
    /// A request or a notification.
    Request(Request),
    Response(Response),
    /// A message that cannot be understood, with the error reply to it.
    Invalid(Response),
}

pub fn classify(body: &[u8]) -> Incoming {
    let Ok(mut message) = frames::parse(body) else {
        return Incoming::Invalid(Response::from_error(Id::Null, Error::parse_error()));
    };
    let id = Id::deserialize(&message["id"]).unwrap_or(Id::Null);
    if message.get("method").is_none() && message.get("id").is_some() {
        return Incoming::Response(response(id, message));
    }
    if message["method"] == "textDocument/didChange" {
        clamp_positions(&mut message);
    }
    if message["method"] == "initialize"
        && let Some(params) = message.get_mut("params")
    {
        raw_capabilities::move_to_experimental(params);
        // The server ignores `trace`, and tower-lsp would reject a level that it does not know.
        params.get_mut("trace").map(Value::take);
    }
    // Some clients send `null` or `{}` where tower-lsp insists on nothing.
    if (message["method"] == "shutdown" || message["params"].is_null())
        && let Some(fields) = message.as_object_mut()
    {
        fields.remove("params");
    }
    match serde_json::from_value(message) {
        Ok(request) => Incoming::Request(request),
        Err(_) => Incoming::Invalid(Response::from_error(id, Error::invalid_request())),
    }
}

/// Accepts any response, however malformed, so that the wait for it ends. It never gets an error
/// reply, because its id is the server's, and a request of the client's may have the same id.
fn response(id: Id, mut message: Value) -> Response {
    match message["error"].take() {
        Value::Null => Response::from_ok(id, message["result"].take()),
        error => {
            let error = serde_json::from_value(error).unwrap_or_else(|_| Error::internal_error());
            Response::from_error(id, error)
        }
    }
}

/// Clamps the positions of a change to `u32`. tower-lsp would drop the whole edit for a negative or
/// huge number, and the server's text would differ from the client's from then on.
fn clamp_positions(message: &mut Value) {
    let changes = message.pointer_mut("/params/contentChanges");
    for change in changes.and_then(Value::as_array_mut).into_iter().flatten() {
        for path in [
            "/range/start/line",
            "/range/start/character",
            "/range/end/line",
            "/range/end/character",
            "/rangeLength",
        ] {
            if let Some(value) = change.pointer_mut(path)
                && let Some(number) = value.as_f64()
            {
                *value = (number as u32).into();
            }
        }
    }
}
