//! Numbers outside the heap, as arithmetic handles them.

use std::cmp::Ordering;

use dashu_base::Sign;
use dashu_int::IBig;
use dashu_ratio::RBig;

/// A number of any type. `Big` holds only what does not fit an `i64`, and `Rational` what is not
/// whole: use `Number::from`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Number {
    Integer(i64),
    Big(IBig),
    Rational(Box<RBig>),
    Float(f64),
}

impl Number {
    /// The nearest float, which is infinite for a very big integer.
    pub(crate) fn to_float(&self) -> f64 {
        match self {
            Number::Integer(value) => *value as f64,
            Number::Big(value) => value.to_f64().value(),
            Number::Rational(value) => value.to_f64().value(),
            Number::Float(value) => *value,
        }
    }

    /// The exact value of the number. An infinity or NaN has none.
    pub(crate) fn to_rational(&self) -> Option<RBig> {
        match self {
            Number::Integer(value) => Some(RBig::from(*value)),
            Number::Big(value) => Some(RBig::from(value.clone())),
            Number::Rational(value) => Some((**value).clone()),
            Number::Float(value) => RBig::try_from(*value).ok(),
        }
    }

    /// Whether the number is exactly zero. A tiny rational is not, though its nearest float is.
    pub(crate) fn is_zero(&self) -> bool {
        matches!(self, Number::Integer(0) | Number::Float(0.0))
    }

    pub(crate) fn is_fraction(&self) -> bool {
        matches!(self, Number::Rational(_))
    }

    pub(crate) fn is_float(&self) -> bool {
        matches!(self, Number::Float(_))
    }

    /// Whether the number is written with a minus sign.
    pub(crate) fn is_negative(&self) -> bool {
        match self {
            Number::Integer(value) => *value < 0,
            Number::Big(value) => value.sign() == Sign::Negative,
            Number::Rational(value) => value.sign() == Sign::Negative,
            Number::Float(value) => value.is_sign_negative() && !value.is_nan(),
        }
    }

    /// Compares two numbers by value, and gives `None` if either is NaN.
    pub(crate) fn compare(&self, other: &Number) -> Option<Ordering> {
        use Number::{Big, Float, Integer};
        match (self, other) {
            (Integer(left), Integer(right)) => Some(left.cmp(right)),
            (Big(left), Big(right)) => Some(left.cmp(right)),
            (Big(left), Integer(_)) => Some(left.cmp(&IBig::ZERO)),
            (Integer(_), Big(right)) => Some(IBig::ZERO.cmp(right)),
            (Float(left), Float(right)) => left.partial_cmp(right),
            (Float(_), _) => other.compare(self).map(Ordering::reverse),
            (_, Float(float)) => match self.to_float().partial_cmp(float)? {
                // The conversion rounds, so equal floats may hide a difference.
                Ordering::Equal if float.is_infinite() => 0.0.partial_cmp(float),
                Ordering::Equal => self.to_rational().partial_cmp(&other.to_rational()),
                unequal => Some(unequal),
            },
            _ => self.to_rational().partial_cmp(&other.to_rational()),
        }
    }

    /// The integer for a finite float that has no fraction.
    pub(crate) fn from_whole_float(value: f64) -> Number {
        if value.abs() < 9e18 {
            return Number::Integer(value as i64);
        }
        let (fraction, exponent) = libm::frexp(value);
        let digits = f64::MANTISSA_DIGITS as i32;
        Number::from(
            IBig::from(libm::ldexp(fraction, digits) as i64) << (exponent - digits) as usize,
        )
    }
}

impl From<IBig> for Number {
    fn from(value: IBig) -> Number {
        i64::try_from(&value).map_or(Number::Big(value), Number::Integer)
    }
}

impl From<RBig> for Number {
    fn from(value: RBig) -> Number {
        if value.is_int() {
            value.into_parts().0.into()
        } else {
            Number::Rational(Box::new(value))
        }
    }
}

impl From<&resolvent_grammar::Number> for Number {
    fn from(number: &resolvent_grammar::Number) -> Number {
        match number {
            resolvent_grammar::Number::Integer(value) => Number::Integer(*value),
            resolvent_grammar::Number::Big(value) => Number::from(value.clone()),
            resolvent_grammar::Number::Rational(value) => Number::Rational(value.clone()),
            resolvent_grammar::Number::Float(value) => Number::Float(*value),
        }
    }
}
