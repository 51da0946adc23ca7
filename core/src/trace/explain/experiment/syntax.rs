//! The text of one clause, divided into the parts that an experiment may change.

use std::ops::Range;
use std::rc::Rc;

use resolvent_grammar::{
    Node, Operators, Span, TokenKind, is_alphanumeric_char, is_symbol_char, parse_term, tokens,
};

use crate::program::{Clause, PredicateId};
use crate::source::Site;

pub(super) const COMPARISONS: [&str; 6] = ["<", "=<", ">", ">=", "=:=", "=\\="];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Variable,
    Atom,
    Number,
    Text,
    Compound,
    /// The last child is the tail, if it has one.
    List {
        has_tail: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// The neck, or a control construct.
    Control,
    Head,
    Goal,
    /// A goal in a grammar rule that has two further arguments.
    NonTerminal,
    InHead,
    InGoal,
    Arithmetic,
}

pub(super) struct Part {
    pub(super) form: Form,
    pub(super) role: Role,
    pub(super) name: String,
    pub(super) span: Range<usize>,
    pub(super) name_span: Range<usize>,
    pub(super) children: Vec<usize>,
}

pub(super) struct ClauseText {
    /// The text, with blanks in place of comments.
    pub(super) text: String,
    /// Where the text stands, and the clause that it was loaded as. The query has neither.
    pub(super) site: Option<Site>,
    pub(super) stored: Option<(PredicateId, Rc<Clause>)>,
    /// Children come before their parent.
    pub(super) parts: Vec<Part>,
    pub(super) head: Option<usize>,
    /// The goals of the outermost conjunction.
    pub(super) goals: Vec<usize>,
    pub(super) is_grammar_rule: bool,
    pub(super) singletons: Vec<usize>,
}

impl Part {
    pub(super) fn is(&self, name: &str, arity: usize) -> bool {
        matches!(self.form, Form::Atom | Form::Compound)
            && self.name == name
            && self.children.len() == arity
    }

    pub(super) fn is_call(&self) -> bool {
        matches!(self.role, Role::Goal | Role::NonTerminal)
    }

    pub(super) fn is_data(&self) -> bool {
        matches!(self.role, Role::InHead | Role::InGoal | Role::Arithmetic)
    }
}

impl ClauseText {
    pub(super) fn read(source: &str, operators: &Operators, is_query: bool) -> Option<ClauseText> {
        let mut text = source.to_owned();
        for comment in tokens(source).filter(|it| it.kind == TokenKind::Comment) {
            text.replace_range(
                comment.span.range(),
                &" ".repeat(comment.span.range().len()),
            );
        }
        let tree = parse_term(&text, operators).ok()?;
        let mut parts = Vec::new();
        for id in tree.nodes() {
            let (form, name, children) = match tree.node(id) {
                Node::Variable(name) => (Form::Variable, name, Vec::new()),
                Node::Atom(name) => (Form::Atom, name, Vec::new()),
                Node::Number(_) => (Form::Number, &text[tree.node_span(id).range()], Vec::new()),
                Node::DoubleQuoted(_) | Node::BackQuoted(_) => (Form::Text, "", Vec::new()),
                Node::Compound { name, arguments } => (Form::Compound, name, arguments.to_vec()),
                Node::List { items, tail } => {
                    let has_tail = tail.is_some();
                    (
                        Form::List { has_tail },
                        "",
                        [items, tail.as_slice()].concat(),
                    )
                }
            };
            parts.push(Part {
                form,
                role: Role::Control,
                name: name.to_owned(),
                span: balanced(&text, tree.node_span(id).range()),
                name_span: tree.name_span(id).range(),
                children: children.iter().map(|child| child.index()).collect(),
            });
        }
        let singletons = tree.singletons().iter().map(|it| it.index()).collect();
        let (at, root) = (parts.len() - 1, parts.last()?);
        let is_grammar_rule = !is_query && root.is("-->", 2);
        let (head, body) = match root.children[..] {
            [body] if is_query && root.name == "?-" => (None, Some(body)),
            _ if is_query => (None, Some(at)),
            [head, body] if is_grammar_rule || root.is(":-", 2) => (Some(head), Some(body)),
            _ => (Some(at), None),
        };
        let mut clause = ClauseText {
            text,
            site: None,
            stored: None,
            parts,
            head,
            goals: Vec::new(),
            is_grammar_rule,
            singletons,
        };
        clause.assign_roles(body);
        let mut pending: Vec<usize> = body.into_iter().collect();
        while let Some(goal) = pending.pop() {
            match clause.parts[goal].is(",", 2) {
                true => pending.extend(clause.parts[goal].children.iter().rev()),
                false => clause.goals.push(goal),
            }
        }
        Some(clause)
    }

    fn assign_roles(&mut self, body: Option<usize>) {
        let call = match self.is_grammar_rule {
            true => Role::NonTerminal,
            false => Role::Goal,
        };
        let mut pending: Vec<(usize, Role)> = body.map(|it| (it, call)).into_iter().collect();
        pending.extend(self.head.map(|head| (head, Role::Head)));
        while let Some((at, role)) = pending.pop() {
            let part = &mut self.parts[at];
            part.role = role;
            let (name, arity) = (part.name.as_str(), part.children.len());
            let is_control = part.is_call()
                && part.form == Form::Compound
                && matches!(
                    (name, arity),
                    ("," | ";" | "|" | "->" | "*->", 2) | ("\\+" | "{}", 1)
                );
            for (position, &child) in part.children.iter().enumerate() {
                let inner = match (role, name, position) {
                    (_, "{}", _) if is_control => Role::Goal,
                    _ if is_control => role,
                    (Role::Head | Role::InHead, ..) => Role::InHead,
                    (Role::Arithmetic, ..) | (Role::Goal, "is", 1) => Role::Arithmetic,
                    (Role::Goal, ..) if COMPARISONS.contains(&name) || name.starts_with('#') => {
                        Role::Arithmetic
                    }
                    (Role::Goal, "findall" | "bagof" | "setof" | "aggregate_all" | "^", 1)
                    | (Role::Goal, "forall" | "once" | "ignore" | "not", _) => Role::Goal,
                    (Role::Goal, "phrase", 0) => Role::NonTerminal,
                    _ => Role::InGoal,
                };
                pending.push((child, inner));
            }
            if is_control {
                part.role = Role::Control;
            }
        }
    }

    pub(super) fn text_of(&self, part: usize) -> &str {
        &self.text[self.parts[part].span.clone()]
    }

    /// The place of a stretch of the text in its file.
    pub(super) fn site_of(&self, span: &Range<usize>) -> Option<Site> {
        let start = self.site?.start();
        Some((self.site?.source).site(Span::new(start + span.start, start + span.end)))
    }

    /// A part and all that is in it.
    pub(super) fn inside(&self, part: usize) -> impl Iterator<Item = &Part> {
        let span = self.parts[part].span.clone();
        let parts = self.parts[..=part].iter().rev();
        parts.take_while(move |it| span.start <= it.span.start && it.span.end <= span.end)
    }

    /// The text of each goal, in a form that may stand in a conjunction.
    pub(super) fn goal_texts(&self) -> Vec<String> {
        let text = |&goal: &usize| match self.parts[goal].name.as_str() {
            ";" | "|" | "->" | "*->" => format!("( {} )", self.text_of(goal)),
            _ => self.text_of(goal).to_owned(),
        };
        self.goals.iter().map(text).collect()
    }

    /// A plain goal as this clause must write it.
    pub(super) fn plain_goal(&self, goal: &str) -> String {
        match self.is_grammar_rule {
            true => format!("{{{goal}}}"),
            false => goal.to_owned(),
        }
    }

    pub(super) fn head_text(&self) -> &str {
        self.head.map_or("", |head| self.text_of(head))
    }

    /// The text of a clause like this one, with another head and other goals.
    pub(super) fn assemble(&self, head: &str, goals: &[String]) -> String {
        let body = goals.join(", ");
        match self.head {
            None => body,
            Some(_) if self.is_grammar_rule => format!("{head} --> {body}"),
            Some(_) if goals.is_empty() => head.to_owned(),
            Some(_) => format!("{head} :- {body}"),
        }
    }

    /// A stretch of the text, with the stretches in it replaced. These are in order.
    pub(super) fn spliced(&self, whole: Range<usize>, new: &[(Range<usize>, &str)]) -> String {
        let (mut text, mut from) = (String::new(), whole.start);
        for (span, own) in new {
            append(
                &mut text,
                self.text.get(from..span.start).unwrap_or_default(),
            );
            append(&mut text, own);
            from = span.end;
        }
        append(
            &mut text,
            self.text.get(from..whole.end).unwrap_or_default(),
        );
        text
    }
}

/// Adds to a text, with a blank where two tokens would otherwise become one.
fn append(text: &mut String, more: &str) {
    let joins = |is_part: fn(char) -> bool| text.ends_with(is_part) && more.starts_with(is_part);
    if joins(is_alphanumeric_char) || joins(is_symbol_char) {
        text.push(' ');
    }
    *text += more;
}

/// Widens the span of a term such as `(A + B) * C` to the parentheses of its operands.
fn balanced(text: &str, mut span: Range<usize>) -> Range<usize> {
    let own = &text[span.clone()];
    let (mut open, mut unopened) = (0, 0);
    for token in tokens(own).filter(|_| own.contains(['(', ')'])) {
        match &own[token.span.range()] {
            ")" if open == 0 => unopened += 1,
            ")" => open -= 1,
            word if word.ends_with('(') && token.kind != TokenKind::Number => open += 1,
            _ => {}
        }
    }
    for _ in 0..unopened {
        span.start = text[..span.start].rfind('(').unwrap_or(span.start);
    }
    for _ in 0..open {
        span.end += text[span.end..].find(')').map_or(0, |at| at + 1);
    }
    span
}
