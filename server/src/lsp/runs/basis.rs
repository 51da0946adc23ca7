//! The texts that some results rest on.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::lsp::documents::{Documents, Snapshot};
use crate::paths::modified;

#[derive(Clone)]
pub struct Basis {
    /// The documents' revision when the run began.
    revision: u64,
    /// Each with the revision at which it was read. In a session those differ.
    files: HashMap<PathBuf, (u64, Origin)>,
}

#[derive(Clone, Copy)]
enum Origin {
    Buffer,
    /// With the file's time of change.
    Disk(SystemTime),
    Missing,
}

impl Basis {
    pub fn new(snapshot: &Snapshot) -> Self {
        let (revision, file) = (snapshot.revision, snapshot.document.path.clone());
        Self {
            revision,
            files: HashMap::from([(file, (revision, Origin::Buffer))]),
        }
    }

    /// `modified` is the time of change of a file that came from the disk.
    pub fn add(&mut self, file: PathBuf, modified: Option<SystemTime>) {
        let origin = modified.map_or(Origin::Buffer, Origin::Disk);
        self.files.insert(file, (self.revision, origin));
    }

    pub fn add_missing(&mut self, file: PathBuf) {
        self.files.insert(file, (self.revision, Origin::Missing));
    }

    /// Rests on all that `other` does, too.
    pub fn include(&mut self, other: &Self) {
        self.files.extend(other.files.clone());
    }

    /// Rests on one file in the way that `other` does.
    pub fn include_file(&mut self, other: &Self, file: &Path) {
        if let Some(&seen) = other.files.get(file) {
            self.files.insert(file.to_owned(), seen);
        }
    }

    /// Whether every file is still as it was.
    pub fn is_current(&self, documents: &Documents) -> bool {
        self.changed_file(documents).is_none()
    }

    pub fn changed_file(&self, documents: &Documents) -> Option<&Path> {
        let mut files = self.files.iter();
        let changed = files.find(|&(file, &(revision, origin))| {
            let is_touched = |then| modified(file) != Some(then);
            documents.changed_at(file) > revision
                || match origin {
                    Origin::Buffer => documents
                        .closed_since(file, revision)
                        .is_some_and(is_touched),
                    Origin::Disk(then) => is_touched(then),
                    Origin::Missing => file.exists(),
                }
        });
        changed.map(|(file, _)| file.as_path())
    }
}
