//! Regular expressions. `library/pcre.pl` builds on these built-ins.
//!
//! A program holds a pattern only as text. Its compiled form is in a cache, so nothing has to be freed.

mod classes;
mod dialect;
mod groups;
mod prefilter;

use std::ops::Range;
use std::rc::Rc;

use fancy_regex::{CompileError, Error, Regex, RegexBuilder, RegexInput};
use smallvec::SmallVec;

use crate::builtins::builtins;
use crate::exception::{Exception, Outcome, Part, domain_error, error, syntax_error};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};
use dialect::Options;
use prefilter::Prefilter;

builtins! {
    "$regex_names(+Pattern, +Options, -Names)" => |m, [pattern, options, list]| {
        let compiled = compile(m, pattern, read_options(m, options)?.for_subject(""))?;
        let names: Vec<Cell> = compiled.names.iter().map(|name| m.atom(name)).collect();
        Ok(m.unify_list(list, names))
    };
    "$regex_search(+Pattern, +Options, +Text, +Start, +Extent, -Parts)" => search;
    "$regex_flush" => |m, []| { m.subsystems.regexes = Regexes::default(); Ok(true) };
}

/// The most times that one search may backtrack, which is also PCRE's default.
const MATCH_LIMIT: usize = 10_000_000;
const MAX_PATTERN_BYTES: usize = 1 << 16;
const MAX_INSTRUCTIONS: usize = 1 << 16;
const MAX_AUTOMATON_BYTES: usize = 4 << 20;
const MAX_STATE_CACHE_BYTES: usize = 256 << 10;
/// The compiled patterns may take this fraction of the memory limit.
const CACHE_DIVISOR: usize = 16;
const MAX_CACHED: usize = 256;

/// The patterns that have been compiled lately.
#[derive(Default)]
pub(crate) struct Regexes {
    compiled: Vec<Rc<Compiled>>,
    bytes: usize,
}

struct Compiled {
    pattern: String,
    options: Options,
    regex: Regex,
    prefilter: Prefilter,
    /// The name of each group from the first on, which is empty if it has none.
    names: Vec<String>,
}

/// The place of each group of a match, in bytes, up to the last that took part.
type Groups = SmallVec<[Option<Range<usize>>; 8]>;

impl Compiled {
    /// The groups of the first match from a byte offset on; none if there is no match.
    fn groups_from(&self, text: &str, from: usize, extent: Extent) -> Outcome<Groups> {
        let mut groups = Groups::new();
        let Some(from) = self.prefilter.first_start(text, from) else {
            return Ok(groups);
        };
        let input = RegexInput::new(text).from_pos(from);
        let input = input.anchored(self.options.is_anchored);
        // Finding the groups takes a further pass over the match.
        if extent == Extent::Existence || self.names.is_empty() {
            let found = self.regex.find_input(input).map_err(exception)?;
            groups.extend(found.map(|it| Some(it.range())));
        } else if let Some(captures) = self.regex.captures_input(input).map_err(exception)? {
            for number in 0..=self.names.len() {
                groups.push(captures.get(number).map(|it| it.range()));
            }
            let last = groups.iter().rposition(Option::is_some);
            groups.truncate(last.map_or(0, |last| last + 1));
        }
        Ok(groups)
    }
}

impl Regexes {
    /// An estimate, since the crate does not tell the size of what it has compiled.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }
}

/// How much of a search the caller wants.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Existence,
    First,
    All,
}

const EXTENTS: &[(&str, Extent)] = &[
    ("existence", Extent::Existence),
    ("first", Extent::First),
    ("all", Extent::All),
];

fn read_options(m: &Machine, list: Cell) -> Outcome<Options> {
    let mut options = Options::default();
    for item in m.heap.items(list) {
        let option = options.named(m.name_of(item)?);
        *option.ok_or_else(|| domain_error("re_option", item))? = true;
    }
    Ok(options)
}

fn compile(m: &mut Machine, pattern: Cell, options: Options) -> Outcome<Rc<Compiled>> {
    let pattern = m.text(pattern)?;
    let mut cached = m.subsystems.regexes.compiled.iter();
    if let Some(known) = cached.find(|it| it.pattern == pattern && it.options == options) {
        return Ok(Rc::clone(known));
    }
    if pattern.len() > MAX_PATTERN_BYTES {
        return Err(syntax_error("regular expression is too large"));
    }
    let (translated, names) = dialect::translate(&pattern, options).map_err(syntax_error)?;
    let regex = RegexBuilder::new(&translated)
        .find_not_empty(options.refuses_empty)
        .backtrack_limit(MATCH_LIMIT)
        .max_prog_size(MAX_INSTRUCTIONS)
        .delegate_size_limit(MAX_AUTOMATON_BYTES)
        .delegate_dfa_size_limit(MAX_STATE_CACHE_BYTES)
        .build()
        .or_else(|cause| match &cause {
            Error::CompileError(it) if matches!(**it, CompileError::PatternCanNeverMatch) => {
                Regex::new(dialect::NOTHING)
            }
            _ => Err(cause),
        })
        .map_err(exception)?;
    let bytes = (32 << 10) + 256 * translated.len();
    let compiled = Rc::new(Compiled {
        pattern: pattern.into_owned(),
        options,
        regex,
        prefilter: Prefilter::of(&translated, options),
        names,
    });
    let cache = &mut m.subsystems.regexes;
    if cache.compiled.len() == MAX_CACHED || cache.bytes > m.settings.memory_limit / CACHE_DIVISOR {
        *cache = Regexes::default();
    }
    cache.compiled.push(Rc::clone(&compiled));
    cache.bytes += bytes;
    m.note_growth(bytes);
    m.request_limit_check();
    Ok(compiled)
}

fn exception(cause: Error) -> Exception {
    match cause {
        Error::RuntimeError(_) => error("resource_error", [Part::Name("match_limit")])
            .because("the regular expression backtracks too much"),
        // The position is left out, because it is one in the translated pattern.
        Error::ParseError(_, fault) => syntax_error(fault.to_string()),
        _ => syntax_error(cause.to_string()),
    }
}

/// Gives a list in which the texts between the matches alternate with the matches. A match is a list
/// of its groups up to the last that took part, each as `v(Start, Length, String)` or `[]`.
fn search(m: &mut Machine, [pattern, options, text, start, extent, result]: [Cell; 6]) -> Outcome {
    let (text, extent) = (m.owned_text(text)?, m.choice(extent, "extent", EXTENTS)?);
    let options = read_options(m, options)?.for_subject(&text);
    let compiled = compile(m, pattern, options)?;
    let mut offsets = text.char_indices().map(|it| it.0).chain([text.len()]);
    let mut from = (offsets.nth(m.natural(start)?)).ok_or_else(|| domain_error("offset", start))?;
    let mut counter = CharacterCounter::default();
    let (mut parts, mut passed) = (Vec::new(), 0);
    m.count_inferences(text.len());
    let may_match = compiled.prefilter.allows(&text);
    while may_match && from <= text.len() {
        let groups = compiled.groups_from(&text, from, extent)?;
        let Some(Some(whole)) = groups.first().cloned() else {
            break;
        };
        if options.is_in_first_line && text[from..whole.start.max(from)].contains('\n') {
            break;
        }
        if extent == Extent::Existence {
            return Ok(true);
        }
        parts.push(m.heap.string(&text[passed..whole.start.max(passed)]));
        let mut captures = SmallVec::<[Cell; 8]>::new();
        for group in groups {
            m.check_room(m.heap.len())?;
            captures.push(group.map_or(Cell::NIL, |range| {
                let start = Cell::count(counter.before(&text, range.start));
                let string = m.heap.string(text.get(range).unwrap_or_default());
                let length = Cell::count(m.heap.string_characters(string));
                m.heap.compound(Atom::TUPLE, &[start, length, string])
            }));
        }
        parts.push(m.heap.list(captures));
        passed = whole.end.max(passed);
        if extent == Extent::First {
            break;
        }
        m.check_stop()?;
        // The search moves on by a character after an empty match, or it would find that again.
        from = match text[passed..].chars().next() {
            _ if !whole.is_empty() && passed > from => passed,
            next => passed + next.map_or(1, char::len_utf8),
        };
    }
    if extent == Extent::Existence {
        return Ok(false);
    }
    parts.push(m.heap.string(&text[passed..]));
    Ok(m.unify_list(result, parts))
}

/// Turns offsets in bytes into offsets in characters, counting only from the last one.
#[derive(Default)]
struct CharacterCounter {
    bytes: usize,
    characters: usize,
}

impl CharacterCounter {
    fn before(&mut self, text: &str, offset: usize) -> usize {
        if offset >= self.bytes {
            self.characters += text[self.bytes..offset].chars().count();
        } else {
            self.characters -= text[offset..self.bytes].chars().count();
        }
        self.bytes = offset;
        self.characters
    }
}
