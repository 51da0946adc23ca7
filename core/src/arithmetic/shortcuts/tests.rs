//! Each fast path must give what the general function does.

use dashu_int::IBig;
use dashu_ratio::RBig;

use super::{Fraction, Function, Small, SmallFraction};
use crate::arithmetic::Evaluator;
use crate::host::MemoryHost;
use crate::term::Atoms;
use crate::term::Number::{self, Float, Integer};

/// Checks `quick` against the general form of each unary and binary function, on each pair of
/// the values.
fn assert_agrees<T: Copy + std::fmt::Debug>(
    values: &[T],
    number: impl Fn(T) -> Number,
    quick: impl Fn(Function, T, T) -> Option<Number>,
) {
    let mut evaluator = Evaluator::new(&mut Atoms::new(), 1 << 20, &mut MemoryHost::new());
    for function in Function::all().filter(|function| matches!(function.arity(), 1 | 2)) {
        for (&left, &right) in values
            .iter()
            .flat_map(|a| values.iter().map(move |b| (a, b)))
        {
            if let Some(quick) = quick(function, left, right) {
                let operands = &[number(left), number(right)][..function.arity()];
                let general = function.apply(&mut evaluator, operands).ok();
                assert_eq!(
                    general,
                    Some(quick),
                    "{left:?} {} {right:?}",
                    function.name()
                );
            }
        }
    }
}

const SMALL: [i64; 9] = [0, 1, 2, -2, 7, -8, 30, 1 << 40, (1 << 59) + 1];

#[test]
fn small_integers_agree_with_the_table() {
    assert_agrees(&SMALL, Integer, |function, left, right| {
        let real = || function.on_floats(left as f64, right as f64).map(Float);
        let whole = function.on_small_integers(left, right).map(Integer);
        if function.is_real() { real() } else { whole }
    });
}

#[test]
fn small_numbers_agree_with_the_table() {
    let floats = [
        0.0,
        -0.0,
        2.0,
        0.5,
        -2.5,
        7.25,
        1e17,
        -3e18,
        f64::INFINITY,
        f64::NAN,
    ];
    let values = [&SMALL.map(Small::Integer)[..], &floats.map(Small::Float)].concat();
    assert_agrees(&values, Number::from, |function, left, right| {
        let right = if function.arity() == 1 { left } else { right };
        function.on_small(left, right).map(Number::from)
    });
}

#[test]
fn fractions_agree_with_the_table() {
    let values = [
        (1, 2),
        (-1, 2),
        (1, 6),
        (5, 6),
        (-9, 4),
        (1 << 70, 3),
        (7, 3 << 80),
    ];
    let ratio = |(numerator, denominator): (i128, u128)| {
        RBig::from_parts(numerator.into(), denominator.into())
    };
    let fraction = |value| {
        let (numerator, denominator) = ratio(value).into_parts();
        Fraction {
            numerator,
            denominator,
        }
    };
    assert_agrees(
        &values,
        |it| ratio(it).into(),
        |function, left, right| {
            let result = function.on_fractions(fraction(left), fraction(right))?;
            let reduced = RBig::from_parts(result.numerator, result.denominator.clone());
            assert_eq!(*reduced.denominator(), result.denominator);
            Some(reduced.into())
        },
    );
}

#[test]
fn small_fractions_agree_with_the_table() {
    let values = [
        (1, 2),
        (-1, 2),
        (1, 6),
        (5, 6),
        (-9, 4),
        (i64::MAX, 2),
        (i64::MIN, 3),
        (1, i64::MAX),
        (3, 1 << 62),
    ];
    let values = values.map(|(numerator, denominator)| SmallFraction {
        numerator,
        denominator,
    });
    let ratio =
        |it: SmallFraction| RBig::from_parts_signed(it.numerator.into(), it.denominator.into());
    assert_agrees(
        &values,
        |it| ratio(it).into(),
        |function, left, right| {
            let result = function.on_small_fractions(left, right)?;
            assert_eq!(
                IBig::from(ratio(result).denominator().clone()),
                result.denominator.into()
            );
            assert_eq!(left.compare(right), ratio(left).cmp(&ratio(right)));
            Some(ratio(result).into())
        },
    );
}

#[test]
fn wide_integers_agree_with_the_table() {
    let number = |value: i128| Number::from(IBig::from(value));
    let values = [
        0,
        -1,
        7,
        -8,
        64,
        126,
        1 << 64,
        -(3 << 70) - 1,
        i128::MAX,
        i128::MIN,
    ];
    assert_agrees(&values, number, |function, left, right| {
        function.on_wide_integers(left, right).map(number)
    });
}

#[test]
fn floats_agree_with_the_table() {
    let values = [
        0.0,
        1.0,
        -1.0,
        0.5,
        -7.25,
        3.0,
        1e300,
        -1e-300,
        f64::INFINITY,
    ];
    assert_agrees(&values, Float, |function, left, right| {
        function.on_floats(left, right).map(Float)
    });
}
