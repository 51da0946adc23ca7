//! Results on standard output, and the messages of loading on standard error.

use std::io::{self, Write};
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use resolvent_core::words::counted;
use resolvent_runner::event::Event;
use resolvent_runner::testing::{Case, Status, Tally};

use super::{Report, details, suite_name};
use crate::report::excerpt::{self, SourceCache};

const SUCCESS: Style = AnsiColor::Green.on_default().bold();
const FAILURE: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const MAX_OUTPUT_LINES: usize = 20;

pub struct TextReport {
    /// Whether tests that give no cause for concern are listed too.
    verbose: bool,
    has_several_suites: bool,
    texts: SourceCache,
}

impl TextReport {
    pub fn new(verbose: bool, suites: usize) -> Self {
        Self {
            verbose,
            has_several_suites: suites > 1,
            texts: SourceCache::default(),
        }
    }
}

impl Report for TextReport {
    fn begin_suite(&mut self, _: &[PathBuf]) -> io::Result<()> {
        Ok(())
    }

    fn event(&mut self, event: &Event) -> io::Result<()> {
        match event {
            Event::Output { text, .. } => writeln!(io::stdout(), "{}", text.trim_end_matches('\n')),
            Event::Message(message) => {
                let rendered = excerpt::message(message, self.texts.at(message.place.as_ref()));
                writeln!(anstream::stderr(), "{rendered}\n")
            }
            _ => Ok(()),
        }
    }

    fn case(&mut self, case: &Case) -> io::Result<()> {
        let (style, word) = match case.status {
            Status::Failed => (FAILURE, "FAILED"),
            Status::Passed if case.message.is_some() => (WARNING, "warning"),
            _ if !self.verbose => return Ok(()),
            Status::Passed => (SUCCESS, "passed"),
            Status::Skipped => (WARNING, "skipped"),
            Status::Recorded => (SUCCESS, "recorded"),
        };
        let mut out = anstream::stdout().lock();
        let unit = case
            .unit
            .as_ref()
            .map(|unit| format!("{unit}:"))
            .unwrap_or_default();
        let (file, line, label) = (&case.file, case.line, case.label());
        writeln!(out, "{style}{word}{style:#} {file}:{line}: {unit}{label}")?;
        if let Some(message) = &case.message {
            writeln!(out, "    {message}")?;
        }
        if case.status != Status::Failed {
            return Ok(());
        }
        let mut parts = details(case);
        let mut output: Vec<_> = case.output.lines().take(MAX_OUTPUT_LINES + 1).collect();
        if let Some(excess) = output.get_mut(MAX_OUTPUT_LINES) {
            *excess = "…";
        }
        parts.push(("output", output.join("\n")));
        for (heading, text) in parts {
            let mut heading = format!("{heading}:");
            for line in text.lines() {
                writeln!(out, "    {:9} {line}", std::mem::take(&mut heading))?;
            }
        }
        writeln!(out)
    }

    fn end_suite(&mut self, files: &[PathBuf], tally: &Tally) -> io::Result<()> {
        if !self.has_several_suites {
            return Ok(());
        }
        writeln!(
            anstream::stdout(),
            "{}: {}",
            suite_name(files),
            summary(tally)
        )
    }

    fn finish(&mut self, total: &Tally) -> io::Result<()> {
        if total.tests() == 0 {
            return Ok(());
        }
        let gap = if self.has_several_suites { "\n" } else { "" };
        let tests = counted(total.tests(), "test");
        writeln!(anstream::stdout(), "{gap}{tests}: {}", summary(total))
    }
}

fn summary(tally: &Tally) -> String {
    let mut parts: Vec<_> = [
        (tally.passed, SUCCESS, "passed"),
        (tally.recorded, SUCCESS, "recorded"),
        (tally.failed, FAILURE, "failed"),
        (tally.skipped, WARNING, "skipped"),
    ]
    .into_iter()
    .filter(|&(count, ..)| count > 0)
    .map(|(count, style, word)| format!("{style}{count} {word}{style:#}"))
    .collect();
    if parts.is_empty() {
        parts.push("no test".to_owned());
    }
    if tally.errors > 0 {
        parts.push(format!(
            "{FAILURE}{} besides{FAILURE:#}",
            counted(tally.errors, "error")
        ));
    }
    parts.join(", ")
}
