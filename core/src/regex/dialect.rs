//! Rewrites a pattern of PCRE in the dialect of the crate `fancy-regex`.
//!
//! The two look alike, but differ in what `$`, `\b`, `\w` and `\h` match, in what is special within a
//! class, and in how groups are referred to. The result names no group, and refers to each by number.

use super::classes::{push_literal, shorthand};

/// A pattern that never matches.
pub(super) const NOTHING: &str = r"[^\s\S]";

const ASCII_BOUNDARY: &str =
    "(?:(?<=[0-9A-Za-z_])(?![0-9A-Za-z_])|(?<![0-9A-Za-z_])(?=[0-9A-Za-z_]))";

/// The error is a sentence for a `syntax_error`.
pub(super) type Translated<T = ()> = Result<T, &'static str>;

macro_rules! options {
    ($($field:ident $name:literal)*) => {
        /// All that a translation depends on beside the pattern.
        #[derive(Clone, Copy, Default, PartialEq)]
        pub(super) struct Options {
            $(pub(super) $field: bool,)*
            subject_is_ascii: bool,
            subject_ends_in_newline: bool,
        }

        impl Options {
            /// The option that the library calls `name`.
            pub(super) fn named(&mut self, name: &str) -> Option<&mut bool> {
                match name {
                    $($name => Some(&mut self.$field),)*
                    _ => None,
                }
            }
        }
    };
}

options! {
    is_caseless "caseless"  is_multiline "multiline"  dot_matches_all "dotall"
    is_extended "extended"  is_ungreedy "ungreedy"  captures_only_named "no_auto_capture"
    uses_unicode "ucp"  is_literal "literal"  allows_same_names "dupnames"
    dollar_is_end_only "dollar_endonly"  has_ascii_newlines "bsr_anycrlf"
    is_anchored "anchored"  is_end_anchored "endanchored"  is_in_first_line "firstline"
    is_not_line_start "notbol"  is_not_line_end "noteol"
    refuses_empty "notempty"  refuses_empty_at_start "notempty_atstart"
}

impl Options {
    /// Most texts are ASCII and end in no newline. For those `\b` and `$` need no look-around, so the
    /// search need not backtrack.
    pub(super) fn for_subject(self, text: &str) -> Options {
        Options {
            subject_is_ascii: text.is_ascii(),
            subject_ends_in_newline: text.ends_with('\n'),
            ..self
        }
    }
}

/// Gives the new pattern, and the name of each group.
pub(super) fn translate(pattern: &str, options: Options) -> Translated<(String, Vec<String>)> {
    // The first pass finds the names, since a reference may come before its group.
    let names = Translator::new(pattern, options, None).run()?.1;
    Translator::new(pattern, options, Some(&names)).run()
}

pub(super) struct Translator<'p> {
    pub(super) rest: &'p str,
    pub(super) output: String,
    pub(super) options: Options,
    /// The options to go back to at the end of each open group.
    pub(super) outer: Vec<Options>,
    pub(super) names: Vec<String>,
    pub(super) all_names: Option<&'p [String]>,
}

impl<'p> Translator<'p> {
    fn new(rest: &'p str, options: Options, all_names: Option<&'p [String]>) -> Self {
        Translator {
            rest,
            output: String::new(),
            options,
            outer: Vec::new(),
            names: Vec::new(),
            all_names,
        }
    }

    fn run(mut self) -> Translated<(String, Vec<String>)> {
        let options = self.options;
        let flags = [
            (options.is_caseless, "(?i)"),
            (options.dot_matches_all, "(?s)"),
            (true, "(?:"),
        ];
        flags
            .into_iter()
            .for_each(|(is_on, it)| self.push_if(is_on, it));
        while let Some(next) = self.next() {
            match options.is_literal {
                true => push_literal(&mut self.output, next),
                false => self.item(next)?,
            }
        }
        if !self.outer.is_empty() {
            return Err("missing closing parenthesis");
        }
        self.output.push(')');
        self.push_if(options.is_end_anchored, r"\z");
        self.push_if(options.refuses_empty_at_start, r"(?!\G)");
        Ok((self.output, self.names))
    }

    fn push_if(&mut self, is_wanted: bool, text: &str) {
        self.output += if is_wanted { text } else { "" };
    }

    pub(super) fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    #[inline(never)]
    pub(super) fn take(&mut self, prefix: &str) -> bool {
        let rest = self.rest.strip_prefix(prefix);
        rest.map(|rest| self.rest = rest).is_some()
    }

    /// Takes the text before `end` and `end` itself, or else all that is left.
    #[inline(never)]
    pub(super) fn take_until(&mut self, end: &str) -> &'p str {
        let (taken, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    /// The text before the closing `end`, which must be there.
    pub(super) fn delimited(&mut self, end: &str) -> Translated<&'p str> {
        match self.rest.contains(end) {
            true => Ok(self.take_until(end)),
            false => Err("missing terminator"),
        }
    }

    /// Takes at most `limit` digits.
    pub(super) fn digits(&mut self, radix: u32, limit: usize) -> &'p str {
        let digits = self.rest.chars().take_while(|it| it.is_digit(radix));
        let (taken, rest) = self.rest.split_at(digits.take(limit).count());
        self.rest = rest;
        taken
    }

    fn item(&mut self, first: char) -> Translated {
        match first {
            '\\' => self.escape()?,
            '[' => self.class()?,
            '(' => self.group()?,
            ')' => {
                self.options = self.outer.pop().ok_or("unmatched closing parenthesis")?;
                self.output.push(')');
            }
            '^' => self.output += line_start(self.options),
            '$' => self.output += line_end(self.options),
            '{' if starts_with_bounds(self.rest) => {
                let bounds = self.take_until("}");
                self.repetition(&format!("{{{bounds}}}"));
            }
            '*' | '+' | '?' => self.repetition(first.encode_utf8(&mut [0; 4])),
            '.' | '|' => self.output.push(first),
            '#' if self.options.is_extended => _ = self.take_until("\n"),
            ' ' | '\t'..='\r' if self.options.is_extended => {}
            _ => push_literal(&mut self.output, first),
        }
        Ok(())
    }

    /// The crate's own flag `U` is not used, because it would make a possessive repetition lazy too.
    fn repetition(&mut self, quantifier: &str) {
        self.output += quantifier;
        if self.take("+") {
            self.output.push('+');
        } else if self.take("?") != self.options.is_ungreedy {
            self.output.push('?');
        }
    }

    fn escape(&mut self) -> Translated {
        if let Some(number) = self.back_reference_number() {
            return self.refer(r"\k<", number, ">");
        }
        let (letter, options) = (self.next().ok_or(r"\ at end of pattern")?, self.options);
        match letter {
            'b' | 'B' if !options.subject_is_ascii && !options.uses_unicode => {
                self.output += if letter == 'b' { "(?:" } else { "(?!" };
                self.output.extend([ASCII_BOUNDARY, ")"]);
            }
            'Z' if options.subject_ends_in_newline => self.output += r"(?=\n?\z)",
            'Z' => self.output += r"\z",
            'R' if options.has_ascii_newlines => self.output += r"(?>\r\n|\r|\n)",
            'A' | 'b' | 'B' | 'G' | 'K' | 'N' | 'R' | 'z' => self.output.extend(['\\', letter]),
            'Q' => {
                (self.take_until(r"\E").chars()).for_each(|it| push_literal(&mut self.output, it))
            }
            'E' => {}
            'g' | 'k' => {
                let end = self.name_terminator();
                if letter == 'g' && matches!(end, Some(">" | "'")) {
                    return Err(super::groups::NO_CALLS);
                }
                let name = match end {
                    Some(end) => self.delimited(end)?.to_owned(),
                    None if self.take("-") => format!("-{}", self.digits(10, 5)),
                    None => self.digits(10, 5).to_owned(),
                };
                self.refer(r"\k<", &name, ">")?;
            }
            'p' | 'P' => self.property(letter)?,
            _ => match shorthand(letter, options.uses_unicode) {
                Some(class) => self.output += &class,
                None => {
                    let character = self.escaped_character(letter)?;
                    push_literal(&mut self.output, character);
                }
            },
        }
        Ok(())
    }
}

/// Whether a `{` before this text starts a repetition, and is no literal.
fn starts_with_bounds(text: &str) -> bool {
    let rest = text.trim_start_matches(|it: char| it.is_ascii_digit());
    let high = rest.strip_prefix(',').unwrap_or(rest);
    let end = high.trim_start_matches(|it: char| it.is_ascii_digit());
    rest.len() < text.len() && end.starts_with('}')
}

fn line_start(options: Options) -> &'static str {
    match (options.is_multiline, options.is_not_line_start) {
        (false, false) => r"\A",
        (false, true) => NOTHING,
        (true, false) if !options.subject_ends_in_newline => "(?m:^)",
        (true, false) => r"(?:(?m:^)(?!\z))",
        (true, true) => r"(?:(?<=\n)(?!\z))",
    }
}

fn line_end(options: Options) -> &'static str {
    match (options.is_multiline, options.is_not_line_end) {
        (false, false) if options.dollar_is_end_only || !options.subject_ends_in_newline => r"\z",
        (false, false) => r"(?=\n?\z)",
        (false, true) => NOTHING,
        (true, false) => "(?m:$)",
        (true, true) => r"(?=\n)",
    }
}
