//! A hover's text, as Markdown or plain, whichever the client takes.

use tower_lsp::lsp_types::{MarkupContent, MarkupKind};

use crate::report::one_line;

pub struct Markup {
    is_markdown: bool,
    blocks: Vec<String>,
}

impl Markup {
    pub fn new(is_markdown: bool) -> Self {
        Self {
            is_markdown,
            blocks: Vec::new(),
        }
    }

    /// Program text for use within a paragraph.
    pub fn code(&self, text: &str) -> String {
        let text = one_line(text);
        match (self.is_markdown, longest_backticks(&text)) {
            (false, _) => text,
            (true, 0) => format!("`{text}`"),
            (true, run) => format!("{0} {text} {0}", "`".repeat(run + 1)),
        }
    }

    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(text.into());
    }

    pub fn listing(&mut self, lines: &[String]) {
        let text = lines.join("\n");
        let fence = "`".repeat(longest_backticks(&text).max(2) + 1);
        self.blocks.push(if self.is_markdown {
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

fn longest_backticks(text: &str) -> usize {
    text.split(|character| character != '`')
        .map(str::len)
        .max()
        .unwrap_or(0)
}
