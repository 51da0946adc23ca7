//! Gives each document's URI back exactly as the client wrote it. [`Url`] normalizes what it
//! parses, and a client that compares URIs as text would not recognize `file:///` as its own
//! `file://`.

use std::collections::HashMap;

use lsp_types::Url;
use serde_json::Value;

/// The keys whose value is a URI. In `changes`, the keys themselves are URIs.
const URI_KEYS: [&str; 3] = ["uri", "targetUri", "target"];

/// Maps a parsed URI to the client's spelling, where they differ. An entry outlives its document,
/// whose diagnostics are cleared after it has closed.
#[derive(Default)]
pub struct Spellings(HashMap<String, String>);

impl Spellings {
    pub fn note(&mut self, given: &str) {
        match Url::parse(given).map(String::from) {
            Ok(parsed) if parsed == given => drop(self.0.remove(given)),
            Ok(parsed) => drop(self.0.insert(parsed, given.to_owned())),
            Err(_) => {}
        }
    }

    pub fn restore(&self, message: &mut Value) {
        if self.0.is_empty() {
            return;
        }
        let given = |uri: String| self.0.get(&uri).cloned().unwrap_or(uri);
        let mut pending = vec![("", message)];
        while let Some((key, value)) = pending.pop() {
            match value {
                Value::String(uri) if URI_KEYS.contains(&key) => *uri = given(std::mem::take(uri)),
                Value::Array(items) => pending.extend(items.iter_mut().map(|item| ("", item))),
                Value::Object(edits) if key == "changes" => {
                    let by_uri = std::mem::take(edits).into_iter();
                    *edits = by_uri.map(|(uri, edits)| (given(uri), edits)).collect();
                }
                Value::Object(fields) => {
                    pending.extend(fields.iter_mut().map(|(key, value)| (key.as_str(), value)));
                }
                _ => {}
            }
        }
    }
}
