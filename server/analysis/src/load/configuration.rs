//! `resolvent.toml`, in which a project silences diagnostics. It holds nothing about running a
//! program, so a file that comes with someone else's code cannot touch the sandbox.
//!
//! Later releases may add keys and codes, so what is unknown gets a hint and changes nothing.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use resolvent_grammar::{Code, Severity, Silencing, Sort, nearest};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::sources::Sources;
use crate::model::diagnostic::{Diagnostic, Fix};
use crate::model::span::Span;

const FILE_NAME: &str = "resolvent.toml";

/// One `resolvent.toml`.
pub struct Configuration {
    /// The normalized path of the file.
    pub path: PathBuf,
    /// The text of the file.
    pub text: Arc<str>,
    /// What is wrong with the file, in source order.
    pub problems: Vec<Diagnostic>,
    ignored: Vec<Code>,
}

impl Configuration {
    /// The nearest `resolvent.toml` in the folder of the file at the normalized `path`, or above
    /// it.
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
                configuration.report_invalid(error.span().unwrap_or(0..0), &message);
            }
        }
        configuration.problems.order_by_key(|it| it.span.start);
        Some(configuration)
    }

    /// Whether the project silences the diagnostics with this code.
    pub fn ignores(&self, code: Code) -> bool {
        code.silencing() != Silencing::Never && self.ignored.contains(&code)
    }

    fn read(&mut self, table: &DeTable<'_>) {
        for (name, value) in table {
            match (&**name.get_ref(), value.get_ref()) {
                ("diagnostics", DeValue::Table(diagnostics)) => {
                    for (name, value) in diagnostics {
                        match &**name.get_ref() {
                            "ignore" => self.read_codes(value),
                            _ => self.report_unknown_key(name.span()),
                        }
                    }
                }
                ("diagnostics", _) => {
                    self.report_invalid(name.span(), "this must be a table, `[diagnostics]`")
                }
                _ => self.report_unknown_key(name.span()),
            }
        }
    }

    fn read_codes(&mut self, value: &Spanned<DeValue<'_>>) {
        let Some(codes) = value.get_ref().as_array() else {
            return self.report_invalid(
                value.span(),
                "`ignore` takes a list of codes, such as [\"singleton\"]",
            );
        };
        for code in codes {
            match code.get_ref().as_str() {
                Some(name) => {
                    let inside = code.span().start + 1..code.span().end - 1;
                    self.problems.extend(check_ignored_name(name, inside));
                    self.ignored.extend(Code::from_name(name));
                }
                None => self.report_invalid(
                    code.span(),
                    "a code is a name in quotes, such as \"singleton\"",
                ),
            }
        }
    }

    fn report_invalid(&mut self, span: Span, message: &str) {
        self.problems
            .push(Diagnostic::new(span, Code::Configuration, message));
    }

    fn report_unknown_key(&mut self, key: Span) {
        let message = format!(
            "`{}` is not a setting here, and has no effect; this release knows `ignore` under `[diagnostics]`",
            &self.text[key.clone()]
        );
        self.problems.push(hint(key, message));
    }
}

/// The hint for a name that is to be ignored, if it is no code or one that cannot be silenced.
pub(crate) fn check_ignored_name(name: &str, span: Span) -> Option<Diagnostic> {
    let can_be_silenced = |code: &Code| code.silencing() != Silencing::Never;
    match Code::from_name(name) {
        Some(code) if can_be_silenced(&code) => None,
        Some(_) => Some(hint(span, format!("`{name}` cannot be silenced"))),
        None => {
            let codes = Code::ALL.iter().copied().filter(can_be_silenced);
            let near = nearest(name, codes.map(Code::name));
            let advice = near.map_or(String::new(), |near| format!("; did you mean `{near}`?"));
            let message = format!("no diagnostic has the code `{name}`{advice}");
            Some(
                hint(span.clone(), message)
                    .with_fixes(near.map(|near| Fix::replacement(span, near))),
            )
        }
    }
}

fn hint(span: Span, message: String) -> Diagnostic {
    Diagnostic::new(span, Code::Configuration, message).with_severity(Severity::Hint)
}
