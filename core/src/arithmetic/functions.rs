//! The table of evaluable functors, from which evaluation, hover and completion all follow.

use std::f64::consts;

use dashu_base::{Abs, BitTest, UnsignedAbs};
use dashu_int::IBig;
use dashu_ratio::RBig;

use super::operations::{self as op, big, checked_float, exact, float, positive, real, whole};
use super::{Evaluator, ieee, rationals};
use crate::exception::{Outcome, evaluation_error};
use crate::term::Number::{self, Big, Float, Integer, Rational};
use crate::term::magnitude_of;

/// A position in the table, small enough for an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Function(u8);

struct Row {
    name: &'static str,
    parameters: &'static [&'static str],
    summary: &'static str,
    implementation: fn(&mut Evaluator, &[Number]) -> Outcome<Number>,
}

/// The function with this name and arity, for a constant.
pub(super) const fn named(name: &str, arity: usize) -> Function {
    let mut at = 0;
    while TABLE[at].parameters.len() != arity || !TABLE[at].name.eq_ignore_ascii_case(name) {
        at += 1;
    }
    Function(at as u8)
}

impl Function {
    pub(crate) const ADD: Function = named("+", 2);
    pub(crate) const SUBTRACT: Function = named("-", 2);
    pub(crate) const MULTIPLY: Function = named("*", 2);
    pub(crate) const QUOTIENT: Function = named("//", 2);
    pub(crate) const MODULO: Function = named("mod", 2);
    /// The one function whose operands are not evaluated before it.
    pub(crate) const ROUND_TOWARD: Function = named("roundtoward", 2);

    pub(crate) fn all() -> impl Iterator<Item = Function> {
        (0..TABLE.len() as u8).map(Function)
    }

    pub(crate) fn name(self) -> &'static str {
        TABLE[self.0 as usize].name
    }

    pub(crate) fn arity(self) -> usize {
        self.parameters().len()
    }

    pub(crate) fn parameters(self) -> &'static [&'static str] {
        TABLE[self.0 as usize].parameters
    }

    pub(crate) fn summary(self) -> &'static str {
        TABLE[self.0 as usize].summary
    }

    #[inline(always)]
    pub(crate) fn apply(self, evaluator: &mut Evaluator, operands: &[Number]) -> Outcome<Number> {
        let quick = match (self, operands) {
            (Function::ADD, &[Number::Integer(left), Number::Integer(right)]) => {
                left.checked_add(right)
            }
            (Function::SUBTRACT, &[Number::Integer(left), Number::Integer(right)]) => {
                left.checked_sub(right)
            }
            (Function::MULTIPLY, &[Number::Integer(left), Number::Integer(right)]) => {
                left.checked_mul(right)
            }
            _ => None,
        };
        quick.map_or_else(
            || self.apply_in_general(evaluator, operands),
            |value| Ok(Number::Integer(value)),
        )
    }

    fn apply_in_general(self, evaluator: &mut Evaluator, operands: &[Number]) -> Outcome<Number> {
        match self.apply_checked(evaluator, operands) {
            Ok(Number::Rational(value)) => rationals::within_limit(evaluator.preferences, value),
            Ok(value) => Ok(value),
            Err(error) => ieee::recover(evaluator.preferences, self, operands, error),
        }
    }

    fn apply_checked(self, evaluator: &mut Evaluator, operands: &[Number]) -> Outcome<Number> {
        if (evaluator.preferences.rationals || operands.iter().any(Number::is_fraction))
            && let Some(result) = rationals::apply(self.name(), operands, evaluator.max_bits)
        {
            return result;
        }
        if evaluator.iso
            && let Some(result) = super::iso::apply(self.name(), operands)
        {
            return result;
        }
        (TABLE[self.0 as usize].implementation)(evaluator, operands)
    }
}

/// Makes `TABLE` from rows that have a function's name, parameters, summary and implementation.
macro_rules! functions {
    ($($name:literal($($parameter:ident),*) $summary:literal => $implementation:expr;)*) => {
        static TABLE: &[Row] = &[$(Row {
            name: $name,
            parameters: &[$(stringify!($parameter)),*],
            summary: $summary,
            implementation: $implementation,
        },)*];
    };
}

functions! {
    "+"(X, Y) "The sum of X and Y."
        => |_, x| op::add(&x[0], &x[1]);
    "-"(X, Y) "X less Y."
        => |_, x| op::subtract(&x[0], &x[1]);
    "*"(X, Y) "The product of X and Y."
        => |e, x| op::multiply(&x[0], &x[1], e.max_bits);
    "/"(X, Y)
        "X divided by Y. Integers give an integer only if nothing remains: `6/2` is 3, and `7/2` is 3.5."
        => |_, x| op::divide(&x[0], &x[1]);
    "//"(M, N) "The quotient of two integers, rounded toward zero: `-7 // 2` is -3."
        => |_, x| op::division(x, i64::checked_div, op::big_quotient);
    "mod"(M, N) "The remainder of two integers, with the sign of N: `-7 mod 2` is 1."
        => |_, x| op::division(x, op::floored_modulo, op::big_modulo);
    "rem"(M, N) "The remainder of two integers, with the sign of M: `-7 rem 2` is -1."
        => |_, x| op::division(x, i64::checked_rem, |a, b| a % b);
    "min"(X, Y) "The smaller of X and Y."
        => |_, x| Ok(op::extreme(x, std::cmp::Ordering::Less));
    "max"(X, Y) "The larger of X and Y."
        => |_, x| Ok(op::extreme(x, std::cmp::Ordering::Greater));
    "/\\"(M, N) "The bits that are set in both integers."
        => |_, x| exact(x, |a, b| Some(a & b), |a, b| a & b);
    "\\/"(M, N) "The bits that are set in either integer."
        => |_, x| exact(x, |a, b| Some(a | b), |a, b| a | b);
    "xor"(M, N) "The bits that are set in just one of two integers."
        => |_, x| exact(x, |a, b| Some(a ^ b), |a, b| a ^ b);
    ">>"(N, Places) "The integer N, with its bits shifted to the right. The sign stays."
        => |e, x| op::shift_left(&*big(&x[0])?, &-&*big(&x[1])?, e.max_bits);
    "<<"(N, Places) "The integer N, with its bits shifted to the left."
        => |e, x| op::shift_left(&*big(&x[0])?, &*big(&x[1])?, e.max_bits);
    "-"(X) "X with the opposite sign."
        => |_, x| match &x[0] { Float(a) => Ok(Float(-a)), a => op::subtract(&Integer(0), a) };
    "abs"(X) "X without its sign."
        => |_, x| match &x[0] { Float(a) => Ok(Float(a.abs())), a => Ok(big(a)?.into_owned().abs().into()) };
    "**"(X, Y) "X to the power of Y: `2**3` is 8, and `2** -1` is 0.5."
        => |e, x| op::power(&x[0], &x[1], e.max_bits);
    "^"(X, Y) "X to the power of Y: `2^3` is 8."
        => |e, x| op::power(&x[0], &x[1], e.max_bits);
    "float"(X) "The float nearest to X."
        => |_, x| Ok(Float(float(&x[0])?));
    "sqrt"(X) "The square root of X, as a float."
        => |_, x| real(x, f64::sqrt);
    "sin"(Angle) "The sine of an angle in radians."
        => |_, x| real(x, f64::sin);
    "cos"(Angle) "The cosine of an angle in radians."
        => |_, x| real(x, f64::cos);
    "exp"(X) "The number e to the power of X."
        => |_, x| real(x, exponential);
    "log"(X) "The natural logarithm of X."
        => |_, x| logarithm(&x[0], f64::ln).map(Float);
    "roundtoward"(X, Mode) "X, with each float in it rounded to_nearest, to_positive, to_negative or to_zero."
        => |_, _| unreachable!("the evaluator deals with this function");
    "+"(X) "X itself."
        => |_, x| Ok(x[0].clone());
    "div"(M, N) "The quotient of two integers, rounded down: `-7 div 2` is -4."
        => |_, x| op::division(x, op::floored_quotient, op::big_floored_quotient);
    "gcd"(M, N) "The greatest common divisor of two integers."
        => |_, x| exact(x, op::small_gcd, op::big_gcd);
    "lcm"(M, N) "The least common multiple of two integers."
        => |_, x| exact(x, |_, _| None, op::big_lcm);
    "powm"(B, E, M) "B to the power E, modulo M. It is quick however large the power would be."
        => |_, x| op::modular_power(x);
    "\\"(N) "The integer N with every bit flipped."
        => |_, x| Ok((!&*big(&x[0])?).into());
    "succ"(N) "The integer after N."
        => |_, x| Ok((&*big(&x[0])? + IBig::ONE).into());
    "plus"(X, Y) "The sum of X and Y."
        => |_, x| op::add(&x[0], &x[1]);
    "msb"(N) "The place, from 0, of the highest bit that is set in a positive integer."
        => |_, x| Ok(Integer(positive(&x[0])?.bit_len() as i64 - 1));
    "lsb"(N) "The place, from 0, of the lowest bit that is set in a positive integer."
        => |_, x| Ok(Integer(positive(&x[0])?.trailing_zeros().unwrap_or(0) as i64));
    "popcount"(N) "How many bits are set in an integer."
        => |_, x| Ok(Integer(big(&x[0])?.into_owned().unsigned_abs().count_ones() as i64));
    "sign"(X) "-1, 0 or 1, as X is negative, zero or positive. A float gives a float."
        => |_, x| Ok(sign(&x[0]));
    "eval"(X) "The value of X."
        => |_, x| Ok(x[0].clone());
    "rdiv"(X, Y) "X divided by Y, as a rational: `2 rdiv 6` is 1r3."
        => |_, x| rationals::divide(&x[0], &x[1]);
    "rational"(X) "The rational that is exactly X: `rational(0.25)` is 1r4."
        => |_, x| rationals::exactly(&x[0]);
    "rationalize"(X) "A simple rational that gives the same float as X: `rationalize(0.1)` is 1r10."
        => |_, x| rationals::simplest(&x[0]);
    "numerator"(X) "The numerator of a rational in lowest terms."
        => |_, x| Ok(rationals::rational(&x[0])?.into_parts().0.into());
    "denominator"(X) "The denominator of a rational in lowest terms, which is 1 for an integer."
        => |_, x| Ok(IBig::from(rationals::rational(&x[0])?.into_parts().1).into());
    "getbit"(N, Place) "The bit of the integer N at a place, where the lowest is at 0."
        => |_, x| Ok(Integer(big(&x[0])?.bit(usize::try_from(&*big(&x[1])?).unwrap_or(usize::MAX)).into()));
    "nexttoward"(X, Y) "The float next to X in the direction of Y."
        => |_, x| checked_float(libm::nextafter(float(&x[0])?, float(&x[1])?), &x[..1]);
    "cmpr"(X, Y) "-1, 0 or 1 as X is exactly below, at or above Y."
        => |_, x| x[0].compare(&x[1]).map(|order| Integer(order as i64)).ok_or_else(|| evaluation_error("undefined"));
    "maxr"(X, Y) "Like max, but NaN is passed over, and a rational wins over an equal float."
        => |_, x| Ok(op::exact_extreme(x, std::cmp::Ordering::Greater));
    "minr"(X, Y) "Like min, but NaN is passed over, and a rational wins over an equal float."
        => |_, x| Ok(op::exact_extreme(x, std::cmp::Ordering::Less));
    "ceil"(X) "The smallest integer that is not below X."
        => |_, x| whole(&x[0], f64::ceil);
    "trunc"(X) "X rounded toward zero, as an integer."
        => |_, x| whole(&x[0], f64::trunc);
    "integer"(X) "The integer nearest to X. A half goes away from zero."
        => |_, x| whole(&x[0], f64::round);
    "round"(X) "The integer nearest to X. A half goes away from zero."
        => |_, x| whole(&x[0], f64::round);
    "truncate"(X) "X rounded toward zero, as an integer."
        => |_, x| whole(&x[0], f64::trunc);
    "floor"(X) "The largest integer that is not above X."
        => |_, x| whole(&x[0], f64::floor);
    "ceiling"(X) "The smallest integer that is not below X."
        => |_, x| whole(&x[0], f64::ceil);
    "float_integer_part"(X) "X without its fraction: `float_integer_part(-2.5)` is -2.0."
        => |_, x| Ok(match &x[0] { Float(a) => Float(a.trunc()), a => a.clone() });
    "float_fractional_part"(X)
        "The fraction of X, with its sign: `float_fractional_part(-2.5)` is -0.5."
        => |_, x| Ok(match &x[0] { Float(a) => Float(a.fract()), _ => Integer(0) });
    "tan"(Angle) "The tangent of an angle in radians."
        => |_, x| real(x, f64::tan);
    "cot"(Angle) "The cotangent of an angle in radians."
        => |_, x| real(x, |a| if a == 0.0 { f64::NAN } else { 1.0 / a.tan() });
    "asin"(X) "The angle, in radians, whose sine is X."
        => |_, x| real(x, f64::asin);
    "acos"(X) "The angle, in radians, whose cosine is X."
        => |_, x| real(x, f64::acos);
    "atan"(X) "The angle, in radians, whose tangent is X."
        => |_, x| real(x, f64::atan);
    "sinh"(X) "The hyperbolic sine of X."
        => |_, x| real(x, f64::sinh);
    "cosh"(X) "The hyperbolic cosine of X."
        => |_, x| real(x, f64::cosh);
    "tanh"(X) "The hyperbolic tangent of X."
        => |_, x| real(x, f64::tanh);
    "asinh"(X) "The number whose hyperbolic sine is X."
        => |_, x| real(x, libm::asinh);
    "acosh"(X) "The number, not below zero, whose hyperbolic cosine is X."
        => |_, x| real(x, libm::acosh);
    "atanh"(X) "The number whose hyperbolic tangent is X."
        => |_, x| real(x, libm::atanh);
    "erf"(X) "The error function of X."
        => |_, x| real(x, libm::erf);
    "erfc"(X) "One less the error function of X."
        => |_, x| real(x, libm::erfc);
    "lgamma"(X) "The natural logarithm of the size of the gamma function of X."
        => |_, x| real(x, libm::lgamma);
    "log2"(X) "The logarithm of X to the base 2."
        => |_, x| logarithm(&x[0], f64::log2).map(Float);
    "log10"(X) "The logarithm of X to the base 10."
        => |_, x| logarithm(&x[0], f64::log10).map(Float);
    "log"(Base, X) "The logarithm of X to a base."
        => |_, x| checked_float(logarithm(&x[1], f64::ln)? / logarithm(&x[0], f64::ln)?, x);
    "atan2"(Y, X) "The angle of the point (X, Y), from -pi to pi."
        => |_, x| Ok(Float(float(&x[0])?.atan2(float(&x[1])?)));
    "atan"(Y, X) "The angle of the point (X, Y), from -pi to pi."
        => |_, x| Ok(Float(float(&x[0])?.atan2(float(&x[1])?)));
    "copysign"(X, Y) "The float with the size of X and the sign of Y."
        => |_, x| Ok(Float(float(&x[0])?.copysign(float(&x[1])?)));
    "pi"() "The ratio of a circle's circumference to its diameter."
        => |_, _| Ok(Float(consts::PI));
    "e"() "The base of the natural logarithm."
        => |_, _| Ok(Float(consts::E));
    "inf"() "The float for positive infinity."
        => |_, _| Ok(Float(f64::INFINITY));
    "infinite"() "The float for positive infinity."
        => |_, _| Ok(Float(f64::INFINITY));
    "nan"() "The float that is not a number."
        => |_, _| Ok(Float(f64::NAN));
    "epsilon"() "The distance from 1.0 to the next float."
        => |_, _| Ok(Float(f64::EPSILON));
    "max_integer"() "The largest integer of 64 bits. Larger ones work too."
        => |_, _| Ok(Integer(i64::MAX));
    "min_integer"() "The smallest integer of 64 bits. Smaller ones work too."
        => |_, _| Ok(Integer(i64::MIN));
    "max_tagged_integer"() "The largest integer that fits in one cell."
        => |_, _| Ok(Integer(crate::term::Cell::MAX_INTEGER));
    "min_tagged_integer"() "The smallest integer that fits in one cell."
        => |_, _| Ok(Integer(crate::term::Cell::MIN_INTEGER));
    "random"(N) "A random integer that is at least 0, and below N."
        => |e, x| random_below(e.generator(), &x[0]);
    "random_float"() "A random float between 0 and 1."
        => |e, _| Ok(Float(e.generator().f64().max(f64::MIN_POSITIVE)));
    "cputime"() "The seconds of processor time that have been used, as a float."
        => |e, _| Ok(Float(e.observed_clock().processor_time().as_secs_f64()));
    "realtime"() "The whole seconds since the start of 1970."
        => |e, _| Ok(Integer(e.observed_clock().wall_time().as_secs() as i64));
}

fn sign(number: &Number) -> Number {
    match number {
        Integer(value) => Integer(value.signum()),
        Big(_) | Rational(_) => Integer(if number.is_negative() { -1 } else { 1 }),
        Float(value) if *value == 0.0 => Float(*value),
        Float(value) => Float(value.signum()),
    }
}

fn logarithm(number: &Number, log: fn(f64) -> f64) -> Outcome<f64> {
    match number {
        // A big integer may be too large for a float, but its leading digits are not.
        Big(value) if !number.is_negative() => {
            let dropped = value.bit_len().saturating_sub(512);
            Ok(log((value >> dropped).to_f64().value()) + dropped as f64 * log(2.0))
        }
        // A fraction may be too large or too small for a float, but its logarithm is not.
        Rational(value) if !number.is_negative() && !number.to_float().is_normal() => {
            let (numerator, denominator) = RBig::clone(value).into_parts();
            Ok(logarithm(&numerator.into(), log)?
                - logarithm(&IBig::from(denominator).into(), log)?)
        }
        _ if number.to_float() <= 0.0 => Err(evaluation_error("undefined")),
        _ => Ok(log(number.to_float())),
    }
}

/// The library that WebAssembly has is one unit off at 1, where users can see it beside the constant `e`.
#[inline]
pub(super) fn exponential(power: f64) -> f64 {
    if power == 1.0 { consts::E } else { power.exp() }
}

fn random_below(random: &mut fastrand::Rng, bound: &Number) -> Outcome<Number> {
    if let Integer(bound @ 1..) = bound {
        return Ok(Integer(random.i64(0..*bound)));
    }
    let bound = positive(bound)?;
    // With two words to spare, the bias of the remainder cannot be measured.
    let words: Vec<u64> = (0..bound.bit_len() / 64 + 3)
        .map(|_| random.u64(..))
        .collect();
    Ok((IBig::from(magnitude_of(&words)) % &*bound).into())
}
