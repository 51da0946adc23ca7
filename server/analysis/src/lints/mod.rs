//! The lints, which find likely mistakes in clauses that parse. One pass shows each item (a clause,
//! a directive or a query) to every lint.
//!
//! A false alarm is worse than a miss, so each lint asks for evidence, and stays silent where a
//! working program could look the same. No lint recurses over a term without a bound.

mod branch_singletons;
mod changes_static;
mod comments;
mod context;
mod determinism;
mod dicts;
mod discontiguous;
mod endless_retry;
mod fix_validation;
mod format;
mod function_calls;
mod goal_fixes;
mod goals;
mod heads;
mod left_recursion;
mod list_pattern;
mod load_errors;
mod modes;
mod necks;
mod no_matching_clause;
mod not_evaluable;
mod periods;
mod premature_test;
mod repairs;
mod self_assignment;
mod separators;
mod stray_clauses;
mod style;
mod tabled_negation;
mod term_shapes;
mod unbound;
mod undefined;
mod unevaluated;
mod unreachable;
mod wrong_type;

use context::{ItemContext, Scope};

use resolvent_grammar::Sort;

use crate::model::diagnostic::Diagnostic;
use crate::model::program::{File, Program};

pub use comments::silencing_fix;
pub use fix_validation::validated;

/// The diagnostics of one file of the program, in source order, without those that a comment
/// silences.
pub fn check(program: &Program, file: &File) -> Vec<Diagnostic> {
    let scope = Scope { program, file };
    let mut found = file.diagnostics.clone();
    repairs::refine(scope, &mut found);
    let mut periods = periods::Periods::default();
    let mut heads = heads::Heads::default();
    let mut undefined = undefined::Undefined::default();
    let mut goals = goals::Goals::new(scope);
    let mut unreachable = unreachable::Unreachable::default();
    let mut discontiguous = discontiguous::Discontiguous::default();
    let mut left_recursion = left_recursion::LeftRecursion::default();
    let mut stray_clauses = stray_clauses::StrayClauses::default();
    for item in &file.items {
        let Some(parsed) = file.parse(item) else {
            continue;
        };
        // A branch of `:- if` that loading may skip can be meant for another Prolog system.
        if item.is_conditional {
            continue;
        }
        let context = ItemContext::new(scope, item, &parsed);
        // A clause that parses otherwise than it was meant, as after a stray period, gets one
        // message, and no other lint sees it.
        if periods.is_misread(&context, &mut found) {
            undefined.excuse_heads(&context);
            continue;
        }
        if heads.is_refused(&context, &mut found) {
            if context.rule.is_none() {
                undefined.excuse_heads(&context);
            }
            continue;
        }
        style::check(&context, &mut found);
        undefined.check(&context, &mut found);
        if !context.may_expect_an_error() {
            dicts::check(&context, &mut found);
            format::check(&context, &mut found);
            tabled_negation::check(&context, &mut found);
        }
        goals.check(&context, &mut found);
        discontiguous.note(&context);
        // These lints rely on the clauses as written, which term expansion may change.
        if !context.is_rewritten {
            unreachable.check(&context, &mut found);
            left_recursion.note(&context);
            stray_clauses.check(&context, &mut found);
        }
    }
    undefined.finish(scope, &mut found);
    found.extend(goals.finish());
    found.extend(heads.finish(scope));
    found.extend(discontiguous.finish(scope));
    found.extend(left_recursion.finish(scope));
    comments::check_and_silence(file, &mut found);
    found.order_by_key(|diagnostic| diagnostic.span.start);
    found
}
