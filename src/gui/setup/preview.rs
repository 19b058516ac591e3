//! What the chosen rules look like, and what they mean.

use iced::widget::image::Handle;
use iced::widget::{column, image, row, text};
use iced::{Center, Element, Fill};

use super::Message;
use super::draft::{Draft, Start};
use crate::gui::art::{Look, density, thumbnail};
use crate::gui::parts::{faint, warning};
use crate::gui::wording;
use crate::{Game, Level, Limits, Rules, StartError};

const PICTURE: f32 = 92.0;

/// It keeps to the last rules that were valid.
pub(super) struct Preview {
    start: Start,
    /// The game before its first move.
    pub opening: Game,
    /// Why the start is left out, if it is.
    pub misfit: Option<StartError>,
    looks: Vec<Look>,
    /// Of the start, or on an empty board of a few moves.
    picture: Handle,
}

impl Preview {
    pub fn new(rules: Rules, draft: &Draft) -> Self {
        let ((opening, misfit), looks) = (draft.start.game(rules), draft.looks());
        let picture = thumbnail(&sample(&opening), &looks, PICTURE, density());
        Self { start: draft.start.clone(), opening, misfit, looks, picture }
    }

    pub fn follow(&mut self, draft: &Draft) {
        if let Ok(rules) = draft.rules()
            && (rules != self.opening.rules()
                || draft.start != self.start
                || draft.looks() != self.looks)
        {
            *self = Self::new(rules, draft);
        }
    }

    pub fn view<'a>(&'a self, draft: &'a Draft) -> Element<'a, Message> {
        let rules = self.opening.rules();
        let left_out = |error| format!("The start is left out. {}", wording::misfit(error, rules));
        let words = match draft.rules() {
            Ok(_) => column![
                text(rules.to_string()).size(15),
                faint(wording::how_to_play(&self.opening, |player| draft.name(player))),
                self.misfit.map(|error| warning(left_out(error))),
            ],
            Err(_) => column![warning("These rules make no game yet.")],
        };
        let picture = image(&self.picture).width(PICTURE).height(PICTURE);
        row![picture, words.spacing(2).width(Fill)].spacing(10).padding(2).align_y(Center).into()
    }
}

/// A few rounds, ending before anybody wins. None are added to a start, which they would hide.
pub(super) fn sample(opening: &Game) -> Game {
    let rules = opening.rules();
    // Ranking moves costs more the longer a run is.
    let level =
        if rules.connect() <= 8 && rules.area() <= 10_000 { Level::Medium } else { Level::Copycat };
    let (mut game, mut player) = (opening.clone(), level.player(1));
    let plies = (3 * rules.players() + 5).min(rules.area() / 2).clamp(1, 60);
    while opening.starting_squares().is_empty()
        && game.ply() < plies
        && player.choose(&game, &Limits::new()).is_ok_and(|mv| game.play(mv).is_ok())
    {}
    if game.outcome().is_some() {
        game.undo();
    }
    game
}
