//! Arguments and lists that take more than one line.

use super::goals::{Bounds, Printer};
use super::page::{INDENT, Place, WIDTH};
use super::shape::{Items, Shape, Term};
use super::tables;
use super::terms::SHORT_WIDTH;
use crate::lexer::Kind;

/// How the items of one pair of brackets are laid out.
struct Style {
    /// The items start on the line below the opening bracket.
    hangs: bool,
    /// A space follows the opening bracket.
    is_padded: bool,
    closes_on_own_line: bool,
    is_one_per_line: bool,
}

impl Printer<'_> {
    pub fn brackets(&mut self, term: &Term, items: &Items, bounds: Bounds) {
        self.write(term.first, items.open);
        let style = self.style(term, items, bounds);
        self.items(term, items, &style, bounds);
    }

    /// Lays out `module/2` with the name on the first line and the exports in a block below it.
    pub fn module_header(&mut self, header: &Term, items: &Items, bounds: Bounds) {
        let [name, list] = &items.terms[..] else {
            return self.term(header, bounds);
        };
        let exports = match &list.shape {
            Shape::Items(exports) if exports.open == list.first => exports,
            _ => return self.term(header, bounds),
        };
        self.write(header.first, items.open);
        let anchor = self.page.column;
        self.term(name, bounds.reserving(1));
        self.page.write(name.last + 1);
        self.page.place(list.first, Place::Line(anchor));
        self.page.write(list.first);
        let style = Style {
            hangs: false,
            is_padded: true,
            closes_on_own_line: true,
            is_one_per_line: !exports.is_table,
        };
        self.items(list, exports, &style, Bounds { anchor, ..bounds });
        self.page.write(header.last);
    }

    /// Chooses the style for a term whose opening bracket has just been written.
    fn style(&self, term: &Term, items: &Items, bounds: Bounds) -> Style {
        let (tokens, terms) = (self.tokens, &items.terms);
        let is_list = items.open == term.first;
        let column = self.page.column;
        let overflows = |column, item: &Term| {
            let reserve = if item.last + 1 == term.last {
                bounds.reserve
            } else {
                0
            };
            !self.page.fits_at(column, item, reserve + 1)
        };
        let is_unbroken = self.page.is_one_line(term);
        let hanging = bounds.anchor + INDENT;
        let is_crowded = column > hanging + 2 * INDENT
            && ((is_unbroken && column > WIDTH * 3 / 4 && terms.len() > 4)
                || terms.iter().any(|item| {
                    overflows(column, item)
                        && if item.is_word() {
                            !overflows(hanging, item)
                        } else {
                            column > WIDTH / 2
                        }
                }));
        if is_unbroken {
            let is_large = |item: &Term| match &item.shape {
                _ if is_list => self.page.width(item) > SHORT_WIDTH,
                Shape::Word => false,
                Shape::Group(inside) if inside.goals().is_some() => true,
                _ => overflows(if is_crowded { hanging } else { column }, item),
            };
            let is_block = is_list && (is_crowded || terms.len() > 1);
            return Style {
                hangs: is_crowded,
                is_padded: is_block,
                closes_on_own_line: is_block,
                is_one_per_line: terms.iter().any(is_large),
            };
        }
        let first = terms[0].first;

        let opens_with_comment = is_list && tokens.gap_after(items.open).lines == 0;
        // A list that starts a line gains no room by hanging.
        let starts_line = is_list && tokens.starts_line(term.first);
        let hangs =
            is_crowded || (tokens.starts_line(first) && !opens_with_comment && !starts_line);
        let has_rows = self.has_rows(terms);
        let closes_on_own_line = tokens.must_start_line(term.last)
            || (tokens.starts_line(term.last)
                && (is_list || hangs || !tokens.are_on_one_line(first, term.last - 1)))
            || (is_list && has_rows && !hangs && !items.is_table && tokens.is_spaced(first));
        let has_leading_separator = terms[1..]
            .iter()
            .any(|item| tokens.starts_line(item.first - 1));
        Style {
            hangs,
            is_padded: has_leading_separator
                || is_list
                    && (closes_on_own_line
                        || tokens.is_spaced(first) && tokens.is_spaced(term.last)),
            closes_on_own_line,
            is_one_per_line: false,
        }
    }

    fn has_rows(&self, terms: &[Term]) -> bool {
        terms
            .windows(2)
            .any(|pair| !self.tokens.are_on_one_line(pair[0].last, pair[1].first))
    }

    fn items(&mut self, term: &Term, items: &Items, style: &Style, bounds: Bounds) {
        let (tokens, terms) = (self.tokens, &items.terms);
        let (outer, column) = match (style.hangs, self.page.column) {
            (true, _) => (bounds.anchor, bounds.anchor + INDENT),
            (false, here) => (here - 1, here + usize::from(style.is_padded)),
        };
        let has_lines = style.hangs
            || style.is_padded
            || self.has_rows(terms)
            || (self.page.is_one_line(term) && terms.len() > 1);
        let mut anchor = if has_lines { column } else { bounds.anchor };
        let flush_right = items
            .is_table
            .then(|| tables::flush_right_width(tokens, terms))
            .flatten();
        let flows = terms
            .iter()
            .all(|item| self.page.width(item) <= SHORT_WIDTH);
        // Once a line of short items has run over, the rest is refilled, because the author's later
        // breaks would leave very short lines.
        let mut is_refilling = false;
        for (index, item) in terms.iter().enumerate() {
            let reserve = match (index + 1 == terms.len(), style.closes_on_own_line) {
                (true, true) => 0,
                (true, false) => bounds.reserve + 1,
                (false, _) => 1,
            };
            let separator = item.first - 1;
            let start =
                column + flush_right.map_or(0, |width| width.saturating_sub(self.page.width(item)));
            let is_tail = tokens.is(separator, Kind::Bar);
            if index == 0 {
                let place = if style.hangs {
                    Place::Line
                } else {
                    Place::Column
                };
                self.page.place(item.first, place(start));
            } else if tokens.starts_line(separator)
                || (is_tail
                    && style.closes_on_own_line
                    && (style.is_one_per_line || tokens.starts_line(item.first)))
            {
                self.page.place(
                    separator,
                    Place::Outdented(column.saturating_sub(2), column),
                );
                self.page.write(separator);
                self.page.place(item.first, Place::Column(start));
            } else {
                self.page.write(separator);
                let is_kept = tokens.starts_line(item.first)
                    && (!is_refilling
                        || tokens.must_start_line(item.first)
                        || tokens.piece(item.first).before.lines > 1);
                let overflows = !items.is_table && !self.page.has_room_for(item, reserve);
                if is_kept || overflows || style.is_one_per_line {
                    self.page.place(item.first, Place::Line(start));
                    is_refilling = flows && !is_kept;
                    anchor = column;
                }
            }
            self.term(item, Bounds { anchor, reserve });
        }
        if style.closes_on_own_line {
            self.page.place(term.last, Place::Outdented(outer, column));
        } else {
            let padding = style.is_padded && !style.hangs && tokens.is_spaced(term.last);
            self.page.place(
                term.last,
                Place::Column(self.page.column + usize::from(padding)),
            );
        }
        self.page.write(term.last);
    }
}
