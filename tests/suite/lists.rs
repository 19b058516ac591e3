//! Files and folders of many games.

use std::fs;

use inarow::{ListedGame, Overrides};

use crate::common::program::{json, run};

/// Bob twice lets Ann's open three stand.
const CLUB: &str = "From the club's mail.
(;FF[4]GM[4]PB[Ann]PW[Bob]C[not (;a game];B[hh];W[aa];B[ih];W[ac](;B[jh];W[ae];B[kh];W[lh];B[gh])(;B[ii]))
(;FF[4]GM[4]PB[Bob]PW[Ann];B[aa];W[hh];B[ac];W[ih];B[ae];W[jh];B[ag];W[kh];B[lh];W[gh])
";

fn plies(name: &str, text: &str) -> Vec<Result<usize, String>> {
    let games = ListedGame::read(name.as_ref(), Ok(text.as_bytes()), &Overrides::default());
    let ply =
        |game: &ListedGame| game.open().map(|it| it.game().ply()).map_err(|it| it.to_string());
    games.iter().map(ply).collect()
}

#[test]
fn every_game_of_a_file_is_listed() {
    assert_eq!(plies("a.sgf", CLUB), [Ok(9), Ok(10)]);
    assert_eq!(plies("a.sgf", &CLUB.replace('\n', "\r\n")), [Ok(9), Ok(10)]);
    let playok = "[Black \"a\"]\n[GameType \"61,15\"]\n\n1. h8 h9\n2. h10 1-0\n\n";
    assert_eq!(plies("a.txt", &playok.repeat(3)), [Ok(3), Ok(3), Ok(3)]);
}

#[test]
fn a_damaged_game_costs_only_itself() {
    let found =
        plies("a.sgf", "(;GM[4];B[hh])\n(;GM[4];B[hh];W[hh])\n(;GM[4];B[hh]\n(;GM[4];B[aa];W[bb])");
    assert_eq!((found.len(), &found[0], &found[3]), (4, &Ok(1), &Ok(2)));
    assert!(found[1].as_ref().unwrap_err().starts_with("a.sgf:2:15:"), "{found:?}");
    assert!(found[2].is_err());
    let too_many = plies("a.sgf", &"(;)".repeat(100_001));
    assert_eq!(too_many, [Err("a.sgf: more than 100000 games".to_owned())]);
}

#[test]
fn a_review_of_a_folder_sums_up_each_players_mistakes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().display();
    assert!(run(&format!("review {path}"), "").err.contains("no .psq, .sgf or .ron file"));
    fs::create_dir(folder.path().join("old")).unwrap();
    fs::write(folder.path().join("old/club.SGF"), CLUB).unwrap();
    fs::write(folder.path().join("notes.txt"), "no game").unwrap();

    let summary = json(&format!("review --json {path}"));
    let bob = &summary["players"][1];
    assert_eq!((&bob["name"], &bob["games"], &bob["wins"]), (&"Bob".into(), &2.into(), &0.into()));
    let of_bob = |game: usize, player: usize| {
        let mistakes = summary["games"][game]["review"]["mistakes"].as_array().unwrap();
        mistakes.iter().filter(|it| it["player"] == player).count()
    };
    assert_eq!(bob["mistakes"], of_bob(0, 2) + of_bob(1, 1));
    assert!(
        bob["themes"].as_array().unwrap().iter().any(|it| it["theme"] == "open_three"),
        "{bob}"
    );

    assert!(
        run(&format!("{path}"), "").out.contains("game 2: Bob v Ann, won by Ann after 10 moves")
    );
    assert_eq!(json(&format!("show --json --config {path} --game 2"))["ply"], 10);
    assert!(run(&format!("show --config {path}"), "").err.contains("the first of 2 games"));
    fs::write(folder.path().join("bad.psq"), "Piskvorky").unwrap();
    let partly = run(&format!("review {path}"), "");
    assert!(
        partly.code == Some(1)
            && partly.err.contains("bad.psq")
            && partly.out.contains("Bob: 2 games")
    );
}

#[test]
fn a_game_counts_once_for_a_level_that_played_both_seats() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().display();
    run(&format!("match --size 4 --seats easy,easy --games 2 --seed 1 --keep {path}"), "");
    let players = &json(&format!("review --json {path}"))["players"];
    assert_eq!((players.as_array().unwrap().len(), &players[0]["games"]), (1, &2.into()));
}
