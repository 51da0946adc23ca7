//! Reading terms, from streams and from text.

use resolvent_grammar::{Clause, Notation, Reader, Severity, Span, SyntaxError};

use super::TextKind;
use super::read_options::{Detail, Found, OnError, ReadOptions};
use crate::exception::{Outcome, mismatch, syntax_error};
use crate::program::strip_module;
use crate::stream::{Progress, StreamId};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};
use crate::text::{Parsed, WriteOptions};

builtins! {
    "read(-Term)"
        "Reads a term that ends in a period, or end_of_file."
        => |m, [term]| read(m, None, term, Cell::NIL);
    "read(+Stream, -Term)"
        "Reads a term from Stream."
        => |m, [stream, term]| read(m, Some(stream), term, Cell::NIL);
    "read_term(-Term, +Options)"
        "Like read/1, with options such as variable_names, singletons, term_position, \
         subterm_positions, comments, module, double_quotes and syntax_errors."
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
    "term_string(?Term, ?String, :Options)"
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

fn read(m: &mut Machine, stream: Option<Cell>, term: Cell, options: Cell) -> Outcome {
    let id = m.input_id(stream)?;
    let options = ReadOptions::of(m, options)?;
    loop {
        match next_term(m, id, stream, &options)? {
            Ok(found) => return options.deliver(m, &found, term),
            Err(error) => handle_syntax_error(m, error, options.on_error)?,
        }
        if options.on_error != OnError::WarnAndGoOn {
            return Ok(false);
        }
    }
}

fn handle_syntax_error(m: &mut Machine, error: SyntaxError, on_error: OnError) -> Outcome<()> {
    match on_error {
        OnError::Raise => return Err(syntax_error(error.message)),
        OnError::FailQuietly => {}
        _ => m.report_as(
            Severity::Warning,
            error.kind.code(),
            error.message,
            m.running_goal(),
        ),
    }
    Ok(())
}

fn next_term(
    m: &mut Machine,
    id: StreamId,
    stream: Option<Cell>,
    options: &ReadOptions,
) -> Outcome<Result<Found, SyntaxError>> {
    let origin = match options.wants_places() {
        true => m.reading_from(id, stream, |reading| reading.progress())?,
        false => Progress::default(),
    };
    // The text is lent out while the term is built, and more is fetched for as long as it is incomplete.
    let mut can_refill = true;
    loop {
        let (text, position) = m.reading_from(id, stream, |reading| {
            while can_refill && !may_hold_end(reading.lookahead()) {
                can_refill = reading.look_further()?;
            }
            Ok(reading.lend_lookahead())
        })?;
        let mut reader = Reader::at(&text, position);
        let clause = reader.next_clause(&options.syntax).transpose();
        let (start, is_whole) = match &clause {
            Ok(Some(clause)) => (clause.span().start, reader.offset() < text.len()),
            Ok(None) => (text.len(), false),
            Err(error) => (position, !error.at_end_of_text && text.ends_with('\n')),
        };
        if can_refill && !is_whole {
            can_refill = m.reading_from(id, stream, |reading| {
                reading.return_lookahead(text);
                reading.look_further()
            })?;
            continue;
        }
        let (end, is_at_end) = (reader.offset().max(start), matches!(clause, Ok(None)));
        let comments = wanted_comments(&text, &reader, options);
        let mut found = clause.map(|clause| {
            let base = || origin.characters + text[position..start].chars().count();
            build(m, clause.as_ref(), (&text, &comments), base, options)
        });
        m.reading_from(id, stream, |reading| {
            reading.return_lookahead(text);
            let mut done = position;
            if let Ok(found) = &mut found
                && options.wants_places()
            {
                for (offset, place) in places_of(found, start, &comments) {
                    reading.pass_lookahead(offset - std::mem::replace(&mut done, offset))?;
                    *place = reading.counted();
                }
            }
            reading.pass_lookahead(end - done)?;
            reading.input.past_end = is_at_end;
            Ok(())
        })?;
        return Ok(found);
    }
}

/// Whether a clause could end in the text. This is far quicker than reading it to find out.
fn may_hold_end(text: &str) -> bool {
    let goes_on = |next: char| next.is_ascii_graphic() && next != '%';
    memchr::memchr_iter(b'.', text.as_bytes())
        .any(|at| text[at + 1..].starts_with(|next| !goes_on(next)))
}

/// The comments that have been passed, if an option asks for them. Line comments that follow each
/// other at the margin count as one.
fn wanted_comments(text: &str, reader: &Reader<'_>, options: &ReadOptions) -> Vec<Span> {
    let mut merged: Vec<Span> = Vec::new();
    let is_line = |span: Span| text[span.range()].starts_with('%');
    for &span in reader
        .comments()
        .iter()
        .filter(|_| options.wants(Detail::Comments))
    {
        match merged.last_mut() {
            Some(last)
                if is_line(*last)
                    && is_line(span)
                    && matches!(&text[last.end..span.start], "\n" | "\r\n") =>
            {
                last.end = span.end
            }
            _ => merged.push(span),
        }
    }
    merged
}

/// Builds the term of a clause, with what the options ask about it. `base` counts the characters
/// before the clause. The caller must still set the stream positions in the result.
fn build(
    m: &mut Machine,
    clause: Option<&Clause<'_>>,
    (text, comments): (&str, &[Span]),
    base: impl FnOnce() -> usize,
    options: &ReadOptions,
) -> Found {
    let comment = |span: &Span| (Progress::default(), text[span.range()].to_owned());
    let (parsed, subterm_positions) = match clause {
        None => (Parsed::end_of_file(), None),
        Some(clause) if options.wants(Detail::SubtermPositions) => {
            let (parsed, nodes) = m.build_nodes(clause, options.flags);
            (
                parsed,
                Some(m.subterm_positions(clause, &nodes, text, options.flags, base())),
            )
        }
        Some(clause) => (m.build_term(clause, options.flags), None),
    };
    Found {
        parsed,
        has_quotations: clause.is_some_and(|it| it.uses(Notation::Quotation)),
        start: Progress::default(),
        subterm_positions,
        comments: comments.iter().map(comment).collect(),
    }
}

/// The places of the term and of its comments, each with its offset, in the order of the text.
fn places_of<'f>(
    found: &'f mut Found,
    start: usize,
    comments: &[Span],
) -> impl Iterator<Item = (usize, &'f mut Progress)> {
    let leading = comments.partition_point(|comment| comment.start < start);
    let (before, inside) = found.comments.split_at_mut(leading);
    let places = (before.iter_mut().map(|it| &mut it.0))
        .chain([&mut found.start])
        .chain(inside.iter_mut().map(|it| &mut it.0));
    let offsets = (comments[..leading].iter().map(|it| it.start))
        .chain([start])
        .chain(comments[leading..].iter().map(|it| it.start));
    offsets.zip(places)
}

/// Reads the first term of the text, whose period may be left out if it is the only one.
fn read_text(m: &mut Machine, [text, term, options]: [Cell; 3]) -> Outcome {
    let options = ReadOptions::of(m, options)?;
    let text = m
        .atomic_text(text)
        .or_else(|| m.text(text).ok())
        .ok_or_else(|| mismatch("text", text))?
        .into_owned();
    let mut reader = Reader::new(&text);
    let clause = match reader.next_term(&options.syntax).transpose() {
        Ok(clause) => clause,
        Err(error) => return handle_syntax_error(m, error, options.on_error).map(|()| false),
    };
    let start = clause.as_ref().map_or(text.len(), |it| it.span().start);
    let comments = wanted_comments(&text, &reader, &options);
    let base = || text[..start].chars().count();
    let mut found = build(m, clause.as_ref(), (&text, &comments), base, &options);
    if options.wants_places() {
        let mut done = Progress::default();
        for (offset, place) in places_of(&mut found, start, &comments) {
            done.pass(&text[done.bytes..offset]);
            done.bytes = offset;
            *place = done;
        }
    }
    options.deliver(m, &found, term)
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
    let (module, options) = strip_module(&m.heap, Atom::USER, options);
    if !string.is_variable() {
        return read_text(m, [string, term, options]);
    }
    let quoted = m.term("quoted", &[Cell::TRUE]);
    let given = m.option_items(options)?;
    let options = m.heap.list([quoted].into_iter().chain(given));
    let request = m.write_request(options)?;
    if request.hooks(m, term, module, options).is_none() {
        return m.unify_text(string, TextKind::String, &request.text(m, term, None)?);
    }
    let goal = m.write_term_goal(term, module, options);
    let sink = m.term("string", &[string]);
    Ok(m.schedule("with_output_to", &[sink, goal]))
}
