//! The built-ins and libraries of SWI-Prolog, also those that the engine does not run.
//!
//! `swi/make_table.pl` writes the table. A section is parsed when it is first asked for. Each of its
//! lines is a keyword and some words:
//!
//! | Keyword | Words |
//! |---|---|
//! | `library` | The names of the library. The section of the built-ins has none. |
//! | `modules` | The module that the library declares, and those in which it declares hooks |
//! | `autoloaded`, `exports` | `append/3`, or `maplist/(1?)` with the kind of each argument |
//! | `operators` | `700:xfx:#=` |
//! | `expands` | What the library's term expansion takes: the directive `:-name`, or clauses for `name` |

use std::sync::{LazyLock, OnceLock};

use resolvent_core::rules::{ArgumentKind, OperatorDeclaration};
use resolvent_grammar::{Operator, Specifier};
use rustc_hash::{FxHashMap, FxHashSet};

use super::terms::Key;

const TABLE: &str = include_str!("../../swi/table.txt");

/// A predicate of SWI-Prolog.
pub struct SwiPredicate {
    pub name: &'static str,
    pub arity: usize,
    /// What the predicate does with each argument. It is empty if all are data.
    pub arguments: Vec<ArgumentKind>,
    /// The library that exports the predicate, or `None` for a built-in.
    pub library: Option<&'static str>,
    pub is_autoloaded: bool,
}

#[derive(Default)]
pub struct SwiLibrary {
    pub predicates: Vec<SwiPredicate>,
    pub operators: Vec<OperatorDeclaration>,
    /// The names of the directives that the library's term expansion takes.
    pub directives: Vec<&'static str>,
    /// The names of the heads that it takes, such as `<=>`.
    pub heads: Vec<&'static str>,
}

struct Section {
    text: &'static str,
    parsed: OnceLock<SwiLibrary>,
}

static SECTIONS: LazyLock<Vec<Section>> = LazyLock::new(|| {
    let section = |text| Section {
        text,
        parsed: OnceLock::new(),
    };
    TABLE.split("\nlibrary").skip(1).map(section).collect()
});

/// What `library(Name)` means in SWI-Prolog.
pub fn library(name: &str) -> Option<&'static SwiLibrary> {
    static BY_NAME: LazyLock<FxHashMap<&str, &Section>> = LazyLock::new(|| {
        let mut by_name = FxHashMap::default();
        for section in SECTIONS.iter() {
            by_name.extend(section.names().map(|name| (name, section)));
        }
        by_name
    });
    let section = BY_NAME.get(name.strip_suffix(".pl").unwrap_or(name))?;
    Some(section.library())
}

pub fn library_names() -> impl Iterator<Item = &'static str> {
    SECTIONS.iter().flat_map(Section::names)
}

/// Whether one of SWI-Prolog's libraries declares this module, or hooks in it.
pub fn has_module(name: &str) -> bool {
    static MODULES: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
        let lines = TABLE.lines().filter_map(|it| it.strip_prefix("modules "));
        lines.flat_map(|it| it.split(' ')).collect()
    });
    MODULES.contains(name)
}

/// The predicate that SWI-Prolog calls by this key without an import.
pub fn autoloaded(key: &Key) -> Option<&'static SwiPredicate> {
    static BY_NAME: LazyLock<FxHashMap<&str, Vec<&SwiPredicate>>> = LazyLock::new(|| {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for section in SECTIONS.iter() {
            if section.text.contains("\nautoloaded ") {
                let predicates = section.library().predicates.iter();
                for predicate in predicates.filter(|it| it.is_autoloaded) {
                    by_name.entry(predicate.name).or_default().push(predicate);
                }
            }
        }
        by_name
    });
    let mut namesakes = BY_NAME.get(&*key.name)?.iter().copied();
    namesakes.find(|it| it.arity == key.arity)
}

impl Section {
    fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        (self.text.lines().next().unwrap_or_default()).split_ascii_whitespace()
    }

    fn library(&self) -> &SwiLibrary {
        self.parsed.get_or_init(|| {
            let mut library = SwiLibrary::default();
            for line in self.text.lines().skip(1) {
                let mut words = line.split(' ');
                let keyword = words.next().unwrap_or_default();
                for word in words {
                    (library.add(self.names().last(), keyword, word))
                        .expect("the table is well formed");
                }
            }
            library
        })
    }
}

impl SwiLibrary {
    fn add(
        &mut self,
        library: Option<&'static str>,
        keyword: &str,
        word: &'static str,
    ) -> Option<()> {
        match keyword {
            "autoloaded" | "exports" => {
                let (name, shape) = word.rsplit_once('/')?;
                let (arity, arguments) = match shape.strip_prefix('(') {
                    Some(kinds) => {
                        let kinds = kinds.strip_suffix(')')?;
                        (kinds.len(), kinds.chars().map(argument_kind).collect())
                    }
                    None => (shape.parse().ok()?, Vec::new()),
                };
                self.predicates.push(SwiPredicate {
                    name,
                    arity,
                    arguments,
                    library,
                    is_autoloaded: keyword == "autoloaded",
                });
            }
            "operators" => {
                let mut parts = word.splitn(3, ':');
                let operator = Operator {
                    priority: parts.next()?.parse().ok()?,
                    specifier: Specifier::from_name(parts.next()?)?,
                };
                self.operators.push((parts.next()?.to_owned(), operator));
            }
            "expands" => match word.strip_prefix(":-") {
                Some(directive) => self.directives.push(directive),
                None => self.heads.push(word),
            },
            _ => (keyword == "modules").then_some(())?,
        }
        Some(())
    }
}

fn argument_kind(character: char) -> ArgumentKind {
    match (character, character.to_digit(10)) {
        (_, Some(count)) => ArgumentKind::Goal(count as usize),
        ('^', _) => ArgumentKind::QuantifiedGoal,
        ('g', _) => ArgumentKind::GrammarBody,
        (':', _) => ArgumentKind::ModuleSensitive,
        _ => ArgumentKind::Data,
    }
}

#[test]
fn every_section_can_be_parsed() {
    let count: usize = SECTIONS
        .iter()
        .map(|it| it.library().predicates.len())
        .sum();
    assert!(count > 4000, "{count}");
}
