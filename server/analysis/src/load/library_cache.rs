//! The embedded libraries as read-only files in the user's cache, because every editor can open a file.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use resolvent_core::{builtins_text, library_text};
use tempfile::{NamedTempFile, TempDir};

use crate::paths::{folder_of, normalize};

const FOLDER: &str = "resolvent-library";

/// Writes the file of a library, or that of the built-ins, unless it is there.
pub fn file_of(library: Option<&str>) -> Option<PathBuf> {
    let text = match library {
        Some(name) => Cow::Borrowed(library_text(name)?),
        None => Cow::Owned(builtins_text()),
    };
    // Several releases may be in use at once.
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    let name = format!(
        "{FOLDER}/{:016x}/{}.pl",
        hasher.finish(),
        library.unwrap_or("built-ins")
    );
    static SCRATCH: LazyLock<Option<TempDir>> = LazyLock::new(|| TempDir::new().ok());
    let write_under = |folder: &Path| write(&folder.join(&name), &text).ok();
    let in_cache = cache().and_then(|folder| write_under(&folder));
    in_cache.or_else(|| write_under(SCRATCH.as_ref()?.path()))
}

pub fn holds(path: &Path) -> bool {
    path.iter().any(|part| part == FOLDER)
}

fn cache() -> Option<PathBuf> {
    ["XDG_CACHE_HOME", "LOCALAPPDATA"]
        .into_iter()
        .filter_map(|name| env::var_os(name).map(PathBuf::from))
        .find(|folder| folder.is_absolute())
        .or_else(|| Some(env::home_dir()?.join(".cache")))
}

fn write(path: &Path, text: &str) -> io::Result<PathBuf> {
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
