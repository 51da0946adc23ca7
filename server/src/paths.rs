//! One spelling for each file, so that paths can be compared.

use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use crate::analysis::is_prolog_file;

/// The absolute path without `..` or symbolic links. The file need not exist: an unsaved buffer
/// has a name too. The part of the path that does not exist is tidied as text.
pub fn normalize(path: &Path) -> PathBuf {
    if let Ok(real) = dunce::canonicalize(path) {
        return real;
    }
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut normal = PathBuf::new();
    for component in absolute.components() {
        if component == Component::ParentDir {
            normal.pop();
            continue;
        }
        normal.push(component);
        if normal.has_root()
            && let Ok(real) = dunce::canonicalize(&normal)
        {
            normal = real;
        }
    }
    normal
}

/// The time of a file's last change.
pub fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|data| data.modified()).ok()
}

/// The folder that holds a file.
pub fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// `NAME.pl` is the subject of `NAME.plt`, `NAME_test`, `NAME_tests` and `test_NAME` beside it. Of
/// the names that this gives, the first that exists counts.
pub fn subjects_of(test_file: &Path) -> Vec<PathBuf> {
    let stem = test_file.file_stem().unwrap_or_default().to_string_lossy();
    let is_plt = test_file.extension().is_some_and(|it| it == "plt");
    let names = [
        is_plt.then_some(&*stem),
        stem.strip_suffix("_tests"),
        stem.strip_suffix("_test"),
        stem.strip_prefix("test_"),
    ];
    names
        .into_iter()
        .flatten()
        .flat_map(|name| ["pl", "pro", "prolog"].map(|extension| format!("{name}.{extension}")))
        .map(|name| test_file.with_file_name(name))
        .collect()
}

/// What a path on the command line stands for: the Prolog files under a folder, in order and
/// without hidden ones, or else itself.
pub fn prolog_files(path: &Path) -> Vec<walkdir::Result<PathBuf>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter();
    entries
        .filter_entry(is_visible)
        .map(|entry| entry.map(DirEntry::into_path))
        .filter(|found| {
            found
                .as_ref()
                .map_or(true, |file| is_prolog_file(file) && file.is_file())
        })
        .collect()
}
