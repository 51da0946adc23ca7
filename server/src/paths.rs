//! One spelling for each file, so that paths can be compared.

use std::path::{Component, Path, PathBuf};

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

/// The folder that holds a file.
pub fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}
