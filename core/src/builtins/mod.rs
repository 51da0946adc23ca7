//! The built-ins that are written in Rust, by topic. Each is described once, in its topic's table.
//!
//! A name that begins with `$` serves the engine's own Prolog code. It has no description, and no
//! program can name it. Arguments arrive dereferenced, and one marked `:` comes with the caller's
//! module.

/// Makes a topic's table from rows of `"signature" "summary" => function;`. `control` before the
/// signature marks a function that returns the address to continue at.
macro_rules! builtins {
    ($($($control:ident)? $signature:literal $($summary:literal)? => $function:expr;)*) => {
        pub(crate) static BUILTINS: &[$crate::builtins::Builtin] = &[$($crate::builtins::Builtin {
            signature: $signature,
            summary: concat!($($summary)?),
            run: $crate::builtins::builtins!(@run $($control)? $function),
        }),*];
    };
    (@run control $function:expr) => {
        $crate::machine::Run::Control($crate::builtins::builtins!(@entry $crate::bytecode::Address, $crate::bytecode::Address, $function))
    };
    (@run $function:expr) => {
        $crate::machine::Run::Simple($crate::builtins::builtins!(@entry bool, $crate::machine::Truth, $function))
    };
    // The entry is a function item, because a closure would make the optimiser go over each built-in again.
    (@entry $given:ty, $result:ty, $function:expr) => {{
        use $crate::term::Cell;
        fn entry(m: &mut $crate::subsystems::Machine, a: Cell, b: Cell, c: Cell, d: Cell) -> $crate::exception::Outcome<$result> {
            let arguments = $crate::builtins::argument_array(m, [a, b, c, d]);
            let given: $given = $crate::builtins::typed($function)(m, arguments)?;
            Ok(given.into())
        }
        entry
    }};
}
pub(crate) use builtins;

mod arguments;
mod atoms;
mod attributes;
mod bags;
mod characters;
mod control;
mod database;
mod digests;
mod encodings;
mod flags;
mod format;
mod format_directives;
mod frames;
mod globals;
mod hooks;
mod input;
mod iso;
mod limits;
mod lists;
mod memory_files;
mod messages;
mod numbers;
mod opening;
mod operators;
mod options;
mod output;
mod predicate_properties;
mod processes;
mod read_options;
mod reading;
mod sorting;
mod stream_positions;
mod stream_properties;
mod stream_settings;
mod streams;
mod strings;
mod system;
mod term_bytes;
mod term_hashes;
mod terms;
mod time;
mod write_options;

pub(crate) use database::{is_built_in, select as select_clauses};
pub(crate) use flags::Flags;
pub(crate) use frames::with_backtrace;
pub(crate) use globals::{Setter, assign, link, store};
pub(crate) use operators::operator_declarations;
pub(crate) use resolvent_grammar::TextKind;

use crate::catalogue::Signature;
use crate::exception::Outcome;
use crate::machine::Run;
use crate::subsystems::{Machine, Subsystems};
use crate::term::Cell;

pub(crate) struct Builtin {
    pub(crate) signature: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) run: Run<Subsystems>,
}

/// Gives the function of a built-in its type, so that a closure in a table need not spell it out.
#[inline(always)]
pub(crate) fn typed<const N: usize, T, F: Fn(&mut Machine, [Cell; N]) -> Outcome<T>>(
    function: F,
) -> F {
    function
}

/// The arguments of a built-in, of which the first four are passed by value.
#[inline(always)]
pub(crate) fn argument_array<const N: usize>(machine: &Machine, first: [Cell; 4]) -> [Cell; N] {
    std::array::from_fn(|at| match first.get(at) {
        Some(&given) => given,
        None => machine.heap.deref(machine.registers[at]),
    })
}

pub(crate) fn all() -> impl Iterator<Item = &'static Builtin> {
    let topics = [
        atoms::BUILTINS,
        attributes::BUILTINS,
        bags::BUILTINS,
        characters::BUILTINS,
        control::BUILTINS,
        database::BUILTINS,
        digests::BUILTINS,
        encodings::BUILTINS,
        flags::BUILTINS,
        format::BUILTINS,
        frames::BUILTINS,
        globals::BUILTINS,
        hooks::BUILTINS,
        input::BUILTINS,
        iso::BUILTINS,
        limits::BUILTINS,
        lists::BUILTINS,
        memory_files::BUILTINS,
        messages::BUILTINS,
        numbers::BUILTINS,
        opening::BUILTINS,
        operators::BUILTINS,
        options::BUILTINS,
        output::BUILTINS,
        predicate_properties::BUILTINS,
        processes::BUILTINS,
        reading::BUILTINS,
        sorting::BUILTINS,
        stream_positions::BUILTINS,
        stream_properties::BUILTINS,
        stream_settings::BUILTINS,
        streams::BUILTINS,
        strings::BUILTINS,
        system::BUILTINS,
        term_bytes::BUILTINS,
        term_hashes::BUILTINS,
        terms::BUILTINS,
        time::BUILTINS,
        crate::debugger::BOX_BUILTINS,
        crate::debugger::CLIENT_BUILTINS,
        crate::debugger::CONSOLE_BUILTINS,
        crate::debugger::STOP_BUILTINS,
        crate::debugger::SWITCH_BUILTINS,
        crate::dicts::BUILTINS,
        crate::fd::BUILTINS,
        crate::regex::BUILTINS,
        crate::load::BUILTINS,
        crate::load::bases::BUILTINS,
        crate::load::context::BUILTINS,
        crate::load::expansion::BUILTINS,
        crate::load::finding::BUILTINS,
        crate::load::modules::BUILTINS,
        crate::database::REFERENCE_BUILTINS,
        crate::database::GOAL_BUILTINS,
        crate::database::LISTENER_BUILTINS,
        crate::database::WRAPPER_BUILTINS,
        crate::database::WRITTEN_BUILTINS,
        crate::marking::BUILTINS,
        crate::marking::FORBIDDING_BUILTINS,
        crate::marking::SHARING_BUILTINS,
        crate::proof::BUILTINS,
        crate::proof::SAVED_BUILTINS,
        crate::proof::LOCAL_BUILTINS,
        crate::proof::BREADTH_FIRST_BUILTINS,
        crate::trace::BUILTINS,
        crate::trace::FOCUS_BUILTINS,
        crate::trace::GAME_BUILTINS,
        crate::trace::GRAPH_BUILTINS,
        crate::tabling::BUILTINS,
        crate::tabling::INSPECTION_BUILTINS,
        crate::tries::BUILTINS,
        crate::engines::BUILTINS,
        crate::search::BUILTINS,
    ];
    topics.into_iter().flatten()
}

pub(crate) fn install(machine: &mut Machine) {
    for builtin in all() {
        let signature = Signature::parse(builtin.signature);
        let functor = Cell::functor(
            machine.atoms.intern_system(signature.name),
            signature.arity(),
        );
        machine.define_builtin(functor, signature.module_sensitive().collect(), builtin.run);
    }
}
