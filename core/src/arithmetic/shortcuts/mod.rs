//! Fast paths of the arithmetic functions, for compiled code. Each gives `None` to leave the work,
//! or the error, to the general function in `functions.rs`. A unary function ignores `right`.

use std::cmp::Ordering;
use std::f64::consts;

use dashu_base::Abs;

use super::Function;
use super::functions::named;
use super::operations::{floored_modulo, floored_quotient, small_gcd};
use crate::term::{Cell, Fraction, Number, SmallFraction};

/// A small integer or a float. Unlike a [`Number`], it fits in registers.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Small {
    Integer(i64),
    Float(f64),
}

impl Small {
    /// The number as a float, if that is exact.
    #[inline(always)]
    fn exact_float(self) -> Option<f64> {
        match self {
            Small::Integer(value) => {
                (value.unsigned_abs() >> f64::MANTISSA_DIGITS == 0).then_some(value as f64)
            }
            Small::Float(value) => Some(value),
        }
    }

    #[inline(always)]
    fn integer(value: i64) -> Option<Small> {
        Cell::try_integer(value).map(|_| Small::Integer(value))
    }
}

impl From<Small> for Number {
    fn from(small: Small) -> Number {
        match small {
            Small::Integer(value) => Number::Integer(value),
            Small::Float(value) => Number::Float(value),
        }
    }
}

impl Function {
    pub(super) const DIVIDE: Function = named("/", 2);
    pub(super) const REMAINDER: Function = named("rem", 2);
    pub(super) const FLOORED_QUOTIENT: Function = named("div", 2);
    pub(super) const RATIO: Function = named("rdiv", 2);
    pub(crate) const MIN: Function = named("min", 2);
    pub(crate) const MAX: Function = named("max", 2);
    pub(super) const GCD: Function = named("gcd", 2);
    pub(crate) const AND: Function = named("/\\", 2);
    pub(super) const OR: Function = named("\\/", 2);
    pub(super) const XOR: Function = named("xor", 2);
    pub(super) const NOT: Function = named("\\", 1);
    pub(crate) const SHIFT_RIGHT: Function = named(">>", 2);
    pub(super) const SHIFT_LEFT: Function = named("<<", 2);
    pub(super) const HIGHEST_BIT: Function = named("msb", 1);
    pub(super) const NEGATE: Function = named("-", 1);
    pub(crate) const ABS: Function = named("abs", 1);
    pub(super) const SIGN: Function = named("sign", 1);
    pub(super) const POWER: Function = named("**", 2);
    pub(super) const CARET: Function = named("^", 2);
    pub(super) const FLOAT: Function = named("float", 1);
    pub(super) const INTEGER: Function = named("integer", 1);
    pub(super) const ROUND: Function = named("round", 1);
    pub(super) const TRUNCATE: Function = named("truncate", 1);
    pub(super) const FLOOR: Function = named("floor", 1);
    pub(super) const CEILING: Function = named("ceiling", 1);
    pub(super) const NUMERATOR: Function = named("numerator", 1);
    pub(super) const DENOMINATOR: Function = named("denominator", 1);
    pub(super) const SQRT: Function = named("sqrt", 1);
    pub(super) const SIN: Function = named("sin", 1);
    pub(super) const COS: Function = named("cos", 1);
    pub(super) const ANGLE: Function = named("atan2", 2);
    pub(super) const EXP: Function = named("exp", 1);
    pub(super) const LOG: Function = named("log", 1);
    pub(super) const PI: Function = named("pi", 0);
    pub(super) const E: Function = named("e", 0);
    pub(super) const INFINITY: Function = named("inf", 0);

    /// The value of a function that is a constant float.
    pub(crate) fn constant(self) -> Option<f64> {
        match self {
            Function::PI => Some(consts::PI),
            Function::E => Some(consts::E),
            Function::INFINITY => Some(f64::INFINITY),
            _ => None,
        }
    }

    /// The fast path for any small numbers. It holds only while the flags `iso` and `prefer_rationals` are off.
    #[inline(always)]
    pub(super) fn on_small(self, left: Small, right: Small) -> Option<Small> {
        match (self, left, right) {
            (Function::ADD, Small::Integer(left), Small::Integer(right)) => {
                Small::integer(left + right)
            }
            (Function::SUBTRACT, Small::Integer(left), Small::Integer(right)) => {
                Small::integer(left - right)
            }
            (Function::MULTIPLY, Small::Integer(left), Small::Integer(right)) => {
                Small::integer(left.checked_mul(right)?)
            }
            _ => self.on_small_otherwise(left, right),
        }
    }

    fn on_small_otherwise(self, left: Small, right: Small) -> Option<Small> {
        if let (Small::Integer(left), Small::Integer(right)) = (left, right) {
            return Small::integer(match self {
                Function::QUOTIENT => left.checked_div(right)?,
                Function::MODULO => floored_modulo(left, right)?,
                Function::FLOORED_QUOTIENT => floored_quotient(left, right)?,
                Function::GCD => small_gcd(left, right)?,
                Function::POWER | Function::CARET => left.checked_pow(right.try_into().ok()?)?,
                Function::HIGHEST_BIT => left.checked_ilog2()?.into(),
                Function::SIGN => left.signum(),
                Function::NOT => !left,
                Function::INTEGER
                | Function::ROUND
                | Function::TRUNCATE
                | Function::FLOOR
                | Function::CEILING => left,
                Function::DIVIDE if left.checked_rem(right)? == 0 => left / right,
                _ if self == Function::DIVIDE || self.is_real() => {
                    let [left, right] = [left, right].map(|it| Small::Integer(it).exact_float());
                    return self.on_floats(left?, right?).map(Small::Float);
                }
                _ => self.on_small_integers(left, right)?,
            });
        }
        let (x, y) = (left.exact_float()?, right.exact_float()?);
        let whole = |value: f64| (value.abs() < 1e18).then_some(Small::Integer(value as i64));
        match (self, x.partial_cmp(&y)?) {
            (Function::INTEGER | Function::ROUND, _) => whole(x.round()),
            (Function::TRUNCATE, _) => whole(x),
            (Function::FLOOR, _) => whole(x.floor()),
            (Function::CEILING, _) => whole(x.ceil()),
            (Function::MIN, Ordering::Less) | (Function::MAX, Ordering::Greater) => Some(left),
            (Function::MIN, Ordering::Greater) | (Function::MAX, Ordering::Less) => Some(right),
            _ => self.on_floats(x, y).map(Small::Float),
        }
    }

    /// The fast path for rationals. With two integers, it is right only for `rdiv`.
    pub(super) fn on_fractions(self, left: Fraction, right: Fraction) -> Option<Fraction> {
        Some(match self {
            Function::ADD => left.plus(right),
            Function::SUBTRACT => left.plus(right.negated()),
            Function::MULTIPLY => left.times(right),
            Function::DIVIDE | Function::RATIO => left.times(right.reciprocal()?),
            Function::NEGATE => left.negated(),
            Function::ABS => Fraction {
                numerator: left.numerator.abs(),
                ..left
            },
            Function::NUMERATOR => Fraction::whole(left.numerator),
            Function::DENOMINATOR => Fraction::whole(left.denominator.into()),
            _ => return None,
        })
    }

    /// Like [`Function::on_fractions`], as far as the result is small too.
    #[inline]
    pub(super) fn on_small_fractions(
        self,
        left: SmallFraction,
        right: SmallFraction,
    ) -> Option<SmallFraction> {
        match self {
            Function::ADD => left.plus(right),
            Function::SUBTRACT => left.plus(right.negated()?),
            Function::MULTIPLY => left.times(right),
            Function::DIVIDE | Function::RATIO => left.times(right.reciprocal()?),
            Function::NEGATE => left.negated(),
            Function::ABS if left.numerator < 0 => left.negated(),
            Function::ABS => Some(left),
            Function::NUMERATOR => Some(SmallFraction::whole(left.numerator)),
            Function::DENOMINATOR => Some(SmallFraction::whole(left.denominator)),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn on_small_integers(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Function::REMAINDER => left.checked_rem(right),
            Function::MIN => Some(left.min(right)),
            Function::MAX => Some(left.max(right)),
            Function::AND => Some(left & right),
            Function::OR => Some(left | right),
            Function::XOR => Some(left ^ right),
            Function::SHIFT_RIGHT if (0..64).contains(&right) => Some(left >> right),
            Function::SHIFT_LEFT if (0..62).contains(&right) => left.checked_mul(1 << right),
            Function::NEGATE => Some(-left),
            Function::ABS => Some(left.abs()),
            _ => None,
        }
    }

    /// The fast path for 128-bit integers, which hashes, random generators and modular arithmetic
    /// pass through.
    #[inline]
    pub(crate) fn on_wide_integers(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Function::ADD => left.checked_add(right),
            Function::SUBTRACT => left.checked_sub(right),
            Function::MULTIPLY => left.checked_mul(right),
            Function::QUOTIENT => left.checked_div(right),
            Function::MODULO if right > 0 => Some(left.rem_euclid(right)),
            Function::REMAINDER => left.checked_rem(right),
            Function::AND => Some(left & right),
            Function::OR => Some(left | right),
            Function::XOR => Some(left ^ right),
            Function::SHIFT_RIGHT if (0..128).contains(&right) => Some(left >> right),
            Function::SHIFT_LEFT if (0..127).contains(&right) => left.checked_mul(1 << right),
            _ => None,
        }
    }

    /// Whether the function converts an integer operand to a float.
    #[inline(always)]
    pub(crate) fn is_real(self) -> bool {
        matches!(
            self,
            Function::FLOAT
                | Function::SQRT
                | Function::SIN
                | Function::COS
                | Function::EXP
                | Function::LOG
        )
    }

    #[inline]
    pub(crate) fn on_floats(self, left: f64, right: f64) -> Option<f64> {
        let result = match self {
            Function::ADD => left + right,
            Function::SUBTRACT => left - right,
            Function::MULTIPLY => left * right,
            Function::DIVIDE => left / right,
            Function::NEGATE => -left,
            Function::ABS => left.abs(),
            Function::POWER | Function::CARET => left.powf(right),
            Function::FLOAT => left,
            Function::SQRT => left.sqrt(),
            Function::SIN => left.sin(),
            Function::COS => left.cos(),
            Function::ANGLE if left != 0.0 => left.atan2(right),
            Function::EXP => super::functions::exponential(left),
            Function::LOG => left.ln(),
            _ => return None,
        };
        result.is_finite().then_some(result)
    }
}

#[cfg(test)]
mod tests;
