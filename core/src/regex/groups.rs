//! The groups of a pattern and the references to them, as [`Translator`] rewrites them.

use super::dialect::{NOTHING, Translated, Translator};

/// The matcher would keep the captures of a called group and cut recursion off, where PCRE does neither.
pub(super) const NO_CALLS: &str = "calling a group is not supported";

impl<'p> Translator<'p> {
    /// Takes the digits after a backslash, unless they are to be read as an octal code.
    pub(super) fn back_reference_number(&mut self) -> Option<&'p str> {
        let (before, digits) = (self.rest, self.digits(10, 5));
        let is_group = |number: usize| number < 10 || number <= self.names.len();
        if !digits.starts_with('0') && digits.parse().is_ok_and(is_group) {
            return Some(digits);
        }
        self.rest = before;
        None
    }

    /// Takes the sign that opens a name, and gives the one that closes it.
    pub(super) fn name_terminator(&mut self) -> Option<&'static str> {
        let mut pairs = [("<", ">"), ("'", "'"), ("{", "}")].into_iter();
        pairs.find(|pair| self.take(pair.0)).map(|pair| pair.1)
    }

    /// Writes the number of the group that a name, a number or a relative number means.
    pub(super) fn refer(&mut self, before: &str, target: &str, after: &str) -> Translated {
        let Some(names) = self.all_names else {
            return Ok(());
        };
        let opened = self.names.len();
        let number = match target.parse::<isize>() {
            Ok(back @ ..0) => (opened + 1).checked_add_signed(back).filter(|&it| it > 0),
            Ok(ahead) if target.starts_with('+') => opened.checked_add_signed(ahead),
            Ok(number) => Some(number.unsigned_abs()),
            Err(_) if target.is_empty() => None,
            Err(_) => names.iter().position(|it| it == target).map(|at| at + 1),
        };
        let number = number.filter(|&it| it <= names.len());
        let number = number.ok_or("reference to non-existent subpattern")?;
        self.output += &format!("{before}{number}{after}");
        Ok(())
    }

    pub(super) fn group(&mut self) -> Translated {
        if self.take("?#") {
            return self.delimited(")").map(drop);
        }
        if self.take("*") {
            match self.delimited(")")? {
                "F" | "FAIL" => self.output += NOTHING,
                "UCP" => self.options.uses_unicode = true,
                "UTF" | "UTF8" => {}
                _ => return Err("verbs that control backtracking are not supported"),
            }
            return Ok(());
        }
        let is_numbered_call = (self.rest.strip_prefix('?')).is_some_and(|it| {
            it.trim_start_matches(['+', '-'])
                .starts_with(char::is_numeric)
        });
        if is_numbered_call
            || ["?R)", "?&", "?P>"]
                .iter()
                .any(|it| self.rest.starts_with(it))
        {
            return Err(NO_CALLS);
        }
        if self.take("?P=") {
            let target = self.delimited(")")?;
            return self.refer(r"\k<", target, ">");
        }
        self.outer.push(self.options);
        let mut plain = ["?=", "?!", "?<=", "?<!", "?>", "?(DEFINE)"].into_iter();
        if let Some(kind) = plain.find(|kind| self.take(kind)) {
            self.output.extend(["(", kind]);
        } else if self.take("?(") {
            self.condition()?;
        } else if self.take("?P<") || self.take("?<") {
            self.named_group(">")?;
        } else if self.take("?'") {
            self.named_group("'")?;
        } else if self.take("?") {
            self.flags()?;
        } else if self.options.captures_only_named {
            self.output += "(?:";
        } else {
            self.names.push(String::new());
            self.output.push('(');
        }
        Ok(())
    }

    fn named_group(&mut self, end: &str) -> Translated {
        let name = self.delimited(end)?;
        let is_word = name.chars().all(|it| it.is_alphanumeric() || it == '_');
        if !is_word || !name.starts_with(|it: char| !it.is_numeric()) {
            return Err("a group's name must be a word that starts with no digit");
        }
        if !self.options.allows_same_names && self.names.iter().any(|it| it == name) {
            return Err("two named subpatterns have the same name");
        }
        self.names.push(name.to_owned());
        self.output.push('(');
        Ok(())
    }

    fn condition(&mut self) -> Translated {
        if self.rest.starts_with('?') {
            return Err("a look-around as a condition is not supported");
        }
        let target = self.delimited(")")?.trim_matches(['<', '>', '\'']);
        self.refer("(?(", target, ")")
    }

    /// Reads settings such as `i-x)`, or those that start a group, such as `i-x:`.
    fn flags(&mut self) -> Translated {
        let (mut is_on, mut kept) = (true, String::new());
        loop {
            match self.next().ok_or("missing closing parenthesis")? {
                '-' => is_on = false,
                'm' => self.options.is_multiline = is_on,
                'x' => self.options.is_extended = is_on,
                'n' => self.options.captures_only_named = is_on,
                'J' => self.options.allows_same_names = is_on,
                'U' => self.options.is_ungreedy = is_on,
                flag @ ('i' | 's') => kept += &format!("(?{}{flag})", if is_on { "" } else { "-" }),
                ':' => {
                    self.output += "(?:";
                    break;
                }
                ')' => {
                    self.outer.pop();
                    break;
                }
                '|' => return Err("groups that share their numbers are not supported"),
                _ => return Err("unrecognized character after (? or (?-"),
            }
        }
        self.output += &kept;
        Ok(())
    }
}
