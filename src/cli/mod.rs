//! The command line: a thin front end that uses only the library's public items.

mod analyze;
mod bench;
mod book;
mod engine;
mod manual;
mod picture;
mod play;
mod positions;
mod puzzle;
mod resources;
mod review;
mod rules_args;
#[cfg(feature = "server")]
mod serve;
mod show;
mod solve;
mod summary;
mod terminal;
mod tournament;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use rules_args::RulesArgs;

const EXAMPLES: &str = "\
Examples:
  inarow                                 Play the default game
  inarow --size 8 --seats human,expert   Play on 8×8 against the strongest level
  inarow --preset five_players_100x100   Play a built-in config
  inarow --surface cylinder --stones 2   Join the sides, and drop two pieces a turn
  inarow game.ron --save game.ron        Carry on with a saved game
  inarow analyze --preset classic 4453   Score every move of a position
  inarow match --seats hard,medium --games 100
                                         Play a tournament";

/// Connect Four for any board size, any number of players and any run length
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(flatten)]
    play: play::Play,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Print the board and the state of the game, or write it in another form
    #[command(
        after_help = "Examples:\n  inarow show --preset classic 4453\n  inarow show --json --config game.ron\n  inarow show ..../.2../.11.\n  inarow show --code --preset connect6 j10 j11"
    )]
    Show(show::Show),
    /// Count the move sequences of exactly one length
    #[command(after_help = "Example:\n  inarow perft --preset classic 7")]
    Perft {
        #[command(flatten)]
        rules: RulesArgs,
        /// The number of moves
        depth: usize,
    },
    /// Score every legal move, and give the expected line
    #[command(
        after_help = "Examples:\n  inarow analyze --preset classic 4453\n  inarow analyze --json --time 200 --preset gomoku h8 i9"
    )]
    Analyze(analyze::Analyze),
    /// Find and explain the mistakes in a game, or sum up those of many files or a folder
    #[command(
        after_help = "Examples:\n  inarow review 344434463324263355\n  inarow review --json --config game.ron\n  inarow review club.sgf games/"
    )]
    Review(review::Review),
    /// Make puzzles, in which exactly one move wins in so many turns
    #[command(after_help = "Example:\n  inarow puzzle --preset classic --wins-in 3 --count 5")]
    Puzzle(puzzle::Puzzle),
    /// Solve positions exactly, one a line
    #[command(
        after_help = "Examples:\n  echo 4453 | inarow solve --preset classic\n  inarow solve --preset classic --check --threads 2 scored.txt"
    )]
    Solve(solve::Solve),
    /// Play a tournament
    #[command(
        after_help = "Example:\n  inarow match --preset four_players --seats expert@5,medium --games 100"
    )]
    Match(tournament::Match),
    /// Play short matches under randomly drawn rules, and list the first seat's worst
    #[command(after_help = "Example:\n  inarow gauntlet --seats expert,medium --time 10")]
    Gauntlet(tournament::Gauntlet),
    /// Speak the Universal Game Interface
    #[command(
        after_help = "Example:\n  printf 'position startpos moves 3 4\\ngo movetime 100\\n' | inarow engine"
    )]
    Engine(engine::Ugi),
    /// Make an opening book, or carry on with one
    #[command(after_help = "Example:\n  inarow book --size 7x5 --hash 1024 7x5.book")]
    Book(book::MakeBook),
    /// Host rooms, in which friends play from their own devices
    #[cfg(feature = "server")]
    #[command(after_help = "Example:\n  inarow serve --listen 0.0.0.0:7464 --site site")]
    Serve(serve::Serve),
    /// Run the benchmarks, and print a signature of the search's behaviour
    Bench,
    /// Print a script that completes commands in a shell
    #[command(
        after_help = "Example:\n  inarow completions bash > ~/.local/share/bash-completion/completions/inarow"
    )]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    #[command(after_help = "Example:\n  inarow manual | man -l -")]
    Manual,
}

/// A failure whose messages have all been printed.
#[derive(Debug, thiserror::Error)]
#[error("see above")]
struct AlreadyReported;

pub fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) if error.is::<AlreadyReported>() => ExitCode::FAILURE,
        Err(error) => {
            warn(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    match arguments.command {
        None => arguments.play.run(),
        Some(Command::Show(show)) => show.run(),
        Some(Command::Perft { rules, depth }) => {
            Ok(writeln!(io::stdout(), "{}", rules.open()?.game().perft(depth))?)
        }
        Some(Command::Analyze(analyze)) => analyze.run(),
        Some(Command::Review(review)) => review.run(),
        Some(Command::Puzzle(puzzle)) => puzzle.run(),
        Some(Command::Solve(solve)) => solve.run(),
        Some(Command::Match(tournament)) => tournament.run(),
        Some(Command::Gauntlet(gauntlet)) => gauntlet.run(),
        Some(Command::Engine(engine)) => engine.run(),
        Some(Command::Book(book)) => book.run(),
        #[cfg(feature = "server")]
        Some(Command::Serve(serve)) => serve.run(),
        Some(Command::Bench) => bench::run(),
        Some(Command::Completions { shell }) => {
            // The generator would panic on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "inarow", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Some(Command::Manual) => manual::print(Arguments::command()),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Unlike `eprintln!` it doesn't panic if standard error is closed.
fn warn(message: impl std::fmt::Display) {
    let _ = try_warn(message);
}

fn try_warn(message: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stderr(), "{}", plain(message))
}

/// The text, such that a file's name in it can't steer the terminal.
fn plain(text: impl std::fmt::Display) -> String {
    text.to_string().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// On a terminal, the lines are broken between words.
fn say(text: impl std::fmt::Display) -> io::Result<()> {
    let width =
        terminal_size::terminal_size_of(io::stdout()).map_or(usize::MAX, |size| size.0.0.into());
    for line in text.to_string().split('\n') {
        let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
        let options = textwrap::Options::new(width).subsequent_indent(indent);
        writeln!(io::stdout(), "{}", textwrap::fill(line, options))?;
    }
    Ok(())
}

fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(value)?)?)
}

/// The items, with spaces between them.
fn spaced(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
