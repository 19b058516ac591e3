//! Runs the built program.

use assert_cmd::Command;
use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_inarow");

pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn run_with<'a>(arguments: impl IntoIterator<Item = &'a str>, input: &str) -> Run {
    let mut command = Command::new(PROGRAM);
    for display in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(display);
    }
    let output = command.args(arguments).write_stdin(input).output().unwrap();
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
