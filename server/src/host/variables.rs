//! The environment variables that a program sees, and the time zone that they choose.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::process::Command;

use resolvent_core::TimeZone;

/// The process's own variables are left alone: changing them is not safe beside other threads.
#[derive(Default)]
pub(super) struct Variables {
    /// The variables that the program has set, with `None` for those that it has unset.
    changes: HashMap<String, Option<String>>,
    /// The zone that `TZ` has chosen since the last change, if any.
    named_zone: OnceCell<Option<TimeZone>>,
}

impl Variables {
    pub(super) fn get(&self, name: &str) -> Option<String> {
        let changed = self.changes.get(&key(name)).cloned();
        changed.unwrap_or_else(|| match std::env::var(name) {
            // Programs find the home folder by this name, which Windows does not set.
            Err(_) if cfg!(windows) && key(name) == "HOME" => self.get("USERPROFILE"),
            found => found.ok(),
        })
    }

    pub(super) fn set(&mut self, name: &str, value: Option<&str>) {
        self.changes.insert(key(name), value.map(str::to_owned));
        self.named_zone.take();
    }

    /// The zone that `TZ` names or spells out as a POSIX rule, or else the system's zone.
    pub(super) fn time_zone(&self) -> TimeZone {
        let named = self.named_zone.get_or_init(|| {
            let name = self.get("TZ")?;
            let name = Some(name.trim_start_matches(':')).filter(|it| !it.starts_with('/'))?;
            let zone = TimeZone::get(name).or_else(|_| TimeZone::posix(name));
            Some(zone.unwrap_or(TimeZone::UTC))
        });
        named.clone().unwrap_or_else(TimeZone::system)
    }

    /// Lets a command see the variables as the program does.
    pub(super) fn apply_to(&self, command: &mut Command) {
        for (name, value) in &self.changes {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
    }
}

/// Windows ignores the letter case of a variable's name.
fn key(name: &str) -> String {
    match cfg!(windows) {
        true => name.to_uppercase(),
        false => name.to_owned(),
    }
}
