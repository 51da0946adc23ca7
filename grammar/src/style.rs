//! Warnings that need no more than one clause, and the comment that silences them. Loading and
//! the editor both take them from here, and so word them alike.

use rustc_hash::FxHashSet;

use crate::characters::{first_line, is_blank, is_line_end};
use crate::code::Code;
use crate::{Clause, Fix, Node, NodeId, Span};

/// What starts the comment that silences some codes for one clause.
pub const IGNORE_COMMENT: &str = "% resolvent: ignore";

/// At most this many variables and nodes of a clause are searched for what a singleton misspells.
const MAX_CANDIDATES: usize = 200;
const MAX_NODES: usize = 1000;

/// A likely mistake in a clause that has no syntax error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The code under which the warning is reported.
    pub code: Code,
    /// The warning in plain words.
    pub message: String,
    /// The place of the cause.
    pub span: Span,
    /// Suggested fixes, the likeliest first.
    pub fixes: Vec<Fix>,
}

impl Warning {
    /// A warning for each `not` that was read as an operator.
    pub fn nonstandard_nots<'c>(clause: &'c Clause<'_>) -> impl Iterator<Item = Self> + 'c {
        clause.nonstandard_nots().iter().map(|&span| Self {
            code: Code::NonstandardOperator,
            message: "`not` is not an operator in standard Prolog; write `\\+` in its place".into(),
            span,
            fixes: vec![Fix::new("Write `\\+`", span, "\\+")],
        })
    }

    /// A warning for each variable that occurs once.
    pub fn singletons(clause: &Clause<'_>) -> Vec<Self> {
        let singletons = clause.singletons();
        if singletons.is_empty() {
            return Vec::new();
        }
        let mut seen = FxHashSet::default();
        let mut others: Vec<_> = clause
            .nodes()
            .filter_map(|id| Some((variable(clause, id)?, id)))
            .filter(|&(name, _)| seen.insert(name) && !name.starts_with('_'))
            .collect();
        others.truncate(MAX_CANDIDATES);
        let warning = |(index, &id): (usize, &NodeId)| {
            let name = variable(clause, id)?;
            // `Xs` and `Xs1` are two variables, not two spellings of one.
            let candidates = others.iter().map(|&(other, _)| other);
            let near = (index < MAX_CANDIDATES)
                .then(|| nearest(name, candidates.filter(|other| stem(other) != stem(name))))
                .flatten();
            let near = others.iter().find(|(other, _)| Some(*other) == near);
            let near =
                near.map(|&(other, at)| (other, clause.node_span(at), singletons.contains(&at)));
            let marked = Some(format!("_{name}")).filter(|it| !seen.contains(&**it));
            let warning = singleton(name, clause.node_span(id), near, marked);
            Some(match index < MAX_CANDIDATES && near.is_none() {
                true => with_lowercase_atom_hint(warning, clause, name),
                false => warning,
            })
        };
        singletons.iter().enumerate().filter_map(warning).collect()
    }

    /// The warning for a clause that stands apart from the earlier ones of the predicate `indicator`.
    pub fn discontiguous(indicator: &str, span: Span) -> Self {
        Self {
            code: Code::Discontiguous,
            message: format!(
                "the clauses of `{indicator}` do not stand together; move them, or declare `:- discontiguous {indicator}.`"
            ),
            span,
            fixes: Vec::new(),
        }
    }
}

fn variable<'c>(clause: &'c Clause<'_>, id: NodeId) -> Option<&'c str> {
    match clause.node(id) {
        Node::Variable(name) => Some(name),
        _ => None,
    }
}

fn stem(name: &str) -> &str {
    name.trim_end_matches(|last: char| last.is_ascii_digit() || last == 's')
}

/// The warning for one singleton. `near` is a variable with a similar name, its first place, and
/// whether it too occurs once. `marked` is the name with an underscore before it, unless that is
/// another variable of the clause.
fn singleton(
    name: &str,
    span: Span,
    near: Option<(&str, Span, bool)>,
    marked: Option<String>,
) -> Warning {
    let rename = |span, old, new| Fix::new(format!("Change `{old}` to `{new}`"), span, new);
    let (advice, mut fixes) = match near {
        // Of two similar singletons, the first is taken for the right one.
        Some((other, at, true)) if at.start > span.start => (
            format!("is `{other}` meant to be the same?"),
            vec![rename(at, other, name)],
        ),
        Some((other, ..)) => (
            format!("did you mean `{other}`?"),
            vec![rename(span, name, other)],
        ),
        None => (
            "if that is meant, write `_` in its place".into(),
            Vec::new(),
        ),
    };
    fixes.extend(marked.as_deref().map(|marked| rename(span, name, marked)));
    fixes.push(rename(span, name, "_"));
    Warning {
        code: Code::Singleton,
        message: format!("`{name}` occurs only once in this clause; {advice}"),
        span,
        fixes,
    }
}

/// In `p(X) :- q(x)`, the atom is more likely the typo than the variable.
fn with_lowercase_atom_hint(mut warning: Warning, clause: &Clause<'_>, name: &str) -> Warning {
    let arguments = clause
        .nodes()
        .take(MAX_NODES)
        .flat_map(|id| match clause.node(id) {
            Node::Compound {
                name: ":-" | "-->" | "," | ";" | "->",
                ..
            } => Vec::new(),
            Node::Compound { arguments, .. } => arguments.to_vec(),
            Node::List { items, tail } => items.iter().copied().chain(tail).collect(),
            _ => Vec::new(),
        });
    let mut atoms = arguments.filter_map(|id| match clause.node(id) {
        Node::Atom(atom) if atom.eq_ignore_ascii_case(name) => Some((atom, clause.node_span(id))),
        _ => None,
    });
    if let Some((atom, span)) = atoms.find(|(atom, span)| span.range().len() == atom.len()) {
        warning.message = format!(
            "`{name}` occurs only once in this clause; is the atom `{atom}` meant to be this variable?"
        );
        let fix = Fix::new(format!("Change `{atom}` to `{name}`"), span, name);
        warning.fixes.insert(0, fix);
    }
    warning
}

/// The candidate that `name` is most likely a misspelling of, if any is close enough.
pub fn nearest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let tolerance = match name.chars().count() {
        0..=1 | 100.. => return None,
        2 => 0,
        3..=6 => 1,
        _ => 2,
    };
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let (letters, name) = (letters_of(name), plain(name));
    candidates
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= 2 * tolerance + 1)
        // An edit takes away one letter and adds one at most, and most names differ by more.
        .filter(|candidate| {
            (letters ^ letters_of(candidate)).count_ones() as usize <= 2 * tolerance
        })
        .map(|candidate| (strsim::osa_distance(&name, &plain(candidate)), candidate))
        .filter(|&(distance, candidate)| {
            let starts_alike = || plain(candidate).chars().next() == name.chars().next();
            distance <= tolerance && (distance < 2 || starts_alike())
        })
        .min()
        .map(|(_, candidate)| candidate)
}

/// One bit for each letter from `a` to `z` that a name has, in either case.
fn letters_of(name: &str) -> u32 {
    let letters = name.bytes().filter(u8::is_ascii_alphabetic);
    letters.fold(0, |set, letter| set | 1 << (letter & 31))
}

/// The places of the codes that comments silence for the clause at `clause`. Such a comment stands
/// among the comment lines just above the clause, within it, or right after it.
pub fn ignored_codes(text: &str, clause: Span) -> Vec<Span> {
    let mut start = clause.start;
    let mut above = text[..start].trim_end_matches(|c| is_blank(c) || c == '%');
    while let Some(lines) = above
        .strip_suffix("\r\n")
        .or(above.strip_suffix(is_line_end))
    {
        let line_start = lines.rfind(is_line_end).map_or(0, |at| at + 1);
        let line = lines[line_start..].trim_start();
        // A comment above a query in a comment belongs to that query alone.
        if !line.starts_with('%') || line.trim_start_matches(['%', ' ']).starts_with("?-") {
            break;
        }
        (start, above) = (line_start, &lines[..line_start]);
    }
    let behind = text[clause.end..].trim_start_matches(is_blank);
    let end = match behind.starts_with('%') {
        true => text.len() - behind.len() + first_line(behind).len(),
        false => clause.end,
    };
    let mut codes = Vec::new();
    for (at, _) in text[start..end].match_indices(IGNORE_COMMENT) {
        let mut at = start + at + IGNORE_COMMENT.len();
        let Some(list) = Some(first_line(&text[at..])).filter(|it| it.starts_with(is_blank)) else {
            continue;
        };
        for part in list.split(',') {
            let word = part.trim_start();
            let length = word.find(|c: char| !c.is_alphanumeric() && c != '-');
            let (code, reason) = word.split_at(length.unwrap_or(word.len()));
            at += part.len() - word.len();
            codes.extend((!code.is_empty()).then(|| Span::new(at, at + code.len())));
            if !reason.trim().is_empty() {
                break;
            }
            at += word.len() + 1;
        }
    }
    codes
}
