//! Reading and comparing the answers that a file has recorded under its queries.

use resolvent_grammar::{Node, SyntaxFlags, parse_term};

use super::Engine;
use crate::exception::{Outcome, syntax_error};
use crate::outcome::Stop;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};
use crate::text::Parsed;

/// Answers as a top level prints them, taken apart.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordedAnswers {
    /// The text of each answer. The list is empty for `false`.
    pub answers: Vec<String>,
    /// Whether the answers end in `; ...`.
    pub is_open: bool,
}

impl Engine {
    /// Reads answers such as `X = 1 ; X = 2.`, with the operators of the program.
    pub fn read_answers(&mut self, text: &str) -> Result<RecordedAnswers, Stop> {
        let machine = &mut *self.machine;
        machine.roll_back();
        let clause = parse_term(text, &machine.syntax_of(machine.subsystems.query_module))
            .map_err(|error| machine.stop_for(syntax_error(error.message)))?;
        let (mut parts, mut last) = (Vec::new(), clause.root());
        while let Node::Compound {
            name: ";",
            arguments: &[first, rest],
        } = clause.node(last)
        {
            parts.push(first);
            last = rest;
        }
        let is_open = matches!(clause.node(last), Node::Atom("..."));
        if !is_open && !matches!(clause.node(last), Node::Atom("false")) {
            parts.push(last);
        }
        let answers = parts
            .into_iter()
            .map(|part| text[clause.node_span(part).range()].to_owned())
            .collect();
        Ok(RecordedAnswers { answers, is_open })
    }

    /// Whether two answers to `query` are the same terms, up to the names of fresh variables.
    pub fn same_answer(&mut self, query: &str, answers: [&str; 2]) -> Result<bool, Stop> {
        let machine = &mut *self.machine;
        machine.roll_back();
        let module = machine.library_module("recorded_answers");
        let sides = answers
            .into_iter()
            .map(|answer| machine.answer_term(query, answer))
            .collect::<Outcome<Vec<_>>>()
            .map_err(|exception| machine.stop_for(exception))?;
        let goal = machine.term("same_answer", &sides);
        machine.start(module, goal, Cell::NIL);
        machine.solve()
    }
}

impl Machine {
    /// Builds `Variables-Answer`, with the variables that answers to the query show.
    fn answer_term(&mut self, query: &str, answer: &str) -> Outcome<Cell> {
        let syntax = self.syntax_of(self.subsystems.query_module);
        let mut read = |text| -> Outcome<Parsed> {
            let clause = parse_term(text, &syntax).map_err(|error| syntax_error(error.message))?;
            Ok(self.build_term(&clause, SyntaxFlags::default()))
        };
        let (query, answer) = (read(query)?, read(answer)?);
        let shown = query
            .variables
            .iter()
            .filter(|variable| !variable.name.starts_with('_'))
            .map(|variable| {
                let named = answer.variables.iter().find(|it| it.name == variable.name);
                named.unwrap_or(variable).cell
            });
        let shown = self.heap.list(shown);
        Ok(self.heap.compound(Atom::MINUS, &[shown, answer.term]))
    }
}
