//! Where analysis gets its text: open buffers first, then the disk.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use resolvent_grammar::{Decoded, decode_source};
use ropey::Rope;

use crate::paths::{folder_of, normalize};

/// A larger file is data, and is not searched for directives that load its neighbours.
const MAX_NEIGHBOUR_BYTES: u64 = 1 << 20;

/// A view of the files at one moment: each is read at most once. Paths are normalized.
pub struct Sources {
    buffers: HashMap<PathBuf, Rope>,
    pub(super) library_folders: Vec<PathBuf>,
    texts: RefCell<HashMap<PathBuf, Option<Arc<str>>>>,
    listings: RefCell<HashMap<PathBuf, Arc<[PathBuf]>>>,
}

impl Sources {
    pub fn new(buffers: HashMap<PathBuf, Rope>, library_folders: Vec<PathBuf>) -> Self {
        Self {
            buffers,
            library_folders,
            texts: RefCell::default(),
            listings: RefCell::default(),
        }
    }

    pub(super) fn text(&self, path: &Path) -> Option<Arc<str>> {
        let read = || match self.buffers.get(path) {
            Some(rope) => Some(String::from(rope).into()),
            None => read_source(path).ok().map(|decoded| decoded.text.into()),
        };
        self.texts
            .borrow_mut()
            .entry(path.to_owned())
            .or_insert_with(read)
            .clone()
    }

    /// The Prolog files of a folder, in order of their names.
    pub(super) fn files_in(&self, folder: &Path) -> Arc<[PathBuf]> {
        let list = || {
            let on_disk = fs::read_dir(folder)
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.path());
            let mut files: Vec<_> = on_disk
                .filter(|path| is_prolog_file(path))
                .filter(|path| {
                    path.metadata()
                        .is_ok_and(|data| data.len() <= MAX_NEIGHBOUR_BYTES)
                })
                .map(|path| normalize(&path))
                .chain(
                    self.buffers
                        .keys()
                        .filter(|path| folder_of(path) == folder)
                        .cloned(),
                )
                .collect();
            files.sort();
            files.dedup();
            files.into()
        };
        self.listings
            .borrow_mut()
            .entry(folder.to_owned())
            .or_insert_with(list)
            .clone()
    }
}

pub fn is_prolog_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        ["pl", "pro", "prolog", "plt"]
            .iter()
            .any(|it| extension == *it)
    })
}

/// Reads only a regular file: a pipe or a device could block or never end.
pub fn read_source(path: &Path) -> io::Result<Decoded> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    decode_source(&fs::read(path)?).map_err(io::Error::other)
}
