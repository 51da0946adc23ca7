//! Relations on integers, and the random generator.

use std::hash::BuildHasher;

use dashu_base::SquareRootRem;
use dashu_int::IBig;

use crate::arithmetic::Function;
use crate::exception::{Outcome, domain_error, instantiation_error, mismatch};
use crate::subsystems::Machine;
use crate::term::{Cell, Number};

builtins! {
    "succ(?N, ?Next)" "Next is N+1, and N is not negative." => succ;
    "plus(?A, ?B, ?Sum)" "Sum is A+B. Any two give the third." => plus;
    "$integer_root(+Degree, +Integer, -Root, -Remainder)" => integer_root;
    "set_random(+Option)"
        "With seed(Seed), makes the random numbers that follow repeatable. With state(State), \
         goes back to what random_property/1 gave."
        => set_random;
    "random_property(?Property)"
        "With state(State), gives a term for where the random numbers stand now."
        => |m, [property]| {
        let state = m.atom(&m.evaluator.random.get_seed().to_string());
        let own = m.term("state", &[state]);
        Ok(m.unify(property, own))
    };
    "current_arithmetic_function(?Head)"
        "Head, such as sin(_), is a function that is/2 knows."
        => current_function;
}

#[inline(always)]
fn natural(m: &Machine, term: Cell) -> Outcome<Option<Number>> {
    m.natural_if_bound(term).map(|_| m.heap.as_number(term))
}

#[inline(always)]
fn unify_result(
    m: &mut Machine,
    result: Cell,
    function: Function,
    operands: [Number; 2],
) -> Outcome {
    let value = function.apply(&mut m.evaluator, &operands)?;
    Ok(m.unify_number(result, &value))
}

/// The root of an integer, rounded toward zero. The degree is positive, and odd if the integer is negative.
fn integer_root(m: &mut Machine, [degree, integer, root, remainder]: [Cell; 4]) -> Outcome {
    let value = m.heap.as_big_integer(integer);
    let (sign, magnitude) = value
        .ok_or_else(|| mismatch("integer", integer))?
        .into_parts();
    let (own, rest) = match m.natural(degree)? {
        2 => magnitude.sqrt_rem(),
        degree => {
            let own = magnitude.nth_root(degree);
            let rest = magnitude - own.pow(degree);
            (own, rest)
        }
    };
    let signed = |magnitude| IBig::from_parts(sign, magnitude).into();
    Ok(m.unify_number(root, &signed(own)) && m.unify_number(remainder, &signed(rest)))
}

fn succ(m: &mut Machine, [number, next]: [Cell; 2]) -> Outcome {
    match (natural(m, number)?, natural(m, next)?) {
        (Some(number), _) => unify_result(m, next, Function::ADD, [number, Number::Integer(1)]),
        (None, Some(Number::Integer(0))) => Ok(false),
        (None, Some(next)) => {
            unify_result(m, number, Function::SUBTRACT, [next, Number::Integer(1)])
        }
        (None, None) => Err(instantiation_error()),
    }
}

fn plus(m: &mut Machine, terms @ [left, right, sum]: [Cell; 3]) -> Outcome {
    if let Some(&other) = terms
        .iter()
        .find(|&&term| !term.is_variable() && m.heap.as_number(term).is_none())
    {
        return Err(mismatch("integer", other));
    }
    match terms.map(|term| m.heap.as_number(term)) {
        [Some(left), Some(right), _] => unify_result(m, sum, Function::ADD, [left, right]),
        [Some(left), None, Some(sum)] => unify_result(m, right, Function::SUBTRACT, [sum, left]),
        [None, Some(right), Some(sum)] => unify_result(m, left, Function::SUBTRACT, [sum, right]),
        _ => Err(instantiation_error()),
    }
}

fn current_function(m: &mut Machine, [head]: [Cell; 1]) -> Outcome {
    if !head.is_variable() {
        let functor = m.heap.functor(head);
        let functor = functor.ok_or_else(|| mismatch("callable", head))?;
        return Ok(m.evaluator.function(functor).is_some());
    }
    let mut heads = Vec::new();
    for function in Function::all() {
        let fresh = |_| m.heap.variable();
        let arguments: Vec<Cell> = function.parameters().iter().map(fresh).collect();
        heads.push(match arguments[..] {
            [] => m.atom(function.name()),
            _ => m.term(function.name(), &arguments),
        });
    }
    Ok(m.unify_each(head, heads))
}

fn set_random(m: &mut Machine, [option]: [Cell; 1]) -> Outcome {
    let name = m.atoms.intern("state");
    if let Some([state]) = m.heap.matching(option, name) {
        let seed = m.name_of(state)?.parse();
        m.evaluator
            .random
            .seed(seed.map_err(|_| domain_error("random_state", state))?);
        return Ok(true);
    }
    let name = m.atoms.intern("seed");
    let [seed] = m
        .heap
        .matching(option, name)
        .ok_or_else(|| domain_error("random_option", option))?;
    let is_seeded = &*m.atomic(seed)? != "random";
    let chosen = rustc_hash::FxBuildHasher.hash_one(&*m.atomic(seed)?);
    m.evaluator.repeatability.is_seeded = is_seeded;
    m.evaluator.random.seed(match is_seeded {
        true => chosen,
        false => m.host.random_seed(),
    });
    Ok(true)
}
