//! Places in any file, as the client would name them.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use ropey::Rope;
use rustc_hash::FxHashMap;
use tower_lsp::lsp_types::{Location, Range, Url};

use crate::analysis::{Place, Span};
use crate::lines::Unit;
use crate::lsp::documents::Document;
use crate::lsp::positions::Text;
use crate::lsp::server::Server;
use crate::lsp::uris::{path_of, uri_of};
use crate::paths::normalize;

pub struct Places {
    unit: Unit,
    /// Of the open documents.
    uris: HashMap<PathBuf, Url>,
    /// A real folder, and the link through which the client reaches it.
    aliases: Vec<(PathBuf, PathBuf)>,
    /// Of the files that have been met.
    files: FxHashMap<OsString, (Option<Url>, Text)>,
}

impl Places {
    /// `asking` is the document that the request is about.
    pub fn new(server: &Server, asking: Option<&Document>) -> Self {
        let state = server.state();
        let documents = || state.documents.iter().chain(asking);
        Self {
            unit: server.abilities.unit,
            uris: documents()
                .map(|it| (it.path.clone(), it.uri.clone()))
                .collect(),
            aliases: documents().filter_map(alias).collect(),
            files: FxHashMap::default(),
        }
    }

    pub fn uri(&self, path: &Path) -> Option<Url> {
        if let Some(uri) = self.uris.get(path) {
            return Some(uri.clone());
        }
        let mut aliases = self.aliases.iter().rev();
        let linked =
            aliases.find_map(|(real, link)| Some(link.join(path.strip_prefix(real).ok()?)));
        uri_of(linked.as_deref().unwrap_or(path))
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

fn alias(document: &Document) -> Option<(PathBuf, PathBuf)> {
    let spelled = path_of(&document.uri)?;
    let folders = document.path.ancestors().zip(spelled.ancestors());
    let (real, link) = folders
        .take_while(|(real, link)| real != link && normalize(link) == **real)
        .last()?;
    Some((real.to_owned(), link.to_owned()))
}
