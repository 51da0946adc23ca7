//! The recorded answers of a source file, which are the `%@` comment lines below its queries:
//! finding them, and writing new ones.

use std::cell::OnceCell;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use resolvent_grammar::{
    Operators, Reader, SyntaxFlags, Token, TokenKind, decode_source, encode_source_like,
    first_line_end, tokens_with,
};
use ropey::Rope;

use crate::System;
use crate::event::Place;
use crate::lines::{self, Unit};

/// New text for a range of bytes.
pub type Edit = (Range<usize>, String);

/// The text of a file, with the new answers that wait to be written to it.
pub struct SourceFile {
    path: PathBuf,
    /// The file's bytes as they were read, or `None` for an unsaved buffer.
    bytes: Option<Vec<u8>>,
    is_latin1: bool,
    text: String,
    rope: Rope,
    /// The flags with which the file's queries are read. They decide where a quoted text ends.
    pub flags: SyntaxFlags,
    /// The comments, and the quoted texts that span lines. A `%@` line may stand inside one.
    long_tokens: OnceCell<Vec<Token>>,
    /// The new answers, in the order of the text.
    pub(super) edits: Vec<Edit>,
}

/// The place below a query where its `%@` lines stand or belong.
pub struct AnswerBlock {
    /// The index of the query.
    pub query: usize,
    /// The bytes from the end of the query's last line to the end of its last `%@` line.
    range: Range<usize>,
    /// The indentation of the query.
    indent: String,
    /// The answers that stand there now, without the `%@` marks.
    pub recorded: Option<String>,
    /// Words for what starts after the query on its line and continues on the next, such as a
    /// quoted text. New `%@` lines would land inside it, so none can be written.
    obstacle: Option<&'static str>,
}

/// `%@` lines whose query has a syntax error, and so has no [`AnswerBlock`].
pub struct OrphanedAnswers {
    /// The line of the query, from 1.
    pub line: u32,
    /// The bytes from `?-` to the end of that line.
    pub span: Range<usize>,
    /// The query's first line, without `?-` and the period.
    pub text: String,
}

impl SourceFile {
    /// The text of an editor's buffer. It has no file that new answers could be saved to.
    pub fn unsaved(path: &Path, text: String) -> Self {
        Self {
            path: path.to_owned(),
            bytes: None,
            is_latin1: false,
            rope: Rope::from_str(&text),
            text,
            flags: SyntaxFlags::default(),
            long_tokens: OnceCell::new(),
            edits: Vec::new(),
        }
    }

    pub(super) fn read(system: &dyn System, path: &Path) -> io::Result<Self> {
        let bytes = system.read_source(path)?;
        let decoded = decode_source(&bytes);
        Ok(Self {
            bytes: Some(bytes),
            is_latin1: decoded.latin1,
            ..Self::unsaved(&system.normalize(path), decoded.text)
        })
    }

    pub(super) fn span(&self, place: &Place) -> Range<usize> {
        place.span(&self.rope)
    }

    /// The answer blocks of the file. `goals` are the byte ranges of the goals of all its queries, in order.
    pub fn answer_blocks(&self, goals: &[Range<usize>]) -> Vec<AnswerBlock> {
        let mut blocks: Vec<AnswerBlock> = Vec::new();
        for (index, goal) in goals.iter().enumerate() {
            let block = self.answer_block(index, goal);
            // When several queries share a line, the answers below it belong to the last.
            blocks.pop_if(|earlier| earlier.range == block.range);
            if let Some(earlier) = blocks.last_mut().filter(|it| goal.start < it.range.start) {
                earlier.obstacle = Some("the next query");
            }
            blocks.push(block);
        }
        blocks
    }

    /// The `%@` lines that belong to none of the blocks.
    pub fn orphaned_answers(&self, blocks: &[AnswerBlock]) -> Vec<OrphanedAnswers> {
        let (mut orphans, mut last_query) = (Vec::new(), None);
        for number in 0..self.rope.len_lines() {
            let (range, line) = self.line(number);
            let code = line.trim_start_matches(|c: char| c == '%' || c.is_whitespace());
            if let Some(query) = code.strip_prefix("?-") {
                last_query = Some(OrphanedAnswers {
                    line: number as u32 + 1,
                    span: range.end - code.len()..range.end,
                    text: query.trim().trim_end_matches('.').to_owned(),
                });
            } else if let Some(answer) = recorded_answer_on(line) {
                let after = blocks.partition_point(|block| block.range.start <= range.start);
                let is_claimed = after > 0 && range.start < blocks[after - 1].range.end;
                // A `?-` clause that only declares is a directive, which has succeeded already.
                let is_directive = |it: &OrphanedAnswers| {
                    answer == "true." && self.is_readable_clause(it.span.start)
                };
                orphans.extend(last_query.take().filter(|orphan| {
                    !is_claimed && !is_directive(orphan) && !self.is_quoted(range.start)
                }));
            } else if line.trim().is_empty() {
                last_query = None;
            }
        }
        orphans
    }

    fn answer_block(&self, query: usize, goal: &Range<usize>) -> AnswerBlock {
        let rest = &self.text[goal.end..];
        // If the query stands in a comment, `rest` starts inside that comment and cannot be
        // tokenized.
        let period = match self.long_token_around(goal.start) {
            Some(_) => rest.find('.'),
            None => (tokens_with(rest, self.flags).find(|it| it.kind == TokenKind::Period))
                .map(|it| it.span.start),
        };
        let last = self.rope.byte_to_line(goal.end + period.unwrap_or(0));
        let start = self.line(last).0.end;
        let is_quoted = self
            .long_token_around(start)
            .is_some_and(|it| it.kind != TokenKind::Comment && it.span.start >= goal.end);
        let (mut end, mut answers) = (start, Vec::new());
        let below = (last + 1..self.rope.len_lines()).map(|number| self.line(number));
        for (range, line) in below.skip_while(|(_, line)| line.trim().is_empty()) {
            let Some(answer) = recorded_answer_on(line).filter(|_| !is_quoted) else {
                break;
            };
            answers.push(answer);
            end = range.end;
        }
        let first = self.line(self.rope.byte_to_line(goal.start)).1;
        AnswerBlock {
            query,
            range: start..end,
            indent: first[..first.len() - first.trim_start().len()].to_owned(),
            recorded: Some(answers.join("\n").trim().to_owned()).filter(|text| !text.is_empty()),
            obstacle: is_quoted.then_some("a quoted text"),
        }
    }

    /// The range and the text of a line, without its line end. Lines count from 0.
    fn line(&self, number: usize) -> (Range<usize>, &str) {
        let end = lines::offset(&self.rope, number as u32, u32::MAX, Unit::Utf8);
        let range = self.rope.line_to_byte(number)..end;
        (range.clone(), &self.text[range])
    }

    /// The comment, or the quoted text of several lines, that has `offset` strictly inside it.
    fn long_token_around(&self, offset: usize) -> Option<&Token> {
        let long_tokens = self.long_tokens.get_or_init(|| {
            let spans_lines = |it: &Token| self.text[it.span.range()].contains(['\n', '\r']);
            let all = tokens_with(&self.text, self.flags);
            all.filter(|it| it.kind == TokenKind::Comment || spans_lines(it))
                .collect()
        });
        let next = long_tokens.partition_point(|it| it.span.end <= offset);
        long_tokens.get(next).filter(|it| it.span.start < offset)
    }

    fn is_quoted(&self, offset: usize) -> bool {
        self.long_token_around(offset)
            .is_some_and(|it| matches!(it.kind, TokenKind::Name | TokenKind::Text))
    }

    fn is_readable_clause(&self, offset: usize) -> bool {
        let clause = Reader::at(&self.text, offset).next_clause(&Operators::default());
        clause.is_some_and(|it| it.is_ok())
    }

    /// Notes new answers for `save`, or says why the file cannot hold them.
    pub(super) fn replace(&mut self, block: &AnswerBlock, answers: &str) -> Result<(), String> {
        if let Some(obstacle) = block.obstacle {
            return Err(format!(
                "they would stand inside {obstacle}; give the query a line of its own"
            ));
        }
        let (before, after) = self.text.split_at(block.range.start);
        let line_end = first_line_end(after)
            .or(first_line_end(before))
            .unwrap_or("\n");
        let marked = |line| format!("{line_end}{}%@ {line}", block.indent);
        let lines = answers.lines().flat_map(|line| line.split('\r'));
        let (old, new) = (
            &self.text[block.range.clone()],
            lines.map(marked).collect::<String>(),
        );
        if new == old {
            return Ok(());
        }
        // Block comments nest, so adding or removing either `/*` or `*/` would move the end of a
        // comment around the answers.
        let is_in_comment = self.long_token_around(block.range.start).is_some();
        let has_mark = |mark: &&str| old.contains(mark) || new.contains(mark);
        if let Some(mark) = ["*/", "/*"].into_iter().find(has_mark)
            && is_in_comment
        {
            return Err(format!(
                "a `{mark}` on their lines would move the end of the comment"
            ));
        }
        // The third result of `encode` says whether some character could not be encoded.
        if self.is_latin1 && encoding_rs::WINDOWS_1252.encode(&new).2 {
            return Err("the file is in Latin-1, which lacks some of the characters".to_owned());
        }
        self.edits.push((block.range.clone(), new));
        Ok(())
    }

    /// Replaces the file, if there is anything new.
    pub(super) fn save(&self, system: &dyn System) -> io::Result<()> {
        let Some(bytes) = self.bytes.as_ref().filter(|_| !self.edits.is_empty()) else {
            return Ok(());
        };
        let (mut text, mut copied) = (String::new(), 0);
        for (range, new) in &self.edits {
            text.extend([&self.text[copied..range.start], new]);
            copied = range.end;
        }
        text.push_str(&self.text[copied..]);
        let new = encode_source_like(bytes, &text)
            .ok_or_else(|| io::Error::other("its encoding lacks some of the characters"))?;
        system.replace_source(&self.path, bytes, &new)
    }
}

fn recorded_answer_on(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix("%@").map(str::trim)
}
