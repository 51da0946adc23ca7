//! What holds for every quick fix and rename in programs that are put together at random: the terms
//! change only as the title says, and no comment is lost.

use std::collections::BTreeSet;

use fastrand::Rng;
use resolvent_grammar::{
    Clause, Node, NodeId, Operators, Reader, Specifier, TokenKind, parse_term, queries_in_comments,
    tokens,
};
use serde_json::json;

use super::fixes::{applied, editing, fixes};
use crate::support::editor::UNTITLED;

const PROGRAMS: u64 = 120;

/// Clauses that each have a quick fix. `·` stands for optional layout, and `¶` for optional other
/// clauses.
const FAULTS: &[&str] = &[
    "one(X,·_X,·Y).",
    "two(Width,·_Widht)·:-·write(Widht).",
    "three(X)·:-·write(x).",
    "a(1).\nb.\n¶a(\"s\",·1+2*3).\n¶a(1+2*3).\n¶a(\"s\").",
    "++(1).\nc.\n¶++(2).",
    "bird(a).\nbrid(b).\nbird(c).",
    "cut(_)·:-·!.\n¶cut(\"s\"+2*3).",
    "left(X,·Z)·:-·left(X,·Y),·left(Y,·Z).",
    "four·:-·not true.",
    "five·:-·lenght([],·_).",
    "six(X)·:-·X·:=·abs(1).",
    "seven·-->·write(a),·blanks.",
    "eight([_|T],·N)·:-·N is (M)·+·1,·eight(T,·(M)).",
    "nine(N)·:-·N is N·-·1,·nine(N).",
    "ten(0).\nten(N)·:-·N·>·0,·ten((N)·-·1).",
    "even(N)·:-·N mod 2·=·0.",
    "eleven·:-·format(\"~w~w\",·(a,·b),·(c)).",
    "twelve·:-·format(user_error,·\"x\").",
    "length([],·0).\nlength([_|T],·s(N))·:-·length(T,·N).",
    "cat(tom),·cat(felix).",
    "thirteen·:-·true.\n    nl.",
    "use_module(library(lists)).",
    "fourteen(1,·2.",
    "fifteen (1).",
    "% ?- gone. ?- lenght([], _).",
];

/// Clauses and comments that change how a later clause is read, or that look like what a fix
/// searches for.
const SURROUNDINGS: &[&str] = &[
    ":- op(200, xfy, +).",
    ":- op(700, xfx, *).",
    ":- set_prolog_flag(double_quotes, codes).",
    ":- set_prolog_flag(double_quotes, atom).",
    ":- dynamic other/1.",
    "% A comment.",
    "/* A comment\n% over lines. */",
    "text(\"two\n% lines\").",
    "text('% resolvent: ignore undefined', Lone).",
    "% ?- true.\n%@ true.",
];

const LAYOUTS: &[&str] = &["", "", "", " ", " ", "\n    ", " /* c */ ", " % c\n    "];

fn program(random: &mut Rng) -> String {
    let mut faults = FAULTS.to_vec();
    random.shuffle(&mut faults);
    let mut text = String::new();
    for character in faults[..4].join("\n¶").chars() {
        match character {
            '·' => text += random.choice(LAYOUTS).unwrap(),
            '¶' if random.bool() => text.extend([random.choice(SURROUNDINGS).unwrap(), "\n"]),
            '¶' => {}
            _ => text.push(character),
        }
    }
    text.replace('\n', random.choice(["\n", "\n", "\r\n", "\r"]).unwrap())
}

/// The name and arity of each node of a term, in post-order. A variable has no arity.
type Term = Vec<(String, Option<usize>)>;

fn term(clause: &Clause<'_>, operators: &Operators) -> Term {
    let label = |node: NodeId| match clause.node(node) {
        Node::Variable(name) => (name.to_owned(), None),
        Node::Atom(name) => (name.to_owned(), Some(0)),
        Node::Compound { name, arguments } => (name.to_owned(), Some(arguments.len())),
        Node::List { items, tail } => ("[|]".into(), Some(items.len() + tail.iter().len())),
        Node::DoubleQuoted(text) => (format!("{text} as {:?}", operators.flags), Some(0)),
        other => (format!("{other:?}"), Some(0)),
    };
    clause.nodes().map(label).collect()
}

struct ParsedText {
    /// The clauses, and then the queries in comments.
    terms: Vec<Term>,
    broken: usize,
    /// The comments that hold no query.
    comments: Vec<String>,
}

/// Reads as loading does, with the effect of each directive of [`SURROUNDINGS`].
fn read(text: &str) -> ParsedText {
    let (mut reader, mut operators) = (Reader::new(text), Operators::default());
    let (mut terms, mut broken) = (Vec::new(), 0);
    while let Some(result) = reader.next_clause(&operators) {
        let Ok(clause) = result else {
            broken += 1;
            continue;
        };
        terms.push(term(&clause, &operators));
        let words: Vec<_> = text[clause.span().range()]
            .split(['(', ',', ')'])
            .map(str::trim)
            .collect();
        match words[..] {
            [":- op", priority, specifier, name, "."] => {
                let specifier = Specifier::from_name(specifier).unwrap();
                operators.set(name, priority.parse().unwrap(), specifier);
            }
            [":- set_prolog_flag", flag, value, "."] => {
                operators.flags = operators.flags.with(flag, value).unwrap();
            }
            _ => {}
        }
    }
    for query in queries_in_comments(text, reader.comments(), &operators) {
        terms.push(term(
            &parse_term(&query.text, &operators).unwrap(),
            &operators,
        ));
    }
    let comments = reader
        .comments()
        .iter()
        .map(|it| text[it.range()].to_owned());
    ParsedText {
        terms,
        broken,
        comments: comments.filter(|it| !it.starts_with("% ?-")).collect(),
    }
}

fn parsed(text: &str) -> Term {
    let operators = Operators::default();
    term(&parse_term(text, &operators).unwrap(), &operators)
}

fn sorted<T: Ord + Clone>(items: &[T]) -> Vec<T> {
    let mut items = items.to_vec();
    items.sort();
    items
}

/// The items of `all` that are left when those of `part` are found in it, in order.
fn surplus<T: PartialEq + Clone>(all: &[T], part: &[T]) -> Option<Vec<T>> {
    let mut part = part.iter().peekable();
    let rest = all.iter().filter(|it| part.next_if_eq(it).is_none());
    let rest = rest.cloned().collect();
    part.peek().is_none().then_some(rest)
}

/// For each variable, its first place in its clause.
fn sharing(terms: &[Term]) -> Vec<usize> {
    let first_places = |term: &Term| -> Vec<_> {
        let variables = term.iter().enumerate().filter(|it| it.1.1.is_none());
        let first = |(at, own): (usize, &(String, _))| match &*own.0 {
            "_" => at,
            _ => term.iter().position(|it| it == own).unwrap(),
        };
        variables.map(first).collect()
    };
    terms.iter().flat_map(first_places).collect()
}

/// Whether the terms have the same shapes, and every name that has changed is now `name`.
fn is_renaming(old: &[Term], new: &[Term], name: &str) -> bool {
    let is_alike = |(old, new): (&Term, &Term)| {
        let mut pairs = old.iter().zip(new);
        old.len() == new.len()
            && pairs.all(|(was, is)| {
                was == is || is.0 == name && was.1.unwrap_or(0) == is.1.unwrap_or(0)
            })
    };
    old.len() == new.len() && old.iter().zip(new).all(is_alike)
}

/// The names in all the terms, other than those in `except`.
fn names<'t>(terms: &'t [Term], except: &[&str]) -> Vec<&'t str> {
    let all = terms.iter().flatten().map(|it| &*it.0);
    all.filter(|it| !except.contains(it)).collect()
}

/// Whether the fix has done what its title says, and nothing else.
fn matches_title(title: &str, old: &[Term], new: &[Term]) -> bool {
    let quoted: Vec<_> = title.split('`').skip(1).step_by(2).collect();
    let differ_only_in = |marks: &[&str]| names(old, marks) == names(new, marks);
    match (title.split('`').next().unwrap().trim(), &quoted[..]) {
        ("Ignore", _) => old == new,
        ("Move up to the other clauses of" | "Move it above that clause", _) => {
            sorted(old) == sorted(new)
        }
        ("Move it behind", _) => {
            sorted(&old.concat()) == sorted(&new.concat()) && old.len() == new.len()
        }
        ("Change", &[was, name]) if name == "_" || name.strip_prefix('_') == Some(was) => {
            is_renaming(old, new, name) && sharing(old) == sharing(new)
        }
        ("Use a new variable,", &[name]) => {
            let changed = old.iter().zip(new).find(|(was, is)| was != is).unwrap().0;
            is_renaming(old, new, name) && changed.iter().all(|it| it.0 != name)
        }
        ("Write a comma" | "Write periods", _) | ("Add", [":-"]) => differ_only_in(&[",", ":-"]),
        ("Change" | "Write" | "Rename to", &[.., name]) => is_renaming(old, new, name),
        ("Add", ["[]"]) => differ_only_in(&["[]"]),
        ("Add", &[directive]) => surplus(new, old) == Some(vec![parsed(directive)]),
        ("Put the goal in braces", _) => differ_only_in(&["{}"]),
        ("Put the arguments in a list", _) => differ_only_in(&["[|]"]),
        ("Compute", &[goal]) => {
            let variable = goal.split(' ').next().unwrap();
            let added = [variable, "is", ","];
            sorted(&names(old, &added)) == sorted(&names(new, &added))
                && names(new, &[]).iter().filter(|&&it| it == variable).count() == 2
        }
        _ => panic!("no property is known for {title:?}"),
    }
}

#[test]
fn a_fix_changes_the_terms_only_as_its_title_says() {
    let (mut editor, _folder) = editing("");
    let mut kinds = BTreeSet::new();
    for seed in 0..PROGRAMS {
        let text = program(&mut Rng::with_seed(seed));
        editor.open(UNTITLED, &text);
        let old = read(&text);
        for diagnostic in editor.diagnostics() {
            for fix in fixes(&mut editor, &diagnostic) {
                let (title, fixed) = (fix["title"].as_str().unwrap(), applied(&text, &fix));
                let new = read(&fixed);
                let report = format!("seed {seed}, {title}:\n{text:?}\n{fixed:?}");
                let is_right = match new.broken.cmp(&old.broken) {
                    _ if old.terms == new.terms => title.starts_with("Ignore") || old.broken > 0,
                    std::cmp::Ordering::Less => surplus(&new.terms, &old.terms).is_some(),
                    std::cmp::Ordering::Equal => matches_title(title, &old.terms, &new.terms),
                    std::cmp::Ordering::Greater => false,
                };
                assert!(is_right && new.broken <= old.broken, "{report}");
                let kept = surplus(&sorted(&new.comments), &sorted(&old.comments));
                assert!(kept.is_some(), "{report}");
                kinds.insert(title.split('`').next().unwrap().to_owned());
            }
        }
    }
    assert!(kinds.len() >= 15, "{kinds:#?}");
}

#[test]
fn a_rename_changes_one_name_or_is_refused() {
    let (mut editor, _folder) = editing("");
    let mut renamed = 0;
    for seed in 0..PROGRAMS {
        let random = &mut Rng::with_seed(seed);
        let text = program(random).replace("\r\n", "\n").replace('\r', "\n");
        editor.open(UNTITLED, &text);
        let old = read(&text);
        let mut words: Vec<_> = tokens(&text).collect();
        words.retain(|it| matches!(it.kind, TokenKind::Functor | TokenKind::Variable));
        for word in random.choose_multiple(words, 4) {
            let choices = match word.kind {
                TokenKind::Variable => ["X", "_X", "_", "Fresh"],
                _ => ["fresh", "=>>", "xor", "text"],
            };
            let name = random.choice(choices).unwrap();
            let position = super::marked::position(&text, word.span.start);
            let params = json!({ "textDocument": { "uri": UNTITLED }, "position": position, "newName": name });
            let request = editor.send_request("textDocument/rename", params);
            let edit = editor.response(request)["result"].take();
            if edit["changes"][UNTITLED].is_array() {
                let result = applied(&text, &json!({ "edit": edit }));
                let new = read(&result);
                let is_right = is_renaming(&old.terms, &new.terms, name)
                    && sharing(&old.terms) == sharing(&new.terms);
                assert!(is_right, "seed {seed}:\n{text:?}\n{result:?}");
                renamed += 1;
            }
        }
    }
    assert!(renamed > PROGRAMS);
}
