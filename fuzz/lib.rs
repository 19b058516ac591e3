//! What must hold for anything that a reader takes or refuses.

use std::fmt::Display;

use inarow::{BoardPicture, Command, Game, Overrides, PositionReader, SavedGame};

/// Writing a larger board out would take most of the fuzzer's time.
const LARGEST_WRITTEN: usize = 3000;

/// An error is a short message, which can't steer a terminal.
pub fn check_error(error: impl Display) {
    let message = error.to_string();
    assert!(message.len() < 1500 && !message.contains(char::is_control), "{message:?}");
}

/// It can be shown, and its share code reads back.
pub fn check_game(game: &Game) {
    if game.rules().area() <= LARGEST_WRITTEN {
        let picture = BoardPicture::new(game);
        _ = (picture.text(), picture.status(), picture.emoji());
        assert_eq!(PositionReader::default().read(&game.share_code()).as_ref(), Ok(game));
    }
}

/// It can be saved with nothing lost, sent as a link, and played on.
pub fn check_saved(saved: &SavedGame) {
    let game = saved.game();
    if game.rules().area() > LARGEST_WRITTEN {
        return;
    }
    check_game(game);
    assert_eq!(SavedGame::from_ron(&saved.to_ron(), &Overrides::default()).as_ref(), Ok(saved));
    _ = (saved.to_sgf(), PositionReader::default().read_link(&saved.link()));
    let mut table = saved.table(0);
    _ = (table.turn(), table.shares(), table.take_back_point());
    game.legal_moves().take(1).for_each(|mv| _ = table.force(mv));
    for command in [Command::TakeBack, Command::Redo, Command::Rematch { rotate: true }] {
        _ = table.apply(command);
    }
}
