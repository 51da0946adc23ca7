//! Turns the protocol's large results into JSON.

use lsp_types::*;
use serde_json::Value;

/// A result that can be large. Generic code is compiled where it is used, so `to_json` in the
/// binary would run without optimisation.
pub trait IntoJson {
    fn into_json(self) -> Value;
}

macro_rules! large_results {
    ($($result:ty),*) => {$(
        impl IntoJson for $result {
            #[inline(never)]
            fn into_json(self) -> Value {
                serde_json::to_value(self).expect("the protocol's types are JSON")
            }
        }
    )*};
}

large_results!(
    Option<CompletionResponse>,
    Option<DocumentSymbolResponse>,
    Option<Vec<DocumentHighlight>>,
    Option<Vec<Location>>,
    PublishDiagnosticsParams,
    SemanticTokens,
    Vec<FoldingRange>,
    Vec<SymbolInformation>,
    Vec<TextEdit>
);
