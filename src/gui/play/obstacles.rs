//! Why a move or an action can't be taken now. That greys out its button, and answers its key.

use super::{Entry, Play, levels};
use crate::gui::action::Action;
use crate::gui::parts::sentence;
use crate::rooms::Offer;
use crate::{Control, Move, MoveError, PlayerId, TurnError};

pub(in crate::gui) const NO_HELP: &str = "With friends, hints and scores wait until the end.";
const MOVES_STAND: &str = "Moves stand in a game with somebody elsewhere.";

pub(super) fn obstacle(play: &Play, action: Action) -> Option<String> {
    let with_friends = play.session.friends.as_ref().and_then(|_| with_friends(play, action));
    with_friends.map(str::to_owned).or_else(|| in_any_game(play, action))
}

pub(super) fn obstacle_to_move(play: &Play, mover: PlayerId, mv: Move) -> Option<String> {
    let (session, name) = (&play.session, play.session.name(mover));
    let is_only_a_try = play.is_analysing() || play.entry().is_some_and(Entry::is_asked);
    Some(match (play.person_to_move(), play.shown().landing(mv)) {
        _ if !play.choices().is_empty() => sentence(TurnError::ChoiceDue),
        (None, _) if !session.table().is_human(mover) => sentence(TurnError::ComputersTurn),
        (None, _) if session.is_by_link() => format!("It is {name}'s turn, so send them the link."),
        (None, _) => format!("It is {name}'s turn."),
        (_, Err(error)) => sentence(error),
        _ if play.is_earlier() && !is_only_a_try => return obstacle(play, Action::PlayOn),
        _ => return None,
    })
}

fn with_friends(play: &Play, action: Action) -> Option<&'static str> {
    use Action::*;
    let (session, is_over) = (&play.session, play.session.table().outcome().is_some());
    let has_seat = session.config().has_control(Control::Human);
    let is_playing = session.game().rules().player_ids().any(|it| session.is_here(it));
    let has_moved =
        || (0..session.game().ply()).any(|ply| session.is_here(session.table().seat_at(ply)));
    let is_asked =
        session.room().is_some_and(|room| room.holds(|it| it.offer == Some(Offer::TakeBack)));
    Some(match action {
        Hint | Scores | AnalysisBoard | Edit if !is_over => NO_HELP,
        Undo if play.is_analysing() => return None,
        Redo | PlayOn | Promote => MOVES_STAND,
        Undo if is_over || session.is_by_link() => MOVES_STAND,
        Pause | Step | Speed => "With friends, nobody can hold up the computers.",
        SwapSides => "With friends, each rematch swaps the sides.",
        Undo | Resign | OfferDraw | PlayAgain | Forfeit if !has_seat => "You are watching.",
        Undo | Resign | OfferDraw | PlayAgain if session.is_waiting_to_start() => {
            "The room is not ready yet."
        }
        Undo | OfferDraw | Forfeit if !is_playing => "You have left this game.",
        Undo if !has_moved() && !is_asked => "You have no move to take back.",
        PlayAgain if !is_over => "Finish this game first, or resign.",
        _ => return None,
    })
}

fn in_any_game(play: &Play, action: Action) -> Option<String> {
    use Action::*;
    let (session, table) = (&play.session, play.session.table());
    let (is_earlier, is_analysis, is_over) =
        (play.is_earlier(), play.is_analysing(), play.outcome().is_some());
    let is_failed = play.pace.has_failed();
    let why = match action {
        PlayAgain | SwapSides | Redo | Resign | OfferDraw if is_analysis => {
            "That is not for the analysis board."
        }
        Comment | Promote | DeleteLine if !is_analysis => "That is for the analysis board.",
        Promote | DeleteLine
            if play.mode.analysis().is_some_and(|board| board.side_line(table).is_none()) =>
        {
            "This is the game itself. Choose a side line first."
        }
        Deeper
            if !play.shows_scores() || play.mover().is_none() || play.is_waiting_for_computer() =>
        {
            "No scores are on show."
        }
        BestLine if play.analyst.scores.is_none() => "No scores are on show.",
        Warnings if play.person_in_turn().is_none() => {
            "A person can choose that on their own turn."
        }
        Undo if play.mode.analysis().is_some_and(|board| board.side_line(table).is_none()) => {
            "The game's own moves stay. Step back to try another."
        }
        Undo if is_analysis => return None,
        Undo | Redo | PlayOn | Promote if session.has_remote() && !is_failed => MOVES_STAND,
        Forfeit if !session.room().is_some_and(|room| room.holds(|it| it.can_forfeit)) => {
            "Nobody has kept a room waiting for long enough."
        }
        Undo if session.is_by_hand && play.line().ply() > 0 => return None,
        Undo => return table.take_back_point().err().map(sentence),
        Redo if !play.choices().is_empty() => return Some(sentence(TurnError::ChoiceDue)),
        Redo if is_over || table.undone().next().is_none() => {
            return Some(sentence(TurnError::NothingToRedo));
        }
        Pause | Step | Speed if play.has_people() => "That is for games between computers.",
        Pause | Step | Resign | OfferDraw if is_over => {
            return Some(sentence(MoveError::GameOver));
        }
        Resign | OfferDraw if session.is_by_hand => "Choose Play on first.",
        Resign if play.person_in_turn().is_none() => "A person can resign on their own turn.",
        OfferDraw if session.computers().any(|it| table.departure(it).is_none()) => {
            "A computer plays to the end."
        }
        Resign | OfferDraw if table.take_back_point().is_err() && session.friends.is_none() => {
            "The game has yet to begin."
        }
        Hint if play.review.is_some() && !is_earlier => "Choose a move in the review first.",
        Hint if play.mover().is_none() => "The game is over.",
        Hint if play.opening_step().is_some() => "Hints begin once the colours are settled.",
        Hint if play.is_waiting_for_computer() => "It is the computer's turn.",
        Review if !is_over && !is_analysis => "The review opens when the game is over.",
        PlayAgain if session.friends.is_some() => return None,
        Review | PlayAgain | SwapSides if play.line().ply() == 0 && (is_over || is_analysis) => {
            "This position came with no moves. Press B to change it."
        }
        NextMistake if play.next_mistake().is_none() => "The review has no mistake to show.",
        Easier | Harder if !play.has_levels() => "That is for games against the computer.",
        Easier | Harder if levels::step(session, action).is_none() => "The levels go from 1 to 10.",
        Back | First if play.shown().ply() == 0 => "This is the start.",
        Forward | Last if !is_earlier => "This is the last move.",
        PlayOn if !is_earlier && (is_over || !(play.is_by_hand() || is_failed)) => {
            "Step back to an earlier move first."
        }
        _ => return None,
    };
    Some(why.to_owned())
}
