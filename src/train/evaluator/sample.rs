//! A position as the network sees it, with what it should say.

use crate::rules::{Cell, PlayerId};
use crate::search::eval::learned::LearnedEvaluator;
use crate::search::eval::learned::seat::{self, Role};
use crate::search::eval::learned::site::rules_rows;
use crate::search::position::Position;

/// One site as one player sees it.
#[derive(Clone, Copy)]
pub(super) struct View {
    /// How many of the sample's rows are its own.
    pub rows: u16,
    /// The seat whose sum counts it.
    pub seat: Option<u8>,
    /// For one of the mover's candidates.
    pub chance: Option<f32>,
}

pub(super) struct SeatSample {
    pub player: PlayerId,
    pub role: Role,
    pub rows: Vec<usize>,
    pub share: f32,
}

pub(super) struct Sample {
    pub rules_rows: [usize; 3],
    pub views: Vec<View>,
    /// Those of one view after another.
    pub rows: Vec<u16>,
    /// From the mover on.
    pub seats: Vec<SeatSample>,
}

impl Sample {
    /// Chances that don't sum to 1 teach nothing, and are left out.
    pub fn new(
        position: &Position,
        evaluator: &mut LearnedEvaluator,
        chances: &[(Cell, f32)],
    ) -> Self {
        let (mover, order, survey) =
            (position.mover(), position.game().turn_order(), &mut evaluator.survey);
        survey.follow(position);
        let chances = if chances.iter().any(|chance| chance.1 > 0.0) { chances } else { &[] };
        let (counted, mut views, mut rows) = (survey.counted(), Vec::new(), Vec::new());
        let uncounted =
            chances.iter().map(|&(cell, _)| (cell, mover)).filter(|pair| !counted.contains(pair));
        for (at, (cell, player)) in counted.iter().copied().chain(uncounted).enumerate() {
            let (site, first) = (survey.read(position, cell), rows.len());
            rows.extend(site.setting_rows().iter().map(|&row| row as u16));
            site.for_each_row(&[player], |_, row| rows.push(row as u16));
            views.push(View {
                rows: (rows.len() - first) as u16,
                seat: (at < counted.len()).then(|| order.wait(mover, player) as u8),
                chance: chances
                    .iter()
                    .find(|chance| (chance.0, mover) == (cell, player))
                    .map(|chance| chance.1),
            });
        }
        let players = std::iter::successors(Some(mover), |&player| Some(order.after(player)));
        let seat = |(wait, player): (usize, PlayerId)| {
            let mut rows = Vec::new();
            seat::for_each_row(position, player, evaluator.styles[player.index()], |row| {
                rows.push(row)
            });
            SeatSample { player, role: Role::of(position, wait), rows, share: 0.0 }
        };
        let seats = (0..position.rules().players()).zip(players).map(seat).collect();
        rows.shrink_to_fit();
        views.shrink_to_fit();
        Self { rules_rows: rules_rows(position.rules()), views, rows, seats }
    }

    /// `shares` are by player.
    pub fn with_shares(mut self, shares: &[f32]) -> Self {
        self.seats.iter_mut().for_each(|seat| seat.share = shares[seat.player.index()]);
        self
    }
}
