//! The Gomocup protocol from the brain's end, with Yixin's additions.

mod brain;
mod listener;
mod settings;
mod stones;
mod swap2;

use std::io::{self, Write};

use brain::Brain;

/// Answers standard input on standard output, until `END` or the end of the input.
pub fn serve() -> io::Result<()> {
    let mut brain = Brain::default();
    for (line, interruptions) in listener::listen()? {
        let reply = match line {
            Ok(line) => brain.handle_line(&line, &interruptions),
            Err(error) => brain.handle_unreadable_line(error.to_string()),
        };
        // Standard output is flushed at the end of each line.
        reply.map_or(Ok(()), |reply| writeln!(io::stdout(), "{reply}"))?;
    }
    Ok(())
}
