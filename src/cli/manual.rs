//! The manual page, made from the same definitions as `--help`.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;

/// One page, with a section for each command.
pub fn print(mut program: Command) -> anyhow::Result<()> {
    program = program.disable_help_subcommand(true);
    program.build();
    let (mut out, page) = (io::stdout().lock(), Man::new(program.clone()));
    page.render_title(&mut out)?;
    page.render_name_section(&mut out)?;
    page.render_synopsis_section(&mut out)?;
    page.render_options_section(&mut out)?;
    write_verbatim(&mut out, "EXAMPLES", super::EXAMPLES.trim_start_matches("Examples:\n"))?;
    for command in program.get_subcommands() {
        let help = command.clone().term_width(72).render_long_help().to_string();
        write_verbatim(&mut out, &format!("INAROW {}", command.get_name().to_uppercase()), &help)?;
    }
    Ok(())
}

fn write_verbatim(out: &mut impl Write, heading: &str, text: &str) -> io::Result<()> {
    writeln!(out, ".SH {heading}\n.nf")?;
    for line in text.lines() {
        writeln!(out, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-"))?;
    }
    writeln!(out, ".fi")
}
