//! The atom table. An atom that nothing refers to is swept away, and its number used again.
//!
//! A name that begins with `$` means one atom in the engine's own code and another in a program.
//! No text that a program reads or builds gives the engine's, so it cannot call what has that name.

use std::cmp::Ordering;
use std::hash::BuildHasher;

use compact_str::CompactString;
use fixedbitset::FixedBitSet;
use hashbrown::HashTable;
use resolvent_grammar::Sort;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::strings::{IndexedText, count_characters, milestones};
use super::{Cell, Tag};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Atom(pub(crate) u32);

macro_rules! known_atoms {
    ($($constant:ident $text:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Known { $($constant),* }
        impl Atom { $(pub(crate) const $constant: Atom = Atom(Known::$constant as u32);)* }
        const KNOWN: &[&str] = &[$($text),*];
    };
}

known_atoms! {
    NIL "[]"  DOT "."  CURLY "{}"  TRUE "true"  FALSE "false"  FAIL "fail"
    COMMA ","  SEMICOLON ";"  BAR "|"  ARROW "->"  SOFT_ARROW "*->"  NOT "\\+"  CUT "!"
    NECK ":-"  RULE_ARROW "=>"  QUERY "?-"  GRAMMAR_ARROW "-->"  COLON ":"  CARET "^"  CALL "call"
    MINUS "-"  SLASH "/"  DOUBLE_SLASH "//"  EQUAL "="  LESS "<"  GREATER ">"  LAMBDA ">>"
    OCCURS_CHECK "occurs_check"  TRACE "trace"  SWI_CONS "[|]"
    USER "user"  SYSTEM "system"  ERROR "error"  CONTEXT "context"  END_OF_FILE "end_of_file"
    VAR "$VAR"  STREAM "$stream"  TUPLE "v"  ATT "att"  PHRASE "phrase"  UNSET "$unset"
    ATTRIBUTED "$attributed"  PROMPT "$prompt"  FRAME "$cont"  AT "@"
    FOR_ALL "forall"  DETERMINISTIC "deterministic"  CLAUSE "$clause"  WAKE "$wake"  CLEANUP_POINT "$cleanup_point"
    KEPT_GOAL "$kept_goal"  FRAME_ATTRIBUTE "prolog_frame_attribute"
    DICT "$dict"  ACCESS "$dot"
    CLPFD "clpfd"  FD_VARIABLE "$fd"  FD_PROPAGATOR "$propagator"  INF "inf"  SUP "sup"  RANGE ".."
    UNION "\\/"  BACKSLASH "\\"  ABS "abs"  CONTINUATION "call_continuation"
}

/// The names with `$` that the engine shares with programs.
const SHARED: &[&str] = &[
    "$",
    "$-",
    "$VAR",
    "$aborted",
    "$append",
    "$attributed",
    "$clausable",
    "$clause",
    "$cont",
    "$current_source_module",
    "$current_typein_module",
    "$hide",
    "$later_tail",
    "$memory_file",
    "$member",
    "$must_be",
    "$no_matching_rule",
    "$pure_input",
    "$set_predicate_attribute",
    "$set_source_module",
    "$sig_atomic",
    "$skip_list",
    "$source_location",
    "$stream",
    "$stream_position",
    "$style_check",
    "$term",
    "$tree_value",
    "$variable_names",
];

/// Whether the engine's atom of this name is out of a program's reach.
pub(crate) fn is_private_name(name: &str) -> bool {
    name.starts_with('$') && !SHARED.contains(&name)
}

/// The bytes that an entry costs beside its text.
const ENTRY_BYTES: usize = 48;

#[derive(Default)]
struct Entry {
    /// A short text lies in the entry itself.
    text: CompactString,
    characters: usize,
}

pub(crate) struct Atoms {
    entries: Vec<Entry>,
    /// The atoms by their text. Each has part of its hash with it, so that growing the table does
    /// not read every text again.
    by_text: HashTable<(Atom, u32)>,
    /// The engine's private atoms, which are never swept.
    private: FxHashMap<Box<str>, Atom>,
    /// The atom of each ASCII character.
    ascii: Vec<Atom>,
    /// The milestones of the atoms that have any.
    milestones: FxHashMap<Atom, Box<[Cell]>>,
    free: Vec<Atom>,
    permanent: usize,
    bytes: usize,
}

impl Atoms {
    pub(crate) fn new() -> Self {
        let mut atoms = Atoms {
            entries: Vec::with_capacity(1024),
            by_text: HashTable::with_capacity(1024),
            private: FxHashMap::default(),
            ascii: Vec::new(),
            milestones: FxHashMap::default(),
            free: Vec::new(),
            permanent: 0,
            bytes: 0,
        };
        for text in KNOWN {
            atoms.intern_system(text);
        }
        atoms.ascii = ('\0'..='\x7f').map(|it| atoms.of_character(it)).collect();
        atoms.make_permanent();
        atoms
    }

    #[inline]
    pub(crate) fn of_character(&mut self, character: char) -> Atom {
        match self.ascii.get(character as usize) {
            Some(&atom) => atom,
            None => self.intern(character.encode_utf8(&mut [0; 4])),
        }
    }

    /// The character of an atom that has just one.
    #[inline]
    pub(crate) fn only_character(&self, atom: Atom) -> Option<char> {
        let entry = &self.entries[atom.0 as usize];
        (entry.characters == 1).then(|| entry.text.chars().next())?
    }

    pub(crate) fn intern(&mut self, text: &str) -> Atom {
        self.find(text).unwrap_or_else(|hash| {
            let atom = self.add(text);
            let spread = |&(_, hash): &(Atom, u32)| spread_hash(hash);
            (self.by_text).insert_unique(spread_hash(hash), (atom, hash), spread);
            atom
        })
    }

    /// The atom with this text that a program could spell, or else the text's hash.
    #[inline(always)]
    fn find(&self, text: &str) -> Result<Atom, u32> {
        if let &[byte] = text.as_bytes()
            && let Some(&atom) = self.ascii.get(usize::from(byte))
        {
            return Ok(atom);
        }
        let hash = FxBuildHasher.hash_one(text) as u32;
        let is_same = |&(atom, own): &(Atom, u32)| own == hash && self.text(atom) == text;
        let found = self.by_text.find(spread_hash(hash), is_same);
        found.map(|&(atom, _)| atom).ok_or(hash)
    }

    /// The atom that a name means in the engine's own code. Text from a program must never be
    /// passed.
    pub(crate) fn intern_system(&mut self, name: &str) -> Atom {
        if name.starts_with('$')
            && let Some(&atom) = self.private.get(name)
        {
            return atom;
        }
        if !is_private_name(name) {
            return self.intern(name);
        }
        let atom = self.add(name);
        self.private.insert(name.into(), atom);
        atom
    }

    /// The atom with this text that a program could spell, if there is one already.
    pub(crate) fn existing(&self, text: &str) -> Option<Atom> {
        self.find(text).ok()
    }

    /// Whether there is an atom with this text that a program could spell.
    pub(crate) fn contains(&self, text: &str) -> bool {
        self.existing(text).is_some()
    }

    pub(crate) fn is_private(&self, atom: Atom) -> bool {
        let text = self.text(atom);
        text.starts_with('$') && self.private.get(text) == Some(&atom)
    }

    fn add(&mut self, text: &str) -> Atom {
        let atom = self.free.pop().unwrap_or_else(|| {
            self.entries.push(Entry::default());
            Atom(self.entries.len() as u32 - 1)
        });
        let characters = count_characters(text);
        let milestones = milestones(text, characters);
        if milestones.len() > 0 {
            self.milestones.insert(atom, milestones.collect());
        }
        self.entries[atom.0 as usize] = Entry {
            text: text.into(),
            characters,
        };
        self.bytes += ENTRY_BYTES + text.len();
        atom
    }

    #[inline]
    pub(crate) fn text(&self, atom: Atom) -> &str {
        &self.entries[atom.0 as usize].text
    }

    /// The alphabetical order. The first byte mostly decides, which spares a call to `memcmp`.
    #[inline]
    pub(crate) fn compare(&self, left: Atom, right: Atom) -> Ordering {
        let (left, right) = (self.text(left).as_bytes(), self.text(right).as_bytes());
        left.first()
            .cmp(&right.first())
            .then_with(|| left.cmp(right))
    }

    /// The atoms that a program could spell, oldest first.
    pub(crate) fn public(&self) -> Vec<Atom> {
        let mut all: Vec<Atom> = self.by_text.iter().map(|&(atom, _)| atom).collect();
        all.order_by_key(|atom| atom.0);
        all
    }

    pub(crate) fn characters(&self, atom: Atom) -> usize {
        self.entries[atom.0 as usize].characters
    }

    pub(crate) fn indexed(&self, atom: Atom) -> IndexedText<'_> {
        let (text, characters) = (self.text(atom), self.characters(atom));
        let milestones = (characters != text.len()).then(|| self.milestones.get(&atom));
        IndexedText {
            text,
            characters,
            milestones: milestones.flatten().map_or(&[], |it| it),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Exempts the atoms made so far from sweeping, so that the machine's own tables need no marking.
    pub(crate) fn make_permanent(&mut self) {
        self.permanent = self.entries.len();
    }

    pub(crate) fn start_marking(&self) -> AtomMarks {
        let mut marks = FixedBitSet::with_capacity(self.entries.len());
        marks.insert_range(..self.permanent);
        AtomMarks(marks)
    }

    pub(crate) fn sweep(&mut self, marks: &AtomMarks) {
        let mut unused = FixedBitSet::with_capacity(self.entries.len());
        self.by_text.retain(|&mut (atom, _)| {
            unused.set(atom.0 as usize, !marks.has(atom));
            marks.has(atom)
        });
        // In the order of the hash table, each entry and each text would be a miss in the cache, both
        // now and when its place is used again.
        for number in unused.ones().rev() {
            let entry = std::mem::take(&mut self.entries[number]);
            self.bytes -= ENTRY_BYTES + entry.text.len();
            self.free.push(Atom(number as u32));
        }
        self.milestones.retain(|&atom, _| marks.has(atom));
    }
}

impl Atom {
    /// The name that a term gets when a program asks for this one. SWI-Prolog's name for the cell of
    /// a list makes one here too.
    pub(crate) fn for_arity(self, arity: usize) -> Atom {
        match (self, arity) {
            (Atom::SWI_CONS, 2) => Atom::DOT,
            _ => self,
        }
    }
}

/// The atoms that have been found in use.
pub(crate) struct AtomMarks(FixedBitSet);

impl AtomMarks {
    pub(crate) fn has(&self, atom: Atom) -> bool {
        self.0.contains(atom.0 as usize)
    }

    pub(crate) fn atom(&mut self, atom: Atom) {
        if (atom.0 as usize) < self.0.len() {
            self.0.insert(atom.0 as usize);
        }
    }

    /// Marks the atoms in `cells`, which may be any words: raw data that looks like an atom merely
    /// keeps one too many.
    pub(crate) fn cells(&mut self, cells: &[Cell]) {
        for cell in cells {
            if cell.is(Tag::Atom) || cell.is(Tag::Header) {
                self.atom(cell.name());
            }
        }
    }
}

/// Widens a stored hash for a hash table, which takes bits from both ends of a word.
fn spread_hash(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
