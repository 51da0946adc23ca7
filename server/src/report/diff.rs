//! The changes to a file, in terminal colours as `excerpt` has them.

use std::time::Duration;

use anstyle::{AnsiColor, Style};
use similar::{ChangeTag, TextDiff};

/// After this long, a diff that is right but longer will do.
const PATIENCE: Duration = Duration::from_secs(1);

/// In the format of `diff -u`.
pub fn unified(name: &str, old: &str, new: &str) -> String {
    let diff = TextDiff::configure().timeout(PATIENCE).diff_lines(old, new);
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
