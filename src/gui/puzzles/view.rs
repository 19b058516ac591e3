//! The puzzle screen's layout and words.

use iced::widget::{column, container, row, text};
use iced::{Center, Element, Fill};

use super::{Message, Puzzles, Stage};
use crate::gui::action::Action;
use crate::gui::art::Icon;
use crate::gui::board::{Marks, Scene, Subject, landings};
use crate::gui::context::Context;
use crate::gui::map::Map;
use crate::gui::parts::{card, counted, faint, sentence};
use crate::gui::stage::{self, Headline, Mood, Words};
use crate::gui::store::{Preferences, Streak};
use crate::gui::style;
use crate::gui::tool::Tool;
use crate::gui::wording;

const STREAK: f32 = 72.0;
const LADDER: f32 = 132.0;

impl Puzzles {
    pub fn scene(&self, preferences: Preferences) -> Scene<'_> {
        let mut marks = Marks::default();
        if self.is_asking() && self.is_aiming {
            marks.aim = Some(self.aim.cell());
            marks.preview = self.aim.landing(&self.game).zip(self.game.to_move());
        }
        if preferences.shows_threats {
            marks.threats = self.game.threats();
        }
        match (self.stage, &self.puzzle) {
            (Stage::Wrong(cell), _) => {
                marks.mistaken = Some(cell);
                marks.preview.take_if(|preview| preview.0 == cell);
            }
            (Stage::Shown, Some(puzzle)) => marks.line = landings(&self.game, puzzle.solution()),
            _ => {}
        }
        let (subject, looks) = (Subject::Game(&self.game), self.looks.as_slice().into());
        let (camera, is_animated) = (self.aim.camera, preferences.is_animated);
        Scene { subject, looks, camera, marks, is_animated }
    }

    pub fn status(&self) -> String {
        match (self.stage, &self.puzzle) {
            (Stage::Solved, _) => "Solved!".to_owned(),
            (Stage::Making | Stage::Unavailable(_), _) | (_, None) => "Puzzles".to_owned(),
            (_, Some(puzzle)) => {
                let name = wording::name(&self.config, puzzle.game().turn());
                format!("{name} to win in {}", puzzle.wins_in())
            }
        }
    }

    pub fn view<'a>(&'a self, context: Context<'a>) -> Element<'a, Message> {
        let back =
            Tool::of(Action::Puzzles, "Game").icon(Icon::BACK).tip("Back to the game", "Escape");
        let ways = vec![back, Tool::of(Action::Share, "Share"), Tool::of(Action::Help, "Rules")];
        let mut stage = stage::Stage::new(context, self.headline(), ways, Vec::new());
        let scene = self.scene(context.preferences);
        let map = Map::claim(&mut stage, context, &scene);
        let streak = context.preferences.puzzles;
        let cards = [
            map.map(|map| map.view(scene.clone(), Message::Board)),
            stage.fits(STREAK).then(|| counts(streak)),
            (!context.is_narrow() && stage.fits(LADDER)).then(|| ladder(streak)),
        ];
        stage.view(scene, Message::Board, cards)
    }

    fn headline(&self) -> Headline<Message> {
        let puzzle = self.puzzle.as_ref().filter(|_| self.stage != Stage::Making);
        let next = Tool::of(Action::NextMistake, "Next puzzle").tip("Next puzzle", "Enter");
        let buttons = match self.is_over() {
            true => vec![next.main_if(true), Tool::of(Action::PlayAgain, "Again")],
            false => vec![Tool::of(Action::Hint, "Show the answer").only_if(self.is_asking())],
        };
        Headline {
            look: puzzle.map(|puzzle| self.looks[puzzle.game().turn().index()]),
            title: self.status(),
            detail: None,
            mood: match self.stage {
                Stage::Making => Mood::Busy,
                Stage::Solved => Mood::Triumph,
                _ => Mood::Calm,
            },
            words: self.aim.echo().map_or_else(|| self.words(), Words::Typed),
            buttons: vec![buttons],
        }
    }

    fn words(&self) -> Words {
        let (game, placement) = (&self.game, self.config.rules().placement());
        match (self.stage, &self.puzzle, &self.remark) {
            (Stage::Unavailable(error), ..) => Words::Warning(sentence(error)),
            (Stage::Making, ..) | (_, None, _) => Words::Faint("Making a puzzle…".to_owned()),
            (.., Some(remark)) => Words::Warning(remark.clone()),
            (Stage::Judging, ..) => Words::Faint("…".to_owned()),
            (Stage::Wrong(cell), ..) => {
                let tried = placement.move_to(cell).in_words();
                Words::Warning(sentence(tried + " doesn't win in time. Try another move"))
            }
            (Stage::Solved, ..) => Words::Plain("Well done.".to_owned()),
            (Stage::Shown, Some(puzzle), _) => {
                let first = puzzle.solution().first().map(|mv| mv.in_words()).unwrap_or_default();
                Words::Plain(format!(
                    "It starts with {first}. The numbers show the rest, against the best defence."
                ))
            }
            (Stage::Asking, Some(puzzle), _) => {
                let plies = puzzle.game().ply() + 1..game.ply();
                let replies = plies.filter(|&ply| {
                    game.mover_at(ply) != game.turn() && game.mover_at(ply + 1) == game.turn()
                });
                let left = counted(puzzle.wins_in().saturating_sub(replies.count()), "turn");
                let goal = wording::goal(game.rules());
                Words::Plain(match game.ply() == puzzle.game().ply() {
                    true => format!("{goal} You have {left}, and only one first move will do."),
                    false => format!("Right. You have {left} left."),
                })
            }
        }
    }
}

fn counts<'a>(streak: Streak) -> Element<'a, Message> {
    let figure = |count: u32, label| {
        column![text(count).size(30).line_height(1.1), faint(label)].width(Fill).align_x(Center)
    };
    let figures = row![figure(streak.solved, "solved in a row"), figure(streak.best, "your best")];
    card(figures).center_y(STREAK).into()
}

fn ladder<'a>(streak: Streak) -> Element<'a, Message> {
    let about = "Solve three in a row to go up a step.\nA slip takes you down one.";
    let step = |turns| {
        let words = column![text("Win in").size(12), text(turns).size(20).line_height(1.1)];
        let step = container(words.align_x(Center)).center_x(Fill).center_y(52);
        step.style(style::step(turns == streak.turns())).into()
    };
    let content = column![row(Streak::TURNS.map(step)).spacing(4), faint(about).center()];
    card(content.spacing(12).align_x(Center)).padding([0, 12]).center_y(LADDER).into()
}
