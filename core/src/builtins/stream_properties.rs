//! Asking about open streams, and changing how they behave.

use super::streams::{is_latin_1, is_strict_end};
use crate::exception::{Outcome, domain_error, instantiation_error, permission_error};
use crate::machine::Machine;
use crate::stream::{Direction, Progress, StreamId};
use crate::term::{Atom, Cell, Number, Shape};

builtins! {
    "stream_property(?Stream, ?Property)"
        "Stream has a property such as alias(Name), mode(Mode), file_name(File) or \
         position(Position)."
        => property;
    "set_stream(+Stream, +Property)"
        "Gives Stream an alias, type, encoding or eof_action. Other properties have no effect."
        => set;
    "set_stream_position(+Stream, +Position)"
        "Goes back to a position that stream_property/2 gave for an input stream."
        => set_position;
    "seek(+Stream, +Offset, +From, -Position)"
        "Moves an input stream Offset bytes from bof, current or eof, which is Position bytes from \
         its start."
        => seek;
    "line_count(+Stream, -Line)"
        "Stream is in this line, counting from 1."
        => |m, terms| measure(m, terms, |done| done.lines + 1);
    "line_position(+Stream, -Column)"
        "Stream is in this column, counting from 0."
        => |m, terms| measure(m, terms, |done| done.column);
    "character_count(+Stream, -Count)"
        "So many characters have been read or written."
        => |m, terms| measure(m, terms, |done| done.characters);
    "byte_count(+Stream, -Count)"
        "So many bytes have been read or written, counted as UTF-8."
        => |m, terms| measure(m, terms, |done| done.bytes);
}

const POSITION: &str = "$stream_position";

fn measure(m: &mut Machine, [stream, count]: [Cell; 2], part: fn(Progress) -> usize) -> Outcome {
    let own = part(m.stream_mut(stream)?.progress());
    Ok(m.unify(count, Cell::count(own)))
}

impl Machine {
    pub(super) fn position_term(&mut self, stream: Cell) -> Outcome<Cell> {
        let done = self.stream_mut(stream)?.progress();
        Ok(self.term(
            POSITION,
            &[done.characters, done.lines + 1, done.column, done.bytes].map(Cell::count),
        ))
    }
}

fn properties_of(m: &mut Machine, id: StreamId) -> Outcome<Vec<Cell>> {
    let (stream, is_standard) = (&m.streams.open[&id], id <= StreamId::USER_ERROR);
    let mut words = vec![
        ("type", if stream.binary { "binary" } else { "text" }),
        (
            "encoding",
            if stream.binary {
                "octet"
            } else if stream.latin_1 {
                "iso_latin_1"
            } else {
                "utf8"
            },
        ),
    ];
    let direction = match &stream.direction {
        Direction::Input(input) => {
            let end = if input.past_end {
                "past"
            } else if input.rest().is_empty() && !is_standard {
                "at"
            } else {
                "not"
            };
            let action = if input.strict_end {
                "error"
            } else if is_standard {
                "reset"
            } else {
                "eof_code"
            };
            let reposition = if is_standard { "false" } else { "true" };
            words.extend([
                ("mode", "read"),
                ("end_of_stream", end),
                ("eof_action", action),
                ("reposition", reposition),
            ]);
            "input"
        }
        Direction::Output(output) => {
            words.extend([
                ("mode", if output.appends { "append" } else { "write" }),
                ("eof_action", "reset"),
                ("reposition", "false"),
            ]);
            "output"
        }
    };
    let file_name = stream.file_name.clone();
    let aliases = m.streams.aliases.iter().filter(|alias| alias.1 == id);
    let mut valued: Vec<(&str, Cell)> = aliases.map(|alias| ("alias", alias.0.into())).collect();
    valued.extend(file_name.map(|name| ("file_name", m.atom(&name))));
    valued.extend(words.into_iter().map(|(name, word)| (name, m.atom(word))));
    let stream = m.stream_term(id);
    valued.push(("position", m.position_term(stream)?));
    let mut properties = vec![m.atom(direction)];
    properties.extend(
        valued
            .into_iter()
            .map(|(name, value)| m.term(name, &[value])),
    );
    Ok(properties)
}

fn is_iso_property(m: &Machine, functor: Cell) -> bool {
    matches!(
        (m.atoms.text(functor.name()), functor.arity()),
        ("input" | "output", 0)
            | (
                "alias"
                    | "file_name"
                    | "type"
                    | "mode"
                    | "end_of_stream"
                    | "eof_action"
                    | "reposition"
                    | "position",
                1
            )
    )
}

fn property(m: &mut Machine, [stream, property]: [Cell; 2]) -> Outcome {
    let ids = match m.stream_id(stream) {
        _ if stream.is_variable() => m.streams.open.keys().copied().collect(),
        Err(_) if m.flags.iso => return Err(domain_error("stream", stream)),
        id => vec![id?],
    };
    let functor = m.heap.functor(property);
    if m.flags.iso
        && !property.is_variable()
        && !functor.is_some_and(|functor| is_iso_property(m, functor))
    {
        return Err(domain_error("stream_property", property));
    }
    let mut solutions = Vec::new();
    for id in ids {
        let name = if stream.is_variable() {
            m.stream_term(id)
        } else {
            stream
        };
        for own in properties_of(m, id)? {
            if functor.is_none() || functor == m.heap.functor(own) {
                solutions.push(m.heap.compound(Atom::MINUS, &[name, own]));
            }
        }
    }
    let wanted = m.heap.compound(Atom::MINUS, &[stream, property]);
    Ok(m.unify_each(wanted, solutions))
}

fn set(m: &mut Machine, [stream, property]: [Cell; 2]) -> Outcome {
    let id = m.stream_id(stream)?;
    let Shape::Compound(name, &[value]) = m.heap.shape(property) else {
        return Err(domain_error("stream_property", property));
    };
    match m.atoms.text(name) {
        "alias" => {
            let alias = m.atom_of(value)?;
            m.streams.aliases.retain(|&(other, _)| other != alias);
            m.streams.aliases.push((alias, id));
        }
        "type" => {
            let binary = m.name_of(value)? == "binary";
            let stream = m.stream_mut(stream)?;
            (stream.binary, stream.latin_1) = (binary, binary);
        }
        "encoding" => m.stream_mut(stream)?.latin_1 = is_latin_1(m, value)?,
        "eof_action" => {
            let strict_end = is_strict_end(m, value)?;
            if let Direction::Input(input) = &mut m.stream_mut(stream)?.direction {
                input.strict_end = strict_end;
            }
        }
        _ => {}
    }
    Ok(true)
}

fn seek(m: &mut Machine, [stream, offset, from, position]: [Cell; 4]) -> Outcome {
    let name = m.name_of(from)?;
    let origin = ["bof", "current", "eof"].iter().position(|&it| it == name);
    let origin = origin.ok_or_else(|| domain_error("seek_method", from))?;
    let distance = m.integer(offset)?;
    let refusal = || permission_error("reposition", "stream", stream);
    let Direction::Input(input) = &mut m.stream_mut(stream)?.direction else {
        return Err(refusal());
    };
    let [current, end] = input.file_offsets().ok_or_else(refusal)?;
    let target = ([0, current, end][origin] as i64)
        .checked_add(distance)
        .filter(|&target| usize::try_from(target).is_ok_and(|target| input.seek(target)))
        .ok_or_else(|| domain_error("position", offset))?;
    Ok(m.unify_number(position, &Number::Integer(target)))
}

fn set_position(m: &mut Machine, [stream, position]: [Cell; 2]) -> Outcome {
    m.stream_id(stream)?;
    if position.is_variable() {
        return Err(instantiation_error());
    }
    let name = m.atoms.intern(POSITION);
    let offset = m
        .heap
        .matching(position, name)
        .and_then(|[_, _, _, offset]| m.natural(offset).ok());
    let offset = offset.ok_or_else(|| domain_error("stream_position", position))?;
    if let Direction::Input(input) = &mut m.stream_mut(stream)?.direction
        && input.go_to(offset)
    {
        return Ok(true);
    }
    Err(permission_error("reposition", "stream", stream))
}
