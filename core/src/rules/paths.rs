//! What the name of a file tells about it.

use std::path::{Path, PathBuf};

/// Whether the path ends in `.pl`, `.pro`, `.prolog` or `.plt`.
pub fn is_prolog_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        ["pl", "pro", "prolog", "plt"]
            .iter()
            .any(|it| extension == *it)
    })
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

/// The name of the module that a file declares with a variable, as in `:- module(_, [])`.
pub fn default_module_name(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
