//! Tells the client's requests, notifications and replies apart.

use serde_json::Value;

use crate::frames;
use crate::rpc::Error;

pub enum Incoming {
    Request {
        id: Value,
        method: String,
        params: Value,
    },
    Notification {
        method: String,
        params: Value,
    },
    /// A reply to a request of the server's. An error reply has no `result`.
    Reply {
        id: Value,
        result: Option<Value>,
    },
    /// A message that cannot be understood, with the error reply to it.
    Invalid {
        id: Value,
        error: Error,
    },
}

pub fn classify(body: &[u8]) -> Incoming {
    let invalid = |id, error| Incoming::Invalid { id, error };
    let mut fields = match frames::parse(body) {
        Ok(Value::Object(fields)) => fields,
        Ok(_) => return invalid(Value::Null, Error::invalid_request()),
        Err(_) => return invalid(Value::Null, Error::unreadable()),
    };
    let params = fields.remove("params").unwrap_or_default();
    match (fields.remove("method"), fields.remove("id")) {
        // A reply counts however malformed it is, so that the wait for it ends. It never gets an
        // error reply, because a request of the client's may have the same id.
        (None, Some(id)) => {
            let has_failed = fields.get("error").is_some_and(|it| !it.is_null());
            let result = (!has_failed).then(|| fields.remove("result").unwrap_or_default());
            Incoming::Reply { id, result }
        }
        (_, Some(Value::Array(_) | Value::Object(_) | Value::Bool(_))) => {
            invalid(Value::Null, Error::invalid_request())
        }
        (Some(Value::String(method)), Some(id)) => Incoming::Request { id, method, params },
        (Some(Value::String(method)), None) => Incoming::Notification { method, params },
        (_, id) => invalid(id.unwrap_or_default(), Error::invalid_request()),
    }
}
