//! Collecting solutions where backtracking cannot take them. `library/system/solutions.pl` builds on these.

use rustc_hash::FxHashSet;

use crate::exception::{Outcome, existence_error};
use crate::program::strip_module;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

builtins! {
    "$open_bag" => |m, []| { m.open_bag(); Ok(true) };
    "$add_to_bag(+Term)" => add;
    "$close_bag(-List, ?Tail)" => close;
    "$free_variables(+Template, :Goal, -Plain, -Variables)" => free_variables;
}

fn add(m: &mut Machine, [term]: [Cell; 1]) -> Outcome {
    m.add_to_bag(term).map(|()| true)
}

fn close(m: &mut Machine, [list, tail]: [Cell; 2]) -> Outcome {
    let own = m
        .close_bag(tail)
        .ok_or_else(|| existence_error("bag", list))?;
    Ok(m.unify(list, own))
}

fn free_variables(m: &mut Machine, [template, goal, plain, variables]: [Cell; 4]) -> Outcome {
    let mut bound: FxHashSet<Cell> = m.heap.variables(template).into_iter().collect();
    let (mut module, mut goal) = strip_module(&m.heap, Atom::USER, goal);
    // The bound ends the loop on a cyclic term.
    for _ in 0..m.heap.len() {
        let Some([quantified, inner]) = m.heap.matching(goal, Atom::CARET) else {
            break;
        };
        bound.extend(m.heap.variables(quantified));
        (module, goal) = strip_module(&m.heap, module, inner);
    }
    let free: Vec<Cell> = m
        .heap
        .variables(goal)
        .into_iter()
        .filter(|variable| !bound.contains(variable))
        .collect();
    let goal = m.heap.compound(Atom::COLON, &[module.into(), goal]);
    Ok(m.unify(plain, goal) && m.unify_list(variables, free))
}
