//! Putting what the reader has read on the heap.

use resolvent_grammar::{Clause, Node, Notation, SyntaxFlags};
use rustc_hash::FxHashMap;

use crate::subsystems::Machine;
use crate::term::{Atom, Atoms, Cell};

/// This few variables are searched faster than they are hashed.
const SCANNED_VARIABLES: usize = 8;

pub(crate) struct Parsed {
    pub(crate) term: Cell,
    /// The named variables, in the order of their first occurrence.
    pub(crate) variables: Vec<NamedVariable>,
}

pub(crate) struct NamedVariable {
    pub(crate) name: String,
    pub(crate) cell: Cell,
    pub(crate) repeated: bool,
}

impl Parsed {
    pub(crate) fn end_of_file() -> Parsed {
        Parsed {
            term: Atom::END_OF_FILE.into(),
            variables: Vec::new(),
        }
    }
}

impl Machine {
    /// Builds the term `Name = Variable`.
    pub(crate) fn equation(&mut self, variable: &NamedVariable) -> Cell {
        let name = self.atom(&variable.name);
        self.heap.compound(Atom::EQUAL, &[name, variable.cell])
    }

    pub(crate) fn build_term(&mut self, clause: &Clause<'_>, flags: SyntaxFlags) -> Parsed {
        self.build_with(clause, flags, Atoms::intern, None)
    }

    /// Like [`Machine::build_term`], and also gives the term of each node.
    pub(crate) fn build_nodes(
        &mut self,
        clause: &Clause<'_>,
        flags: SyntaxFlags,
    ) -> (Parsed, Vec<Cell>) {
        let mut nodes = Vec::new();
        (
            self.build_with(clause, flags, Atoms::intern, Some(&mut nodes)),
            nodes,
        )
    }

    /// Builds a clause of the embedded libraries, which may use the engine's private names.
    pub(crate) fn build_system_term(&mut self, clause: &Clause<'_>) -> Cell {
        self.build_with(clause, SyntaxFlags::default(), Atoms::intern_system, None)
            .term
    }

    fn build_notation(&mut self, notation: Notation, parts: &[Cell]) -> Cell {
        match notation {
            Notation::Dict => {
                let entry = |&entry| self.heap.matching(entry, Atom::COLON).map(Into::into);
                let mut entries = parts[1..].iter().filter_map(entry).collect();
                self.heap.dict(&self.atoms, parts[0], &mut entries)
            }
            Notation::Entry => self.heap.compound(Atom::COLON, parts),
            Notation::Access => self.heap.compound(Atom::ACCESS, parts),
            Notation::Quotation => self.term(notation.name(), parts),
        }
    }

    #[cold]
    fn note_swi_cons(&mut self) -> Atom {
        self.subsystems.flags.names_lists_as_swi |= self.subsystems.loader.depth() > 0;
        Atom::SWI_CONS
    }

    fn build_with(
        &mut self,
        clause: &Clause<'_>,
        flags: SyntaxFlags,
        intern: fn(&mut Atoms, &str) -> Atom,
        nodes: Option<&mut Vec<Cell>>,
    ) -> Parsed {
        self.note_growth(clause.span().range().len());
        let mut cells: smallvec::SmallVec<[Cell; 32]> =
            smallvec::SmallVec::with_capacity(clause.nodes().len());
        let mut variables: Vec<NamedVariable> = Vec::new();
        let mut later_positions = FxHashMap::default();
        for id in clause.nodes() {
            let cell = match clause.node(id) {
                Node::Variable("_") => self.heap.variable(),
                Node::Variable(name) => {
                    let mut first = variables.iter().take(SCANNED_VARIABLES);
                    let position = match first.position(|it| it.name == name) {
                        Some(position) => position,
                        None if variables.len() < SCANNED_VARIABLES => variables.len(),
                        None => *later_positions.entry(name).or_insert(variables.len()),
                    };
                    match variables.get_mut(position) {
                        Some(variable) => variable.repeated = true,
                        None => variables.push(NamedVariable {
                            name: name.to_owned(),
                            cell: self.heap.variable(),
                            repeated: false,
                        }),
                    }
                    variables[position].cell
                }
                Node::Atom(name) => match intern(&mut self.atoms, name) {
                    Atom::SWI_CONS => self.note_swi_cons().into(),
                    name => name.into(),
                },
                Node::Number(number) => self.heap.number(&number.into()),
                Node::DoubleQuoted(text) => self.make_text(flags.double_quotes, text),
                Node::BackQuoted(text) => self.make_text(flags.back_quotes, text),
                Node::Compound { arguments, .. } if let Some(notation) = clause.notation(id) => {
                    let mut parts: Vec<Cell> =
                        arguments.iter().map(|it| cells[it.index()]).collect();
                    if let (Notation::Quotation, &[_, text]) = (notation, arguments)
                        && let Node::DoubleQuoted(text) = clause.node(text)
                    {
                        parts[1] = self.heap.string(text);
                    }
                    self.build_notation(notation, &parts)
                }
                Node::Compound { name, arguments } => {
                    let name = match intern(&mut self.atoms, name) {
                        Atom::SWI_CONS => self.note_swi_cons().for_arity(arguments.len()),
                        name => name,
                    };
                    let functor = Cell::functor(name, arguments.len());
                    let term = self.heap.begin_compound(functor);
                    self.heap
                        .cells
                        .extend(arguments.iter().map(|argument| cells[argument.index()]));
                    term
                }
                Node::List { items, tail } => self.heap.partial_list(
                    items.iter().map(|item| cells[item.index()]),
                    tail.map_or(Cell::NIL, |tail| cells[tail.index()]),
                ),
            };
            cells.push(cell);
        }
        if let Some(nodes) = nodes {
            nodes.extend_from_slice(&cells);
        }
        Parsed {
            term: cells[clause.root().index()],
            variables,
        }
    }
}
