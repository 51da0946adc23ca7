//! The first line of a description, such as `append(?Front, ?Back, ?List)` or `integer(-N)//`.

pub(crate) struct Signature {
    pub(crate) name: &'static str,
    arguments: &'static str,
    is_nonterminal: bool,
}

impl Signature {
    pub(crate) fn parse(text: &'static str) -> Signature {
        let (head, is_nonterminal) = text
            .strip_suffix("//")
            .map_or((text, false), |head| (head, true));
        let (name, arguments) = head.split_once('(').map_or((head, ""), |(name, rest)| {
            (name, rest.trim_end_matches(')'))
        });
        Signature {
            name,
            arguments,
            is_nonterminal,
        }
    }

    /// The name in the signature with which a text begins.
    pub(crate) fn name_at(text: &str) -> &[u8] {
        let end = text
            .bytes()
            .position(|byte| matches!(byte, b'(' | b'\r' | b'\n'));
        let head = &text.as_bytes()[..end.unwrap_or(text.len())];
        match text.as_bytes().get(head.len()) {
            Some(b'(') => head,
            _ => head.strip_suffix(b"//").unwrap_or(head),
        }
    }

    pub(crate) fn arity(&self) -> usize {
        self.arguments.split_terminator(',').count() + if self.is_nonterminal { 2 } else { 0 }
    }

    /// The mode of each argument, as `meta_predicate/1` would have it.
    pub(crate) fn modes(&self) -> impl Iterator<Item = &'static str> + use<> {
        let arguments = self.arguments.split_terminator(',').map(str::trim_start);
        arguments.map(|it| &it[..it.find(char::is_alphabetic).unwrap_or(0)])
    }

    /// The positions of the arguments that are marked `:`.
    pub(crate) fn module_sensitive(&self) -> impl Iterator<Item = usize> + use<> {
        self.arguments
            .split(',')
            .enumerate()
            .filter(|(_, argument)| argument.trim_start().starts_with(':'))
            .map(|(at, _)| at)
    }
}
