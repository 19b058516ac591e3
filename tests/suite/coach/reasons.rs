//! Reviews and hints of many games, under mixed rules: every sentence, line and idea is true.

use std::collections::HashSet;

use inarow::{Coach, Config, Game, Idea, Level, Limits, Mistake, MistakeKind, Solver, Theme, Tip};

use super::facts::*;
use super::truth::*;
use crate::common::referee::Referee;
use crate::common::*;

const LEVELS: [Level; 6] =
    [Level::Level1, Level::Easy, Level::Level3, Level::Medium, Level::Level5, Level::Level7];

fn played(start: &Game, seed: usize) -> Game {
    let level = |seat: usize| LEVELS[(seed / (1 + seat) + seat) % LEVELS.len()];
    let player = |seat| level(seat).player((4 * seed + seat) as u64);
    let mut players = Vec::from_iter((0..start.rules().players()).map(player));
    let mut game = start.clone();
    while let Some(mover) = game.to_move() {
        game.play(players[mover.index()].choose(&game, &Limits::new()).unwrap()).unwrap();
    }
    game
}

fn idea_holds(claim: &Claim, idea: Idea) -> bool {
    let (winner, positions) = (claim.winner().unwrap(), claim.positions());
    let (rules, last) = (claim.game.rules(), claim.last_cell().unwrap());
    let is_losers = |it: &&Game| it.turn() != winner && it.outcome().is_none();
    let open = || threats(&claim.decided(), winner);
    match idea {
        Idea::Run if rules.is_misere() => claim.line.len() == 1,
        Idea::Run => positions.iter().filter(is_losers).count() <= claim.game.to_place(),
        Idea::Fork if rules.stones() > 1 => {
            let starts_turn = |it: &&Game| it.to_place() == rules.stones();
            positions
                .iter()
                .filter(is_losers)
                .rfind(starts_turn)
                .is_some_and(|it| !Referee::of(it).can_hold())
        }
        Idea::Fork => open().len() > 1,
        Idea::Stack => stack_to(&claim.decided(), winner, last) > Some(1),
        Idea::ForbiddenBlock => {
            open().into_iter().any(|it| is_forbidden_block(&claim.decided(), it))
        }
        Idea::Zugzwang => has_no_safe_move(positions.iter().rfind(is_losers).unwrap()),
        _ => {
            open().len() > 1
                && claim.after_own_moves().iter().all(|it| !threats(it, winner).is_empty())
        }
    }
}

/// Whether the line and the board show what the tip is about.
fn tip_fits(claim: &Claim, mistake: &Mistake, tip: Tip) -> bool {
    let (game, mover, later) = (claim.game, claim.game.turn(), claim.positions());
    let [played, better] = [claim.mv, mistake.recommended()].map(|mv| game.landing(mv).unwrap());
    let reply = later.get(2).and_then(|it| it.history().last().copied());
    let is_own_row = || claim.winner() == Some(mover);
    let is_odd = || claim.last_cell().unwrap().row().is_multiple_of(2);
    match tip {
        Tip::WinFirst => Referee::of(game).has_win(),
        Tip::CheckLines => mistake.idea() == Some(Idea::Run),
        Tip::LookAbove => reply == Some(above(played)) || claim.last_cell() == Some(above(played)),
        Tip::KeepOwnThreat => winning_cells(game, mover).contains(&above(played)),
        Tip::WatchStacks => mistake.idea() == Some(Idea::Stack),
        Tip::SaveThreats => reply.is_some_and(|it| threats(&later[1], mover).contains(&it)),
        Tip::TakeKeyCell => reply == Some(better),
        Tip::KeepRunsOpen => live_runs(game, better) >= 2 * live_runs(game, played),
        Tip::BuildOnOddRows => is_odd() == is_own_row(),
        Tip::BuildOnEvenRows => is_odd() != is_own_row(),
        Tip::WatchFouls => {
            mistake.idea() == Some(Idea::ForbiddenBlock) || is_foul(game, played, None)
        }
        Tip::CountSafeMoves => mistake.idea() == Some(Idea::Zugzwang),
        _ => matches!(mistake.idea(), Some(Idea::Fork | Idea::Forcing)),
    }
}

/// The text, the steps, and that the winner's moves keep the win.
fn check(mut claim: Claim, coach: &Coach, text: &str, idea: Option<Idea>, name: &str) {
    assert_eq!(claim.falsehood(text), None, "{name}");
    let (positions, steps) = (claim.positions(), coach.steps(claim.game, claim.line));
    assert_eq!(steps.last().map_or(0, |it| it.plies()), claim.line.len(), "{name}");
    for step in steps {
        let holds = claim.step_holds(&positions[step.plies()], step.text());
        assert_eq!(holds, Some(true), "{step:?} of {name}");
    }
    assert!(idea.is_none_or(|idea| idea_holds(&claim, idea) && !claim.cells.is_empty()), "{name}");
    if let Some(winner) = claim.winner() {
        let is_won = |game| claim.judge.value(game, winner).is_none_or(|value| value > 0);
        assert!(positions[1..].iter().all(is_won), "{name}");
    }
}

/// With two players, no best move is flagged and every one is listed.
fn check_moves(judge: &mut Judge, game: &Game, mistake: &Mistake, name: &str) -> Option<()> {
    let mut value = |mv| judge.value(&after(game, mv), game.turn());
    let (played, first) = (value(mistake.played())?, mistake.line()[0]);
    let values = game.legal_moves().map(|mv| Some((mv, value(mv)?))).collect::<Option<Vec<_>>>()?;
    let best = values.iter().map(|it| it.1).max()?;
    assert_eq!(first, if played < 0 { mistake.played() } else { mistake.better()[0] }, "{name}");
    for (mv, value) in values {
        let is_listed = mistake.better().contains(&mv);
        let is_as_good = points(value) == points(best) && value > played
            || (value > 0 && mistake.kind() != MistakeKind::MissedWin);
        assert!(is_listed || !is_as_good || mv == mistake.played(), "{mv} in {name}");
        assert!(
            value > played || !(is_listed || (best >= 0 && mistake.adequate().contains(&mv))),
            "{mv} in {name}"
        );
    }
    assert!(points(played) < points(best), "{name}");
    Some(())
}

/// Returns the themes that came up.
fn check_games(fields: &str, games: usize, judge: fn(&Game) -> Judge) -> HashSet<Theme> {
    let start = Config::from_ron(&format!("({fields})")).unwrap().game();
    let (mut judge, mut themes) = (judge(&start), HashSet::new());
    let effort =
        if matches!(judge, Judge::None) || start.rules().players() > 2 { 0.05 } else { 1.0 };
    let coach = Coach::new().with_names(NAMES).with_effort(effort);
    for seed in 0..games {
        let whole = played(&start, seed);
        let review = coach.review(&whole);
        if let Some(text) = review.finish().map(|finish| finish.text()) {
            assert_eq!(
                finish_holds(&whole, text),
                Some(true),
                "{fields}: {}: {text}",
                whole.notation()
            );
        }
        for mistake in review.mistakes() {
            let game = &whole.at_ply(mistake.ply() - 1);
            let name = format!("{fields}: {}: {mistake:?}", game.notation());
            let (mv, line, cells) = (mistake.played(), mistake.line(), mistake.cells());
            let claim = Claim { judge: &mut judge, game, mv, line, cells };
            assert_eq!(
                claim.winner().filter(|_| mistake.winner().is_some()),
                mistake.winner(),
                "{name}"
            );
            assert!(mistake.theme().is_none() || mistake.tip().is_some(), "{name}");
            assert!(mistake.tip().is_none_or(|tip| tip_fits(&claim, mistake, tip)), "{name}");
            check(claim, &coach, mistake.text(), mistake.idea(), &name);
            if start.rules().players() == 2 {
                check_moves(&mut judge, game, mistake, &name);
            }
            let left = review.chances_at(mistake.ply()).unwrap()[mistake.player().index()];
            let is_quoted =
                mistake.text().contains(&format!("against {}%", (100.0 * left).round()));
            assert!(is_quoted || !mistake.text().contains('%') || effort < 1.0, "{name}");
            themes.extend(mistake.theme());
        }
        let game = &whole.at_ply(seed * 7 % whole.ply());
        let hint = coach.hint(game).unwrap();
        let name = format!("{fields}: {}: {hint:?}", game.notation());
        let claim = Claim {
            judge: &mut judge,
            game,
            mv: hint.best(),
            line: hint.line(),
            cells: hint.cells(),
        };
        check(claim, &coach, hint.text(), hint.idea(), &name);
    }
    themes
}

fn brute_force(start: &Game) -> Judge {
    Judge::BruteForce(start.rules().player_ids().map(Minimax::new).collect())
}

#[test]
fn on_small_boards_for_two() {
    for fields in [
        "width: 5, height: 3, connect: 3",
        "width: 4, height: 4, connect: 3",
        "width: 4, height: 4, connect: 4",
        "width: 4, height: 3, connect: 3, surface: Cylinder",
        "width: 4, height: 4, connect: 4, stones: 2",
        "width: 8, height: 1, connect: 3, stones: 2",
        "width: 3, height: 3, connect: 3, stones: 3, first_stones: 1",
        "width: 4, height: 3, connect: 3, misere: true",
        "width: 3, height: 3, connect: 3, placement: Free",
        "width: 4, height: 3, connect: 3, placement: Free",
        r##"connect: 3, start: [".....", ".....", "#1..."], to_move: 1, exact: true"##,
    ] {
        check_games(fields, 120, brute_force);
    }
}

#[test]
fn in_a_crowd() {
    for fields in [
        "width: 5, height: 3, connect: 3, players: 3",
        "width: 4, height: 4, connect: 3, players: 3",
        "width: 4, height: 3, connect: 2, players: 4",
        "width: 3, height: 3, connect: 3, players: 3, placement: Free",
    ] {
        check_games(fields, 120, brute_force);
    }
    check_games("width: 9, height: 7, players: 4", 20, |_| Judge::None);
}

#[test]
fn within_the_solvers_reach() {
    let mut themes = HashSet::new();
    for (fields, games) in [("", 120), ("width: 5, height: 5", 150), ("width: 6, height: 4", 150)] {
        themes.extend(check_games(fields, games, |_| Judge::Solver(Solver::new())));
    }
    assert_eq!(themes.len(), 8, "{themes:?}");
}

#[test]
fn with_free_placement() {
    let themes =
        check_games("width: 10, height: 10, connect: 5, placement: Free", 30, |_| Judge::None);
    let expected = [Theme::OpenThree, Theme::FourThree, Theme::SeriesOfFours];
    assert!(expected.iter().all(|theme| themes.contains(theme)), "{themes:?}");
    check_games("width: 9, height: 9, connect: 6, stones: 2, placement: Free", 4, |_| Judge::None);
}

#[test]
fn in_renju_and_standard_gomoku() {
    let gomoku = "width: 10, height: 10, connect: 5, placement: Free";
    check_games(&format!("{gomoku}, exact: true"), 10, |_| Judge::None);
    let mut themes = check_games(&format!("{gomoku}, renju: true"), 30, |_| Judge::None);
    // Black's stones lie thick here, so that fouls come up.
    let mut random = seeded(5);
    for _ in 0..40 {
        let start = variants::crowded_renju(8, 36, &mut random).diagram();
        let fields = format!("connect: 5, placement: Free, renju: true, start: \"{start}\"");
        themes.extend(check_games(&fields, 3, |_| Judge::None));
    }
    assert!(themes.contains(&Theme::ForbiddenBlock), "{themes:?}");
}

#[test]
fn the_checker_knows_a_false_sentence() {
    let game = &game(inarow::Rules::default(), "3 3 4");
    let line = ["4", "2", "1", "5"].map(|it| game.rules().parse_move(it).unwrap());
    let (judge, cells) = (&mut Judge::Solver(Solver::new()), &Vec::from_iter(cells(game.rules())));
    let mut claim = Claim { judge, game, mv: line[0], line: &line, cells };
    let text = "Column 4 let Red force a win in 2 turns, starting with column 2. \
        That makes two threats at once, in columns 1 and 5. Column 2 cuts off Red's two in a row, and avoids that loss.";
    assert_eq!(claim.falsehood(text), None);
    for (right, wrong) in [
        ("let Red", "let Blue"),
        ("2 turns", "1 turns"),
        ("with column 2", "with column 6"),
        ("1 and 5", "1 and 6"),
        ("two in a row", "two on a diagonal"),
        ("Column 2", "Column 3"),
        ("That makes", "Perhaps there are"),
    ] {
        assert!(claim.falsehood(&text.replace(right, wrong)).is_some(), "{wrong}");
    }
}
