//! Where ISO's arithmetic differs from SWI-Prolog's.

use super::operations::{divide, float, floats};
use crate::exception::{Outcome, evaluation_error, type_error};
use crate::term::Number;

/// Applies a function by ISO's rules. Gives `None` where those agree with SWI-Prolog's.
#[cold]
pub(super) fn apply(name: &str, operands: &[Number]) -> Option<Outcome<Number>> {
    let is_zero = |number: &Number| number.to_float() == 0.0;
    Some(match (name, operands) {
        ("/", [_, divisor]) if is_zero(divisor) => Err(evaluation_error("zero_divisor")),
        ("/", [dividend, divisor]) if !dividend.is_float() && !divisor.is_float() => {
            divide(dividend, divisor).and_then(|quotient| float(&quotient).map(Number::Float))
        }
        ("/", [dividend, divisor]) => floats(dividend, divisor, |a, b| a / b),
        ("**", [base, exponent]) if is_zero(base) && exponent.to_float() < 0.0 => {
            Err(evaluation_error("undefined"))
        }
        ("**", [base, exponent]) => floats(base, exponent, f64::powf),
        ("^", [base, exponent])
            if !base.is_float()
                && !exponent.is_float()
                && exponent.is_negative()
                && base.to_float().abs() > 1.0 =>
        {
            Err(type_error("float", base.clone()))
        }
        ("atan2" | "atan", [y, x]) if is_zero(y) && is_zero(x) => {
            Err(evaluation_error("undefined"))
        }
        (
            "floor"
            | "ceiling"
            | "round"
            | "truncate"
            | "float_integer_part"
            | "float_fractional_part",
            [number],
        ) if !number.is_float() => Err(type_error("float", number.clone())),
        ("floor" | "ceiling" | "round" | "truncate" | "integer", [Number::Float(value)])
            if !value.is_finite() =>
        {
            Err(evaluation_error("undefined"))
        }
        // Halves go up, not away from zero.
        ("round", [Number::Float(value)]) if value.fract() == -0.5 => {
            Ok(Number::from_whole_float(value.ceil()))
        }
        _ => return None,
    })
}
