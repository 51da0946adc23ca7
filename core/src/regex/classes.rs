//! The characters and character classes of a pattern, as [`Translator`] rewrites them.

use super::dialect::{Translated, Translator};

/// Each class that has a letter or a POSIX name, with its members in ASCII and in Unicode.
const CLASSES: &[(&str, &str, &str)] = &[
    ("d", "0-9", r"\p{Nd}"),
    ("s", r"\t-\r ", r"\s\x{180E}"),
    ("w", "0-9A-Za-z_", r"\p{L}\p{N}_"),
    ("h", r"\t\p{Zs}\x{180E}", r"\t\p{Zs}\x{180E}"),
    (
        "v",
        r"\n-\r\x{85}\x{2028}\x{2029}",
        r"\n-\r\x{85}\x{2028}\x{2029}",
    ),
    ("alnum", "[:alnum:]", r"\p{L}\p{N}"),
    ("alpha", "[:alpha:]", r"\p{L}"),
    ("ascii", "[:ascii:]", "[:ascii:]"),
    ("blank", "[:blank:]", r"\t\p{Zs}\x{180E}"),
    ("cntrl", "[:cntrl:]", r"\p{Cc}"),
    ("digit", "[:digit:]", r"\p{Nd}"),
    ("graph", "[:graph:]", r"\p{L}\p{M}\p{N}\p{P}\p{S}\p{Cf}"),
    ("lower", "[:lower:]", r"\p{Ll}"),
    (
        "print",
        "[:print:]",
        r"\p{L}\p{M}\p{N}\p{P}\p{S}\p{Cf}\p{Zs}",
    ),
    ("punct", "[:punct:]", r"[:punct:]\p{P}"),
    ("space", "[:space:]", r"\s\x{180E}"),
    ("upper", "[:upper:]", r"\p{Lu}"),
    ("word", "[:word:]", r"\p{L}\p{N}_"),
    ("xdigit", "[:xdigit:]", "[:xdigit:]"),
];

fn named_class(name: &str, is_negated: bool, uses_unicode: bool) -> Option<String> {
    let &(_, ascii, unicode) = CLASSES.iter().find(|class| class.0 == name)?;
    let members = if uses_unicode { unicode } else { ascii };
    Some(format!("[{}{members}]", if is_negated { "^" } else { "" }))
}

/// The class that an escape such as `\d` or `\W` stands for.
pub(super) fn shorthand(letter: char, uses_unicode: bool) -> Option<String> {
    let name = letter.to_ascii_lowercase().to_string();
    named_class(&name, letter.is_ascii_uppercase(), uses_unicode)
}

/// Writes a character so that it means itself, both within a class and outside one.
pub(super) fn push_literal(output: &mut String, character: char) {
    match character.is_alphanumeric() {
        true => output.push(character),
        false => *output += &format!(r"\x{{{:X}}}", u32::from(character)),
    }
}

impl Translator<'_> {
    /// Rewrites a class whose `[` has been taken.
    pub(super) fn class(&mut self) -> Translated {
        let opening = if self.take("^") { "[^" } else { "[" };
        self.output += opening;
        let start = self.output.len();
        while self.output.len() == start || !self.take("]") {
            let Some(low) = self.member()? else { continue };
            push_literal(&mut self.output, low);
            if !self.rest.starts_with("-]") && self.take("-") {
                let high = self.member()?.ok_or("invalid range in character class")?;
                if high < low {
                    return Err("range out of order in character class");
                }
                self.output.push('-');
                push_literal(&mut self.output, high);
            }
        }
        self.output.push(']');
        Ok(())
    }

    /// Gives the next member of a class if it is one character, and else writes it.
    fn member(&mut self) -> Translated<Option<char>> {
        const UNCLOSED: &str = "missing terminating ] for character class";
        let uses_unicode = self.options.uses_unicode;
        let is_posix = self.rest.strip_prefix("[:").is_some_and(|it| {
            let name_and_rest = it.split_once(']');
            name_and_rest.is_some_and(|(name, _)| name.ends_with(':'))
        });
        if is_posix && self.take("[:") {
            let (is_negated, name) = (self.take("^"), self.take_until(":]"));
            let class = named_class(name, is_negated, uses_unicode).filter(|_| name.len() > 1);
            self.output += &class.ok_or("unknown POSIX class name")?;
            return Ok(None);
        }
        let is_escaped = self.take("\\");
        match self.next().ok_or(UNCLOSED)? {
            character if !is_escaped => return Ok(Some(character)),
            'b' => return Ok(Some('\x08')),
            'Q' => {
                (self.take_until(r"\E").chars()).for_each(|it| push_literal(&mut self.output, it))
            }
            'E' => {}
            letter @ ('p' | 'P') => self.property(letter)?,
            letter => match shorthand(letter, uses_unicode) {
                Some(class) => self.output += &class,
                None => return self.escaped_character(letter).map(Some),
            },
        }
        Ok(None)
    }

    /// Rewrites a Unicode property whose `\p` or `\P` has been taken.
    pub(super) fn property(&mut self, letter: char) -> Translated {
        let is_braced = self.take("{");
        let is_negated = (letter == 'P') != self.take("^");
        let name = match is_braced {
            true => self.delimited("}")?.replace("L&", "LC"),
            false => self.next().ok_or(r"malformed \P or \p sequence")?.into(),
        };
        self.output += &format!(r"\{}{{{name}}}", if is_negated { 'P' } else { 'p' });
        Ok(())
    }

    /// The character that an escape stands for, of which the backslash and `first` have been taken.
    pub(super) fn escaped_character(&mut self, first: char) -> Translated<char> {
        let (digits, radix) = match first {
            'a' => return Ok('\x07'),
            'e' => return Ok('\x1b'),
            'f' => return Ok('\x0c'),
            'n' => return Ok('\n'),
            'r' => return Ok('\r'),
            't' => return Ok('\t'),
            'c' => {
                let letter = self.next().filter(char::is_ascii);
                let letter = letter.ok_or(r"\c must be followed by an ASCII character")?;
                return Ok((letter.to_ascii_uppercase() as u8 ^ 0x40).into());
            }
            'x' if self.take("{") => (self.delimited("}")?.to_owned(), 16),
            'x' => (format!("0{}", self.digits(16, 2)), 16),
            'o' if self.take("{") => (self.delimited("}")?.to_owned(), 8),
            '0'..='7' => (format!("{first}{}", self.digits(8, 2)), 8),
            'C' | 'X' => return Err(r"\C and \X are not supported"),
            _ if first.is_ascii_alphabetic() => return Err(r"unrecognized character follows \"),
            _ => return Ok(first),
        };
        let code = u32::from_str_radix(&digits, radix).ok();
        code.and_then(char::from_u32)
            .ok_or("invalid character code")
    }
}
