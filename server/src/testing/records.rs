//! The `%@` lines of a source file: finding them, and writing new ones.

use std::fs;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use resolvent_core::SourceQuery;
use resolvent_grammar::decode_source;
use ropey::Rope;
use tempfile::NamedTempFile;

use crate::lines::{self, Unit};
use crate::paths::{folder_of, normalize};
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
        // A pipe has been used up by loading it.
        if !path.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let bytes = fs::read(path)?;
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
        let line_end = line_end(after).or(line_end(before)).unwrap_or("\n");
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

        let permissions = self.path.metadata()?.permissions();
        if permissions.readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        let mut new = NamedTempFile::new_in(folder_of(&self.path))?;
        new.write_all(&self.encode(&text))?;
        new.as_file().set_permissions(permissions)?;
        new.as_file().sync_all()?;
        if fs::read(&self.path)? != self.bytes {
            return Err(io::Error::other("it was changed while its queries ran"));
        }
        new.persist(&self.path)?;
        Ok(())
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        let (encoding, mark) = Encoding::for_bom(&self.bytes).unzip();
        let mut bytes = self.bytes[..mark.unwrap_or(0)].to_vec();
        if encoding == Some(UTF_16LE) {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if encoding == Some(UTF_16BE) {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else if self.is_latin1 {
            bytes.extend_from_slice(&WINDOWS_1252.encode(text).0);
        } else {
            bytes.extend_from_slice(text.as_bytes());
        }
        bytes
    }
}

fn record_on(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix("%@").map(str::trim)
}

/// The first line end in the text.
fn line_end(text: &str) -> Option<&'static str> {
    let rest = &text[text.find(['\r', '\n'])?..];
    ["\r\n", "\r", "\n"]
        .into_iter()
        .find(|end| rest.starts_with(end))
}
