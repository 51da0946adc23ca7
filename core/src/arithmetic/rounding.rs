//! The directed rounding of `roundtoward/2`.
//!
//! The processor always rounds to the nearest float. Where the exact result can be computed, comparing
//! the two tells whether the neighbouring float is the right one. Elsewhere the neighbour is always
//! taken, so the result is still a bound.

use std::cmp::Ordering;

use super::Function;
use crate::exception::{Outcome, domain_error, mismatch};
use crate::term::Number::{self, Float};
use crate::term::{Atoms, Cell};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rounding {
    Nearest,
    Up,
    Down,
    TowardZero,
}

impl Rounding {
    pub(super) fn named(atoms: &Atoms, mode: Cell) -> Outcome<Rounding> {
        let name = mode.as_atom().ok_or_else(|| mismatch("atom", mode))?;
        Ok(match atoms.text(name) {
            "to_nearest" => Rounding::Nearest,
            "to_positive" => Rounding::Up,
            "to_negative" => Rounding::Down,
            "to_zero" => Rounding::TowardZero,
            _ => return Err(domain_error("round", mode)),
        })
    }

    /// Corrects `result`, which `function` has given for `operands` by rounding to the nearest.
    #[cold]
    pub(super) fn adjust(self, function: Function, operands: &[Number], result: Number) -> Number {
        let Float(nearest) = result else {
            return result;
        };
        let goes_up = match self {
            Rounding::Up => true,
            Rounding::Down => false,
            Rounding::TowardZero if nearest != 0.0 => nearest < 0.0,
            _ => return result,
        };
        let name = function.name();
        let stepped = match (exact_side(name, operands, nearest), goes_up) {
            (None | Some(Ordering::Greater), true) => nearest.next_up(),
            (None | Some(Ordering::Less), false) => nearest.next_down(),
            _ => return result,
        };
        Float(match name {
            "sin" | "cos" | "tanh" | "erf" => stepped.clamp(-1.0, 1.0),
            "exp" => stepped.max(0.0),
            _ => stepped,
        })
    }
}

/// How the exact result compares with the `nearest` float, if that can be told.
fn exact_side(name: &str, operands: &[Number], nearest: f64) -> Option<Ordering> {
    let values: Option<Vec<_>> = operands.iter().map(Number::to_rational).collect();
    let is_pole = values.is_none() || operands.iter().any(Number::is_zero);
    if nearest.is_nan() || nearest.is_infinite() && is_pole {
        return Some(Ordering::Equal);
    }
    let exact = match (name, values.as_deref()) {
        ("+" | "plus", Some([left, right])) => left + right,
        ("-", Some([left, right])) => left - right,
        ("*", Some([left, right])) => left * right,
        ("/" | "rdiv", Some([left, right])) if !right.is_zero() => left / right,
        ("float", Some([value])) => value.clone(),
        ("sqrt", Some([square])) => return Some(square.cmp(&Float(nearest).to_rational()?.sqr())),
        // The nearest floats to both constants lie below them.
        ("pi" | "e", _) => return Some(Ordering::Greater),
        ("**" | "^", Some([base, exponent]))
            if base.is_zero() || base.is_one() || exponent.is_zero() =>
        {
            return Some(Ordering::Equal);
        }
        _ => return (!is_approximate(name)).then_some(Ordering::Equal),
    };
    Number::from(exact).compare(&Float(nearest))
}

fn is_approximate(name: &str) -> bool {
    const NAMES: &str = "** ^ acos acosh acot acoth asin asinh atan atan2 atanh cos cosh cot erf erfc exp \
        lgamma log log10 log2 sin sinh tan tanh";
    NAMES.split(' ').any(|it| it == name)
}
