//! Tells where the author's spacing carries meaning: in columns, boards and matrices.

use super::pieces::Tokens;
use super::shape::{Items, Shape, Term};
use crate::lexer::Kind;

/// How many one-character items make a board. A shorter or longer list is ordinary data.
const BOARD_CELLS: std::ops::RangeInclusive<usize> = 9..=100;

/// The tokens of one line, in columns that count from the start of the row.
pub struct Row<'t>(Vec<Cell<'t>>);

struct Cell<'t> {
    start: usize,
    end: usize,
    padding: usize,
    text: &'t str,
    previous: &'t str,
}

impl<'t> Row<'t> {
    pub fn new(tokens: &Tokens<'t>, first: usize, last: usize) -> Self {
        let origin = tokens.piece(first).column;
        let cell = |token| {
            let piece = tokens.piece(token);
            let start = piece.column.saturating_sub(origin);
            Cell {
                start,
                end: start + tokens.width(token),
                padding: piece.before.spaces,
                text: tokens.text(token),
                previous: tokens.text(token - 1),
            }
        };
        Self((first + 1..=last).map(cell).collect())
    }

    /// Whether one of the rows has spaces that serve to align a token with its counterpart in the
    /// other.
    pub fn lines_up_with(&self, other: &Self) -> bool {
        let find = |edge: fn(&Cell<'_>) -> usize, cell| {
            let found = other.0.binary_search_by_key(&edge(cell), edge);
            found.ok().map(|index| &other.0[index])
        };
        self.0.iter().any(|cell| {
            let is_number = cell.text.starts_with(|c: char| c.is_ascii_digit());
            let flush_left = find(|it| it.start, cell).is_some_and(|it| cell.is_padded_for(it, 2));
            let least = if matches!(cell.previous, "(" | "[") {
                1
            } else {
                2
            };
            flush_left
                || is_number
                    && find(|it| it.end, cell).is_some_and(|it| cell.is_padded_for(it, least))
        })
    }
}

impl Cell<'_> {
    fn is_padded_for(&self, other: &Self, least: usize) -> bool {
        self.padding != other.padding
            && self.padding.max(other.padding) >= least
            && (self.text == other.text || self.previous == other.previous)
    }
}

/// The items, line by line.
fn rows<'a>(tokens: &Tokens<'_>, terms: &'a [Term]) -> Vec<&'a [Term]> {
    let shares_line = |left: &Term, right: &Term| tokens.are_on_one_line(left.last, right.first);
    terms.chunk_by(shares_line).collect()
}

/// Whether the items stand in rows that are padded into columns, or that form a matrix.
pub fn is_table(tokens: &Tokens<'_>, items: &Items) -> bool {
    let is_on_one_line = |term: &Term| tokens.are_on_one_line(term.first, term.last);
    let rows = rows(tokens, &items.terms);
    if rows.len() < 2 || !items.terms.iter().all(is_on_one_line) {
        return false;
    }
    let least_rows = if tokens.is(items.open, Kind::OpenList) {
        2
    } else {
        3
    };
    let width = count_cells(rows[0]).filter(|&cells| cells >= 3);
    if width.is_some()
        && rows.len() >= least_rows
        && rows.iter().all(|row| count_cells(row) == width)
    {
        return true;
    }
    let rows: Vec<_> = rows
        .iter()
        .map(|row| Row::new(tokens, row[0].first, row[row.len() - 1].last))
        .collect();
    rows.windows(2).any(|pair| pair[0].lines_up_with(&pair[1]))
}

/// For each line of goals, how many it holds and whether it is padded to line up with a neighbour.
/// In a run of lines that hold the same number of goals, two or more each, one aligned pair makes
/// the whole run a table.
pub fn lines_in_columns(tokens: &Tokens<'_>, goals: &[Term]) -> Vec<(usize, bool)> {
    let lines = rows(tokens, goals);
    let row = |line: &[Term]| {
        let (first, last) = (line[0].first, line[line.len() - 1].last);
        let is_block = matches!(
            line,
            [Term {
                shape: Shape::Group(_),
                ..
            }]
        );
        (!is_block && tokens.are_on_one_line(first, last)).then(|| Row::new(tokens, first, last))
    };
    let rows: Vec<_> = lines.iter().map(|line| (line.len(), row(line))).collect();
    let mut found = Vec::with_capacity(rows.len());
    for run in
        rows.chunk_by(|above, below| above.0 == below.0 && above.1.is_some() && below.1.is_some())
    {
        let lines_up = |index: usize| matches!(run.get(index..index + 2), Some([(_, Some(above)), (_, Some(below))]) if above.lines_up_with(below));
        let count = run[0].0;
        let is_table = count > 1 && (0..run.len()).any(lines_up);
        found.extend((0..run.len()).map(|index| {
            (
                count,
                is_table || lines_up(index) || lines_up(index.saturating_sub(1)),
            )
        }));
    }
    found
}

/// The number of cells in a row of words, or in a row that is one list of words. Otherwise `None`.
fn count_cells(row: &[Term]) -> Option<usize> {
    let cells = match row {
        [
            Term {
                first,
                shape: Shape::Items(list),
                ..
            },
        ] if list.open == *first => &list.terms,
        _ => row,
    };
    cells.iter().all(Term::is_word).then_some(cells.len())
}

/// The width to which the first cell of each row is padded on its left, if those are numbers that
/// end in one column.
pub fn flush_right_width(tokens: &Tokens<'_>, terms: &[Term]) -> Option<usize> {
    let rows = rows(tokens, terms);
    let end = |token| tokens.piece(token).column + tokens.width(token);
    let widths = rows.iter().map(|row| {
        let cell = &row[0];
        let is_number = matches!(tokens.piece(cell.last).kind, Some(Kind::Number(_)));
        (cell.is_word() && is_number && end(cell.last) == end(terms[0].last))
            .then(|| end(cell.last) - tokens.piece(cell.first).column)
    });
    widths.collect::<Option<Vec<_>>>()?.into_iter().max()
}

/// Whether items on one line are a board: `[1,2,3, 4,5,6]`, or many tight cells of one character.
pub fn is_board(tokens: &Tokens<'_>, items: &Items) -> bool {
    let terms = &items.terms;
    let is_plain = |term: &Term| term.is_word() && !tokens.is_spaced(term.last + 1);
    if terms.len() < 4
        || !terms.iter().all(is_plain)
        || tokens.is_spaced(terms[0].first)
        || !tokens.are_on_one_line(items.open, terms[terms.len() - 1].last)
    {
        return false;
    }
    let mut groups = terms.chunk_by(|_, next| !tokens.is_spaced(next.first));
    let size = groups.next().map_or(0, <[Term]>::len);
    if size < terms.len() {
        return size > 1 && groups.all(|group| group.len() == size);
    }
    BOARD_CELLS.contains(&size) && terms.iter().all(|term| tokens.width(term.last) == 1)
}
