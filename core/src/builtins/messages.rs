//! Putting terms and errors into words, for the libraries that report on a program.

use resolvent_grammar::{Code, Severity};

use super::TextKind;
use crate::term::Atom;
use crate::text::{Names, WriteOptions};

/// The most bytes of a term that a report shows.
const TERM_BYTES: usize = 4000;

builtins! {
    "$term_text(+Term, -Text)" => |m, [term, text]| {
        let written = m.abridged_text(term, &WriteOptions::QUOTED, &mut Names::lettered("_", Vec::new()), TERM_BYTES);
        m.unify_text(text, TextKind::String, &written)
    };
    "$error_words(+Ball, -Text)"
        => |m, [ball, text]| m.unify_text(text, TextKind::String, &m.explain(ball));
    "$explain(+Ball, -Words)"
        => |m, [ball, words]| m.explain_error(ball).map_or(Ok(false), |text| m.unify_text(words, TextKind::String, &text));
    "$report(+Kind, +Text)" => |m, [kind, text]| {
        let severity = if kind == Atom::ERROR.into() { Severity::Error } else { Severity::Warning };
        m.report_as(severity, Code::PrintMessage, m.owned_text(text)?, None);
        Ok(!std::mem::take(&mut m.subsystems.loader.must_halt) || m.schedule("halt", &[Cell::integer(1)]))
    };
}
