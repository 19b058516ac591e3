//! The players: who they are, what they did last, their wins and their clocks. They have a card in
//! the panel, and over a large board close-ups.

use std::time::Duration;

use iced::widget::{Row, button, column, container, row, text};
use iced::{Center, Element, Fill, border};

use super::Message;
use crate::gui::board::CloseUp;
use crate::gui::context::Context;
use crate::gui::drawing::Drawn;
use crate::gui::parts::{card, counted, faint, list_row, one_line, scrolling};
use crate::gui::session::Session;
use crate::gui::stage::Stage;
use crate::gui::style::{Emphasis, colors, ink_on};
use crate::gui::wording;
use crate::{Cell, Ending, Game, Move, Outcome, PlayerId, Style, Warning};

const ROW: f32 = 44.0;
const TIGHT_ROW: f32 = 27.0;
const PADDING: f32 = 12.0;
/// On a phone, this many stand side by side.
const MOST_ABREAST: usize = 5;
const SHORT_OF_TIME: Duration = Duration::from_secs(10);
const MOST_CLOSE_UPS: usize = 6;
const NARROWEST_CLOSE_UP: f32 = 76.0;
/// A narrower one has no room for a name.
const NAMED_CLOSE_UP: f32 = 150.0;
const LOWEST_WITH_CLOSE_UPS: f32 = 600.0;

#[derive(Clone, Copy)]
pub(super) struct Players<'a> {
    pub session: &'a Session,
    /// The position on the board.
    pub game: &'a Game,
    pub mover: Option<PlayerId>,
    pub winner: Option<PlayerId>,
    pub you: Option<PlayerId>,
    pub is_by_hand: bool,
    pub is_large: bool,
}

/// The room that the card has been given.
pub(super) struct Room {
    rows: usize,
    row: f32,
}

impl Room {
    /// Clocks have to be on show.
    pub fn claim(stage: &mut Stage<Message>, context: Context, has_clocks: bool) -> Option<Self> {
        let (rows, row) = if context.is_small() { (0, ROW) } else { (2, TIGHT_ROW) };
        let height = if rows == 0 { row } else { 2.0 * row + PADDING };
        if has_clocks {
            stage.needs(height);
        }
        (has_clocks || stage.fits(height)).then_some(Self { rows, row })
    }

    pub fn lengthen(&mut self, stage: &mut Stage<Message>, rows: usize) {
        while (1..rows).contains(&self.rows) && stage.grows(self.row) {
            self.rows += 1;
        }
    }

    pub fn loosen(&mut self, stage: &mut Stage<Message>) {
        if stage.grows(self.rows as f32 * (ROW - self.row)) {
            self.row = ROW;
        }
    }
}

impl<'a> Players<'a> {
    /// Their latest moves are left out if those are pictured over the board.
    pub fn card(self, room: Room, are_pictured: bool) -> Element<'a, Message> {
        let rules = self.game.rules();
        let line = |player, content| {
            let is_current = self.mover.or(self.winner) == Some(player);
            let line = list_row(content, room.row, is_current, Message::FindLatest(player));
            if room.rows == 0 && rules.players() > 3 { line.padding(0) } else { line }.into()
        };
        if room.rows == 0 {
            let most = MOST_ABREAST - usize::from(rules.players() > MOST_ABREAST);
            let first = self.game.turn().index().saturating_sub(most - 1);
            let shown = rules.player_ids().skip(first).take(most);
            let others = Some(rules.players().saturating_sub(most)).filter(|&others| others > 0);
            let others = others.map(|count| faint(format!("+{count}")).width(ROW).center());
            let chips = row(shown.map(|player| line(player, self.chip(player)))).push(others);
            return card(chips.align_y(Center)).padding(0).into();
        }
        let line = |player| line(player, self.player(player, room.row, are_pictured));
        let rows = column(rules.player_ids().map(line));
        let card =
            if room.rows < rules.players() { card(scrolling("players", rows)) } else { card(rows) };
        card.height(room.rows as f32 * room.row + PADDING).into()
    }

    fn player(&self, player: PlayerId, height: f32, is_pictured: bool) -> Row<'a, Message> {
        let is_tight = height < ROW;
        let stands_out = self.you == Some(player)
            || self.session.table().departure(player).is_some()
            || self.absence(player).is_some();
        // Two words, because the software renderer sets up the font afresh for every space.
        let at = |mv: Move| row![faint("at"), text(mv.to_string())].spacing(3).align_y(Center);
        let latest = self.latest_move(player).filter(|_| !is_pictured).map(at);
        let role = one_line(faint(self.role(player)).size(12));
        let name = one_line(text(self.session.name(player)));
        let who: Element<_> = match is_tight {
            true => row![name, stands_out.then_some(role)].spacing(6).align_y(Center).into(),
            false => column![name, role].into(),
        };
        let icon = self.session.looks()[player.index()].icon(if is_tight { 22 } else { 32 });
        let clock = self.clock(player, if is_tight { 18 } else { 28 });
        row![icon, container(who).width(Fill).clip(true), latest, self.wins(player), clock]
            .spacing(8)
    }

    /// What there is room for, side by side.
    fn chip(&self, player: PlayerId) -> Row<'a, Message> {
        let is_pair = self.game.rules().players() == 2;
        let icon = self.session.looks()[player.index()].icon(if is_pair { 24 } else { 18 });
        if is_pair {
            let role = self
                .wins(player)
                .filter(|_| self.absence(player).is_none())
                .unwrap_or_else(|| faint(self.role(player)).size(12).into());
            let who =
                container(column![one_line(text(self.session.name(player))), role]).clip(true);
            return row![icon, who.width(Fill).height(ROW - 8.0), self.clock(player, 18)]
                .spacing(6);
        }
        let is_you = self.you == Some(player);
        let words = match self.latest_move(player).filter(|_| self.mover.is_some()) {
            _ if is_you => "You".to_owned(),
            _ if self.absence(player).is_some() => self.role(player),
            Some(mv) => wording::in_brief(mv),
            None => wording::legible(self.session.seat(player).name(), 6),
        };
        let words = column![one_line(text(words).size(12)), self.clock(player, 12)];
        row![container(row![icon, words].spacing(3).align_y(Center)).center_x(Fill)]
    }

    fn role(&self, player: PlayerId) -> String {
        let (seat, absence) = (self.session.seat(player), self.absence(player));
        let left =
            self.session.table().departure(player).filter(|_| self.game.rules().players() > 2);
        match seat.style() {
            _ if self.is_by_hand => "Moved by hand".to_owned(),
            _ if matches!(left, Some(Ending::Resigned(_))) => "Resigned".to_owned(),
            _ if left.is_some() => "Out of time".to_owned(),
            _ if self.you == Some(player) => "You".to_owned(),
            _ if absence.is_some() => String::from_iter(absence),
            style if style == Style::Steady || seat.control().is_person() => {
                wording::control_name(seat.control())
            }
            style => format!("{}, {style}", wording::control_name(seat.control())),
        }
    }

    /// Why nobody is at a seat in a room.
    fn absence(&self, player: PlayerId) -> Option<&'static str> {
        let seat = self.session.room()?.seat(player).filter(|_| self.you != Some(player))?;
        seat.open.then_some("Free").or(seat.away.then_some("Away"))
    }

    fn latest_move(&self, player: PlayerId) -> Option<Move> {
        let rules = self.game.rules();
        let cell = self.latest(player).filter(|_| self.is_large || rules.players() > 2)?;
        Some(rules.placement().move_to(cell))
    }

    fn latest(&self, player: PlayerId) -> Option<Cell> {
        self.game.latest_turn_of(player).last().copied()
    }

    /// Over rematches, once there is a score.
    fn wins(&self, player: PlayerId) -> Option<Element<'a, Message>> {
        let wins = self.session.count(Outcome::Won(player));
        (wins > 0).then(|| one_line(faint(counted(wins, "win"))).into())
    }

    fn clock(&self, player: PlayerId, size: u32) -> Option<Element<'a, Message>> {
        let left = self.session.table().time_left(player)?;
        let is_running = self.session.table().is_clock_running() && self.mover == Some(player);
        let style = move |theme: &_| {
            let colors = colors(theme);
            let usual = if is_running { colors.accent } else { colors.ink };
            let color = if left < SHORT_OF_TIME { colors.bad } else { usual };
            match is_running {
                true => {
                    container::background(color).color(ink_on(color)).border(border::rounded(6))
                }
                false => container::Style::default().color(color),
            }
        };
        let reading = one_line(text(reading(left))).size(size);
        Some(container(reading).padding([0, size as u16 / 3]).style(style).into())
    }

    fn rivals(&self) -> impl Iterator<Item = PlayerId> {
        self.game.rules().player_ids().filter(|&player| Some(player) != self.you)
    }

    /// About what each card gets.
    fn close_up_width(&self, context: Context) -> f32 {
        let share = if context.is_narrow() { 0.95 } else { 0.66 };
        share * context.size.width / self.rivals().count() as f32
    }

    pub fn suit_close_ups(&self, context: Context) -> bool {
        let is_crowd = self.game.rules().players() > 2 && self.rivals().count() <= MOST_CLOSE_UPS;
        let has_room = context.size.height >= LOWEST_WITH_CLOSE_UPS
            && self.close_up_width(context) >= NARROWEST_CLOSE_UP;
        is_crowd && self.is_large && has_room
    }

    pub fn close_ups(&self, context: Context, urgent: Option<&Warning>) -> Element<'a, Message> {
        let is_named = self.close_up_width(context) >= NAMED_CLOSE_UP;
        let cards = self.rivals().map(|rival| self.close_up(rival, is_named, urgent));
        row(cards).spacing(6).height(close_up_height(context)).into()
    }

    fn close_up(
        &self,
        rival: PlayerId,
        is_named: bool,
        urgent: Option<&Warning>,
    ) -> Element<'a, Message> {
        let (game, looks) = (self.game, self.session.looks());
        let threat = urgent.filter(|threat| threat.player() == rival).map(|it| it.cell());
        let (cell, is_threat) = (threat.or_else(|| self.latest(rival)), threat.is_some());
        let name = || one_line(text(self.session.name(rival)));
        let content = match cell {
            Some(cell) => {
                let mv = game.rules().placement().move_to(cell);
                let lead = match is_named {
                    _ if !is_threat && self.absence(rival).is_some() => "away,",
                    true if is_threat => "can win at",
                    false if is_threat => "block",
                    _ if mv.cell().is_some() => "at",
                    true => "column",
                    false => "col",
                };
                // Two texts, because the software renderer sets up the font afresh for every space.
                let place = [lead.to_owned(), mv.to_string()]
                    .map(|word| one_line(text(word)).size(if is_named { 13 } else { 12 }).into());
                let place = row(place).spacing(3);
                let icon = looks[rival.index()].icon(if is_named { 20 } else { 18 });
                let title = row![icon, is_named.then(|| name().width(Fill)), place];
                let threatened_by = is_threat.then_some(rival);
                let title = title.spacing(4).padding([0, 2]).align_y(Center);
                column![title, Drawn(CloseUp { game, looks, cell, threatened_by })].spacing(3)
            }
            None => column![
                looks[rival.index()].icon(if is_named { 64 } else { 40 }),
                name().size(if is_named { 18 } else { 13 }),
                is_named.then(|| one_line(faint(self.role(rival)))),
            ]
            .spacing(2)
            .align_x(Center),
        };
        let card = button(container(content).center(Fill)).padding(if is_named { 7 } else { 4 });
        let card =
            card.style(if is_threat { Emphasis::Grave } else { Emphasis::Flat }.style()).clip(true);
        card.width(Fill).on_press(threat.map_or(Message::FindLatest(rival), Message::Find)).into()
    }
}

pub(super) fn close_up_height(context: Context) -> f32 {
    if context.size.width < 600.0 { 82.0 } else { 156.0 }
}

/// A second counts until all of it has gone, so that 0:00 is a loss.
fn reading(left: Duration) -> String {
    match left.as_millis().div_ceil(1000) {
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}
