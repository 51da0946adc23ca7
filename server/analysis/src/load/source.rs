//! One version of a file, and the record of the versions that a result was made from.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use resolvent_core::rules::FileSpec;
use rustc_hash::FxHashMap;

use super::configuration::Configuration;
use super::project::Reach;
use super::search_paths::SearchPaths;

/// One version of a file, with what follows from its text alone.
pub(crate) struct Source {
    pub text: Arc<str>,
    /// The files that the text may load.
    pub loads: OnceLock<Vec<FileSpec>>,
    pub may_define_aliases: OnceLock<bool>,
    /// What the text says, if it is a `resolvent.toml`.
    pub configuration: OnceLock<Arc<Configuration>>,
}

impl Source {
    pub fn new(text: impl Into<Arc<str>>) -> Arc<Self> {
        Arc::new(Self {
            text: text.into(),
            loads: OnceLock::new(),
            may_define_aliases: OnceLock::new(),
            configuration: OnceLock::new(),
        })
    }
}

/// The version of each file, which is `None` if the file cannot be read.
pub(crate) type Versions = FxHashMap<PathBuf, Option<Arc<Source>>>;

/// The aliases that hold in each folder.
pub(crate) type AliasTables = FxHashMap<(PathBuf, Reach), Arc<SearchPaths>>;

/// Everything that a result was made from, so that it can be told whether the result is still
/// valid.
#[derive(Default)]
pub(crate) struct Inputs {
    pub files: Versions,
    pub aliases: AliasTables,
    pub programs: Vec<Arc<Inputs>>,
    /// Each file whose ancestors were asked for, with the files that may load it.
    pub ancestors: Vec<(PathBuf, Vec<PathBuf>)>,
}
