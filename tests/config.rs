//! Configs and saved games: what they accept, and what they say when they don't.

mod common;

use std::collections::HashSet;
use std::fs;

use common::*;
use inarow::{Config, ConfigError, Control, Level, Overrides, Placement, Rules, SavedGame};

const SAVED_V1: &str = include_str!("fixtures/saved_v1.ron");

fn load(bytes: &[u8]) -> Result<Config, ConfigError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    fs::write(&path, bytes).unwrap();
    Config::load(path)
}

fn overridden(text: &str, change: impl FnOnce(&mut Overrides)) -> Result<SavedGame, ConfigError> {
    let mut overrides = Overrides::default();
    change(&mut overrides);
    SavedGame::from_ron(text, &overrides)
}

#[test]
fn an_empty_config_is_the_default_game() {
    let config = Config::from_ron("()").unwrap();
    assert_eq!(config.rules(), gravity(6, 6, 4, 2));
    assert_eq!(config.controls().collect::<Vec<_>>(), [Control::Human, Level::Hard.into()]);
    assert_eq!(config, Config::preset("default").unwrap());
}

#[test]
fn every_file_in_configs_is_a_preset_and_survives_a_round_trip() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/configs")).unwrap();
    for path in files.map(|entry| entry.unwrap().path()) {
        let config = Config::load(&path).unwrap();
        assert_eq!(Config::preset(path.file_stem().unwrap().to_str().unwrap()).unwrap(), config);
        assert_eq!(Config::from_ron(&config.to_ron()).unwrap(), config);
    }
    let big = Config::preset("five_players_100x100").unwrap();
    assert_eq!(big.rules(), gravity(100, 100, 5, 5));
    assert_eq!(big.controls().filter(|&control| control == Control::Human).count(), 1);
}

#[test]
fn seats_set_the_player_count_and_get_distinct_colours() {
    assert_eq!(Config::from_ron("(seats: [(), (), ()])").unwrap().rules().players(), 3);
    assert_eq!(Config::from_ron("(seats: [()])").unwrap().rules().players(), 2);
    let blue_first = Config::from_ron("(seats: [(color: blue, name: \"\")])").unwrap();
    assert_eq!([0, 1].map(|seat| blue_first.seats()[seat].name()), ["Player 1", "Red"]);
    let crowd = Config::from_ron("(players: 255)").unwrap();
    assert_eq!(crowd.seats().iter().map(|seat| seat.color()).collect::<HashSet<_>>().len(), 255);
}

#[test]
fn files_as_people_save_them_give_the_same_game() {
    let clean =
        "(width: 7, placement: Free, seats: [(name: \"你好\", color: \"#ff0000\", control: Easy)])";
    let expected = Config::from_ron(clean).unwrap();
    assert_eq!(
        (expected.seats()[0].name(), expected.seats()[0].color().rgb()),
        ("你好", [255, 0, 0])
    );
    let marked = format!("\u{feff}{clean}");
    let texts = [
        marked.clone(),
        format!("// old Mac\r{clean}"),
        format!("// mine\r\n{}\r\n// end", clean.replace(", ", ", // note\r\n")),
        format!("#![enable(implicit_some)]\nMyGame /* name */ {}", clean.replace("[(", "[Seat(")),
        clean.replace(")])", ",),],)").replace(": 7", ": /* wide */ Some(7) /* enough */"),
        clean.replace("Free", "FREE").replace("Easy", "easy").replace("ff", "FF"),
        clean.replace("Free", "\"free\"").replace("#ff0000", "Red"),
        clean.replace("\"#ff0000\"", "RED"),
    ];
    let utf16 = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|order| marked.encode_utf16().flat_map(order).collect());
    for bytes in texts.map(String::into_bytes).into_iter().chain(utf16) {
        assert_eq!(load(&bytes).as_ref(), Ok(&expected), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn errors_give_the_file_the_place_the_field_and_what_is_allowed() {
    let long = "x".repeat(100_000);
    for (text, expected) in [
        ("(\n  widht: 7)", "2:3: unknown field `widht` (did you mean `width`?)"),
        ("(seats: [(colour: \"red\")])", "1:11: unknown field `colour` (did you mean `color`?)"),
        ("(width: 7, width: 8)", "1:12: the field `width` is repeated"),
        ("(width: 7.0)", "1:9: width must be a whole number from 1 to 1000, not 7.0"),
        ("(height: -7)", "1:10: height must be a whole number from 1 to 1000, not -7"),
        ("(height: \"7\")", "1:10: height must be a whole number"),
        ("(width: 1001)", "1:9: width must be a whole number from 1 to 1000, not 1001"),
        ("(players: 1)", "1:11: players must be a whole number from 2 to 255"),
        ("(connect: 7)", "1:11: connect must be from 1 to 6"),
        ("(placement: Up)", "1:13: placement must be Gravity or Free, not Up"),
        ("(seats: [(control: Pro)])", "1:20: control: \"Pro\" is not one of Human, Random"),
        ("(seats: [(color: \"#12\")])", "1:18: color: \"#12\" is not \"#RRGGBB\""),
        ("(seats: [(name: 3)])", "1:17: name must be text in double quotes"),
        ("(seats: 3)", "1:9: seats must be a list"),
        ("(players: 2, seats: [(), (), ()])", "1:30: seats: 3 seats are more than the 2 players"),
        ("(width: 7\n height: 6)", "2:2: after `width`: Expected comma"),
        ("(width: 7", "1:10: after `width`: the text ends before its brackets"),
        ("(verison: 1, moves: \"1\")", "1:2: unknown field `verison` (did you mean `version`?)"),
        (&format!("({})", "width: 1,".repeat(100)), "1:11: the field `width` is repeated"),
        ("", "1:1: expected fields in round brackets"),
        ("(version: 2, extra: 1)", "1:11: version: this game was saved in format 2 by a newer"),
        ("(version: 1, config: (), moves: \"7\")", "1:33: moves: move 1 (\"7\"): columns go"),
        (&format!("({long}: 1)"), "1:2: unknown field `xxx"),
        (&format!("(width: \"{long}\")"), "1:9: width must be"),
        (&format!("(seats: {})", "[".repeat(100_000)), "nested too deeply"),
        (&" ".repeat((16 << 20) + 1), "larger than the limit of 16 MiB"),
    ] {
        let error = load(text.as_bytes()).unwrap_err().to_string();
        assert!(
            error.contains("game.ron:") && error.contains(expected) && error.len() < 300,
            "{error}"
        );
    }
    let latin1 = load(b"(seats: [(name: \"caf\xe9\")])").unwrap_err().to_string();
    assert!(latin1.contains("1:21: not text in UTF-8"), "{latin1}");
}

#[test]
fn overrides_come_before_validation_and_drop_the_last_seats() {
    let small = overridden("(width: 3, height: 3)", |o| o.connect = Some(3)).unwrap();
    assert_eq!(small.game().rules(), gravity(3, 3, 3, 2));
    let fewer = overridden("(seats: [(), (control: Easy), ()])", |o| o.players = Some(2)).unwrap();
    assert_eq!(fewer.config().controls().collect::<Vec<_>>(), [Control::Human, Level::Easy.into()]);
}

#[test]
fn a_saved_game_keeps_its_rules_but_may_change_hands() {
    assert!(
        overridden(SAVED_V1, |o| o.connect = Some(4))
            .unwrap_err()
            .to_string()
            .contains("cannot be changed")
    );
    assert!(overridden(SAVED_V1, |o| o.placement = Some(Placement::Free)).is_ok());
    let handed = overridden(SAVED_V1, |o| o.controls = vec![Level::Easy.into()]).unwrap();
    assert_eq!(handed.config().seats()[0].control(), Level::Easy.into());
}

#[test]
fn format_1_opens_whole() {
    let saved = overridden(SAVED_V1, |_| {}).unwrap();
    assert_eq!(saved.game(), &game(free(12, 7, 5, 3), "a1 l7 f4 b2"));
    let seat = &saved.config().seats()[0];
    assert_eq!(
        (seat.name(), seat.color().rgb(), seat.control()),
        ("Ты", [0, 128, 128], Control::Human)
    );
    assert_eq!(saved.to_ron(), SAVED_V1);
}

#[test]
fn saving_loses_no_other_file_or_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    let saved = SavedGame::new(Config::default(), game(Rules::default(), "123"));
    for _ in 0..2 {
        assert_eq!(saved.prepare_to_save(&path), Ok(None));
        saved.save(&path).unwrap();
        assert_eq!(SavedGame::load(&path, &Overrides::default()).unwrap(), saved);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    let backup = SavedGame::default().prepare_to_save(&path).unwrap().unwrap();
    assert_eq!(SavedGame::load(backup, &Overrides::default()).unwrap(), saved);
    fs::write(&path, "(width: 7) // my notes").unwrap();
    assert!(saved.prepare_to_save(&path).is_err());
    assert!(
        saved
            .prepare_to_save(folder.path().join("no/such.ron"))
            .unwrap_err()
            .to_string()
            .contains("such.ron")
    );
}

#[test]
fn names_stay_plain_text() {
    let config = Config::from_ron(r#"(seats: [(name: "a\u{1b}[2J\nb")])"#).unwrap();
    assert_eq!(config.seats()[0].name(), "a [2J b");
}
