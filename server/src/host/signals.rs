//! Sending the signals of Unix.

use std::io::{self, ErrorKind};

use resolvent_core::Signal;
use rustix::io::Errno;
use rustix::process::{self, Pid, Signal as Unix};

const NAMES: &[(&str, Unix)] = &[
    ("hup", Unix::HUP),
    ("int", Unix::INT),
    ("quit", Unix::QUIT),
    ("ill", Unix::ILL),
    ("trap", Unix::TRAP),
    ("abrt", Unix::ABORT),
    ("bus", Unix::BUS),
    ("fpe", Unix::FPE),
    ("kill", Unix::KILL),
    ("usr1", Unix::USR1),
    ("segv", Unix::SEGV),
    ("usr2", Unix::USR2),
    ("pipe", Unix::PIPE),
    ("alrm", Unix::ALARM),
    ("term", Unix::TERM),
    ("chld", Unix::CHILD),
    ("cont", Unix::CONT),
    ("stop", Unix::STOP),
    ("tstp", Unix::TSTP),
    ("ttin", Unix::TTIN),
    ("ttou", Unix::TTOU),
    ("urg", Unix::URG),
    ("xcpu", Unix::XCPU),
    ("xfsz", Unix::XFSZ),
    ("vtalrm", Unix::VTALARM),
    ("prof", Unix::PROF),
    ("winch", Unix::WINCH),
    ("sys", Unix::SYS),
];

pub(super) fn send(id: u32, signal: Signal<'_>, to_group: bool) -> io::Result<()> {
    let id = i32::try_from(id).ok().and_then(Pid::from_raw);
    let id = id.ok_or(ErrorKind::NotFound)?;
    let known = match signal {
        Signal::Numbered(number) => Unix::from_named_raw(number),
        Signal::Named(name) => NAMES.iter().find(|it| it.0 == name).map(|it| it.1),
    };
    let sent = match known {
        None if signal == Signal::Numbered(0) => process::test_kill_process(id),
        None => return Err(ErrorKind::InvalidInput.into()),
        // To the system, the group with the number 1 is every process.
        Some(_) if to_group && id.is_init() => Err(Errno::PERM),
        Some(signal) if to_group => process::kill_process_group(id, signal),
        Some(signal) => process::kill_process(id, signal),
    };
    sent.map_err(|cause| match cause {
        Errno::SRCH => ErrorKind::NotFound.into(),
        _ => cause.into(),
    })
}
