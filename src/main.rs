//! The `inarow` program.

mod cli;
mod protocol;

fn main() -> std::process::ExitCode {
    cli::main()
}
