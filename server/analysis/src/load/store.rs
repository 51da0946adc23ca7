//! What outlives one analysis: the files on disk, and what was read from them.
//!
//! All of it is a cache. A file is compared with the disk whenever it is asked for. Only the lists
//! of files wait for [`Store::note_change`] or [`Store::refresh`].

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, SystemTime};

use ropey::Rope;
use rustc_hash::FxHashMap;
use walkdir::{DirEntry, WalkDir};

use super::neighbours::LoadIndex;
use super::outline::Outline;
use super::program::Program;
use super::sources::{Source, is_prolog_file, read_source};
use crate::paths::normalize;

/// A larger file is data, and is read only if a program loads it.
const MAX_LISTED_BYTES: u64 = 4 << 20;
/// A workspace may be a whole home folder.
const MAX_WALKED_ENTRIES: usize = 200_000;
/// A file written this recently may be written again without getting a new time.
const SETTLING_TIME: Duration = Duration::from_secs(1);
/// One file is read under the operators of each program that loads it.
const OUTLINES_PER_FILE: usize = 3;
/// Each letter of a file name that is being typed leaves a few paths at which there is nothing.
const EDITS_BETWEEN_SWEEPS: usize = 200;
const MAX_PROGRAMS: usize = 64;
const MAX_PROGRAM_ITEMS: usize = 150_000;

#[derive(Default)]
pub struct Store(Mutex<Known>);

#[derive(Default)]
struct Known {
    roots: Vec<PathBuf>,
    /// Every path that was looked at, found or not.
    files: FxHashMap<PathBuf, OnDisk>,
    buffers: FxHashMap<PathBuf, (Rope, Arc<Source>)>,
    listings: FxHashMap<Scope, Arc<Listing>>,
    normalized: FxHashMap<PathBuf, PathBuf>,
    /// The latest is first, here and in `programs`.
    outlines: FxHashMap<PathBuf, VecDeque<Arc<Outline>>>,
    programs: VecDeque<(usize, Arc<Program>)>,
    /// Since the last refresh.
    has_changed: bool,
    /// The latest walk of the workspace did not reach its end.
    is_cut_short: bool,
    edits: usize,
}

struct OnDisk {
    stamp: Option<(SystemTime, u64)>,
    is_settled: bool,
    source: Option<Arc<Source>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Scope {
    Workspace,
    Folder(PathBuf),
}

pub(super) struct Listing {
    /// In order of their paths.
    pub files: Arc<[PathBuf]>,
    pub loads: OnceLock<LoadIndex>,
}

impl Store {
    /// The folders and files of the workspace, normalized.
    pub fn set_roots(&self, roots: Vec<PathBuf>) {
        let mut known = self.known();
        known.roots = roots;
        known.listings.remove(&Scope::Workspace);
    }

    /// Takes the word of an editor that a file or folder was made, written or removed.
    pub fn note_change(&self, path: &Path) {
        let exists = path.is_file();
        let mut known = self.known();
        let existed = known.files.get_mut(path).is_some_and(|file| {
            file.is_settled = false;
            file.source.is_some()
        });
        if exists && existed {
            known.forget_loads();
        } else {
            known.listings.clear();
            known.normalized.clear();
        }
    }

    /// Frees what was kept for an open buffer.
    pub fn note_closing(&self, path: &Path) {
        let mut known = self.known();
        known.buffers.remove(path);
        known.outlines.remove(path);
        known.programs.retain(|it| it.1.file(path).is_none());
    }

    /// Looks at the disk, and tells whether anything has changed since the last look.
    pub fn refresh(&self) -> bool {
        let (paths, listings): (Vec<_>, _) = {
            let mut known = self.known();
            known.normalized.clear();
            (
                known.files.keys().cloned().collect(),
                known.listings.clone(),
            )
        };
        for path in paths {
            // A sweep may have come in between, and must not be undone.
            if self.known().files.contains_key(&path) {
                self.file(&path);
            }
        }
        for (scope, listing) in listings {
            let files = self.list(&scope);
            if files != listing.files {
                let mut known = self.known();
                known.listings.insert(scope, Listing::new(files));
                known.has_changed = true;
            }
        }
        std::mem::take(&mut self.known().has_changed)
    }

    /// If the workspace is too large to search, words that say so.
    pub fn excess(&self) -> Option<String> {
        self.known().is_cut_short.then(|| {
            format!("The workspace has more than {MAX_WALKED_ENTRIES} files and folders, so references and rename may miss some. Open a smaller folder.")
        })
    }

    pub(super) fn forget_listings(&self) {
        let mut known = self.known();
        known.listings.clear();
        known.has_changed = true;
    }

    pub(super) fn is_under_root(&self, path: &Path) -> bool {
        self.known().roots.iter().any(|root| path.starts_with(root))
    }

    /// As it is on disk now.
    pub(super) fn file(&self, path: &Path) -> Option<Arc<Source>> {
        let data = path.metadata().ok();
        let stamp = data.and_then(|data| Some((data.modified().ok()?, data.len())));
        if let Some(file) = self.known().files.get(path)
            && file.is_settled
            && file.stamp == stamp
        {
            return file.source.clone();
        }
        let age = stamp.and_then(|(modified, _)| modified.elapsed().ok());
        let text = read_source(path).ok().map(|decoded| decoded.text);
        let mut known = self.known();
        let source = match known.files.get(path).map(|file| file.source.clone()) {
            Some(earlier) if earlier.as_ref().map(|it| &*it.text) == text.as_deref() => earlier,
            earlier => {
                if earlier.is_some() {
                    known.has_changed = true;
                    known.outlines.remove(path);
                    known.forget_loads();
                }
                text.map(Source::new)
            }
        };
        let file = OnDisk {
            stamp,
            is_settled: age.is_none_or(|age| age > SETTLING_TIME),
            source: source.clone(),
        };
        known.files.insert(path.to_owned(), file);
        source
    }

    pub(super) fn buffer(&self, path: &Path, rope: &Rope) -> Arc<Source> {
        if let Some((earlier, source)) = self.known().buffers.get(path)
            && earlier.is_instance(rope)
        {
            return Arc::clone(source);
        }
        let source = Source::new(String::from(rope));
        let buffer = (rope.clone(), Arc::clone(&source));
        let mut known = self.known();
        known.buffers.insert(path.to_owned(), buffer);
        known.edits += 1;
        if known.edits.is_multiple_of(EDITS_BETWEEN_SWEEPS) {
            known.sweep_absent_files();
        }
        source
    }

    pub(super) fn normalize(&self, path: PathBuf) -> PathBuf {
        if let Some(normal) = self.known().normalized.get(&path) {
            return normal.clone();
        }
        let normal = normalize(&path);
        self.known().normalized.insert(path, normal.clone());
        normal
    }

    pub(super) fn listing(&self, scope: Scope) -> Arc<Listing> {
        if let Some(listing) = self.known().listings.get(&scope) {
            return Arc::clone(listing);
        }
        let listing = Listing::new(self.list(&scope));
        Arc::clone(self.known().listings.entry(scope).or_insert(listing))
    }

    /// The best earlier reading of a file, for one that starts under this syntax.
    pub(super) fn outline(&self, path: &Path, syntax: u64) -> Option<Arc<Outline>> {
        let known = self.known();
        let outlines = known.outlines.get(path)?;
        let alike = outlines.iter().find(|it| it.first_syntax == syntax);
        alike.or(outlines.front()).cloned()
    }

    pub(super) fn keep_outline(&self, path: &Path, outline: Outline) {
        let mut known = self.known();
        let outlines = known.outlines.entry(path.to_owned()).or_default();
        outlines.retain(|it| it.first_syntax != outline.first_syntax);
        outlines.push_front(Arc::new(outline));
        outlines.truncate(OUTLINES_PER_FILE);
    }

    /// It may be out of date.
    pub(super) fn program(&self, main: &Path) -> Option<Arc<Program>> {
        let known = self.known();
        let mut programs = known.programs.iter().map(|(_, program)| program);
        programs.find(|it| it.main_file().path == main).cloned()
    }

    pub(super) fn keep_program(&self, program: Arc<Program>) {
        let size = program.size();
        let programs = &mut self.known().programs;
        programs.retain(|(_, it)| it.main_file().path != program.main_file().path);
        programs.truncate(MAX_PROGRAMS - 1);
        let mut total = size;
        programs.retain(|(size, _)| {
            total += size;
            total <= MAX_PROGRAM_ITEMS
        });
        programs.push_front((size, program));
    }

    fn list(&self, scope: &Scope) -> Arc<[PathBuf]> {
        let walks: Vec<_> = match scope {
            Scope::Workspace => self.known().roots.iter().map(WalkDir::new).collect(),
            Scope::Folder(folder) => vec![WalkDir::new(folder).max_depth(1)],
        };
        let is_wanted = |entry: &DirEntry| {
            let name = entry.file_name().as_encoded_bytes();
            entry.depth() == 0 || !(name.starts_with(b".") || name == b"node_modules")
        };
        let is_small_file = |path: &Path| {
            path.metadata()
                .is_ok_and(|data| data.is_file() && data.len() <= MAX_LISTED_BYTES)
        };
        let mut entries = walks
            .into_iter()
            .flat_map(|walk| walk.into_iter().filter_entry(is_wanted));
        let mut files: Vec<_> = entries
            .by_ref()
            .take(MAX_WALKED_ENTRIES)
            .flatten()
            .filter(|entry| is_prolog_file(entry.path()) && is_small_file(entry.path()))
            .map(|entry| match entry.path_is_symlink() {
                true => normalize(entry.path()),
                false => entry.into_path(),
            })
            .collect();
        if *scope == Scope::Workspace {
            let is_cut_short = entries.next().is_some();
            self.known().is_cut_short = is_cut_short;
        }
        files.sort();
        files.dedup();
        files.into()
    }

    /// A panic costs one request, and leaves nothing here half changed.
    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Known {
    /// That counts as a change, so whatever still rests on one of them asks for it again.
    fn sweep_absent_files(&mut self) {
        self.files.retain(|_, file| file.stamp.is_some());
        self.normalized.clear();
        self.has_changed = true;
    }

    fn forget_loads(&mut self) {
        for listing in self.listings.values_mut() {
            *listing = Listing::new(Arc::clone(&listing.files));
        }
    }
}

impl Listing {
    fn new(files: Arc<[PathBuf]>) -> Arc<Self> {
        Arc::new(Self {
            files,
            loads: OnceLock::new(),
        })
    }
}
