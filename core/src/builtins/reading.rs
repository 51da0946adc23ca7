//! Reading terms, from streams and from text.

use std::rc::Rc;

use resolvent_grammar::{Operators, Reader, SyntaxError, SyntaxFlags, parse_term};

use super::TextKind;
use crate::exception::{Outcome, domain_error, mismatch, syntax_error};
use crate::machine::Machine;
use crate::outcome::Severity;
use crate::term::Cell;
use crate::text::{Parsed, WriteOptions};

builtins! {
    "read(-Term)"
        "Reads a term that ends in a period, or end_of_file."
        => |m, [term]| read(m, None, term, Cell::NIL);
    "read(+Stream, -Term)"
        "Reads a term from Stream."
        => |m, [stream, term]| read(m, Some(stream), term, Cell::NIL);
    "read_term(-Term, +Options)"
        "Like read/1, with the options variables, variable_names, singletons, term_position, \
         double_quotes and syntax_errors."
        => |m, [term, options]| read(m, None, term, options);
    "read_term(+Stream, -Term, +Options)"
        "Like read_term/2, from Stream."
        => |m, [stream, term, options]| read(m, Some(stream), term, options);
    "term_to_atom(?Term, ?Atom)"
        "Atom is the text of Term. Reads Atom if it is bound."
        => |m, terms| term_text(m, terms, TextKind::Atom);
    "term_string(?Term, ?String)"
        "String is the text of Term. Reads String if it is bound."
        => |m, terms| term_text(m, terms, TextKind::String);
    "term_string(?Term, ?String, +Options)"
        "Like term_string/2, with the options of read_term/2 or write_term/2."
        => term_string;
    "atom_to_term(+Text, -Term, -Names)"
        "Reads Term from Text. Names lists its variables as Name=Variable."
        => |m, [text, term, names]| {
        let option = m.term("variable_names", &[names]);
        let options = m.heap.list([option]);
        read_text(m, [text, term, options])
    };
    "read_term_from_atom(+Text, -Term, +Options)" "Like read_term/2, from Text." => read_text;
}

#[derive(Clone, Copy, PartialEq)]
enum OnError {
    Raise,
    FailQuietly,
    WarnAndFail,
    WarnAndGoOn,
}

#[derive(Clone, Copy)]
enum Detail {
    Variables,
    Names,
    Singletons,
}

struct ReadOptions {
    syntax: Rc<Operators>,
    flags: SyntaxFlags,
    on_error: OnError,
    details: Vec<(Detail, Cell)>,
    position: Option<Cell>,
}

fn read_options(m: &Machine, list: Cell) -> Outcome<ReadOptions> {
    let syntax = m.syntax_of(m.source_module());
    let mut options = ReadOptions {
        flags: syntax.flags,
        syntax,
        on_error: OnError::Raise,
        details: Vec::new(),
        position: None,
    };
    m.apply_options(list, "read_option", |name, value| {
        match name {
            "variables" => options.details.push((Detail::Variables, value)),
            "variable_names" => options.details.push((Detail::Names, value)),
            "singletons" => options.details.push((Detail::Singletons, value)),
            "term_position" => options.position = Some(value),
            "double_quotes" => {
                options.flags.double_quotes = TextKind::named(m.name_of(value)?)
                    .ok_or_else(|| domain_error("double_quotes", value))?
            }
            "syntax_errors" => {
                options.on_error = match m.name_of(value)? {
                    "error" => OnError::Raise,
                    "quiet" => OnError::FailQuietly,
                    "fail" => OnError::WarnAndFail,
                    "dec10" => OnError::WarnAndGoOn,
                    _ => return Err(domain_error("syntax_errors", value)),
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    })?;
    Ok(options)
}

fn read(m: &mut Machine, stream: Option<Cell>, term: Cell, options: Cell) -> Outcome {
    m.input_id(stream)?;
    let options = read_options(m, options)?;
    loop {
        match next_term(m, stream, &options)? {
            Ok((parsed, start)) => {
                let is_placed = options
                    .position
                    .is_none_or(|position| m.unify(position, start));
                return Ok(is_placed && deliver(m, &parsed, term, &options));
            }
            Err(error) => complain(m, error, options.on_error)?,
        }
        if options.on_error != OnError::WarnAndGoOn {
            return Ok(false);
        }
    }
}

fn complain(m: &mut Machine, error: SyntaxError, on_error: OnError) -> Outcome<()> {
    match on_error {
        OnError::Raise => return Err(syntax_error(error.message)),
        OnError::FailQuietly => {}
        _ => m.report(
            Severity::Warning,
            error.kind.code(),
            error.message,
            m.running_goal(),
        ),
    }
    Ok(())
}

/// Also gives the position at which the term starts, if the options ask for it.
fn next_term(
    m: &mut Machine,
    stream: Option<Cell>,
    options: &ReadOptions,
) -> Outcome<Result<(Parsed, Cell), SyntaxError>> {
    // The text is lent out while the term is built, and more is fetched for as long as it is incomplete.
    let mut can_refill = true;
    loop {
        let (text, position) = m.reading(stream, |input, _| {
            Ok((std::mem::take(&mut input.text), input.position))
        })?;
        let mut reader = Reader::at(&text, position);
        let clause = reader.next_clause(&options.syntax);
        let incomplete = can_refill
            && clause
                .as_ref()
                .is_none_or(|clause| clause.as_ref().is_err_and(|error| error.at_end_of_text));
        let (start, end) = match &clause {
            None => (text.len(), text.len()),
            Some(clause) => (
                clause
                    .as_ref()
                    .map_or(position, |clause| clause.span().start),
                reader.offset(),
            ),
        };
        let parsed = clause.map(|clause| clause.map(|clause| m.build_term(&clause, options.flags)));
        m.reading(stream, |input, host| {
            input.text = text;
            if incomplete {
                can_refill = input.refill(host)?;
            } else {
                input.position = start;
            }
            Ok(())
        })?;
        if incomplete {
            continue;
        }
        let start = match options.position {
            Some(_) => {
                let stream = m.stream_term(m.input_id(stream)?);
                m.position_term(stream)?
            }
            None => Cell::NIL,
        };
        m.reading(stream, |input, _| {
            (input.position, input.past_end) = (end, parsed.is_none());
            Ok(())
        })?;
        return Ok(parsed
            .unwrap_or(Ok(Parsed::end_of_file()))
            .map(|parsed| (parsed, start)));
    }
}

fn deliver(m: &mut Machine, parsed: &Parsed, term: Cell, options: &ReadOptions) -> bool {
    let delivers = |&(detail, value): &(Detail, Cell)| {
        let items = match detail {
            Detail::Variables => m.heap.variables(parsed.term),
            Detail::Names => equations(m, parsed, false),
            Detail::Singletons => equations(m, parsed, true),
        };
        m.unify_list(value, items)
    };
    options.details.iter().all(delivers) && m.unify(term, parsed.term)
}

fn equations(m: &mut Machine, parsed: &Parsed, only_singletons: bool) -> Vec<Cell> {
    let wanted = parsed
        .variables
        .iter()
        .filter(|variable| !(only_singletons && variable.repeated));
    wanted.map(|variable| m.equation(variable)).collect()
}

/// Reads the first term of the text, whose period may be left out if it is the only one.
fn read_text(m: &mut Machine, [text, term, options]: [Cell; 3]) -> Outcome {
    let options = read_options(m, options)?;
    let text = m
        .atomic_text(text)
        .or_else(|| m.text(text).ok())
        .ok_or_else(|| mismatch("text", text))?
        .into_owned();
    let parsed = match parse_term(&text, &options.syntax) {
        Ok(clause) => m.build_term(&clause, options.flags),
        Err(error) => match Reader::new(&text).next_clause(&options.syntax) {
            None => Parsed::end_of_file(),
            Some(Ok(clause)) => m.build_term(&clause, options.flags),
            Some(Err(_)) => return complain(m, error, options.on_error).map(|()| false),
        },
    };
    Ok(deliver(m, &parsed, term, &options))
}

fn term_text(m: &mut Machine, [term, text]: [Cell; 2], kind: TextKind) -> Outcome {
    if !text.is_variable() {
        return read_text(m, [text, term, Cell::NIL]);
    }
    let options = WriteOptions {
        number_variables: false,
        ..WriteOptions::QUOTED
    };
    m.unify_text(text, kind, &m.term_text(term, &options)?)
}

fn term_string(m: &mut Machine, [term, string, options]: [Cell; 3]) -> Outcome {
    if !string.is_variable() {
        return read_text(m, [string, term, options]);
    }
    let quoted = m.term("quoted", &[Cell::TRUE]);
    let options = m.heap.cons(quoted, options);
    m.unify_text(
        string,
        TextKind::String,
        &m.text_with_options(term, options)?,
    )
}
