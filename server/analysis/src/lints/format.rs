//! Calls of `format` whose directives and arguments do not agree.

use resolvent_core::words::counted;
use resolvent_grammar::{Code, Node, NodeId, TextKind, TokenKind, tokens_with};

use super::context::ItemContext;
use crate::model::diagnostic::{Diagnostic, Fix};
use crate::model::span::Span;
use crate::model::terms::is_computed;
use crate::model::terms::{atom, callable};

pub(super) fn check(context: &ItemContext<'_, '_>, found: &mut Vec<Diagnostic>) {
    for (call, name, arguments) in context.goals(|name| matches!(name, "format" | "debug")) {
        let (format, values) = match (name, arguments) {
            ("format", &[format]) => (format, None),
            ("format", &[format, values]) | ("format" | "debug", &[_, format, values]) => {
                (format, Some(values))
            }
            _ => continue,
        };
        if !context.is_provided(call) {
            continue;
        }
        let (goal, text) = (context.parsed.span(call.node), context.parsed.span(format));
        let fault = match (name, arguments) {
            ("format", &[first, _, _])
                if text_of(context, first).is_some_and(|it| it.contains('~')) =>
            {
                let message = "the arguments for the directives belong in one list".to_owned();
                Some((
                    message,
                    list_fix(context, context.parsed.span(first).end..goal.end - 1),
                ))
            }
            ("format", &[stream, last])
                if is_output(context, stream) && text_of(context, last).is_some() =>
            {
                let message =
                    "with an output first, `format` takes three arguments: the last is a list"
                        .to_owned();
                Some((
                    message,
                    Some(Fix::new("Add `[]`", goal.end - 1..goal.end - 1, ", []")),
                ))
            }
            _ => count_mismatch(context, format, values).map(|message| (message, None)),
        };
        found.extend(fault.map(|(message, fix)| {
            Diagnostic::new(goal.start..text.end, Code::FormatArguments, message).with_fixes(fix)
        }));
    }
}

/// The message for a format that is malformed, or that takes another number of values.
fn count_mismatch(
    context: &ItemContext<'_, '_>,
    format: NodeId,
    values: Option<NodeId>,
) -> Option<String> {
    let text = text_of(context, format)?;
    let needed = match count_needed(text) {
        Ok(needed) => needed,
        Err(_) if context.scope.program.declares_formats => return None,
        Err(message) => return Some(message),
    };
    if values.is_some_and(|it| is_computed(context.tree, it)) {
        return None;
    }
    let given = match values.map(|it| context.tree.node(it)) {
        None | Some(Node::Atom("[]")) => 0,
        Some(Node::List { items, tail: None }) => items.len(),
        Some(Node::List { items, .. }) if items.len() > needed => items.len(),
        Some(Node::DoubleQuoted(_))
            if context.parsed.syntax.operators.flags.double_quotes == TextKind::String =>
        {
            1
        }
        Some(Node::Compound {
            name: ":" | "." | "[|]",
            ..
        }) => return None,
        Some(Node::Atom(_) | Node::Number(_) | Node::Compound { .. }) => 1,
        Some(_) => return None,
    };
    let is_like_c = ["%d", "%s", "%f", "%w", "{}"]
        .iter()
        .any(|it| text.contains(it));
    let advice = if is_like_c && given > needed {
        "; a directive starts with `~`, as in `~w`"
    } else {
        ""
    };
    let verb = if given == 1 { "is" } else { "are" };
    (needed != given).then(|| {
        format!(
            "this format takes {}, but {given} {verb} given{advice}",
            counted(needed, "argument")
        )
    })
}

/// The number of values that a format takes, or the message for a malformed directive.
fn count_needed(format: &str) -> Result<usize, String> {
    let (mut characters, mut needed) = (format.chars().peekable(), 0);
    while characters.any(|character| character == '~') {
        match characters.next_if(|&next| next == '*' || next == '`') {
            Some('*') => needed += 1,
            Some(_) => drop(characters.next()),
            None => while characters.next_if(char::is_ascii_digit).is_some() {},
        }
        characters.next_if_eq(&':');
        needed += match characters.next() {
            Some('~' | 'n' | 'N' | 't' | '|' | '+') => 0,
            Some('W') => 2,
            Some(letter) if "wp@qkascidDIrRfeg".contains(letter) => 1,
            Some(other) => {
                let other = other.escape_debug();
                return Err(format!(
                    "there is no directive `~{other}`; `~w` writes any term, and `~~` a tilde"
                ));
            }
            None => {
                return Err(
                    "this format ends inside a directive; write `~~` for a tilde".to_owned(),
                );
            }
        };
    }
    Ok(needed)
}

fn text_of<'u>(context: &ItemContext<'_, 'u>, node: NodeId) -> Option<&'u str> {
    match context.tree.node(node) {
        Node::Atom("[]") => None,
        Node::Atom(text) | Node::DoubleQuoted(text) | Node::BackQuoted(text) => Some(text),
        _ => None,
    }
}

fn is_output(context: &ItemContext<'_, '_>, node: NodeId) -> bool {
    matches!(atom(context.tree, node), Some("user_output" | "user_error"))
        || matches!(
            callable(context.tree, node),
            Some(("atom" | "string" | "codes" | "chars", [_]))
        )
}

/// The fix that puts loose arguments in a list. `rest` is what follows the first argument. Its
/// tokens are used, because the span of a term leaves out the parentheses around the term.
fn list_fix(context: &ItemContext<'_, '_>, rest: Span) -> Option<Fix> {
    let flags = context.parsed.syntax.operators.flags;
    let mut tokens = tokens_with(&context.scope.text()[rest.clone()], flags)
        .filter(|it| it.kind != TokenKind::Comment)
        .skip_while(|it| it.kind != TokenKind::Comma);
    let start = rest.start + tokens.nth(1)?.span.start;
    let end = rest.start + tokens.last()?.span.end;
    Some(Fix::new("Put the arguments in a list", start..start, "[").with_edit(end..end, "]"))
}
