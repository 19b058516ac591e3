use rand::{RngExt, SeedableRng, seq::IteratorRandom};

use super::*;
use crate::platform::Random;

/// The owners of the cells of every window, found without the rules' own line code.
fn windows(game: &Game) -> Vec<Vec<(Cell, Option<PlayerId>)>> {
    let rules = game.rules();
    let mut all = Vec::new();
    for index in 0..rules.area() {
        let start = rules.cell(index);
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let cells = (0..rules.connect() as isize).map(|n| {
                let column = start.column().wrapping_add_signed(n * dx);
                Cell::new(column, start.row().wrapping_add_signed(n * dy))
            });
            if cells.clone().all(|cell| rules.contains(cell)) {
                all.push(cells.map(|cell| (cell, game.owner(cell))).collect());
            }
        }
    }
    all
}

fn assert_matches_a_recount(position: &Position) {
    let game = position.game();
    let windows = windows(game);
    let mut threats = Vec::new();
    for player in game.rules().player_ids() {
        let (mut potential, mut needed) = (0, Vec::new());
        for window in &windows {
            if window.iter().any(|(_, owner)| owner.is_some_and(|owner| owner != player)) {
                continue;
            }
            let gaps: Vec<_> = window.iter().filter(|(_, owner)| owner.is_none()).collect();
            needed.push(gaps.len());
            let is_upright = window[0].0.column() == window[1].0.column();
            if gaps.len() < window.len()
                && !(is_upright && game.rules().placement() == Placement::Gravity)
            {
                potential += i64::from(position.worth[window.len() - gaps.len()]);
            }
            if let [&(cell, _)] = gaps[..]
                && game.open_cells().any(|open| open == cell)
            {
                threats.push(WinningCell { cell, player });
            }
        }
        assert_eq!(position.potentials[player.index()], potential);
        assert_eq!(position.pieces_needed(player), needed.into_iter().min());
    }
    threats.sort();
    threats.dedup();
    let mut tracked = position.threats.clone();
    tracked.sort();
    assert_eq!(tracked, threats, "{} after {}", game.rules(), game.notation());
}

#[test]
fn incremental_state_equals_a_recount_through_moves_and_undos() {
    let mut random = Random::seed_from_u64(1);
    for round in 0..200 {
        let (width, height) = (random.random_range(1..9), random.random_range(2..9));
        let rules = Rules::new(width, height, random.random_range(2..=width.max(height).min(5)))
            .and_then(|rules| rules.with_players(random.random_range(2..5)))
            .unwrap()
            .with_placement([Placement::Gravity, Placement::Free][round % 2]);
        let mut position = Position::of(&Game::new(rules));
        for _ in 0..80 {
            match position.game().open_cells().choose(&mut random) {
                Some(cell) if random.random_bool(0.8) => position.play(cell),
                _ => position.undo(),
            }
            let replayed = Game::from_moves(rules, &position.game().notation()).unwrap();
            assert_eq!(position.game(), &replayed);
            if replayed.outcome().is_none() {
                assert_matches_a_recount(&position);
            }
        }
    }
}

/// A start is counted in one go, so it checks what the moves and undos have kept up.
#[test]
fn under_any_rules_incremental_state_equals_that_of_the_same_diagram() {
    let mut random = Random::seed_from_u64(2);
    let state = |position: &Position| {
        let (mut cells, mut windows) =
            (position.winning_cells.clone(), position.close_windows.clone());
        cells.sort();
        windows.sort();
        (
            cells,
            windows,
            position.gaps.clone(),
            position.window_counts.clone(),
            position.potentials.clone(),
        )
    };
    for round in 0..400 {
        let (width, height) = (random.random_range(1..8), random.random_range(2..8));
        let rules = Rules::new(width, height, random.random_range(2..=width.max(height).min(5)))
            .and_then(|rules| rules.with_players(random.random_range(2..4)))
            .and_then(|rules| rules.with_stones(random.random_range(1..4), 1))
            .unwrap()
            .with_placement([Placement::Gravity, Placement::Free][round % 2])
            .with_surface(crate::Surface::ALL[round % 3])
            .with_exact(random.random());
        let mut position = Position::of(&Game::new(rules));
        for _ in 0..60 {
            match position.game().open_cells().choose(&mut random) {
                Some(cell) if random.random_bool(0.8) => position.play(cell),
                _ => position.undo(),
            }
            if let Ok(copy) = Game::from_start(rules, &position.game().diagram()) {
                assert_eq!(state(&position), state(&Position::of(&copy)), "{rules}\n{copy}");
            }
        }
        let windows = (0..rules.area()).flat_map(|index| rules.windows_from(rules.cell(index)));
        assert_eq!(windows.count(), rules.window_count(), "{rules}");
    }
}
