//! The real files, as the analysis sees them.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use resolvent_analysis::{Depth, Entry, FileSystem, Metadata, Sources, is_searched};
use resolvent_core::rules::folder_of;
use resolvent_grammar::{Decoded, decode_source};
use tempfile::{NamedTempFile, TempDir};

use crate::paths::{normalize, walker};
use crate::reading::read_regular;
use crate::user_folders;

pub struct RealFileSystem;

impl FileSystem for RealFileSystem {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        read_regular(path)
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
        let modified = metadata.modified().ok();
        Some(Metadata {
            bytes: metadata.len(),
            modified,
            age: modified.and_then(|time| time.elapsed().ok()),
        })
    }

    fn normalize(&self, path: &Path) -> PathBuf {
        normalize(path)
    }

    fn walk(&self, root: &Path, depth: Depth) -> Box<dyn Iterator<Item = Entry>> {
        let walk = walker(root)
            .max_depth((depth == Depth::Shallow).then_some(1))
            .filter_entry(|entry| is_searched(entry.file_name()))
            .build();
        Box::new(walk.flatten().map(|entry| Entry {
            is_symlink: entry.path_is_symlink(),
            path: entry.into_path(),
        }))
    }

    fn cached_file(&self, name: &Path, text: &str) -> Option<PathBuf> {
        /// The fallback for a user whose cache folder cannot be written.
        static SCRATCH: LazyLock<Option<TempDir>> = LazyLock::new(|| TempDir::new().ok());
        let write_under = |folder: &Path| write_read_only(&folder.join(name), text).ok();
        let in_cache = user_folders::cache().and_then(|folder| write_under(&folder));
        in_cache.or_else(|| write_under(SCRATCH.as_ref()?.path()))
    }
}

/// A view of the files as they are saved.
pub fn saved_sources(library_folders: &[PathBuf]) -> Sources {
    Sources::of_files(Arc::new(RealFileSystem), library_folders.to_vec())
}

/// The text of a source file, decoded as loading would decode it.
pub fn read_source(path: &Path) -> io::Result<Decoded> {
    Ok(decode_source(&read_regular(path)?))
}

/// Writes the file in one step, unless it holds the text already. Gives its normalized path.
fn write_read_only(path: &Path, text: &str) -> io::Result<PathBuf> {
    if !fs::read(path).is_ok_and(|present| present == text.as_bytes()) {
        fs::create_dir_all(folder_of(path))?;
        let mut file = NamedTempFile::new_in(folder_of(path))?;
        file.write_all(text.as_bytes())?;
        let file = file.persist(path)?;
        let mut permissions = file.metadata()?.permissions();
        permissions.set_readonly(true);
        file.set_permissions(permissions)?;
    }
    Ok(normalize(path))
}
