//! Number literals. They are scanned by hand because the digits of `16'ff` depend on its radix.

use dashu_int::IBig;
use dashu_ratio::RBig;

use crate::SyntaxFlags;
use crate::characters::{is_alphanumeric_char, is_layout, run_length};
use crate::quoted::{Escape, escape, is_iso_escape};

/// The value of a number literal.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    /// An integer that fits in 64 bits.
    Integer(i64),
    /// An integer that does not fit in 64 bits.
    Big(IBig),
    /// A fraction such as `1r3` that is not whole, in lowest terms.
    Rational(Box<RBig>),
    /// A float, which may be infinite or not a number.
    Float(f64),
}

/// The number that the whole of `text` spells, with an optional sign and no layout around it.
pub fn parse_number(text: &str) -> Option<Number> {
    if let Ok(integer) = text.parse() {
        return Some(Number::Integer(integer));
    }
    let literal = text.strip_prefix(['+', '-']).unwrap_or(text);
    if !literal.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let (form, length) = scan(literal, SyntaxFlags::default());
    if length < literal.len() {
        return None;
    }
    value(literal, form, text.starts_with('-')).ok()
}

/// How a literal is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Digits in a radix, after `prefix` bytes that name it.
    Integer {
        radix: u8,
        prefix: u8,
    },
    Character,
    /// `0'\`, where there are no escape sequences.
    Backslash,
    Float,
    Infinity,
    NotANumber,
    Rational,
}

impl Form {
    const DECIMAL: Form = Form::Integer {
        radix: 10,
        prefix: 0,
    };
}

/// The form and length of the literal at the start of `text`, which is a digit.
pub(crate) fn scan(text: &str, flags: SyntaxFlags) -> (Form, usize) {
    let whole = decimal_length(text);
    // Most numbers are arguments or items, and nothing else can continue one of those.
    if let Some(b',' | b')' | b']') = text.as_bytes().get(whole) {
        return (Form::DECIMAL, whole);
    }
    if let Some(rest) = text.strip_prefix("0'") {
        if !flags.character_escapes && rest.starts_with('\\') {
            return (Form::Backslash, 3);
        }
        if !flags.iso || is_iso_character(rest) {
            return (Form::Character, 2 + character(rest).1);
        }
    }
    if flags.iso {
        return scan_iso(text);
    }
    let (radix, prefix) = match text.as_bytes() {
        [b'0', b'x', ..] => (16, 2),
        [b'0', b'o', ..] => (8, 2),
        [b'0', b'b', ..] => (2, 2),
        [_, b'\'', ..] | [_, _, b'\'', ..] if text[whole..].starts_with('\'') => {
            (text[..whole].parse().unwrap_or(0), whole as u8 + 1)
        }
        _ => (0, 0),
    };
    if (2..=36).contains(&radix) {
        let digits = grouped_length(&text[prefix.into()..], radix.into());
        if digits > 0 {
            return (
                Form::Integer { radix, prefix },
                usize::from(prefix) + digits,
            );
        }
    }
    if let Some(float) = scan_float(text, whole) {
        return float;
    }
    let length = grouped_length(text, 10);
    let natural = text[length..]
        .strip_prefix('/')
        .filter(|rest| flags.natural_rationals && is_denominator(rest));
    match natural
        .or(text[length..].strip_prefix('r'))
        .map(|rest| grouped_length(rest, 10))
    {
        Some(denominator @ 1..) => (Form::Rational, length + 1 + denominator),
        _ => (Form::DECIMAL, length),
    }
}

/// The standard has no digit groups, rationals, special floats or radixes such as `16'ff`, and an
/// exponent only after a fraction.
fn scan_iso(text: &str) -> (Form, usize) {
    let radix = match text.as_bytes() {
        [b'0', b'x', ..] => 16,
        [b'0', b'o', ..] => 8,
        [b'0', b'b', ..] => 2,
        _ => 10,
    };
    if radix != 10
        && let digits @ 1.. = run_length(&text[2..], |c| c.is_digit(radix.into()))
    {
        return (Form::Integer { radix, prefix: 2 }, 2 + digits);
    }
    let whole = decimal_length(text);
    match text[whole..].strip_prefix('.').map(decimal_length) {
        Some(fraction @ 1..) => (Form::Float, exponent_end(text, whole + 1 + fraction)),
        _ => (Form::DECIMAL, whole),
    }
}

/// Whether the standard lets `text` follow `0'`. If it does not, the quote starts an atom.
fn is_iso_character(text: &str) -> bool {
    match text.chars().next() {
        Some('\\') => is_iso_escape(text) && matches!(escape(text).0, Escape::Char(_)),
        Some('\'') => text.starts_with("''"),
        next => next.is_some_and(|c| !c.is_control()),
    }
}

/// `1/0` and `1/2.5` are divisions even where `1/3` is a rational.
fn is_denominator(text: &str) -> bool {
    let whole = decimal_length(text);
    text[..whole].bytes().any(|digit| digit != b'0') && scan_float(text, whole).is_none()
}

fn scan_float(text: &str, whole: usize) -> Option<(Form, usize)> {
    let mut end = whole;
    if let Some(fraction @ 1..) = text[end..].strip_prefix('.').map(decimal_length) {
        end += 1 + fraction;
        if text[end..].starts_with("Inf") {
            return Some((Form::Infinity, end + 3));
        }
        if text[end..].starts_with("NaN") {
            return Some((Form::NotANumber, end + 3));
        }
    }
    end = exponent_end(text, end);
    (end > whole).then_some((Form::Float, end))
}

/// The end of the exponent at `start`, or `start` if there is none.
fn exponent_end(text: &str, start: usize) -> usize {
    if let Some(exponent) = text[start..].strip_prefix(['e', 'E']) {
        let digits = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if let length @ 1.. = decimal_length(digits) {
            return text.len() - digits.len() + length;
        }
    }
    start
}

fn decimal_length(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of the digit groups at the start of `text`. Groups are joined by an underscore and
/// optional layout, or by one space. After a space only a group of three (or more, in binary and
/// octal) counts, so that `[1 2]` is a missing comma and not twelve.
fn grouped_length(text: &str, radix: u32) -> usize {
    let digits = |text: &str| {
        text.bytes()
            .take_while(|&byte| char::from(byte).is_digit(radix))
            .count()
    };
    let mut end = digits(text);
    while end > 0 {
        let separator = match text.as_bytes().get(end) {
            Some(b'_') => 1 + run_length(&text[end + 1..], is_layout),
            Some(b' ') if radix == 10 && is_group_of_three(&text[end + 1..]) => 1,
            Some(b' ') if radix < 10 && digits(&text[end + 1..]) >= 3 => 1,
            _ => break,
        };
        match digits(&text[end + separator..]) {
            0 => break,
            group => end += separator + group,
        }
    }
    end
}

fn is_group_of_three(text: &str) -> bool {
    decimal_length(text) == 3 && !text[3..].starts_with(is_alphanumeric_char)
}

/// The character after `0'`, and the length of its spelling.
fn character(text: &str) -> (Escape, usize) {
    match text.chars().next() {
        None => (Escape::Invalid, 0),
        Some('\\') => escape(text),
        Some('\'') if text.starts_with("''") => (Escape::Char('\''), 2),
        Some(c) => (Escape::Char(c), c.len_utf8()),
    }
}

/// The value of a scanned literal, or why it has none.
pub(crate) fn value(literal: &str, form: Form, negative: bool) -> Result<Number, &'static str> {
    let sign = if negative { -1 } else { 1 };
    let float = |magnitude: f64| Ok(Number::Float(if negative { -magnitude } else { magnitude }));
    match form {
        Form::Integer { radix, prefix } => {
            let digits = &literal[prefix.into()..];
            match i64::from_str_radix(digits, radix.into()) {
                Ok(small) => Ok(Number::Integer(sign * small)),
                Err(_) => Ok(integer(grouped_value(digits, radix.into())? * sign)),
            }
        }
        Form::Character => match character(&literal[2..]).0 {
            Escape::Char(c) => Ok(Number::Integer(sign * i64::from(u32::from(c)))),
            _ => Err("`0'` must be followed by one character, as in `0'a` or `0'\\n`"),
        },
        Form::Backslash => Ok(Number::Integer(sign * i64::from(b'\\'))),
        Form::Float => match literal.parse::<f64>() {
            Ok(magnitude) if magnitude.is_finite() => float(magnitude),
            _ => Err("this number is too large for a float"),
        },
        Form::Infinity if literal == "1.0Inf" => float(f64::INFINITY),
        Form::NotANumber if literal.starts_with("1.") && literal != "1.0NaN" => float(f64::NAN),
        Form::Infinity | Form::NotANumber => {
            Err("the special floats are written `1.0Inf` and `1.5NaN`")
        }
        Form::Rational => rational(literal, sign),
    }
}

fn grouped_value(groups: &str, radix: u32) -> Result<IBig, &'static str> {
    let digits: String = groups.chars().filter(|c| c.is_digit(radix)).collect();
    IBig::from_str_radix(&digits, radix).map_err(|_| "this is not a valid integer")
}

fn integer(value: IBig) -> Number {
    i64::try_from(&value).map_or(Number::Big(value), Number::Integer)
}

fn rational(literal: &str, sign: i64) -> Result<Number, &'static str> {
    let (numerator, denominator) = literal.split_once(['r', '/']).unwrap_or((literal, "1"));
    let (numerator, denominator) = (
        grouped_value(numerator, 10)?,
        grouped_value(denominator, 10)?,
    );
    if denominator.is_zero() {
        return Err("the denominator of a rational number cannot be zero");
    }
    let value = RBig::from_parts_signed(numerator * sign, denominator);
    Ok(if value.is_int() {
        integer(value.trunc())
    } else {
        Number::Rational(Box::new(value))
    })
}
