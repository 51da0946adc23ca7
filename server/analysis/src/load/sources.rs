//! Where analysis gets its text: open buffers first, then the disk.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use resolvent_grammar::{Decoded, decode_source};
use ropey::Rope;
use rustc_hash::FxHashMap;

use super::imports::Target;
use super::loader;
use super::neighbours::{self, LoadIndex};
use super::program::Program;
use super::store::{Scope, Store};
use crate::rewriting::read_regular;

/// One version of a file, with what follows from its text alone.
pub(super) struct Source {
    pub text: Arc<str>,
    pub loads: OnceLock<Vec<Target>>,
}

impl Source {
    pub fn new(text: impl Into<Arc<str>>) -> Arc<Self> {
        Arc::new(Self {
            text: text.into(),
            loads: OnceLock::new(),
        })
    }
}

/// A view of the files at one moment: each is read at most once. Paths are normalized.
pub struct Sources {
    pub(super) store: Arc<Store>,
    pub(super) library_folders: Arc<[PathBuf]>,
    moment: Arc<Moment>,
    /// Present within [`Sources::tracking`].
    asked: Option<Mutex<Inputs>>,
}

#[derive(Default)]
struct Moment {
    buffers: HashMap<PathBuf, Rope>,
    buffer_loads: OnceLock<LoadIndex>,
    seen: Mutex<Versions>,
}

type Versions = FxHashMap<PathBuf, Option<Arc<Source>>>;

/// All that a result rests on.
#[derive(Default)]
pub(super) struct Inputs {
    files: Versions,
    programs: Vec<Arc<Inputs>>,
    /// A file, and those that may load it.
    ancestors: Vec<(PathBuf, Vec<PathBuf>)>,
}

impl Sources {
    pub fn new(buffers: HashMap<PathBuf, Rope>, library_folders: Vec<PathBuf>) -> Self {
        let moment = Moment {
            buffers,
            ..Moment::default()
        };
        Self {
            store: Arc::default(),
            library_folders: library_folders.into(),
            moment: Arc::new(moment),
            asked: None,
        }
    }

    /// Builds on the work of earlier views.
    pub fn with_store(self, store: Arc<Store>) -> Self {
        Self { store, ..self }
    }

    /// The folders and files in which to look for the programs that load a file, besides its own folder.
    pub fn with_roots(self, roots: &[PathBuf]) -> Self {
        let roots = roots.iter().map(|root| crate::paths::normalize(root));
        self.store.set_roots(roots.collect());
        self
    }

    pub fn text(&self, path: &Path) -> Option<Arc<str>> {
        self.source(path).map(|source| Arc::clone(&source.text))
    }

    /// The Prolog files under the roots and the open buffers, in order of their paths.
    pub fn workspace_files(&self) -> Vec<PathBuf> {
        let mut files = self.store.listing(Scope::Workspace).files.to_vec();
        files.extend(self.moment.buffers.keys().cloned());
        files.sort();
        files.dedup();
        files
    }

    /// Makes sure that the lists of files are not out of date.
    pub fn list_again(&self) {
        self.store.forget_listings();
    }

    pub(super) fn source(&self, path: &Path) -> Option<Arc<Source>> {
        let source = self.untracked_source(path);
        self.note(|inputs| {
            inputs.files.insert(path.to_owned(), source.clone());
        });
        source
    }

    /// Makes `text` the text of the file.
    pub(super) fn pin(&self, path: &Path, text: &str) {
        if self.text(path).as_deref() != Some(text) {
            lock(&self.moment.seen).insert(path.to_owned(), Some(Source::new(text)));
        }
    }

    /// The view after these files have got these texts. It leaves no trace in the store.
    pub(super) fn with_texts(&self, texts: HashMap<PathBuf, Rope>) -> Self {
        let mut buffers = self.moment.buffers.clone();
        buffers.extend(texts);
        Self::new(buffers, self.library_folders.to_vec())
    }

    pub(super) fn is_buffer(&self, path: &Path) -> bool {
        self.moment.buffers.contains_key(path)
    }

    pub(super) fn buffer_loads(&self) -> &LoadIndex {
        self.moment.buffer_loads.get_or_init(|| {
            LoadIndex::new(self.moment.buffers.keys(), |it| self.untracked_source(it))
        })
    }

    /// What loading this file brings. One that cannot be read counts as empty.
    pub(super) fn program(&self, main: &Path) -> Arc<Program> {
        let earlier = self.store.program(main);
        let program = earlier
            .filter(|it| self.still_has(&it.inputs))
            .unwrap_or_else(|| {
                let (mut program, inputs) = self.tracking(|sources| loader::load(main, sources));
                program.inputs = Arc::new(inputs);
                Arc::new(program)
            });
        self.store.keep_program(Arc::clone(&program));
        self.note(|inputs| inputs.programs.push(Arc::clone(&program.inputs)));
        program
    }

    /// The files that may load this one, directly or not, the outermost first.
    pub(super) fn ancestors(&self, path: &Path) -> Vec<PathBuf> {
        let ancestors = neighbours::ancestors(path, self);
        self.note(|inputs| inputs.ancestors.push((path.to_owned(), ancestors.clone())));
        ancestors
    }

    /// Does some work, and tells what it asked for.
    pub(super) fn tracking<T>(&self, work: impl FnOnce(&Self) -> T) -> (T, Inputs) {
        let tracked = Self {
            store: Arc::clone(&self.store),
            library_folders: Arc::clone(&self.library_folders),
            moment: Arc::clone(&self.moment),
            asked: Some(Mutex::default()),
        };
        let result = work(&tracked);
        let inputs = tracked.asked.and_then(|asked| asked.into_inner().ok());
        (result, inputs.unwrap_or_default())
    }

    /// Whether the same questions would get the same answers now.
    pub(super) fn still_has(&self, inputs: &Inputs) -> bool {
        let is_same = |(path, then): (&PathBuf, &Option<Arc<Source>>)| match (
            then,
            self.untracked_source(path),
        ) {
            (Some(then), Some(now)) => Arc::ptr_eq(then, &now) || then.text == now.text,
            (then, now) => then.is_none() && now.is_none(),
        };
        inputs.files.iter().all(is_same)
            && inputs.programs.iter().all(|it| self.still_has(it))
            && (inputs.ancestors.iter())
                .all(|(path, then)| neighbours::ancestors(path, self) == *then)
    }

    fn untracked_source(&self, path: &Path) -> Option<Arc<Source>> {
        if let Some(source) = lock(&self.moment.seen).get(path) {
            return source.clone();
        }
        let source = match self.moment.buffers.get(path) {
            Some(rope) => Some(self.store.buffer(path, rope)),
            None => self.store.file(path),
        };
        let mut seen = lock(&self.moment.seen);
        seen.entry(path.to_owned()).or_insert(source).clone()
    }

    fn note(&self, record: impl FnOnce(&mut Inputs)) {
        if let Some(asked) = &self.asked {
            record(&mut lock(asked));
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn is_prolog_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        ["pl", "pro", "prolog", "plt"]
            .iter()
            .any(|it| extension == *it)
    })
}

pub fn read_source(path: &Path) -> io::Result<Decoded> {
    Ok(decode_source(&read_regular(path)?))
}
