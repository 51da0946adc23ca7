//! Terms as compact strings of bytes, which are equal just when the terms are variants.
//!
//! Nodes follow in prefix order. A small natural number is one byte, so a board takes about as many
//! bytes as it has squares, which is what lets a search hold millions of them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::exception::{Outcome, out_of_memory, type_error};
use crate::term::{Atom, AtomMarks, Cell, Heap, Tag};

const INTEGER: u8 = 249;
const ATOM: u8 = 250;
const NIL: u8 = 251;
const LIST: u8 = 252;
const STRUCTURE: u8 = 253;
const VARIABLE: u8 = 254;
const BOXED: u8 = 255;
/// A term that packs to more bytes than this is checked for a cycle.
const SUSPICIOUS_BYTES: usize = 1 << 16;

fn push_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn take_number(bytes: &mut std::slice::Iter<'_, u8>) -> u64 {
    let mut number = 0;
    for (shift, &byte) in (0..).step_by(7).zip(bytes) {
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
    }
    number
}

enum Node {
    Constant(Cell),
    Compound(Cell),
    Variable(usize),
    /// The header of a box. Each raw word follows as a number.
    Boxed(Cell),
}

#[inline(always)]
fn take_node(bytes: &mut std::slice::Iter<'_, u8>) -> Option<Node> {
    Some(match *bytes.next()? {
        INTEGER => Node::Constant(Cell(take_number(bytes))),
        ATOM => Node::Constant(Atom(take_number(bytes) as u32).into()),
        NIL => Node::Constant(Cell::NIL),
        LIST => Node::Compound(Cell::CONS),
        STRUCTURE => Node::Compound(Cell::functor(
            Atom(take_number(bytes) as u32),
            take_number(bytes) as usize,
        )),
        VARIABLE => Node::Variable(take_number(bytes) as usize),
        BOXED => Node::Boxed(Cell(take_number(bytes))),
        small => Node::Constant(Cell::integer(small.into())),
    })
}

/// Visits byte strings of which none begins with another. Each packed term that unifies with the
/// packed `pattern` begins with one of them.
pub(crate) fn unifiable_prefixes(pattern: &[u8], mut visit: impl FnMut(&[u8])) {
    let (mut rest, mut prefix) = (pattern.iter(), Vec::new());
    loop {
        let node = rest.as_slice();
        match take_node(&mut rest) {
            None | Some(Node::Variable(_)) => return visit(&prefix),
            Some(Node::Boxed(header)) => {
                (0..header.box_words()).for_each(|_| _ = take_number(&mut rest))
            }
            Some(_) => {}
        }
        // A term may have a variable where the pattern has this node.
        prefix.push(VARIABLE);
        visit(&prefix);
        prefix.pop();
        prefix.extend(&node[..node.len() - rest.len()]);
    }
}

impl Heap {
    /// Appends the packed term, if that takes at most `limit` bytes.
    pub(crate) fn pack(&self, term: Cell, bytes: &mut Vec<u8>, limit: usize) -> Outcome<()> {
        let (start, mut check_at) = (bytes.len(), SUSPICIOUS_BYTES);
        let mut variables = FxHashMap::default();
        let mut pending: SmallVec<[&[Cell]; 16]> = SmallVec::new();
        let mut siblings = std::slice::from_ref(&term);
        while let Some((&cell, rest)) = siblings
            .split_first()
            .or_else(|| pending.pop()?.split_first())
        {
            siblings = rest;
            let cell = self.deref(cell);
            let mut push = |kind: u8, number: u64| {
                bytes.push(kind);
                push_number(bytes, number);
            };
            match cell.tag() {
                Tag::Integer if (0..INTEGER.into()).contains(&cell.value()) => {
                    bytes.push(cell.value() as u8)
                }
                Tag::Integer => push(INTEGER, cell.0),
                Tag::Atom if cell == Cell::NIL => bytes.push(NIL),
                Tag::Atom => push(ATOM, cell.name().0.into()),
                Tag::Boxed => {
                    bytes.push(BOXED);
                    self.box_cells(cell)
                        .iter()
                        .for_each(|word| push_number(bytes, word.0));
                }
                Tag::Variable | Tag::Attributed | Tag::Header => {
                    let next = variables.len() as u64;
                    push(VARIABLE, *variables.entry(cell).or_insert(next));
                }
                Tag::List | Tag::Structure => {
                    if cell.is(Tag::List) {
                        bytes.push(LIST);
                    } else {
                        let functor = self.cells[cell.index()];
                        push(STRUCTURE, functor.name().0.into());
                        push_number(bytes, functor.arity() as u64);
                    }
                    if !siblings.is_empty() {
                        pending.push(siblings);
                    }
                    siblings = self.arguments(cell);
                    if bytes.len() - start > check_at {
                        self.check_packable(
                            term,
                            std::mem::replace(&mut check_at, limit) == limit,
                        )?;
                    }
                }
            }
        }
        Ok(())
    }

    #[cold]
    fn check_packable(&self, term: Cell, over_limit: bool) -> Outcome<()> {
        match self.cycle_entries(term)[..] {
            [] if over_limit => Err(out_of_memory()),
            [] => Ok(()),
            _ => Err(type_error("acyclic_term", term)),
        }
    }

    pub(crate) fn unpack(&mut self, bytes: &[u8]) -> Cell {
        let root = self.variable().index();
        let mut bytes = bytes.iter();
        let mut variables: SmallVec<[Cell; 8]> = SmallVec::new();
        let mut pending: SmallVec<[std::ops::Range<usize>; 16]> = SmallVec::new();
        let mut places = root..root + 1;
        while let Some(node) = take_node(&mut bytes) {
            if places.is_empty() {
                places = pending.pop().unwrap_or(places);
            }
            let place = places.start;
            places.start += 1;
            self.cells[place] = match node {
                Node::Constant(cell) => cell,
                Node::Variable(number) => {
                    if number == variables.len() {
                        variables.push(Cell::variable(place));
                    }
                    variables[number]
                }
                Node::Boxed(header) => {
                    let boxed = Cell::pointer(Tag::Boxed, self.len());
                    self.cells.push(header);
                    self.cells
                        .extend((0..header.box_words()).map(|_| Cell(take_number(&mut bytes))));
                    boxed
                }
                Node::Compound(functor) => {
                    let term = self.begin_compound(functor);
                    let rest =
                        std::mem::replace(&mut places, self.len()..self.len() + functor.arity());
                    pending.extend((!rest.is_empty()).then_some(rest));
                    self.cells.resize(places.end, Cell::NIL);
                    term
                }
            };
        }
        self.cells[root]
    }
}

impl AtomMarks {
    /// Marks the atoms in any number of consecutive packed terms.
    pub(crate) fn packed(&mut self, bytes: &[u8]) {
        let mut bytes = bytes.iter();
        while let Some(node) = take_node(&mut bytes) {
            match node {
                Node::Constant(cell) | Node::Compound(cell) => self.cells(&[cell]),
                Node::Boxed(header) => {
                    (0..header.box_words()).for_each(|_| _ = take_number(&mut bytes))
                }
                Node::Variable(_) => {}
            }
        }
    }
}
