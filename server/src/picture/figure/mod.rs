//! A picture as cards and lines, at the end of its run. DOT, SVG and TikZ are all written from this.

mod document;
mod search;
mod trees;

use unicode_width::UnicodeWidthChar;

use document::{Document, Node};

/// A longer line of a card is wrapped.
const CARD_COLUMNS: usize = 44;
pub const ROW_COLUMNS: usize = 90;

pub struct Figure {
    pub query: String,
    pub summary: String,
    /// Says what the figure leaves out.
    pub partial: Option<String>,
    /// Whether the cards are the rows of an indented list.
    pub is_outline: bool,
    /// In reading order, so a parent comes before its children.
    pub cards: Vec<Card>,
    /// The edges of a graph that do not lead from a parent to its child.
    pub cross_edges: Vec<CrossEdge>,
}

#[derive(Clone, Default)]
pub struct Card {
    /// The `id` of the card's node in the picture.
    pub node: usize,
    pub parent: Option<usize>,
    pub lines: Vec<Line>,
    pub tone: Tone,
    pub mark: Option<Mark>,
    /// The text on the edge from the parent, and how that edge is drawn.
    pub caption: Vec<Line>,
    pub stroke: Stroke,
}

#[derive(Clone)]
pub struct CrossEdge {
    pub from: usize,
    pub to: usize,
    pub label: Option<String>,
    pub stroke: Stroke,
    /// Whether the same move leads back too.
    pub is_mutual: bool,
}

#[derive(Clone)]
pub struct Line {
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Strong,
    Plain,
    /// A row of what `portray/1` wrote, which is never wrapped.
    Board,
    Small,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
    /// Never visited.
    Faint,
    /// Not finished.
    Open,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stroke {
    #[default]
    Plain,
    Best,
    /// To a node that was never visited.
    Dashed,
    /// To the proof of a part of the parent's goal.
    Dotted,
}

/// An outcome, for readers who see no colours.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Success,
    Failure,
    Pruned,
    Error,
    Caught,
    Unfinished,
}

impl Mark {
    fn symbol(self) -> char {
        match self {
            Mark::Success => '✓',
            Mark::Failure => '✗',
            Mark::Pruned => '✂',
            Mark::Error => '!',
            Mark::Caught => '↩',
            Mark::Unfinished => '…',
        }
    }
}

impl Tone {
    /// The colour of a card's border, in hexadecimal.
    pub fn colour(self) -> &'static str {
        match self {
            Tone::Plain | Tone::Faint => "8C959F",
            Tone::Good => "17803D",
            Tone::Bad => "CB2F3B",
            Tone::Open => "A86400",
        }
    }
}

impl Figure {
    pub fn of(json: &str) -> Figure {
        let document: Document = serde_json::from_str(json).expect("the engine wrote the picture");
        let (cards, cross_edges) = match document.kind.as_str() {
            "search" => search::graph(&document),
            "game" => (trees::game(&document), Vec::new()),
            "calls" => (trees::calls(&document), Vec::new()),
            "explanation" => (trees::explanation(&document), Vec::new()),
            _ => (trees::sld(&document), Vec::new()),
        };
        let figure = Figure {
            is_outline: document.kind == "explanation",
            query: document.query,
            summary: document.summary,
            partial: document.partial,
            cards,
            cross_edges,
        };
        figure.part(&figure.preorder())
    }

    /// The figure of these cards alone, in this order.
    pub fn part(&self, kept: &[usize]) -> Figure {
        let mut places = vec![None; self.cards.len()];
        for (place, &id) in kept.iter().enumerate() {
            places[id] = Some(place);
        }
        let card = |&id: &usize| Card {
            parent: self.cards[id].parent.and_then(|parent| places[parent]),
            ..self.cards[id].clone()
        };
        let edge = |edge: &CrossEdge| {
            Some(CrossEdge {
                from: places[edge.from]?,
                to: places[edge.to]?,
                ..edge.clone()
            })
        };
        Figure {
            query: self.query.clone(),
            summary: self.summary.clone(),
            partial: self.partial.clone(),
            is_outline: self.is_outline,
            cards: kept.iter().map(card).collect(),
            cross_edges: self.cross_edges.iter().filter_map(edge).collect(),
        }
    }

    /// The figure with its long lines broken, so that no text is lost.
    pub fn wrapped(mut self) -> Figure {
        let columns = if self.is_outline {
            ROW_COLUMNS
        } else {
            CARD_COLUMNS
        };
        let wrap_all = |lines: &[Line]| {
            let mut wrapped = Vec::new();
            for Line { text, style } in lines {
                let most = if *style == Style::Board {
                    usize::MAX
                } else {
                    columns
                };
                wrapped.extend(wrap(text, most).into_iter().map(|part| line(*style, part)));
            }
            wrapped
        };
        for card in &mut self.cards {
            (card.lines, card.caption) = (wrap_all(&card.lines), wrap_all(&card.caption));
        }
        self
    }

    /// The roots, and the children of each card.
    pub fn children(&self) -> (Vec<usize>, Vec<Vec<usize>>) {
        let (mut roots, mut children) = (Vec::new(), vec![Vec::new(); self.cards.len()]);
        for (id, card) in self.cards.iter().enumerate() {
            card.parent
                .map_or(&mut roots, |at| &mut children[at])
                .push(id);
        }
        (roots, children)
    }

    pub fn depths(&self) -> Vec<usize> {
        let mut depths: Vec<usize> = Vec::with_capacity(self.cards.len());
        for card in &self.cards {
            depths.push(card.parent.map_or(0, |parent| depths[parent] + 1));
        }
        depths
    }

    fn preorder(&self) -> Vec<usize> {
        let (mut pending, children) = self.children();
        pending.reverse();
        let mut order = Vec::new();
        while let Some(id) = pending.pop() {
            order.push(id);
            pending.extend(children[id].iter().rev());
        }
        order
    }
}

impl Card {
    /// The lines with the mark before the first, unless that would push a board out of its columns.
    pub fn marked_lines(&self) -> Vec<Line> {
        let mut lines = self.lines.clone();
        let first = lines.first_mut().filter(|it| it.style != Style::Board);
        if let (Some(first), Some(mark)) = (first, self.mark) {
            first.text = format!("{} {}", mark.symbol(), first.text);
        }
        lines
    }

    /// A card with the parent of a node and the look of its outcome.
    fn of(node: &Node, lines: Vec<Line>) -> Card {
        let (tone, mark) = match node.outcome.as_str() {
            "success" => (Tone::Good, Some(Mark::Success)),
            "failure" => (Tone::Bad, Some(Mark::Failure)),
            "error" => (Tone::Bad, Some(Mark::Error)),
            "caught" => (Tone::Open, Some(Mark::Caught)),
            "pruned" => (Tone::Faint, Some(Mark::Pruned)),
            "unfinished" => (Tone::Open, Some(Mark::Unfinished)),
            _ => (Tone::Plain, None),
        };
        Card {
            node: node.id,
            parent: node.parent,
            lines,
            tone,
            mark,
            caption: Vec::new(),
            stroke: if tone == Tone::Faint {
                Stroke::Dashed
            } else {
                Stroke::Plain
            },
        }
    }
}

/// No format can show a control character, and XML cannot hold one.
pub fn line(style: Style, text: impl AsRef<str>) -> Line {
    let is_unfit = |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
    Line {
        text: text.as_ref().replace(is_unfit, " "),
        style,
    }
}

pub fn columns(text: &str) -> usize {
    text.chars().map(|it| it.width().unwrap_or(0)).sum()
}

/// Breaks a text after a space or a comma where it can.
pub fn wrap(text: &str, most: usize) -> Vec<&str> {
    let (mut parts, mut start, mut pause) = (Vec::new(), 0, None);
    let mut width = 0;
    for (at, character) in text.char_indices() {
        if character != ' ' && width + character.width().unwrap_or(0) > most {
            let end = pause.take().unwrap_or(at);
            parts.push(&text[start..end]);
            (start, width) = (end, columns(&text[end..at]));
        }
        width += character.width().unwrap_or(0);
        if matches!(character, ' ' | ',') && width > most / 2 {
            pause = Some(at + 1);
        }
    }
    parts.push(&text[start..]);
    parts
}

/// What `portray/1` wrote for a state, or else its term.
fn state_lines(node: &Node) -> Vec<Line> {
    match (&node.picture, &node.state) {
        (Some(board), _) => board.lines().map(|row| line(Style::Board, row)).collect(),
        (None, state) => state.iter().map(|it| line(Style::Plain, it)).collect(),
    }
}
