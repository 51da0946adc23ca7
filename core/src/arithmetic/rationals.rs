//! Exact arithmetic on fractions.

use dashu_base::{Abs, BitTest, UnsignedAbs};
use dashu_int::IBig;
use dashu_ratio::RBig;

use super::Preferences;
use crate::exception::{Outcome, Part, error, evaluation_error, too_large, type_error};
use crate::term::Number;

pub(super) fn rational(number: &Number) -> Outcome<RBig> {
    number
        .to_rational()
        .filter(|_| !number.is_float())
        .ok_or_else(|| type_error("rational", number.clone()))
}

pub(super) fn exactly(number: &Number) -> Outcome<Number> {
    number
        .to_rational()
        .map(Number::from)
        .ok_or_else(|| evaluation_error("undefined"))
}

/// The fraction with the smallest terms that rounds to the same float.
pub(super) fn simplest(number: &Number) -> Outcome<Number> {
    match *number {
        Number::Float(value) if value.fract() != 0.0 => RBig::simplest_from_f64(value)
            .map(Number::from)
            .ok_or_else(|| evaluation_error("undefined")),
        _ => exactly(number),
    }
}

pub(super) fn divide(left: &Number, right: &Number) -> Outcome<Number> {
    match (rational(left)?, rational(right)?) {
        (_, divisor) if divisor.is_zero() => Err(evaluation_error("zero_divisor")),
        (dividend, divisor) => Ok((dividend / divisor).into()),
    }
}

/// Applies a function to rationals exactly. Gives `None` where there is no exact result, so that
/// the ordinary function applies.
#[cold]
pub(super) fn apply(name: &str, operands: &[Number], max_bits: usize) -> Option<Outcome<Number>> {
    let values: Vec<RBig> = operands
        .iter()
        .map(|operand| rational(operand).ok())
        .collect::<Option<_>>()?;
    Some(Ok(match (name, &values[..]) {
        ("+" | "plus", [left, right]) => (left + right).into(),
        ("-", [left, right]) => (left - right).into(),
        ("*", [left, right]) => (left * right).into(),
        ("/", [_, _]) => return Some(divide(&operands[0], &operands[1])),
        ("**" | "^", [base, exponent]) => return power(base, exponent, max_bits),
        ("copysign", [size, signed]) => (size.clone().abs() * signed.sign()).into(),
        ("-", [value]) => (-value).into(),
        ("abs", [value]) => value.clone().abs().into(),
        ("integer" | "round", [value]) => value.round().into(),
        ("truncate" | "trunc" | "float_integer_part", [value]) => value.trunc().into(),
        ("float_fractional_part", [value]) => value.fract().into(),
        ("floor", [value]) => value.floor().into(),
        ("ceiling" | "ceil", [value]) => value.ceil().into(),
        _ => return None,
    }))
}

fn power(base: &RBig, exponent: &RBig, max_bits: usize) -> Option<Outcome<Number>> {
    let (times, degree) = (
        isize::try_from(exponent.numerator()).ok()?,
        usize::try_from(exponent.denominator()).ok()?,
    );
    if base.is_zero() && times < 0 {
        return Some(Err(evaluation_error("zero_divisor")));
    }
    let (numerator, denominator) = (
        root(base.numerator(), degree)?,
        root(&base.denominator().clone().into(), degree)?,
    );
    if (numerator.bit_len().max(denominator.bit_len()) - 1).saturating_mul(times.unsigned_abs())
        > max_bits / 2
    {
        return Some(Err(too_large("the number")));
    }
    let (numerator, denominator) = (
        numerator.pow(times.unsigned_abs()),
        denominator.pow(times.unsigned_abs()),
    );
    Some(Ok(if times < 0 {
        RBig::from_parts_signed(denominator, numerator)
    } else {
        RBig::from_parts_signed(numerator, denominator)
    }
    .into()))
}

/// The root, if it is an integer.
fn root(value: &IBig, degree: usize) -> Option<IBig> {
    if *value < IBig::ZERO && degree.is_multiple_of(2) {
        return None;
    }
    if degree == 1 || value.clone().abs() <= IBig::ONE {
        return Some(value.clone());
    }
    (degree <= value.bit_len())
        .then(|| value.nth_root(degree))
        .filter(|root| root.pow(degree) == *value)
}

/// A result, as the flags `max_rational_size` and `max_rational_size_action` let it stand.
pub(super) fn within_limit(flags: Preferences, value: Box<RBig>) -> Outcome<Number> {
    let is_too_large = flags.max_rational_size.is_some_and(|limit| {
        let bits = [
            value.numerator().unsigned_abs().bit_len(),
            value.denominator().bit_len(),
        ];
        bits.iter().map(|it| 8 * it.div_ceil(64)).sum::<usize>() > limit
    });
    let value = Number::Rational(value);
    match (is_too_large, flags.large_rational_is_float) {
        (false, _) => Ok(value),
        (true, true) if value.to_float().is_finite() || flags.overflow_is_infinite => {
            Ok(Number::Float(value.to_float()))
        }
        (true, true) => Err(evaluation_error("float_overflow")),
        (true, false) => Err(error("resource_error", [Part::Name("max_rational_size")])
            .because("the result takes more bytes than the flag max_rational_size allows")),
    }
}
