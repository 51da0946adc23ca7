//! The options of `read_term/2`, and giving back what they ask about.

use std::rc::Rc;

use resolvent_grammar::{Code, Operators, SyntaxFlags};

use super::options::unsupported;
use super::write_options::changed;
use crate::exception::{Outcome, mismatch};
use crate::stream::Progress;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};
use crate::text::Parsed;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum OnError {
    Raise,
    FailQuietly,
    WarnAndFail,
    WarnAndGoOn,
}

const ON_ERROR: &[(&str, OnError)] = &[
    ("error", OnError::Raise),
    ("quiet", OnError::FailQuietly),
    ("fail", OnError::WarnAndFail),
    ("dec10", OnError::WarnAndGoOn),
];

/// What an option asks about the term that is read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Variables,
    Names,
    Singletons,
    Position,
    SubtermPositions,
    Comments,
}

pub(super) struct ReadOptions {
    pub(super) syntax: Rc<Operators>,
    /// The flags for building the term. They may differ from those of `syntax` in what a quoted
    /// text stands for, which the reader need not know.
    pub(super) flags: SyntaxFlags,
    pub(super) on_error: OnError,
    module: Atom,
    details: Vec<(Detail, Cell)>,
    /// The list that takes the quasi-quotations, which are then not parsed.
    quotations: Option<Cell>,
    warns_of_singletons: bool,
    /// Whether `@(Template, Substitutions)` stands for a cyclic term.
    reads_cycles: bool,
}

/// A term that has been read. What no option asks about may be left empty.
pub(super) struct Found {
    pub(super) parsed: Parsed,
    pub(super) has_quotations: bool,
    pub(super) start: Progress,
    pub(super) subterm_positions: Option<Cell>,
    pub(super) comments: Vec<(Progress, String)>,
}

impl ReadOptions {
    pub(super) fn of(m: &mut Machine, list: Cell) -> Outcome<ReadOptions> {
        let (mut module, mut on_error) = (m.source_module(), OnError::Raise);
        let (mut details, mut changes) = (Vec::new(), Vec::new());
        let (mut warns_of_singletons, mut reads_cycles) = (false, false);
        let mut quotations = None;
        m.take_options(list, "read_option", |m, name, value| {
            match name {
                "variables" => details.push((Detail::Variables, value)),
                "variable_names" => details.push((Detail::Names, value)),
                "singletons"
                    if !m.subsystems.flags.iso
                        && m.name_of(value).is_ok_and(|it| it == "warning") =>
                {
                    warns_of_singletons = true
                }
                "singletons" => details.push((Detail::Singletons, value)),
                "term_position" => details.push((Detail::Position, value)),
                "subterm_positions" => details.push((Detail::SubtermPositions, value)),
                "comments" => details.push((Detail::Comments, value)),
                "quasi_quotations" => quotations = Some(value),
                "syntax_errors" => on_error = m.choice(value, "syntax_errors", ON_ERROR)?,
                "module" => module = m.atom_of(value)?,
                "double_quotes" | "back_quotes" | "character_escapes" | "var_prefix" => {
                    changes.push(m.syntax_change(name, value)?)
                }
                "backquoted_string" => {
                    let kind = if m.boolean(value)? { "string" } else { "codes" };
                    changes.push(("back_quotes", kind))
                }
                "cycles" => reads_cycles = m.boolean(value)?,
                // Lists are '.'/2, so `.(a,[])` is a list in any case.
                "dotlists" => drop(m.boolean(value)?),
                "process_comment" if !m.boolean(value)? => {}
                "process_comment" => return Err(unsupported(m, "read_option", name, value)),
                _ => return Ok(false),
            }
            Ok(true)
        })?;
        let mut syntax = m.syntax_of(module);
        let flags = changed(syntax.flags, &changes);
        let lexical = |flags: SyntaxFlags| (flags.character_escapes, flags.var_prefix);
        if lexical(flags) != lexical(syntax.flags) {
            Rc::make_mut(&mut syntax).flags = flags;
        }
        Ok(ReadOptions {
            syntax,
            flags,
            on_error,
            module,
            details,
            quotations,
            warns_of_singletons,
            reads_cycles,
        })
    }

    pub(super) fn wants(&self, detail: Detail) -> bool {
        self.details.iter().any(|it| it.0 == detail)
    }

    /// Whether an option asks where in the stream something stands.
    pub(super) fn wants_places(&self) -> bool {
        use Detail::{Comments, Position, SubtermPositions};
        (self.details.iter()).any(|it| matches!(it.0, Position | SubtermPositions | Comments))
    }

    /// Unifies `term` and the options with what was found.
    pub(super) fn deliver(&self, m: &mut Machine, found: &Found, term: Cell) -> Outcome {
        if self.warns_of_singletons {
            warn_of_singletons(m, &found.parsed);
        }
        let mut own = found.parsed.term;
        if self.reads_cycles {
            own = with_cycles(m, own)?;
        }
        let delivers = |&(detail, wanted): &(Detail, Cell)| {
            let value = value_of(m, detail, found);
            m.unify(wanted, value)
        };
        if !self.details.iter().all(delivers) {
            return Ok(false);
        }
        let goal = match (found.has_quotations, self.quotations) {
            (false, list) => {
                return Ok(list.is_none_or(|it| m.unify(it, Cell::NIL)) && m.unify(term, own));
            }
            (true, Some(list)) => m.list_quotations_goal(list, &found.parsed, term),
            (true, None) => m.parse_quotations_goal(self.module, &found.parsed, term),
        };
        Ok(m.schedule("call", &[goal]))
    }
}

fn value_of(m: &mut Machine, detail: Detail, found: &Found) -> Cell {
    let variables = found.parsed.variables.iter();
    let items = match detail {
        Detail::Position => return m.position_term(found.start),
        Detail::SubtermPositions => {
            let here = Cell::count(found.start.characters);
            let at_end = || m.heap.compound(Atom::MINUS, &[here, here]);
            return found.subterm_positions.unwrap_or_else(at_end);
        }
        Detail::Variables => m.heap.variables(found.parsed.term),
        Detail::Names => variables.map(|it| m.equation(it)).collect(),
        Detail::Singletons => variables
            .filter(|it| !it.repeated)
            .map(|it| m.equation(it))
            .collect(),
        Detail::Comments => {
            let pair = |(start, text): &(Progress, String)| {
                let pair = [m.position_term(*start), m.heap.string(text)];
                m.heap.compound(Atom::MINUS, &pair)
            };
            found.comments.iter().map(pair).collect()
        }
    };
    m.heap.list(items)
}

fn warn_of_singletons(m: &mut Machine, parsed: &Parsed) {
    let singletons = parsed.variables.iter().filter(|it| !it.repeated);
    for variable in singletons.filter(|it| !it.name.starts_with('_')) {
        let text = format!(
            "{} occurs only once in the term that was read",
            variable.name
        );
        m.report(Code::Singleton, text, m.running_goal());
    }
}

fn with_cycles(m: &mut Machine, term: Cell) -> Outcome<Cell> {
    let at = m.atoms.intern("@");
    let Some([template, substitutions]) = m.heap.matching(term, at) else {
        return Ok(term);
    };
    for equation in m.list_items(substitutions)? {
        let sides = m.heap.matching(equation, Atom::EQUAL);
        if !sides.is_some_and(|[variable, value]| m.unify(variable, value)) {
            return Err(mismatch("substitution", equation));
        }
    }
    Ok(template)
}
