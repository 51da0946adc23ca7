//! A file as a sequence of clauses, comments and text that must stay as it is.

use super::pieces::{Gap, Tokens, column_after};
use super::tables::Row;
use super::{Obstacle, Skipped};
use crate::characters::is_line_end;
use crate::lexer::{Kind, Lexer};
use crate::{Clause, Node, Operators, Reader, Sort, Span, SyntaxFlags};

pub struct Block<'o> {
    pub span: Span,
    pub content: Content<'o>,
    pub before: Gap,
    pub column: usize,
}

#[derive(Clone, Copy)]
pub enum Content<'o> {
    Comment,
    Clause {
        operators: &'o Operators,
        is_fact: bool,
    },
    /// A clause in a table, which keeps its spacing.
    Row(SyntaxFlags),
    /// Text that is left as it is, such as a broken clause.
    Verbatim,
}

/// Everything in the text but the layout between clauses. Broken clauses are added to `skipped`.
pub fn read<'o>(
    text: &str,
    operators_at: &dyn Fn(usize) -> &'o Operators,
    skipped: &mut Vec<Skipped>,
) -> Vec<Block<'o>> {
    let mut reader = Reader::new(text);
    let (mut found, mut examined) = (Vec::new(), 0);
    loop {
        let operators = operators_at(reader.offset());
        match reader.next_clause(operators) {
            None => break,
            Some(Ok(clause)) => {
                let is_fact = !matches!(
                    clause.node(clause.root()),
                    Node::Compound {
                        name: ":-" | "-->" | "=>" | "?-",
                        ..
                    }
                );
                if ends_file(&clause) {
                    found.push((
                        Span::new(clause.span().start, text.len()),
                        Content::Verbatim,
                    ));
                    break;
                }
                found.push((clause.span(), Content::Clause { operators, is_fact }));
            }
            Some(Err(error)) => {
                let mut span = error.clause;
                if span.start >= examined {
                    let is_balanced;
                    (examined, is_balanced) = lexical_end(text, span.start, operators.flags);
                    span.end = span.end.max(if is_balanced { examined } else { 0 });
                }
                found.push((span, Content::Verbatim));
                skipped.push(Skipped {
                    span: error.clause,
                    obstacle: Obstacle::Broken(error),
                });
            }
        }
    }
    found.extend(
        reader
            .comments()
            .iter()
            .map(|&span| (span, Content::Comment)),
    );
    found.order_by_key(|(span, _)| span.start);
    found.dedup_by(|(inner, _), (outer, _)| {
        let overlaps = inner.start < outer.end;
        outer.end = outer.end.max(if overlaps { inner.end } else { 0 });
        overlaps
    });
    let mut blocks = measure(text, found);
    mark_tables(text, &mut blocks);
    blocks
}

/// What follows `end_of_file.` is never read, and may be anything.
pub fn ends_file(clause: &Clause<'_>) -> bool {
    clause.node(clause.root()) == Node::Atom("end_of_file")
}

/// The end of the clause at `start` by its tokens alone, and whether its brackets and quotes close.
/// Recovery guesses at an earlier end, but if the clause is right for another Prolog, that guess
/// may lie within a string or a quasi-quotation.
fn lexical_end(text: &str, start: usize, flags: SyntaxFlags) -> (usize, bool) {
    let mut lexer = Lexer::at(text, start).with_flags(flags);
    let (mut depth, mut is_balanced) = (0_isize, true);
    loop {
        let token = lexer.next_token(|_| {});
        match token.kind {
            Kind::Period => return (lexer.offset, is_balanced && depth == 0),
            Kind::EndOfText => return (lexer.offset, false),
            Kind::Invalid(_) => is_balanced = false,
            kind => depth += isize::from(kind.opens()) - isize::from(kind.closes()),
        }
    }
}

fn measure<'o>(text: &str, found: Vec<(Span, Content<'o>)>) -> Vec<Block<'o>> {
    let (mut end, mut end_column) = (0, 0);
    let block = |(span, content): (Span, _)| {
        let before = Gap::of(&text[end..span.start], end_column);
        let column = before.end(end_column);
        (end, end_column) = (span.end, column_after(&text[span.range()], column));
        Block {
            span,
            content,
            before,
            column,
        }
    };
    found.into_iter().map(block).collect()
}

/// A line that holds only whole clauses, and perhaps a comment after them.
struct Line<'t> {
    row: Row<'t>,
    name: &'t str,
    has_several_facts: bool,
}

impl<'t> Line<'t> {
    fn new(text: &'t str, blocks: &[Block<'_>]) -> Option<Self> {
        let clauses = blocks
            .iter()
            .take_while(|it| matches!(it.content, Content::Clause { .. }));
        let (clauses, rest) = blocks.split_at(clauses.count());
        let source = &text[clauses.first()?.span.start..clauses.last()?.span.end];
        if source.contains(is_line_end)
            || rest
                .iter()
                .any(|it| !matches!(it.content, Content::Comment))
        {
            return None;
        }
        let Content::Clause { operators, .. } = clauses[0].content else {
            return None;
        };
        let tokens = Tokens::new(source, clauses[0].column, operators.flags);
        let is_fact = |it: &Block<'_>| matches!(it.content, Content::Clause { is_fact: true, .. });
        // The name of a directive is its second token, after the `:-` or `?-`.
        let name = usize::from(matches!(tokens.text(0), ":-" | "?-"));
        Some(Self {
            row: Row::new(&tokens, 0, tokens.count() - 1),
            name: tokens.text(name),
            has_several_facts: clauses.len() > 1 && clauses.iter().all(is_fact),
        })
    }
}

/// Two lines in a row that are padded into columns, or that each hold several facts of one
/// predicate, make a table. The lines next to them that start with the same name belong to it.
fn mark_tables(text: &str, blocks: &mut [Block<'_>]) {
    let lines = blocks
        .chunk_by_mut(|_, next| next.before.lines == 0)
        .filter(|line| {
            line.iter()
                .any(|it| !matches!(it.content, Content::Comment))
        });
    let mut run: Vec<&mut [Block<'_>]> = Vec::new();
    let (mut above, mut is_table) = (None::<Line<'_>>, false);
    for blocks in lines {
        let line = Line::new(text, blocks);
        let pair = above.as_ref().zip(line.as_ref());
        let continues = pair.is_some_and(|(above, line)| above.name == line.name);
        let lines_up = pair.is_some_and(|(above, line)| {
            (continues && above.has_several_facts && line.has_several_facts)
                || ((continues || blocks[0].before.lines == 1)
                    && above.row.lines_up_with(&line.row))
        });
        if lines_up {
            run.drain(..).for_each(mark_row);
        }
        if !continues {
            run.clear();
        }
        is_table = lines_up || (is_table && continues);
        if is_table {
            mark_row(blocks);
        } else {
            run.push(blocks);
        }
        above = line;
    }
}

fn mark_row(line: &mut [Block<'_>]) {
    for block in line {
        if let Content::Clause { operators, .. } = block.content {
            block.content = Content::Row(operators.flags);
        }
    }
}
