//! Writing characters and terms.

use crate::exception::{Outcome, domain_error, mismatch, permission_error};
use crate::machine::Machine;
use crate::stream::StreamId;
use crate::term::{Atom, Cell, Number};
use crate::text::{Names, WriteOptions};

builtins! {
    "nl" "Starts a new line." => |m, []| put(m, None, "\n");
    "nl(+Stream)" "Starts a new line on Stream." => |m, [stream]| put(m, Some(stream), "\n");
    "put_char(+Char)" "Writes a character." => |m, [c]| put(m, None, &m.character(c)?.to_string());
    "put_char(+Stream, +Char)" "Writes a character to Stream." => |m, [s, c]| put(m, Some(s), &m.character(c)?.to_string());
    "put_code(+Code)" "Writes the character with this code." => |m, [c]| put(m, None, &m.code(c)?.to_string());
    "put_code(+Stream, +Code)" "Writes the character with this code to Stream." => |m, [s, c]| put(m, Some(s), &m.code(c)?.to_string());
    "put_byte(+Byte)" "Writes a byte." => |m, [byte]| put_byte(m, None, byte);
    "put_byte(+Stream, +Byte)" "Writes a byte to Stream." => |m, [stream, byte]| put_byte(m, Some(stream), byte);
    "tab(+Count)" "Writes Count spaces." => |m, [count]| tab(m, None, count);
    "tab(+Stream, +Count)" "Writes Count spaces to Stream." => |m, [stream, count]| tab(m, Some(stream), count);
    "flush_output" "Shows what has been written so far." => |m, []| m.flush_stream(m.streams.output);
    "flush_output(+Stream)" "Passes on what has been written to Stream so far." => |m, [stream]| m.flush_stream(m.output_id(Some(stream))?);
    "ttyflush" "Shows what has been written to the console so far." => |m, []| m.flush_stream(StreamId::USER_OUTPUT);
    "write(+Term)" "Writes Term without quotes." => |m, [term]| write(m, None, term, &WriteOptions::PLAIN);
    "write(+Stream, +Term)" "Writes Term to Stream without quotes." => |m, [s, term]| write(m, Some(s), term, &WriteOptions::PLAIN);
    "writeln(+Term)" "Writes Term and starts a new line." => |m, [term]| write_line(m, None, term);
    "writeln(+Stream, +Term)" "Writes Term to Stream and starts a new line." => |m, [stream, term]| write_line(m, Some(stream), term);
    "writeq(+Term)" "Writes Term with quotes, so that it reads back." => |m, [term]| write(m, None, term, &WriteOptions::QUOTED);
    "writeq(+Stream, +Term)" "Writes Term to Stream with quotes." => |m, [s, term]| write(m, Some(s), term, &WriteOptions::QUOTED);
    "write_canonical(+Term)" "Writes Term with quotes and without operators." => |m, [term]| put(m, None, &m.canonical_text(term)?);
    "write_canonical(+Stream, +Term)" "Writes Term to Stream with quotes and without operators." => |m, [s, term]| put(m, Some(s), &m.canonical_text(term)?);
    "write_term(+Term, +Options)"
        "Writes Term, with the options quoted, ignore_ops, numbervars, max_depth, priority, spacing, variable_names, fullstop and nl."
        => |m, [term, options]| put(m, None, &m.text_with_options(term, options)?);
    "write_term(+Stream, +Term, +Options)" "Like write_term/2, to Stream." => |m, [stream, term, options]| put(m, Some(stream), &m.text_with_options(term, options)?);
}

fn put_as(m: &mut Machine, stream: Option<Cell>, text: &str, binary: bool) -> Outcome {
    let id = m.output_id(stream)?;
    if m.streams.open[&id].binary != binary && id > StreamId::USER_ERROR {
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

fn put_byte(m: &mut Machine, stream: Option<Cell>, byte: Cell) -> Outcome {
    let byte = byte
        .as_integer()
        .and_then(|byte| u8::try_from(byte).ok())
        .ok_or_else(|| mismatch("byte", byte))?;
    put_as(m, stream, &char::from(byte).to_string(), true)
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

impl Machine {
    /// The text that `write_term/2` writes.
    pub(super) fn text_with_options(&self, term: Cell, list: Cell) -> Outcome<String> {
        let mut options = WriteOptions {
            number_variables: false,
            ..WriteOptions::PLAIN
        };
        let (mut names, mut full_stop, mut new_line) = (Names::default(), false, false);
        for (option, value) in self.options(list, "write_option")? {
            match &*option {
                "quoted" => options.quoted = self.boolean(value)?,
                "ignore_ops" => options.ignore_operators = self.boolean(value)?,
                "numbervars" => options.number_variables = self.boolean(value)?,
                "max_depth" => {
                    options.max_depth = Some(self.natural(value)?).filter(|&depth| depth > 0)
                }
                "priority" => options.priority = self.natural(value)?.min(1200) as u16,
                "spacing" => options.spaced = self.name_of(value)? == "next_argument",
                "fullstop" => full_stop = self.boolean(value)?,
                "nl" => new_line = self.boolean(value)?,
                "variable_names" => {
                    for equation in self.list_items(value)? {
                        let [name, variable] = self
                            .heap
                            .matching(equation, Atom::EQUAL)
                            .ok_or_else(|| domain_error("variable_name", equation))?;
                        if variable.is_variable() {
                            names.suggest(variable, self.name_of(name)?);
                        }
                    }
                }
                _ => {}
            }
        }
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
