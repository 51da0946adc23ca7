//! Joining text and finding its parts.

use compact_str::CompactString;
use memchr::memmem;

use super::TextKind;
use crate::exception::{
    Outcome, instantiation_error, mismatch, representation_error, syntax_error,
};
use crate::subsystems::Machine;
use crate::term::{Cell, IndexedText, Shape};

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
    "$split_atom(+Whole, +Length, -Front, -Back)" => |m, terms| split_at(m, terms, TextKind::Atom);
    "$split_string(+Whole, +Length, -Front, -Back)" => |m, terms| split_at(m, terms, TextKind::String);
    "$next_occurrence(+Whole, +Part, +Place, -Next)" => next_occurrence;
    "$string_codes(+String, -Codes, ?Tail)" => |m, [string, codes, tail]| {
        let sink = m.term("codes", &[codes, tail]);
        m.fill_sink(sink, &m.owned_text(string)?)
    };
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
        (Some(front), Some(back), None) => (whole, Some(joined(&front, &back))),
        (Some(front), Some(back), Some(whole)) => {
            return Ok(whole.strip_prefix(&*front) == Some(&back));
        }
        (Some(front), None, Some(whole)) => {
            (back, whole.strip_prefix(&*front).map(CompactString::from))
        }
        (None, Some(back), Some(whole)) => {
            (front, whole.strip_suffix(&*back).map(CompactString::from))
        }
        (None, None, Some(_)) => {
            let whole = as_indexable(m, whole)?;
            let total = Cell::count(indexed(m, whole).characters);
            let splitter = match kind {
                TextKind::Atom => "$each_atom_split",
                _ => "$each_string_split",
            };
            return Ok(m.schedule(splitter, &[whole, total, front, back]));
        }
        _ => return Err(instantiation_error()),
    };
    rest.map_or(Ok(false), |text| m.unify_text(unknown, kind, &text))
}

fn joined(front: &str, back: &str) -> CompactString {
    let mut whole = CompactString::with_capacity(front.len() + back.len());
    whole.push_str(front);
    whole.push_str(back);
    whole
}

/// Splits an atom or a string behind its first `length` characters.
fn split_at(m: &mut Machine, [whole, length, front, back]: [Cell; 4], kind: TextKind) -> Outcome {
    let (length, total) = (m.natural(length)?, indexed(m, whole).characters);
    let own_front = make_part(m, whole, (0, length), kind);
    let own_back = make_part(m, whole, (length, total - length), kind);
    Ok(m.unify(front, own_front) && m.unify(back, own_back))
}

/// The atom or string for a stretch of an atom or a string.
fn make_part(
    m: &mut Machine,
    whole: Cell,
    (before, length): (usize, usize),
    kind: TextKind,
) -> Cell {
    let text = indexed(m, whole).slice(before, length);
    if kind == TextKind::Atom
        && let Some(atom) = m.atoms.existing(text)
    {
        return atom.into();
    }
    m.make_text(kind, &CompactString::from(text))
}

fn finder(kind: TextKind) -> &'static str {
    if kind == TextKind::Atom {
        "sub_atom"
    } else {
        "sub_string"
    }
}

/// An atom or a string as it is, or else a string with the text of a number or a list.
#[inline]
fn as_indexable(m: &mut Machine, term: Cell) -> Outcome<Cell> {
    if matches!(m.heap.shape(term), Shape::Atom(_) | Shape::String(_)) {
        return Ok(term);
    }
    let text = m.owned_text(term).map_err(|_| mismatch("atom", term))?;
    Ok(m.heap.string(&text))
}

#[inline]
fn indexed(m: &Machine, term: Cell) -> IndexedText<'_> {
    match term.as_atom() {
        Some(atom) => m.atoms.indexed(atom),
        None => m.heap.indexed_string(term),
    }
}

/// The position of the first occurrence of `part` that has at least `from` characters before it.
fn find(whole: IndexedText<'_>, part: &str, from: usize) -> Option<usize> {
    let rest = (from <= whole.characters).then(|| whole.after(from))?;
    let offset = memmem::find(rest.as_bytes(), part.as_bytes())?;
    let is_ascii = whole.characters == whole.text.len();
    Some(
        from + if is_ascii {
            offset
        } else {
            rest[..offset].chars().count()
        },
    )
}

/// The term `[Before|After]` for the first occurrence of `part` from a position on.
fn occurrence(m: &mut Machine, whole: Cell, part: Cell, from: usize) -> Option<(usize, Cell)> {
    let (whole, part) = (indexed(m, whole), indexed(m, part));
    let before = find(whole, part.text, from)?;
    let after = whole.characters - before - part.characters;
    Some((before, m.heap.cons(Cell::count(before), Cell::count(after))))
}

fn next_occurrence(m: &mut Machine, [whole, part, place, next]: [Cell; 4]) -> Outcome {
    let from = m.natural(m.heap.arguments(place)[0])? + 1;
    Ok(occurrence(m, whole, part, from).is_some_and(|(_, found)| m.unify(next, found)))
}

/// Unifies `[Before|After]` with each occurrence of `part` in turn, and looks only one ahead.
fn each_occurrence(m: &mut Machine, whole: Cell, part: Cell, place: Cell) -> bool {
    let Some((before, first)) = occurrence(m, whole, part, 0) else {
        return false;
    };
    match occurrence(m, whole, part, before + 1) {
        Some((_, next)) => m.schedule("$each_occurrence", &[whole, part, first, next, place]),
        None => m.unify(place, first),
    }
}

fn part(
    m: &mut Machine,
    [whole, before, length, after, part]: [Cell; 5],
    kind: TextKind,
) -> Outcome {
    if kind == TextKind::Atom {
        m.iso_atom(whole)?;
        m.iso_atom(part)?;
    }
    let whole = as_indexable(m, whole)?;
    let given = (!part.is_variable())
        .then(|| as_indexable(m, part))
        .transpose()?;
    let text = indexed(m, whole);
    let (total, size) = (text.characters, given.map(|it| indexed(m, it).characters));
    let known_length = m.natural_if_bound(length)?.or(size);
    let remainder = |one: usize, other: usize| total.checked_sub(one.checked_add(other)?);
    let stretch = match (
        m.natural_if_bound(before)?,
        known_length,
        m.natural_if_bound(after)?,
        given.zip(size),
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
        (.., Some((given, size))) => {
            let place = m.heap.cons(before, after);
            return Ok(
                m.unify(length, Cell::count(size)) && each_occurrence(m, whole, given, place)
            );
        }
        _ => {
            let again = m.term(finder(kind), &[whole, before, length, after, part]);
            return Ok(m.schedule(
                "$each_stretch",
                &[Cell::count(total), before, length, after, again],
            ));
        }
    };
    let Some(stretch) = stretch else {
        return Ok(false);
    };
    let matches = match given {
        Some(given) => indexed(m, given).text == text.slice(stretch[0], stretch[1]),
        None => {
            let own = make_part(m, whole, (stretch[0], stretch[1]), kind);
            m.unify(part, own)
        }
    };
    Ok(matches
        && m.unify(before, Cell::count(stretch[0]))
        && m.unify(length, Cell::count(stretch[1]))
        && m.unify(after, Cell::count(stretch[2])))
}

fn string_code(m: &mut Machine, [index, text, code]: [Cell; 3]) -> Outcome {
    let (index, text) = (m.natural(index)?, as_indexable(m, text)?);
    let text = indexed(m, text);
    let found = (1..=text.characters)
        .contains(&index)
        .then(|| text.after(index - 1).chars().next());
    Ok((found.flatten()).is_some_and(|character| m.unify(code, Cell::integer(character as i64))))
}

fn split(m: &mut Machine, [text, separators, padding, parts]: [Cell; 4]) -> Outcome {
    let (text, separators, padding) = (
        m.compact_text(text)?,
        m.compact_text(separators)?,
        m.compact_text(padding)?,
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
