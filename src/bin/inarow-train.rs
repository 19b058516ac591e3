//! Makes the files in `weights/`.

fn main() -> std::process::ExitCode {
    inarow::train::main()
}
