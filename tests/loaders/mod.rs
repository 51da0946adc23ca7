//! The engine's loader and the analysis's must reach the same conclusions about a workspace.
//!
//! Every predicate here has two arguments, and the second argument of each clause is a tag that
//! tells the clause from others. A probe such as `m:p` asks which clauses a call would reach.

mod conflicts;
mod files;
mod generated;
mod modules;

use std::path::Path;
use std::sync::Arc;

use resolvent_analysis::{
    Analysis, Colour, Definition, MemoryFileSystem, Origin, Sources, Subject,
};
use resolvent_core::{Console, Engine, MemoryHost, Settings};
use resolvent_grammar::Code;

use crate::support::Folder;
use crate::support::oracle::Oracle;

/// Writes the conclusion about a call on a line. The first argument makes a library predicate such
/// as `last/2` answer `provided`, and makes the others that the tests use raise a type error.
const PROBE: &str = "
conclude(Module:Name) :-
    Goal =.. [Name, [provided], Tag],
    catch(findall(Tag, Module:Goal, Tags), error(Error, _), true),
    (   nonvar(Error), Error = existence_error(procedure, _) -> Conclusion = undefined
    ;   ( nonvar(Error) ; Tags == [provided] ) -> Conclusion = provided
    ;   \\+ predicate_property(Module:Goal, defined) -> Conclusion = fails
    ;   sort(Tags, Conclusion)
    ),
    write(Conclusion), nl.
";

/// `expected` has pairs of a probe and a conclusion, as in `user:p [a]; m:p undefined`.
#[track_caller]
fn check_with(text: &str, expected: &str, asks_swipl: bool) {
    let workspace = Workspace::parse(text);
    let pairs = expected.split("; ").map(|it| it.split_once(' ').unwrap());
    let (probes, expected): (Vec<_>, Vec<_>) = pairs.unzip();
    assert_eq!(workspace.by_engine(&probes), expected, "the engine");
    assert_eq!(workspace.by_analysis(&probes), expected, "the analysis");
    if let Some(conclusions) = asks_swipl.then(|| workspace.by_swipl(&probes)).flatten() {
        assert_eq!(conclusions, expected, "SWI-Prolog");
    }
}

#[track_caller]
fn check(text: &str, expected: &str) {
    check_with(text, expected, true);
}

/// Checks a rule in which the engine allows more than SWI-Prolog does.
#[track_caller]
fn check_difference(text: &str, expected: &str) {
    check_with(text, expected, false);
}

/// Files by name, of which `main.pl` is the one that is loaded.
struct Workspace(Vec<(String, String)>);

impl Workspace {
    /// Reads a text in which a line `%- NAME` starts a file. What stands before is `main.pl`.
    fn parse(text: &str) -> Self {
        let mut files = vec![("main.pl".to_owned(), String::new())];
        for line in text.lines().map(str::trim) {
            match line.strip_prefix("%- ") {
                Some(name) => files.push((name.to_owned(), String::new())),
                None => files.last_mut().unwrap().1.extend([line, "\n"]),
            }
        }
        Self(files)
    }

    fn loaded(&self) -> (Engine, MemoryHost) {
        let mut host = MemoryHost::new().with_file("/probe.pl", PROBE);
        for (name, text) in &self.0 {
            host = host.with_file(format!("/{name}"), &**text);
        }
        let mut engine = Engine::new(Box::new(host.clone()), Settings::default());
        engine.consult(Path::new("/probe.pl")).unwrap();
        engine.consult(Path::new("/main.pl")).unwrap();
        (engine, host)
    }

    fn by_engine(&self, probes: &[&str]) -> Vec<String> {
        let (mut engine, host) = self.loaded();
        assert!(engine.run_goal(&conclude_all(probes)).unwrap());
        let output = host.take_output(Console::Output);
        output.lines().map(str::to_owned).collect()
    }

    fn by_swipl(&self, probes: &[&str]) -> Option<Vec<String>> {
        let folder = Folder::with(&[("probe.pl", PROBE)]);
        for (name, text) in &self.0 {
            folder.write(name, text);
        }
        let goal = format!("consult(probe), consult(main), {}", conclude_all(probes));
        let output = Oracle::SWIPL.output(&folder, &["-g", &goal, "-t", "halt"])?;
        Some(output.lines().map(str::to_owned).collect())
    }

    fn sources(&self) -> Sources {
        let files = Arc::new(MemoryFileSystem::default());
        for (name, text) in &self.0 {
            files.write(format!("/{name}"), &**text);
        }
        Sources::of_files(files, Vec::new())
    }

    fn by_analysis(&self, probes: &[&str]) -> Vec<String> {
        let (mut text, mut offsets) = (self.0[0].1.clone(), Vec::new());
        for (index, probe) in probes.iter().enumerate() {
            let (module, name) = probe.split_once(':').unwrap();
            // The analysis checks no call into a module that it does not know.
            text += &format!("{module}:known_{index}.\nprobe_{index} :- {module}:");
            offsets.push(text.len());
            text += &format!("{name}(_, _).\n");
        }
        let analysis = Analysis::new(Path::new("/main.pl"), &text, &self.sources());
        let conclude = |offset| conclusion_at(&analysis, offset);
        offsets.into_iter().map(conclude).collect()
    }
}

fn conclude_all(probes: &[&str]) -> String {
    format!("forall(member(P, [{}]), conclude(P))", probes.join(", "))
}

/// What the analysis makes of the call at an offset, in the words of `conclude/1`.
fn conclusion_at(analysis: &Analysis, offset: usize) -> String {
    if let Some(Subject::Goal(goal)) = analysis.subject_at(offset)
        && let Definition::Clauses { heads, total, .. } = goal.definition
    {
        let tag = |head: &str| head.rsplit([' ', ')']).nth(1).unwrap().to_owned();
        let mut tags: Vec<_> = heads.iter().map(|it| tag(&it.head)).collect();
        // A clause that can be read only when its file is read again has no head to show.
        if tags.is_empty() && total > 0 {
            tags.push("read".to_owned());
        }
        tags.sort();
        tags.dedup();
        return format!("[{}]", tags.join(","));
    }
    let is_reported = (analysis.diagnostics().iter())
        .any(|it| it.span.start == offset && matches!(it.code, Code::Undefined | Code::WrongArity));
    let conclusion = match analysis.colours(&(offset..offset + 1))[0].1 {
        Colour::Goal(Origin::BuiltIn | Origin::Library) => "provided",
        _ if is_reported => "undefined",
        _ => "fails",
    };
    conclusion.to_owned()
}
