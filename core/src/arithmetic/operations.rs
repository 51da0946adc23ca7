//! Operations over the mix of small integers, big integers and floats.

use std::borrow::Cow;
use std::cmp::Ordering;

use dashu_base::{Abs, BitTest, DivRem, Gcd};
use dashu_int::fast_div::ConstDivisor;
use dashu_int::monty::MontgomeryRepr;
use dashu_int::{IBig, UBig, Word};
use dashu_ratio::Relaxed;

use crate::exception::{Outcome, domain_error, evaluation_error, too_large, type_error};
use crate::term::Number::{self, Big, Float, Integer};

/// The reciprocal of an integer with more bits rounds to zero.
const SMALLEST_FLOAT_BITS: usize = 1075;

pub(super) fn big(number: &Number) -> Outcome<Cow<'_, IBig>> {
    match number {
        Integer(value) => Ok(Cow::Owned(IBig::from(*value))),
        Big(value) => Ok(Cow::Borrowed(value)),
        _ => Err(type_error("integer", number.clone())),
    }
}

pub(super) fn positive(number: &Number) -> Outcome<Cow<'_, IBig>> {
    let value = big(number)?;
    if *value < IBig::ONE {
        Err(domain_error("not_less_than_one", number.clone()))
    } else {
        Ok(value)
    }
}

fn not_negative(number: &Number) -> Outcome<UBig> {
    UBig::try_from(big(number)?.into_owned())
        .map_err(|_| domain_error("not_less_than_zero", number.clone()))
}

pub(super) fn float(number: &Number) -> Outcome<f64> {
    match number.to_float() {
        value if value.is_infinite() && !number.is_float() => {
            Err(evaluation_error("float_overflow"))
        }
        value => Ok(value),
    }
}

/// Checks a float result, which may be infinite or NaN only if an operand was.
pub(super) fn checked_float(result: f64, operands: &[Number]) -> Outcome<Number> {
    let inherited = |test: fn(f64) -> bool| operands.iter().any(|operand| test(operand.to_float()));
    if result.is_nan() && !inherited(f64::is_nan) {
        Err(evaluation_error("undefined"))
    } else if result.is_infinite() && !inherited(f64::is_infinite) {
        Err(evaluation_error("float_overflow"))
    } else {
        Ok(Float(result))
    }
}

pub(super) fn real(operands: &[Number], function: fn(f64) -> f64) -> Outcome<Number> {
    checked_float(function(float(&operands[0])?), operands)
}

/// The number rounded to an integer. An infinity or NaN stays as it is.
pub(super) fn whole(number: &Number, round: fn(f64) -> f64) -> Outcome<Number> {
    match number {
        Float(value) if value.is_finite() => Ok(Number::from_whole_float(round(*value))),
        _ => Ok(number.clone()),
    }
}

/// An operation on two integers; `small` gives `None` where `large` must take over.
#[inline]
pub(super) fn exact(
    operands: &[Number],
    small: impl Fn(i64, i64) -> Option<i64>,
    large: impl Fn(&IBig, &IBig) -> IBig,
) -> Outcome<Number> {
    integers(&operands[0], &operands[1], small, large)
}

#[inline]
fn integers(
    left: &Number,
    right: &Number,
    small: impl Fn(i64, i64) -> Option<i64>,
    large: impl Fn(&IBig, &IBig) -> IBig,
) -> Outcome<Number> {
    if let (Integer(left), Integer(right)) = (left, right)
        && let Some(result) = small(*left, *right)
    {
        return Ok(Integer(result));
    }
    Ok(large(&*big(left)?, &*big(right)?).into())
}

pub(super) fn floats(
    left: &Number,
    right: &Number,
    operation: impl Fn(f64, f64) -> f64,
) -> Outcome<Number> {
    let (left, right) = (float(left)?, float(right)?);
    match operation(left, right) {
        result if result.is_finite() => Ok(Float(result)),
        result => checked_float(result, &[Float(left), Float(right)]),
    }
}

pub(super) fn add(left: &Number, right: &Number) -> Outcome<Number> {
    if left.is_float() || right.is_float() {
        return floats(left, right, |a, b| a + b);
    }
    integers(left, right, i64::checked_add, |a, b| a + b)
}

pub(super) fn subtract(left: &Number, right: &Number) -> Outcome<Number> {
    if left.is_float() || right.is_float() {
        return floats(left, right, |a, b| a - b);
    }
    integers(left, right, i64::checked_sub, |a, b| a - b)
}

pub(super) fn multiply(left: &Number, right: &Number, max_bits: usize) -> Outcome<Number> {
    match (left, right) {
        (Float(_), _) | (_, Float(_)) => floats(left, right, |a, b| a * b),
        (Big(left), Big(right)) if left.bit_len() + right.bit_len() > max_bits => {
            Err(too_large("the number"))
        }
        _ => integers(left, right, i64::checked_mul, |a, b| a * b),
    }
}

/// Divides, giving an integer if two integers divide exactly, and else a float.
pub(super) fn divide(left: &Number, right: &Number) -> Outcome<Number> {
    let any_float = left.is_float() || right.is_float();
    if right.to_float() == 0.0 {
        let undefined = any_float && left.is_zero();
        return Err(evaluation_error(if undefined {
            "undefined"
        } else {
            "zero_divisor"
        }));
    }
    if any_float {
        return floats(left, right, |a, b| a / b);
    }
    if let (&Integer(left), &Integer(right)) = (left, right) {
        match left.checked_rem(right) {
            Some(0) => return Ok(Integer(left / right)),
            // Larger operands would be rounded before the quotient is.
            Some(_)
                if (left.unsigned_abs() | right.unsigned_abs()) >> f64::MANTISSA_DIGITS == 0 =>
            {
                return Ok(Float(left as f64 / right as f64));
            }
            _ => {}
        }
    }
    let (dividend, divisor) = (big(left)?, big(right)?);
    let (quotient, remainder) = (&*dividend).div_rem(&*divisor);
    if remainder.is_zero() {
        return Ok(quotient.into());
    }
    nearest_float(dividend.into_owned(), divisor.into_owned())
}

/// The float that is nearest to the exact quotient, even if the operands are too large for floats.
fn nearest_float(dividend: IBig, divisor: IBig) -> Outcome<Number> {
    checked_float(
        Relaxed::from_parts_signed(dividend, divisor)
            .to_f64()
            .value(),
        &[],
    )
}

pub(super) fn division(
    operands: &[Number],
    small: impl Fn(i64, i64) -> Option<i64>,
    large: impl Fn(&IBig, &IBig) -> IBig,
) -> Outcome<Number> {
    if operands[1] == Integer(0) && !operands[0].is_float() {
        return Err(evaluation_error("zero_divisor"));
    }
    exact(operands, small, large)
}

/// The remainder with the sign of the divisor.
#[inline(always)]
pub(crate) fn floored_modulo(left: i64, right: i64) -> Option<i64> {
    let remainder = left.checked_rem(right)?;
    Some(if remainder != 0 && (remainder ^ right) < 0 {
        remainder + right
    } else {
        remainder
    })
}

pub(super) fn floored_quotient(left: i64, right: i64) -> Option<i64> {
    left.checked_sub(floored_modulo(left, right)?)?
        .checked_div(right)
}

/// The quotient, rounded toward zero. One that is much shorter than the divisor follows from the
/// leading bits alone, unless the division is nearly exact.
pub(super) fn big_quotient(left: &IBig, right: &IBig) -> IBig {
    const GUARD_BITS: usize = 128;
    const FEWEST_DROPPED_WORDS: usize = 8;
    let ((own_sign, own), (other_sign, others)) = (left.as_sign_words(), right.as_sign_words());
    let kept = own.len().saturating_sub(others.len()) + 1 + GUARD_BITS / Word::BITS as usize;
    if let Some(dropped @ FEWEST_DROPPED_WORDS..) = others.len().checked_sub(kept) {
        let leading = |words: &[Word]| UBig::from_words(words.get(dropped..).unwrap_or_default());
        let (quotient, remainder) = leading(own).div_rem(leading(others));
        // The dropped words of the divisor take less than `quotient` from this remainder.
        if remainder >= quotient {
            return IBig::from_parts(own_sign * other_sign, quotient);
        }
    }
    left / right
}

pub(super) fn big_floored_quotient(left: &IBig, right: &IBig) -> IBig {
    if left.sign() == right.sign() {
        return big_quotient(left, right);
    }
    match left.div_rem(right) {
        (quotient, remainder) if remainder.is_zero() => quotient,
        (quotient, _) => quotient - 1,
    }
}

pub(super) fn big_modulo(left: &IBig, right: &IBig) -> IBig {
    let remainder = left % right;
    if !remainder.is_zero() && remainder.sign() != right.sign() {
        remainder + right
    } else {
        remainder
    }
}

pub(super) fn small_gcd(left: i64, right: i64) -> Option<i64> {
    if left == 0 && right == 0 {
        Some(0)
    } else {
        left.unsigned_abs()
            .gcd(right.unsigned_abs())
            .try_into()
            .ok()
    }
}

pub(super) fn big_gcd(left: &IBig, right: &IBig) -> IBig {
    left.gcd(right).into()
}

pub(super) fn big_lcm(left: &IBig, right: &IBig) -> IBig {
    if left.is_zero() || right.is_zero() {
        IBig::ZERO
    } else {
        (left / big_gcd(left, right) * right).abs()
    }
}

/// Like [`extreme`], but NaN loses, and so does a float against an equal rational.
pub(super) fn exact_extreme(operands: &[Number], side: Ordering) -> Number {
    let (left, right) = (&operands[0], &operands[1]);
    let takes_left = match (left.compare(right), left, right) {
        (None, ..) => right.to_float().is_nan(),
        (Some(Ordering::Equal), Float(left), Float(right)) => left.total_cmp(right) == side,
        (Some(Ordering::Equal), ..) => right.is_float(),
        (Some(order), ..) => order == side,
    };
    if takes_left { left } else { right }.clone()
}

/// The greater or the lesser operand, as `side` says. Between an integer and an equal float, the
/// float wins.
pub(super) fn extreme(operands: &[Number], side: Ordering) -> Number {
    let (left, right) = (&operands[0], &operands[1]);
    let takes_left = match left.compare(right) {
        None => left.to_float().is_nan(),
        Some(Ordering::Equal) => left.is_float(),
        Some(order) => order == side,
    };
    if takes_left {
        left.clone()
    } else {
        right.clone()
    }
}

pub(super) fn shift_left(value: &IBig, places: &IBig, max_bits: usize) -> Outcome<Number> {
    let distance = usize::try_from(places.clone().abs()).unwrap_or(usize::MAX);
    if *places < IBig::ZERO || value.is_zero() {
        return Ok((value >> distance.min(value.bit_len() + 1)).into());
    }
    if distance.saturating_add(value.bit_len()) > max_bits {
        return Err(too_large("the number"));
    }
    Ok((value << distance).into())
}

pub(super) fn power(base: &Number, exponent: &Number, max_bits: usize) -> Outcome<Number> {
    if base.is_zero() && exponent.to_float() < 0.0 {
        return Err(evaluation_error("zero_divisor"));
    }
    if [base, exponent]
        .iter()
        .any(|operand| operand.is_float() || operand.is_fraction())
    {
        return floats(base, exponent, f64::powf);
    }
    let times = big(exponent)?;
    match base {
        _ if times.is_zero() => Ok(Integer(1)),
        Integer(-1) if !times.bit(0) => Ok(Integer(1)),
        Integer(-1..=1) => Ok(base.clone()),
        _ if exponent.is_negative() => {
            let (base, times) = (big(base)?, usize::try_from(-&*times).unwrap_or(usize::MAX));
            if times.saturating_mul(base.bit_len() - 1) > SMALLEST_FLOAT_BITS {
                let is_negative = *base < IBig::ZERO && big(exponent)?.bit(0);
                return Ok(Float(if is_negative { -0.0 } else { 0.0 }));
            }
            nearest_float(IBig::ONE, base.pow(times))
        }
        _ => {
            let (base, times) = (big(base)?, usize::try_from(&*times).unwrap_or(usize::MAX));
            if times.saturating_mul(base.bit_len()) > max_bits {
                return Err(too_large("the number"));
            }
            Ok(base.pow(times).into())
        }
    }
}

/// Computes `Base ^ Exponent mod Modulus` without making the power itself.
pub(super) fn modular_power(operands: &[Number]) -> Outcome<Number> {
    let (base, exponent) = (not_negative(&operands[0])?, not_negative(&operands[1])?);
    if positive(&operands[2])?.is_one() {
        return Ok(Integer(0));
    }
    // Montgomery's method needs no division, but only an odd modulus allows it.
    let power = match not_negative(&operands[2])? {
        odd if odd.bit(0) => MontgomeryRepr::new(odd)
            .reduce(base)
            .pow(&exponent)
            .residue(),
        even => ConstDivisor::new(even)
            .reduce(base)
            .pow(&exponent)
            .residue(),
    };
    Ok(IBig::from(power).into())
}

#[test]
fn short_quotients_of_long_integers_are_exact() {
    let divisors = [
        IBig::from(7).pow(900),
        (IBig::ONE << 2560) - 1,
        IBig::ONE << 2560,
    ];
    for (divisor, bits) in divisors
        .iter()
        .flat_map(|it| [0, 1, 63, 64, 300].map(|bits| (it, bits)))
    {
        let quotient = (IBig::ONE << bits) - 1;
        for remainder in [IBig::ZERO, IBig::ONE, divisor / 3, divisor - 1] {
            let dividend: IBig = divisor * &quotient + &remainder;
            let rounded_up: IBig = &quotient + u8::from(!remainder.is_zero());
            assert_eq!(big_quotient(&dividend, divisor), quotient);
            assert_eq!(big_quotient(&dividend, &-divisor), -&quotient);
            assert_eq!(big_floored_quotient(&-&dividend, &-divisor), quotient);
            assert_eq!(big_floored_quotient(&-&dividend, divisor), -rounded_up);
        }
    }
}
