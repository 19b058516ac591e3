//! The answer to `SWAP2BOARD`.

use std::time::Instant;

use inarow::{Computer, Engines, Game, Level, Limits, Swap2Choice};

use super::stones::coordinates;

/// Places the brain's stones on a game of none, three or five. Returns whether it has taken White,
/// and the reply.
pub fn answer(game: &mut Game, limits: &Limits) -> Result<(bool, String), String> {
    let (engines, start, offered) = (&mut Engines::new(), Instant::now(), game.ply());
    let time = limits.time_for(game);
    let choice = match offered {
        0 => None,
        3 | 5 => {
            let limits = limits.clone().with_time(time / 2);
            Some(engines.choose_side(Level::Expert, game, &limits).map_err(|it| it.to_string())?)
        }
        _ => return Err("SWAP2BOARD takes no stones, three or five".to_owned()),
    };
    let (computer, stones) = match choice {
        None => (Computer::Opener(Level::Expert), 3),
        Some(Swap2Choice::Black) => return Ok((false, "SWAP".to_owned())),
        Some(Swap2Choice::White) => (Computer::Level(Level::Expert, Default::default()), 1),
        Some(Swap2Choice::PlaceTwo) => (Computer::Opener(Level::Expert), 2),
    };
    for _ in 0..stones {
        let limits = limits.clone().with_time(time.saturating_sub(start.elapsed()));
        let mv = engines.choose(&computer, game, &limits).map_err(|it| it.to_string())?;
        game.play(mv).map_err(|it| it.to_string())?;
    }
    let placed = game.history()[offered..].iter().copied().map(coordinates);
    Ok((stones == 1, Vec::from_iter(placed).join(" ")))
}
