//! Writing characters and terms.

use crate::exception::{Outcome, mismatch, permission_error};
use crate::machine::Machine;
use crate::stream::StreamId;
use crate::term::{Atom, Cell, Number};
use crate::text::{Names, WriteOptions};

builtins! {
    "nl" "Starts a new line." => |m, []| put(m, None, "\n");
    "nl(+Stream)" "Starts a new line on Stream." => |m, [stream]| put(m, Some(stream), "\n");
    "put_char(+Char)"
        "Writes a character."
        => |m, [c]| put_character(m, None, c, Machine::character);
    "put_char(+Stream, +Char)"
        "Writes a character to Stream."
        => |m, [s, c]| put_character(m, Some(s), c, Machine::character);
    "put_code(+Code)"
        "Writes the character with this code."
        => |m, [c]| put_character(m, None, c, Machine::code);
    "put_code(+Stream, +Code)"
        "Writes the character with this code to Stream."
        => |m, [s, c]| put_character(m, Some(s), c, Machine::code);
    "put_byte(+Byte)" "Writes a byte." => |m, [byte]| put_byte(m, None, byte);
    "put_byte(+Stream, +Byte)"
        "Writes a byte to Stream."
        => |m, [stream, byte]| put_byte(m, Some(stream), byte);
    "tab(+Count)" "Writes Count spaces." => |m, [count]| tab(m, None, count);
    "tab(+Stream, +Count)"
        "Writes Count spaces to Stream."
        => |m, [stream, count]| tab(m, Some(stream), count);
    "flush_output"
        "Shows what has been written so far."
        => |m, []| m.flush_stream(m.streams.output);
    "flush_output(+Stream)"
        "Passes on what has been written to Stream so far."
        => |m, [stream]| m.flush_stream(m.output_id(Some(stream))?);
    "ttyflush"
        "Shows what has been written to the console so far."
        => |m, []| m.flush_stream(StreamId::USER_OUTPUT);
    "write(+Term)"
        "Writes Term without quotes."
        => |m, [term]| write(m, None, term, &WriteOptions::PLAIN);
    "write(+Stream, +Term)"
        "Writes Term to Stream without quotes."
        => |m, [s, term]| write(m, Some(s), term, &WriteOptions::PLAIN);
    "writeln(+Term)" "Writes Term and starts a new line." => |m, [term]| write_line(m, None, term);
    "writeln(+Stream, +Term)"
        "Writes Term to Stream and starts a new line."
        => |m, [stream, term]| write_line(m, Some(stream), term);
    "writeq(+Term)"
        "Writes Term with quotes, so that it reads back."
        => |m, [term]| write(m, None, term, &WriteOptions::QUOTED);
    "writeq(+Stream, +Term)"
        "Writes Term to Stream with quotes."
        => |m, [s, term]| write(m, Some(s), term, &WriteOptions::QUOTED);
    "write_canonical(+Term)"
        "Writes Term with quotes and without operators."
        => |m, [term]| put(m, None, &m.canonical_text(term)?);
    "write_canonical(+Stream, +Term)"
        "Writes Term to Stream with quotes and without operators."
        => |m, [s, term]| put(m, Some(s), &m.canonical_text(term)?);
    "write_term(+Term, +Options)"
        "Writes Term, with the options quoted, ignore_ops, numbervars, portray, max_depth, \
         priority, spacing, variable_names, fullstop and nl."
        => |m, [term, options]| write_term(m, None, term, options);
    "write_term(+Stream, +Term, +Options)"
        "Like write_term/2, to Stream."
        => |m, [stream, term, options]| write_term(m, Some(stream), term, options);
    "print(+Term)"
        "Like writeq/1, but the program's portray/1 may write any part of Term in its own way."
        => |m, [term]| print(m, None, term);
    "print(+Stream, +Term)"
        "Like print/1, to Stream."
        => |m, [stream, term]| print(m, Some(stream), term);
}

fn put_as(m: &mut Machine, stream: Option<Cell>, text: &str, binary: bool) -> Outcome {
    let id = m.output_id(stream)?;
    if m.streams.open[&id].binary != binary && m.flags.iso {
        let culprit = stream.unwrap_or_else(|| m.stream_term(id));
        return Err(permission_error(
            "output",
            if binary {
                "text_stream"
            } else {
                "binary_stream"
            },
            culprit,
        ));
    }
    m.write_text(id, text)
}

fn put(m: &mut Machine, stream: Option<Cell>, text: &str) -> Outcome {
    put_as(m, stream, text, false)
}

fn put_character(
    m: &mut Machine,
    stream: Option<Cell>,
    term: Cell,
    iso_form: fn(&Machine, Cell) -> Outcome<char>,
) -> Outcome {
    m.output_id(stream)?;
    let character = if m.flags.iso {
        iso_form(m, term)
    } else {
        m.any_character(term)
    };
    put(m, stream, character?.encode_utf8(&mut [0; 4]))
}

fn put_byte(m: &mut Machine, stream: Option<Cell>, byte: Cell) -> Outcome {
    m.output_id(stream)?;
    put_as(
        m,
        stream,
        char::from(m.byte(byte)?).encode_utf8(&mut [0; 4]),
        true,
    )
}

fn tab(m: &mut Machine, stream: Option<Cell>, count: Cell) -> Outcome {
    let Number::Integer(count) = m.evaluate(count)? else {
        return Err(mismatch("integer", count));
    };
    let count = count.max(0) as usize;
    m.check_room(count)?;
    put(m, stream, &" ".repeat(count))
}

fn write(m: &mut Machine, stream: Option<Cell>, term: Cell, options: &WriteOptions) -> Outcome {
    put(m, stream, &m.term_text(term, options)?)
}

fn write_line(m: &mut Machine, stream: Option<Cell>, term: Cell) -> Outcome {
    put(
        m,
        stream,
        &(m.term_text(term, &WriteOptions::PLAIN)? + "\n"),
    )
}

fn print(m: &mut Machine, stream: Option<Cell>, term: Cell) -> Outcome {
    if let Some(options) = m.stored_flag("print_write_options") {
        return write_term(m, stream, term, options);
    }
    if !m.has_portray() {
        return write(m, stream, term, &WriteOptions::QUOTED);
    }
    let options = ["portray", "numbervars", "quoted"].map(|name| m.term(name, &[Cell::TRUE]));
    let options = m.heap.list(options);
    write_term(m, stream, term, options)
}

fn write_term(m: &mut Machine, stream: Option<Cell>, term: Cell, options: Cell) -> Outcome {
    let id = m.output_id(stream)?;
    let portray = m
        .options(options, "write_option")?
        .into_iter()
        .rfind(|(name, _)| name == "portray");
    if portray.is_some_and(|(_, wanted)| wanted == Cell::TRUE) && m.has_portray() {
        let stream = m.stream_term(id);
        return Ok(m.schedule("$write_portrayed", &[stream, term, options]));
    }
    put(m, stream, &m.text_with_options(term, options)?)
}

impl Machine {
    pub(super) fn has_portray(&mut self) -> bool {
        let functor = Cell::functor(self.atoms.intern("portray"), 1);
        self.program.local(Atom::USER, functor).is_some()
    }

    fn name_variables(&self, equations: Cell, names: &mut Names) -> Outcome<()> {
        for equation in self.list_items(equations)? {
            let [name, variable] = self
                .heap
                .matching(equation, Atom::EQUAL)
                .ok_or_else(|| mismatch("variable_name", equation))?;
            let name = self.name_of(name)?;
            if variable.is_variable() {
                names.suggest(variable, name);
            }
        }
        Ok(())
    }

    /// The text that `write_term/2` writes.
    pub(super) fn text_with_options(&self, term: Cell, list: Cell) -> Outcome<String> {
        let mut options = WriteOptions {
            number_variables: false,
            ..WriteOptions::PLAIN
        };
        let (mut names, mut full_stop, mut new_line) = (Names::default(), false, false);
        self.apply_options(list, "write_option", |name, value| {
            match name {
                "quoted" => options.quoted = self.boolean(value)?,
                "ignore_ops" => options.ignore_operators = self.boolean(value)?,
                "no_lists" | "dotlists" => options.dotted_lists = self.boolean(value)?,
                "numbervars" => options.number_variables = self.boolean(value)?,
                "max_depth" => {
                    options.max_depth = Some(self.natural(value)?).filter(|&depth| depth > 0)
                }
                "priority" => options.priority = self.natural(value)?.min(1200) as u16,
                "spacing" => options.spaced = self.name_of(value)? == "next_argument",
                "fullstop" => full_stop = self.boolean(value)?,
                "nl" => new_line = self.boolean(value)?,
                "variable_names" => self.name_variables(value, &mut names)?,
                "portray" | "cycles" => drop(self.boolean(value)?),
                _ => return Ok(false),
            }
            Ok(true)
        })?;
        let mut text = self.named_term_text(term, &options, &mut names)?;
        if full_stop {
            text += if text.ends_with(resolvent_grammar::is_symbol_char) {
                " ."
            } else {
                "."
            };
        }
        text += if new_line {
            "\n"
        } else if full_stop {
            " "
        } else {
            ""
        };
        Ok(text)
    }
}
