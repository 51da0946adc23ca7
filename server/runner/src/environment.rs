//! What a program can reach: a system, unsaved buffers over its files, and perhaps a sandbox around both.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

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
    refusals: Refusals,
}

impl Environment {
    /// The whole system, with no buffers and no sandbox.
    pub fn new(system: Arc<dyn System>) -> Self {
        Self {
            system,
            buffers: Arc::default(),
            sandbox: None,
            refusals: Refusals::default(),
        }
    }

    /// Allows reading the files and folders `roots` with what is under them, and nothing else.
    pub fn sandboxed(mut self, roots: &[PathBuf]) -> Self {
        let roots = roots.iter().map(|root| self.system.normalize(root));
        self.sandbox = Some(Sandbox {
            roots: roots.collect(),
        });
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

    pub(crate) fn is_sandboxed(&self) -> bool {
        self.sandbox.is_some()
    }

    /// The normalized form of a path that may be read. Callers ask this before they look for the
    /// file, so that a program cannot tell what exists outside the sandbox.
    pub(crate) fn check_readable(&self, path: &Path) -> io::Result<PathBuf> {
        let normalized = self.system.normalize(path);
        if !self.is_readable(&normalized) {
            let reason = "the sandbox allows reading only in the workspace";
            return Err(self.refusals.refuse(reason));
        }
        Ok(normalized)
    }

    /// Whether a normalized path may be read. Asking does not count as a refusal.
    pub(crate) fn is_readable(&self, normalized: &Path) -> bool {
        (self.sandbox.as_ref()).is_none_or(|it| it.allows_reading(normalized, self.system()))
    }

    /// Refuses `action` if there is a sandbox. This guards every way out other than reading files.
    pub(crate) fn check_unsandboxed(&self, action: &str) -> io::Result<()> {
        if self.is_sandboxed() {
            let reason = format!("the sandbox allows no {action}");
            return Err(self.refusals.refuse(&reason));
        }
        Ok(())
    }

    fn buffers(&self) -> MutexGuard<'_, FxHashMap<PathBuf, String>> {
        self.buffers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
