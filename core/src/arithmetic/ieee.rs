//! The infinities and NaNs that the float flags ask for in place of errors.

use super::{Function, Preferences};
use crate::exception::{Exception, Outcome, Raiser};
use crate::term::Number::{self, Float};

/// The value that the flags substitute for the `error` that a function has raised, or else the
/// error itself.
#[cold]
pub(super) fn recover(
    flags: Preferences,
    function: Function,
    operands: &[Number],
    error: Exception,
) -> Outcome<Number> {
    let name = function.name();
    let value = match (error.evaluation_fault(), name, operands) {
        (Some("undefined"), ..) if flags.not_a_number => Some(f64::NAN),
        (Some("zero_divisor"), "/", [dividend, _]) if dividend.is_zero() => {
            flags.not_a_number.then_some(f64::NAN)
        }
        (Some("zero_divisor"), "/" | "**" | "^", _) if flags.zero_division_is_infinite => {
            unchecked(name, operands)
        }
        (Some("float_overflow"), ..) if flags.overflow_is_infinite => unchecked(name, operands),
        _ => None,
    };
    value
        .map(Float)
        .ok_or_else(|| match error.evaluation_fault() {
            // SWI-Prolog blames these errors on the goal that evaluates.
            Some("undefined" | "float_overflow") => error,
            _ => error.raised_by(Raiser::Function(name, function.arity())),
        })
}

/// The IEEE result, for the functions that can overflow or divide by zero.
fn unchecked(name: &str, operands: &[Number]) -> Option<f64> {
    let values: Vec<f64> = operands.iter().map(Number::to_float).collect();
    Some(match (name, &values[..]) {
        ("+" | "plus", [left, right]) => left + right,
        ("-", [left, right]) => left - right,
        ("*", [left, right]) => left * right,
        // The overflowing quotient of two huge integers is an infinity, though dividing their
        // floats would give NaN.
        ("/", [left, right]) if left.is_infinite() && !operands[1].is_float() => {
            left * right.signum()
        }
        ("/", [left, right]) => left / right,
        ("**" | "^", [base, exponent]) => base.powf(*exponent),
        ("nexttoward", [from, to]) => libm::nextafter(*from, *to),
        ("float", [value]) => *value,
        ("sqrt", [value]) => value.sqrt(),
        ("exp", [value]) => value.exp(),
        ("sinh", [value]) => value.sinh(),
        ("cosh", [value]) => value.cosh(),
        ("atanh", [value]) => libm::atanh(*value),
        ("lgamma", [value]) => libm::lgamma(*value),
        _ => return None,
    })
}
