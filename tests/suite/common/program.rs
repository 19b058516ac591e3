//! Runs the built program.

use assert_cmd::Command;
use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_inarow");

pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn run_with<'a>(arguments: impl IntoIterator<Item = &'a str>, input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(PROGRAM);
    for display in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(display);
    }
    finish(command.args(arguments).write_stdin(input.as_ref()))
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run(arguments: &str, input: &str) -> Run {
    run_with(arguments.split_whitespace(), input)
}

pub fn json(arguments: &str) -> Value {
    let run = run(arguments, "");
    assert_eq!((run.code, run.err.as_str()), (Some(0), ""));
    serde_json::from_str(&run.out).unwrap()
}

/// Runs a shell command, in which `$0` is the program.
#[cfg(unix)]
pub fn shell(script: &str) -> Run {
    finish(Command::new("sh").args(["-c", script, PROGRAM]))
}

/// What the program prints on a terminal that is 80 characters wide.
#[cfg(unix)]
pub fn on_terminal(arguments: &str, variables: &[(&str, &str)]) -> String {
    typing_on_terminal(arguments, variables, "")
}

/// The same, with something typed there. The typing is echoed first.
#[cfg(unix)]
pub fn typing_on_terminal(arguments: &str, variables: &[(&str, &str)], typed: &str) -> String {
    use std::io::{Read, Write};
    use std::os::fd::FromRawFd;
    use std::process::Stdio;
    use std::ptr::null_mut;

    let mut size = libc::winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
    let (mut ours, mut theirs) = (0, 0);
    // SAFETY: the pointers are valid or null, and each new descriptor gets one owner.
    let [mut ours, theirs] = unsafe {
        assert_eq!(libc::openpty(&mut ours, &mut theirs, null_mut(), null_mut(), &raw mut size), 0);
        [ours, theirs].map(|descriptor| std::fs::File::from_raw_fd(descriptor))
    };
    let mut child = std::process::Command::new(PROGRAM)
        .args(arguments.split_whitespace())
        .env_clear()
        .envs(variables.iter().copied())
        .stdin(if typed.is_empty() { Stdio::null() } else { theirs.try_clone().unwrap().into() })
        .stdout(theirs)
        .spawn()
        .unwrap();
    ours.write_all(typed.as_bytes()).unwrap();
    // Linux ends a terminal's output with an error.
    let mut bytes = Vec::new();
    let _ = ours.read_to_end(&mut bytes);
    assert!(child.wait().unwrap().success());
    String::from_utf8(bytes).unwrap().replace("\r\n", "\n")
}
