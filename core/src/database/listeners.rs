//! The native side of `prolog_listen/2,3`. The changes to a watched predicate go to `library/listeners.pl`.

use std::rc::Rc;

use super::references::referred;
use crate::builtins::builtins;
use crate::exception::Outcome;
use crate::program::{Clause, End, PredicateId};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

builtins! {
    "$watch(:Indicator, +Wanted, -Predicate)" => watch;
    "$erase_unheard(+Reference)" => |m, [reference]| {
        if let Some((id, clause)) = referred(m, reference)? {
            m.program.erase(id, &clause);
        }
        Ok(true)
    };
}

fn watch(m: &mut Machine, [indicator, wanted, predicate]: [Cell; 3]) -> Outcome {
    let (module, functor) = m.indicated(Atom::USER, indicator)?;
    let id = m.resolve(module, functor);
    m.program.modify(id).properties.is_watched = m.boolean(wanted)?;
    let channel = m.channel_of(id);
    Ok(m.unify(predicate, channel))
}

impl Machine {
    fn channel_of(&mut self, id: PredicateId) -> Cell {
        let (module, functor) = (self.program[id].module, self.program[id].functor);
        let indicator = self.heap.indicator(functor);
        self.heap.compound(Atom::COLON, &[module.into(), indicator])
    }

    /// Schedules `name` of the library, with the predicate before its other arguments. Always gives true.
    #[cold]
    pub(crate) fn hand_to_listeners(&mut self, id: PredicateId, name: &str, rest: &[Cell]) -> bool {
        let arguments = [&[self.channel_of(id)], rest].concat();
        self.schedule_in_library("listeners", name, &arguments)
    }

    #[cold]
    pub(super) fn announce_addition(&mut self, id: PredicateId, clause: &Rc<Clause>, end: End) {
        let action = self.atom(match end {
            End::Front => "asserta",
            End::Back => "assertz",
        });
        let reference = self.reference_to(id, clause);
        self.hand_to_listeners(id, "added", &[action, reference]);
    }
}
