//! Any sequence of messages leaves a legal game, and a window that can be drawn.

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::gui::action::GROUPS;
use crate::gui::board::{Gesture, Shift};
use crate::gui::editor;

fn any_message(app: &App, random: &mut Random) -> Message {
    let mut small = || random.random_range(0..12_usize);
    let (a, b, c) = (small(), small(), small());
    let keys =
        [LEFT, RIGHT, UP, DOWN, Key::Enter, Key::Enter, Key::Space, Key::Backspace, Key::Escape];
    let key = |key| Message::Pressed(Press { key, repeat: c == 0 });
    let gesture = |gesture| match editor(app) {
        Some(_) => Message::Editor(editor::Message::Board(gesture)),
        None => Message::Play(play::Message::Board(gesture)),
    };
    let shift = |shift| gesture(Gesture::Shifted(shift));
    let rarer =
        [Key::Letter('b'), Key::Letter('x'), Key::Letter('g'), Key::Tab { backwards: c < 4 }];
    match random.random_range(0..15) {
        0..3 => key(*keys.choose(random).unwrap()),
        3..5 => key(Key::Digit(a as u8 % 10)),
        5..8 => key(GROUPS.choose(random).unwrap().1.choose(random).unwrap().2[0]),
        8..10 => gesture(Gesture::Clicked(Cell::new(a, b))),
        10 => Message::Play(play::Message::Show(a * b)),
        11 => gesture(Gesture::RightClicked(Cell::new(a, b))),
        12..14 => key(*rarer.choose(random).unwrap()),
        _ if c < 4 => shift(Shift::Resize(Size::new(a as f32 * 90.0 - 50.0, b as f32 * 70.0))),
        _ => shift(Shift::Zoom(a as f32 / 4.0 + 0.1, iced::Vector::new(b as f32 * 50.0, -9.0))),
    }
}

/// Every rule mixed at random, and a few blocks and pieces on the bottom row.
fn any_variant(random: &mut Random) -> String {
    let (width, players) = (random.random_range(3..8), random.random_range(2..4));
    let bottom: String = (0..width).map(|_| *b"....#12".choose(random).unwrap() as char).collect();
    let empty = ".".repeat(width);
    let fields = format!(
        r#"width: {width}, height: 3, connect: 3, players: {players}, placement: {}, surface: {},
        exact: {}, misere: {}, stones: {}, first_stones: {}, to_move: 2,
        start: ["{empty}", "{empty}", "{bottom}"], seats: [(), (control: Easy)]"#,
        ["Gravity", "Free"].choose(random).unwrap(),
        crate::Surface::ALL.choose(random).unwrap(),
        random.random::<bool>(),
        players == 2 && random.random(),
        random.random_range(1..4),
        random.random_range(1..4),
    );
    if crate::Config::from_ron(&format!("({fields})")).is_ok() {
        fields
    } else {
        any_variant(random)
    }
}

#[test]
fn any_messages_leave_a_legal_game() {
    let configs = [
        "seats: [(), (control: Random)]",
        "width: 1, height: 1, connect: 1",
        "width: 4, height: 4, connect: 3, placement: Free, seats: [(control: Easy), (), (control: Human)]",
        "width: 60, height: 3, seats: [(control: Random), (control: Leftmost)]",
    ];
    let (mut edits, mut starts) = (0, 0);
    for seed in 0..28 {
        let mut random = Random::seed_from_u64(seed as u64);
        let mut app =
            if seed < 12 { open(configs[seed % 4]) } else { open(&any_variant(&mut random)) };
        let mut replies = Vec::new();
        for step in 0..400 {
            let _ = app.update(any_message(&app, &mut random));
            if let Turn::Computer(thought) = app.play.session.table().turn() {
                replies.push(thought.within(std::time::Duration::ZERO).think());
            }
            if let Some(reply) = replies.pop().filter(|_| random.random()) {
                replies.push(reply.clone());
                deliver(&mut app, reply);
            }
            let game = app.play.session.game();
            let mut replayed = app.play.session.config().game();
            replayed.play_moves(&game.notation()).unwrap();
            assert_eq!(&replayed, game);
            let tree = app.play.session.table().tree();
            assert!(tree.line_through(app.play.shown()).is_some());
            if let Some(subject) = editor(&app).map(|editor| editor.scene().subject) {
                let checked = crate::Game::from_start(subject.rules(), subject.start().unwrap());
                assert!(!matches!(checked, Err(crate::StartError::Floating(_))));
                edits += 1;
            }
            starts += usize::from(seed < 12 && game.start().is_some());
            if step % 200 == 199 {
                draw(&app);
            }
        }
    }
    assert!(edits > 500 && starts > 100, "{edits} {starts}");
}
