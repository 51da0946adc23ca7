//! The arithmetic functions, and what each gives.

use resolvent_grammar::{Fixity, Operators};

use super::card::{Card, Home};
use crate::ide::prose::Block;

#[derive(Clone, Copy)]
pub struct Function {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    summary: &'static str,
}

pub fn all() -> impl Iterator<Item = Function> {
    TABLE.iter().map(|&(name, parameters, summary)| Function {
        name,
        parameters,
        summary,
    })
}

/// The functions with this name, in order of their arities.
pub fn named(name: &str) -> impl Iterator<Item = Function> {
    all().filter(move |it| it.name == name)
}

impl Function {
    pub fn is_infix(self, operators: &Operators) -> bool {
        self.parameters.len() == 2 && operators.get(self.name, Fixity::Infix).is_some()
    }

    pub fn card(self, operators: &Operators) -> Card {
        let name = self.name;
        let (mut label, between, end) = match self.parameters {
            [] => (name.to_owned(), String::new(), ""),
            [_] if !name.starts_with(char::is_alphabetic) => (name.to_owned(), String::new(), ""),
            _ if self.is_infix(operators) => (String::new(), format!(" {name} "), ""),
            _ => (format!("{name}("), ", ".to_owned(), ")"),
        };
        let mut parameters = Vec::new();
        for parameter in self.parameters {
            if !parameters.is_empty() {
                label += &between;
            }
            parameters.push(label.len()..label.len() + parameter.len());
            label += parameter;
        }
        Card {
            predicate: format!("{name}/{}", parameters.len()),
            labels: vec![label + end],
            parameters,
            text: vec![Block::Summary(self.summary.to_owned())],
            is_documented: true,
            is_nonterminal: false,
            home: Home::Arithmetic,
        }
    }
}

#[rustfmt::skip]
static TABLE: &[(&str, &[&str], &str)] = &[
    ("+", &["X"], "X itself."),
    ("+", &["X", "Y"], "The sum of X and Y."),
    ("plus", &["X", "Y"], "The sum of X and Y."),
    ("-", &["X"], "X with the opposite sign."),
    ("-", &["X", "Y"], "X less Y."),
    ("*", &["X", "Y"], "The product of X and Y."),
    ("/", &["X", "Y"], "X divided by Y. Integers give an integer only if nothing remains: `6/2` is 3, and `7/2` is 3.5."),
    ("//", &["M", "N"], "The quotient of two integers, rounded toward zero: `-7 // 2` is -3."),
    ("div", &["M", "N"], "The quotient of two integers, rounded down: `-7 div 2` is -4."),
    ("mod", &["M", "N"], "The remainder of two integers, with the sign of N: `-7 mod 2` is 1."),
    ("rem", &["M", "N"], "The remainder of two integers, with the sign of M: `-7 rem 2` is -1."),
    ("**", &["X", "Y"], "X to the power of Y: `2**3` is 8, and `2** -1` is 0.5."),
    ("^", &["X", "Y"], "X to the power of Y: `2^3` is 8."),
    ("min", &["X", "Y"], "The smaller of X and Y."),
    ("max", &["X", "Y"], "The larger of X and Y."),
    ("abs", &["X"], "X without its sign."),
    ("sign", &["X"], "-1, 0 or 1, as X is negative, zero or positive. A float gives a float."),
    ("copysign", &["X", "Y"], "The float with the size of X and the sign of Y."),
    ("succ", &["N"], "The integer after N."),
    ("gcd", &["M", "N"], "The greatest common divisor of two integers."),
    ("lcm", &["M", "N"], "The least common multiple of two integers."),
    ("powm", &["B", "E", "M"], "B to the power E, modulo M. It is quick however large the power would be."),
    ("eval", &["X"], "The value of X."),

    ("integer", &["X"], "The integer nearest to X. A half goes away from zero."),
    ("round", &["X"], "The integer nearest to X. A half goes away from zero."),
    ("truncate", &["X"], "X rounded toward zero, as an integer."),
    ("trunc", &["X"], "X rounded toward zero, as an integer."),
    ("floor", &["X"], "The largest integer that is not above X."),
    ("ceiling", &["X"], "The smallest integer that is not below X."),
    ("float", &["X"], "The float nearest to X."),
    ("float_integer_part", &["X"], "X without its fraction: `float_integer_part(-2.5)` is -2.0."),
    ("float_fractional_part", &["X"], "The fraction of X, with its sign: `float_fractional_part(-2.5)` is -0.5."),
    ("nexttoward", &["X", "Y"], "The float next to X in the direction of Y."),

    ("rdiv", &["X", "Y"], "X divided by Y, as a rational: `2 rdiv 6` is 1r3."),
    ("rational", &["X"], "The rational that is exactly X: `rational(0.25)` is 1r4."),
    ("rationalize", &["X"], "A simple rational that gives the same float as X: `rationalize(0.1)` is 1r10."),
    ("numerator", &["X"], "The numerator of a rational in lowest terms."),
    ("denominator", &["X"], "The denominator of a rational in lowest terms, which is 1 for an integer."),

    ("/\\", &["M", "N"], "The bits that are set in both integers."),
    ("\\/", &["M", "N"], "The bits that are set in either integer."),
    ("xor", &["M", "N"], "The bits that are set in just one of two integers."),
    ("\\", &["N"], "The integer N with every bit flipped."),
    ("<<", &["N", "Places"], "The integer N, with its bits shifted to the left."),
    (">>", &["N", "Places"], "The integer N, with its bits shifted to the right. The sign stays."),
    ("msb", &["N"], "The place, from 0, of the highest bit that is set in a positive integer."),
    ("lsb", &["N"], "The place, from 0, of the lowest bit that is set in a positive integer."),
    ("popcount", &["N"], "How many bits are set in an integer."),
    ("getbit", &["N", "Place"], "The bit of the integer N at a place, where the lowest is at 0."),

    ("sqrt", &["X"], "The square root of X, as a float."),
    ("exp", &["X"], "The number e to the power of X."),
    ("log", &["X"], "The natural logarithm of X."),
    ("log", &["Base", "X"], "The logarithm of X to a base."),
    ("log2", &["X"], "The logarithm of X to the base 2."),
    ("log10", &["X"], "The logarithm of X to the base 10."),
    ("sin", &["Angle"], "The sine of an angle in radians."),
    ("cos", &["Angle"], "The cosine of an angle in radians."),
    ("tan", &["Angle"], "The tangent of an angle in radians."),
    ("cot", &["Angle"], "The cotangent of an angle in radians."),
    ("asin", &["X"], "The angle, in radians, whose sine is X."),
    ("acos", &["X"], "The angle, in radians, whose cosine is X."),
    ("atan", &["X"], "The angle, in radians, whose tangent is X."),
    ("atan", &["Y", "X"], "The angle of the point (X, Y), from -pi to pi."),
    ("atan2", &["Y", "X"], "The angle of the point (X, Y), from -pi to pi."),
    ("sinh", &["X"], "The hyperbolic sine of X."),
    ("cosh", &["X"], "The hyperbolic cosine of X."),
    ("tanh", &["X"], "The hyperbolic tangent of X."),
    ("asinh", &["X"], "The number whose hyperbolic sine is X."),
    ("acosh", &["X"], "The number, not below zero, whose hyperbolic cosine is X."),
    ("atanh", &["X"], "The number whose hyperbolic tangent is X."),
    ("erf", &["X"], "The error function of X."),
    ("erfc", &["X"], "One less the error function of X."),
    ("lgamma", &["X"], "The natural logarithm of the size of the gamma function of X."),

    ("pi", &[], "The ratio of a circle's circumference to its diameter."),
    ("e", &[], "The base of the natural logarithm."),
    ("inf", &[], "The float for positive infinity."),
    ("infinite", &[], "The float for positive infinity."),
    ("nan", &[], "The float that is not a number."),
    ("epsilon", &[], "The distance from 1.0 to the next float."),
    ("max_integer", &[], "The largest integer of 64 bits. Larger ones work too."),
    ("min_integer", &[], "The smallest integer of 64 bits. Smaller ones work too."),
    ("max_tagged_integer", &[], "The largest integer that fits in one cell."),
    ("min_tagged_integer", &[], "The smallest integer that fits in one cell."),
    ("random", &["N"], "A random integer that is at least 0, and below N."),
    ("random_float", &[], "A random float between 0 and 1."),
    ("cputime", &[], "The seconds of processor time that have been used, as a float."),
    ("realtime", &[], "The whole seconds since the start of 1970."),
];

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    /// The engine keeps its table to itself, and no predicate lists it.
    #[test]
    fn these_are_the_functions_of_the_engine() {
        let source = include_str!("../../../../../core/src/arithmetic/functions.rs");
        let rows = source.lines().filter_map(|line| {
            let (name, rest) = line.strip_prefix("    (\"")?.split_once("\", ")?;
            let arity: usize = rest.split_once(',')?.0.parse().ok()?;
            Some((name.replace(r"\\", r"\"), arity))
        });
        let described = super::all().map(|it| (it.name.to_owned(), it.parameters.len()));
        assert_eq!(BTreeSet::from_iter(described), BTreeSet::from_iter(rows));
    }
}
