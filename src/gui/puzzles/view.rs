//! The layout and the words of puzzles and lessons.

use iced::widget::{button, column, container, row, text};
use iced::{Center, Element, Fill};

use super::{Kind, Message, Puzzles, Source, Stage};
use crate::gui::action::Action;
use crate::gui::art::Icon;
use crate::gui::board::{Marks, Scene, Subject, landings};
use crate::gui::context::Context;
use crate::gui::map::Map;
use crate::gui::parts::{card, counted, faint, list_row, one_line, sentence, tinted};
use crate::gui::stage::{self, Headline, Mood, Words};
use crate::gui::store::{Preferences, Streak};
use crate::gui::style::Emphasis;
use crate::gui::tool::{Tool, arrows, stepper};
use crate::gui::wording;
use crate::{Move, Outcome, Puzzle, PuzzleTask, ThreatTracker};

const STREAK: f32 = 56.0;
const LENGTHS: f32 = 76.0;
const STEPPER: f32 = 44.0;
const ROW: f32 = 28.0;

impl Puzzles {
    pub fn scene(&self, preferences: Preferences) -> Scene<'_> {
        let mut marks = Marks { has_numbers: preferences.shows_numbers, ..Marks::default() };
        if self.is_asking() && self.is_aiming {
            marks.aim = Some(self.aim.cell());
            marks.preview = self.aim.landing(&self.game).zip(self.game.to_move());
        }
        if preferences.shows_threats {
            marks.threats = self.shown().threats();
        }
        if let (Stage::Shown, Some(puzzle)) = (&self.stage, &self.puzzle) {
            marks.line = landings(&self.game, puzzle.solution());
        }
        let (subject, looks) = (Subject::Game(self.shown()), self.looks.as_slice().into());
        let (camera, is_animated) = (self.aim.camera, preferences.is_animated);
        Scene { subject, looks, camera, marks, is_animated }
    }

    pub fn status(&self) -> String {
        let Some(puzzle) = &self.puzzle else { return "Puzzles".to_owned() };
        let name = wording::name(&self.config, puzzle.game().turn());
        match (&self.stage, puzzle.task()) {
            (Stage::Solved, _) => "Solved!".to_owned(),
            (_, PuzzleTask::Win) => format!("{name} to win in {}", puzzle.wins_in()),
            (_, PuzzleTask::Defend) => format!("{name} to defend"),
        }
    }

    /// For a screen reader.
    pub fn news(&self) -> String {
        let (coach, game) = (self.config.coach(), self.shown());
        if let Some(reading) = self.aim.echo().or(self.aim.reading(&coach, game)) {
            return reading;
        }
        let (mut tracker, status) = (ThreatTracker::default(), self.status());
        let board = match self.puzzle.as_ref().map(|it| game.ply() - it.game().ply()) {
            None => String::new(),
            Some(0) => {
                format!(" The moves so far: {}. The arrows read the board.", game.notation())
            }
            Some(played) => {
                format!(" {}", coach.commentary(game, &mut tracker).last_moves(played.min(2), true))
            }
        };
        format!("{}. {}{board}", status.trim_end_matches('!'), self.words().text())
    }

    pub fn view<'a>(&'a self, context: Context<'a>) -> Element<'a, Message> {
        let back = Tool::new("Game", Action::Decline.into()).icon(Icon::BACK);
        let other = match self.kind {
            Kind::Lesson(_) => Tool::of(Action::Puzzles, "Puzzles"),
            _ => Tool::of(Action::Lessons, "Lessons"),
        };
        let (share, rules) = (Tool::of(Action::Share, "Share"), Tool::of(Action::Help, "Rules"));
        let ways = vec![back.tip("Back to the game", "Escape"), other, share, rules];
        let scene = self.scene(context.preferences);
        let mut stage = stage::Stage::new(
            context,
            scene.clone(),
            self.headline(),
            [ways, Vec::new()],
            2.0 * STEPPER,
        );
        let (kinds, is_made) =
            (self.kind.choices(self.usual.rules()), matches!(self.kind, Kind::Made(..)));
        stage.needs(STEPPER);
        let map = Map::claim(&mut stage, context);
        let streak = context.preferences.puzzles;
        is_made.then(|| stage.needs(LENGTHS));
        let has_streak = is_made && stage.fits(STREAK);
        let has_list =
            !context.is_small() && stage.grows(kinds.len() as f32 * ROW + 12.0 - STEPPER);
        let cards = [
            map.map(|map| map.view(scene.clone(), Message::Board)),
            Some(match has_list {
                true => self.list(&kinds, context.preferences),
                false => self.stepper(),
            }),
            is_made.then(|| lengths(streak)),
            has_streak.then(|| counts(streak)),
        ];
        stage.view(Message::Board, cards)
    }

    fn list<'a>(&self, kinds: &[Kind], preferences: Preferences) -> Element<'a, Message> {
        let line = |&kind: &Kind| {
            let is_done = matches!(kind, Kind::Lesson(index) if preferences.has_finished(index));
            let done = is_done.then(|| tinted("done", |colors| colors.accent).size(12));
            let content = row![one_line(text(kind.name()).size(13)).width(Fill), done];
            list_row(content, ROW, kind == self.kind, Message::Choose(kind)).into()
        };
        card(column(kinds.iter().map(line))).into()
    }

    fn stepper<'a>(&self) -> Element<'a, Message> {
        let arrows = arrows(|by| Message::Choose(self.neighbour(by)));
        let arrows = arrows.map(|it| it.tip("Another kind", "Tab").emphasis(Emphasis::Flat));
        card(stepper(arrows, one_line(text(self.kind.name())), STEPPER)).padding(0).into()
    }

    fn headline(&self) -> Headline<Message> {
        let next = match (&self.stage, self.source.exercise()) {
            (Stage::Unavailable(_), _) if self.kind == Kind::USUAL => "Take a lesson",
            (Stage::Unavailable(_), _) => "Other puzzles",
            (_, Some((_, true))) if self.neighbour(1) == Kind::Lesson(0) => "On to puzzles",
            (_, Some((_, true))) => "Next lesson",
            (_, Some(_)) => "Next",
            (_, None) => "Next puzzle",
        };
        let next = Tool::of(Action::NextMistake, next).tip(next, "Enter").main_if(true);
        let again = Tool::of(Action::Undo, "Try again").tip("Try again", "Enter").main_if(true);
        let buttons = match self.stage {
            Stage::Unavailable(_) => vec![next],
            Stage::Solved | Stage::Shown => vec![next, Tool::of(Action::PlayAgain, "Again")],
            Stage::Wrong(..) => vec![again, Tool::of(Action::Hint, "Answer")],
            _ => vec![Tool::of(Action::Hint, "Show the answer").only_if(self.is_asking())],
        };
        let detail = match self.source {
            Source::Lesson { lesson, shown } => {
                Some(format!("{}, {shown} of {}", lesson.title(), lesson.exercises().len()))
            }
            _ => None,
        };
        Headline {
            look: self.puzzle.as_ref().map(|puzzle| self.looks[puzzle.game().turn().index()]),
            title: self.status(),
            detail,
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
        let exercise = self.source.exercise().map(|(exercise, _)| exercise);
        match (&self.stage, &self.puzzle, &self.remark) {
            (Stage::Unavailable(why), ..) => Words::Plain((*why).to_owned()),
            (_, None, _) => Words::Faint("Making a puzzle…".to_owned()),
            (.., Some(remark)) => Words::Warning(remark.clone()),
            (Stage::Wrong(_, line), ..) => Words::Warning(self.refutation(line)),
            (Stage::Solved, ..) => {
                Words::Plain(exercise.map_or("Well done.", |it| it.conclusion()).to_owned())
            }
            (Stage::Shown, Some(puzzle), _) => {
                let first = puzzle.solution().first().map(|mv| mv.in_words()).unwrap_or_default();
                Words::Plain(match puzzle.solution().len() {
                    1 => format!("It is {first}."),
                    _ => format!("It starts with {first}. The numbers show the rest."),
                })
            }
            (_, Some(puzzle), _) => Words::Plain(match exercise {
                Some(exercise) => exercise.question().to_owned(),
                None => self.question(puzzle),
            }),
        }
    }

    fn question(&self, puzzle: &Puzzle) -> String {
        let (game, solver) = (&self.game, puzzle.game().turn());
        let is_reply =
            |&ply: &usize| game.mover_at(ply) != solver && game.mover_at(ply + 1) == solver;
        let replies = (puzzle.game().ply() + 1..game.ply()).filter(is_reply).count();
        let turns = counted(puzzle.wins_in().saturating_sub(replies), "turn");
        let rival = wording::name(&self.config, game.rules().player_after(solver));
        match (puzzle.task(), self.kind) {
            _ if replies > 0 => format!("Right. You have {turns} left."),
            (PuzzleTask::Win, Kind::Losses) => {
                "You had this win, and missed it. Find it now.".to_owned()
            }
            (PuzzleTask::Defend, Kind::Losses) => {
                format!("Here your move let {rival} force a win. Find one that holds.")
            }
            (PuzzleTask::Win, _) => {
                let goal = wording::goal(game.rules());
                format!("{goal} You have {turns}, and only one first move will do.")
            }
            (PuzzleTask::Defend, _) => format!("All moves but one let {rival} win within {turns}."),
        }
    }

    /// `line` has the wrong move, and what follows it.
    fn refutation(&self, line: &[Move]) -> String {
        let (tried, rules) = (line[0].in_words(), self.game.rules());
        let rival = rules.player_after(self.game.turn());
        let end = line.iter().try_fold(self.game.clone(), |game, &mv| game.after(mv));
        let is_lost = end.is_ok_and(|end| end.outcome() == Some(Outcome::Won(rival)));
        let reply = line.get(self.game.to_place()).map(|mv| mv.in_words());
        let rival = wording::name(&self.config, rival);
        sentence(match (is_lost, reply) {
            (true, Some(reply)) if line.len() == 2 => {
                format!("{tried} lets {rival} win with {reply}")
            }
            (true, Some(reply)) => {
                format!("{tried} lets {rival} force a win, starting with {reply}")
            }
            (true, None) => format!("{tried} loses at once"),
            (false, Some(reply)) => {
                format!("{tried} doesn't win in time, as {rival} answers with {reply}")
            }
            (false, None) => format!("{tried} doesn't win in time"),
        })
    }
}

fn counts<'a>(streak: Streak) -> Element<'a, Message> {
    let figure = |count: u32, label| {
        column![text(count).size(22).line_height(1.1), faint(label)].width(Fill).align_x(Center)
    };
    let figures = row![figure(streak.solved, "solved in a row"), figure(streak.best, "your best")];
    card(figures).center_y(STREAK).into()
}

fn lengths<'a>(streak: Streak) -> Element<'a, Message> {
    let step = |turns: usize| {
        let label = container(text(format!("In {turns}"))).center_x(Fill).center_y(40);
        let emphasis = Emphasis::Plain.main_if(turns == streak.turns());
        button(label).padding(0).style(emphasis.style()).on_press(Message::Length(turns)).into()
    };
    let about = faint("Three right go up, and a slip goes down.").size(12);
    let content =
        column![row(Streak::TURNS.map(step)).spacing(4), container(one_line(about)).clip(true)];
    card(content.spacing(4).align_x(Center)).center_y(LENGTHS).into()
}
