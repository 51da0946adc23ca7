//! Flags of SWI-Prolog that a program may name, but that cannot change what it does here.

use super::stored::{self, FlagType};
use crate::exception::{Outcome, domain_error};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

/// Flags that tune speed, or what a debugger and a loader would print, so any value leaves every
/// result as it is. Each comes with the values that it takes, of which the first is the default.
const HINTS: &[(&str, &[&str])] = &[
    ("clpb_validation", &["false", "true"]),
    ("clpfd_goal_expansion", &["true", "false"]),
    ("color_term", &["false", "true"]),
    ("compile_meta_arguments", &["none", "control", "always"]),
    ("debug", &["false", "true"]),
    ("debug_on_error", &["false", "true"]),
    ("gc", &["true", "false"]),
    ("generate_debug_info", &["true", "false"]),
    ("last_call_optimisation", &["true", "false"]),
    ("optimise", &["false", "true"]),
    ("optimise_apply", &["false", "true"]),
    ("optimise_unify", &["true", "false"]),
    ("qcompile", &["never", "auto", "large", "part"]),
    ("table_shared", &["false", "true"]),
    ("table_subsumptive", &["false", "true"]),
    ("tty_control", &["false", "true"]),
    ("verbose", &["silent", "normal"]),
    (
        "verbose_load",
        &["silent", "brief", "normal", "full", "false", "true"],
    ),
    ("vmi_builtin", &["true", "false"]),
];

/// Flags that take only the values which describe what the engine does. Any other value is an
/// error.
const FIXED: &[(&str, &[&str])] = &[
    ("access_level", &["user"]),
    ("agc_close_streams", &["false"]),
    ("allow_dot_in_atom", &["false"]),
    ("allow_variable_name_as_functor", &["false"]),
    ("answer_format", &[]),
    ("autoload", &["true"]),
    ("character_escapes_unicode", &["false"]),
    ("clpb_monotonic", &["false"]),
    ("clpb_residuals", &["default"]),
    ("clpfd_monotonic", &["false"]),
    ("clpfd_propagation", &["terminating"]),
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
    ("max_rational_size", &[]),
    ("max_table_answer_size", &[]),
    ("max_table_subgoal_size", &[]),
    ("message_language", &["default", "en"]),
    ("multiline_quoted", &["true"]),
    ("on_error", &["print", "status"]),
    ("on_warning", &["print"]),
    ("posix_shell", &[]),
    ("prompt_alternatives_on", &["determinism"]),
    ("protect_static_code", &["false"]),
    ("quasi_quotations", &["false"]),
    ("report_error", &["true"]),
    ("sandboxed_load", &["false"]),
    ("shift_check", &["false"]),
    ("stream_type_check", &["false", "loose"]),
    ("table_incremental", &["false"]),
    ("tmp_dir", &[]),
    ("toplevel_mode", &["backtracking"]),
    ("toplevel_name_variables", &["true"]),
    ("toplevel_print_anon", &["false"]),
    ("toplevel_print_factorized", &["false"]),
    ("toplevel_prompt", &[]),
    ("toplevel_residue_vars", &["false"]),
    ("trace_gc", &["false"]),
    ("verbose_autoload", &["false"]),
    ("verbose_file_search", &["false"]),
    ("warn_autoload", &["false"]),
    ("write_attributes", &["ignore"]),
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
