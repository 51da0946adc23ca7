//! The small edits that undo the usual mistakes, each with a weight for how usual its mistake is.

mod clauses;

use std::ops::Range;

use super::syntax::{COMPARISONS, ClauseText, Form, Part, Role};
use super::text::ProgramText;
use super::trial::HOLE;
use crate::words::abridge_bytes;

const QUOTED_BYTES: usize = 48;
/// How much is quoted of the text before a term that a long goal has twice.
const CONTEXT_BYTES: usize = 16;
/// The most variables, atoms or arguments of one clause that are tried in each other's places.
const MAX_CHOICES: usize = 10;
const OPERATOR_FAMILIES: [&[&str]; 6] = [
    &COMPARISONS,
    &["@<", "@=<", "@>", "@>="],
    &["#<", "#=<", "#>", "#>=", "#=", "#\\="],
    &["=", "\\=", "==", "\\=="],
    &["+", "-", "*"],
    &["//", "mod", "/"],
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// The edit may add answers, or take some away.
    Alters,
    /// The edit can only add answers.
    Widens,
    /// The edit can only take answers away.
    Narrows,
    /// The edit puts a [`HOLE`] in place of a term, to learn which value is needed there.
    Asks,
}

pub(super) struct Edit {
    pub(super) clause: usize,
    /// The new text of the whole clause.
    pub(super) text: String,
    pub(super) span: Range<usize>,
    /// The beginning of a sentence, such as "With `0` in place of `1`".
    pub(super) words: String,
    pub(super) weight: f32,
    pub(super) kind: Kind,
}

pub(super) fn quoted(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    format!("`{}`", abridge_bytes(&words.join(" "), QUOTED_BYTES))
}

/// The edit that puts `new` in place of a stretch of a clause.
pub(super) fn replacement(
    program: &ProgramText,
    at: usize,
    span: &Range<usize>,
    new: &str,
    weight: f32,
) -> Edit {
    let clause = &program.clauses[at];
    let old = &clause.text[span.clone()];
    let mut words = format!("With {} in place of {}", quoted(new), quoted(old));
    let is_around = |part: &&Part| {
        (part.is_call() || part.role == Role::Head)
            && part.span.start <= span.start
            && span.end <= part.span.end
    };
    let is_same = |part: &&Part| clause.text[part.name_span.clone()] == *old;
    let whole = clause
        .parts
        .iter()
        .find(is_around)
        .map_or(span, |goal| &goal.span);
    let edited = clause.spliced(whole.clone(), &[(span.clone(), new)]);
    if edited.len().max(whole.len()) <= QUOTED_BYTES {
        words = format!(
            "With {} in place of {}",
            quoted(&edited),
            quoted(&clause.text[whole.clone()])
        );
    } else if clause.parts.iter().filter(is_same).count() > 1 {
        let before = &clause.text[whole.start..span.start];
        let near =
            &before[before.floor_char_boundary(before.len().saturating_sub(CONTEXT_BYTES))..];
        if !near.is_empty() {
            words += &format!(" after {}", quoted(near));
        }
    }
    Edit {
        clause: at,
        text: clause.spliced(0..clause.text.len(), &[(span.clone(), new)]),
        span: span.clone(),
        words,
        weight,
        kind: Kind::Alters,
    }
}

struct Editor<'a> {
    program: &'a ProgramText,
    at: usize,
    clause: &'a ClauseText,
    variables: Vec<&'a str>,
    edits: &'a mut Vec<Edit>,
}

/// Adds the edits of one clause. A fact in a table of data gets only a few.
pub(super) fn add_edits(program: &ProgramText, at: usize, is_data: bool, edits: &mut Vec<Edit>) {
    let clause = &program.clauses[at];
    let mut editor = Editor {
        program,
        at,
        clause,
        variables: names(clause, &|part| {
            part.form == Form::Variable && part.name != "_"
        }),
        edits,
    };
    for (index, part) in clause.parts.iter().enumerate() {
        match part.form {
            Form::Variable if part.is_data() => editor.variable(part),
            Form::Atom | Form::Number if part.is_data() => editor.constant(part, is_data),
            Form::List { has_tail } if !is_data => editor.list(part, has_tail),
            Form::Compound => editor.compound(part),
            _ => {}
        }
        if part.is_call() || part.role == Role::Control && part.is("\\+", 1) {
            editor.goal(index);
        }
    }
    if !is_data {
        editor.order();
        editor.guards();
        editor.head();
    }
    let what = if clause.goals.is_empty() {
        "fact"
    } else {
        "clause"
    };
    let head = clause
        .head
        .map_or(0..0, |head| clause.parts[head].span.clone());
    let weight = if is_data { 0.3 } else { 0.02 };
    editor.add(
        String::new(),
        head,
        format!("Without this {what}"),
        weight,
        Kind::Narrows,
    );
}

/// The different names of the parts that `is_wanted` accepts.
fn names<'a>(clause: &'a ClauseText, is_wanted: &dyn Fn(&Part) -> bool) -> Vec<&'a str> {
    let mut names = Vec::new();
    for part in clause.parts.iter().filter(|part| is_wanted(part)) {
        let name = &clause.text[part.span.clone()];
        if !names.contains(&name) && names.len() < MAX_CHOICES {
            names.push(name);
        }
    }
    names
}

impl Editor<'_> {
    fn add(&mut self, text: String, span: Range<usize>, words: String, weight: f32, kind: Kind) {
        self.edits.push(Edit {
            clause: self.at,
            text,
            span,
            words,
            weight,
            kind,
        });
    }

    fn replace(&mut self, span: &Range<usize>, new: &str, weight: f32, kind: Kind) {
        if self.clause.text[span.clone()] != *new {
            let edit = replacement(self.program, self.at, span, new, weight);
            self.edits.push(Edit { kind, ..edit });
        }
    }

    fn replace_by_variables(&mut self, part: &Part, weight: f32) {
        let each = weight / (self.variables.len() as f32).max(2.0);
        for name in self.variables.clone() {
            self.replace(&part.span, name, each, Kind::Alters);
        }
    }

    fn variable(&mut self, part: &Part) {
        self.replace_by_variables(part, 0.7);
        if part.role != Role::Arithmetic {
            self.replace(&part.span, "_", 0.03, Kind::Widens);
            self.replace(&part.span, &format!("[{}]", part.name), 0.04, Kind::Alters);
        }
        if part.role == Role::InHead && self.clause.goals.len() <= 1 {
            for constant in ["0", "1", "[]"] {
                self.replace(&part.span, constant, 0.08, Kind::Alters);
            }
        }
    }

    fn constant(&mut self, part: &Part, is_data: bool) {
        if part.role != Role::Arithmetic {
            self.replace(
                &part.span,
                HOLE,
                if is_data { 0.05 } else { 0.3 },
                Kind::Asks,
            );
        }
        if let (Form::Number, Ok(value)) = (part.form, part.name.parse::<i32>()) {
            let value = i64::from(value);
            let mut others = vec![value];
            let near = [(value - 1, 0.6), (value + 1, 0.6), (0, 0.3), (1, 0.3)];
            let far = [value - 2, value + 2, -value, 2, 10].map(|other| (other, 0.08));
            for (other, weight) in near.into_iter().chain(far) {
                // Few constants are meant to be negative.
                let weight = weight * if other < 0 && value >= 0 { 0.15 } else { 1.0 };
                if !others.contains(&other) {
                    let weight = weight * if is_data { 0.4 } else { 1.0 };
                    self.replace(&part.span, &other.to_string(), weight, Kind::Alters);
                }
                others.push(other);
            }
        }
        if is_data {
            return;
        }
        self.replace_by_variables(part, 0.3);
        if part.name == "[]" {
            self.replace(&part.span, "[_]", 0.2, Kind::Alters);
            for name in self.variables.clone() {
                self.replace(&part.span, &format!("[{name}]"), 0.1, Kind::Alters);
            }
        } else if part.form == Form::Atom {
            let is_atom = |it: &Part| it.form == Form::Atom && it.is_data() && it.name != "[]";
            let mut atoms = Vec::new();
            for atom in self
                .program
                .clauses
                .iter()
                .flat_map(|it| names(it, &is_atom))
            {
                if atoms.len() == MAX_CHOICES {
                    break;
                } else if !atoms.contains(&atom) {
                    atoms.push(atom);
                    self.replace(&part.span, atom, 0.1, Kind::Alters);
                }
            }
        }
        if part.role != Role::Arithmetic {
            self.replace(&part.span, "_", 0.08, Kind::Widens);
        }
    }

    fn list(&mut self, part: &Part, has_tail: bool) {
        let texts: Vec<&str> = part
            .children
            .iter()
            .map(|&it| self.clause.text_of(it))
            .collect();
        let others = match (&texts[..], has_tail) {
            ([item], _) => vec![
                ("[]".to_owned(), 0.3),
                (item.to_string(), 0.1),
                (format!("[{item}|_]"), 0.1),
            ],
            ([first, second], false) => vec![(format!("[{first}|{second}]"), 0.2)],
            ([first, tail], true) => vec![
                (tail.to_string(), 0.08),
                (format!("[{first}]"), 0.05),
                (format!("[{tail}|{first}]"), 0.05),
            ],
            ([_, second, tail], true) => vec![(format!("[{second}|{tail}]"), 0.05)],
            _ => Vec::new(),
        };
        for (new, weight) in others {
            self.replace(&part.span, &new, weight, Kind::Alters);
        }
    }

    fn compound(&mut self, part: &Part) {
        let (name, clause) = (part.name.as_str(), self.clause);
        let is_operation =
            matches!(part.role, Role::Goal | Role::Arithmetic) && part.children.len() == 2;
        let family = OPERATOR_FAMILIES
            .iter()
            .find(|it| is_operation && it.contains(&name));
        for other in family.copied().unwrap_or_default() {
            let is_order = [name, other].iter().all(|it| it.contains(['<', '>']));
            let weight = if is_order {
                0.6
            } else if part.is_call() {
                0.3
            } else {
                0.2
            };
            self.replace(&part.name_span, other, weight, Kind::Alters);
        }
        if part.is_call() && part.is("=", 2) {
            self.replace(&part.name_span, "is", 0.8, Kind::Alters);
        } else if part.is_call() && (part.is("==", 2) || part.is("=:=", 2)) {
            self.replace(&part.name_span, "is", 0.3, Kind::Alters);
        } else if part.is_call() && part.is("is", 2) {
            self.replace(&part.name_span, "=", 0.05, Kind::Alters);
        } else if part.is_data() && part.role != Role::Arithmetic && part.children.len() == 1 {
            self.replace(
                &part.span,
                clause.text_of(part.children[0]),
                0.15,
                Kind::Alters,
            );
        }
        let is_symmetric = family.is_some() && !matches!(name, "-" | "//" | "mod" | "/");
        if part.role == Role::Control || is_symmetric || part.children.len() > MAX_CHOICES {
            return;
        }
        for (second, &right) in part.children.iter().enumerate() {
            for (first, &left) in part.children[..second].iter().enumerate() {
                let [from, to] = [left, right].map(|it| clause.parts[it].span.clone());
                if clause.text_of(left) == clause.text_of(right) {
                    continue;
                }
                let new = [(from, clause.text_of(right)), (to, clause.text_of(left))];
                let whole = quoted(&clause.text[part.span.clone()]);
                let words = format!(
                    "With arguments {} and {} of {whole} swapped",
                    first + 1,
                    second + 1
                );
                let text = clause.spliced(0..clause.text.len(), &new);
                let weight = if clause.goals.is_empty() { 0.1 } else { 0.4 };
                self.add(
                    text,
                    part.span.clone(),
                    words,
                    weight / part.children.len() as f32,
                    Kind::Alters,
                );
            }
        }
    }
}
