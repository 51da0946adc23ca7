//! Joining text and finding its parts.

use std::borrow::Cow;

use super::TextKind;
use crate::exception::{
    Outcome, instantiation_error, mismatch, representation_error, syntax_error,
};
use crate::subsystems::Machine;
use crate::term::{Cell, Shape};

builtins! {
    "atom_concat(?Front, ?Back, ?Whole)"
        "Whole is Front followed by Back. Also splits Whole in every way."
        => |m, terms| concatenate(m, terms, TextKind::Atom);
    "string_concat(?Front, ?Back, ?Whole)"
        "Like atom_concat/3, with strings for results."
        => |m, terms| concatenate(m, terms, TextKind::String);
    "sub_atom(+Atom, ?Before, ?Length, ?After, ?Part)"
        "Part has Length characters, with Before of Atom before it and After behind it."
        => |m, terms| part(m, terms, TextKind::Atom);
    "sub_string(+Text, ?Before, ?Length, ?After, ?Part)"
        "Like sub_atom/5, with a string for the part."
        => |m, terms| part(m, terms, TextKind::String);
    "string_code(+Index, +Text, -Code)"
        "Code is that of the character at Index, counting from 1."
        => string_code;
    "split_string(+Text, +Separators, +Padding, -Parts)"
        "Splits Text at each of the characters of Separators, and strips those of Padding from \
         each part."
        => split;
    "normalize_space(+Output, +Text)"
        "Writes Text with single spaces between its words and none around them, to a stream or \
         to atom(A), string(S), codes(Cs) or chars(Cs)."
        => |m, [output, text]| m.deliver_text(output, &m.text(text)?.split_whitespace().collect::<Vec<_>>().join(" "));
    "string_bytes(?String, ?Bytes, +Encoding)"
        "Bytes encode String in utf8, utf16be, utf16le or iso_latin_1."
        => string_bytes;
}

fn concatenate(m: &mut Machine, [front, back, whole]: [Cell; 3], kind: TextKind) -> Outcome {
    if kind == TextKind::Atom {
        [front, back, whole]
            .into_iter()
            .try_for_each(|term| m.iso_atom(term))?;
    }
    let known = |term: Cell| {
        if term.is_variable() {
            Ok(None)
        } else {
            m.atomic(term).map(Some)
        }
    };
    let (unknown, rest) = match (known(front)?, known(back)?, known(whole)?) {
        (Some(front), Some(back), None) => (whole, Some([front, back].concat())),
        (Some(front), Some(back), Some(whole)) => {
            return Ok(whole.strip_prefix(&*front) == Some(&back));
        }
        (Some(front), None, Some(whole)) => (back, whole.strip_prefix(&*front).map(str::to_owned)),
        (None, Some(back), Some(whole)) => (front, whole.strip_suffix(&*back).map(str::to_owned)),
        (None, None, Some(_)) => {
            let finder = m.atom(finder(kind));
            return Ok(m.schedule("$each_split", &[finder, front, back, whole]));
        }
        _ => return Err(instantiation_error()),
    };
    rest.map_or(Ok(false), |text| m.unify_text(unknown, kind, &text))
}

fn finder(kind: TextKind) -> &'static str {
    if kind == TextKind::Atom {
        "sub_atom"
    } else {
        "sub_string"
    }
}

/// Text that knows how many characters it has, so that ASCII is indexed in constant time.
struct Counted<'t> {
    text: Cow<'t, str>,
    characters: usize,
}

impl<'t> Counted<'t> {
    fn of(m: &'t Machine, term: Cell) -> Outcome<Self> {
        let text = if term.is_compound() {
            m.text(term).ok()
        } else {
            m.atomic_text(term)
        };
        let text = text.ok_or_else(|| mismatch("atom", term))?;
        let characters = match m.heap.shape(term) {
            Shape::Atom(atom) => m.atoms.characters(atom),
            Shape::String(_) => m.heap.string_characters(term),
            _ => text.chars().count(),
        };
        Ok(Counted { text, characters })
    }

    fn slice(&self, before: usize, length: usize) -> &str {
        if self.characters == self.text.len() {
            return &self.text[before..before + length];
        }
        let rest = skip_characters(&self.text, before);
        &rest[..rest.len() - skip_characters(rest, length).len()]
    }

    /// The character positions at which `part` occurs, including overlapping occurrences.
    fn positions_of(&self, part: &str) -> Vec<usize> {
        let (mut rest, mut position, mut positions) = (&*self.text, 0, Vec::new());
        while let Some(offset) = rest.find(part) {
            position += rest[..offset].chars().count();
            positions.push(position);
            let Some(first) = rest[offset..].chars().next() else {
                break;
            };
            (rest, position) = (&rest[offset + first.len_utf8()..], position + 1);
        }
        positions
    }
}

/// The text behind its first `count` characters.
fn skip_characters(mut text: &str, mut count: usize) -> &str {
    // Counting characters is far quicker than decoding them, and `count` bytes hold no more than
    // `count` of them.
    while count > 0 && !text.is_empty() {
        let end = (count.min(text.len())..).find(|&at| text.is_char_boundary(at));
        let (front, rest) = text.split_at(end.unwrap_or(text.len()));
        (text, count) = (rest, count - front.chars().count());
    }
    text
}

fn part(
    m: &mut Machine,
    terms @ [whole, before, length, after, part]: [Cell; 5],
    kind: TextKind,
) -> Outcome {
    if kind == TextKind::Atom {
        m.iso_atom(whole)?;
        m.iso_atom(part)?;
    }
    let text = Counted::of(m, whole)?;
    let given = (!part.is_variable())
        .then(|| Counted::of(m, part))
        .transpose()?;
    let total = text.characters;
    let known_length = m
        .natural_if_bound(length)?
        .or(given.as_ref().map(|given| given.characters));
    let remainder = |one: usize, other: usize| total.checked_sub(one.checked_add(other)?);
    let stretch = match (
        m.natural_if_bound(before)?,
        known_length,
        m.natural_if_bound(after)?,
        &given,
    ) {
        (Some(before), Some(length), ..) => {
            remainder(before, length).map(|after| [before, length, after])
        }
        (Some(before), None, Some(after), _) => {
            remainder(before, after).map(|length| [before, length, after])
        }
        (None, Some(length), Some(after), _) => {
            remainder(length, after).map(|before| [before, length, after])
        }
        (.., Some(given)) => {
            let (positions, size) = (text.positions_of(&given.text), given.characters);
            let solutions = positions
                .into_iter()
                .map(|at| m.heap.cons(Cell::count(at), Cell::count(total - at - size)))
                .collect();
            let wanted = m.heap.cons(before, after);
            return Ok(m.unify(length, Cell::count(size)) && m.unify_each(wanted, solutions));
        }
        _ => {
            let again = m.term(finder(kind), &terms);
            return Ok(m.schedule(
                "$each_stretch",
                &[Cell::count(total), before, length, after, again],
            ));
        }
    };
    let Some(stretch) = stretch else {
        return Ok(false);
    };
    let found = text.slice(stretch[0], stretch[1]);
    let matches = match given {
        Some(given) => given.text == found,
        None => m.unify_text(part, kind, &String::from(found))?,
    };
    Ok(matches
        && [before, length, after]
            .into_iter()
            .zip(stretch)
            .all(|(term, value)| m.unify(term, Cell::count(value))))
}

fn string_code(m: &mut Machine, [index, text, code]: [Cell; 3]) -> Outcome {
    let (index, text) = (m.natural(index)?, Counted::of(m, text)?);
    let found = (1..=text.characters)
        .contains(&index)
        .then(|| text.slice(index - 1, 1).chars().next())
        .flatten();
    Ok(found.is_some_and(|character| m.unify(code, Cell::integer(character as i64))))
}

fn split(m: &mut Machine, [text, separators, padding, parts]: [Cell; 4]) -> Outcome {
    let (text, separators, padding) = (
        m.owned_text(text)?,
        m.owned_text(separators)?,
        m.owned_text(padding)?,
    );
    let is_padding = |character| padding.contains(character);
    let mut pieces = Vec::new();
    let mut rest = text.trim_matches(is_padding);
    while let Some((at, separator)) = rest
        .char_indices()
        .find(|&(_, character)| separators.contains(character))
    {
        pieces.push(m.heap.string(rest[..at].trim_matches(is_padding)));
        rest = &rest[at + separator.len_utf8()..];
        // A run of separators that are also padding counts as one.
        if is_padding(separator) {
            rest = rest.trim_start_matches(is_padding);
        }
    }
    pieces.push(m.heap.string(rest.trim_matches(is_padding)));
    Ok(m.unify_list(parts, pieces))
}

fn string_bytes(m: &mut Machine, [string, bytes, encoding]: [Cell; 3]) -> Outcome {
    let encoding = m.encoding(encoding)?;
    if string.is_variable() {
        let bytes: Vec<u8> = m
            .list_items(bytes)?
            .into_iter()
            .map(|byte| m.byte(byte))
            .collect::<Outcome<_>>()?;
        let text: Option<String> = encoding
            .decode(&bytes)
            .map(|sequence| sequence.is_valid.then_some(sequence.character))
            .collect();
        return m.unify_text(
            string,
            TextKind::String,
            &text.ok_or_else(|| syntax_error("incomplete_multibyte_sequence"))?,
        );
    }
    let mut encoded = Vec::new();
    if !m
        .text(string)?
        .chars()
        .all(|it| encoding.encode(it, &mut encoded))
    {
        return Err(representation_error("encoding"));
    }
    Ok(m.unify_list(
        bytes,
        encoded.into_iter().map(|byte| Cell::integer(byte.into())),
    ))
}
