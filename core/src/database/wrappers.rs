//! The native side of `library(prolog_wrap)`. A wrapped predicate keeps its clauses, but its calls
//! go through its stub, which hands them to the library.

use std::rc::Rc;

use crate::builtins::{builtins, is_built_in};
use crate::exception::{Outcome, Part, permission_error};
use crate::program::Wrappers;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

builtins! {
    "$set_wrappers(:Head, +Names, :Dispatcher)" => set_wrappers;
    control "$call_unwrapped(:Goal)" => |m, [goal]| {
        let id = m.load_goal(goal)?;
        m.enter_unwrapped(id)
    };
}

fn set_wrappers(m: &mut Machine, [head, names, dispatcher]: [Cell; 3]) -> Outcome {
    let (module, functor, _) = m.head_parts(Atom::USER, head)?;
    let id = m.resolve(module, functor);
    // Compiled code does the work of many built-ins in place, and would pass a wrapper by.
    if is_built_in(m, id) || m.program.is_library(m.program[id].module) {
        return Err(
            permission_error("wrap", "procedure", Part::Indicator(functor))
                .because("only the program's own predicates can be wrapped"),
        );
    }
    let names = m.list_items(names)?.into_iter();
    let names: Vec<String> = names
        .map(|name| m.name_of(name).map(str::to_owned))
        .collect::<Outcome<_>>()?;
    let (module, functor, _) = m.head_parts(Atom::USER, dispatcher)?;
    let dispatcher = m.resolve(module, functor);
    let wrappers = (!names.is_empty()).then(|| Rc::new(Wrappers { dispatcher, names }));
    m.program.modify(id).properties.wrappers = wrappers;
    Ok(true)
}
