//! The checks on arguments that ISO demands and SWI-Prolog leaves out. Each passes unless the `iso` flag is set.

use crate::exception::{Outcome, type_error};
use crate::subsystems::Machine;
use crate::term::{Cell, Tag};

builtins! {
    // These let the built-ins that are written in Prolog test the flag and check a list.
    "$iso" => |m, []| Ok(m.subsystems.flags.iso);
    "$iso_list(?List)" => |m, [list]| m.iso_list(list, |_| Ok(())).map(|()| true);
}

impl Machine {
    /// Checks that the dereferenced term is an atom or unbound.
    pub(super) fn iso_atom(&self, term: Cell) -> Outcome<()> {
        if self.subsystems.flags.iso && !term.is_variable() && !term.is(Tag::Atom) {
            return Err(type_error("atom", term));
        }
        Ok(())
    }

    /// Checks that the term is a list or a partial list, and that `check` passes those of its items
    /// that are bound.
    #[inline]
    pub(super) fn iso_list(
        &self,
        list: Cell,
        check: impl FnMut(Cell) -> Outcome<()>,
    ) -> Outcome<()> {
        if !self.subsystems.flags.iso {
            return Ok(());
        }
        let tail = self.heap.list_end(list).tail;
        if tail != Cell::NIL && !tail.is_variable() {
            return Err(type_error("list", list));
        }
        self.heap
            .items(list)
            .filter(|item| !item.is_variable())
            .try_for_each(check)
    }
}
