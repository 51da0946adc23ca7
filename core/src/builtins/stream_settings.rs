//! Changing how an open stream behaves.

use resolvent_grammar::Encoding;

use super::options::unsupported;
use crate::exception::{Outcome, domain_error, instantiation_error};
use crate::stream::{Buffering, EofAction, Newline, StreamSettings, Unrepresentable};
use crate::subsystems::Machine;
use crate::term::{Cell, Shape};

builtins! {
    "set_stream(+Stream, +Property)"
        "Gives Stream an alias, type, encoding, newline, buffer, buffer_size, eof_action, \
         representation_errors, write_errors, file_name or line_position."
        => set;
}

const MAX_BUFFER_BYTES: usize = 16 << 20;

fn set(m: &mut Machine, [stream, property]: [Cell; 2]) -> Outcome {
    let id = m.stream_id(stream)?;
    if let Some([Some(input), Some(_)]) = m.stream_pair(stream) {
        let input = m.stream_term(input);
        set(m, [input, property])?;
    }
    let unknown = || domain_error("stream_attribute", property);
    let (name, value) = match m.heap.shape(property) {
        Shape::Compound(name, &[value]) => (m.atoms.text(name).to_owned(), m.heap.deref(value)),
        Shape::Variable => return Err(instantiation_error()),
        _ => return Err(unknown()),
    };
    let (mut settings, is_input) = (m.subsystems.streams.open[&id].settings, m.is_input(id));
    match &*name {
        "alias" => {
            let alias = m.atom_of(value)?;
            m.subsystems
                .streams
                .aliases
                .retain(|&(other, _)| other != alias);
            m.subsystems.streams.aliases.push((alias, id));
        }
        "encoding" if m.name_of(value)? == "bom" => return Ok(is_input && m.take_bom(id)?),
        "encoding" => {
            settings.encoding = m.encoding(value)?;
            settings.binary = settings.encoding == Encoding::Octet;
        }
        "type" => {
            apply_setting(m, &mut settings, is_input, &name, value)?;
            if settings.binary {
                settings.encoding = Encoding::Octet;
            } else if settings.encoding == Encoding::Octet {
                settings.encoding = m.subsystems.streams.default_encoding;
            }
        }
        "file_name" => m.stream_mut(stream)?.file_name = Some(m.owned_text(value)?),
        "line_position" => {
            m.stream_progress(id)?;
            m.stream_mut(stream)?.progress.column = m.natural(value)?.min(u32::MAX as usize);
        }
        _ if apply_setting(m, &mut settings, is_input, &name, value)? => {}
        _ => return Err(unknown()),
    }
    if settings.buffering != m.subsystems.streams.open[&id].settings.buffering {
        m.flush_stream(id)?;
    }
    m.stream_mut(stream)?.change_settings(settings);
    Ok(true)
}

/// Applies an option that `open/4` and `set_stream/2` have in common. Gives false if the name is
/// not one of those.
pub(super) fn apply_setting(
    m: &mut Machine,
    settings: &mut StreamSettings,
    is_input: bool,
    name: &str,
    value: Cell,
) -> Outcome {
    match name {
        "type" => {
            settings.binary = m.choice(value, "type", &[("text", false), ("binary", true)])?
        }
        "newline" => {
            settings.newline = m.choice(value, "newline", Newline::NAMES)?;
            if settings.newline == Newline::Detect && !is_input {
                return Err(domain_error("newline", value).because("detect is only for input"));
            }
        }
        "buffer" => settings.buffering = m.choice(value, "buffer", Buffering::NAMES)?,
        "buffer_size" => {
            settings.buffer_size = m.natural(value)?;
            if !(1..=MAX_BUFFER_BYTES).contains(&settings.buffer_size) {
                return Err(domain_error("buffer_size", value));
            }
        }
        "eof_action" => settings.eof_action = m.choice(value, "eof_action", EofAction::NAMES)?,
        "representation_errors" => {
            settings.unrepresentable =
                m.choice(value, "representation_errors", Unrepresentable::NAMES)?
        }
        "write_errors" => {
            settings.ignores_write_errors =
                m.choice(value, "write_errors", &[("error", false), ("ignore", true)])?
        }
        "record_position" => settings.records_position = m.boolean(value)?,
        "tty" => settings.is_terminal = m.boolean(value)?,
        // Each of these options accepts only the value that describes what every stream does.
        "close_on_abort" if !m.boolean(value)? => {}
        "close_on_exec" if m.boolean(value)? => {}
        "locale" if m.name_of(value)? == "default" => {}
        "timeout" if matches!(m.name_of(value), Ok("infinite" | "inf")) => {}
        "close_on_abort" | "close_on_exec" | "locale" | "timeout" => {
            return Err(unsupported(m, "stream_option", name, value));
        }
        _ => return Ok(false),
    }
    Ok(true)
}
