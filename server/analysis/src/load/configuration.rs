//! `resolvent.toml`, in which a project silences diagnostics. It holds nothing about running a
//! program, so a file that comes with someone else's code cannot touch the sandbox.
//!
//! Later releases may add keys and codes, so what is unknown gets a hint and changes nothing.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use resolvent_grammar::nearest;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::diagnostic::{CODES, Diagnostic, Fix};
use super::{Sources, Span};

const FILE_NAME: &str = "resolvent.toml";
const CODE: &str = "configuration";

pub struct Configuration {
    pub path: PathBuf,
    pub text: Arc<str>,
    /// In source order.
    pub problems: Vec<Diagnostic>,
    ignored: Vec<String>,
}

impl Configuration {
    /// The nearest one in the folder of the file at the normalized `path`, or above it.
    pub fn of(path: &Path, sources: &Sources) -> Option<Self> {
        let mut places = path
            .ancestors()
            .skip(1)
            .map(|folder| folder.join(FILE_NAME));
        let (path, text) = places.find_map(|it| sources.text(&it).map(|text| (it, text)))?;
        let mut configuration = Self {
            path,
            text: Arc::clone(&text),
            problems: Vec::new(),
            ignored: Vec::new(),
        };
        match DeTable::parse(&text) {
            Ok(table) => configuration.read(table.get_ref()),
            Err(error) => {
                let message = format!(
                    "this is not valid TOML, so the file has no effect: {}",
                    error.message()
                );
                configuration.refuse(error.span().unwrap_or(0..0), &message);
            }
        }
        configuration.problems.sort_by_key(|it| it.span.start);
        Some(configuration)
    }

    pub fn ignores(&self, code: &str) -> bool {
        self.ignored.iter().any(|ignored| ignored == code)
    }

    fn read(&mut self, table: &DeTable<'_>) {
        for (name, value) in table {
            match (&**name.get_ref(), value.get_ref()) {
                ("diagnostics", DeValue::Table(diagnostics)) => {
                    for (name, value) in diagnostics {
                        match &**name.get_ref() {
                            "ignore" => self.read_codes(value),
                            _ => self.pass_over(name.span()),
                        }
                    }
                }
                ("diagnostics", _) => {
                    self.refuse(name.span(), "this must be a table, `[diagnostics]`")
                }
                _ => self.pass_over(name.span()),
            }
        }
    }

    fn read_codes(&mut self, value: &Spanned<DeValue<'_>>) {
        let Some(codes) = value.get_ref().as_array() else {
            return self.refuse(
                value.span(),
                "`ignore` takes a list of codes, such as [\"singleton\"]",
            );
        };
        for code in codes {
            match code.get_ref().as_str() {
                Some(name) => {
                    let inside = code.span().start + 1..code.span().end - 1;
                    self.problems.extend(unknown_code(name, inside));
                    self.ignored.push(name.to_owned());
                }
                None => self.refuse(
                    code.span(),
                    "a code is a name in quotes, such as \"singleton\"",
                ),
            }
        }
    }

    fn refuse(&mut self, span: Span, message: &str) {
        self.problems.push(Diagnostic::error(span, CODE, message));
    }

    fn pass_over(&mut self, key: Span) {
        let message = format!(
            "`{}` is not a setting here, and has no effect; this release knows `ignore` under `[diagnostics]`",
            &self.text[key.clone()]
        );
        self.problems.push(Diagnostic::hint(key, CODE, message));
    }
}

pub(super) fn unknown_code(name: &str, span: Span) -> Option<Diagnostic> {
    if CODES.contains(&name) {
        return None;
    }
    let near = nearest(name, CODES.iter().copied());
    let advice = near.map_or(String::new(), |near| format!("; did you mean `{near}`?"));
    let message = format!("no diagnostic has the code `{name}`{advice}");
    Some(
        Diagnostic::hint(span.clone(), CODE, message)
            .with(near.map(|near| Fix::writing(span, near))),
    )
}
