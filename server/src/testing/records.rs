//! The `%@` lines of a source file: finding them, and writing new ones.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::WINDOWS_1252;
use resolvent_core::SourceQuery;
use resolvent_grammar::{decode_source, first_line_end};
use ropey::Rope;

use crate::lines::{self, Unit};
use crate::paths::normalize;
use crate::rewriting::{read_regular, replace_file};
use crate::runner::event::Place;

/// New text for a range of bytes.
pub type Edit = (Range<usize>, String);

pub struct SourceFile {
    path: PathBuf,
    bytes: Vec<u8>,
    is_latin1: bool,
    text: String,
    rope: Rope,
    /// In the order of the text.
    pub(super) edits: Vec<Edit>,
}

/// Where the answers of a query stand or belong.
pub(super) struct Slot {
    /// From the end of the query's last line to the end of its last `%@` line.
    range: Range<usize>,
    indent: String,
    /// Without the marks.
    pub recorded: Option<String>,
}

type Slots<'q> = Vec<(&'q SourceQuery, Slot)>;

impl SourceFile {
    /// An unsaved buffer, which is not for `save`.
    pub fn unsaved(path: &Path, text: String) -> Self {
        Self {
            path: path.to_owned(),
            bytes: Vec::new(),
            is_latin1: false,
            rope: Rope::from_str(&text),
            text,
            edits: Vec::new(),
        }
    }

    pub(super) fn read(path: &Path) -> io::Result<Self> {
        let bytes = read_regular(path)?;
        let decoded = decode_source(&bytes).map_err(io::Error::other)?;
        Ok(Self {
            path: normalize(path),
            bytes,
            is_latin1: decoded.latin1,
            rope: Rope::from_str(&decoded.text),
            text: decoded.text,
            edits: Vec::new(),
        })
    }

    /// Also gives the line and text of each broken query that has answers below it.
    pub(super) fn slots<'q>(&self, queries: &'q [SourceQuery]) -> (Slots<'q>, Vec<(u32, String)>) {
        let mut slots: Slots<'q> = Vec::new();
        for query in queries {
            let slot = self.slot(Place::from(query.location.clone()).span(&self.rope));
            // Of several queries on a line, the answers are those of the last.
            slots.pop_if(|(_, earlier)| earlier.range == slot.range);
            slots.push((query, slot));
        }
        let (mut strays, mut latest) = (Vec::new(), None);
        for number in 0..self.rope.len_lines() {
            let (range, line) = self.line(number);
            let code = line.trim_start_matches(|c: char| c == '%' || c.is_whitespace());
            if let Some(query) = code.strip_prefix("?-") {
                latest = Some((number as u32 + 1, query.trim().trim_end_matches('.')));
            } else if let Some(answer) = record_on(line) {
                let after = slots.partition_point(|(_, slot)| slot.range.start <= range.start);
                let is_claimed = after > 0 && range.start < slots[after - 1].1.range.end;
                // A `?-` clause that only declares is a directive, which has succeeded already.
                let stray = latest.take().filter(|_| !is_claimed && answer != "true.");
                strays.extend(stray.map(|(line, query)| (line, query.to_owned())));
            } else if line.trim().is_empty() {
                latest = None;
            }
        }
        (slots, strays)
    }

    /// Whether answers stand below the query with this goal.
    pub fn has_answers(&self, goal: Range<usize>) -> bool {
        self.slot(goal).recorded.is_some()
    }

    fn slot(&self, goal: Range<usize>) -> Slot {
        let period = goal.end + self.text[goal.end..].find('.').unwrap_or(0);
        let last = self.rope.byte_to_line(period);
        let start = self.line(last).0.end;
        let (mut end, mut answers) = (start, Vec::new());
        let below = (last + 1..self.rope.len_lines()).map(|number| self.line(number));
        for (range, line) in below.skip_while(|(_, line)| line.trim().is_empty()) {
            let Some(answer) = record_on(line) else { break };
            answers.push(answer);
            end = range.end;
        }
        let first = self.line(self.rope.byte_to_line(goal.start)).1;
        Slot {
            range: start..end,
            indent: first[..first.len() - first.trim_start().len()].to_owned(),
            recorded: Some(answers.join("\n").trim().to_owned()).filter(|text| !text.is_empty()),
        }
    }

    /// Without its line end.
    fn line(&self, number: usize) -> (Range<usize>, &str) {
        let end = lines::offset(&self.rope, number as u32, u32::MAX, Unit::Utf8);
        let range = self.rope.line_to_byte(number)..end;
        (range.clone(), &self.text[range])
    }

    /// Notes new answers for `save`, or says why the file cannot hold them.
    pub(super) fn replace(&mut self, slot: &Slot, answers: &str) -> Result<(), String> {
        let (before, after) = self.text.split_at(slot.range.start);
        if answers.contains("*/") && before.rfind("/*") > before.rfind("*/") {
            return Err("the `*/` in them would end the comment".to_owned());
        }
        if self.is_latin1 && WINDOWS_1252.encode(answers).2 {
            return Err("this file is in Latin-1, which lacks some of their characters".to_owned());
        }
        let line_end = first_line_end(after)
            .or(first_line_end(before))
            .unwrap_or("\n");
        let marked = |line| format!("{line_end}{}%@ {line}", slot.indent);
        let text: String = answers.lines().map(marked).collect();
        if text != self.text[slot.range.clone()] {
            self.edits.push((slot.range.clone(), text));
        }
        Ok(())
    }

    /// Replaces the file in one step, if there is anything new.
    pub(super) fn save(&self) -> io::Result<()> {
        if self.edits.is_empty() {
            return Ok(());
        }
        let (mut text, mut done) = (String::new(), 0);
        for (range, new) in &self.edits {
            text.extend([&self.text[done..range.start], new]);
            done = range.end;
        }
        text.push_str(&self.text[done..]);
        replace_file(&self.path, &self.bytes, &text)
    }
}

fn record_on(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix("%@").map(str::trim)
}
