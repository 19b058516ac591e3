//! The engine as a Gomocup brain, for freestyle Gomoku. It needs no Cargo feature.

mod brain;
#[path = "../../cli/input.rs"]
mod input;
mod settings;
mod stones;

use std::io::{self, Write};

use brain::Brain;

fn main() {
    let text = match std::env::args_os().nth(1).as_ref().and_then(|argument| argument.to_str()) {
        Some("--version" | "-V") => concat!("pbrain-inarow ", env!("CARGO_PKG_VERSION")),
        Some("--help" | "-h") => {
            "pbrain-inarow plays freestyle Gomoku by the Gomocup protocol, on standard input and \
             output.\nAdd it as an engine in a Gomoku program, or try START 15 and then BEGIN."
        }
        // With either pipe closed there is nobody left to tell.
        _ => return drop(serve()),
    };
    let _ = writeln!(io::stdout(), "{text}");
}

fn serve() -> io::Result<()> {
    let (mut lines, mut brain) = (input::Lines::new(io::stdin())?, Brain::default());
    while let Some(line) = lines.next_line()? {
        let reply = match line {
            Ok(line) if line.eq_ignore_ascii_case("END") => break,
            Ok(line) => brain.hear(&line),
            Err(error) => brain.miss(error.to_string()),
        };
        // Standard output is flushed at the end of each line.
        reply.map_or(Ok(()), |reply| writeln!(io::stdout(), "{reply}"))?;
    }
    Ok(())
}
