//! A file system without a disk, for tests and for texts that have no files around them.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use super::file_system::{Depth, Entry, FileSystem, Metadata, is_searched};

/// Where [`FileSystem::cached_file`] keeps its files. The folder is hidden, so no walk finds them.
const CACHE: &str = "/.cache";

/// Files in memory. A relative path counts from `/`, and there are no symbolic links.
#[derive(Default)]
pub struct MemoryFileSystem(Mutex<Files>);

#[derive(Default)]
struct Files {
    by_path: BTreeMap<PathBuf, (Vec<u8>, SystemTime)>,
    /// The number of writes so far. It serves as the clock, so that each version has its own time.
    writes: u64,
}

impl MemoryFileSystem {
    /// Makes or replaces a file.
    pub fn write(&self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) {
        let (path, mut files) = (self.normalize(path.as_ref()), self.files());
        files.writes += 1;
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(files.writes);
        files.by_path.insert(path, (contents.into(), time));
    }

    /// Removes a file, if it exists.
    pub fn remove(&self, path: impl AsRef<Path>) {
        let path = self.normalize(path.as_ref());
        self.files().by_path.remove(&path);
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FileSystem for MemoryFileSystem {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let files = self.files();
        let file = files.by_path.get(&self.normalize(path));
        Ok(file.ok_or(io::ErrorKind::NotFound)?.0.clone())
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let files = self.files();
        let (contents, time) = files.by_path.get(&self.normalize(path))?;
        Some(Metadata {
            bytes: contents.len() as u64,
            modified: Some(*time),
            age: None,
        })
    }

    fn normalize(&self, path: &Path) -> PathBuf {
        let mut normal = PathBuf::from("/");
        for component in path.components() {
            match component {
                Component::ParentDir => drop(normal.pop()),
                Component::CurDir => {}
                _ => normal.push(component),
            }
        }
        normal
    }

    fn walk(&self, root: &Path, depth: Depth) -> Box<dyn Iterator<Item = Entry>> {
        let (normal_root, files) = (self.normalize(root), self.files());
        let most = if depth == Depth::Recursive {
            usize::MAX
        } else {
            1
        };
        let found: BTreeSet<PathBuf> = (files.by_path.keys())
            .filter_map(|path| path.strip_prefix(&normal_root).ok())
            .map(|relative| relative.iter().take(most).collect())
            .collect();
        let entries: Vec<_> = (found.iter())
            .filter(|relative| relative.iter().all(is_searched))
            .map(|relative| Entry {
                path: root.iter().chain(relative).collect(),
                is_symlink: false,
            })
            .collect();
        Box::new(entries.into_iter())
    }

    fn cached_file(&self, name: &Path, text: &str) -> Option<PathBuf> {
        let path = Path::new(CACHE).join(name);
        self.write(&path, text);
        Some(path)
    }
}
