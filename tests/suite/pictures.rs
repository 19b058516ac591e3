//! Boards as text, emoji and SVG.

use std::collections::BTreeSet;

use crate::common::*;
use crate::formats::any_game;
use inarow::{
    BoardPicture, Cell, Config, Diagram, Game, Overrides, PlayerId, PositionReader, Rules, Seat,
};
use rand::RngExt;
use roxmltree::{Document, Node};

fn read(rules: Rules, picture: &str) -> Result<Diagram, String> {
    let reader = PositionReader::new(&Config::new(rules), &Overrides::default());
    reader.read(picture).map(|game| game.diagram()).map_err(|error| error.to_string())
}

/// The cells of the shapes with this attribute, by the labels that they line up with.
fn cells_with(svg: &str, attribute: &str, value: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let number = |node: Node, name: &str| node.attribute(name).unwrap().parse::<i32>().unwrap();
    let label = |axis, at: i32| {
        let labels = document.descendants().filter(|node| node.has_tag_name("text"));
        labels.min_by_key(|&label| number(label, axis).abs_diff(at)).unwrap().text().unwrap()
    };
    let shapes = document.descendants().filter(|node| node.attribute(attribute) == Some(value));
    let cell = |shape: Node| match shape.has_tag_name("circle") {
        true => [label("x", number(shape, "cx")), label("y", number(shape, "cy"))].concat(),
        false => {
            [label("x", number(shape, "x") + 18), label("y", number(shape, "y") + 18)].concat()
        }
    };
    shapes.map(cell).collect()
}

#[test]
fn any_position_reads_back_from_emoji() {
    let mut random = seeded(1);
    for game in (0..1000).map(|_| any_game(&mut random)) {
        let emoji = BoardPicture::new(&game).emoji();
        assert_eq!(read(game.rules(), &emoji), Ok(game.diagram()), "{emoji}");
    }
}

#[test]
fn emoji_have_labels_and_a_piece_for_every_player() {
    let small = Game::from_start(free(3, 2, 3, 3), &"#3./1../Player 1 to move".parse().unwrap());
    assert_eq!(
        BoardPicture::new(&small.unwrap()).emoji().replace('\u{200b}', "|"),
        "🧱🔵⚪ 2\n🔴⚪⚪ 1\n🇦|🇧|🇨|\n🔴 to move\n"
    );
    let wide = BoardPicture::new(&Game::new(gravity(11, 1, 3, 2))).emoji();
    assert!(wide.ends_with("9️⃣🔟1️⃣\n"), "{wide}");

    let crowd = random_position(free(20, 20, 5, 255), 100, &mut seeded(1));
    let pieces: BTreeSet<_> = crowd.squares().map(|(_, square)| square.emoji()).collect();
    let emoji = BoardPicture::new(&crowd).emoji();
    assert_eq!((pieces.len(), read(crowd.rules(), &emoji)), (255, Ok(crowd.diagram())));
}

#[test]
fn a_huge_board_makes_a_small_picture() {
    for (rules, near, far) in [
        (gravity(1000, 1000, 5, 2), "998 1000", "1 1000"),
        (free(1000, 1000, 5, 2), "sf500 sh503", "a1 sh503"),
    ] {
        let [near, far] = [near, far].map(|moves| game(rules, moves));
        let emoji = BoardPicture::new(&near).emoji();
        assert!(emoji.encode_utf16().count() < 2000);
        assert_eq!(read(rules, &emoji), Ok(near.diagram()), "{emoji}");
        let error = read(rules, &BoardPicture::new(&far).emoji()).unwrap_err();
        assert!(error.contains("1 piece lies outside"), "{error}");
        let svg = BoardPicture::new(&far).svg();
        assert!(svg.len() < 20_000 && svg.contains(r#"width="2000""#), "{svg}");
    }
}

#[test]
fn any_crop_keeps_to_its_size_and_shows_its_cell() {
    let mut random = seeded(2);
    for _ in 0..500 {
        let rules = free(random.random_range(5..40), random.random_range(1..40), 5, 2);
        let game = random_position(rules, rules.area() - 3, &mut random);
        let [columns, rows, column, row] = [(); 4].map(|()| random.random_range(0..45));
        let cell = Cell::new(column, row);
        let picture = BoardPicture::new(&game).cropped(columns, rows).around(cell);
        let text = picture.text();
        let shown: Vec<_> = text.lines().filter_map(|line| line.split_once('|')).collect();
        let labels: Vec<_> = text.lines().last().unwrap().split_whitespace().collect();
        assert!(shown.len() <= rows.max(1) && labels.len() <= columns.max(1), "{text}");
        let has_cell = labels.contains(&&*cell.column_letters())
            && shown.iter().any(|(number, _)| number.trim().parse() == Ok(row + 1));
        assert_eq!(has_cell, rules.contains(cell), "{cell}\n{text}");
        assert!(Document::parse(&picture.svg()).is_ok());
        let narrow = picture.with_line_width(30).text();
        assert!(narrow.lines().all(|line| line.starts_with('(') || line.len() <= 30), "{narrow}");
    }
}

#[test]
fn svg_shows_the_seats_the_blocks_the_last_move_and_the_winning_line() {
    let start = "..../..../...#".parse().unwrap();
    let mut game = Game::from_start(free(4, 3, 3, 2), &start).unwrap();
    game.play_moves("a1 a2 c3 d3 b2").unwrap();
    let seat = Seat::default_for(PlayerId::FIRST).with_color("teal".parse().unwrap());
    let seats = [seat.with_name("</title><b>&amp;]]>\u{ffff}")];
    let svg = BoardPicture::new(&game).with_seats(&seats).svg();
    assert_eq!(cells_with(&svg, "fill", "#008080"), ["a1", "c3", "b2"]);
    assert_eq!(cells_with(&svg, "fill", "#1a73e8"), ["a2", "d3"]);
    assert_eq!(cells_with(&svg, "r", "11"), ["a1", "c3", "b2"]);
    assert_eq!(cells_with(&svg, "r", "4"), ["b2"]);
    assert_eq!(cells_with(&svg, "width", "36"), ["d1"]);
    let document = Document::parse(&svg).unwrap();
    let title = document.root_element().first_element_child().unwrap().text().unwrap();
    assert!(title.ends_with("</title><b>&amp;]]>\u{fffd} (1) wins: a1 b2 c3."), "{title}");
}

#[test]
#[cfg(feature = "cli")]
fn show_prints_emoji_and_svg() {
    use crate::common::program::{run, run_with};

    let emoji = run("show --emoji --preset classic 4453", "").out;
    assert!(emoji.ends_with("⚪⚪🟡🔴🔴⚪⚪\n1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣\n"), "{emoji}");
    let diagram = run_with(["show", "--diagram", &emoji], "").out;
    assert_eq!(diagram, "......./......./......./......./...2.../..211..\n");
    assert_eq!(cells_with(&run("show --svg --preset gomoku h8 i9", "").out, "r", "4"), ["i9"]);
    assert_eq!(run("show --svg --emoji", "").code, Some(2));
}

#[test]
fn an_svg_numbers_each_stone_where_it_lies() {
    let out = crate::common::program::run("show --svg --numbers --preset gomoku h8 a1 o15", "").out;
    let svg = roxmltree::Document::parse(&out).unwrap();
    let stones = svg.descendants().filter(|it| it.attribute("r") == Some("17"));
    let numbers =
        svg.descendants().filter(|it| it.has_tag_name("text") && it.has_attribute("fill"));
    let stones = Vec::from_iter(stones.map(|it| (it.attribute("cx"), it.attribute("fill"))));
    let found = numbers.map(|it| {
        (
            it.text(),
            stones.iter().find(|stone| stone.0 == it.attribute("x")).and_then(|stone| stone.1),
        )
    });
    let expected = [("1", "#222222"), ("2", "#f5f5f5"), ("3", "#222222")];
    assert_eq!(Vec::from_iter(found), expected.map(|(number, fill)| (Some(number), Some(fill))));
}
