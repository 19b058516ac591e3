//! What the game screen can be asked to do, and when it can't.

use iced::Task;

use super::{Message, Play, Session};
use crate::formats::SavedGame;
use crate::gui::action::Action;
use crate::gui::next::{Next, Request};
use crate::rules::PlayerId;

/// What waits for a yes or a no.
#[derive(Clone, Copy)]
pub(super) enum Question {
    Resign(PlayerId),
    Draw,
}

impl Play {
    pub fn can(&self, action: Action) -> bool {
        self.obstacle(action).is_none()
    }

    /// Why an action can't be taken now.
    fn obstacle(&self, action: Action) -> Option<&'static str> {
        use Action::*;
        let (session, is_earlier) = (&self.session, self.earlier.is_some());
        let (game, is_over) = (session.game(), session.outcome().is_some());
        let is_analysis = self.lines.is_some();
        Some(match action {
            PlayAgain | Redo | Resign | OfferDraw if is_analysis => {
                "That is not for the analysis board."
            }
            Undo if self.lines.as_ref().is_some_and(|lines| lines.is_on_game()) => {
                "The game's own moves stay. Step back to try another."
            }
            Undo if !session.can_undo() => "There is no move to take back.",
            Redo if !session.can_redo() => "There is no move to bring back.",
            Pause | Step | Speed if session.has_people() => "That is for games between computers.",
            Pause | Step | Resign | OfferDraw if is_over => "The game is over.",
            Resign | OfferDraw if session.is_by_hand() => "Choose Play on first.",
            Resign if self.resigner().is_none() => "A person can resign on their own turn.",
            OfferDraw if session.levels().next().is_some() => "A computer plays to the end.",
            Resign | OfferDraw if !session.can_undo() => "The game has yet to begin.",
            Hint if self.review.is_some() && !is_earlier => "Choose a move in the review first.",
            Hint if self.mover().is_none() => "The game is over.",
            Hint if self.is_waiting_for_computer() => "It is the computer's turn.",
            Review if !is_over && !is_analysis => "The review opens when the game is over.",
            Review | PlayAgain if game.ply() == 0 && (is_over || is_analysis) => {
                "This position came with no moves. Press B to change it."
            }
            NextMistake if self.next_mistake().is_none() => "The review has no mistake to show.",
            Easier | Harder if !self.has_levels() => "That is for games against the computer.",
            Easier | Harder if self.level_for(action).is_none() => "The levels go from 1 to 10.",
            Back | First if self.shown().ply() == 0 => "This is the start.",
            Forward | Last if !is_earlier => "This is the last move.",
            PlayOn if !is_earlier && (is_over || !session.is_by_hand()) => {
                "Step back to an earlier move first."
            }
            _ => return None,
        })
    }

    pub(super) fn act(&mut self, action: Action) -> Next<Message> {
        self.remark = self.obstacle(action).map(str::to_owned);
        if self.remark.is_some() {
            return Next::stay();
        }
        self.question = None;
        let request = match action {
            Action::AnalysisBoard if self.lines.is_some() => Request::Close,
            Action::AnalysisBoard => Request::Analyse(self.session.saved(), self.shown().ply()),
            Action::PlayOn if self.lines.is_some() => {
                Request::PlayOn(SavedGame::new(self.session.config().clone(), self.shown().clone()))
            }
            Action::Edit => Request::Edit(self.session.config().clone(), self.shown().diagram()),
            Action::Easier | Action::Harder => {
                self.level_for(action).map_or(Request::Act(action), Request::Level)
            }
            _ => return self.carry_out(action).map_or(Request::Act(action).into(), Next::Run),
        };
        request.into()
    }

    /// Nothing, if the action concerns the whole window.
    fn carry_out(&mut self, action: Action) -> Option<Task<Message>> {
        let (ply, mut task) = (self.shown().ply(), Task::none());
        match action {
            Action::Undo if self.lines.is_some() => task = self.shorten_line(),
            Action::Undo => task = self.revise(Session::undo),
            Action::Redo => task = self.revise(Session::redo),
            Action::PlayOn => {
                if self.earlier.is_some() {
                    self.left = Some(self.session.branch(ply));
                }
                task = self.revise(Session::seat_computers);
            }
            Action::Pause => task = self.set_pace(!self.pace.is_paused, false),
            Action::Step if self.pace.is_stepping => {}
            Action::Step => task = self.set_pace(true, true),
            Action::Speed => self.pace.change_speed(),
            Action::Resign => self.question = self.resigner().map(Question::Resign),
            Action::OfferDraw => self.question = Some(Question::Draw),
            Action::Hint if self.lesson().is_some() => self.answer_lesson(None),
            Action::Hint => {
                self.aim_at_hint();
                let (coach, game) = (self.session.coach(), self.shown().clone());
                task = self.analyst.ask_for_hint(coach, game).map(Message::Hinted);
            }
            Action::Scores => {
                self.analyst.is_on ^= true;
                task = self.analyse();
            }
            Action::Review if self.review.take().is_some() => {}
            Action::Review => task = self.start_review(),
            Action::NextMistake => task = self.show(self.next_mistake().unwrap_or(ply)),
            Action::Back => task = self.show(ply - 1),
            Action::Forward => task = self.show(ply + 1),
            Action::First => task = self.show(0),
            Action::Last => task = self.show(usize::MAX),
            Action::ZoomIn | Action::ZoomOut | Action::Fit => self.camera.act(action, self.focus()),
            Action::FindLatest => self.find_next(),
            _ => return None,
        }
        Some(task)
    }

    fn resigner(&self) -> Option<PlayerId> {
        let mover = self.session.game().to_move().filter(|&mover| self.session.is_person(mover));
        self.session.you().or(mover)
    }

    pub(super) fn answer(&mut self, is_yes: bool) -> Task<Message> {
        match self.question.take().filter(|_| is_yes) {
            Some(Question::Resign(player)) => self.revise(|session| session.resign(player)),
            Some(Question::Draw) => self.revise(Session::agree_draw),
            None => Task::none(),
        }
    }

    fn set_pace(&mut self, is_paused: bool, is_stepping: bool) -> Task<Message> {
        (self.pace.is_paused, self.pace.is_stepping) = (is_paused, is_stepping);
        self.session.interrupt();
        Task::batch([self.pace.think(&self.session).map(Message::Replied), self.analyse()])
    }
}
