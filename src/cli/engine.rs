//! `inarow engine`.

use clap::Args;
use inarow::{Level, Style};

use super::resources::Resources;
use super::rules_args::RulesArgs;
use crate::protocol::ugi::{RuleOptions, Session};

#[derive(Args)]
pub struct Ugi {
    /// The level to play at: level1 to level10, or a name such as easy
    #[arg(long, value_name = "L", default_value = "expert")]
    level: Level,
    /// The style of levels 3 and 5 to 9: steady, builder, climber, raider or gambler
    #[arg(long, value_name = "S", default_value = "steady")]
    style: Style,
    /// Fix the random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    rules: RulesArgs,
}

impl Ugi {
    pub fn run(self) -> anyhow::Result<()> {
        let start = self.rules.open()?.into_parts().1;
        let limits = self.resources.limits(start.rules())?;
        let rules = RuleOptions::new(&start, self.rules.overrides(), self.rules.names_config());
        Ok(Session::new(start, rules, self.level, self.style, self.seed, limits).serve()?)
    }
}
