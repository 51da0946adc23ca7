//! The arguments of `launch`, and the program and the query that they mean.

use std::path::{Path, PathBuf};

use resolvent_core::rules::folder_of;
use resolvent_core::words::file_name;
use resolvent_core::{Engine, Settings, SourceQuery};
use resolvent_runner::event::Place;
use resolvent_runner::testing::with_subject;
use resolvent_runner::{DEFAULT_LIMIT, Environment, parse_memory};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::sources::path_of;
use crate::host::{self, OsSystem};
use crate::paths::normalize;

pub struct Launch {
    pub program: PathBuf,
    query: Option<String>,
    /// The line of the program in which the query stands, counted from 1.
    line: Option<u32>,
    is_test: bool,
    pub stop_on_entry: bool,
    pub no_debug: bool,
    pub limit: usize,
    args: Vec<String>,
    memory: Option<String>,
    occurs_check: bool,
    library: Vec<PathBuf>,
    sandbox: bool,
    roots: Vec<PathBuf>,
}

pub struct Query {
    pub text: String,
    /// Where the text stands, if the program has it.
    pub place: Option<Place>,
    /// The line that the launch gives for a query that stands nowhere, such as that of a test.
    pub line: Option<Place>,
}

/// An argument, or its default if it is missing.
fn argument<T: DeserializeOwned + Default>(arguments: &Value, name: &str) -> Result<T, String> {
    match &arguments[name] {
        Value::Null => Ok(T::default()),
        given => T::deserialize(given)
            .map_err(|error| format!("the `{name}` of the launch is faulty: {error}")),
    }
}

impl Launch {
    /// Checks the arguments, and enters the folder in which the program is to run.
    pub fn prepare(arguments: &Value, start_folder: &Path) -> Result<Self, String> {
        let cwd: Option<String> = argument(arguments, "cwd")?;
        let cwd = cwd.map(|it| start_folder.join(path_of(&it)));
        let base = cwd.as_deref().unwrap_or(start_folder);
        let program: String = argument(arguments, "program")?;
        if program.is_empty() {
            return Err("the launch needs a `program`, which is the path of a Prolog file".into());
        }
        let program = base.join(path_of(&program));
        let folders = |name| -> Result<Vec<PathBuf>, String> {
            let given: Vec<PathBuf> = argument(arguments, name)?;
            Ok(given.iter().map(|it| normalize(&base.join(it))).collect())
        };
        let launch = Self {
            query: argument::<Option<String>>(arguments, "query")?
                .filter(|it| !it.trim().is_empty()),
            line: argument(arguments, "line")?,
            is_test: argument(arguments, "test")?,
            stop_on_entry: argument(arguments, "stopOnEntry")?,
            no_debug: argument(arguments, "noDebug")?,
            limit: argument::<Option<usize>>(arguments, "limit")?.unwrap_or(DEFAULT_LIMIT),
            args: argument(arguments, "args")?,
            memory: argument(arguments, "memory")?,
            occurs_check: argument(arguments, "occursCheck")?,
            library: folders("library")?,
            sandbox: argument(arguments, "sandbox")?,
            roots: folders("roots")?,
            program,
        };
        let enter = |folder: &Path| {
            std::env::set_current_dir(folder)
                .map_err(|error| format!("cannot enter the folder {}: {error}", folder.display()))
        };
        cwd.as_deref().map_or(Ok(()), enter)?;
        let name = launch.program.display();
        if launch.program.is_dir() {
            return Err(format!(
                "the `program` must be a file, but {name} is a folder"
            ));
        } else if !launch.program.is_file() {
            return Err(format!("the program {name} does not exist"));
        } else if cwd.is_none() {
            enter(folder_of(&normalize(&launch.program)))?;
        }
        Ok(launch)
    }

    /// The program, behind the file that it tests if a test is to run.
    pub fn files(&self) -> Vec<PathBuf> {
        let program = normalize(&self.program);
        match self.is_test {
            true => with_subject(&OsSystem, &program),
            false => vec![program],
        }
    }

    pub fn settings(&self) -> Result<Settings, String> {
        let mut settings = Settings::default();
        if let Some(size) = &self.memory {
            settings.memory_limit = parse_memory(size)
                .map_err(|error| format!("the `memory` of the launch is faulty: {error}"))?;
        }
        settings.may_raise_memory_limit = self.memory.is_none() && !self.sandbox;
        settings.record_proofs = !self.no_debug;
        settings.occurs_check = self.occurs_check;
        settings.arguments = self.args.clone();
        settings.library_folders = self.library.clone();
        Ok(settings)
    }

    pub fn environment(&self) -> Environment {
        if !self.sandbox {
            return host::environment();
        }
        let mut roots = [&self.roots[..], &self.library, &self.files()].concat();
        if self.roots.is_empty() {
            roots.push(folder_of(&normalize(&self.program)).to_owned());
        }
        host::environment().sandboxed(&roots)
    }

    /// Chooses the query, and puts the engine in its module. `in_files` are those that loading has found.
    pub fn query(&self, in_files: &[SourceQuery], engine: &mut Engine) -> Result<Query, String> {
        let program = normalize(&self.program);
        let mut own = (in_files.iter()).filter(|it| normalize(&it.location.file) == program);
        let found = match (&self.query, self.line) {
            // An edit before a restart moves the query, so its text counts for more than its line.
            (Some(text), line) => own
                .filter(|it| is_same_query(&it.text, text))
                .min_by_key(|it| it.location.line.abs_diff(line.unwrap_or(0))),
            (None, Some(line)) => Some(
                own.find(|it| (it.location.line..=it.location.end_line).contains(&line))
                    .ok_or_else(|| format!("there is no query on line {line}"))?,
            ),
            (None, None) => own.next(),
        };
        if let Some(query) = found {
            engine.enter_module_of(query);
            return Ok(Query {
                text: query.text.clone(),
                place: Some(query.location.clone().into()),
                line: None,
            });
        }
        let main = || {
            engine.leave_module();
            engine.main_goal()
        };
        let text = self.query.clone().or_else(main).ok_or_else(|| {
            let name = file_name(&program);
            format!(
                "{name} has no query to debug; add a line `?- Goal.` or give the launch a `query`"
            )
        })?;
        let line = self.line.map(|line| Place {
            file: program.display().to_string(),
            line,
            column: 1,
            end_line: line,
            end_column: 1,
        });
        Ok(Query {
            text,
            place: None,
            line,
        })
    }
}

/// Whether `given` is the query `in_file`, perhaps with `?-` and a period, or with other line ends.
fn is_same_query(in_file: &str, given: &str) -> bool {
    let given = given.trim().trim_start_matches("?-").trim_start();
    let is_same = |text: &str| text.trim_end().lines().eq(in_file.trim().lines());
    is_same(given) || given.strip_suffix('.').is_some_and(is_same)
}
