//! Converting between atoms, numbers, strings and lists of characters.

use compact_str::CompactString;
use resolvent_grammar::parse_number;

use super::TextKind::{self, Atom, Chars, Codes, String};
use super::characters::{lower, upper};
use crate::exception::{
    Outcome, domain_error, instantiation_error, mismatch, syntax_error, type_error,
};
use crate::subsystems::Machine;
use crate::term::{Cell, Number, Shape};

builtins! {
    "$all_atoms(-Atoms)" => |m, [atoms]| {
        let all = m.atoms.public();
        m.check_room(2 * all.len())?;
        Ok(m.unify_list(atoms, all.into_iter().map(Cell::from)))
    };
    "atom_codes(?Atom, ?Codes)"
        "Codes are the character codes of Atom."
        => |m, terms| convert(m, terms, Atom, Codes);
    "atom_chars(?Atom, ?Chars)"
        "Chars are the characters of Atom."
        => |m, terms| convert(m, terms, Atom, Chars);
    "atom_string(?Atom, ?String)"
        "Atom and String have the same text."
        => |m, terms| convert(m, terms, Atom, String);
    "string_to_atom(?String, ?Atom)"
        "String and Atom have the same text."
        => |m, terms| convert(m, terms, String, Atom);
    "string_codes(?String, ?Codes)"
        "Codes are the character codes of String."
        => |m, terms| convert(m, terms, String, Codes);
    "string_chars(?String, ?Chars)"
        "Chars are the characters of String."
        => |m, terms| convert(m, terms, String, Chars);
    "text_to_string(+Text, -String)"
        "String has the text of an atom, a string or a list of characters or codes."
        => |m, [text, string]| m.unify_text(string, String, &m.owned_text(text)?);
    "char_code(?Char, ?Code)" "Code is the character code of Char." => char_code;
    "number_codes(?Number, ?Codes)"
        "Codes spell Number. Text that is no number is a syntax error."
        => |m, terms| convert_number(m, terms, Codes);
    "number_chars(?Number, ?Chars)"
        "Chars spell Number. Text that is no number is a syntax error."
        => |m, terms| convert_number(m, terms, Chars);
    "atom_number(?Atom, ?Number)"
        "Atom spells Number. Fails for text that is no number."
        => |m, [text, n]| try_convert_number(m, n, text, Atom);
    "number_string(?Number, ?String)"
        "String spells Number. Fails for text that is no number."
        => |m, [n, text]| try_convert_number(m, n, text, String);
    "name(?Atomic, ?Codes)" "Codes spell Atomic, which is a number if it can be." => name;
    "atom_length(+Atom, -Length)"
        "Atom has Length characters."
        => |m, [atom, length]| unify_length(m, atom, length, Atom);
    "string_length(+Text, -Length)"
        "Text has Length characters."
        => |m, [text, length]| unify_length(m, text, length, String);
    "upcase_atom(+Text, -Upper)"
        "Upper is Text in upper case."
        => |m, [text, result]| m.match_text(result, Atom, &recased(&m.atomic(text)?, upper));
    "downcase_atom(+Text, -Lower)"
        "Lower is Text in lower case."
        => |m, [text, result]| m.match_text(result, Atom, &recased(&m.atomic(text)?, lower));
    "string_upper(+Text, -Upper)"
        "Upper is Text in upper case."
        => |m, [text, result]| m.match_text(result, String, &recased(&m.text(text)?, upper));
    "string_lower(+Text, -Lower)"
        "Lower is Text in lower case."
        => |m, [text, result]| m.match_text(result, String, &recased(&m.text(text)?, lower));
    "atomic_list_concat(+Parts, -Atom)"
        "Atom is the parts joined together."
        => |m, [parts, atom]| m.unify_text(atom, Atom, &join(m, parts, "")?);
    "atomic_list_concat(?Parts, +Separator, ?Atom)"
        "Atom is the parts with Separator between them. Also splits Atom."
        => join_or_split;
}

fn recased(text: &str, case: fn(char) -> char) -> std::string::String {
    let mut result = std::string::String::with_capacity(text.len());
    text.chars()
        .for_each(|character| result.push(case(character)));
    result
}

/// In ISO mode, checks that the list holds only codes or only characters, as `kind` says.
fn iso_text(m: &Machine, list: Cell, kind: TextKind) -> Outcome<()> {
    m.iso_list(list, |item| {
        if kind == Codes {
            m.code(item)
        } else {
            m.character(item)
        }
        .map(drop)
    })
}

fn convert(
    m: &mut Machine,
    [from, to]: [Cell; 2],
    from_kind: TextKind,
    to_kind: TextKind,
) -> Outcome {
    let is_atom_to_list = from_kind == Atom && matches!(to_kind, Codes | Chars);
    if is_atom_to_list {
        m.iso_atom(from)?;
        iso_text(m, to, to_kind)?;
    }
    if from.is_variable() {
        let text = CompactString::from(match to_kind {
            Atom => m.atomic(to)?,
            _ if is_atom_to_list => m.listed_text(to)?,
            _ => m.text(to)?,
        });
        return m.unify_text(from, from_kind, &text);
    }
    let text = if is_atom_to_list {
        m.atomic_text(from)
            .ok_or_else(|| type_error("atom", from))?
    } else {
        m.text(from)?
    };
    if is_atom_to_list && !to.is_variable() && !to.is_compound() {
        return Ok(m.listed_text(to)? == text);
    }
    let text = CompactString::from(text);
    m.match_text(to, to_kind, &text)
}

fn char_code(m: &mut Machine, [character, code]: [Cell; 2]) -> Outcome {
    if character.is_variable() {
        let atom = m.character_atom(m.code(code)?);
        return Ok(m.unify(character, atom));
    }
    let own = m.character(character)?;
    if !code.is_variable() {
        m.code(code)?;
    }
    Ok(m.unify(code, Cell::integer(own as i64)))
}

fn number_in(text: &str) -> Option<Number> {
    parse_number(text).as_ref().map(Number::from)
}

fn unify_number_text(m: &mut Machine, number: Cell, text: Cell, kind: TextKind) -> Outcome {
    let number = m
        .heap
        .as_number(number)
        .ok_or_else(|| mismatch("number", number))?;
    m.unify_text(text, kind, &crate::text::number_text(&number))
}

fn convert_number(m: &mut Machine, [number, text]: [Cell; 2], kind: TextKind) -> Outcome {
    if !number.is_variable() && m.heap.as_number(number).is_none() {
        return Err(type_error("number", number));
    }
    iso_text(m, text, kind)?;
    if !number.is_variable() && !m.heap.is_ground(text) {
        return unify_number_text(m, number, text, kind);
    }
    let value = number_in(m.listed_text(text)?.trim_start())
        .ok_or_else(|| syntax_error("illegal_number"))?;
    Ok(m.unify_number(number, &value))
}

fn try_convert_number(m: &mut Machine, number: Cell, text: Cell, kind: TextKind) -> Outcome {
    if text.is_variable() {
        return unify_number_text(m, number, text, kind);
    }
    if kind == Atom && !matches!(m.heap.shape(text), Shape::Atom(_) | Shape::String(_)) {
        return Err(type_error("atom", text));
    }
    Ok(number_in(&m.text(text)?).is_some_and(|value| m.unify_number(number, &value)))
}

fn name(m: &mut Machine, [atomic, codes]: [Cell; 2]) -> Outcome {
    if !atomic.is_variable() {
        let text = m.atomic(atomic)?.into_owned();
        return m.match_text(codes, Codes, &text);
    }
    let text = m.listed_text(codes)?.into_owned();
    match number_in(&text) {
        Some(value) => Ok(m.unify_number(atomic, &value)),
        None => m.unify_text(atomic, Atom, &text),
    }
}

fn unify_length(m: &mut Machine, text: Cell, length: Cell, kind: TextKind) -> Outcome {
    if kind == Atom {
        m.iso_atom(text)?;
    }
    let own = match m.heap.shape(text) {
        Shape::Atom(atom) if kind == Atom || text != Cell::NIL => m.atoms.characters(atom),
        Shape::String(_) => m.heap.string_characters(text),
        _ => m.text(text)?.chars().count(),
    };
    if !length.is_variable() && m.integer(length)? < 0 && m.subsystems.flags.iso {
        return Err(domain_error("not_less_than_zero", length));
    }
    Ok(m.unify(length, Cell::count(own)))
}

fn join(m: &Machine, parts: Cell, separator: &str) -> Outcome<std::string::String> {
    let mut joined = std::string::String::with_capacity(64);
    m.list_length(parts)?;
    for (at, part) in m.heap.items(parts).enumerate() {
        if at > 0 && !separator.is_empty() {
            joined.push_str(separator);
        }
        match m.heap.shape(part) {
            Shape::Atom(atom) => joined.push_str(m.atoms.text(atom)),
            Shape::Integer(value) => joined.push_str(itoa::Buffer::new().format(value)),
            _ => joined.push_str(&m.atomic_text(part).ok_or_else(|| mismatch("text", part))?),
        }
        m.check_room(joined.len() / 4)?;
    }
    Ok(joined)
}

fn join_or_split(m: &mut Machine, [parts, separator, whole]: [Cell; 3]) -> Outcome {
    let between = CompactString::from(m.atomic(separator)?);
    if m.heap.is_ground(parts) {
        return m.unify_text(whole, Atom, &join(m, parts, &between)?);
    }
    if whole.is_variable() {
        return Err(instantiation_error());
    }
    if between.is_empty() {
        return Err(domain_error("non_empty_atom", separator));
    }
    let text = m.atomic(whole)?.into_owned();
    let pieces: Vec<Cell> = text
        .split(between.as_str())
        .map(|piece| m.atom(piece))
        .collect();
    Ok(m.unify_list(parts, pieces))
}
