//! A hover's text, as Markdown or plain, whichever the client takes.

use lsp_types::{MarkupContent, MarkupKind};
use resolvent_core::words::one_line;

pub struct Markup {
    is_markdown: bool,
    blocks: Vec<String>,
    /// Whether the last block is a list.
    is_in_list: bool,
}

impl Markup {
    pub fn new(is_markdown: bool) -> Self {
        Self {
            is_markdown,
            blocks: Vec::new(),
            is_in_list: false,
        }
    }

    /// Formats program text for use within a paragraph.
    pub fn code(&self, text: &str) -> String {
        let text = one_line(text);
        match (self.is_markdown, longest_backticks(&text)) {
            (false, _) => text,
            (true, 0) => format!("`{text}`"),
            (true, run) => format!("{0} {text} {0}", "`".repeat(run + 1)),
        }
    }

    /// Escapes text from a program for use as a paragraph, so that none of it is taken for Markdown
    /// or HTML.
    pub fn text(&self, text: &str) -> String {
        if !self.is_markdown {
            return text.to_owned();
        }
        let mut escaped = String::new();
        for line in text.split(['\n', '\r']).map(str::trim) {
            let mark = block_mark(line);
            if !escaped.is_empty() {
                // What was written as a list keeps its lines.
                escaped += if mark.is_some() { "  \n" } else { "\n" };
            }
            escape_into(&mut escaped, line, mark);
        }
        escaped
    }

    /// Escapes one line of Resolvent's own text, in which backticks surround code and nothing else
    /// is markup.
    pub fn text_with_code(&self, text: &str) -> String {
        if !self.is_markdown || text.matches('`').count() % 2 == 1 {
            return self.text(text);
        }
        let mut escaped = String::new();
        for (index, part) in text.split('`').enumerate() {
            match index {
                _ if index % 2 == 1 => escaped += &self.code(part),
                0 => escape_into(&mut escaped, part, block_mark(part)),
                _ => escape_into(&mut escaped, part, None),
            }
        }
        escaped
    }

    /// Adds a paragraph. Any part that comes from a program must have gone through [`Self::code`]
    /// or [`Self::text`].
    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(text.into());
        self.is_in_list = false;
    }

    pub fn item(&mut self, text: &str) {
        self.attach(format!("- {text}"));
        self.is_in_list = true;
    }

    /// Adds a block, with no blank line before it if it follows an item.
    fn attach(&mut self, block: String) {
        match self.blocks.last_mut().filter(|_| self.is_in_list) {
            Some(list) => *list += &format!("\n{block}"),
            None => self.blocks.push(block),
        }
        self.is_in_list = false;
    }

    pub fn listing(&mut self, lines: &[String]) {
        let text = lines.join("\n");
        let fence = "`".repeat(longest_backticks(&text).max(2) + 1);
        self.attach(if self.is_markdown {
            format!("{fence}prolog\n{text}\n{fence}")
        } else {
            text
        });
    }

    pub fn finish(self) -> MarkupContent {
        let kind = if self.is_markdown {
            MarkupKind::Markdown
        } else {
            MarkupKind::PlainText
        };
        MarkupContent {
            kind,
            value: self.blocks.join("\n\n"),
        }
    }
}

/// The place of the character that could make a line a heading, a list, a quotation, a rule or a table.
fn block_mark(line: &str) -> Option<usize> {
    let rest = line.trim_start_matches(|it: char| it.is_ascii_digit());
    if rest.len() == line.len() {
        return line
            .starts_with(['#', '>', '-', '+', '*', '=', '_', ':', '~'])
            .then_some(0);
    }
    let is_numbered = rest.strip_prefix(['.', ')']);
    let is_numbered = is_numbered.is_some_and(|it| it.is_empty() || it.starts_with([' ', '\t']));
    is_numbered.then_some(line.len() - rest.len())
}

/// Escapes little more than it must, since some editors show the backslashes.
fn escape_into(escaped: &mut String, line: &str, mark: Option<usize>) {
    for (at, character) in line.char_indices() {
        let (before, after) = (&line[..at], &line[at + character.len_utf8()..]);
        let is_between = |test: fn(char) -> bool| before.ends_with(test) && after.starts_with(test);
        let is_alone = is_between(|it| it == ' ');
        let is_markup = match character {
            _ if mark == Some(at) => true,
            '\\' | '`' | '[' | ']' | '|' => true,
            '*' | '~' | '<' | '&' => !is_alone,
            '_' => !is_alone && !is_between(char::is_alphanumeric),
            // A web or mail address would become a link, and show the backslashes in it.
            ':' => after.starts_with("//"),
            '.' => before.ends_with("www"),
            '@' => is_between(char::is_alphanumeric),
            _ => false,
        };
        match character {
            '<' if is_markup => escaped.push_str("&lt;"),
            _ if is_markup => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
}

fn longest_backticks(text: &str) -> usize {
    text.split(|character| character != '`')
        .map(str::len)
        .max()
        .unwrap_or(0)
}
