//! Rationals whose parts each fit in a word, which most do. They need no allocation. An operation
//! gives `None` if its result does not fit, and then [`Fraction`](super::Fraction) takes over.

use std::cmp::Ordering;

use super::{BoxKind, Cell, Heap, Tag};

/// An integer or a rational, in lowest terms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SmallFraction {
    pub(crate) numerator: i64,
    /// Always positive.
    pub(crate) denominator: i64,
}

impl SmallFraction {
    pub(crate) fn whole(numerator: i64) -> SmallFraction {
        SmallFraction {
            numerator,
            denominator: 1,
        }
    }

    pub(crate) fn negated(self) -> Option<SmallFraction> {
        let numerator = self.numerator.checked_neg()?;
        Some(SmallFraction { numerator, ..self })
    }

    /// One divided by the fraction, unless that is zero.
    pub(crate) fn reciprocal(self) -> Option<SmallFraction> {
        Some(SmallFraction {
            numerator: self.numerator.signum() * self.denominator,
            denominator: self.numerator.checked_abs().filter(|&it| it > 0)?,
        })
    }

    pub(crate) fn plus(self, other: SmallFraction) -> Option<SmallFraction> {
        let common = gcd(self.denominator, other.denominator);
        let (own_part, other_part) = (self.denominator / common, other.denominator / common);
        let sum = (self.numerator.checked_mul(other_part)?)
            .checked_add(other.numerator.checked_mul(own_part)?)?;
        let factor = gcd(sum, common);
        Some(SmallFraction {
            numerator: sum / factor,
            denominator: own_part.checked_mul(other.denominator / factor)?,
        })
    }

    pub(crate) fn times(self, other: SmallFraction) -> Option<SmallFraction> {
        let first = gcd(self.numerator, other.denominator);
        let second = gcd(other.numerator, self.denominator);
        Some(SmallFraction {
            numerator: (self.numerator / first).checked_mul(other.numerator / second)?,
            denominator: (self.denominator / second).checked_mul(other.denominator / first)?,
        })
    }

    pub(crate) fn compare(self, other: SmallFraction) -> Ordering {
        let product = |left: i64, right: i64| i128::from(left) * i128::from(right);
        product(self.numerator, other.denominator).cmp(&product(other.numerator, self.denominator))
    }
}

/// The greatest common divisor of any integer and a positive one.
fn gcd(any: i64, positive: i64) -> i64 {
    let (mut dividend, mut divisor) = (any.unsigned_abs(), positive.unsigned_abs());
    while divisor > 1 {
        (dividend, divisor) = (divisor, dividend % divisor);
    }
    if divisor == 1 { 1 } else { dividend as i64 }
}

/// The header of a rational that has one word in each part.
const HEADER: Cell = Cell::box_header(BoxKind::Rational, 4);

impl Heap {
    /// The value of a dereferenced small integer or rational.
    #[inline]
    pub(crate) fn as_small_fraction(&self, cell: Cell) -> Option<SmallFraction> {
        if !cell.is(Tag::Boxed) {
            return cell.as_integer().map(SmallFraction::whole);
        }
        let [HEADER, negative, _, numerator, denominator, ..] = self.cells[cell.index()..] else {
            return None;
        };
        let magnitude = i64::try_from(numerator.0).ok()?;
        Some(SmallFraction {
            numerator: if negative.0 == 1 {
                -magnitude
            } else {
                magnitude
            },
            denominator: denominator.0.try_into().ok()?,
        })
    }

    pub(crate) fn small_fraction(&mut self, value: SmallFraction) -> Cell {
        if value.denominator == 1 {
            return self.wide_integer(value.numerator.into());
        }
        let cell = Cell::pointer(Tag::Boxed, self.len());
        self.cells.extend([
            HEADER,
            Cell((value.numerator < 0).into()),
            Cell(1),
            Cell(value.numerator.unsigned_abs()),
            Cell(value.denominator.unsigned_abs()),
        ]);
        cell
    }
}
