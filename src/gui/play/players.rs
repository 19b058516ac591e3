//! The card with the players: who they are, what they did last, their wins and their clocks.

use std::time::Duration;

use iced::widget::{Row, column, container, row, text};
use iced::{Center, Element, Fill, border};

use super::{Message, Play, clock};
use crate::gui::context::Context;
use crate::gui::history::latest_of;
use crate::gui::parts::{card, counted, faint, list_row, one_line, scrolling, shortened};
use crate::gui::stage::Stage;
use crate::gui::style::{colors, ink_on};
use crate::gui::wording;
use crate::players::Style;
use crate::rules::{Move, Outcome, PlayerId};

const ROW: f32 = 44.0;
const TIGHT_ROW: f32 = 27.0;
const PADDING: f32 = 12.0;
/// On a phone, this many stand side by side.
const MOST_ABREAST: usize = 5;
const SHORT_OF_TIME: Duration = Duration::from_secs(10);

/// The room that the card has been given.
pub(super) struct Room {
    rows: usize,
    row: f32,
}

impl Room {
    pub fn claim(stage: &mut Stage<Message>, context: Context) -> Option<Self> {
        let (rows, row) = if context.is_small() { (0, ROW) } else { (2, TIGHT_ROW) };
        let height = if rows == 0 { row } else { 2.0 * row + PADDING };
        stage.fits(height).then_some(Self { rows, row })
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

impl Play {
    /// Their latest moves are left out if those are pictured over the board.
    pub(super) fn players(&self, room: Room, are_pictured: bool) -> Element<'_, Message> {
        let rules = self.shown().rules();
        let line = |player, content| {
            let is_current = self.mover().or(self.winner()) == Some(player);
            let line = list_row(content, room.row, is_current, Message::FindLatest(player));
            if room.rows == 0 && rules.players() > 3 { line.padding(0) } else { line }.into()
        };
        if room.rows == 0 {
            let most = MOST_ABREAST - usize::from(rules.players() > MOST_ABREAST);
            let first = self.shown().turn().index().saturating_sub(most - 1);
            let shown = rules.player_ids().skip(first).take(most);
            let others = Some(rules.players().saturating_sub(most)).filter(|&others| others > 0);
            let others = others.map(|count| faint(format!("+{count}")).width(ROW).center());
            let chips = row(shown.map(|player| line(player, self.chip(player)))).push(others);
            return card(chips.align_y(Center)).padding(0).into();
        }
        let rows = column(
            rules
                .player_ids()
                .map(|player| line(player, self.player(player, room.row, are_pictured))),
        );
        let height = room.rows as f32 * room.row + PADDING;
        if room.rows < rules.players() { card(scrolling(rows)) } else { card(rows) }
            .height(height)
            .into()
    }

    pub(super) fn winner(&self) -> Option<PlayerId> {
        if let Outcome::Won(winner) = self.session.outcome()? { Some(winner) } else { None }
    }

    fn player(&self, player: PlayerId, height: f32, is_pictured: bool) -> Row<'_, Message> {
        let is_tight = height < ROW;
        // Two words, because the software renderer sets up the font afresh for every space.
        let latest = self
            .latest_move(player)
            .filter(|_| !is_pictured)
            .map(|mv| row![faint("at"), text(mv.to_string())].spacing(3).align_y(Center));
        let role = one_line(faint(self.role(player)).size(12));
        let name = one_line(text(self.name(player)));
        let who: Element<_> = match is_tight {
            true => row![name, (self.session.you() == Some(player)).then_some(role)]
                .spacing(6)
                .align_y(Center)
                .into(),
            false => column![name, role].into(),
        };
        let icon = self.session.looks()[player.index()].icon(if is_tight { 22 } else { 32 });
        row![
            icon,
            container(who).width(Fill).clip(true),
            latest,
            self.wins(player),
            self.clock(player, if is_tight { 18 } else { 28 })
        ]
        .spacing(8)
    }

    /// What there is room for, side by side.
    fn chip(&self, player: PlayerId) -> Row<'_, Message> {
        let is_pair = self.shown().rules().players() == 2;
        let icon = self.session.looks()[player.index()].icon(if is_pair { 24 } else { 18 });
        if is_pair {
            let role =
                self.wins(player).unwrap_or_else(|| faint(self.role(player)).size(12).into());
            let who = container(column![one_line(text(self.name(player))), role])
                .width(Fill)
                .height(ROW - 8.0);
            return row![icon, who.clip(true), self.clock(player, 18)].spacing(6);
        }
        let is_you = self.session.you() == Some(player);
        let words = match self.latest_move(player).filter(|_| self.mover().is_some()) {
            _ if is_you => "You".to_owned(),
            Some(mv) => wording::in_brief(mv),
            None => shortened(self.session.seat(player).name(), 6),
        };
        let words = column![one_line(text(words).size(12)), self.clock(player, 12)];
        row![container(row![icon, words].spacing(3).align_y(Center)).center_x(Fill)]
    }

    pub(super) fn role(&self, player: PlayerId) -> String {
        let seat = self.session.seat(player);
        match seat.style() {
            _ if self.session.is_by_hand() => "Moved by hand".to_owned(),
            _ if self.session.you() == Some(player) => "You".to_owned(),
            Style::Steady => wording::control_name(seat.control()),
            style => format!("{}, {style}", wording::control_name(seat.control())),
        }
    }

    fn latest_move(&self, player: PlayerId) -> Option<Move> {
        let (game, rules) = (self.shown(), self.shown().rules());
        let cell =
            latest_of(game, player).filter(|_| self.camera.is_large() || rules.players() > 2)?;
        Some(rules.placement().move_to(cell))
    }

    /// Over rematches, once there is a score.
    fn wins(&self, player: PlayerId) -> Option<Element<'_, Message>> {
        let wins = self.session.count(Outcome::Won(player));
        (wins > 0 && self.lines.is_none()).then(|| one_line(faint(counted(wins, "win"))).into())
    }

    fn clock(&self, player: PlayerId, size: u32) -> Option<Element<'_, Message>> {
        let left = self.session.table().time_left(player)?;
        let is_running = self.session.table().is_clock_running() && self.mover() == Some(player);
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
        let reading = one_line(text(clock::reading(left))).size(size);
        Some(container(reading).padding([0, size as u16 / 3]).style(style).into())
    }
}
