use std::ops::RangeInclusive;

use anyhow::{Context, bail};
use inarow::{Level, Limits, Rules, Setup};

use super::{quoted, send};

const MAX_SEED: u64 = i32::MAX as u64;
const MAX_HASH: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub struct Options {
    /// Checked only when a game starts, as the rules are set one at a time.
    pub setup: Setup,
    pub level: Level,
    pub seed: u64,
    pub threads: usize,
    /// In MiB.
    pub hash: usize,
}

impl Options {
    pub fn new(rules: Rules, level: Level, seed: Option<u64>, limits: &Limits) -> Self {
        Self {
            setup: rules.setup(),
            level,
            seed: seed.unwrap_or_else(|| rand::random_range(0..=MAX_SEED)),
            threads: limits.threads(),
            hash: limits.memory() >> 20,
        }
    }

    pub fn announce(mut self) {
        let (placement, level, seed) = (self.setup.placement, self.level, self.seed);
        for (name, value, range) in self.numbers() {
            send(format_args!(
                "option name {name} type spin default {value} min {} max {}",
                range.start(),
                range.end()
            ));
        }
        let levels: String = Level::ALL.iter().map(|level| format!(" var {level}")).collect();
        send(
            format!("option name placement type combo default {placement} var gravity var free")
                .to_lowercase(),
        );
        send(format!("option name level type combo default {level}{levels}").to_lowercase());
        send(format_args!(
            "option name seed type spin default {seed} min 0 max {}",
            seed.max(MAX_SEED)
        ));
    }

    pub fn set(&mut self, name: &str, value: &str) -> anyhow::Result<()> {
        let name = name.to_lowercase();
        let refusal = |allowed: &str| format!("{name} must be {allowed}, not {}", quoted(value));
        match name.as_str() {
            "placement" => {
                self.setup.placement = value.parse().ok().context(refusal("gravity or free"))?
            }
            "level" => self.level = value.parse()?,
            "seed" => self.seed = value.parse().ok().context(refusal("a whole number"))?,
            _ => {
                let Some((_, number, range)) =
                    self.numbers().into_iter().find(|option| option.0 == name)
                else {
                    bail!("there is no option {}", quoted(&name));
                };
                let allowed = format!("from {} to {}", range.start(), range.end());
                *number = value
                    .parse()
                    .ok()
                    .filter(|value| range.contains(value))
                    .context(refusal(&allowed))?;
            }
        }
        Ok(())
    }

    fn numbers(&mut self) -> [(&'static str, &mut usize, RangeInclusive<usize>); 6] {
        [
            ("width", &mut self.setup.width, 1..=Rules::MAX_SIDE),
            ("height", &mut self.setup.height, 1..=Rules::MAX_SIDE),
            ("connect", &mut self.setup.connect, 1..=Rules::MAX_SIDE),
            ("players", &mut self.setup.players, 2..=Rules::MAX_PLAYERS),
            ("threads", &mut self.threads, 1..=Limits::MAX_THREADS),
            ("hash", &mut self.hash, 1..=MAX_HASH),
        ]
    }
}
