//! What the bounds of two operands and their result say of each other, when none is negative.
//!
//! Each rule narrows `[x, y, z]` for `z = x op y`, and may leave one of them empty.

use crate::fd::domain::Interval;
use crate::fd::int::{Int, ONE, ZERO};

/// A bound that would have more bits than these is not worked out. That loses only pruning.
const MAX_PRODUCT_BITS: usize = 1 << 20;
const MAX_POWER_BITS: usize = 1 << 14;

pub(super) type Intervals = [Interval; 3];

/// Whether the interval is one value, and short enough for the rules to lose nothing.
pub(super) fn is_exact(interval: &Interval) -> bool {
    interval.is_point() && interval.low.bits() < MAX_PRODUCT_BITS / 2
}

fn product(left: &Int, right: &Int) -> Option<Int> {
    (left.bits() + right.bits() <= MAX_PRODUCT_BITS).then(|| left * right)
}

pub(super) fn times([x, y, z]: &mut Intervals) {
    z.at_least(product(&x.low, &y.low).unwrap_or(ONE));
    z.at_most(product(&x.high, &y.high).unwrap_or(Int::Sup));
    if z.is_empty() {
        return;
    }
    if z.low > ZERO {
        x.at_least(z.low.ceiling_div(&y.high));
        y.at_least(z.low.ceiling_div(&x.high));
    }
    if y.low > ZERO {
        x.at_most(z.high.floor_div(&y.low));
    }
    if x.low > ZERO {
        y.at_most(z.high.floor_div(&x.low));
    }
}

/// The rule for division that rounds down. In this rule and the next two, the divisor is positive.
pub(super) fn quotient([x, y, z]: &mut Intervals) {
    z.at_least(x.low.floor_div(&y.high));
    z.at_most(x.high.floor_div(&y.low));
    if z.is_empty() {
        return;
    }
    let beyond = &z.high + ONE;
    x.at_least(product(&z.low, &y.low).unwrap_or(ZERO));
    x.at_most(product(&beyond, &y.high).unwrap_or(Int::Sup) - ONE);
    y.at_least(x.low.floor_div(&beyond) + ONE);
    if z.low > ZERO {
        y.at_most(x.high.floor_div(&z.low));
    }
}

/// The rule for division that rounds up, for a positive dividend.
pub(super) fn ceiling_quotient(intervals: &mut Intervals) {
    let shift = |intervals: &mut Intervals, offset: &Int| {
        intervals[0] = intervals[0].shifted(offset);
        intervals[2] = intervals[2].shifted(offset);
    };
    shift(intervals, &-ONE);
    quotient(intervals);
    shift(intervals, &ONE);
}

/// The rule for `mod`, in which the dividend may be negative too.
pub(super) fn modulo([x, y, z]: &mut Intervals) {
    z.at_most(&y.high - ONE);
    y.at_least(&z.low + ONE);
    if x.low >= ZERO {
        z.at_most(x.high.clone());
        x.at_least(z.low.clone());
        if x.high < y.low {
            z.keep_within(x);
            x.keep_within(z);
        } else if x.low > z.high {
            y.at_most(&x.high - &z.low);
        }
    }
    if !y.is_point() || z.is_empty() {
        return;
    }
    let modulus = &y.low;
    if x.low.is_finite() {
        let residue = x.low.modulo(modulus);
        if residue < z.low || residue > z.high {
            x.low = &x.low + (&z.low - residue).modulo(modulus);
        }
    }
    if x.high.is_finite() {
        let residue = x.high.modulo(modulus);
        if residue < z.low || residue > z.high {
            x.high = &x.high - (residue - &z.high).modulo(modulus);
        }
    }
    if x.low.floor_div(modulus) == x.high.floor_div(modulus) {
        z.keep_within(&Interval::new(
            x.low.modulo(modulus),
            x.high.modulo(modulus),
        ));
    }
}

/// The rule for a power with a positive exponent.
pub(super) fn power([x, y, z]: &mut Intervals) {
    z.at_least(x.low.power(&y.low, MAX_POWER_BITS).unwrap_or(ONE));
    z.at_most(x.high.power(&y.high, MAX_POWER_BITS).unwrap_or(Int::Sup));
    if z.is_empty() {
        return;
    }
    x.at_most(z.high.root(&y.low));
    if z.low > ZERO {
        x.at_least((&z.low - ONE).root(&y.high) + ONE);
    }
    if x.is_empty() {
        return;
    }
    if x.low > ONE && z.high.is_finite() {
        y.at_most(z.high.logarithm(&x.low));
    }
    if z.low > ONE && x.high.is_finite() {
        y.at_least((&z.low - ONE).logarithm(&x.high) + ONE);
    }
}
