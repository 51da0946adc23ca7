//! What a clause's text means beyond its term: the goal `$`, and the scope of a lambda's parameters.

use resolvent_grammar::{Clause, Node};

use crate::bytecode::MAX_PREDICATE_ARITY;
use crate::catalogue;
use crate::database::ClauseParts;
use crate::subsystems::Machine;
use crate::term::{Atom, Attributes, Cell, Shape};

/// The most arguments that a meta-predicate adds to a closure.
const MAX_EXTRA_ARGUMENTS: usize = 7;

impl Machine {
    /// Rewrites the lambdas and `$` goals of a body. Only copies of its parts are changed, since a part
    /// may also be data.
    pub(crate) fn rewrite_body(&mut self, parts: &mut ClauseParts, written: &Clause<'_>) {
        let (mut has_mark, mut has_lambda) = (false, false);
        for id in written.nodes() {
            has_mark |= matches!(written.node(id), Node::Atom("$"));
            has_lambda |= matches!(written.node(id), Node::Compound { name: ">>", .. });
        }
        // Without the import a lambda is only copied, and programs use that to fill in templates.
        let lambda = Cell::functor(Atom::LAMBDA, 2);
        let meaning = has_lambda
            .then(|| self.program.visible(parts.module, lambda))
            .flatten();
        if meaning.is_some_and(|id| self.program.is_library(self.program[id].module)) {
            parts.body = self.with_own_parameters(*parts);
        }
        if has_mark {
            parts.body = self.with_marks_expanded(*parts);
        }
    }

    /// The body with each `$, Rest` turned into `!, $(Rest)`.
    fn with_marks_expanded(&mut self, parts: ClauseParts) -> Cell {
        let mark = self.atoms.intern("$");
        if self
            .program
            .local(parts.module, Cell::functor(mark, 0))
            .is_some()
        {
            return parts.body;
        }
        let holder = self.heap.compound(Atom::CALL, &[parts.body]);
        let mut places: Vec<usize> = self.heap.argument_range(holder).collect();
        while let Some(place) = places.pop() {
            let goal = self.heap.deref(self.heap.cells[place]);
            match self.heap.shape(goal) {
                Shape::Atom(name) if name == mark => self.heap.cells[place] = Atom::CUT.into(),
                Shape::Compound(Atom::COMMA, &[first, rest])
                    if self.heap.deref(first) == mark.into() =>
                {
                    let checked = self.heap.compound(mark, &[rest]);
                    self.heap.cells[place] = self
                        .heap
                        .compound(Atom::COMMA, &[Atom::CUT.into(), checked]);
                    places.extend(self.heap.argument_range(checked));
                }
                Shape::Compound(
                    Atom::COMMA | Atom::SEMICOLON | Atom::ARROW | Atom::SOFT_ARROW,
                    [_, _],
                ) => {
                    places.extend(self.heap.copy_layer_at(place));
                }
                _ => {}
            }
        }
        self.heap.arguments(holder)[0]
    }

    /// Renames the parameters of each lambda that is called, where the clause uses their names too.
    fn with_own_parameters(&mut self, parts: ClauseParts) -> Cell {
        let clause = self.heap.compound(Atom::NECK, &[parts.head, parts.body]);
        let mut places = vec![self.heap.argument_range(clause).start + 1];
        // The loop is bounded because term expansion can make a cyclic body.
        for _ in 0..self.heap.len() {
            let Some(place) = places.pop() else { break };
            if self
                .heap
                .matching::<2>(self.heap.cells[place], Atom::LAMBDA)
                .is_some()
            {
                self.rename_parameters(clause, place);
            }
            let called =
                self.called_arguments(parts.module, self.heap.deref(self.heap.cells[place]));
            if !called.is_empty() {
                let first = self.heap.copy_layer_at(place).start;
                places.extend(called.into_iter().map(|position| first + position));
            }
        }
        self.heap.arguments(clause)[1]
    }

    /// The positions of the arguments that a goal or a closure calls.
    fn called_arguments(&mut self, module: Atom, goal: Cell) -> Vec<usize> {
        let (name, arity) = match self.heap.shape(goal) {
            Shape::Compound(Atom::COLON | Atom::LAMBDA, [_, _]) => return vec![1],
            Shape::Compound(Atom::COMMA | Atom::BAR, [_, _]) => return vec![0, 1],
            Shape::Compound(name, arguments) => (name, arguments.len()),
            _ => return Vec::new(),
        };
        for full in arity..=(arity + MAX_EXTRA_ARGUMENTS).min(MAX_PREDICATE_ARITY) {
            let functor = Cell::functor(name, full);
            let mut known = self.program.visible(module, functor);
            if known.is_none() && catalogue::autoloaded_from(self.atoms.text(name), full).is_some()
            {
                known = Some(self.resolve(module, functor));
            }
            if let Some(id) = known {
                let positions = self.program[id].properties.meta_arguments.iter().copied();
                return positions.filter(|&position| position < arity).collect();
            }
        }
        Vec::new()
    }

    fn rename_parameters(&mut self, clause: Cell, place: usize) {
        let lambda = self.heap.deref(self.heap.cells[place]);
        let head = self.heap.arguments(lambda)[0];
        let [shared, list] = self
            .heap
            .matching(head, Atom::SLASH)
            .unwrap_or([Cell::NIL, head]);
        if self.heap.list_end(list).tail != Cell::NIL {
            return;
        }
        let mut parameters = self.heap.variables(list);
        self.heap.cells[place] = Cell::NIL;
        let outside = self.heap.variables(clause);
        parameters.retain(|&it| outside.contains(&it) && !self.heap.occurs_in(it, shared));

        let mut kept = self.heap.variables(lambda);
        kept.retain(|variable| !parameters.contains(variable));
        let kept = self.heap.compound(Atom::TUPLE, &kept);
        let pair = self.heap.cons(kept, lambda);
        let copy = self.heap.duplicate(pair, Attributes::Drop);
        self.unify(self.heap.arguments(copy)[0], kept);
        self.heap.cells[place] = self.heap.arguments(copy)[1];
    }
}
