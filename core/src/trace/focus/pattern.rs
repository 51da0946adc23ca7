//! Patterns such as `move(From, _, To)`, which name a predicate and give its arguments their roles.

use resolvent_grammar::parse_term;

use crate::exception::{Exception, Outcome, Part, error};
use crate::picture::Quantity;
use crate::program::{PredicateId, strip_module};
use crate::subsystems::Machine;
use crate::term::{Atom, AtomMarks, Cell, Heap, Shape, Tag};
use crate::text::NamedVariable;

const MAX_DEPTH: usize = 32;

/// What the predicate of a pattern does in the search.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Duty {
    Expands,
    Estimates,
    Scores,
    Plays,
    IsShown,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    State,
    Next,
    Move,
    /// A cost, an estimate or a score.
    Value,
    Alpha,
    Beta,
}

impl Duty {
    /// The names of the roles, how many of the first are required, and an example.
    fn roles(self) -> (&'static [(&'static str, Role)], usize, &'static str) {
        use Role::{Alpha, Beta, Move, Next, State, Value};
        match self {
            Duty::Expands => (
                &[("From", State), ("To", Next), ("Cost", Value)],
                2,
                "move(From,To,Cost)",
            ),
            Duty::Estimates => (&[("State", State), ("H", Value)], 2, "h(State,H)"),
            Duty::Scores => (
                &[
                    ("State", State),
                    ("Value", Value),
                    ("Alpha", Alpha),
                    ("Beta", Beta),
                ],
                2,
                "ab(State,Alpha,Beta,Value)",
            ),
            Duty::Plays => (
                &[("State", State), ("Next", Next), ("Move", Move)],
                2,
                "move(State,Next)",
            ),
            Duty::IsShown => (&[], 0, "fib/2"),
        }
    }
}

/// The terms that stand in a goal where its pattern has a role. An unbound one is left out.
#[derive(Clone, Default)]
pub(super) struct Roles([Option<Cell>; 6]);

impl Roles {
    pub(super) fn get(&self, role: Role) -> Option<Cell> {
        self.0[role as usize]
    }

    /// The number in a role. It may be an expression such as `-inf`, or lie in a term such as `3-[a]`.
    pub(super) fn quantity(&self, m: &mut Machine, role: Role) -> Option<Quantity> {
        let term = self.get(role)?;
        // `Move-Value` is a pair far more often than a difference.
        let is_pair = m.heap.matching::<2>(term, Atom::MINUS).is_some();
        if !is_pair
            && !term.is(Tag::List)
            && let Ok(number) = m.evaluate(term)
        {
            return Some(Quantity::from(&number));
        }
        let mut numbers = (m.heap.arguments(term).iter()).filter_map(|&it| m.heap.as_number(it));
        let only = numbers.next().filter(|_| numbers.next().is_none());
        only.map(|it| Quantity::from(&it))
    }
}

enum Form {
    Any,
    Role(Role),
    Constant(Cell),
    Compound(Cell, Vec<Form>),
    /// A list, each item of which is one answer.
    Each(Box<Form>),
}

pub(super) struct Pattern {
    pub(super) duty: Duty,
    pub(super) predicate: PredicateId,
    pub(super) has_fitted: bool,
    /// Whether one answer lists several successors.
    pub(super) is_listing: bool,
    was_called: bool,
    given: Vec<Role>,
    form: Form,
}

impl Pattern {
    pub(super) fn has(&self, role: Role) -> bool {
        self.given.contains(&role)
    }

    pub(super) fn name(&self, m: &Machine) -> String {
        m.indicator_text(m.program[self.predicate].functor)
    }

    /// The roles at the start of a call, if it fits the pattern.
    pub(super) fn note_call(
        &mut self,
        heap: &Heap,
        predicate: PredicateId,
        goal: Cell,
    ) -> Option<Roles> {
        if predicate != self.predicate {
            return None;
        }
        let mut roles = Roles::default();
        let fits = self.form.fits(heap, goal, &mut roles, &mut None);
        (self.was_called, self.has_fitted) = (true, self.has_fitted || fits);
        fits.then_some(roles)
    }

    /// The roles in a goal that has succeeded, once for each successor that it lists.
    pub(super) fn answers(&self, heap: &Heap, goal: Cell) -> Vec<Roles> {
        let (mut roles, mut listed) = (Roles::default(), None);
        if !self.form.fits(heap, goal, &mut roles, &mut listed) {
            return Vec::new();
        }
        let Some((form, list)) = listed else {
            return vec![roles];
        };
        let mut answers = Vec::new();
        for item in heap.items(list).take(heap.list_end(list).length) {
            let mut own = roles.clone();
            if form.fits(heap, item, &mut own, &mut None) {
                answers.push(own);
            }
        }
        answers
    }

    /// Why the pattern has shown nothing.
    pub(super) fn silence(&self, m: &Machine) -> String {
        let name = self.name(m);
        match (self.was_called, self.has_fitted) {
            (false, _) => format!("the query never called {name}"),
            (_, false) => format!("no call of {name} fitted its pattern"),
            _ => format!("{name} never gave a move between two states"),
        }
    }

    pub(super) fn mark_atoms(&self, marks: &mut AtomMarks) {
        let mut pending = vec![&self.form];
        while let Some(form) = pending.pop() {
            match form {
                Form::Any | Form::Role(_) => {}
                Form::Constant(cell) => marks.cells(&[*cell]),
                Form::Compound(functor, parts) => {
                    marks.atom(functor.name());
                    pending.extend(parts);
                }
                Form::Each(item) => pending.push(item),
            }
        }
    }
}

impl Form {
    /// Whether a term has this form, as far as it is bound.
    fn fits<'f>(
        &'f self,
        heap: &Heap,
        term: Cell,
        roles: &mut Roles,
        listed: &mut Option<(&'f Form, Cell)>,
    ) -> bool {
        let term = heap.deref(term);
        match self {
            _ if term.is_variable() => {}
            Form::Any => {}
            Form::Role(role) => roles.0[*role as usize] = Some(term),
            Form::Constant(own) => return *own == term,
            Form::Each(item) => *listed = Some((item, term)),
            Form::Compound(functor, parts) => {
                let mut pairs = parts.iter().zip(heap.arguments(term));
                return heap.functor(term) == Some(*functor)
                    && pairs.all(|(part, &argument)| part.fits(heap, argument, roles, listed));
            }
        }
        true
    }
}

/// The error of a picture that cannot be drawn as it was asked for.
pub(crate) fn refusal(reason: impl Into<String>) -> Exception {
    error("picture_error", [Part::Name("pattern")]).because(reason)
}

/// Reads the patterns of one text.
pub(super) fn read(m: &mut Machine, duty: Duty, text: &str) -> Outcome<Vec<Pattern>> {
    let module = m.subsystems.query_module;
    let syntax = m.syntax_of(module);
    let clause = parse_term(text, &syntax)
        .map_err(|error| refusal(format!("`{text}` cannot be read: {}", error.message)))?;
    let parsed = m.build_term(&clause, syntax.flags);
    let (mut patterns, mut rest) = (Vec::new(), Some(parsed.term));
    while let Some(list) = rest {
        let pair = m.heap.matching(list, Atom::COMMA);
        rest = pair.map(|[_, rest]| rest);
        let term = pair.map_or(list, |[first, _]| first);
        let reader = Reader {
            m,
            duty,
            text,
            variables: &parsed.variables,
            given: Vec::new(),
            is_listing: false,
        };
        patterns.push(reader.pattern(module, term)?);
    }
    Ok(patterns)
}

struct Reader<'a> {
    m: &'a Machine,
    duty: Duty,
    text: &'a str,
    variables: &'a [NamedVariable],
    given: Vec<Role>,
    is_listing: bool,
}

impl Reader<'_> {
    fn fault(&self, fault: &str) -> Exception {
        let example = self.duty.roles().2;
        refusal(format!("`{}` {fault}, as in `{example}`", self.text))
    }

    fn pattern(mut self, module: Atom, term: Cell) -> Outcome<Pattern> {
        let heap = &self.m.heap;
        let (predicate, form) = if self.duty == Duty::IsShown {
            (self.indicated(module, term)?, Form::Any)
        } else {
            let (module, head) = strip_module(heap, module, term);
            let functor = (heap.functor(head))
                .filter(|it| it.arity() > 0 && heap.matching::<2>(head, Atom::SLASH).is_none())
                .ok_or_else(|| self.fault("must be a goal whose variables name the roles"))?;
            (
                predicate(self.m, module, functor)?,
                self.compound(head, functor, 0)?,
            )
        };
        let (names, required, _) = self.duty.roles();
        if let Some((name, _)) = names[..required]
            .iter()
            .find(|it| !self.given.contains(&it.1))
        {
            return Err(self.fault(&format!("must have the variable {name}")));
        }
        Ok(Pattern {
            duty: self.duty,
            predicate,
            has_fitted: false,
            is_listing: self.is_listing,
            was_called: false,
            given: self.given,
            form,
        })
    }

    fn indicated(&self, module: Atom, term: Cell) -> Outcome<PredicateId> {
        let (module, functor) = (self.m.indicated(module, term))
            .map_err(|_| self.fault("must give a name and an arity"))?;
        predicate(self.m, module, functor)
    }

    fn compound(&mut self, term: Cell, functor: Cell, depth: usize) -> Outcome<Form> {
        let mut parts = Vec::new();
        for &argument in self.m.heap.arguments(term) {
            parts.push(self.form(argument, depth + 1)?);
        }
        Ok(Form::Compound(functor, parts))
    }

    fn form(&mut self, term: Cell, depth: usize) -> Outcome<Form> {
        let m = self.m;
        let term = m.heap.deref(term);
        let may_list = matches!(self.duty, Duty::Expands | Duty::Plays) && !self.is_listing;
        match m.heap.shape(term) {
            Shape::Variable => self.role(term),
            Shape::Atom(_) | Shape::Integer(_) if !term.is(Tag::Boxed) => Ok(Form::Constant(term)),
            Shape::Compound(name, &[item]) if may_list && m.atoms.text(name) == "each" => {
                self.is_listing = true;
                Ok(Form::Each(Box::new(self.form(item, depth + 1)?)))
            }
            Shape::Compound(name, arguments) if depth < MAX_DEPTH => {
                self.compound(term, Cell::functor(name, arguments.len()), depth)
            }
            _ => Err(self.fault(&format!("must have `_` in place of {}", m.state_text(term)))),
        }
    }

    fn role(&mut self, variable: Cell) -> Outcome<Form> {
        let mut named = self.variables.iter().filter(|it| !it.name.starts_with('_'));
        let Some(NamedVariable { name, .. }) =
            named.find(|it| self.m.heap.deref(it.cell) == variable)
        else {
            return Ok(Form::Any);
        };
        let names = self.duty.roles().0;
        match names.iter().find(|it| it.0 == name) {
            Some(&(_, role)) if self.given.contains(&role) => {
                Err(self.fault(&format!("may have {name} only once")))
            }
            Some(&(_, role)) => {
                self.given.push(role);
                Ok(Form::Role(role))
            }
            None => {
                let names: Vec<&str> = names.iter().map(|it| it.0).collect();
                let names = names.join(", ");
                Err(self.fault(&format!(
                    "has {name}, which is no role; its variables may be {names} and _"
                )))
            }
        }
    }
}

/// The program's own predicate that a name means. It may be private to another module.
fn predicate(m: &Machine, module: Atom, functor: Cell) -> Outcome<PredicateId> {
    let program = &m.program;
    let visible = program.visible(module, functor);
    if let Some(id) = visible.filter(|&id| program.is_user_defined(id)) {
        return Ok(id);
    }
    let (mut namesakes, mut others) = (Vec::new(), Vec::new());
    for id in program.ids().filter(|&id| program.is_user_defined(id)) {
        match program[id].functor {
            own if own == functor => namesakes.push(id),
            own if own.name() == functor.name() => others.push(m.indicator_text(own)),
            _ => {}
        }
    }
    let name = m.indicator_text(functor);
    Err(refusal(match namesakes[..] {
        [id] => return Ok(id),
        [first, ..] => {
            let module = m.atoms.text(program[first].module);
            format!("several modules define {name}, so name one, as in `{module}:{name}`")
        }
        [] if others.is_empty() => format!("the program does not define {name} itself"),
        [] => format!(
            "the program defines {}, but not {name}",
            others.join(" and ")
        ),
    }))
}
