//! Any sequence of messages leaves a legal game, and a window that can be drawn.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::gui::action::GROUPS;
use crate::gui::board::{Gesture, Shift};
use crate::platform::Random;

fn any_message(random: &mut Random) -> Message {
    let mut small = || random.random_range(0..12_usize);
    let (a, b, c) = (small(), small(), small());
    let keys =
        [LEFT, RIGHT, UP, DOWN, Key::Enter, Key::Enter, Key::Space, Key::Backspace, Key::Escape];
    let key = |key| Message::Pressed(Press { key, repeat: c == 0 });
    let shift = |shift| Message::Play(play::Message::Board(Gesture::Shifted(shift)));
    match random.random_range(0..12) {
        0..3 => key(*keys.choose(random).unwrap()),
        3..5 => key(Key::Digit(a as u8 % 10)),
        5..8 => key(GROUPS.choose(random).unwrap().1.choose(random).unwrap().2[0]),
        8..10 => Message::Play(play::Message::Board(Gesture::Clicked(Cell::new(a, b)))),
        10 => Message::Play(play::Message::Show(a * b)),
        _ if c < 4 => shift(Shift::Resize(Size::new(a as f32 * 90.0 - 50.0, b as f32 * 70.0))),
        _ => shift(Shift::Zoom(a as f32 / 4.0 + 0.1, iced::Vector::new(b as f32 * 50.0, -9.0))),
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
    for seed in 0..16 {
        let (mut app, mut random) = (open(configs[seed % 4]), Random::seed_from_u64(seed as u64));
        let mut replies = Vec::new();
        for step in 0..400 {
            let _ = app.update(any_message(&mut random));
            if let Turn::Computer(thought) = app.play.session.table().turn() {
                replies.push(thought.within(std::time::Duration::ZERO).think());
            }
            if let Some(reply) = replies.pop().filter(|_| random.random()) {
                replies.push(reply.clone());
                deliver(&mut app, reply);
            }
            let game = app.play.session.game();
            assert_eq!(&crate::Game::from_moves(game.rules(), &game.notation()).unwrap(), game);
            assert!(game.history().starts_with(app.play.shown().history()));
            assert_eq!(game.rules(), app.play.session.config().rules());
            if step % 50 == 0 {
                let size = Size::new(640.0, 480.0);
                let mut screen = Simulator::with_size(crate::gui::settings(), size, app.view());
                screen.snapshot(&iced::Theme::Light).unwrap();
            }
        }
    }
}
