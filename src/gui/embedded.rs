//! The board, for other iced applications.

use iced::Element;

use super::art::Look;
use super::board::{Camera, Gesture, Marks, Scene, Subject};
use super::touch::{Filter, Taps};
use crate::{Cell, Config, Game, Move};

/// The window's board, as a part of your own iced application. It draws a game in the light or dark
/// of your theme, with its start and the edges that join, previews and animates moves, and zooms and
/// pans. The game stays yours.
///
/// ```
/// use iced::Element;
/// use inarow::gui::{Board, BoardEvent};
///
/// #[derive(Default)]
/// struct App {
///     game: inarow::Game,
///     board: Board,
/// }
///
/// fn update(app: &mut App, event: BoardEvent) {
///     if let Some(mv) = app.board.update(event, &app.game) {
///         app.game.play(mv).expect("the board gives only legal moves");
///     }
/// }
///
/// fn view(app: &App) -> Element<'_, BoardEvent> {
///     app.board.view(&app.game)
/// }
/// # let _ = (update, view(&App::default()));
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    config: Config,
    looks: Vec<Look>,
    camera: Camera,
    aim: Option<Cell>,
}

/// Something that has happened on a [`Board`], to pass to [`Board::update`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardEvent(Gesture);

impl Board {
    /// A board for a config's rules, with its seats' colours.
    pub fn new(config: &Config) -> Self {
        let (looks, camera) = (Look::of_seats(config.seats()), Camera::whole(config.rules(), 1.0));
        Self { config: config.clone(), looks, camera, aim: None }
    }

    /// Gives the window's scale factor, so that the pieces are sharp on a dense screen.
    pub fn set_scale_factor(&mut self, scale: f32) {
        self.camera.scale = if scale.is_normal() { scale.clamp(0.25, 16.0) } else { 1.0 };
    }

    /// Takes in an event, and returns the legal move that was clicked, if it was that.
    pub fn update(&mut self, event: BoardEvent, game: &Game) -> Option<Move> {
        if game.rules() != self.config.rules() {
            let scale = self.camera.scale;
            *self = Self::new(&self.config.clone().with_rules(game.rules()));
            self.camera.scale = scale;
        }
        let move_to = |cell| game.rules().placement().move_to(cell);
        match event.0 {
            Gesture::Hovered(cell) => self.aim = Some(cell),
            // A finger could miss a small cell, so its first tap only aims.
            Gesture::Touched(cell) if self.aim.map(move_to) != Some(move_to(cell)) => {
                self.aim = Some(cell)
            }
            Gesture::RightClicked(_) => {}
            Gesture::Shifted(shift) => self.camera.shift(shift),
            Gesture::Clicked(cell) | Gesture::Touched(cell) => {
                self.aim.take_if(|_| event.0 == Gesture::Touched(cell));
                return Some(move_to(cell)).filter(|&mv| game.is_legal(mv));
            }
        }
        None
    }

    /// The widget, which fills the room that it is given. The game may have any rules.
    pub fn view<'a>(&'a self, game: &'a Game) -> Element<'a, BoardEvent> {
        let rules = game.rules();
        let (looks, camera) = match rules == self.config.rules() {
            true => (self.looks.as_slice().into(), self.camera),
            false => (
                Look::of_seats(self.config.clone().with_rules(rules).seats()).into(),
                Camera::whole(rules, self.camera.scale),
            ),
        };
        let aim = self.aim.filter(|&cell| game.outcome().is_none() && rules.contains(cell));
        let landing = aim.and_then(|cell| game.landing(rules.placement().move_to(cell)).ok());
        let marks = Marks { aim, preview: landing.zip(game.to_move()), ..Marks::default() };
        let subject = Subject::Game(game);
        Taps::around(
            (),
            Scene { subject, looks, camera, marks, is_animated: true }.view(BoardEvent),
        )
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::new(&Config::default())
    }
}

#[test]
fn a_click_gives_a_legal_move_also_under_other_rules() {
    let (mut board, rules) =
        (Board::default(), crate::Rules::new(1, 3, 3).unwrap().with_players(3).unwrap());
    let mut game = Game::from_moves(rules, "11").unwrap();
    for expected in [Some(Move::drop(0)), None] {
        let mut screen = iced_test::simulator(board.view(&game));
        screen.snapshot(&iced::Theme::Light).unwrap();
        screen.point_at(iced::Point::new(512.0, 380.0));
        screen.simulate(iced_test::simulator::click());
        let events: Vec<_> = screen.into_messages().collect();
        assert_eq!(
            events.into_iter().filter_map(|event| board.update(event, &game)).last(),
            expected
        );
        let _ = game.play(Move::drop(0));
    }
}
