//! Option lists, for built-ins and for the libraries.
//!
//! An option that SWI-Prolog knows is obeyed or is an error. A name that means nothing there either
//! is ignored, because programs hand one list to several predicates; but it gets a warning.

use resolvent_grammar::{Code, Encoding};

use crate::exception::{Exception, Outcome, domain_error, instantiation_error, mismatch};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell, Shape};

builtins! {
    "$split_options(+Given, +Known, -Own, -Others)" => |m, [given, known, own, others]| {
        let (taken, left) = split(m, given, known)?;
        Ok(m.unify_list(own, taken) && m.unify_list(others, left))
    };
    "$check_options(+Given, +Domain, +Known, -Own)" => |m, [given, domain, known, own]| {
        let (domain, (taken, left)) = (m.name_of(domain)?.to_owned(), split(m, given, known)?);
        left.into_iter().for_each(|option| m.ignore_option(&domain, option));
        Ok(m.unify_list(own, taken))
    };
}

/// The most unknown option names that get a warning.
const MAX_WARNINGS: usize = 100;

/// The error for an option that has a meaning which the engine cannot give it.
pub(super) fn unsupported(
    m: &mut Machine,
    domain: &'static str,
    name: &str,
    value: Cell,
) -> Exception {
    domain_error(domain, m.term(name, &[value])).because("this option is not supported")
}

impl Machine {
    /// Hands each option to `apply`, which says whether it knows the name. In ISO mode, an unknown
    /// name and a bad value alike make the whole option the culprit.
    pub(crate) fn take_options(
        &mut self,
        list: Cell,
        domain: &'static str,
        mut apply: impl FnMut(&mut Machine, &str, Cell) -> Outcome,
    ) -> Outcome<()> {
        let options = self.option_items(list)?;
        if options.iter().any(|option| option.is_variable()) {
            return Err(instantiation_error());
        }
        for option in options {
            let parts = self.option_parts(option);
            let (name, value) = parts.ok_or_else(|| domain_error(domain, option))?;
            let name = compact_str::CompactString::from(self.atoms.text(name));
            match apply(self, &name, value) {
                Ok(true) => {}
                Err(error) if !self.subsystems.flags.iso || error.is_instantiation() => {
                    return Err(error);
                }
                Ok(false) if !self.subsystems.flags.iso && option.is_compound() => {
                    self.ignore_option(domain, option)
                }
                _ => return Err(domain_error(domain, option)),
            }
        }
        Ok(())
    }

    /// The value that a table has for an atom.
    pub(crate) fn choice<T: Copy>(
        &self,
        term: Cell,
        domain: &'static str,
        table: &[(&str, T)],
    ) -> Outcome<T> {
        let name = self.name_of(term)?;
        let row = table.iter().find(|row| row.0 == name);
        row.map(|row| row.1)
            .ok_or_else(|| domain_error(domain, term))
    }

    pub(crate) fn encoding(&self, term: Cell) -> Outcome<Encoding> {
        Encoding::named(self.name_of(term)?).ok_or_else(|| domain_error("encoding", term))
    }

    /// The name and value of `Name(Value)` or `Name = Value`. Outside ISO mode, `Name` alone has
    /// the value `true`.
    fn option_parts(&self, option: Cell) -> Option<(Atom, Cell)> {
        match self.heap.shape(option) {
            Shape::Compound(name, &[value]) => Some((name, self.heap.deref(value))),
            Shape::Compound(Atom::EQUAL, &[name, value]) => {
                Some((self.atom_of(name).ok()?, self.heap.deref(value)))
            }
            Shape::Atom(name) if !self.subsystems.flags.iso => Some((name, Cell::TRUE)),
            _ => None,
        }
    }

    /// Ignores an unknown option, with one warning for each name.
    fn ignore_option(&mut self, domain: &str, option: Cell) {
        let shown = self.shown(option);
        let name = self.option_parts(option);
        let name = name.map_or(&*shown, |(name, _)| self.atoms.text(name));
        let key = format!("{domain} {name}");
        if self.subsystems.unknown_options.len() < MAX_WARNINGS
            && !self.subsystems.unknown_options.contains(&key)
        {
            self.subsystems.unknown_options.push(key);
            let kind = domain.replace('_', " ");
            let text = format!("there is no {kind} {shown}, so it is passed over");
            self.report(Code::UnknownOption, text, self.running_goal());
        }
    }
}

/// `known` lists terms `Name(Type)`. Gives the options with those names, each checked and written
/// `Name(Value)`, and then the others.
fn split(m: &mut Machine, given: Cell, known: Cell) -> Outcome<(Vec<Cell>, Vec<Cell>)> {
    let known = m.list_items(known)?;
    let known: Vec<_> = known.iter().filter_map(|&it| m.option_parts(it)).collect();
    let (mut own, mut others) = (Vec::new(), Vec::new());
    for option in m.option_items(given)? {
        if m.heap.functor(option).is_none() {
            return Err(mismatch("option", option));
        }
        let with_type =
            |(name, value)| Some((name, value, known.iter().find(|it| it.0 == name)?.1));
        match m.option_parts(option).and_then(with_type) {
            Some((name, value, kind)) => {
                let value = checked(m, name, value, kind)?;
                own.push(m.heap.compound(name, &[value]));
            }
            None => others.push(option),
        }
    }
    Ok((own, others))
}

/// Checks an option's value against its type. A type is `any`, `bool`, `nonneg`, `atom`, `text`,
/// `list`, or a list of the atoms that are allowed.
fn checked(m: &mut Machine, name: Atom, value: Cell, kind: Cell) -> Outcome<Cell> {
    match m.name_of(kind) {
        Ok("any") => {}
        Ok("bool") => return m.boolean(value).map(Cell::boolean),
        Ok("nonneg") => drop(m.natural(value)?),
        Ok("atom") => drop(m.atom_of(value)?),
        Ok("text") => drop(m.text(value)?),
        Ok("list") => drop(m.list_items(value)?),
        _ if value.is_variable() => return Err(instantiation_error()),
        _ if m.list_items(kind)?.contains(&value) => {}
        _ => {
            let formal = m.term("domain_error", &[name.into(), value]);
            let context = m.heap.variable();
            let ball = m.heap.compound(Atom::ERROR, &[formal, context]);
            return Err(crate::exception::Cause::Ball(ball).into());
        }
    }
    Ok(value)
}
