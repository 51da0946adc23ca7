//! The errors and messages of JSON-RPC.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub type Result<T> = std::result::Result<T, Error>;

/// The error reply to a request.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Error {
    code: i64,
    message: String,
}

impl Error {
    fn new(code: i64, message: &str) -> Self {
        let message = message.to_owned();
        Self { code, message }
    }

    pub fn unreadable() -> Self {
        Self::new(-32700, "Parse error")
    }

    pub fn invalid_request() -> Self {
        Self::new(-32600, "Invalid request")
    }

    pub fn method_not_found() -> Self {
        Self::new(-32601, "Method not found")
    }

    pub fn invalid_params(message: impl AsRef<str>) -> Self {
        Self::new(-32602, message.as_ref())
    }

    pub fn internal() -> Self {
        Self::new(-32603, "Internal error")
    }

    pub fn not_initialized() -> Self {
        Self::new(-32002, "Server not initialized")
    }

    pub fn cancelled() -> Self {
        Self::new(-32800, "Canceled")
    }

    pub fn content_modified() -> Self {
        Self::new(-32801, "Content modified")
    }

    /// The request was valid, and `message` tells the user why it could not be carried out.
    pub fn request_failed(message: impl AsRef<str>) -> Self {
        Self::new(-32803, message.as_ref())
    }

    pub fn with_message(self, message: String) -> Self {
        Self { message, ..self }
    }
}

/// Reads the parameters of a request or a notification.
pub fn parse<T: DeserializeOwned>(params: Value) -> Result<T> {
    serde_json::from_value(params).map_err(|error| Error::invalid_params(error.to_string()))
}

pub fn to_json(value: impl Serialize) -> Result<Value> {
    serde_json::to_value(value).map_err(|_| Error::internal())
}

/// A request, or a notification if there is no `id`. JSON-RPC forbids `null` as parameters.
pub fn call(id: Option<u64>, method: &str, params: Value) -> Value {
    message([
        Some(("method", method.into())),
        (!params.is_null()).then_some(("params", params)),
        id.map(|id| ("id", id.into())),
    ])
}

pub fn reply(id: Value, result: Result<Value>) -> Value {
    let outcome = match result {
        Ok(result) => ("result", result),
        Err(error) => ("error", to_json(error).unwrap_or_default()),
    };
    message([Some(outcome), Some(("id", id)), None])
}

/// Builds a message by moving its fields, where `json!` would copy a large result.
fn message(fields: [Option<(&str, Value)>; 3]) -> Value {
    let mut message = Map::new();
    message.insert("jsonrpc".to_owned(), "2.0".into());
    for (key, value) in fields.into_iter().flatten() {
        message.insert(key.to_owned(), value);
    }
    Value::Object(message)
}
