//! The folders in which programs keep files for their user.
//!
//! The order is the same on every platform: the XDG variable, then `LOCALAPPDATA`, then the XDG
//! default. Stored history depends on that order, so `etcetera`'s choice by platform is not used.

use std::env;
use std::path::PathBuf;

use etcetera::base_strategy::{BaseStrategy, Xdg};

/// The folder for files that can be made again.
pub fn cache() -> Option<PathBuf> {
    from_environment("XDG_CACHE_HOME").or_else(|| Some(Xdg::new().ok()?.cache_dir()))
}

/// The folder for files that carry over from one run to the next, such as a history.
pub fn state() -> Option<PathBuf> {
    from_environment("XDG_STATE_HOME").or_else(|| Xdg::new().ok()?.state_dir())
}

/// The folder that the XDG variable names, or else `LOCALAPPDATA`. A relative path does not count.
fn from_environment(xdg_variable: &str) -> Option<PathBuf> {
    [xdg_variable, "LOCALAPPDATA"]
        .into_iter()
        .filter_map(|name| env::var_os(name).map(PathBuf::from))
        .find(|folder| folder.is_absolute())
}
