//! Warnings and the moves in words, against a naive scan of the board.

use inarow::{Coach, Config, ThreatTracker};

use super::facts::{threats, winning_cells};
use super::truth::NAMES;
use crate::common::*;

#[test]
fn each_win_and_threat_is_told_and_no_other() {
    let (coach, mut tracker, mut random) =
        (Coach::new().with_names(NAMES), ThreatTracker::default(), seeded(7));
    let mut urgent = [0; 2];
    for fields in
        ["", "players: 3, connect: 3", "players: 4, connect: 3, surface: Cylinder"].repeat(40)
    {
        let mut game = Config::from_ron(&format!("({fields})")).unwrap().game();
        while let Some(mover) = game.to_move() {
            let (rules, before) = (game.rules(), game.clone());
            let open = Vec::from_iter(rules.players_from(mover).map(|it| (it, threats(&game, it))));
            let warning = coach.commentary(&game, &mut tracker).warning();
            let soonest = open.iter().position(|it| !it.1.is_empty());
            assert_eq!(warning.as_ref().map(|it| it.player()), soonest.map(|wait| open[wait].0));
            if let Some((warning, wait)) = warning.zip(soonest) {
                // Each rival before a threat's owner can block one cell.
                let due = |wait: usize| {
                    open[1..=wait]
                        .iter()
                        .flat_map(|it| &it.1)
                        .collect::<std::collections::BTreeSet<_>>()
                        .len()
                };
                let is_urgent = wait > 0 && (1..open.len()).any(|wait| due(wait) >= wait);
                assert!(
                    open[wait].1.contains(&warning.cell()),
                    "{warning:?} in {}",
                    game.notation()
                );
                assert_eq!(warning.is_urgent(), is_urgent, "{warning:?} in {}", game.notation());
                assert_eq!(warning.text().contains("could still block"), wait > 0 && !is_urgent);
                urgent[usize::from(is_urgent)] += 1;
            }
            game.play(random_move(&game, &mut random).unwrap()).unwrap();
            let new = |it| {
                winning_cells(&game, it)
                    .into_iter()
                    .filter(|cell| {
                        !winning_cells(&before, it).contains(cell)
                            || threats(&before, it).contains(cell)
                                != threats(&game, it).contains(cell)
                    })
                    .count()
            };
            let expected =
                if game.outcome().is_some() { 0 } else { rules.player_ids().map(new).sum() };
            let told = coach.commentary(&game, &mut tracker).last_moves(1, true);
            assert_eq!(told.matches(" win in ").count(), expected, "{told} in {}", game.notation());
        }
    }
    assert!(urgent.iter().all(|&count| count > 50), "{urgent:?}");
}
