//! Flags whose value is kept as a term, with the type that later values must have.

use crate::exception::{Outcome, domain_error, instantiation_error, mismatch};
use crate::subsystems::Machine;
use crate::term::{Atom, AtomMarks, Attributes, Cell, Shape, Stored};

#[derive(Clone)]
pub(super) struct StoredFlag {
    pub(super) name: Atom,
    value: Stored,
    kind: FlagType,
    is_read_only: bool,
}

#[derive(Clone)]
pub(super) enum FlagType {
    Boolean,
    Atom,
    Integer,
    Float,
    Term,
    OneOf(Vec<String>),
}

impl StoredFlag {
    pub(super) fn bytes(&self) -> usize {
        size_of::<StoredFlag>() + size_of_val(self.value.cells())
    }

    pub(super) fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.atom(self.name);
        marks.cells(self.value.cells());
    }
}

impl FlagType {
    /// The type that a flag takes from its first value.
    pub(super) fn of(m: &Machine, value: Cell) -> FlagType {
        match m.heap.shape(value) {
            Shape::Atom(_) if m.boolean(value).is_ok() => FlagType::Boolean,
            Shape::Atom(name) if name != Atom::NIL => FlagType::Atom,
            Shape::Integer(_) => FlagType::Integer,
            Shape::Float(_) => FlagType::Float,
            _ => FlagType::Term,
        }
    }

    /// The type in an option `type(Name)`.
    pub(super) fn named(m: &mut Machine, name: Cell) -> Outcome<FlagType> {
        let one_of = m.atoms.intern("oneof");
        if let Some([list]) = m.heap.matching(name, one_of) {
            let choices = m.list_items(list)?.into_iter();
            let choices = choices.map(|choice| m.name_of(choice).map(str::to_owned));
            return choices.collect::<Outcome<_>>().map(FlagType::OneOf);
        }
        Ok(match m.name_of(name)? {
            "boolean" => FlagType::Boolean,
            "atom" => FlagType::Atom,
            "integer" => FlagType::Integer,
            "float" => FlagType::Float,
            "term" => FlagType::Term,
            _ => return Err(domain_error("prolog_flag_type", name)),
        })
    }

    /// Checks a value against the type, and gives it as it is kept: `on` becomes `true`, for
    /// example.
    pub(super) fn checked(&self, m: &mut Machine, value: Cell) -> Outcome<Cell> {
        match self {
            FlagType::Boolean if m.subsystems.flags.iso => m.boolean(value).map(|_| value),
            FlagType::Boolean => m.boolean(value).map(Cell::boolean),
            FlagType::Atom => m.atom_of(value).map(Cell::from),
            FlagType::Integer => m.integer(value).map(|_| value),
            FlagType::Float => match m.heap.as_number(value) {
                Some(number) => Ok(m.heap.float(number.to_float())),
                None => Err(mismatch("float", value)),
            },
            FlagType::Term if m.heap.is_ground(value) => Ok(value),
            FlagType::Term => Err(instantiation_error()),
            FlagType::OneOf(choices) => match m.name_of(value)? {
                name if choices.iter().any(|choice| choice == name) => Ok(value),
                _ => Err(domain_error("flag_value", value)
                    .because(format!("the flag takes {}", choices.join(" or ")))),
            },
        }
    }
}

impl Machine {
    /// The value that a program has given to a flag, if that is kept as a term.
    pub(crate) fn stored_flag(&mut self, name: &str) -> Option<Cell> {
        let at = (self.subsystems.flags.stored.iter())
            .position(|it| self.atoms.text(it.name) == name)?;
        Some(self.heap.restore(&self.subsystems.flags.stored[at].value))
    }

    /// Whether a program has set a stored flag to this atom.
    pub(crate) fn flag_is(&self, name: &str, value: &str) -> bool {
        self.subsystems.flags.stored.iter().any(|flag| {
            let own = flag.value.cells()[0].as_atom();
            self.atoms.text(flag.name) == name && own.is_some_and(|it| self.atoms.text(it) == value)
        })
    }
}

fn find(m: &Machine, name: Atom) -> Option<&StoredFlag> {
    m.subsystems
        .flags
        .stored
        .iter()
        .find(|flag| flag.name == name)
}

pub(super) fn value(m: &mut Machine, name: Atom) -> Option<Cell> {
    let flag = m
        .subsystems
        .flags
        .stored
        .iter()
        .find(|flag| flag.name == name)?;
    Some(m.heap.restore(&flag.value))
}

pub(super) fn type_of(m: &Machine, name: Atom) -> Option<FlagType> {
    find(m, name).map(|flag| flag.kind.clone())
}

pub(super) fn is_read_only(m: &Machine, name: Atom) -> bool {
    find(m, name).is_some_and(|flag| flag.is_read_only)
}

pub(super) fn put(
    m: &mut Machine,
    name: Atom,
    value: Cell,
    kind: FlagType,
    is_read_only: bool,
) -> Outcome<()> {
    let value = kind.checked(m, value)?;
    let flag = StoredFlag {
        name,
        value: m.heap.store(&[value], Attributes::Drop),
        kind,
        is_read_only,
    };
    m.note_growth(flag.bytes());
    m.subsystems.flags.stored.retain(|other| other.name != name);
    m.subsystems.flags.stored.push(flag);
    Ok(())
}
