//! Reading characters, text and terms.

use std::rc::Rc;

use resolvent_grammar::{Reader, parse_term};

use super::TextKind;
use crate::exception::{
    Outcome, mismatch, permission_error, representation_error, syntax_error, type_error,
};
use crate::machine::Machine;
use crate::stream::{Input, StreamId};
use crate::term::{Atom, Cell};
use crate::text::{Parsed, WriteOptions};

builtins! {
    "get_char(-Char)" "Reads a character, or end_of_file." => |m, [c]| get(m, None, c, Unit::Char, Input::next);
    "get_char(+Stream, -Char)" "Reads a character from Stream, or end_of_file." => |m, [s, c]| get(m, Some(s), c, Unit::Char, Input::next);
    "peek_char(-Char)" "Like get_char/1, but leaves the character to be read." => |m, [c]| get(m, None, c, Unit::Char, Input::peek);
    "peek_char(+Stream, -Char)" "Like get_char/2, but leaves the character to be read." => |m, [s, c]| get(m, Some(s), c, Unit::Char, Input::peek);
    "get_code(-Code)" "Reads a character code, or -1 at the end." => |m, [c]| get(m, None, c, Unit::Code, Input::next);
    "get_code(+Stream, -Code)" "Reads a character code from Stream, or -1 at the end." => |m, [s, c]| get(m, Some(s), c, Unit::Code, Input::next);
    "peek_code(-Code)" "Like get_code/1, but leaves the character to be read." => |m, [c]| get(m, None, c, Unit::Code, Input::peek);
    "peek_code(+Stream, -Code)" "Like get_code/2, but leaves the character to be read." => |m, [s, c]| get(m, Some(s), c, Unit::Code, Input::peek);
    "get_byte(-Byte)" "Reads a byte, or -1 at the end." => |m, [b]| get(m, None, b, Unit::Byte, Input::next);
    "get_byte(+Stream, -Byte)" "Reads a byte from Stream, or -1 at the end." => |m, [s, b]| get(m, Some(s), b, Unit::Byte, Input::next);
    "peek_byte(-Byte)" "Like get_byte/1, but leaves the byte to be read." => |m, [b]| get(m, None, b, Unit::Byte, Input::peek);
    "peek_byte(+Stream, -Byte)" "Like get_byte/2, but leaves the byte to be read." => |m, [s, b]| get(m, Some(s), b, Unit::Byte, Input::peek);
    "at_end_of_stream" "The current input has nothing more." => |m, []| at_end(m, None);
    "at_end_of_stream(+Stream)" "Stream has nothing more." => |m, [stream]| at_end(m, Some(stream));
    "read_string(+Stream, ?Length, -String)" "Reads Length characters, or all that are left if Length is unbound." => read_length;
    "read_string(+Stream, +Separators, +Padding, -Separator, -String)"
        "Reads up to one of Separators, whose code is Separator (-1 at the end), and strips Padding." => read_field;
    "read(-Term)" "Reads a term that ends in a period, or end_of_file." => |m, [term]| read(m, None, term, Cell::NIL);
    "read(+Stream, -Term)" "Reads a term from Stream." => |m, [stream, term]| read(m, Some(stream), term, Cell::NIL);
    "read_term(-Term, +Options)" "Like read/1, with the options variables(Vs), variable_names(Names) and singletons(Names)."
        => |m, [term, options]| read(m, None, term, options);
    "read_term(+Stream, -Term, +Options)" "Like read_term/2, from Stream." => |m, [stream, term, options]| read(m, Some(stream), term, options);
    "term_to_atom(?Term, ?Atom)" "Atom is the text of Term. Reads Atom if it is bound." => |m, terms| term_text(m, terms, TextKind::Atom);
    "term_string(?Term, ?String)" "String is the text of Term. Reads String if it is bound." => |m, terms| term_text(m, terms, TextKind::String);
    "atom_to_term(+Text, -Term, -Names)" "Reads Term from Text. Names lists its variables as Name=Variable." => atom_to_term;
    "read_term_from_atom(+Text, -Term, +Options)" "Like read_term/2, from Text." => |m, [text, term, options]| {
        let (options, parsed) = (m.options(options, "read_option")?, parse(m, text)?);
        deliver(m, &parsed, term, &options)
    };
}

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Char,
    Code,
    Byte,
}

fn get(
    m: &mut Machine,
    stream: Option<Cell>,
    result: Cell,
    unit: Unit,
    take: fn(&mut Input, &mut dyn crate::host::Host) -> Outcome<Option<char>>,
) -> Outcome {
    let id = m.input_id(stream)?;
    let end = if unit == Unit::Char {
        Atom::END_OF_FILE.into()
    } else {
        Cell::integer(-1)
    };
    match unit {
        _ if result.is_variable() || result == end => {}
        Unit::Char => drop(
            m.character(result)
                .map_err(|_| type_error("in_character", result))?,
        ),
        Unit::Code => drop(m.integer(result).and_then(|_| {
            m.code(result)
                .map_err(|_| representation_error("in_character_code"))
        })?),
        Unit::Byte => drop(
            result
                .as_integer()
                .filter(|byte| (0..256).contains(byte))
                .ok_or_else(|| type_error("in_byte", result))?,
        ),
    }
    let binary = m.streams.open[&id].binary;
    if binary != (unit == Unit::Byte) && id != StreamId::USER_INPUT {
        let culprit = stream.unwrap_or_else(|| m.stream_term(id));
        return Err(permission_error(
            "input",
            if binary {
                "binary_stream"
            } else {
                "text_stream"
            },
            culprit,
        ));
    }
    let found = match m.reading(stream, take)? {
        None => end,
        Some(character) if unit == Unit::Char => m.character_atom(character),
        Some(character) => Cell::integer(character as i64),
    };
    Ok(m.unify(result, found))
}

fn at_end(m: &mut Machine, stream: Option<Cell>) -> Outcome {
    m.input_id(stream)?;
    Ok(m.reading(stream, Input::peek).unwrap_or(None).is_none())
}

fn read_length(m: &mut Machine, [stream, length, string]: [Cell; 3]) -> Outcome {
    let wanted = m.natural_if_bound(length)?;
    let text: String = m.reading(Some(stream), |input, host| {
        std::iter::from_fn(|| input.next(host).transpose())
            .take(wanted.unwrap_or(usize::MAX))
            .collect()
    })?;
    Ok(m.unify_text(string, TextKind::String, &text)?
        && (wanted.is_some() || m.unify(length, Cell::count(text.chars().count()))))
}

fn read_field(
    m: &mut Machine,
    [stream, separators, padding, separator, string]: [Cell; 5],
) -> Outcome {
    let (separators, padding) = (
        m.text(separators)?.into_owned(),
        m.text(padding)?.into_owned(),
    );
    let mut field = String::new();
    let last = m.reading(Some(stream), |input, host| {
        loop {
            match input.next(host)? {
                Some(character) if field.is_empty() && padding.contains(character) => {}
                Some(character) if !separators.contains(character) => field.push(character),
                last => return Ok(last),
            }
        }
    })?;
    let field = field.trim_end_matches(|character| padding.contains(character));
    Ok(m.unify(
        separator,
        Cell::integer(last.map_or(-1, |last| last as i64)),
    ) && m.unify_text(string, TextKind::String, field)?)
}

fn read(m: &mut Machine, stream: Option<Cell>, term: Cell, options: Cell) -> Outcome {
    let (options, operators) = (m.options(options, "read_option")?, Rc::clone(&m.operators));
    // The text is lent out while the term is built, and more is fetched for as long as it is incomplete.
    let mut can_refill = true;
    loop {
        let (text, position) = m.reading(stream, |input, _| {
            Ok((std::mem::take(&mut input.text), input.position))
        })?;
        let mut reader = Reader::at(&text, position);
        let clause = reader.next_clause(&operators);
        let incomplete = can_refill
            && clause
                .as_ref()
                .is_none_or(|clause| clause.as_ref().is_err_and(|error| error.at_end_of_text));
        let parsed =
            clause.map(|clause| clause.map(|clause| m.build_term(&clause, m.flags.double_quotes)));
        let end = reader.offset()
            + text[reader.offset()..]
                .chars()
                .next()
                .filter(|next| next.is_whitespace())
                .map_or(0, char::len_utf8);
        let end = if parsed.is_some() { end } else { text.len() };
        m.reading(stream, |input, host| {
            input.text = text;
            if incomplete {
                can_refill = input.refill(host)?;
            } else {
                (input.position, input.past_end) = (end, parsed.is_none());
            }
            Ok(())
        })?;
        match parsed {
            _ if incomplete => {}
            None => return deliver(m, &Parsed::end_of_file(), term, &options),
            Some(parsed) => {
                return deliver(
                    m,
                    &parsed.map_err(|error| syntax_error(error.message))?,
                    term,
                    &options,
                );
            }
        }
    }
}

fn deliver(m: &mut Machine, parsed: &Parsed, term: Cell, options: &[(String, Cell)]) -> Outcome {
    for (option, value) in options {
        let items = match &**option {
            "variables" => m.heap.variables(parsed.term),
            "variable_names" => equations(m, parsed, false),
            "singletons" => equations(m, parsed, true),
            _ => continue,
        };
        if !m.unify_list(*value, items) {
            return Ok(false);
        }
    }
    Ok(m.unify(term, parsed.term))
}

fn equations(m: &mut Machine, parsed: &Parsed, only_singletons: bool) -> Vec<Cell> {
    let wanted = parsed
        .variables
        .iter()
        .filter(|variable| !(only_singletons && variable.repeated));
    wanted
        .map(|variable| {
            m.heap.compound(
                Atom::EQUAL,
                &[m.atoms.intern(&variable.name).into(), variable.cell],
            )
        })
        .collect()
}

fn parse(m: &mut Machine, text: Cell) -> Outcome<Parsed> {
    let text = m
        .atomic_text(text)
        .or_else(|| m.text(text).ok())
        .ok_or_else(|| mismatch("text", text))?
        .into_owned();
    if text.trim().is_empty() {
        return Ok(Parsed::end_of_file());
    }
    let clause = parse_term(&text, &m.operators).map_err(|error| syntax_error(error.message))?;
    Ok(m.build_term(&clause, m.flags.double_quotes))
}

fn term_text(m: &mut Machine, [term, text]: [Cell; 2], kind: TextKind) -> Outcome {
    if text.is_variable() {
        let written = m.term_text(term, &WriteOptions::QUOTED)?;
        return m.unify_text(text, kind, &written);
    }
    let parsed = parse(m, text)?;
    Ok(m.unify(term, parsed.term))
}

fn atom_to_term(m: &mut Machine, [text, term, names]: [Cell; 3]) -> Outcome {
    let parsed = parse(m, text)?;
    deliver(m, &parsed, term, &[("variable_names".to_owned(), names)])
}
