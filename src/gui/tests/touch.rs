//! A finger that moves, on widgets that keep their state from event to event.

use iced::advanced::renderer::Headless;
use iced::touch::{Event as Touch, Finger};
use iced::{Rectangle, Vector};
use iced_test::runtime::user_interface::{Cache, UserInterface};

use super::*;

const PHONE: Size = Size::new(320.0, 568.0);

struct Phone {
    app: App,
    cache: Cache,
    renderer: iced::Renderer,
    fingers: u64,
}

impl Phone {
    fn new(app: App) -> Self {
        let renderer = <iced::Renderer as Headless>::new(crate::gui::FONT, 14.into(), None);
        let renderer = iced::futures::executor::block_on(renderer).unwrap();
        let mut phone = Self { app, cache: Cache::new(), renderer, fingers: 0 };
        phone.frame();
        phone
    }

    fn send(&mut self, event: Event) {
        let (cache, mut messages) = (std::mem::take(&mut self.cache), Vec::new());
        let mut interface = UserInterface::build(self.app.view(), PHONE, cache, &mut self.renderer);
        let (cursor, clipboard) =
            (mouse::Cursor::Unavailable, &mut iced::advanced::clipboard::Null);
        _ = interface.update(&[event], cursor, &mut self.renderer, clipboard, &mut messages);
        self.cache = interface.into_cache();
        messages.into_iter().for_each(|message| drop(self.app.update(message)));
    }

    fn frame(&mut self) {
        self.send(Event::Window(iced::window::Event::RedrawRequested(iced::time::Instant::now())));
    }

    fn drag(&mut self, from: Point, by: Vector) {
        self.fingers += 1;
        let id = Finger(self.fingers);
        self.send(Event::Touch(Touch::FingerPressed { id, position: from }));
        for part in [0.5, 1.0] {
            self.send(Event::Touch(Touch::FingerMoved { id, position: from + by * part }));
        }
        self.send(Event::Touch(Touch::FingerLifted { id, position: from + by }));
        self.frame();
    }

    fn tap(&mut self, at: Point) {
        self.drag(at, Vector::new(3.0, -4.0));
    }

    fn find(&self, label: &str) -> Rectangle {
        Simulator::with_size(crate::gui::settings(), PHONE, self.app.view())
            .find(label)
            .unwrap()
            .bounds()
    }
}

#[test]
fn a_slip_on_the_menu_leaves_the_board_alive_and_a_swipe_plays_nothing() {
    let mut phone = Phone::new(open(PEOPLE));
    press(&mut phone.app, [Key::Named(iced::keyboard::key::Named::F10)]);
    phone.tap(phone.find("Play again").center());
    phone.drag(Point::new(50.0, 300.0), Vector::new(200.0, 0.0));
    assert_eq!((phone.app.depth(), ply(&phone.app)), (0, 0));
    (0..2).for_each(|_| phone.tap(Point::new(275.0, 250.0)));
    assert_eq!(moves(&phone.app), "6", "a double tap is one move");
}

#[test]
fn a_swipe_that_starts_on_a_button_scrolls_and_presses_nothing() {
    let mut phone = Phone::new(open(PEOPLE));
    press(&mut phone.app, letters("n"));
    let (classic, start) = (phone.find("Classic").center(), phone.find("Start").center());
    phone.drag(start, Vector::new(-20.0, 0.0));
    phone.drag(classic, Vector::new(-143.0, 6.0));
    // The first touch only stops the glide.
    phone.drag(Point::new(100.0, 100.0), Vector::ZERO);
    phone.tap(classic);
    phone.tap(start);
    let width = phone.app.play.shown().rules().width();
    assert!(phone.app.screens.is_empty() && ![6, 7].contains(&width), "{width}");
}

#[test]
fn a_small_cell_takes_two_taps_also_after_an_undo() {
    let mut phone =
        Phone::new(open(&format!("width: 15, height: 15, connect: 5, placement: Free, {PEOPLE}")));
    for _ in 0..2 {
        phone.tap(Point::new(170.0, 200.0));
        assert!(ply(&phone.app) == 0 && phone.app.news().contains("Tap again for"));
        phone.tap(Point::new(170.0, 200.0));
        assert_eq!(ply(&phone.app), 1);
        press(&mut phone.app, letters("u"));
    }
}

#[test]
fn a_first_tap_or_an_arrow_hides_no_later_explanation() {
    let mut phone = Phone::new(open(""));
    paste(&mut phone.app, "344434335564453535");
    press(&mut phone.app, [LEFT]);
    settle(&mut phone.app, Key::Letter('v'));
    assert!(phone.app.news().contains("Next time"), "{}", phone.app.news());
    phone.frame();
    phone.tap(Point::new(110.0, 100.0));
    assert!(phone.app.news().contains("Tap again"), "{}", phone.app.news());
    press(&mut phone.app, letters("j"));
    assert!(phone.app.news().contains("better move?"), "{}", phone.app.news());
}

#[test]
fn the_board_holds_still_whatever_the_panel_says() {
    let seats = "seats: [(warnings: true), (control: Human, warnings: true), (control: Human, warnings: true)]";
    let mut phone = Phone::new(open(&format!("width: 100, height: 100, {seats}")));
    let room = phone.app.play.aim.camera.room();
    for column in "1 4 7 1 9 11 1 5 12 1".split(' ') {
        press(&mut phone.app, digits(column).chain([Key::Enter]));
        phone.frame();
        assert_eq!(phone.app.play.aim.camera.room(), room, "{}", phone.app.news());
    }
}

#[test]
fn back_closes_one_thing_at_a_time() {
    let mut app = open(PEOPLE);
    press(&mut app, digits("3").chain(letters("xb?")));
    for depth in [2, 1, 0] {
        _ = app.update(Message::Arrived(crate::gui::platform::Arrival::Back(depth)));
        assert_eq!(
            (app.depth(), editor(&app).is_some(), app.play.is_analysing()),
            (depth, depth == 2, depth > 0)
        );
    }
}
