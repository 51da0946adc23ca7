//! Attributed variables. Their attributes are a chain `att(Module, Value, More)` that ends in `[]`.

use rustc_hash::FxHashSet;

use crate::exception::{Outcome, Part, error};
use crate::machine::Machine;
use crate::term::{Atom, Cell, Tag};

builtins! {
    "attvar(@Term)"
        "Term is a variable with attributes."
        => |m, [term]| Ok(m.attributes(term) != Cell::NIL);
    "put_attr(+Variable, +Module, +Value)"
        "Gives Variable an attribute. When it is bound, Module:attr_unify_hook(Value, Other) is \
         called."
        => put;
    "get_attr(@Variable, +Module, -Value)" "Variable has this attribute." => get;
    "del_attr(+Variable, +Module)" "Takes an attribute from Variable, if it has it." => delete;
    "get_attrs(@Variable, -Attributes)"
        "Attributes is the chain att(Module, Value, More) of all that Variable has."
        => |m, [term, all]| Ok(m.attributes(term) != Cell::NIL && m.unify(all, m.attributes(term)));
    "term_attvars(+Term, -Variables)"
        "Variables are those with attributes in Term, and in their attributes."
        => attributed_variables;
}

impl Machine {
    pub(crate) fn attributes(&self, term: Cell) -> Cell {
        if term.is(Tag::Attributed) {
            self.heap.cells[term.index() + 1]
        } else {
            Cell::NIL
        }
    }
}

/// The heap index of the link that leads to the module's attribute, or to `[]`.
fn link_to(m: &Machine, variable: Cell, module: Atom) -> usize {
    let mut link = variable.index() + 1;
    while let Some([owner, _, _]) = m.heap.matching(m.heap.cells[link], Atom::ATT)
        && owner != module.into()
    {
        link = m.heap.deref(m.heap.cells[link]).index() + 3;
    }
    link
}

fn put(m: &mut Machine, [variable, module, value]: [Cell; 3]) -> Outcome {
    let module = m.atom_of(module)?;
    let variable = match variable.tag() {
        Tag::Attributed => variable,
        Tag::Variable => m.make_attributed(variable),
        _ => return Err(error("uninstantiation_error", [Part::Term(variable)])),
    };
    let link = link_to(m, variable, module);
    let more = m
        .heap
        .matching(m.heap.cells[link], Atom::ATT)
        .map_or(Cell::NIL, |[_, _, more]| more);
    let attribute = m.heap.compound(Atom::ATT, &[module.into(), value, more]);
    m.assign(link, attribute);
    note_residue(m, variable);
    Ok(true)
}

/// `call_residue_vars/2` keeps a list in this global variable while its goal runs.
fn note_residue(m: &mut Machine, variable: Cell) {
    if let Some(earlier) = m.global(Atom::ATTRIBUTED)
        && earlier != Atom::FALSE.into()
    {
        let (place, list) = (
            m.global_place(Atom::ATTRIBUTED),
            m.heap.cons(variable, earlier),
        );
        m.assign(place, list);
    }
}

fn find(m: &Machine, variable: Cell, module: Cell) -> Outcome<Option<(usize, [Cell; 3])>> {
    let module = m.atom_of(module)?;
    let link = variable
        .is(Tag::Attributed)
        .then(|| link_to(m, variable, module));
    Ok(link.and_then(|link| Some((link, m.heap.matching(m.heap.cells[link], Atom::ATT)?))))
}

fn get(m: &mut Machine, [variable, module, value]: [Cell; 3]) -> Outcome {
    Ok(find(m, variable, module)?.is_some_and(|(_, [_, own, _])| m.unify(value, own)))
}

fn delete(m: &mut Machine, [variable, module]: [Cell; 2]) -> Outcome {
    if let Some((link, [_, _, more])) = find(m, variable, module)? {
        m.assign(link, more);
    }
    Ok(true)
}

fn attributed_variables(m: &mut Machine, [term, list]: [Cell; 2]) -> Outcome {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    let mut pending = vec![term];
    while let Some(term) = pending.pop() {
        let first = found.len();
        let attributed = m
            .heap
            .variables(term)
            .into_iter()
            .filter(|&variable| m.attributes(variable) != Cell::NIL);
        found.extend(attributed.filter(|&variable| seen.insert(variable)));
        pending.extend(
            found[first..]
                .iter()
                .rev()
                .map(|&variable| m.attributes(variable)),
        );
    }
    Ok(m.unify_list(list, found))
}
