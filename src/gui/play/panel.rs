//! The panel beside the board: the players, the map, and whatever study has been asked for.

use iced::widget::{button, column, container, responsive, row, text};
use iced::{Center, Element, Fill, Right};

use super::{Message, Play};
use crate::gui::action::Action;
use crate::gui::history::latest_of;
use crate::gui::map;
use crate::gui::parts::{card, control, counted, faint, labelled, scrolling, shortened, tinted};
use crate::gui::store::Preferences;
use crate::gui::style::Emphasis;
use crate::gui::verdict::{Length, Verdict};
use crate::gui::wording;
use crate::players::Style;
use crate::rules::{Move, Outcome, PlayerId};

const GAP: f32 = 8.0;
const PLAYER_ROW: f32 = 38.0;
const TIGHT_PLAYER_ROW: f32 = 24.0;
/// The heights that the other cards need.
const BUTTONS: f32 = 30.0 + GAP;
const ANALYSIS: f32 = 72.0 + GAP;
const STUDY: f32 = 140.0 + GAP;
const MAP: f32 = map::LOWEST + GAP;
/// About what a letter of the rules adds to their card's height.
const RULES_PER_LETTER: f32 = 0.65;

impl Play {
    /// In a low window the rules give way, the players' rows get tighter, and then the map, the
    /// analysis and the levels go.
    pub(super) fn panel(&self, preferences: Preferences) -> Element<'_, Message> {
        responsive(move |room| {
            let has_study = self.review.is_some() || preferences.shows_moves;
            let mut spare = room.height - 12.0 - 2.0 * TIGHT_PLAYER_ROW - BUTTONS;
            let mut fits = |is_wanted: bool, height: f32| {
                let fits = is_wanted && spare >= height;
                spare -= if fits { height } else { 0.0 };
                fits
            };
            fits(!self.session.has_people(), BUTTONS);
            fits(has_study, STUDY);
            let has_levels =
                fits(self.has_levels() && self.review.is_none(), self.level_card_height() + GAP);
            let has_analysis = fits(self.analyst.is_on, ANALYSIS);
            let has_map = fits(self.camera.needs_map(), MAP);
            let has_puzzles = fits(self.shown().rules().players() == 2 && !has_study, BUTTONS);
            let for_players = 2.0 * TIGHT_PLAYER_ROW + spare * if has_study { 0.85 } else { 1.0 };
            let is_roomy = room.height > 640.0 && self.session.looks().len() < 8;
            let map_height = if is_roomy { map::ROOMY } else { map::LOWEST };
            let (game, rules) = (self.session.game(), self.session.how_to_play());
            let is_usual = game.rules().is_plain() && game.start().is_none();
            let needed = self.session.looks().len() as f32 * PLAYER_ROW
                + if has_map { map_height - map::LOWEST } else { 0.0 }
                + rules.len() as f32 * RULES_PER_LETTER;
            let has_rules =
                !is_usual && !self.session.is_by_hand() && !has_study && spare >= needed;
            column![
                card(self.players(for_players)),
                (!self.session.has_people()).then(|| self.pace_buttons()),
                has_levels.then(|| self.level_card()),
                has_map.then(|| map::view(self.scene(preferences), map_height, Message::Board)),
                self.switches(preferences),
                has_puzzles.then(|| self.wide_button("Puzzles", Action::Puzzles, false)),
                has_analysis.then(|| card(self.best_moves()).height(ANALYSIS - GAP)),
                has_rules.then(|| card(faint(rules)).padding([8, 12])),
                has_study.then(|| card(self.study()).height(Fill)),
            ]
            .spacing(GAP)
            .into()
        })
        .into()
    }

    fn players(&self, room: f32) -> Element<'_, Message> {
        let rules = self.shown().rules();
        let draws = self.session.count(Outcome::Draw);
        let is_tight = rules.players() as f32 * PLAYER_ROW > room;
        let rows = column(rules.player_ids().map(|player| self.player(player, is_tight)));
        let draws = (draws > 0).then(|| faint(counted(draws, "draw")).width(Fill).align_x(Right));
        let whole_rows = if is_tight { room - room % TIGHT_PLAYER_ROW } else { room };
        container(scrolling(rows.push(row![draws].padding([0, 6])))).max_height(whole_rows).into()
    }

    fn player(&self, player: PlayerId, is_tight: bool) -> Element<'_, Message> {
        let (seat, game) = (self.session.seat(player), self.shown());
        let name = text(shortened(seat.name(), 18)).wrapping(text::Wrapping::None);
        let control = match self.session.is_by_hand() {
            true => "Moved by hand".to_owned(),
            false if seat.style() == Style::Steady => wording::control_name(seat.control()),
            false => format!("{}, {}", wording::control_name(seat.control()), seat.style()),
        };
        let control = (!is_tight).then(|| faint(control).size(11));
        let latest = latest_of(game, player).map(|cell| game.rules().placement().move_to(cell));
        // Two words, because the software renderer sets up the font afresh for every space.
        let words = |mv: Move| row![faint("at"), faint(mv.to_string())].spacing(3);
        let latest = latest.filter(|_| self.camera.is_large()).map(words);
        let content = row![
            self.session.looks()[player.index()].icon(if is_tight { 20 } else { 28 }),
            container(column![name, control]).width(Fill).clip(true),
            latest,
            text(self.session.count(Outcome::Won(player))).size(16).width(24).align_x(Right),
        ];
        let is_current =
            game.to_move() == Some(player) || game.outcome() == Some(Outcome::Won(player));
        button(content.spacing(8).align_y(Center).height(Fill))
            .height(if is_tight { TIGHT_PLAYER_ROW } else { PLAYER_ROW })
            .padding([0, 6])
            .style(Emphasis::Flat.chosen_if(is_current).style())
            .on_press(Message::FindLatest(player))
            .into()
    }

    fn wide_button(
        &self,
        label: impl ToString,
        action: Action,
        is_on: bool,
    ) -> Element<'_, Message> {
        let button = labelled(label.to_string(), Emphasis::Plain.chosen_if(is_on), Fill);
        control(button, action, self.can(action))
    }

    fn pace_buttons(&self) -> Element<'_, Message> {
        row![
            self.wide_button(
                if self.pace.is_paused { "Play" } else { "Pause" },
                Action::Pause,
                false
            ),
            self.wide_button("Step", Action::Step, false),
            self.wide_button(
                format!("{}×", self.pace.speed()),
                Action::Speed,
                self.pace.speed() > 1
            ),
        ]
        .spacing(6)
        .into()
    }

    fn switches(&self, preferences: Preferences) -> Element<'_, Message> {
        row![
            self.wide_button(
                "Moves",
                Action::Moves,
                preferences.shows_moves && self.review.is_none()
            ),
            self.wide_button("Threats", Action::Threats, preferences.shows_threats),
            self.wide_button("Analysis", Action::Analysis, self.analyst.is_on),
        ]
        .spacing(6)
        .into()
    }

    fn best_moves(&self) -> Element<'_, Message> {
        let Some(analysis) = &self.analyst.analysis else {
            let state = match self.shown().outcome() {
                Some(_) if self.shown().ply() == 0 => "The game is over",
                Some(_) => "Step back to see an analysis",
                None if self.is_waiting_for_computer() => "Waiting for the computer's move",
                None => "Analysing…",
            };
            return container(faint(state)).center(Fill).into();
        };
        let kind = if self.is_free() { "Cell" } else { "Column" };
        let searched = analysis.moves().iter().filter(|(_, score)| score.is_searched());
        let lines = searched.take(3).map(|&(mv, score)| {
            let verdict = Verdict::new(score, self.shown());
            let tint = move |colors| verdict.color(colors).unwrap_or(colors.faint_ink);
            let name = text(format!("{kind} {mv}")).size(13).width(Fill);
            row![name, tinted(verdict.text(Length::Full), tint).size(13)].into()
        });
        column(lines).spacing(3).padding([1, 6]).into()
    }

    fn study(&self) -> Element<'_, Message> {
        let content = match &self.review {
            Some(review) => review.view(&self.session, self.shown().ply()),
            None => self.move_list(),
        };
        column![content, self.stepper()].spacing(4).into()
    }
}
