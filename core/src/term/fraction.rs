//! Rationals on the heap. The usual operations work on their parts directly, because making a
//! [`Number`](super::Number) of them would reduce them to lowest terms again.

use std::cmp::Ordering;

use dashu_base::{DivExact, Gcd, Sign};
use dashu_int::{IBig, UBig};

use super::integers::{folded_remainder, magnitude_of, wide_words};
use super::{BoxKind, Cell, Heap, Tag};

/// An integer or a rational, in lowest terms.
pub(crate) struct Fraction {
    pub(crate) numerator: IBig,
    pub(crate) denominator: UBig,
}

impl Fraction {
    pub(crate) fn whole(numerator: IBig) -> Fraction {
        Fraction {
            numerator,
            denominator: UBig::ONE,
        }
    }

    pub(crate) fn negated(self) -> Fraction {
        Fraction {
            numerator: -self.numerator,
            ..self
        }
    }

    /// One divided by the fraction, unless that is zero.
    pub(crate) fn reciprocal(self) -> Option<Fraction> {
        let (sign, denominator) = self.numerator.into_parts();
        let numerator = IBig::from_parts(sign, self.denominator);
        (!denominator.is_zero()).then_some(Fraction {
            numerator,
            denominator,
        })
    }

    /// Only a common factor of the denominators can divide the sum, so no larger numbers need a gcd.
    pub(crate) fn plus(self, other: Fraction) -> Fraction {
        let common = common_factor(&self.denominator, &other.denominator);
        let other_part = divided(other.denominator.clone(), &common);
        let own_part = divided(self.denominator, &common);
        let sum = self.numerator * other_part + other.numerator * &own_part;
        let (sign, sum) = sum.into_parts();
        let factor = common_factor(&sum, &common);
        Fraction {
            numerator: IBig::from_parts(sign, divided(sum, &factor)),
            denominator: own_part * divided(other.denominator, &factor),
        }
    }

    pub(crate) fn times(self, other: Fraction) -> Fraction {
        let (own_sign, own) = self.numerator.into_parts();
        let (other_sign, others) = other.numerator.into_parts();
        let (first, second) = (
            common_factor(&own, &other.denominator),
            common_factor(&others, &self.denominator),
        );
        Fraction {
            numerator: IBig::from_parts(
                own_sign * other_sign,
                divided(own, &first) * divided(others, &second),
            ),
            denominator: divided(self.denominator, &second) * divided(other.denominator, &first),
        }
    }

    fn compare(self, other: Fraction) -> Ordering {
        (self.numerator * other.denominator).cmp(&(other.numerator * self.denominator))
    }
}

/// The greatest common divisor of two numbers that are not both zero.
fn common_factor(left: &UBig, right: &UBig) -> UBig {
    let (smaller, larger) = (left.min(right), left.max(right));
    if smaller.is_one() {
        return UBig::ONE;
    }
    let by_word = u64::try_from(smaller).ok().and_then(|word| {
        let folded = || folded_remainder(&wide_words(larger.as_words()), word);
        Some(u64::try_from(larger).ok().or_else(folded)?.gcd(word))
    });
    by_word.map_or_else(|| larger.gcd(smaller), UBig::from)
}

/// Divides a number by one of its factors, which is quicker than a division with a remainder.
fn divided(number: UBig, factor: &UBig) -> UBig {
    if factor.is_one() {
        return number;
    }
    if let (Ok(number), Ok(factor)) = (u64::try_from(&number), u64::try_from(factor)) {
        return (number / factor).into();
    }
    let quotient = number.div_exact(factor.clone(), &());
    quotient.expect("a factor leaves no remainder")
}

impl Heap {
    /// Whether a dereferenced term is a rational that is not whole.
    #[inline]
    pub(crate) fn is_fraction(&self, cell: Cell) -> bool {
        cell.is(Tag::Boxed) && self.cells[cell.index()].box_kind() == BoxKind::Rational
    }

    /// The order of two dereferenced terms, if one is a rational and the other a rational or an integer.
    #[inline]
    pub(crate) fn compare_fractions(&self, left: Cell, right: Cell) -> Option<Ordering> {
        (self.is_fraction(left) || self.is_fraction(right))
            .then(|| self.compare_exactly(left, right))?
    }

    fn compare_exactly(&self, left: Cell, right: Cell) -> Option<Ordering> {
        Some(
            match self
                .as_small_fraction(left)
                .zip(self.as_small_fraction(right))
            {
                Some((left, right)) => left.compare(right),
                None => self.as_fraction(left)?.compare(self.as_fraction(right)?),
            },
        )
    }

    /// The value of a dereferenced integer or rational.
    pub(crate) fn as_fraction(&self, cell: Cell) -> Option<Fraction> {
        self.boxed_fraction(cell)
            .or_else(|| self.as_big_integer(cell).map(Fraction::whole))
    }

    /// A rational's box has its sign, the length of its numerator, its numerator and its denominator.
    pub(super) fn boxed_fraction(&self, cell: Cell) -> Option<Fraction> {
        let [negative, length, words @ ..] =
            self.is_fraction(cell).then(|| self.box_words(cell))?
        else {
            return None;
        };
        let (numerator, denominator) = words.split_at(*length as usize);
        Some(Fraction {
            numerator: IBig::from_parts(Sign::from(*negative == 1), magnitude_of(numerator)),
            denominator: magnitude_of(denominator),
        })
    }

    pub(crate) fn fraction(&mut self, value: Fraction) -> Cell {
        match value.denominator.is_one() {
            true => self.number(&value.numerator.into()),
            false => self.box_fraction(&value.numerator, &value.denominator),
        }
    }

    pub(super) fn box_fraction(&mut self, numerator: &IBig, denominator: &UBig) -> Cell {
        let (sign, numerator) = numerator.as_sign_words();
        let (numerator, denominator) = (wide_words(numerator), wide_words(denominator.as_words()));
        let cell = Cell::pointer(Tag::Boxed, self.len());
        let header = Cell::box_header(BoxKind::Rational, 2 + numerator.len() + denominator.len());
        self.cells.extend([
            header,
            Cell((sign == Sign::Negative).into()),
            Cell(numerator.len() as u64),
        ]);
        for words in [numerator, denominator] {
            self.cells.extend(words.iter().map(|&word| Cell(word)));
        }
        cell
    }
}
