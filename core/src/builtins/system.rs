//! Files, the environment and commands, as far as the host allows. `library/files.pl` builds on these.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use resolvent_grammar::Sort;

use super::TextKind;
use crate::exception::{Exception, Outcome, domain_error};
use crate::host::{Change, CommandEvent, Metadata, Platform};
use crate::rules::portable_name;
use crate::stream::file_error;
use crate::subsystems::Machine;
use crate::term::{Cell, Number};

builtins! {
    "exists_file(+File)"
        "File exists, and is not a folder."
        => |m, [file]| Ok(m.host.has_file(&path(m, file)?));
    "exists_directory(+Folder)"
        "Folder exists."
        => |m, [folder]| Ok(m.host.metadata(&path(m, folder)?).is_ok_and(|it| it.is_folder));
    "size_file(+File, -Bytes)" "File is so many bytes long." => |m, [file, size]| {
        let bytes = metadata(m, file)?.size;
        Ok(m.unify_number(size, &Number::Integer(bytes as i64)))
    };
    "time_file(+File, -Stamp)" "File was last changed at this time." => time_file;
    "directory_files(+Folder, -Names)"
        "Names lists what is in Folder, with . and .. first."
        => directory_files;
    "delete_file(+File)"
        "Removes File."
        => |m, [file]| change(m, file, ["delete", "file"], |path| Change::RemoveFile(path));
    "make_directory(+Folder)"
        "Makes a new folder."
        => |m, [folder]| change(m, folder, ["create", "directory"], |path| Change::MakeFolder(path));
    "delete_directory(+Folder)"
        "Removes an empty folder."
        => |m, [folder]| change(m, folder, ["delete", "directory"], |path| Change::RemoveFolder(path));
    "rename_file(+Old, +New)" "Gives a file a new name." => |m, [old, new]| {
        let renamed = m.host.change(Change::Rename(&path(m, old)?, &path(m, new)?));
        renamed.map(|()| true).map_err(refusal(["rename", "file"], old))
    };
    "working_directory(-Old, +New)"
        "Old is the folder that relative paths start from, and New is from now on."
        => working_directory;
    "getenv(+Name, -Value)" "The environment variable Name has this value." => getenv;
    "setenv(+Name, +Value)"
        "Gives an environment variable a value."
        => |m, [name, value]| set_variable(m, name, Some(&m.owned_text(value)?));
    "unsetenv(+Name)" "Removes an environment variable." => |m, [name]| set_variable(m, name, None);
    "shell(+Command)"
        "Runs Command in the system's shell, and succeeds if that does."
        => |m, [command]| shell(m, [command, Cell::integer(0)]);
    "shell(+Command, -Status)"
        "Runs Command in the system's shell, which ends with Status."
        => shell;
    "sleep(+Seconds)" "Waits so long." => |m, [seconds]| {
        let end = m.evaluator.uptime().as_secs_f64() + m.evaluate(seconds)?.to_float();
        let end = m.heap.float(end);
        m.flush_stream(crate::stream::StreamId::USER_OUTPUT)?;
        sleep_until(m, [end])
    };
    "$file_identity(+File, -Path)" => |m, [file, name]| match m.host.identify_file(&path(m, file)?) {
        Ok(identity) => m.unify_text(name, TextKind::Atom, &portable_name(&identity)),
        Err(_) => Ok(false),
    };
    "$on_windows" => |m, []| Ok(m.host.platform() == Platform::Windows);
    "$sleep_until(+End)" => sleep_until;
    "$remove_unless_full(+Path)" => remove_unless_full;
    "$sync_file(+File)"
        => |m, [file]| change(m, file, ["write", "file"], |path| Change::SyncFile(path));
    "$link_file(+Old, +New, +IsSymbolic)" => |m, [old, new, is_symbolic]| {
        let (target, link) = (path(m, old)?, path(m, new)?);
        let linked = m.host.change(match m.boolean(is_symbolic)? {
            true => Change::SymbolicLink(&target, &link),
            false => Change::HardLink(&target, &link),
        });
        linked.map(|()| true).map_err(refusal(["link", "file"], new))
    };
    "$read_link(+Link, -Text)" => |m, [link, text]| match m.host.read_link(&path(m, link)?) {
        Ok(target) => m.unify_text(text, TextKind::Atom, &portable_name(&target)),
        Err(cause) if cause.kind() != ErrorKind::PermissionDenied => Ok(false),
        Err(cause) => Err(refusal(["access", "file"], link)(cause)),
    };
    "$file_status(+File, -Permissions, -Accessed, -Changed)" => |m, [file, bits, accessed, changed]| {
        let own = metadata(m, file)?;
        Ok(m.unify(bits, Cell::integer(own.permissions.into()))
            && m.unify_number(accessed, &Number::Float(own.accessed.as_secs_f64()))
            && m.unify_number(changed, &Number::Float(own.changed.as_secs_f64())))
    };
    "$set_permissions(+File, +Permissions)" => |m, [file, bits]| {
        let set = m.host.change(Change::SetPermissions(&path(m, file)?, m.natural(bits)? as u32));
        set.map(|()| true).map_err(refusal(["chmod", "file"], file))
    };
    "$set_file_times(+File, +Accessed, +Modified)" => set_file_times;
    "$is_read_only(+File)" => |m, [file]| Ok(metadata(m, file)?.permissions & 0o222 == 0);
    "$is_executable(+File)" => |m, [file]| Ok(metadata(m, file)?.permissions & 0o111 != 0);
}

/// The longest that a time limit or an interruption goes unnoticed by a sleeping program.
const SLEEP_SLICE: Duration = Duration::from_millis(20);

fn path(m: &Machine, term: Cell) -> Outcome<PathBuf> {
    Ok(m.owned_text(term)?.into())
}

fn refusal(what: [&'static str; 2], culprit: Cell) -> impl FnOnce(io::Error) -> Exception {
    move |cause| file_error(what, culprit, &cause)
}

fn metadata(m: &mut Machine, file: Cell) -> Outcome<Metadata> {
    m.host
        .metadata(&path(m, file)?)
        .map_err(refusal(["access", "file"], file))
}

fn time_file(m: &mut Machine, [file, stamp]: [Cell; 2]) -> Outcome {
    let seconds = metadata(m, file)?.modified.as_secs_f64();
    Ok(m.unify_number(stamp, &Number::Float(seconds)))
}

fn set_file_times(m: &mut Machine, [file, accessed, modified]: [Cell; 3]) -> Outcome {
    let mut time = |stamp: Cell| {
        let seconds = m.evaluate(stamp)?.to_float();
        Duration::try_from_secs_f64(seconds).map_err(|_| domain_error("time", stamp))
    };
    let (accessed, modified) = (time(accessed)?, time(modified)?);
    let set = m
        .host
        .change(Change::SetTimes(&path(m, file)?, accessed, modified));
    set.map(|()| true)
        .map_err(refusal(["set_time", "file"], file))
}

fn directory_files(m: &mut Machine, [folder, list]: [Cell; 2]) -> Outcome {
    let mut names = m
        .host
        .list_folder(&path(m, folder)?)
        .map_err(refusal(["access", "file"], folder))?;
    names.order();
    let names: Vec<Cell> = [".", ".."]
        .into_iter()
        .chain(names.iter().map(String::as_str))
        .map(|name| m.atom(name))
        .collect();
    Ok(m.unify_list(list, names))
}

fn change(
    m: &mut Machine,
    name: Cell,
    what: [&'static str; 2],
    change: fn(&Path) -> Change<'_>,
) -> Outcome {
    m.host
        .change(change(&path(m, name)?))
        .map(|()| true)
        .map_err(refusal(what, name))
}

/// Removes a file or an empty folder. It fails only for a real folder with something in it, so that
/// the caller never descends into a link.
fn remove_unless_full(m: &mut Machine, [name]: [Cell; 1]) -> Outcome {
    let path = path(m, name)?;
    let Err(as_file) = m.host.change(Change::RemoveFile(&path)) else {
        return Ok(true);
    };
    match m.host.change(Change::RemoveFolder(&path)) {
        Ok(()) => Ok(true),
        Err(cause) => match cause.kind() {
            ErrorKind::DirectoryNotEmpty => Ok(false),
            ErrorKind::NotADirectory => Err(refusal(["delete", "file"], name)(as_file)),
            _ => Err(refusal(["delete", "directory"], name)(cause)),
        },
    }
}

fn working_directory(m: &mut Machine, [old, new]: [Cell; 2]) -> Outcome {
    // Joining an empty path makes the name end in a separator.
    let current = m
        .host
        .working_folder()
        .map_err(refusal(["access", "directory"], old))?
        .join("");
    if !m.unify_text(old, TextKind::Atom, &portable_name(&current))? {
        return Ok(false);
    }
    Ok(path(m, new)? == current
        || change(m, new, ["enter", "directory"], |path| {
            Change::EnterFolder(path)
        })?)
}

fn getenv(m: &mut Machine, [name, value]: [Cell; 2]) -> Outcome {
    let found = m
        .host
        .variable(&m.owned_text(name)?)
        .map_err(refusal(["access", "environment_variable"], name))?;
    found.map_or(Ok(false), |text| m.match_text(value, TextKind::Atom, &text))
}

fn set_variable(m: &mut Machine, name: Cell, value: Option<&str>) -> Outcome {
    let changed = m
        .host
        .change(Change::SetVariable(&m.owned_text(name)?, value));
    changed
        .map(|()| true)
        .map_err(refusal(["modify", "environment_variable"], name))
}

fn shell(m: &mut Machine, [command, status]: [Cell; 2]) -> Outcome {
    let line = m.owned_text(command)?;
    let ran = run_command(m, &line);
    // A command is cut short when the run has to stop, which no program may catch.
    m.check_stop()?;
    let own = ran.map_err(refusal(["run", "command"], command))?;
    Ok(m.unify(status, Cell::integer(own.into())))
}

/// Passes the command's output on as it comes, so that an endless command fills no memory and can
/// be stopped. Gives the exit status.
fn run_command(m: &mut Machine, line: &str) -> io::Result<i32> {
    let mut command = m.host.start_command(line)?;
    while m.check_stop().is_ok() {
        match command.poll()? {
            Some(CommandEvent::Output(console, bytes)) => m.host.write(console, &bytes)?,
            Some(CommandEvent::Exited(status)) => return Ok(status),
            None => {}
        }
    }
    Err(ErrorKind::Interrupted.into())
}

/// Sleeps for one slice, and schedules the rest, so that the machine checks the limits in between.
fn sleep_until(m: &mut Machine, [end]: [Cell; 1]) -> Outcome {
    let left = m.evaluate(end)?.to_float() - m.evaluator.uptime().as_secs_f64();
    if left.is_nan() || left <= 0.0 {
        return Ok(true);
    }
    // Rounding up makes sure that even the last slice moves a simulated clock.
    let slice = Duration::from_nanos((left * 1e9).ceil() as u64);
    let slice = slice.min(SLEEP_SLICE);
    m.evaluator.clock.sleep(slice);
    if let Some(tracer) = &mut m.subsystems.tracer {
        tracer.note_sleep(slice);
    }
    m.request_limit_check();
    Ok(m.schedule("$sleep_until", &[end]))
}
