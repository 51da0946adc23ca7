//! Acyclic terms as bytes that are the same in every run, and equal just for variants.
//! `library/fastrw.pl` and `variant_sha1/2` build on these.
//!
//! Nodes follow in prefix order. Each is a byte for its kind, and mostly a number in groups of seven
//! bits. Programs store such bytes and their hashes, so the encoding must not change.

use resolvent_grammar::{Encoding, parse_number};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::TextKind;
use crate::exception::{Outcome, out_of_memory};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell, Shape};

const VARIABLE: u8 = b'v';
const INTEGER: u8 = b'i';
const FLOAT: u8 = b'f';
/// Has no number, because the bits of a NaN differ between processors.
const NOT_A_NUMBER: u8 = b'n';
/// Has no number.
const LIST: u8 = b'l';
/// The number is the arity. The name comes before the arguments, unless this is a dict.
const COMPOUND: u8 = b'c';
const DICT: u8 = b'd';
// The number of these is the length of the text that follows.
const ATOM: u8 = b'a';
const STRING: u8 = b's';
const BIG_NUMBER: u8 = b'b';
/// The number is the length of the whole term that follows, so that it can be read from a stream.
const SERIALIZED: u8 = b'T';

/// The bytes that an encoding has room for at first.
const USUAL_BYTES: usize = 128;

builtins! {
    "$term_bytes(+Acyclic, -String)" => |m, [term, string]| {
        let own = m.encode_term(term)?;
        let mut bytes = Vec::with_capacity(own.len() + 8);
        push_part(&mut bytes, SERIALIZED, &own);
        m.unify_text(string, TextKind::String, &String::from_iter(bytes.into_iter().map(char::from)))
    };
    "$bytes_term(+Text, -Term)" => |m, [text, term]| {
        let bytes = m.encoded_text(text, Encoding::Octet)?;
        m.check_room(2 * bytes.len())?;
        Ok(Decoder(&bytes).serialized(m).is_some_and(|own| m.unify(term, own)))
    };
}

impl Machine {
    /// The bytes of an acyclic term. Attributes are left out.
    pub(super) fn encode_term(&self, term: Cell) -> Outcome<Vec<u8>> {
        let mut bytes = Vec::with_capacity(USUAL_BYTES);
        let mut variables = FxHashMap::default();
        let mut pending: SmallVec<[Cell; 16]> = smallvec![term];
        let name_of = |name| self.atoms.text(name).as_bytes();
        while let Some(term) = pending.pop() {
            match self.heap.shape(term) {
                Shape::Variable => {
                    let next = variables.len() as u64;
                    let number = variables.entry(self.heap.deref(term)).or_insert(next);
                    push_node(&mut bytes, VARIABLE, *number);
                }
                // The sign goes to the lowest bit, so that small negative numbers are short too.
                Shape::Integer(value) => {
                    push_node(&mut bytes, INTEGER, (value << 1 ^ value >> 63) as u64)
                }
                Shape::Float(value) if value.is_nan() => bytes.push(NOT_A_NUMBER),
                Shape::Float(value) => push_node(&mut bytes, FLOAT, value.to_bits()),
                Shape::Big => push_part(&mut bytes, BIG_NUMBER, self.atomic(term)?.as_bytes()),
                Shape::String(text) => push_part(&mut bytes, STRING, text.as_bytes()),
                Shape::Atom(name) => push_part(&mut bytes, ATOM, name_of(name)),
                Shape::Compound(name, arguments) => {
                    match (name, arguments.len() as u64) {
                        (Atom::DOT, 2) => bytes.push(LIST),
                        (Atom::DICT, arity) => push_node(&mut bytes, DICT, arity),
                        (_, arity) => {
                            push_node(&mut bytes, COMPOUND, arity);
                            push_part(&mut bytes, ATOM, name_of(name));
                        }
                    }
                    arguments
                        .iter()
                        .rev()
                        .for_each(|&argument| pending.push(argument));
                }
            }
            // A term that shares its parts may be far larger as a tree.
            if bytes.len() > self.settings.memory_limit / 4 {
                return Err(out_of_memory());
            }
        }
        Ok(bytes)
    }
}

#[inline]
fn push_node(bytes: &mut Vec<u8>, kind: u8, mut number: u64) {
    bytes.push(kind);
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn push_part(bytes: &mut Vec<u8>, kind: u8, part: &[u8]) {
    push_node(bytes, kind, part.len() as u64);
    bytes.extend_from_slice(part);
}

/// The bytes that are yet to be read. They come from a program, so each step gives `None` if they
/// are no term, and a name is never one of the engine's own.
struct Decoder<'b>(&'b [u8]);

enum Node {
    Leaf(Cell),
    /// A functor whose arguments follow.
    Compound(Cell),
}

impl<'b> Decoder<'b> {
    fn serialized(mut self, m: &mut Machine) -> Option<Cell> {
        if self.byte()? != SERIALIZED || self.number()? != self.0.len() as u64 {
            return None;
        }
        let (mut values, mut variables) = (Vec::new(), Vec::new());
        // The functors that wait for arguments, each with the position of its first in `values`.
        let mut open: Vec<(Cell, usize)> = Vec::new();
        while values.is_empty() || !open.is_empty() {
            match self.node(m, &mut variables)? {
                Node::Leaf(value) => values.push(value),
                Node::Compound(functor) => open.push((functor, values.len())),
            }
            while let Some((functor, first)) =
                open.pop_if(|(functor, first)| values.len() - *first == functor.arity())
            {
                let term = match functor.name() {
                    Atom::DICT => dict(m, &values[first..])?,
                    name => m
                        .heap
                        .compound(name.for_arity(functor.arity()), &values[first..]),
                };
                values.truncate(first);
                values.push(term);
            }
        }
        self.0.is_empty().then_some(values[0])
    }

    fn node(&mut self, m: &mut Machine, variables: &mut Vec<Cell>) -> Option<Node> {
        Some(Node::Leaf(match self.byte()? {
            VARIABLE => {
                let number = usize::try_from(self.number()?).ok()?;
                if number == variables.len() {
                    variables.push(m.heap.variable());
                }
                *variables.get(number)?
            }
            INTEGER => {
                let number = self.number()?;
                Cell::try_integer((number >> 1) as i64 ^ -((number & 1) as i64))?
            }
            FLOAT => m.heap.float(f64::from_bits(self.number()?)),
            NOT_A_NUMBER => m.heap.float(f64::NAN),
            BIG_NUMBER => m.heap.number(&(&parse_number(self.text()?)?).into()),
            STRING => m.heap.string(self.text()?),
            ATOM => m.atom(self.text()?),
            LIST => return Some(Node::Compound(Cell::CONS)),
            DICT => return Some(Node::Compound(Cell::functor(Atom::DICT, self.arity()?))),
            COMPOUND => {
                let arity = self.arity()?;
                self.byte().filter(|&kind| kind == ATOM)?;
                let name = m.atom(self.text()?).name();
                return Some(Node::Compound(Cell::functor(name, arity)));
            }
            _ => return None,
        }))
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    fn arity(&mut self) -> Option<usize> {
        usize::try_from(self.number()?)
            .ok()
            .filter(|&it| it <= Cell::MAX_ARITY)
    }

    fn text(&mut self) -> Option<&'b str> {
        let length = usize::try_from(self.number()?).ok()?;
        str::from_utf8(self.0.split_off(..length)?).ok()
    }
}

fn dict(m: &mut Machine, arguments: &[Cell]) -> Option<Cell> {
    let (&tag, entries) = arguments.split_first()?;
    let (entries, []) = entries.as_chunks() else {
        return None;
    };
    let entry = |&[value, key]: &[Cell; 2]| key.is_immediate().then_some((key, value));
    m.make_dict(tag, entries.iter().map(entry).collect::<Option<_>>()?)
        .ok()
}
