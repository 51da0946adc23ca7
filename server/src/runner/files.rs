//! The files that a program sees: the disk, unsaved buffers over it, and perhaps a sandbox around it.

use std::collections::HashMap;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use resolvent_core::{File, Host, OpenOptions};

use crate::paths::normalize;

#[derive(Clone, Default)]
pub struct Files {
    /// By normalized path. Clones share them.
    buffers: Arc<Mutex<HashMap<PathBuf, String>>>,
    /// The normalized folders and files that may be read; `None` lifts the sandbox.
    sandbox: Option<Vec<PathBuf>>,
    refusals: Refusals,
}

/// Tells whether the sandbox has refused anything, which a program may catch and so hide.
#[derive(Clone, Default)]
pub struct Refusals(Arc<AtomicBool>);

impl Refusals {
    /// Whether there was one since the last call.
    pub fn take(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }

    fn add(&self, reason: &str) -> io::Error {
        self.0.store(true, Ordering::Relaxed);
        io::Error::new(ErrorKind::PermissionDenied, reason)
    }
}

impl Files {
    /// Replaces the unsaved texts, for a program that is running too.
    pub fn set_buffers(&self, buffers: impl IntoIterator<Item = (PathBuf, String)>) {
        let buffers = buffers
            .into_iter()
            .map(|(path, text)| (normalize(&path), text));
        *self.buffers() = buffers.collect();
    }

    fn buffers(&self) -> MutexGuard<'_, HashMap<PathBuf, String>> {
        self.buffers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Allows reading under `roots`, and nothing else.
    pub fn sandboxed<'a>(mut self, roots: impl IntoIterator<Item = &'a Path>) -> Self {
        self.sandbox = Some(roots.into_iter().map(normalize).collect());
        self
    }

    pub fn watch_refusals(&mut self) -> Refusals {
        self.refusals = Refusals::default();
        self.refusals.clone()
    }

    /// The unsaved text of a file.
    pub fn buffer(&self, path: &Path) -> Option<String> {
        self.buffers().get(&normalize(path)).cloned()
    }

    pub(super) fn is_buffer(&self, identity: &Path) -> bool {
        self.buffers().contains_key(identity)
    }

    /// To be asked before the disk, so that a program cannot tell what exists outside the sandbox.
    pub(super) fn readable(&self, path: &Path) -> io::Result<PathBuf> {
        let identity = normalize(path);
        // A link that could not be followed may still lead outside.
        let is_under = |root: &PathBuf| {
            let mut below = identity.ancestors().take_while(|part| part != root);
            identity.starts_with(root) && !below.any(Path::is_symlink)
        };
        if let Some(roots) = &self.sandbox
            && !roots.iter().any(is_under)
        {
            return Err(self
                .refusals
                .add("the sandbox allows reading only in the workspace"));
        }
        Ok(identity)
    }

    /// For all that reaches outside the process, other than reading files.
    pub(super) fn unless_sandboxed(&self, what: &str) -> io::Result<()> {
        match self.sandbox {
            Some(_) => Err(self.refusals.add(&format!("the sandbox allows no {what}"))),
            None => Ok(()),
        }
    }

    pub(super) fn identify(&self, host: &mut dyn Host, path: &Path) -> io::Result<PathBuf> {
        let identity = self.readable(path)?;
        if !self.is_buffer(&identity) && host.metadata(self.on_disk(path, &identity))?.is_folder {
            return Err(ErrorKind::IsADirectory.into());
        }
        Ok(identity)
    }

    /// Opens `path`, which `identify` has passed as `identity`.
    pub(super) fn open(
        &self,
        host: &mut dyn Host,
        path: &Path,
        identity: &Path,
        options: OpenOptions,
    ) -> io::Result<Box<dyn File>> {
        if let Some(text) = self.buffers().get(identity) {
            return Ok(Box::new(Cursor::new(text.clone().into_bytes())));
        }
        host.open_file(self.on_disk(path, identity), options)
    }

    /// A sandbox uses just the name that it has checked. Otherwise the given one is better, as a
    /// pipe such as /dev/stdin has no other.
    fn on_disk<'p>(&self, path: &'p Path, identity: &'p Path) -> &'p Path {
        if self.sandbox.is_some() {
            identity
        } else {
            path
        }
    }
}
