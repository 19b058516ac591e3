use super::Position;
use super::follow_up::follow_up_bounds;
use super::long_turn::Defence;
use crate::rules::PlayerId;
use crate::search::bounds::{Bounds, win_at};

/// What is proven without trying any move.
#[inline]
pub(crate) fn static_bounds(position: &Position, perspective: PlayerId) -> Bounds {
    let (game, rules, ply, mover) =
        (position.game(), position.rules(), position.ply(), position.mover());
    if let Some(bounds) = Bounds::at_end(game, perspective) {
        return bounds;
    }
    if let Some((_, plies)) = position.winning_move() {
        return Bounds::won(game, perspective, mover, ply + plies);
    }
    if position.must_lose_at_once() {
        return Bounds::won(game, perspective, position.next_mover(), ply + 1);
    } else if position.has_forbidden_block() {
        return Bounds::won(game, perspective, position.next_mover(), ply + 2);
    }
    let (mut low, mut high) = (0, 0);
    if rules.is_renju() {
        // White can win with no run, if at some later turn Black has nothing left but fouls.
        let quickest = win_at(game, ply + if mover == PlayerId::FIRST { 3 } else { 2 });
        (low, high) = if perspective == PlayerId::FIRST { (-quickest, 0) } else { (0, quickest) };
    }
    for player in rules.player_ids() {
        let Some(needed) = position.pieces_needed(player) else { continue };
        // The mover has no win in this turn, so needs more pieces than it has.
        let least = if player == mover && !rules.is_misere() { game.to_place() + 1 } else { 1 };
        let quickest = win_at(game, ply + game.plies_to_place(player, needed.max(least)));
        if rules.winner_by_run_of(player) == perspective {
            high = high.max(quickest)
        } else {
            low = low.min(-quickest)
        }
    }
    let by_strategy = if rules.is_misere() {
        follow_up_bounds(position, perspective)
    } else if position.plans_turns() && matches!(position.defence(), Defence::Fails) {
        Some(unblocked_bounds(position, perspective))
    } else {
        None
    };
    let by_distance = Bounds { low, high, winner: None };
    by_strategy.map_or(by_distance, |bounds| by_distance.meet(bounds))
}

/// The bounds if the mover's turn leaves the next player a win.
pub(crate) fn unblocked_bounds(position: &Position, perspective: PlayerId) -> Bounds {
    let (game, next) = (position.game(), position.next_mover());
    let last = position.ply() + game.to_place() + position.rules().stones();
    match position.rules().longest_turn() {
        // A foul would lose sooner.
        1 if !position.rules().is_renju() => Bounds::won(game, perspective, next, last),
        _ => Bounds::won_by(game, perspective, next, last),
    }
}
