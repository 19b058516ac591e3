//! Configs and saved games: what they accept, and what they say when they don't.

use std::collections::HashSet;
use std::fmt::Debug;
use std::fs;

use crate::common::*;
use inarow::{
    Cell, Color, Config, ConfigError, Control, Game, Level, Overrides, Placement, PlayerId,
    RulesError, SavedGame, Seat, StartError, Surface,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

const SAVED_V1: &str = include_str!("../fixtures/saved_v1.ron");
const SAVED_V2: &str = include_str!("../fixtures/saved_v2.ron");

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
        clean.replace("Free", "r#Free").replace("Easy", "Some(r#easy)").replace("width", "r#width"),
        format!("#![enable(explicit_struct_names)] 4InARow{}", clean.replace("[(", "[Игрок (")),
        format!("Save(moves: \"\", config: Mine{clean}, version: 1)"),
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
        ("(width: 1001)", "1:9: width must be from 1 to 1000, not 1001"),
        ("(players: 1)", "1:11: players must be from 2 to 255, not 1"),
        ("(players: two)", "1:11: players must be a whole number from 2 to 255, not two"),
        ("(connect: 7)", "1:11: connect must be from 1 to 6"),
        ("(placement: Up)", "1:13: placement: \"Up\" is not Gravity or Free"),
        ("(placement: 1)", "1:13: placement must be Gravity or Free, not 1"),
        ("(surface: Sphere)", "1:11: surface: \"Sphere\" is not"),
        ("(exact: yes)", "1:9: exact must be true or false, not yes"),
        ("(misere: true, players: 3)", "1:10: misère is for two players, not 3"),
        ("(stones: 11)", "1:10: stones must be from 1 to 10, not 11"),
        ("(first_stones: 0)", "1:16: first_stones must be from 1 to 10, not 0"),
        ("(start: [12])", "1:9: start must be a list of up to 1000 rows"),
        (r#"(start: ["....", "..."])"#, "1:9: start: row 2 from the top has 3 cells, but the"),
        (r#"(start: ["....", "..?."])"#, "1:9: start: row 2 from the top, cell 3: \"?\" is not"),
        (r#"(start: [".#..", "...."])"#, "1:9: start: b2 floats above an empty cell"),
        (r#"(start: ["11.."])"#, "1:9: start: the numbers of pieces fit no turn order, so to_move"),
        (r#"(start: ["1111"], to_move: 2)"#, "1:9: start: the run through a1 is already complete"),
        (r#"(start: [".....", "12345"])"#, "1:9: start: there is no player 3 in a game of 2"),
        (r#"(start: ["..."])"#, "1:9: connect must be from 1 to 3"),
        (r#"(width: 5, start: ["...."])"#, "1:19: start: the diagram is 4×1, but the board is 5×1"),
        ("(to_move: 0)", "1:11: to_move must be a whole number from 1 to 2, not 0"),
        ("(to_move: 3)", "1:11: to_move: there is no player 3"),
        ("(to_place: 1)", "1:12: to_place needs to_move"),
        ("(to_move: 2, to_place: 2)", "1:24: to_place: the pieces to place must be from 1 to 1"),
        ("(seats: [(control: Pro)])", "1:20: control: \"Pro\" is not one of Human, Random"),
        ("(seats: [(color: \"#12\")])", "1:18: color: \"#12\" is not \"#RRGGBB\""),
        ("(seats: [(name: 3)])", "1:17: name must be text in double quotes"),
        ("(seats: 3)", "1:9: expected a list of seats"),
        ("(seats: Human)", "1:9: expected a list of seats"),
        ("(seats: [Human, Hard])", "1:10: expected fields in round brackets"),
        ("(seats: [(color: #d93025)])", "1:18: text goes in straight double"),
        ("(width: 7, moves: \"1\")", "1:12: unknown field `moves`; the fields are width"),
        ("(config: (), moves: \"1\")", "a saved game needs a `version` field too"),
        ("(version: 1, config: (widht: 7))", "1:23: unknown field `widht` (did you mean `width`?)"),
        ("(version: 1, config: (), moves: None)", "1:33: moves must be a string of moves"),
        ("(extra: 1, version: 4)", "1:21: version: this game was saved in format 4"),
        ("4453", "1:1: expected fields in round brackets"),
        ("(players: 2, seats: [(), (), ()])", "1:11: 3 seats are more than the 2 players"),
        ("(width: 7\n height: 6)", "2:2: Expected comma"),
        ("(width: 7", "1:10: the text ends before its brackets"),
        ("(moves: \"1\", verison: 1)", "1:14: unknown field `verison` (did you mean `version`?)"),
        (&format!("({})", "width: 1,".repeat(100)), "1:11: the field `width` is repeated"),
        ("", "1:1: expected fields in round brackets"),
        ("(version: 4, extra: 1)", "1:11: version: this game was saved in format 4 by a newer"),
        ("(version: 1, config: (), moves: \"7\")", "1:33: moves: move 1 (\"7\"): columns go"),
        (&format!("({long}: 1)"), "1:2: unknown field `xxx"),
        (&format!("(width: \"{long}\")"), "1:9: width must be"),
        (&format!("(width: {})", "[".repeat(100_000)), "nested too deeply"),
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
    assert_eq!(saved.to_ron(), SAVED_V1.replace("version: 1", "version: 3"));
}

#[test]
fn format_2_opens_whole() {
    let saved = overridden(SAVED_V2, |_| {}).unwrap();
    let rules = free(5, 4, 3, 2).with_surface(Surface::Torus).with_exact(true);
    assert_eq!(Ok(saved.game().rules()), rules.with_misere(true).unwrap().with_stones(3, 2));
    assert_eq!(
        saved.game().to_string(),
        "# . . . 1\n. . 2 . .\n. . 1 . .\n1 2 . . #\nPlayer 1 to move, 1 more piece to place"
    );
    assert_eq!(saved.to_ron(), SAVED_V2.replace("version: 2", "version: 3"));
}

#[test]
fn a_saved_game_with_numbered_levels_and_a_style_opens_whole() {
    let text = include_str!("../fixtures/saved_v2_levels.ron");
    let saved = overridden(text, |_| {}).unwrap();
    let [_, second, third] = saved.config().seats() else { panic!("three seats") };
    assert_eq!((second.control(), second.style()), (Level::Level6.into(), inarow::Style::Raider));
    assert_eq!(
        (third.control(), saved.to_ron()),
        (Level::Level1.into(), text.replace("version: 2", "version: 3"))
    );
}

#[test]
fn any_game_survives_saving() {
    let mut random = seeded(1);
    for _ in 0..1500 {
        let saved = SavedGame::new(Config::default(), crate::formats::any_game(&mut random));
        let (text, json) = (saved.to_ron(), serde_json::to_string(&saved).unwrap());
        assert_eq!(overridden(&text, |_| {}).as_ref(), Ok(&saved), "{text}");
        assert_eq!(serde_json::from_str::<SavedGame>(&json).unwrap(), saved);
        assert_eq!(Config::from_ron(&saved.config().to_ron()).as_ref(), Ok(saved.config()));
    }
}

#[test]
fn a_start_gives_the_size_and_the_turn() {
    let turn = |game: &Game| (game.to_move().unwrap().number(), game.to_place());
    let opened =
        |text, change: fn(&mut Overrides)| overridden(text, change).unwrap().into_parts().1;
    let own = r##"(stones: 2, start: [".....", "#12.."], to_move: 1)"##;
    let game = opened(own, |_| {});
    assert_eq!((game.rules().width(), game.rules().height(), turn(&game)), (5, 2, (1, 2)));
    assert_eq!(Config::from_ron(own).unwrap().game(), game);
    assert_eq!(opened(r#"(stones: 2, start: "_____/#XO__", to_move: Some(1))"#, |_| {}), game);
    assert_eq!(turn(&opened(own, |o| o.to_move = Some(PlayerId::SECOND))), (2, 2));
    assert_eq!(turn(&opened(own, |o| o.start = "#12...".parse().ok())), (2, 1));
    assert_eq!(turn(&opened("(to_move: 2)", |o| o.start = "11..".parse().ok())), (2, 1));
    assert_eq!(turn(&opened("(to_move: 2, start: [])", |_| {})), (2, 1));

    let refusal = |text, change: fn(&mut Overrides)| overridden(text, change).unwrap_err();
    assert_eq!(
        refusal(own, |o| o.size = Some((6, 6))).start_error(),
        Some(StartError::Size { diagram: (5, 2), rules: (6, 6) })
    );
    let floating = refusal(own, |o| o.start = "1.../....".parse().ok());
    assert_eq!(floating.start_error(), Some(StartError::Floating(Cell::new(0, 1))));
    assert_eq!(floating.line_and_column(), None);
    for change in [
        (|o| o.start = "...../...../...../.....".parse().ok()) as fn(&mut Overrides),
        |o| o.to_move = Some(PlayerId::FIRST),
        |o| o.stones = Some(2),
    ] {
        assert!(refusal(SAVED_V2, change).to_string().contains("cannot be changed"));
    }
}

#[test]
fn new_rules_keep_a_start_only_while_it_fits() {
    let config = Config::new(free(4, 2, 3, 2)).with_start(Some(&"11../2...".parse().unwrap()));
    let keeps = |rules| config.clone().unwrap().with_rules(rules).start().is_some();
    assert!(keeps(free(4, 2, 4, 2)));
    for rules in [free(5, 2, 3, 2), gravity(4, 2, 3, 2), free(4, 2, 2, 2), free(4, 2, 3, 3)] {
        assert!(!keeps(rules), "{rules}");
    }
    assert_eq!(config.unwrap().with_start(None), Ok(Config::new(free(4, 2, 3, 2))));
}

#[test]
fn the_variants_presets_have_the_rules_that_they_are_named_for() {
    for (name, rules, filled) in [
        ("standard_gomoku", "15×15, exactly 5 in a row, free placement", 0),
        ("connect6", "19×19, 6 in a row, free placement, 2 stones a turn", 0),
        ("misere", "7×6, 4 in a row, misère", 0),
        ("cylinder", "7×6, 4 in a row, cylinder", 0),
        ("five_in_a_row", "9×6, 5 in a row", 12),
        ("obstacles", "9×7, 4 in a row", 9),
    ] {
        let game = Config::preset(name).unwrap().game();
        assert_eq!((game.rules().to_string().as_str(), game.squares().count()), (rules, filled));
        assert_eq!(game.to_move(), Some(PlayerId::FIRST));
    }
}

#[test]
fn names_stay_plain_text() {
    let config = Config::from_ron(r#"(seats: [(name: "a\u{1b}[2J\nb")])"#).unwrap();
    assert_eq!(config.seats()[0].name(), "a [2J b");
}

#[test]
fn a_rule_out_of_range_is_given_as_the_cause_with_its_place() {
    let connect = |connect| RulesError::Connect { connect, longer_side: 6 };
    for (field, number, cause) in [
        ("width", 0, RulesError::Width(0)),
        ("width", 1001, RulesError::Width(1001)),
        ("height", 0, RulesError::Height(0)),
        ("connect", 0, connect(0)),
        ("connect", 5000, connect(5000)),
        ("players", 0, RulesError::Players(0)),
        ("players", 256, RulesError::Players(256)),
    ] {
        let config = format!("({field}:\n{number}, seats: [()])");
        for text in [format!("(version: 1, config: {config}, moves: \"\")"), config] {
            let error = Config::from_ron(&text).unwrap_err();
            assert_eq!((error.rules_error(), error.line_and_column()), (Some(cause), Some((2, 1))));
        }
    }
    let flag = overridden("(width: 7)", |o| o.size = Some((0, 6))).unwrap_err();
    assert_eq!((flag.rules_error(), flag.line_and_column()), (Some(RulesError::Width(0)), None));
}

#[test]
fn whatever_ron_writes_for_optional_fields_loads() {
    #[derive(Default, Serialize)]
    struct Theirs {
        width: Option<usize>,
        height: Option<usize>,
        connect: Option<usize>,
        players: Option<usize>,
        placement: Option<Placement>,
        seats: Option<Vec<TheirSeat>>,
    }
    #[derive(Default, Serialize)]
    struct TheirSeat {
        name: Option<&'static str>,
        color: Option<&'static str>,
        control: Option<Level>,
    }
    let ann = TheirSeat { name: Some("Ann"), color: Some("teal"), control: Some(Level::Easy) };
    let full = Theirs {
        width: Some(9),
        height: Some(8),
        connect: Some(5),
        players: Some(3),
        placement: Some(Placement::Free),
        seats: Some(vec![TheirSeat::default(), ann]),
    };
    let plain = r#"(width: 9, height: 8, connect: 5, players: 3, placement: Free,
        seats: [(), (name: "Ann", color: "teal", control: Easy)])"#;
    for (theirs, plain) in [(Theirs::default(), "()"), (full, plain)] {
        let expected = Config::from_ron(plain).unwrap();
        let text = ron::to_string(&theirs).unwrap();
        assert_eq!(ron::from_str(&text).as_ref(), Ok(&expected), "{text}");
        assert_eq!(Config::from_ron(&text).as_ref(), Ok(&expected), "{text}");
        for extensions in [ron::extensions::Extensions::empty(), ron::extensions::Extensions::all()]
        {
            let style = ron::ser::PrettyConfig::new().struct_names(true).extensions(extensions);
            let text = ron::ser::to_string_pretty(&theirs, style).unwrap();
            assert_eq!(Config::from_ron(&text).as_ref(), Ok(&expected), "{text}");
        }
    }
}

#[test]
fn seats_are_read_no_further_than_the_limit() {
    let seats = |count| format!("(seats: [{}", "(),".repeat(count));
    assert_eq!(Config::from_ron(&(seats(255) + "])")).unwrap().seats().len(), 255);
    // Reading on would find the damage.
    let damaged = seats(256) + "\"";
    let json = format!("{{\"seats\": [{}?", "{},".repeat(256));
    for error in [
        Config::from_ron(&damaged).unwrap_err().to_string(),
        Config::from_ron(&format!("(version: 1, config: {damaged}")).unwrap_err().to_string(),
        serde_json::from_str::<Config>(&json).unwrap_err().to_string(),
    ] {
        assert!(error.contains("more seats than the limit of 255 players"), "{error}");
    }
}

#[track_caller]
fn assert_forms<T: Serialize + DeserializeOwned + PartialEq + Debug>(
    value: T,
    json: &str,
    ron: &str,
) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(ron::to_string(&value).unwrap(), ron);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
    assert_eq!(serde_json::from_reader::<_, T>(json.as_bytes()).unwrap(), value);
    assert_eq!(ron::from_str::<T>(ron).unwrap(), value);
}

#[test]
fn serde_gives_the_forms_of_a_file_in_json_as_in_ron() {
    for control in Control::all() {
        assert_forms(control, &format!("\"{control}\""), &control.to_string());
    }
    assert_forms(Level::Easy, "\"Easy\"", "Easy");
    assert_forms(Color::from_rgb([0, 128, 128]), "\"#008080\"", "\"#008080\"");

    let config = Config::default();
    let (red_json, red_ron) = (
        r##"{"name":"Red","color":"#d93025","control":"Human"}"##,
        r##"(name:"Red",color:"#d93025",control:Human)"##,
    );
    assert_forms(config.seats()[0].clone(), red_json, red_ron);
    let json = format!(
        r##"{{"width":6,"height":6,"connect":4,"players":2,"placement":"Gravity","seats":[{red_json},{{"name":"Blue","color":"#1a73e8","control":"Hard"}}]}}"##
    );
    let ron = format!(
        r##"(width:6,height:6,connect:4,players:2,placement:Gravity,seats:[{red_ron},(name:"Blue",color:"#1a73e8",control:Hard)])"##
    );
    assert_forms(config.clone(), &json, &ron);
    assert_forms(
        SavedGame::new(config.clone(), game(config.rules(), "34")),
        &format!(r#"{{"version":3,"config":{json},"moves":"3 4"}}"#),
        &format!(r#"(version:3,config:{ron},moves:"3 4")"#),
    );

    assert_eq!(ron::from_str(SAVED_V1).ok(), Some(overridden(SAVED_V1, |_| {}).unwrap()));
    let short = r#"{"width": 7, "players": null, "seats": [{}, {"control": "easy"}, {}]}"#;
    let expected = Config::from_ron("(width: 7, seats: [(), (control: Easy), ()])").unwrap();
    assert_eq!(serde_json::from_str::<Config>(short).unwrap(), expected);
}

#[test]
fn serde_checks_on_the_way_in() {
    fn error<T: DeserializeOwned + Debug>(json: &str) -> String {
        serde_json::from_str::<T>(json).unwrap_err().to_string()
    }
    for (error, expected) in [
        (error::<Config>(r#"{"width": 0}"#), "width must be from 1 to 1000, not 0"),
        (error::<Config>(r#"{"width": "7"}"#), "width must be a whole number"),
        (error::<Config>(r#"{"widht": 7}"#), "unknown field `widht`"),
        (error::<Config>(r#"{"players": 2, "seats": [{}, {}, {}]}"#), "3 seats are more"),
        (error::<SavedGame>(r#"{"version": 1, "config": {}, "moves": "7"}"#), "columns go"),
        (error::<SavedGame>(r#"{"version": 4, "config": {}, "moves": ""}"#), "newer inarow"),
        (error::<Seat>(r#"{"name": "\n", "color": "red", "control": "Easy"}"#), "blank"),
        (error::<Seat>(r#"{"name": "Ann", "color": "red"}"#), "control"),
        (error::<Color>(r##""#12""##), "#RRGGBB"),
        (error::<Control>("3"), "expected Human or a level's name"),
        (error::<Level>(r#""Human""#), "not one of Random"),
    ] {
        assert!(error.contains(expected), "{error}");
    }
    let seat = r#"{"name": "a\u001bb", "color": "red", "control": "Easy"}"#;
    assert_eq!(serde_json::from_str::<Seat>(seat).unwrap().name(), "a b");
}

#[test]
fn a_colour_is_padded() {
    assert_eq!(format!("{:>9}", Color::from_rgb([0, 128, 128])), "  #008080");
}

#[test]
fn a_crowd_has_names_that_follow_the_seats_and_colours_that_stand_apart() {
    let mut overrides = Overrides::default();
    overrides.players = Some(24);
    let saved = SavedGame::preset("default", &overrides).unwrap();
    let seats = saved.config().seats();
    for (index, seat) in seats.iter().enumerate().skip(8) {
        assert_eq!(seat.name(), format!("Player {}", index + 1));
        for other in &seats[..index] {
            let channels = seat.color().rgb().into_iter().zip(other.color().rgb());
            let gap: u32 = channels.map(|(a, b)| u32::from(a.abs_diff(b))).sum();
            assert!(gap >= 60, "{} and {}", seat.color(), other.color());
        }
    }
}
