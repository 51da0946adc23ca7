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

/// Bytes on their way into a vector. Adding one here takes no test for room.
struct Batch {
    bytes: [u8; BATCH],
    length: usize,
}

const BATCH: usize = 64;
/// No node but a box takes more bytes than this.
const LONGEST_NODE: usize = 11;

impl Batch {
    #[inline(always)]
    fn push(&mut self, byte: u8) {
        self.bytes[self.length % BATCH] = byte;
        self.length += 1;
    }

    #[inline(always)]
    fn push_number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.push(number as u8);
    }

    #[inline(always)]
    fn push_node(&mut self, kind: u8, number: u64) {
        self.push(kind);
        self.push_number(number);
    }

    #[inline(always)]
    fn move_to(&mut self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&self.bytes[..std::mem::take(&mut self.length)]);
    }
}

/// The one byte that a small natural number takes.
#[inline(always)]
fn byte_for(cell: Cell) -> Option<u8> {
    // Rotated, the cell of a natural number is that number, and any other is far greater.
    let natural = (cell.0 ^ Tag::Integer as u64).rotate_right(3);
    (natural < INTEGER.into()).then_some(natural as u8)
}

#[inline(always)]
fn take_number(bytes: &mut std::slice::Iter<'_, u8>) -> u64 {
    let (mut number, mut shift) = (0, 0);
    for &byte in bytes {
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
        shift += 7;
    }
    number
}

enum Node<'b> {
    Constant(Cell),
    Compound(Cell),
    Variable(usize),
    /// The header of a box, and its raw words.
    Boxed(Cell, &'b [[u8; 8]]),
}

#[inline(always)]
fn take_constant(bytes: &mut std::slice::Iter<'_, u8>) -> Option<Cell> {
    let &kind = bytes.as_slice().first().filter(|&&kind| kind < LIST)?;
    bytes.next();
    Some(match kind {
        ..INTEGER => Cell::integer(kind.into()),
        INTEGER => Cell(take_number(bytes)),
        ATOM => Atom(take_number(bytes) as u32).into(),
        _ => Cell::NIL,
    })
}

#[inline(always)]
fn take_node<'b>(bytes: &mut std::slice::Iter<'b, u8>) -> Option<Node<'b>> {
    if let Some(constant) = take_constant(bytes) {
        return Some(Node::Constant(constant));
    }
    Some(match *bytes.next()? {
        LIST => Node::Compound(Cell::CONS),
        STRUCTURE => Node::Compound(Cell::functor(
            Atom(take_number(bytes) as u32),
            take_number(bytes) as usize,
        )),
        VARIABLE => Node::Variable(take_number(bytes) as usize),
        _ => {
            let header = Cell(take_number(bytes));
            let (words, rest) = bytes.as_slice().split_at(8 * header.box_words());
            *bytes = rest.iter();
            Node::Boxed(header, words.as_chunks().0)
        }
    })
}

/// Visits byte strings of which none begins with another. Each packed term that unifies with the
/// packed `pattern` begins with one of them.
pub(crate) fn unifiable_prefixes(pattern: &[u8], mut visit: impl FnMut(&[u8])) {
    let (mut rest, mut prefix) = (pattern.iter(), Vec::new());
    loop {
        let node = rest.as_slice();
        if let None | Some(Node::Variable(_)) = take_node(&mut rest) {
            return visit(&prefix);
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
        let mut batch = Batch {
            bytes: [0; _],
            length: 0,
        };
        while let Some((&cell, rest)) = siblings
            .split_first()
            .or_else(|| pending.pop()?.split_first())
        {
            siblings = rest;
            if batch.length > BATCH - LONGEST_NODE {
                batch.move_to(bytes);
            }
            let cell = self.deref(cell);
            if let Some(byte) = byte_for(cell) {
                batch.push(byte);
            } else if cell.is_compound() {
                if cell.is(Tag::List) {
                    batch.push(LIST);
                } else {
                    let functor = self.cells[cell.index()];
                    batch.push_node(STRUCTURE, functor.name().0.into());
                    batch.push_number(functor.arity() as u64);
                }
                let mut arguments = self.arguments(cell);
                while let [first, later @ ..] = arguments
                    && let Some(byte) = byte_for(*first)
                    && batch.length < BATCH
                {
                    batch.push(byte);
                    arguments = later;
                }
                if !arguments.is_empty() {
                    if !siblings.is_empty() {
                        pending.push(siblings);
                    }
                    siblings = arguments;
                }
                if bytes.len() - start > check_at {
                    self.check_packable(term, std::mem::replace(&mut check_at, limit) == limit)?;
                }
            } else if cell == Cell::NIL {
                batch.push(NIL);
            } else if let Some(atom) = cell.as_atom() {
                batch.push_node(ATOM, atom.0.into());
            } else if cell.is(Tag::Integer) {
                batch.push_node(INTEGER, cell.0);
            } else if cell.is(Tag::Boxed) {
                let cells = self.box_cells(cell);
                batch.push_node(BOXED, cells[0].0);
                batch.move_to(bytes);
                bytes.extend(cells[1..].iter().flat_map(|word| word.0.to_le_bytes()));
            } else {
                let next = variables.len() as u64;
                batch.push_node(VARIABLE, *variables.entry(cell).or_insert(next));
            }
        }
        batch.move_to(bytes);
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
                Node::Boxed(header, words) => {
                    let boxed = Cell::pointer(Tag::Boxed, self.len());
                    self.cells.push(header);
                    (self.cells).extend(words.iter().map(|&word| Cell(u64::from_le_bytes(word))));
                    boxed
                }
                Node::Compound(functor) => {
                    let term = self.begin_compound(functor);
                    let end = self.len() + functor.arity();
                    while self.len() < end
                        && let Some(constant) = take_constant(&mut bytes)
                    {
                        self.cells.push(constant);
                    }
                    if self.len() < end {
                        let rest = std::mem::replace(&mut places, self.len()..end);
                        if !rest.is_empty() {
                            pending.push(rest);
                        }
                        self.cells.resize(end, Cell::NIL);
                    }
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
                Node::Boxed(..) | Node::Variable(_) => {}
            }
        }
    }
}
