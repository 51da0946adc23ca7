//! Paths to URIs and back.

use std::path::{Path, PathBuf};

use tower_lsp::lsp_types::Url;

/// `git:/a.pl` has a path too, but is another text than that file. `untitled:/a.pl` is to be saved there.
pub fn path_of(uri: &Url) -> Option<PathBuf> {
    let is_local = matches!(uri.scheme(), "file" | "untitled");
    uri.to_file_path().ok().filter(|_| is_local)
}

/// [`Url`] follows the browsers, and leaves some characters bare that RFC 3986 forbids in a path.
pub fn uri_of(path: &Path) -> Option<Url> {
    let mut uri = Url::from_file_path(path).ok()?;
    let escapes = [('[', "%5B"), (']', "%5D"), ('|', "%7C")];
    for (bare, escape) in escapes {
        if uri.path().contains(bare) {
            uri.set_path(&uri.path().replace(bare, escape));
        }
    }
    Some(uri)
}
