//! The changes to a file as a diff. It holds terminal colours, which `anstream` takes out where
//! they do not belong.

use std::time::Duration;

use anstyle::{AnsiColor, Style};
use similar::{ChangeTag, TextDiff};

/// After this long, the search settles for a diff that is correct but not minimal.
const DIFF_TIMEOUT: Duration = Duration::from_secs(1);

/// The changes in the format of `diff -u`.
pub fn unified(name: &str, old: &str, new: &str) -> String {
    let diff = TextDiff::configure()
        .timeout(DIFF_TIMEOUT)
        .diff_lines(old, new);
    let mut text = String::new();
    let mut line =
        |style: Style, content: &str| text.push_str(&format!("{style}{content}{style:#}\n"));
    line(Style::new().bold(), &format!("--- {name}\n+++ {name}"));
    for hunk in diff.unified_diff().iter_hunks() {
        line(AnsiColor::Cyan.on_default(), &hunk.header().to_string());
        for change in hunk.iter_changes() {
            let style = match change.tag() {
                ChangeTag::Equal => Style::new(),
                ChangeTag::Delete => AnsiColor::Red.on_default(),
                ChangeTag::Insert => AnsiColor::Green.on_default(),
            };
            line(
                style,
                &format!("{}{}", change.tag(), change.value().trim_end_matches('\n')),
            );
            if change.missing_newline() {
                line(Style::new(), "\\ No newline at end of file");
            }
        }
    }
    text
}
