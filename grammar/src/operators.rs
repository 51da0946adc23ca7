//! The operator table.

use std::sync::LazyLock;

use crate::shared_map::SharedMap;
use crate::{Sort, SyntaxFlags};
use Specifier::{Fx, Fy, Xf, Xfx, Xfy, Yf, Yfx};

/// Where an operator stands, and how it associates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Specifier {
    /// Infix, not associative.
    Xfx,
    /// Infix, right-associative.
    Xfy,
    /// Infix, left-associative.
    Yfx,
    /// Prefix, repeatable.
    Fy,
    /// Prefix.
    Fx,
    /// Postfix.
    Xf,
    /// Postfix, repeatable.
    Yf,
}

impl Specifier {
    /// The specifier that `op/3` calls `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        [Xfx, Xfy, Yfx, Fy, Fx, Xf, Yf]
            .into_iter()
            .find(|specifier| specifier.name() == name)
    }

    /// What `op/3` calls this specifier.
    pub fn name(self) -> &'static str {
        match self {
            Xfx => "xfx",
            Xfy => "xfy",
            Yfx => "yfx",
            Fy => "fy",
            Fx => "fx",
            Xf => "xf",
            Yf => "yf",
        }
    }

    /// Where the operator stands.
    pub fn fixity(self) -> Fixity {
        match self {
            Fy | Fx => Fixity::Prefix,
            Xfx | Xfy | Yfx => Fixity::Infix,
            Xf | Yf => Fixity::Postfix,
        }
    }
}

/// Where an operator stands. A name can have one definition of each fixity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fixity {
    /// Before its operand.
    Prefix,
    /// Between its operands.
    Infix,
    /// After its operand.
    Postfix,
}

/// One definition of an operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operator {
    /// From 1, which binds tightest, to 1200.
    pub priority: u16,
    /// The operator's position and associativity.
    pub specifier: Specifier,
}

impl Operator {
    /// The highest priority that the operand before it may have.
    pub fn left_priority(self) -> u16 {
        match self.specifier {
            Yfx | Yf => self.priority,
            _ => self.priority.saturating_sub(1),
        }
    }

    /// The highest priority that the operand after it may have.
    pub fn right_priority(self) -> u16 {
        match self.specifier {
            Xfy | Fy => self.priority,
            _ => self.priority.saturating_sub(1),
        }
    }
}

/// The definitions of one name: prefix, infix and postfix.
pub(crate) type Definitions = [Option<Operator>; 3];

/// An operator table, and the flags that are read with it. The default is SWI-Prolog's. The dot
/// of dicts is not in it, since the reader knows that by itself.
///
/// A copy shares its entries with the original, so keeping the table of every clause stays cheap.
#[derive(Clone, Debug)]
pub struct Operators {
    by_name: SharedMap,
    /// The rest of what a program can change about its syntax.
    pub flags: SyntaxFlags,
}

impl Operators {
    /// The definition of `name` with this fixity.
    pub fn get(&self, name: &str, fixity: Fixity) -> Option<Operator> {
        self.definitions(name)[fixity as usize]
    }

    /// Whether `name` has any definition.
    pub fn is_operator(&self, name: &str) -> bool {
        self.definitions(name) != Definitions::default()
    }

    /// Replaces the definition of `name` that has the specifier's fixity. Priority 0 removes it.
    pub fn set(&mut self, name: &str, priority: u16, specifier: Specifier) {
        let earlier = self.definitions(name);
        let mut definitions = earlier;
        definitions[specifier.fixity() as usize] = (priority > 0).then_some(Operator {
            priority,
            specifier,
        });
        if definitions != earlier {
            self.by_name.insert(name, definitions);
        }
    }

    /// Every definition, ordered by name and then by fixity.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Operator)> {
        self.matching(&|_| true).into_iter()
    }

    /// The definitions that pass a test, in the order of [`Operators::iter`].
    pub fn matching(&self, test: &dyn Fn(Operator) -> bool) -> Vec<(&str, Operator)> {
        let mut found = Vec::new();
        for (name, definitions) in self.by_name.entries() {
            let passed = definitions.iter().flatten().filter(|&&it| test(it));
            found.extend(passed.map(|&operator| (name, operator)));
        }
        found.order_by_key(|&(name, _)| name);
        found
    }

    pub(crate) fn definitions(&self, name: &str) -> Definitions {
        self.by_name.get(name).copied().unwrap_or_default()
    }
}

impl Default for Operators {
    fn default() -> Self {
        static DEFAULT: LazyLock<Operators> = LazyLock::new(|| {
            let mut table = Operators {
                by_name: SharedMap::default(),
                flags: SyntaxFlags::default(),
            };
            for &(priority, specifier, names) in DEFAULTS {
                names
                    .split(' ')
                    .for_each(|name| table.set(name, priority, specifier));
            }
            table
        });
        DEFAULT.clone()
    }
}

/// Whether the name is an operator only because SWI-Prolog has it as one, and the standard does not.
pub(crate) fn is_extension(name: &str, operators: &Operators) -> bool {
    const NAMES: &str = r"=> discontiguous dynamic initialization meta_predicate module_transparent
        multifile public table volatile thread_initialization thread_local *-> := =@= \=@= as :< >:<
        : rdiv xor $";
    NAMES.split_whitespace().any(|it| it == name)
        && operators.definitions(name) == Operators::default().definitions(name)
}

const DEFAULTS: &[(u16, Specifier, &str)] = &[
    (1200, Xfx, ":- --> =>"),
    (1200, Fx, ":- ?-"),
    (
        1150,
        Fx,
        "discontiguous dynamic initialization meta_predicate",
    ),
    (
        1150,
        Fx,
        "module_transparent multifile public table volatile",
    ),
    (1150, Fx, "thread_initialization thread_local"),
    (1105, Xfy, "|"),
    (1100, Xfy, ";"),
    (1050, Xfy, "-> *->"),
    (1000, Xfy, ","),
    (900, Fy, r"\+"),
    (800, Xfx, ":="),
    (
        700,
        Xfx,
        r"= \= == \== =@= \=@= @< @=< @> @>= =.. as :< >:<",
    ),
    (700, Xfx, r"is =:= =\= < =< > >="),
    (600, Xfy, ":"),
    (500, Yfx, r"+ - /\ \/"),
    (400, Yfx, "* / // << >> div mod rdiv rem xor"),
    (200, Xfx, "**"),
    (200, Xfy, "^"),
    (200, Fy, r"+ - \"),
    (1, Fx, "$"),
];
