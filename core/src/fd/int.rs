//! Integers of any size with the two infinities, as the bounds of domains need them.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};
use std::rc::Rc;

use dashu_base::{BitTest, DivRem, UnsignedAbs};
use dashu_int::IBig;

use crate::term::{Atom, Cell, Heap, Number, Tag};

/// An integer or an infinity. The variants are in ascending order. `Below` and `Above` hold only
/// what does not fit `Small`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Int {
    Inf,
    Below(Rc<IBig>),
    Small(i64),
    Above(Rc<IBig>),
    Sup,
}

use Int::{Above, Below, Inf, Small, Sup};

pub(super) const ZERO: Int = Small(0);
pub(super) const ONE: Int = Small(1);

impl Int {
    /// The value of a dereferenced term, if it is an integer.
    #[inline]
    pub(super) fn from_term(heap: &Heap, term: Cell) -> Option<Int> {
        match term.tag() {
            Tag::Integer => Some(Small(term.value())),
            Tag::Boxed => Int::from_number(heap.as_number(term)?),
            _ => None,
        }
    }

    pub(super) fn from_number(number: Number) -> Option<Int> {
        match number {
            Number::Integer(value) => Some(Small(value)),
            Number::Big(value) => Some(value.into()),
            Number::Rational(_) | Number::Float(_) => None,
        }
    }

    /// Reads what [`Int::write`] made.
    #[inline]
    pub(super) fn read(heap: &Heap, cell: Cell) -> Int {
        match Int::from_term(heap, cell) {
            Some(value) => value,
            None if cell == Atom::INF.into() => Inf,
            None => Sup,
        }
    }

    #[inline]
    pub(super) fn write(&self, heap: &mut Heap) -> Cell {
        match self {
            Inf => Atom::INF.into(),
            Sup => Atom::SUP.into(),
            finite => heap.number(&finite.to_number()),
        }
    }

    /// The value as a number. It must be finite.
    #[inline]
    pub(super) fn to_number(&self) -> Number {
        match self {
            Small(value) => Number::Integer(*value),
            _ => Number::Big(self.to_big()),
        }
    }

    fn to_big(&self) -> IBig {
        match self {
            Small(value) => IBig::from(*value),
            Below(value) | Above(value) => IBig::clone(value),
            Inf | Sup => unreachable!("infinities are dealt with first"),
        }
    }

    #[inline]
    pub(super) fn small(&self) -> Option<i64> {
        match *self {
            Small(value) => Some(value),
            _ => None,
        }
    }

    /// The nearest `i64`, which compares with any small integer cell as this does.
    #[inline]
    pub(super) fn saturated(&self) -> i64 {
        match *self {
            Inf | Below(_) => i64::MIN,
            Small(value) => value,
            Above(_) | Sup => i64::MAX,
        }
    }

    #[inline]
    pub(super) fn is_finite(&self) -> bool {
        !matches!(self, Inf | Sup)
    }

    #[inline]
    pub(super) fn is_negative(&self) -> bool {
        self.saturated() < 0
    }

    pub(super) fn abs(&self) -> Int {
        self.negated_if(self.is_negative())
    }

    #[inline]
    pub(super) fn negated_if(&self, negate: bool) -> Int {
        if negate { -self } else { self.clone() }
    }

    /// The number of bits in the magnitude, or 0 for an infinity.
    pub(super) fn bits(&self) -> usize {
        match self {
            Inf | Sup => 0,
            Small(value) => (u64::BITS - value.unsigned_abs().leading_zeros()) as usize,
            Below(value) | Above(value) => value.bit_len(),
        }
    }

    /// The quotient by a divisor that is not zero, rounded down.
    #[inline]
    pub(super) fn floor_div(&self, divisor: &Int) -> Int {
        match (self, divisor) {
            (Small(dividend), Small(divisor @ 1..)) => Small(dividend.div_euclid(*divisor)),
            _ => self.wide_floor_div(divisor),
        }
    }

    fn wide_floor_div(&self, divisor: &Int) -> Int {
        let signs_differ = self.is_negative() != divisor.is_negative();
        if !self.is_finite() {
            Sup.negated_if(signs_differ)
        } else if !divisor.is_finite() {
            Small(-i64::from(signs_differ && *self != ZERO))
        } else {
            let (quotient, remainder) = self.to_big().div_rem(divisor.to_big());
            (quotient - IBig::from(signs_differ && !remainder.is_zero())).into()
        }
    }

    #[inline]
    pub(super) fn ceiling_div(&self, divisor: &Int) -> Int {
        -(-self).floor_div(divisor)
    }

    /// The remainder with the sign of the divisor, for finite values.
    pub(super) fn modulo(&self, divisor: &Int) -> Int {
        self - self.floor_div(divisor) * divisor
    }

    pub(super) fn exact_div(&self, divisor: &Int) -> Option<Int> {
        let quotient = self.floor_div(divisor);
        (&quotient * divisor == *self).then_some(quotient)
    }

    pub(super) fn gcd(&self, other: &Int) -> Int {
        let (mut left, mut right) = (self.abs(), other.abs());
        while right != ZERO {
            (left, right) = (right.clone(), left.modulo(&right));
        }
        left
    }

    /// Raises a base that is not negative to a positive exponent. Gives `None` if the result would
    /// have more than about `max_bits` bits.
    pub(super) fn power(&self, exponent: &Int, max_bits: usize) -> Option<Int> {
        if *self <= ONE {
            return Some(self.clone());
        }
        let times = usize::try_from(exponent.small()?).ok()?;
        (self.is_finite() && times.saturating_mul(self.bits() - 1) <= max_bits)
            .then(|| self.to_big().pow(times).into())
    }

    /// The root of a value that is not negative, rounded down.
    pub(super) fn root(&self, degree: &Int) -> Int {
        match usize::try_from(degree.saturated()) {
            _ if *self <= ONE || !self.is_finite() => self.clone(),
            Ok(degree) if degree < self.bits() => self.to_big().nth_root(degree).into(),
            _ => ONE,
        }
    }

    /// The logarithm of a finite positive value to a finite base above one, rounded down.
    pub(super) fn logarithm(&self, base: &Int) -> Int {
        Small(self.to_big().ilog(&base.to_big().unsigned_abs()) as i64)
    }

    #[cold]
    fn wide_add(&self, other: &Int) -> Int {
        match (self, other) {
            (Inf | Sup, _) => self.clone(),
            (_, Inf | Sup) => other.clone(),
            _ => (self.to_big() + other.to_big()).into(),
        }
    }

    #[cold]
    fn wide_subtract(&self, other: &Int) -> Int {
        self.wide_add(&-other)
    }

    /// Multiplies big or infinite values. Zero times an infinity is zero.
    #[cold]
    fn wide_multiply(&self, other: &Int) -> Int {
        if *self == ZERO || *other == ZERO {
            ZERO
        } else if self.is_finite() && other.is_finite() {
            (self.to_big() * other.to_big()).into()
        } else {
            Sup.negated_if(self.is_negative() != other.is_negative())
        }
    }

    #[cold]
    fn wide_negate(&self) -> Int {
        match self {
            Inf => Sup,
            Sup => Inf,
            finite => (-finite.to_big()).into(),
        }
    }
}

impl From<IBig> for Int {
    fn from(value: IBig) -> Int {
        match (i64::try_from(&value), value.cmp(&IBig::ZERO)) {
            (Ok(small), _) => Small(small),
            (_, Ordering::Less) => Below(Rc::new(value)),
            _ => Above(Rc::new(value)),
        }
    }
}

impl Neg for &Int {
    type Output = Int;

    #[inline]
    fn neg(self) -> Int {
        self.small()
            .and_then(i64::checked_neg)
            .map_or_else(|| self.wide_negate(), Small)
    }
}

impl Neg for Int {
    type Output = Int;

    #[inline]
    fn neg(self) -> Int {
        -&self
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $checked:ident $wide:ident;)*) => {$(
        impl<T: Borrow<Int>> $operator<T> for &Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: T) -> Int {
                if let (Small(left), Small(right)) = (self, other.borrow())
                    && let Some(result) = left.$checked(*right)
                {
                    return Small(result);
                }
                self.$wide(other.borrow())
            }
        }

        impl<T: Borrow<Int>> $operator<T> for Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: T) -> Int {
                (&self).$method(other)
            }
        }
    )*};
}

operators! {
    Add add checked_add wide_add;
    Sub sub checked_sub wide_subtract;
    Mul mul checked_mul wide_multiply;
}
