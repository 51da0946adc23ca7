//! The structure of a comment's text. What the text says is never markup.

/// A part of some documentation.
#[derive(Clone)]
pub enum Block {
    /// The user's words, with their line ends.
    Paragraph(String),
    /// A tagged line, such as PlDoc's `@param` or `@see`.
    Item {
        /// The tag without its `@`. `@param` and `@arg` give none.
        tag: Option<String>,
        /// The words after the tag.
        text: String,
    },
    /// Lines that are fenced or indented, or a query and its answers.
    Code(Vec<String>),
    /// The summary of a built-in or library predicate, in which backticks surround code.
    Summary(String),
}

/// How much deeper than the text a block of code is indented.
const CODE_INDENTATION: usize = 4;

pub fn blocks<'l>(lines: impl Iterator<Item = &'l str>) -> Vec<Block> {
    let lines: Vec<String> = lines
        .flat_map(|line| line.trim_end().split('\r'))
        .map(|line| line.trim_end().replace('\t', "    "))
        .collect();
    let filled = lines.iter().filter(|it| !it.is_empty());
    let margin = filled.map(|it| indentation(it)).min().unwrap_or(0);
    let mut lines = lines.iter().map(|it| it.get(margin..).unwrap_or_default());
    let mut blocks = Vec::new();
    // Whether a line may go on with the last block.
    let mut is_open = false;
    while let Some(line) = lines.next() {
        let words = line.trim_start();
        if is_fence(words) {
            let code = lines.by_ref().take_while(|it| !is_fence(it.trim_start()));
            blocks.push(Block::Code(code.map(str::to_owned).collect()));
            is_open = false;
        } else if words.is_empty() || is_rule(line) {
            is_open = false;
        } else {
            add_line(&mut blocks, line, is_open);
            is_open = true;
        }
    }
    blocks
}

fn add_line(blocks: &mut Vec<Block>, line: &str, is_open: bool) {
    let words = line.trim_start();
    let tagged = words.strip_prefix('@').and_then(|it| it.split_once(' '));
    let is_indented = indentation(line) >= CODE_INDENTATION;
    match (blocks.last_mut().filter(|_| is_open), tagged) {
        // An empty tag marks an answer that was recorded with `%@`.
        (Some(Block::Code(code)), Some(("", answer))) => code.push(answer.trim().to_owned()),
        (_, Some(("", answer))) => blocks.push(Block::Code(vec![answer.trim().to_owned()])),
        (_, Some((tag, text))) => blocks.push(Block::Item {
            tag: (!matches!(tag, "param" | "arg")).then(|| tag.to_owned()),
            text: text.trim().to_owned(),
        }),
        (Some(Block::Code(code)), _) if line.starts_with([' ', '?']) => code.push(line.to_owned()),
        _ if words.starts_with("?-") => blocks.push(Block::Code(vec![line.to_owned()])),
        (Some(Block::Paragraph(text) | Block::Item { text, .. }), _) => {
            text.push('\n');
            text.push_str(words);
        }
        _ if is_indented => blocks.push(Block::Code(vec![line.to_owned()])),
        _ => blocks.push(Block::Paragraph(words.to_owned())),
    }
}

fn indentation(line: &str) -> usize {
    line.bytes().take_while(|&it| it == b' ').count()
}

/// PlDoc's `==`, or a Markdown fence with at most the name of a language after it.
fn is_fence(words: &str) -> bool {
    let is_marked = words.starts_with("```") || words.starts_with("~~~");
    let mut rest = words.trim_start_matches(['`', '~']).trim_start().chars();
    words == "==" || is_marked && rest.all(char::is_alphanumeric)
}

/// Whether the line only decorates, as `-----` does.
fn is_rule(line: &str) -> bool {
    let words = line.trim_start();
    indentation(line) < CODE_INDENTATION
        && words.len() > 3
        && !words.contains(char::is_alphanumeric)
}
