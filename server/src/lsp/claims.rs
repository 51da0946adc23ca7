//! The capabilities of a client, read from its JSON. The types of tower-lsp refuse the whole of
//! `initialize` for one value that they do not know, which the protocol asks a server to ignore.

use serde_json::{Value, json};
use tower_lsp::lsp_types::ClientCapabilities;

/// Moves the capabilities in the parameters of `initialize` to the one field that takes any JSON.
pub fn shelter(params: &mut Value) {
    if let Some(capabilities) = params.get_mut("capabilities") {
        *capabilities = json!({ "experimental": capabilities.take() });
    }
}

/// A path is spelled as in the specification: `workspace.applyEdit`.
pub struct Claims(Value);

impl Claims {
    /// Takes what [`shelter`] has moved.
    pub fn new(sheltered: ClientCapabilities) -> Self {
        Self(sheltered.experimental.unwrap_or_default())
    }

    pub fn is_true(&self, path: &str) -> bool {
        *self.at(path) == true
    }

    pub fn has(&self, path: &str) -> bool {
        !matches!(self.at(path), Value::Null | Value::Bool(false))
    }

    pub fn list(&self, path: &str) -> &[Value] {
        self.at(path).as_array().map_or(&[], Vec::as_slice)
    }

    /// A client lists its formats in the order of its liking.
    pub fn prefers_markdown(&self, path: &str) -> bool {
        let mut formats = self.list(path).iter().filter_map(Value::as_str);
        formats.find(|it| matches!(*it, "markdown" | "plaintext")) == Some("markdown")
    }

    fn at(&self, path: &str) -> &Value {
        path.split('.').fold(&self.0, |value, key| &value[key])
    }
}
