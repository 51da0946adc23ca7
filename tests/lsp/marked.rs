//! A workspace with marks in its text: `$0` is the cursor, and `«` and `»` surround each answer.

use std::fs;

use lsp_types::Url;
use serde_json::{Value, json};

use crate::support::Folder;
use crate::support::editor::{Editor, uri_of};

pub type Files<'f> = &'f [(&'f str, &'f str)];

pub struct Marked {
    pub editor: Editor,
    pub folder: Folder,
    /// The name and text of each file, without the marks.
    files: Vec<(String, String)>,
    cursor: Value,
}

impl Marked {
    pub fn new(files: Files) -> Self {
        Self::with(files, json!({}))
    }

    /// The file with the cursor is open, and empty on disk. The others are only on disk.
    pub fn with(files: Files, capabilities: Value) -> Self {
        let folder = Folder::with(&[]);
        let plain = |text: &str| text.replace(['«', '»'], "");
        for (name, text) in files {
            folder.write(
                name,
                if text.contains("$0") {
                    String::new()
                } else {
                    plain(text)
                },
            );
        }
        let options = json!({ "refreshAnswers": false });
        let mut editor = Editor::start(folder.path(), capabilities, options);
        let (name, text) = files.iter().find(|(_, text)| text.contains("$0")).unwrap();
        let text = plain(text);
        editor.open(&uri_of(&folder.path().join(name)), &text.replace("$0", ""));
        let unmarked =
            |(name, text): &(&str, &str)| (name.to_string(), plain(text).replace("$0", ""));
        Self {
            cursor: position(&text, text.find("$0").unwrap()),
            files: files.iter().map(unmarked).collect(),
            editor,
            folder,
        }
    }

    /// The whole response to a request at the cursor.
    pub fn respond(&mut self, method: &str, mut params: Value) -> Value {
        params["position"] = self.cursor.clone();
        params["textDocument"] = json!({ "uri": self.editor.uri });
        let id = self
            .editor
            .send_request(&format!("textDocument/{method}"), params);
        self.editor.response(id)
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let response = self.respond(method, params);
        assert!(response.get("error").is_none(), "{response}");
        response["result"].clone()
    }

    /// The text of each file after some edits. An edit has a `range`, a `newText` and, unless it is
    /// for the open file, a `uri`.
    pub fn edited(&self, edits: &[Value]) -> Vec<String> {
        let mut applied = 0;
        let texts = self.files.iter().map(|(name, text)| {
            let uri = uri_of(&self.folder.path().join(name));
            let is_here = |edit: &&Value| edit["uri"].as_str().unwrap_or(&self.editor.uri) == uri;
            let mut own: Vec<_> = edits.iter().filter(is_here).collect();
            own.sort_by_key(|edit| span(text, &edit["range"]).start);
            applied += own.len();
            own.iter().rfold(text.clone(), |mut changed, edit| {
                changed.replace_range(
                    span(text, &edit["range"]),
                    edit["newText"].as_str().unwrap(),
                );
                changed
            })
        });
        let texts = texts.collect();
        assert_eq!(applied, edits.len(), "{edits:#?}");
        texts
    }

    /// Asserts that these are the marked places, and no others.
    #[track_caller]
    pub fn expect_places(&self, files: Files, places: &Value) {
        let marks = list(places).iter().flat_map(|place| {
            let mark = |side: &str, mark: &str| {
                let at = &place["range"][side];
                json!({ "uri": place["uri"], "range": { "start": at, "end": at }, "newText": mark })
            };
            [mark("start", "«"), mark("end", "»")]
        });
        let expected: Vec<_> = files
            .iter()
            .map(|(_, text)| text.replace("$0", ""))
            .collect();
        assert_eq!(self.edited(&marks.collect::<Vec<_>>()), expected);
    }
}

/// The items of a JSON array. `null` counts as an empty array.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The line on which a location starts, from the disk.
pub fn line_at(location: &Value) -> String {
    let path = Url::parse(location["uri"].as_str().unwrap())
        .unwrap()
        .to_file_path()
        .unwrap();
    let number = location["range"]["start"]["line"].as_u64().unwrap() as usize;
    fs::read_to_string(path)
        .unwrap()
        .lines()
        .nth(number)
        .unwrap()
        .to_owned()
}

pub fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({ "line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
}

fn span(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |wanted: &Value| {
        let mut offsets = (0..=text.len()).filter(|&at| text.is_char_boundary(at));
        offsets.find(|&at| position(text, at) == *wanted).unwrap()
    };
    offset(&range["start"])..offset(&range["end"])
}
