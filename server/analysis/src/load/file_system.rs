//! The only way from the analysis to files.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// The files that an analysis can see. Open buffers are laid over them by `Sources`.
pub trait FileSystem: Send + Sync {
    /// The contents of a regular file. An error of the kind [`io::ErrorKind::FileTooLarge`] is
    /// shown to the user as the reason why the file is not analysed.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The size and time of a regular file, or `None` if there is no such file.
    fn metadata(&self, path: &Path) -> Option<Metadata>;

    /// The one absolute spelling of a path, without `..` or symbolic links. The file need not exist.
    fn normalize(&self, path: &Path) -> PathBuf;

    /// The files and folders under the root, or the root itself if it is a file. What fails
    /// [`is_searched`] is left out, and so is what cannot be read.
    /// The caller may stop early, so the walk should be lazy.
    fn walk(&self, root: &Path, depth: Depth) -> Box<dyn Iterator<Item = Entry>>;

    /// The normalized path of a read-only file that holds `text`, and whose path ends in `name`.
    /// An editor opens such a file to show an embedded library.
    fn cached_file(&self, name: &Path, text: &str) -> Option<PathBuf>;
}

/// What tells one version of a file from the next.
#[derive(Clone, Copy, Debug)]
pub struct Metadata {
    /// The size of the file.
    pub bytes: u64,
    /// The time of the last change, if the file system keeps one.
    pub modified: Option<SystemTime>,
    /// How long ago the last change was, if that is known.
    pub age: Option<Duration>,
}

/// How far [`FileSystem::walk`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Only what the folder itself holds.
    Shallow,
    /// Into all subfolders, but not through symbolic links.
    Recursive,
}

/// A file or folder that a walk has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The root of the walk, joined with the names that lead to the entry.
    pub path: PathBuf,
    /// Whether the path has to be normalized, because it names a symbolic link.
    pub is_symlink: bool,
}

/// Whether a walk enters a file or folder of this name: it is neither hidden nor `node_modules`.
pub fn is_searched(name: &OsStr) -> bool {
    !name.as_encoded_bytes().starts_with(b".") && name != "node_modules"
}
