//! `tnot/1` of a predicate that is not tabled, which raises an error.

use resolvent_grammar::Code;

use super::context::ItemContext;
use crate::model::diagnostic::Diagnostic;
use crate::model::program::Resolution;
use crate::model::terms::unqualified;

pub(super) fn check(context: &ItemContext<'_, '_>, found: &mut Vec<Diagnostic>) {
    let program = context.scope.program;
    if program.is_open(&context.scope.file.module) || program.tables_anything {
        return;
    }
    for (negation, _, arguments) in context.goals(|name| name == "tnot") {
        if let &[goal] = arguments
            && context.is_provided(negation)
            && let (_, goal) = unqualified(context.tree, goal)
            && let Some(call) = context.calls.iter().find(|it| it.node == goal)
            && let Resolution::User { predicate, .. } = program.resolve(call.module, &call.key)
            && !predicate.is_tabled
            && !call.is_module_unknown
            && !program.may_generate(&call.key.name)
            && !program.excused_names.contains(&*call.key.name)
        {
            let key = &call.key;
            let message = format!(
                "`{key}` is not tabled, which `tnot/1` needs; declare `:- table {key}.` or use `\\+`"
            );
            found.push(Diagnostic::new(
                context.parsed.name_span(goal),
                Code::Undefined,
                message,
            ));
        }
    }
}
