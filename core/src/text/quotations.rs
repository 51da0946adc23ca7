//! Handing the quasi-quotations of a term to `library(quasi_quotations)`.
//!
//! The reader leaves each as `'$quasi_quotation'(Syntax, Text)`. Its parser is Prolog code, so the
//! term is finished by a goal.

use super::Parsed;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

impl Machine {
    /// The goal that unifies `result` with the term whose quotations have been parsed, by the
    /// syntaxes that `module` sees.
    pub(crate) fn parse_quotations_goal(
        &mut self,
        module: Atom,
        parsed: &Parsed,
        result: Cell,
    ) -> Cell {
        self.quotations_goal("$parse_quotations", module.into(), parsed, result)
    }

    /// The goal that unifies `result` with the term that has a variable for each quotation, and
    /// `list` with the quotations.
    pub(crate) fn list_quotations_goal(
        &mut self,
        list: Cell,
        parsed: &Parsed,
        result: Cell,
    ) -> Cell {
        self.quotations_goal("$list_quotations", list, parsed, result)
    }

    /// The goal that runs a query which has quotations.
    pub(crate) fn quoted_query_goal(&mut self, module: Atom, parsed: &Parsed) -> Cell {
        let [plain, expanded] = [(); 2].map(|()| self.heap.variable());
        let parse = self.parse_quotations_goal(module, parsed, plain);
        let expand = self.term("$expand_dict_goal", &[module.into(), plain, expanded]);
        let rest = self.heap.compound(Atom::COMMA, &[expand, expanded]);
        self.heap.compound(Atom::COMMA, &[parse, rest])
    }

    fn quotations_goal(&mut self, name: &str, first: Cell, parsed: &Parsed, result: Cell) -> Cell {
        let names: Vec<Cell> = parsed
            .variables
            .iter()
            .map(|it| self.equation(it))
            .collect();
        let names = self.heap.list(names);
        let goal = self.term(name, &[first, parsed.term, names, result]);
        let library = self.library_module("quasi_quotations");
        self.heap.compound(Atom::COLON, &[library.into(), goal])
    }
}
