//! Calls of predicates that SWI-Prolog has and the engine lacks. The program is right, so this is
//! only a hint, and a file gets one for each library.

use resolvent_core::{is_left_out_library, library_exists, unsupported_feature};
use resolvent_grammar::Code;
use rustc_hash::FxHashSet;

use crate::lints::context::ItemContext;
use crate::model::calls::Call;
use crate::model::diagnostic::Diagnostic;
use crate::model::swi::SwiPredicate;

/// The libraries, features and built-ins that have had their hint.
#[derive(Default)]
pub struct Unsupported(FxHashSet<&'static str>);

impl Unsupported {
    pub(super) fn hint(
        &mut self,
        context: &ItemContext<'_, '_>,
        call: &Call<'_>,
        predicate: &SwiPredicate,
    ) -> Option<Diagnostic> {
        let feature = unsupported_feature(predicate.name);
        let is_refused = |library| !library_exists(library) && !is_left_out_library(library);
        // An import that a run refuses has the hint itself.
        if !predicate.is_autoloaded && predicate.library.is_some_and(is_refused)
            || !(self.0).insert(feature.or(predicate.library).unwrap_or(predicate.name))
        {
            return None;
        }
        let message = format!(
            "`{}` runs in SWI-Prolog, but not in Resolvent{}",
            call.key.spelled(call.is_nonterminal),
            feature.map_or(String::new(), |it| format!(": {it}"))
        );
        let span = context.parsed.name_span(call.node);
        Some(Diagnostic::new(span, Code::Unsupported, message))
    }
}
