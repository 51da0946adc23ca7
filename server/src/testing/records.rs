//! The `%@` lines of a source file: finding them, and writing new ones.

use std::cell::OnceCell;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use resolvent_grammar::{
    Operators, Reader, SyntaxFlags, Token, TokenKind, decode_source, first_line_end, tokens_with,
};
use ropey::Rope;

use crate::lines::{self, Unit};
use crate::paths::normalize;
use crate::rewriting::{encode_like, read_regular, replace_file};
use crate::runner::event::Place;

/// New text for a range of bytes.
pub type Edit = (Range<usize>, String);

pub struct SourceFile {
    path: PathBuf,
    /// As they were on disk; `None` for an unsaved buffer.
    bytes: Option<Vec<u8>>,
    is_latin1: bool,
    text: String,
    rope: Rope,
    /// Those that its queries are read with. They decide where a quoted text ends.
    pub flags: SyntaxFlags,
    /// The comments, and the quoted texts that span lines.
    passages: OnceCell<Vec<Token>>,
    /// In the order of the text.
    pub(super) edits: Vec<Edit>,
}

/// Where the answers of a query stand or belong.
pub struct Slot {
    /// The index of its query.
    pub query: usize,
    /// From the end of the query's last line to the end of its last `%@` line.
    range: Range<usize>,
    indent: String,
    /// Without the marks.
    pub recorded: Option<String>,
    /// What has begun behind the query on its line, and would be changed by new lines.
    obstacle: Option<&'static str>,
}

/// A query that has answers below it, but cannot be read.
pub struct Stray {
    /// From 1.
    pub line: u32,
    /// From `?-` to the end of that line.
    pub span: Range<usize>,
    pub text: String,
}

impl SourceFile {
    /// An unsaved buffer, which is not for `save`.
    pub fn unsaved(path: &Path, text: String) -> Self {
        Self {
            path: path.to_owned(),
            bytes: None,
            is_latin1: false,
            rope: Rope::from_str(&text),
            text,
            flags: SyntaxFlags::default(),
            passages: OnceCell::new(),
            edits: Vec::new(),
        }
    }

    pub(super) fn read(path: &Path) -> io::Result<Self> {
        let bytes = read_regular(path)?;
        let decoded = decode_source(&bytes);
        Ok(Self {
            bytes: Some(bytes),
            is_latin1: decoded.latin1,
            ..Self::unsaved(&normalize(path), decoded.text)
        })
    }

    pub(super) fn span(&self, place: &Place) -> Range<usize> {
        place.span(&self.rope)
    }

    /// For the queries with these goals, which are all of the file's, in order.
    pub fn slots(&self, goals: &[Range<usize>]) -> Vec<Slot> {
        let mut slots: Vec<Slot> = Vec::new();
        for (index, goal) in goals.iter().enumerate() {
            let slot = self.slot(index, goal);
            // Of several queries on a line, the answers are those of the last.
            slots.pop_if(|earlier| earlier.range == slot.range);
            if let Some(earlier) = slots.last_mut().filter(|it| goal.start < it.range.start) {
                earlier.obstacle = Some("the next query");
            }
            slots.push(slot);
        }
        slots
    }

    /// The answers that none of the slots holds.
    pub fn strays(&self, slots: &[Slot]) -> Vec<Stray> {
        let (mut strays, mut latest) = (Vec::new(), None);
        for number in 0..self.rope.len_lines() {
            let (range, line) = self.line(number);
            let code = line.trim_start_matches(|c: char| c == '%' || c.is_whitespace());
            if let Some(query) = code.strip_prefix("?-") {
                latest = Some(Stray {
                    line: number as u32 + 1,
                    span: range.end - code.len()..range.end,
                    text: query.trim().trim_end_matches('.').to_owned(),
                });
            } else if let Some(answer) = record_on(line) {
                let after = slots.partition_point(|slot| slot.range.start <= range.start);
                let is_claimed = after > 0 && range.start < slots[after - 1].range.end;
                // A `?-` clause that only declares is a directive, which has succeeded already.
                let is_directive = |it: &Stray| answer == "true." && self.can_read(it.span.start);
                strays.extend(latest.take().filter(|stray| {
                    !is_claimed && !is_directive(stray) && !self.is_quoted(range.start)
                }));
            } else if line.trim().is_empty() {
                latest = None;
            }
        }
        strays
    }

    fn slot(&self, query: usize, goal: &Range<usize>) -> Slot {
        let rest = &self.text[goal.end..];
        let period = match self.passage_around(goal.start) {
            Some(_) => rest.find('.'),
            None => (tokens_with(rest, self.flags).find(|it| it.kind == TokenKind::Period))
                .map(|it| it.span.start),
        };
        let last = self.rope.byte_to_line(goal.end + period.unwrap_or(0));
        let start = self.line(last).0.end;
        let is_quoted = self
            .passage_around(start)
            .is_some_and(|it| it.kind != TokenKind::Comment && it.span.start >= goal.end);
        let (mut end, mut answers) = (start, Vec::new());
        let below = (last + 1..self.rope.len_lines()).map(|number| self.line(number));
        for (range, line) in below.skip_while(|(_, line)| line.trim().is_empty()) {
            let Some(answer) = record_on(line).filter(|_| !is_quoted) else {
                break;
            };
            answers.push(answer);
            end = range.end;
        }
        let first = self.line(self.rope.byte_to_line(goal.start)).1;
        Slot {
            query,
            range: start..end,
            indent: first[..first.len() - first.trim_start().len()].to_owned(),
            recorded: Some(answers.join("\n").trim().to_owned()).filter(|text| !text.is_empty()),
            obstacle: is_quoted.then_some("a quoted text"),
        }
    }

    /// Without its line end.
    fn line(&self, number: usize) -> (Range<usize>, &str) {
        let end = lines::offset(&self.rope, number as u32, u32::MAX, Unit::Utf8);
        let range = self.rope.line_to_byte(number)..end;
        (range.clone(), &self.text[range])
    }

    fn passage_around(&self, offset: usize) -> Option<&Token> {
        let passages = self.passages.get_or_init(|| {
            let spans_lines = |it: &Token| self.text[it.span.range()].contains(['\n', '\r']);
            let all = tokens_with(&self.text, self.flags);
            all.filter(|it| it.kind == TokenKind::Comment || spans_lines(it))
                .collect()
        });
        let next = passages.partition_point(|it| it.span.end <= offset);
        passages.get(next).filter(|it| it.span.start < offset)
    }

    fn is_quoted(&self, offset: usize) -> bool {
        self.passage_around(offset)
            .is_some_and(|it| matches!(it.kind, TokenKind::Name | TokenKind::Text))
    }

    fn can_read(&self, offset: usize) -> bool {
        let clause = Reader::at(&self.text, offset).next_clause(&Operators::default());
        clause.is_some_and(|it| it.is_ok())
    }

    /// Notes new answers for `save`, or says why the file cannot hold them.
    pub(super) fn replace(&mut self, slot: &Slot, answers: &str) -> Result<(), String> {
        if let Some(obstacle) = slot.obstacle {
            return Err(format!(
                "they would stand inside {obstacle}; give the query a line of its own"
            ));
        }
        let (before, after) = self.text.split_at(slot.range.start);
        let line_end = first_line_end(after)
            .or(first_line_end(before))
            .unwrap_or("\n");
        let marked = |line| format!("{line_end}{}%@ {line}", slot.indent);
        let lines = answers.lines().flat_map(|line| line.split('\r'));
        let (old, new) = (
            &self.text[slot.range.clone()],
            lines.map(marked).collect::<String>(),
        );
        if new == old {
            return Ok(());
        }
        // Block comments nest, so either mark moves the end of the one around it.
        let is_in_block = self.passage_around(slot.range.start).is_some();
        let has_mark = |mark: &&str| old.contains(mark) || new.contains(mark);
        if let Some(mark) = ["*/", "/*"].into_iter().find(has_mark)
            && is_in_block
        {
            return Err(format!(
                "a `{mark}` on their lines would move the end of the comment"
            ));
        }
        if self.is_latin1 && encoding_rs::WINDOWS_1252.encode(&new).2 {
            return Err("the file is in Latin-1, which lacks some of the characters".to_owned());
        }
        self.edits.push((slot.range.clone(), new));
        Ok(())
    }

    /// Replaces the file, if there is anything new.
    pub(super) fn save(&self) -> io::Result<()> {
        let Some(bytes) = self.bytes.as_ref().filter(|_| !self.edits.is_empty()) else {
            return Ok(());
        };
        let (mut text, mut done) = (String::new(), 0);
        for (range, new) in &self.edits {
            text.extend([&self.text[done..range.start], new]);
            done = range.end;
        }
        text.push_str(&self.text[done..]);
        let new = encode_like(bytes, &text)?;
        replace_file(&self.path, bytes, &new)
    }
}

fn record_on(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix("%@").map(str::trim)
}
