//! The record of the current proof: which clauses it has used, and with what values.
//!
//! With [`crate::Settings::record_proofs`], each clause is compiled with one more goal, which puts the
//! clause's variables on a list. The list lives on the heap, so backtracking takes failed attempts off
//! it, and at an answer the variables have their final values.

use crate::builtins::builtins;
use crate::exception::Outcome;
use crate::machine::{Machine, Root};
use crate::outcome::{Binding, ClauseUse, Proof};
use crate::program::Clause;
use crate::source::Site;
use crate::term::{Atom, Cell};
use crate::text::{NamedVariable, Names, WriteOptions};

/// The record keeps terms alive that would otherwise be garbage, so it is bounded.
const MAX_USES: usize = 2000;
const VALUE_BYTES: usize = 240;

builtins! {
    "$record_use(+Clause, +Variables)" => record_use;
    "$pause_record(-Room)" => |m, [room]| {
        let own = m.root(Root::ProofRoom);
        m.set_proof_room(Cell::NIL);
        Ok(m.unify(room, own))
    };
    "$resume_record(+Room)" => |m, [room]| { m.set_proof_room(room); Ok(true) };
}

pub(crate) struct RecordedClause {
    site: Site,
    names: Vec<String>,
}

/// The room is the number of uses that still fit, -1 once one did not, or `[]` while nothing is recorded.
fn record_use(m: &mut Machine, [clause, variables]: [Cell; 2]) -> Outcome {
    if let Some(room @ 0..) = m.root(Root::ProofRoom).as_integer() {
        m.set_root(Root::ProofRoom, Cell::integer(room - 1));
        if room > 0 {
            let entry = m.heap.compound(Atom::MINUS, &[clause, variables]);
            let uses = m.heap.cons(entry, m.root(Root::ProofUses));
            m.set_root(Root::ProofUses, uses);
        }
    }
    Ok(true)
}

impl Machine {
    /// The clause's number in the record and the tuple of its variables, if its uses are to be recorded.
    pub(crate) fn record_clause(
        &mut self,
        site: Site,
        variables: &[NamedVariable],
    ) -> Option<(usize, Cell)> {
        if !self.settings.record_proofs || variables.is_empty() {
            return None;
        }
        self.recorded_clauses.push(RecordedClause {
            site,
            names: variables
                .iter()
                .map(|variable| variable.name.clone())
                .collect(),
        });
        let cells: Vec<Cell> = variables.iter().map(|variable| variable.cell).collect();
        Some((
            self.recorded_clauses.len() - 1,
            self.heap.compound(Atom::TUPLE, &cells),
        ))
    }

    /// The names that go with the tuple of a clause's recorded variables.
    pub(crate) fn variable_names(&self, clause: &Clause) -> &[String] {
        let number = clause.rule.as_ref().and_then(|rule| rule.recorded_as);
        number.map_or(&[], |number| &self.recorded_clauses[number].names)
    }

    /// The tracer, too, keeps out of what is not recorded.
    pub(crate) fn record_is_paused(&self) -> bool {
        self.root(Root::ProofRoom) == Cell::NIL
    }

    pub(crate) fn start_proof_record(&mut self) {
        self.set_proof_room(Cell::count(MAX_USES));
    }

    fn set_proof_room(&mut self, room: Cell) {
        if self.settings.record_proofs || self.tracer.is_some() {
            self.set_root(Root::ProofRoom, room);
        }
    }

    /// With the domains of its variables, as far as there is room.
    fn value_text(&self, value: Cell, names: &mut Names) -> String {
        let mut text = self.abridged_text(value, &WriteOptions::VALUE, names, VALUE_BYTES);
        for (at, variable) in self.constrained_variables(value).into_iter().enumerate() {
            let name = self.abridged_text(variable, &WriteOptions::VALUE, names, VALUE_BYTES);
            let joint = if at == 0 { ", with" } else { "," };
            let remark = format!("{joint} {name} in {}", self.domain_text(variable));
            if text.len() + remark.len() > VALUE_BYTES {
                return if text.ends_with('…') {
                    text
                } else {
                    text + ", …"
                };
            }
            text += &remark;
        }
        text
    }

    pub(crate) fn proof(&self, names: &mut Names) -> Proof {
        let newest_first: Vec<Cell> = self.heap.items(self.root(Root::ProofUses)).collect();
        let mut clause_use = |entry: Cell| {
            let [number, values] = self.heap.matching(entry, Atom::MINUS)?;
            let clause = self.recorded_clauses.get(number.as_integer()? as usize)?;
            let binding = |(name, &value): (&String, &Cell)| Binding {
                name: name.clone(),
                value: self.value_text(value, names),
            };
            let bindings = clause
                .names
                .iter()
                .zip(self.heap.arguments(values))
                .map(binding)
                .collect();
            Some(ClauseUse {
                location: self.sources.location(clause.site)?,
                bindings,
            })
        };
        let uses = newest_first
            .into_iter()
            .rev()
            .filter_map(&mut clause_use)
            .collect();
        Proof {
            uses,
            truncated: self.root(Root::ProofRoom) == Cell::integer(-1),
        }
    }
}
