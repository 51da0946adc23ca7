//! Flags of SWI-Prolog that a program may name, but that cannot change what it does here.

use super::stored::{self, FlagType};
use crate::exception::{Outcome, domain_error};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

/// Flags that tune speed or strictness, or what a debugger, a loader or a top level would print, so
/// a correct program has the same results with any value.
/// Each comes with the values that it takes, of which the first is the default.
const HINTS: &[(&str, &[&str])] = &[
    ("access_level", &["user", "system"]),
    ("agc_close_streams", &["false", "true"]),
    (
        "autoload",
        &["true", "false", "explicit", "user", "user_or_explicit"],
    ),
    ("clpb_validation", &["false", "true"]),
    ("clpfd_goal_expansion", &["true", "false"]),
    ("color_term", &["false", "true"]),
    ("compile_meta_arguments", &["none", "control", "always"]),
    ("debug", &["false", "true"]),
    ("debug_on_interrupt", &["false", "true"]),
    ("debugger_show_context", &["false", "true"]),
    ("debug_on_error", &["false", "true"]),
    ("gc", &["true", "false"]),
    ("generate_debug_info", &["true", "false"]),
    ("last_call_optimisation", &["true", "false"]),
    ("multiline_quoted", &["true", "false"]),
    ("optimise", &["false", "true"]),
    ("optimise_apply", &["false", "true"]),
    ("optimise_debug", &["default", "false", "true"]),
    ("optimise_unify", &["true", "false"]),
    ("prompt_alternatives_on", &["determinism", "groundness"]),
    ("protect_static_code", &["false", "true"]),
    ("qcompile", &["never", "auto", "large", "part"]),
    ("report_error", &["true", "false"]),
    ("shift_check", &["false", "true"]),
    ("stream_type_check", &["false", "loose", "true"]),
    ("table_shared", &["false", "true"]),
    ("table_subsumptive", &["false", "true"]),
    ("toplevel_mode", &["backtracking", "recursive"]),
    ("toplevel_name_variables", &["true", "false"]),
    ("toplevel_print_anon", &["false", "true"]),
    ("toplevel_print_factorized", &["false", "true"]),
    ("toplevel_residue_vars", &["false", "true"]),
    ("trace_gc", &["false", "true"]),
    ("tty_control", &["false", "true"]),
    ("verbose", &["silent", "normal", "false", "true"]),
    ("verbose_autoload", &["false", "true"]),
    ("verbose_file_search", &["false", "true"]),
    (
        "verbose_load",
        &["silent", "brief", "normal", "full", "false", "true"],
    ),
    ("vmi_builtin", &["true", "false"]),
    ("warn_autoload", &["false", "true"]),
    ("xref", &["false", "true"]),
];

/// Flags that take only the values which describe what the engine does. Any other value is an
/// error.
const FIXED: &[(&str, &[&str])] = &[
    ("allow_dot_in_atom", &["false"]),
    ("character_escapes_unicode", &["false"]),
    ("clpb_monotonic", &["false"]),
    ("clpb_residuals", &["default"]),
    ("clpfd_monotonic", &["false"]),
    ("clpfd_propagation", &["terminating"]),
    ("colon_sets_calling_context", &["true"]),
    ("dir_sep", &["/"]),
    ("emulated_dialect", &["swi"]),
    (
        "file_name_case_handling",
        &["case_sensitive", "case_preserving"],
    ),
    ("file_name_variables", &["false"]),
    ("fileerrors", &["true"]),
    ("float_rounding", &["to_nearest"]),
    ("float_underflow", &["ignore"]),
    ("heartbeat", &[]),
    ("max_answers_for_subgoal", &[]),
    ("max_table_answer_size", &[]),
    ("max_table_subgoal_size", &[]),
    ("posix_shell", &[]),
    ("quasi_quotations", &["true"]),
    ("rationals", &["true"]),
    ("sandboxed_load", &["false"]),
    ("table_incremental", &["false"]),
    ("traditional", &["false"]),
];

fn values_of(flag: &str) -> Option<&'static [&'static str]> {
    let row = HINTS.iter().chain(FIXED).find(|(name, _)| *name == flag);
    row.map(|&(_, values)| values)
}

pub(super) fn is_known(flag: &str) -> bool {
    values_of(flag).is_some()
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    HINTS.iter().chain(FIXED).map(|&(name, _)| name)
}

pub(super) fn value(m: &mut Machine, flag: Atom) -> Option<Cell> {
    match (m.atoms.text(flag), *values_of(m.atoms.text(flag))?.first()?) {
        ("debug", _) if m.subsystems.flags.iso => Some(m.atom("off")),
        (_, default) => Some(m.atom(default)),
    }
}

/// Sets a flag. Gives false if the flag is not one of those in this file.
pub(super) fn change(m: &mut Machine, flag: Atom, value: Cell) -> Outcome {
    let name = m.atoms.text(flag);
    let Some(values) = values_of(name) else {
        return Ok(false);
    };
    let is_switch = !values.is_empty() && values.iter().all(|it| matches!(*it, "true" | "false"));
    let wanted = match m.boolean(value) {
        Ok(true) if is_switch => "true",
        Ok(false) if is_switch => "false",
        _ => m.name_of(value).unwrap_or_default(),
    };
    if !values.contains(&wanted) {
        let reason = match values {
            [] => format!("the flag {name} is not supported"),
            _ => format!("the flag {name} can only be {} here", values.join(" or ")),
        };
        return Err(domain_error("flag_value", value).because(reason));
    }
    let kind = if is_switch {
        FlagType::Boolean
    } else {
        FlagType::Atom
    };
    stored::put(m, flag, value, kind, false).map(|()| true)
}
