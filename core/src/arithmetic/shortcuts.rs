//! Fast paths of the arithmetic functions, for compiled code. Each gives `None` to leave the work,
//! or the error, to the general function in `functions.rs`. A unary function ignores `right`.

use super::Function;

impl Function {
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
            Function::EXP => left.exp(),
            Function::LOG => left.ln(),
            _ => return None,
        };
        result.is_finite().then_some(result)
    }
}

#[cfg(test)]
mod tests {
    use dashu_int::IBig;

    use super::Function;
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
}
