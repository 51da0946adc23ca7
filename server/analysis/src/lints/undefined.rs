//! Calls of predicates that nothing defines. A false alarm is worse than a miss, so whatever might
//! define one excuses it. What might define any name at all excuses no plain misspelling.

use std::collections::BTreeSet;

use resolvent_core::rules::{LoadRequest, SyntaxTerm};
use resolvent_core::{describe, descriptions, unsupported_feature};
use resolvent_grammar::{Clause, Code, NodeId, is_alphanumeric_char, nearest};
use rustc_hash::{FxHashMap, FxHashSet};

use super::context::{ItemContext, Scope};
use super::slips::intended_name;
use super::unsupported::Unsupported;

use crate::model::broken_clause::with_lowercase_start;
use crate::model::calls::Call;
use crate::model::data_mentions::is_mentioned;
use crate::model::diagnostic::{Diagnostic, Fix};
use crate::model::fixes::{import_fix, respell_fix};
use crate::model::layout::margin;
use crate::model::notations::{function_calls, quotations};
use crate::model::program::{Item, Module, Parsed, Program, Resolution, Role, USER};
use crate::model::swi;
use crate::model::terms::{Key, callable, conjuncts};

const MAX_COMMENT_LINES: usize = 200;
/// The most missing predicates that get advice. Advice takes a look at every predicate.
const MAX_ADVISED: usize = 100;

#[derive(Default)]
pub struct Undefined {
    unsupported: Unsupported,
    /// Whether each predicate that is missing in a module may be defined all the same.
    excuses: FxHashMap<(Key, String), bool>,
    /// The explanations so far, by the predicate, whether it is called as a nonterminal, and the
    /// calling module.
    explanations: FxHashMap<(Key, bool, String), Explanation>,
    /// The names that misread clauses were meant to define.
    misread_names: FxHashSet<String>,
}

struct Explanation {
    code: Code,
    message: String,
    fix_kind: Option<FixKind>,
}

enum FixKind {
    Name(String),
    Import(&'static str),
    Braces,
}

impl Undefined {
    pub(super) fn check<'p: 'u, 'u>(
        &mut self,
        context: &ItemContext<'p, 'u>,
        found: &mut Vec<Diagnostic>,
    ) {
        let program = context.scope.program;
        if matches!(context.item.role, Role::Query(_)) && loads_a_file(context.tree)
            || program.expands_directive(context.scope.file, context.item)
        {
            return;
        }
        let implied = implied_calls(context, found);
        for call in context.calls.iter().chain(&implied) {
            match program.resolve(call.module, &call.key) {
                Resolution::Unknown if !self.is_excused(program, call) => {}
                Resolution::Unsupported(predicate) if !call.may_be_missing => {
                    found.extend(self.unsupported.hint(context, call, predicate));
                    continue;
                }
                _ => continue,
            }
            if let Some(fault) = foreign_operator(context, call) {
                found.push(fault);
                continue;
            }
            if is_example(context) {
                return;
            }
            let is_advised = self.explanations.len() < MAX_ADVISED;
            let identity = (
                call.key.clone(),
                call.is_nonterminal,
                call.module.to_owned(),
            );
            let explanation = self
                .explanations
                .entry(identity)
                .or_insert_with(|| explain(program, call, is_advised));
            let (name, goal) = (
                context.parsed.name_span(call.node),
                context.parsed.span(call.node),
            );
            let fix = explanation
                .fix_kind
                .as_ref()
                .and_then(|fix_kind| match fix_kind {
                    FixKind::Name(near) => respell_fix(context.parsed, call.node, near),
                    FixKind::Import(library) => Some(import_fix(
                        context.scope.file,
                        library,
                        context.item.span.start,
                    )),
                    FixKind::Braces => Some(
                        Fix::new("Put the goal in braces", goal.start..goal.start, "{ ")
                            .with_edit(goal.end..goal.end, " }"),
                    ),
                });
            found.push(
                Diagnostic::new(name, explanation.code, &explanation.message).with_fixes(fix),
            );
        }
    }

    /// Counts the heads in a misread clause as defined, so that one mistake is one message.
    pub(super) fn excuse_heads(&mut self, context: &ItemContext<'_, '_>) {
        let (text, own) = (context.scope.text(), context.item.span.start);
        let starts = context.tree.nodes().map(|it| context.parsed.span(it).start);
        for start in starts.filter(|&it| it == own || margin(text, it) == Some(0)) {
            let mut words = text[start..].split(|it| !is_alphanumeric_char(it));
            self.misread_names
                .extend(words.next().map(with_lowercase_start));
        }
    }

    pub(super) fn finish(self, scope: Scope<'_>, found: &mut Vec<Diagnostic>) {
        found.retain(|it| {
            !matches!(it.code, Code::Undefined | Code::WrongArity)
                || !self.misread_names.contains(&scope.text()[it.span.clone()])
        });
    }

    /// Whether something that analysis cannot follow may define the predicate of the call.
    fn is_excused(&mut self, program: &Program, call: &Call<'_>) -> bool {
        let identity = (call.key.clone(), call.module.to_owned());
        let excuse = || may_be_defined(program, call.module, &call.key);
        call.may_be_missing
            || call.is_module_unknown
            || *self.excuses.entry(identity).or_insert_with(excuse)
    }
}

fn may_be_defined(program: &Program, module: &str, key: &Key) -> bool {
    // Names with a dollar are the inner workings of some system.
    let is_foreseen = key.name.starts_with('$')
        || program.made_at_run_time.contains(key)
        || program
            .excused_names
            .contains(&with_lowercase_start(&key.name))
        || program.imports_unseen(module, key)
        || program.may_generate(&key.name)
        || program.asserts_anything && is_data(program, key);
    let is_library_module = || {
        module != USER
            && program.files.iter().all(|it| it.module != module)
            && swi::has_module(module)
    };
    is_foreseen
        || (program.excuses_undefined(module)
            || is_library_module()
            || program.may_build_name(&key.name))
            && intended_name(program, module, key).is_none()
}

/// The calls that functions on dicts and quasi-quotations make. A quasi-quotation whose syntax is
/// not declared makes none, and is reported.
fn implied_calls<'p: 'u, 'u>(
    context: &ItemContext<'p, 'u>,
    found: &mut Vec<Diagnostic>,
) -> Vec<Call<'u>> {
    let (tree, parsed, program) = (context.tree, context.parsed, context.scope.program);
    let call = |node: NodeId, key, module, may_be_missing| Call {
        node,
        key,
        module,
        is_nonterminal: false,
        may_be_missing,
        is_module_unknown: false,
    };
    let mut calls = Vec::new();
    for function in function_calls(tree) {
        let start = parsed.span(function.node).start;
        let is_caught = || {
            (context.calls.iter())
                .any(|it| it.may_be_missing && parsed.span(it.node).contains(&start))
        };
        calls.extend((function.tag).map(|tag| call(function.node, function.key, tag, is_caught())));
    }
    for quotation in quotations(tree).filter(|it| !it.is_built_in(program)) {
        let name = &*quotation.key.name;
        if program.declares_any_syntax || program.quotation_syntaxes.contains(name) {
            let module = quotation.module.unwrap_or(&context.scope.file.module);
            calls.push(call(quotation.syntax, quotation.key, module, false));
        } else if !(program.excused_names.contains(name)
            || is_example(context)
            || program.is_open(&context.scope.file.module)
            || !matches!(
                program.resolve(&context.scope.file.module, &quotation.key),
                Resolution::User { .. }
            ) && is_imported(context, &quotation.key))
        {
            let message = format!(
                "there is no quasi-quotation syntax `{name}`; `quasi_quotation_syntax/1` declares one"
            );
            found.push(Diagnostic::new(
                parsed.name_span(quotation.syntax),
                Code::Undefined,
                message,
            ));
        }
    }
    calls
}

/// Whether the file's module imports this name, as it does the syntax that a library declares.
fn is_imported(context: &ItemContext<'_, '_>, key: &Key) -> bool {
    let Scope { program, file } = context.scope;
    let mut modules = (program.lookup_order(&file.module)).filter_map(|it| program.modules.get(it));
    modules.any(|it| it.imports.contains_key(key))
}

/// Whether the item is a query in the documentation of a predicate, which may use whatever the
/// prose around it supposes.
fn is_example(context: &ItemContext<'_, '_>) -> bool {
    let above = context.scope.text()[..context.item.span.start]
        .lines()
        .rev()
        .take(MAX_COMMENT_LINES);
    let mut comment = above.take_while(|line| line.starts_with('%'));
    matches!(context.item.role, Role::Query(_)) && comment.any(|line| line.starts_with("%!"))
}

/// Reports an operator of another language that can be read, but means something else in Prolog.
fn foreign_operator(context: &ItemContext<'_, '_>, call: &Call<'_>) -> Option<Diagnostic> {
    let (wrong, arguments) = callable(context.tree, call.node)?;
    let (right, meaning) = match (wrong, arguments) {
        ("=>", [_, _]) => (">=", "\"greater than or equal\""),
        ("<=", [_, _]) => ("=<", "\"less than or equal\""),
        (":=", [_, _]) => (" is ", "giving a variable the value of a formula"),
        ("!" | "~", [_]) => ("\\+", "\"not\""),
        _ => return None,
    };
    let span = context.parsed.name_span(call.node);
    let is_spaced = context.scope.text()[..span.start].ends_with(' ');
    let message = format!(
        "Prolog writes `{}` for {meaning}, not `{wrong}`",
        right.trim()
    );
    let fix = Fix::replacement(span.clone(), if is_spaced { right.trim() } else { right });
    Some(Diagnostic::new(span, Code::OperatorSpelling, message).with_fixes([fix]))
}

/// Whether the query loads a file, whose predicates are then there for that query alone.
fn loads_a_file(query: &Clause<'_>) -> bool {
    conjuncts(query, query.root())
        .into_iter()
        .any(|goal| !LoadRequest::of_goal(SyntaxTerm::new(query, goal)).is_empty())
}

/// Whether the program mentions a term without calling it, and so might hand it to `assertz/1`.
fn is_data(program: &Program, key: &Key) -> bool {
    let fits = |_, _: &Item, parsed: &Parsed<'_>, node| {
        // `=..` can give an atom any arguments.
        callable(&parsed.tree, node).is_some_and(|(_, it)| it.is_empty() || it.len() == key.arity)
    };
    is_mentioned(program, &key.name, &|_, _| true, &fits)
}

fn explain(program: &Program, call: &Call<'_>, is_advised: bool) -> Explanation {
    let Key { name, arity } = &call.key;
    let missing = format!("`{}` is not defined", call.key.spelled(call.is_nonterminal));
    let explanation = |code, rest: &str, fix_kind| Explanation {
        code,
        message: format!("{missing}{rest}"),
        fix_kind,
    };
    if !is_advised {
        return explanation(Code::Undefined, "", None);
    }
    let own: Vec<&Key> = program
        .lookup_order(call.module)
        .filter_map(|module| program.modules.get(module))
        .flat_map(Module::program_names)
        .chain(&program.made_at_run_time)
        .filter(|&key| *key != call.key && (key.name == *name || key.arity == *arity))
        .collect();
    let provided = || {
        descriptions()
            .iter()
            .filter(|description| program.can_see(call.module, description))
            .filter(|description| (description.name, description.arity) != (&**name, *arity))
    };
    let is_nonterminal = |key: &Key| match program.resolve(call.module, key) {
        Resolution::User { predicate, .. } => predicate.is_nonterminal,
        _ => false,
    };
    let spell = |key: &Key| format!("`{}`", key.spelled(is_nonterminal(key)));
    let other_arities = |others: Vec<String>| {
        let (last, rest) = others.split_last()?;
        let list = if rest.is_empty() {
            format!("{last} is")
        } else {
            format!("{} and {last} are", rest.join(", "))
        };
        let rest = format!(", but {list}; check the number of arguments");
        Some(explanation(Code::WrongArity, &rest, None))
    };

    if let Some(feature) =
        unsupported_feature(name).filter(|_| own.iter().all(|it| it.name != *name))
    {
        return explanation(Code::Undefined, &format!(": {feature}"), None);
    }
    // The two hidden arguments of a nonterminal are easily forgotten, either way.
    let visible = arity.checked_sub(2).filter(|_| call.is_nonterminal);
    if let Some(goal) = visible.map(|arity| Key::new(name, arity))
        && match program.resolve(call.module, &goal) {
            Resolution::User { predicate, .. } => !predicate.is_nonterminal,
            other => matches!(other, Resolution::Provided(_)) && describe(name, *arity).is_none(),
        }
    {
        let rest = format!(", but `{goal}` is; in a grammar rule, a plain goal stands in braces");
        return explanation(Code::WrongArity, &rest, Some(FixKind::Braces));
    }
    let nonterminal = Key::new(name, arity + 2);
    if !call.is_nonterminal && is_nonterminal(&nonterminal) {
        let rest = format!(
            ", but {} is; call a grammar rule through `phrase/2`",
            spell(&nonterminal)
        );
        return explanation(Code::WrongArity, &rest, None);
    }
    let same_name: BTreeSet<_> = own.iter().filter(|key| key.name == *name).collect();
    if let Some(found) = other_arities(same_name.iter().map(|key| spell(key)).collect()) {
        return found;
    }
    let is_imported = provided().any(|it| it.needs_import && it.name == &**name);
    if let Some(library) = describe(name, *arity)
        .filter(|description| description.needs_import && !is_imported)
        .and_then(|description| description.library)
    {
        let rest = format!("; import it with `:- use_module(library({library})).`");
        return explanation(Code::Undefined, &rest, Some(FixKind::Import(library)));
    }
    let homes = program
        .modules
        .iter()
        .filter(|(_, module)| module.predicates.contains_key(&call.key));
    if let Some((home, module)) = homes.min_by_key(|(home, _)| *home) {
        let reason = if module.exports.contains(&call.key) {
            "it is not imported from"
        } else {
            "it is private to"
        };
        return explanation(
            Code::Undefined,
            &format!(" here; {reason} the module `{home}`"),
            None,
        );
    }
    if matches!((&**name, arity), ("+" | "-" | "*" | "/" | "//" | "mod", 2)) {
        return explanation(
            Code::Undefined,
            "; a formula is no goal, so evaluate it with `is`",
            None,
        );
    }
    let same_name = provided()
        .filter(|it| it.name == &**name)
        .map(|it| spell(&Key::new(it.name, it.arity)));
    if let Some(found) = other_arities(same_name.collect()) {
        return found;
    }
    let near = nearest(name, own.iter().map(|key| &*key.name)).or_else(|| {
        nearest(
            name,
            provided().filter(|it| it.arity == *arity).map(|it| it.name),
        )
    });
    match near {
        Some(near) => {
            let rest = format!("; did you mean {}?", spell(&Key::new(near, *arity)));
            explanation(Code::Undefined, &rest, Some(FixKind::Name(near.to_owned())))
        }
        None => explanation(Code::Undefined, "", None),
    }
}
