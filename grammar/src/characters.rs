//! The character classes that reading and writing share.

use unicode_general_category::{GeneralCategory as Category, get_general_category};

/// Whether `c` continues a name or variable: a letter, a digit or an underscore.
pub fn is_alphanumeric_char(c: char) -> bool {
    unicode_ident::is_xid_continue(c)
}

/// Whether `c` is a symbol character. A run of them forms an atom such as `=..`.
pub fn is_symbol_char(c: char) -> bool {
    if c.is_ascii() {
        return matches!(
            c,
            '#' | '$' | '&' | '*' | '+' | '-' | '.' | '/' | ':' | '<'..='@' | '\\' | '^' | '~'
        );
    }
    matches!(
        get_general_category(c),
        Category::MathSymbol
            | Category::CurrencySymbol
            | Category::ModifierSymbol
            | Category::OtherSymbol
            | Category::DashPunctuation
            | Category::OpenPunctuation
            | Category::ClosePunctuation
            | Category::InitialPunctuation
            | Category::FinalPunctuation
            | Category::OtherPunctuation
    ) && !is_smart_quote(c)
        && !is_alphanumeric_char(c)
}

/// Whether the atom `name` reads back only when it is written in quotes.
pub fn atom_needs_quotes(name: &str) -> bool {
    let mut rest = name.chars();
    match rest.next() {
        None => true,
        Some(first) if starts_name(first) => !rest.all(is_alphanumeric_char),
        Some(first) if is_symbol_char(first) => {
            name == "." || name.starts_with("/*") || !rest.all(is_symbol_char)
        }
        Some(first) if is_solo(first) => rest.next().is_some(),
        Some(_) => !matches!(name, "[]" | "{}"),
    }
}

pub(crate) fn starts_name(c: char) -> bool {
    unicode_ident::is_xid_start(c) && !c.is_uppercase()
}

pub(crate) fn starts_variable(c: char) -> bool {
    c == '_' || (unicode_ident::is_xid_start(c) && c.is_uppercase())
}

/// Whether `c` is an atom on its own.
pub(crate) fn is_solo(c: char) -> bool {
    matches!(c, '!' | ';') || (!c.is_ascii() && get_general_category(c) == Category::OtherNumber)
}

/// Layout includes no-break spaces, and the byte order marks that joining files leaves behind.
pub(crate) fn is_layout(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

pub(crate) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

pub(crate) fn is_blank(c: char) -> bool {
    is_layout(c) && !is_line_end(c)
}

pub(crate) fn is_smart_quote(c: char) -> bool {
    ('\u{2018}'..='\u{201f}').contains(&c)
}

/// Whether a person looking at the text could not tell that `c` is there, or which it is.
pub(crate) fn is_invisible(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_control();
    }
    c.is_whitespace()
        || matches!(
            get_general_category(c),
            Category::Control | Category::Format | Category::PrivateUse | Category::Unassigned
        )
}

/// The length in bytes of the run of characters of one class that `text` starts with.
pub(crate) fn run_length(text: &str, class: impl Fn(char) -> bool) -> usize {
    text.find(|c| !class(c)).unwrap_or(text.len())
}

/// `text` up to its first line end.
pub(crate) fn first_line(text: &str) -> &str {
    &text[..run_length(text, |c| !is_line_end(c))]
}
