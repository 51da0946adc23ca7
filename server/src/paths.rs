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
