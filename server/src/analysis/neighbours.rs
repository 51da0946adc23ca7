//! Finds the files in a file's own folder that load it.

use std::path::{Path, PathBuf};

use super::program::Program;
use super::{Sources, loader};
use crate::paths::folder_of;

/// A file that a whole folder of exercises shares is judged by this many of them.
const MAX_LOADERS: usize = 32;

/// The programs that load `path`, directly or through other files of the folder.
pub fn loaders_of(path: &Path, sources: &Sources) -> Vec<Program> {
    let mut candidates: Vec<PathBuf> = sources.files_in(folder_of(path)).to_vec();
    candidates.retain(|candidate| candidate != path);
    let mut loaders = Vec::new();
    let mut wanted = vec![path.to_owned()];
    while let Some(loaded) = wanted.pop() {
        let stem = loaded.file_stem().unwrap_or_default().to_string_lossy();
        candidates.retain(|candidate| {
            let text = sources
                .text(candidate)
                .filter(|text| loaders.len() < MAX_LOADERS && names_file(text, &stem));
            let Some(text) = text else { return true };
            let program = loader::load(candidate, text, sources);
            if program.file(path).is_some() {
                loaders.push(program);
                wanted.push(candidate.clone());
            }
            false
        });
    }
    loaders
}

/// A quick test that spares reading most files as programs.
fn names_file(text: &str, stem: &str) -> bool {
    text.contains(stem)
        && text.match_indices(stem).any(|(at, _)| {
            text[..at]
                .trim_end()
                .ends_with(['(', '[', ',', '\'', '"', '/'])
                && text[at + stem.len()..]
                    .trim_start()
                    .starts_with([')', ']', ',', '\'', '"', '.'])
        })
}
