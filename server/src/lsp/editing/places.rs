//! Places in any file, as the client would name them.

use std::ffi::OsString;
use std::path::Path;

use resolvent_analysis::{Place, Span};
use resolvent_runner::lines::Unit;
use ropey::Rope;
use rustc_hash::FxHashMap;
use tower_lsp::lsp_types::{Location, Range, Url};

use crate::lsp::documents::Document;
use crate::lsp::names::Names;
use crate::lsp::positions::Text;
use crate::lsp::server::Server;

pub struct Places {
    unit: Unit,
    names: Names,
    /// Of the files that have been met.
    files: FxHashMap<OsString, (Option<Url>, Text)>,
}

impl Places {
    /// `asking` is the document that the request is about.
    pub fn new(server: &Server, asking: Option<&Document>) -> Self {
        Self {
            unit: server.abilities.unit,
            names: Names::new(&server.state(), asking.map(|it| (&*it.path, &it.uri))),
            files: FxHashMap::default(),
        }
    }

    pub fn uri(&self, path: &Path) -> Option<Url> {
        self.names.uri(path)
    }

    /// Of a span in the file of `place`.
    pub fn range(&mut self, place: &Place, span: &Span) -> Range {
        self.file_of(place).1.range(span)
    }

    pub fn location(&mut self, place: &Place) -> Option<Location> {
        let (uri, text) = self.file_of(place);
        Some(Location::new(uri.clone()?, text.range(&place.span)))
    }

    fn file_of(&mut self, place: &Place) -> &(Option<Url>, Text) {
        let name = place.path.as_os_str();
        if !self.files.contains_key(name) {
            let text = Text {
                rope: Rope::from_str(&place.text),
                unit: self.unit,
            };
            self.files
                .insert(name.to_owned(), (self.uri(&place.path), text));
        }
        &self.files[name]
    }
}
