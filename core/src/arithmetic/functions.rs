//! The table of evaluable functors.

use std::f64::consts;

use dashu_base::{Abs, BitTest, UnsignedAbs};
use dashu_int::IBig;
use dashu_ratio::RBig;

use super::operations::{self as op, big, checked_float, exact, float, positive, real, whole};
use super::{Evaluator, ieee, rationals};
use crate::exception::{Outcome, evaluation_error};
use crate::term::Number::{self, Big, Float, Integer, Rational};

/// A position in the table, small enough for an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Function(u8);

type Implementation = fn(&mut Evaluator, &[Number]) -> Outcome<Number>;

impl Function {
    pub(crate) const ADD: Function = Function(0);
    pub(crate) const SUBTRACT: Function = Function(1);
    pub(crate) const MULTIPLY: Function = Function(2);
    pub(crate) const DIVIDE: Function = Function(3);
    pub(crate) const QUOTIENT: Function = Function(4);
    pub(crate) const MODULO: Function = Function(5);
    pub(super) const REMAINDER: Function = Function(6);
    pub(super) const MIN: Function = Function(7);
    pub(super) const MAX: Function = Function(8);
    pub(super) const AND: Function = Function(9);
    pub(super) const OR: Function = Function(10);
    pub(super) const XOR: Function = Function(11);
    pub(super) const SHIFT_RIGHT: Function = Function(12);
    pub(super) const SHIFT_LEFT: Function = Function(13);
    pub(super) const NEGATE: Function = Function(14);
    pub(super) const ABS: Function = Function(15);
    pub(super) const POWER: Function = Function(16);
    pub(super) const CARET: Function = Function(17);
    pub(super) const FLOAT: Function = Function(18);
    pub(super) const SQRT: Function = Function(19);
    pub(super) const SIN: Function = Function(20);
    pub(super) const COS: Function = Function(21);
    pub(super) const EXP: Function = Function(22);
    pub(super) const LOG: Function = Function(23);

    pub(super) fn all() -> impl Iterator<Item = Function> {
        (0..TABLE.len() as u8).map(Function)
    }

    pub(crate) fn name(self) -> &'static str {
        TABLE[self.0 as usize].0
    }

    pub(crate) fn arity(self) -> usize {
        TABLE[self.0 as usize].1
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
        self.apply_checked(evaluator, operands)
            .or_else(|error| ieee::recover(evaluator.preferences, self, operands, error))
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
        TABLE[self.0 as usize].2(evaluator, operands)
    }
}

/// The first rows are in the order of the constants of [`Function`].
#[rustfmt::skip]
static TABLE: &[(&str, usize, Implementation)] = &[
    ("+", 2, |_, x| op::add(&x[0], &x[1])),
    ("-", 2, |_, x| op::subtract(&x[0], &x[1])),
    ("*", 2, |e, x| op::multiply(&x[0], &x[1], e.max_bits)),
    ("/", 2, |_, x| op::divide(&x[0], &x[1])),
    ("//", 2, |_, x| op::division(x, i64::checked_div, |a, b| a / b)),
    ("mod", 2, |_, x| op::division(x, op::floored_modulo, op::big_modulo)),
    ("rem", 2, |_, x| op::division(x, i64::checked_rem, |a, b| a % b)),
    ("min", 2, |_, x| Ok(op::extreme(x, std::cmp::Ordering::Less))),
    ("max", 2, |_, x| Ok(op::extreme(x, std::cmp::Ordering::Greater))),
    ("/\\", 2, |_, x| exact(x, |a, b| Some(a & b), |a, b| a & b)),
    ("\\/", 2, |_, x| exact(x, |a, b| Some(a | b), |a, b| a | b)),
    ("xor", 2, |_, x| exact(x, |a, b| Some(a ^ b), |a, b| a ^ b)),
    (">>", 2, |e, x| op::shift_left(&*big(&x[0])?, &-&*big(&x[1])?, e.max_bits)),
    ("<<", 2, |e, x| op::shift_left(&*big(&x[0])?, &*big(&x[1])?, e.max_bits)),
    ("-", 1, |_, x| match &x[0] { Float(a) => Ok(Float(-a)), a => op::subtract(&Integer(0), a) }),
    ("abs", 1, |_, x| match &x[0] { Float(a) => Ok(Float(a.abs())), a => Ok(big(a)?.into_owned().abs().into()) }),
    ("**", 2, |e, x| op::power(&x[0], &x[1], e.max_bits)),
    ("^", 2, |e, x| op::power(&x[0], &x[1], e.max_bits)),
    ("float", 1, |_, x| Ok(Float(float(&x[0])?))),
    ("sqrt", 1, |_, x| real(x, f64::sqrt)),
    ("sin", 1, |_, x| real(x, f64::sin)),
    ("cos", 1, |_, x| real(x, f64::cos)),
    ("exp", 1, |_, x| real(x, f64::exp)),
    ("log", 1, |_, x| logarithm(&x[0], f64::ln).map(Float)),
    ("+", 1, |_, x| Ok(x[0].clone())),
    ("div", 2, |_, x| op::division(x, op::floored_quotient, |a, b| (a - op::big_modulo(a, b)) / b)),
    ("gcd", 2, |_, x| exact(x, op::small_gcd, op::big_gcd)),
    ("lcm", 2, |_, x| exact(x, |_, _| None, op::big_lcm)),
    ("powm", 3, |_, x| op::modular_power(x)),
    ("\\", 1, |_, x| Ok((!&*big(&x[0])?).into())),
    ("succ", 1, |_, x| Ok((&*big(&x[0])? + IBig::ONE).into())),
    ("plus", 2, |_, x| op::add(&x[0], &x[1])),
    ("msb", 1, |_, x| Ok(Integer(positive(&x[0])?.bit_len() as i64 - 1))),
    ("lsb", 1, |_, x| Ok(Integer(positive(&x[0])?.trailing_zeros().unwrap_or(0) as i64))),
    ("popcount", 1, |_, x| Ok(Integer(big(&x[0])?.into_owned().unsigned_abs().count_ones() as i64))),
    ("sign", 1, |_, x| Ok(sign(&x[0]))),
    ("eval", 1, |_, x| Ok(x[0].clone())),
    ("rdiv", 2, |_, x| rationals::divide(&x[0], &x[1])),
    ("rational", 1, |_, x| rationals::exactly(&x[0])),
    ("rationalize", 1, |_, x| rationals::simplest(&x[0])),
    ("numerator", 1, |_, x| Ok(rationals::rational(&x[0])?.into_parts().0.into())),
    ("denominator", 1, |_, x| Ok(IBig::from(rationals::rational(&x[0])?.into_parts().1).into())),
    ("getbit", 2, |_, x| Ok(Integer(big(&x[0])?.bit(usize::try_from(&*big(&x[1])?).unwrap_or(usize::MAX)).into()))),
    ("nexttoward", 2, |_, x| checked_float(libm::nextafter(float(&x[0])?, float(&x[1])?), &x[..1])),
    ("trunc", 1, |_, x| whole(&x[0], f64::trunc)),
    ("integer", 1, |_, x| whole(&x[0], f64::round)),
    ("round", 1, |_, x| whole(&x[0], f64::round)),
    ("truncate", 1, |_, x| whole(&x[0], f64::trunc)),
    ("floor", 1, |_, x| whole(&x[0], f64::floor)),
    ("ceiling", 1, |_, x| whole(&x[0], f64::ceil)),
    ("float_integer_part", 1, |_, x| Ok(match &x[0] { Float(a) => Float(a.trunc()), a => a.clone() })),
    ("float_fractional_part", 1, |_, x| Ok(match &x[0] { Float(a) => Float(a.fract()), _ => Integer(0) })),
    ("tan", 1, |_, x| real(x, f64::tan)),
    ("cot", 1, |_, x| real(x, |a| if a == 0.0 { f64::NAN } else { 1.0 / a.tan() })),
    ("asin", 1, |_, x| real(x, f64::asin)),
    ("acos", 1, |_, x| real(x, f64::acos)),
    ("atan", 1, |_, x| real(x, f64::atan)),
    ("sinh", 1, |_, x| real(x, f64::sinh)),
    ("cosh", 1, |_, x| real(x, f64::cosh)),
    ("tanh", 1, |_, x| real(x, f64::tanh)),
    ("asinh", 1, |_, x| real(x, libm::asinh)),
    ("acosh", 1, |_, x| real(x, libm::acosh)),
    ("atanh", 1, |_, x| real(x, libm::atanh)),
    ("erf", 1, |_, x| real(x, libm::erf)),
    ("erfc", 1, |_, x| real(x, libm::erfc)),
    ("lgamma", 1, |_, x| real(x, libm::lgamma)),
    ("log2", 1, |_, x| logarithm(&x[0], f64::log2).map(Float)),
    ("log10", 1, |_, x| logarithm(&x[0], f64::log10).map(Float)),
    ("log", 2, |_, x| checked_float(logarithm(&x[1], f64::ln)? / logarithm(&x[0], f64::ln)?, x)),
    ("atan2", 2, |_, x| Ok(Float(float(&x[0])?.atan2(float(&x[1])?)))),
    ("atan", 2, |_, x| Ok(Float(float(&x[0])?.atan2(float(&x[1])?)))),
    ("copysign", 2, |_, x| Ok(Float(float(&x[0])?.copysign(float(&x[1])?)))),
    ("pi", 0, |_, _| Ok(Float(consts::PI))),
    ("e", 0, |_, _| Ok(Float(consts::E))),
    ("inf", 0, |_, _| Ok(Float(f64::INFINITY))),
    ("infinite", 0, |_, _| Ok(Float(f64::INFINITY))),
    ("nan", 0, |_, _| Ok(Float(f64::NAN))),
    ("epsilon", 0, |_, _| Ok(Float(f64::EPSILON))),
    ("max_integer", 0, |_, _| Ok(Integer(i64::MAX))),
    ("min_integer", 0, |_, _| Ok(Integer(i64::MIN))),
    ("max_tagged_integer", 0, |_, _| Ok(Integer(crate::term::Cell::MAX_INTEGER))),
    ("min_tagged_integer", 0, |_, _| Ok(Integer(crate::term::Cell::MIN_INTEGER))),
    ("random", 1, |e, x| random_below(e.generator(), &x[0])),
    ("random_float", 0, |e, _| Ok(Float(e.generator().f64().max(f64::MIN_POSITIVE)))),
    ("cputime", 0, |e, _| Ok(Float(e.observed_clock().processor_time().as_secs_f64()))),
    ("realtime", 0, |e, _| Ok(Integer(e.observed_clock().wall_time().as_secs() as i64))),
];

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
        // It may be too large for a float, but its leading digits are not.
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

fn random_below(random: &mut fastrand::Rng, bound: &Number) -> Outcome<Number> {
    if let Integer(bound @ 1..) = bound {
        return Ok(Integer(random.i64(0..*bound)));
    }
    let bound = positive(bound)?;
    // With two words to spare, the bias of the remainder cannot be measured.
    let words: Vec<u64> = (0..bound.bit_len() / 64 + 3)
        .map(|_| random.u64(..))
        .collect();
    Ok((IBig::from(dashu_int::UBig::from_words(&words)) % &*bound).into())
}
