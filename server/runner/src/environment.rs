//! What a program can reach: a system, unsaved buffers over its files, and perhaps a sandbox around both.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use resolvent_core::rules::allows_lookup;
use rustc_hash::FxHashMap;

use crate::System;
use crate::sandbox::{Refusals, Sandbox};

/// The surroundings in which sessions run. Clones share their buffers.
#[derive(Clone)]
pub struct Environment {
    system: Arc<dyn System>,
    /// The texts that editors have not saved, by normalized path.
    buffers: Arc<Mutex<FxHashMap<PathBuf, String>>>,
    sandbox: Option<Sandbox>,
    /// Files by their names, for a path that leads nowhere else.
    known_files: Arc<[(String, PathBuf)]>,
    refusals: Refusals,
}

impl Environment {
    /// The whole system, with no buffers and no sandbox.
    pub fn new(system: Arc<dyn System>) -> Self {
        Self {
            system,
            buffers: Arc::default(),
            sandbox: None,
            known_files: Arc::default(),
            refusals: Refusals::default(),
        }
    }

    /// Allows reading the files and folders `roots` with what is under them, and nothing else.
    pub fn sandboxed(self, roots: &[PathBuf]) -> Self {
        self.sandboxed_except(roots, &[])
    }

    /// Like [`Environment::sandboxed`], but a root does not open what is `closed` under it.
    pub(crate) fn sandboxed_except(mut self, roots: &[PathBuf], closed: &[PathBuf]) -> Self {
        let normalized =
            |paths: &[PathBuf]| paths.iter().map(|it| self.system.normalize(it)).collect();
        self.sandbox = Some(Sandbox {
            roots: normalized(roots),
            closed: normalized(closed),
        });
        self
    }

    /// Lets a program find these files by their names alone, in any letter case. On its author's
    /// computer they lay side by side, under names that a course platform may have changed.
    pub(crate) fn with_known_files(mut self, files: Vec<(String, PathBuf)>) -> Self {
        self.known_files = files.into();
        self
    }

    /// Replaces the unsaved texts. A program that is already running sees the new ones too.
    pub fn set_buffers(&self, buffers: Vec<(PathBuf, String)>) {
        let buffers = buffers
            .into_iter()
            .map(|(path, text)| (self.system.normalize(&path), text));
        *self.buffers() = buffers.collect();
    }

    /// Starts a fresh record of refusals, for the sessions that are made from this value from now on.
    pub fn watch_refusals(&mut self) -> Refusals {
        self.refusals = Refusals::default();
        self.refusals.clone()
    }

    /// The system itself, without the buffers and the sandbox.
    pub(crate) fn system(&self) -> &dyn System {
        &*self.system
    }

    /// The unsaved text of the file at a normalized path.
    pub(crate) fn buffer(&self, normalized: &Path) -> Option<String> {
        self.buffers().get(normalized).cloned()
    }

    pub(crate) fn is_buffer(&self, normalized: &Path) -> bool {
        self.buffers().contains_key(normalized)
    }

    pub(crate) fn has_buffers(&self) -> bool {
        !self.buffers().is_empty()
    }

    /// Whether a path may have to be opened under another spelling than the program's.
    pub(crate) fn redirects_paths(&self) -> bool {
        self.sandbox.is_some() || !self.known_files.is_empty()
    }

    /// The normalized form of a path that may be read. Callers ask this before they look for the
    /// file, so that a program cannot tell what exists outside the sandbox.
    pub(crate) fn check_readable(&self, path: &Path) -> io::Result<PathBuf> {
        // The empty path lies under no root.
        let normalized = match self.allows_lookup(path) {
            true => self.system.normalize(path),
            false => PathBuf::new(),
        };
        if let Some(known) = self.known_file(path, &normalized) {
            return Ok(known);
        }
        if !self.is_readable(&normalized) {
            let reason = match self.known_files.is_empty() {
                true => "the sandbox allows reading only in the workspace",
                false => "a submission may read only its own files and those that the tests share",
            };
            return Err(self.refusals.refuse(reason));
        }
        Ok(normalized)
    }

    /// Whether the system may be asked anything about a path that a program has given.
    pub(crate) fn allows_lookup(&self, path: &Path) -> bool {
        (self.sandbox.as_ref()).is_none_or(|it| allows_lookup(path, &it.roots))
    }

    /// The known file that a path stands for, unless the path leads to something that may be read.
    fn known_file(&self, path: &Path, normalized: &Path) -> Option<PathBuf> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        // The engine spells a path that is not Unicode with replacement characters.
        let is_spelled = |it: &&(String, PathBuf)| path.as_os_str() == &*it.1.to_string_lossy();
        let is_named = |it: &&(String, PathBuf)| it.0.to_lowercase() == name;
        let files = || self.known_files.iter();
        let (_, known) = files()
            .find(is_spelled)
            .or_else(|| files().find(is_named))?;
        let is_there = self.is_readable(normalized) && self.system.is_regular_file(normalized);
        Some(self.system.normalize(known)).filter(|it| !is_there && self.is_readable(it))
    }

    /// Whether a normalized path may be read. Asking does not count as a refusal.
    pub fn is_readable(&self, normalized: &Path) -> bool {
        (self.sandbox.as_ref()).is_none_or(|it| it.allows_reading(normalized, self.system()))
    }

    /// Refuses `action` if there is a sandbox. This guards every way out other than reading files.
    pub(crate) fn check_unsandboxed(&self, action: &str) -> io::Result<()> {
        if self.sandbox.is_some() {
            let reason = format!("the sandbox allows no {action}");
            return Err(self.refusals.refuse(&reason));
        }
        Ok(())
    }

    fn buffers(&self) -> MutexGuard<'_, FxHashMap<PathBuf, String>> {
        self.buffers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
