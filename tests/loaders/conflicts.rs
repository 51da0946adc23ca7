//! Both loaders report a conflict of imports at the same directives.

use std::path::Path;

use resolvent_analysis::Analysis;
use resolvent_grammar::Code;

use super::Workspace;

const MODULES: &str = "
%- a.pl
:- module(a, [p/2]).
p(_, a).
%- b.pl
:- module(b, [p/2, last/2]).
p(_, b).
last(_, b).
%- c.pl
:- module(c, []).
:- reexport(a).
";

#[test]
fn the_loaders_agree_on_conflicts() {
    for (main, expected) in [
        (":- use_module(a).\n:- use_module(b).", 1),
        (":- use_module([c, b]).", 1),
        (":- use_module(a).\n:- use_module(b, [last/2 as p]).", 1),
        (":- use_module(a).\n:- use_module(c).\n:- use_module(a).", 0),
        (":- use_module(a).\n:- use_module(b, except([p/2])).", 0),
        (":- use_module(library(lists)).\n:- use_module(b).", 0),
        ("p(_, own).\n:- use_module(a).\n:- use_module(b).", 0),
        (
            ":- if(getenv(none, _)).\n:- use_module(a).\n:- endif.\n:- use_module(b).",
            0,
        ),
    ] {
        let workspace = Workspace::parse(&format!("{main}{MODULES}"));
        let messages = workspace.loaded().1.take_messages().into_iter();
        let by_engine = messages.filter(|it| it.code == Code::ImportConflict);
        let by_engine: Vec<_> = by_engine.map(|it| it.text.replace('`', "")).collect();
        let analysis = Analysis::new(Path::new("/main.pl"), main, &workspace.sources());
        let found = (analysis.diagnostics().iter()).filter(|it| it.code == Code::ImportConflict);
        let by_analysis: Vec<_> = found.map(|it| it.message.replace('`', "")).collect();
        assert_eq!(
            (by_engine.len(), &by_analysis),
            (expected, &by_engine),
            "{main}"
        );
    }
}
