//! The embedded source, for editors to show.

use super::{LIBRARIES, SYSTEM, library};

/// Each `Name` for which `library(Name)` is embedded.
pub fn library_names() -> impl Iterator<Item = &'static str> {
    LIBRARIES.iter().map(|library| library.name)
}

/// The source of an embedded library.
pub fn library_text(name: &str) -> Option<&'static str> {
    library(name).map(|library| library.text)
}

/// The built-ins as one text: the source of those written in Prolog, then the descriptions of the rest.
pub fn builtins_text() -> String {
    let natives = crate::builtins::all().filter(|builtin| !builtin.signature.starts_with('$'));
    let mut text = SYSTEM.join("\n");
    text += "\n% The remaining built-ins are part of the engine, and have no source in Prolog.\n";
    for builtin in natives {
        text += &format!("\n%! {}\n%  {}\n", builtin.signature, builtin.summary);
    }
    text
}
