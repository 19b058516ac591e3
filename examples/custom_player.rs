//! A `Player` of your own in a tournament: `cargo run --release --example custom_player`.

use inarow::{Entrant, Game, Level, Limits, Move, Player, PlayerError, Tournament};

/// Wins if it can, and otherwise plays nearest to the centre.
struct Centrist;

impl Player for Centrist {
    fn choose(&mut self, game: &Game, _: &Limits) -> Result<Move, PlayerError> {
        let ends_game = |mv| game.after(mv).is_ok_and(|next| next.outcome().is_some());
        let off_centre = |mv: Move| (2 * mv.column() + 1).abs_diff(game.rules().width());
        let best = game.legal_moves().min_by_key(|&mv| (!ends_game(mv), off_centre(mv)));
        best.ok_or(PlayerError::GameOver)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let entrants = vec![Entrant::new("Centrist", |_seed| Box::new(Centrist)), Level::Easy.into()];
    let standings = Tournament::new(Game::default(), entrants)?.with_games(200).run(|_game| {});
    for entrant in standings.entrants() {
        let (low, high) = entrant.interval().into_inner();
        println!("{:10}{:.2} ({low:.2} to {high:.2})", entrant.name(), entrant.share());
    }
    Ok(())
}
