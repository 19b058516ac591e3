//! Saving: no game and no file is lost, whatever else uses the folder.

use std::fs::{self, File};
use std::path::Path;

use crate::common::*;
use inarow::{Config, Overrides, SavedGame};

fn saved(moves: &str) -> SavedGame {
    SavedGame::new(Config::default(), game(gravity(9, 9, 9, 2), moves))
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

fn moves_in(path: impl AsRef<Path>) -> String {
    SavedGame::load(path, &Overrides::default()).unwrap().game().notation()
}

/// The moves in every file, sorted.
fn games(folder: &Path) -> Vec<String> {
    let mut games: Vec<_> = names(folder).iter().map(|name| moves_in(folder.join(name))).collect();
    games.sort();
    games
}

#[test]
fn saving_loses_no_other_file_or_game() {
    let folder = tempfile::tempdir().unwrap();
    let (path, saved) = (folder.path().join("game.ron"), saved("123"));
    for _ in 0..2 {
        assert_eq!(saved.prepare_to_save(&path), Ok(None));
        saved.save(&path).unwrap();
        assert_eq!(SavedGame::load(&path, &Overrides::default()).unwrap(), saved);
    }
    assert_eq!(names(folder.path()), ["game.ron"]);
    let backup = SavedGame::default().prepare_to_save(&path).unwrap().unwrap();
    assert_eq!(SavedGame::load(backup, &Overrides::default()).unwrap(), saved);
    fs::write(&path, "(width: 7) // my notes").unwrap();
    assert!(saved.prepare_to_save(&path).is_err() && saved.keep(&path, None).is_err());
    let error = saved.prepare_to_save(folder.path().join("no/such.ron")).unwrap_err();
    assert!(error.to_string().contains("such.ron"));
}

#[test]
fn the_same_moves_from_another_start_are_another_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    let obstacles = SavedGame::preset("obstacles", &Overrides::default()).unwrap();
    let plain = Config::new(obstacles.game().rules());
    obstacles.keep(&path, None).unwrap();
    let copy = SavedGame::new(plain.clone(), plain.game()).prepare_to_save(&path).unwrap();
    assert_eq!(SavedGame::load(copy.unwrap(), &Overrides::default()), Ok(obstacles));
}

#[test]
fn a_record_is_never_replaced_by_a_saved_game() {
    let (folder, record) = (tempfile::tempdir().unwrap(), "(;GM[4];B[hh])");
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut paths = ["old.SGF", "new.psq"].map(|name| folder.path().join(name)).to_vec();
    fs::write(&paths[0], record).unwrap();
    #[cfg(unix)]
    {
        paths.push(folder.path().join("link.ron"));
        std::os::unix::fs::symlink(&paths[0], &paths[2]).unwrap();
    }
    let saved = SavedGame::load(&paths[0], &Overrides::default()).unwrap();
    for path in &paths {
        assert!(saved.save(path).unwrap_err().to_string().contains("ends in .ron"));
        assert!(saved.prepare_to_save(path).is_err() && saved.keep(path, None).is_err());
    }
    assert!(fs::read_to_string(&paths[0]).unwrap() == record && !paths[1].exists());
}

#[test]
fn games_kept_in_one_file_by_turns_end_in_one_file_each() {
    for lines in [["1234", "5678"], ["1234", "1256"], ["1234", "1235"]] {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut earlier) = (folder.path().join("game.ron"), [None, None]);
        for ply in 1..=4 {
            for (line, earlier) in lines.iter().zip(&mut earlier) {
                let now = saved(&line[..ply]);
                let place = now.keep(&path, earlier.as_ref()).unwrap();
                assert_eq!(moves_in(place), now.game().notation());
                *earlier = Some(now);
            }
        }
        assert_eq!(games(folder.path()), lines.map(|line| saved(line).game().notation()));
    }
}

#[test]
fn games_kept_in_one_file_at_the_same_moment_all_survive() {
    let lines = ["11223344", "22334455", "33445566", "44556677"];
    let (folder, together) = (tempfile::tempdir().unwrap(), std::sync::Barrier::new(lines.len()));
    std::thread::scope(|scope| {
        for line in &lines {
            scope.spawn(|| {
                together.wait();
                let mut earlier = None;
                for now in (1..=line.len()).map(|ply| saved(&line[..ply])) {
                    now.keep(folder.path().join("game.ron"), earlier.as_ref()).unwrap();
                    earlier = Some(now);
                }
            });
        }
    });
    assert_eq!(games(folder.path()), lines.map(|line| saved(line).game().notation()));
}

#[test]
fn a_save_waits_for_the_lock_file_and_then_removes_it() {
    let folder = tempfile::tempdir().unwrap();
    let held = File::create(folder.path().join(".inarow.lock")).unwrap();
    held.lock().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| saved("1").keep(folder.path().join("game.ron"), None).unwrap());
        std::thread::sleep(std::time::Duration::from_millis(200));
        assert_eq!(names(folder.path()), [".inarow.lock"]);
        drop(held);
    });
    assert_eq!(names(folder.path()), ["game.ron"]);
}

#[test]
#[cfg(unix)]
fn a_dangling_link_gets_its_target_and_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("games")).unwrap();
    for (link, target) in [
        ("game.ron", "games/latest.ron"),
        ("games/latest.ron", "first.ron"),
        ("circle.ron", "circle.ron"),
        ("lost.ron", "no/such.ron"),
        ("folder.ron", "new/"),
        ("record.ron", "new.sgf"),
    ] {
        std::os::unix::fs::symlink(target, path(link)).unwrap();
    }
    saved("1").keep(path("game.ron"), None).unwrap();
    assert_eq!(moves_in(path("games/first.ron")), "1");
    assert!(path("game.ron").is_symlink() && path("games/latest.ron").is_symlink());
    for link in ["circle.ron", "lost.ron", "folder.ron", "record.ron"].map(path) {
        assert!(saved("1").keep(&link, None).is_err() && link.is_symlink() && !link.exists());
    }
}

#[test]
fn a_kept_game_may_go_back_but_never_replaces_what_a_person_wrote() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    saved("123").keep(&path, None).unwrap();
    assert_eq!(saved("12").keep(&path, Some(&saved("123"))), Ok(path.clone()));
    fs::write(&path, "my notes").unwrap();
    let place = saved("124").keep(&path, Some(&saved("12"))).unwrap();
    assert_eq!(
        (moves_in(place), fs::read_to_string(path).unwrap()),
        ("1 2 4".into(), "my notes".into())
    );
}

#[test]
fn only_the_drafts_of_ended_programs_are_cleared() {
    let folder = tempfile::tempdir().unwrap();
    let live = ".inarow-000000000000.draft";
    let others = [".inarow-my-own-notes.draft", ".inarow-notes.draft", ".inarowconfig"];
    for name in others.iter().chain(&[".inarow-aB3aB3aB3aB3.draft"]) {
        fs::write(folder.path().join(name), "(").unwrap();
    }
    let held = File::create(folder.path().join(live)).unwrap();
    held.lock().unwrap();
    saved("1").save(folder.path().join("game.ron")).unwrap();
    assert_eq!(names(folder.path()), [&[live][..], &others, &["game.ron"]].concat());
}

#[cfg(feature = "cli")]
mod terminal {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Child, ChildStdout, Command, Stdio};

    use super::program::PROGRAM;
    use super::*;

    const PEOPLE: [&str; 5] = ["--terminal", "--seats", "human,human", "--save", "game.ron"];

    struct Sitting(Child, BufReader<ChildStdout>);

    impl Sitting {
        fn start(command: &mut Command, folder: &Path) -> Self {
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            let mut child = command.current_dir(folder).spawn().unwrap();
            let out = BufReader::new(child.stdout.take().unwrap());
            let mut sitting = Self(child, out);
            sitting.await_prompt();
            sitting
        }

        /// Returns once the move has been saved.
        fn play(&mut self, column: u8) {
            writeln!(self.0.stdin.as_ref().unwrap(), "{column}").unwrap();
            self.await_prompt();
        }

        fn await_prompt(&mut self) {
            assert!((&mut self.1).lines().any(|line| line.unwrap().contains("to move.")));
        }

        /// The exit code and the errors.
        fn quit(self) -> (Option<i32>, String) {
            let output = self.0.wait_with_output().unwrap();
            (output.status.code(), String::from_utf8(output.stderr).unwrap())
        }
    }

    /// Writing a file's first byte fails, or ends the program with the signal's default action.
    #[cfg(unix)]
    fn without_room(signal_action: &str) -> Command {
        let script = format!("trap {signal_action} XFSZ; ulimit -c 0; ulimit -f 0; exec \"$@\"");
        let mut command = Command::new("sh");
        command.args(["-c", &script, "sh", PROGRAM]).args(PEOPLE);
        command
    }

    #[test]
    fn a_folders_name_is_refused_before_the_game_begins() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["x.ron/", "x.ron/.", ".."] {
            let path = format!("{}/{name}", folder.path().display());
            let run = program::run_with(["--terminal", "--save", &path], "3\n");
            assert!(run.code == Some(1) && run.err.contains("name of a folder"), "{}", run.err);
            assert!(run.out.is_empty() && names(folder.path()).is_empty());
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    #[ignore = "needs strace"]
    fn the_folder_is_synced_after_the_rename() {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new("strace");
        command.args(["-y", "-e", "trace=fsync,/^rename", PROGRAM]).args(PEOPLE);
        let mut sitting = Sitting::start(&mut command, folder.path());
        sitting.play(3);
        let calls = sitting.quit().1;
        let next = calls.lines().skip_while(|call| !call.starts_with("rename")).nth(1).unwrap();
        let synced = format!("<{}>)", folder.path().canonicalize().unwrap().display());
        assert!(next.starts_with("fsync(") && next.contains(&synced), "{calls}");
    }

    #[test]
    fn two_programs_with_one_file_keep_both_games() {
        let folder = tempfile::tempdir().unwrap();
        let [mut first, mut second] =
            [(); 2].map(|()| Sitting::start(Command::new(PROGRAM).args(PEOPLE), folder.path()));
        for column in 1..=3 {
            first.play(column);
            second.play(column + 3);
        }
        let (code, errors) = first.quit();
        assert!(code == Some(0) && errors.matches("kept as game.1.ron").count() == 1, "{errors}");
        assert_eq!(second.quit(), (Some(0), String::new()));
        assert_eq!(games(folder.path()), ["1 2 3", "4 5 6"]);
    }

    #[test]
    #[cfg(unix)]
    fn a_full_disk_is_a_failure_that_hands_over_the_game() {
        let folder = tempfile::tempdir().unwrap();
        let mut sitting = Sitting::start(&mut without_room("''"), folder.path());
        [3, 4].into_iter().for_each(|column| sitting.play(column));
        let (code, errors) = sitting.quit();
        assert!(code == Some(1) && errors.contains("error: game.ron: cannot save"), "{errors}");
        let text = errors.split_once("put this in a file:").unwrap().1;
        let game = SavedGame::from_ron(text, &Overrides::default()).unwrap().into_parts().1;
        assert_eq!((game.notation(), names(folder.path())), ("3 4".into(), vec![]));
    }

    #[test]
    fn a_failure_that_has_passed_by_the_end_costs_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let mut sitting = Sitting::start(Command::new(PROGRAM).args(PEOPLE), folder.path());
        fs::create_dir(folder.path().join("game.ron")).unwrap();
        sitting.play(3);
        fs::remove_dir(folder.path().join("game.ron")).unwrap();
        let (code, errors) = sitting.quit();
        assert!(code == Some(0) && errors.contains("cannot save"), "{errors}");
        assert_eq!(games(folder.path()), ["3"]);
    }

    #[test]
    #[cfg(unix)]
    fn the_draft_and_the_lock_file_of_a_killed_program_are_cleared_by_the_next() {
        let folder = tempfile::tempdir().unwrap();
        let killed = Sitting::start(&mut without_room("-"), folder.path());
        writeln!(killed.0.stdin.as_ref().unwrap(), "3").unwrap();
        assert_eq!((killed.quit().0, names(folder.path()).len()), (None, 2));

        let mut next = Sitting::start(Command::new(PROGRAM).args(PEOPLE), folder.path());
        next.play(4);
        assert_eq!((next.quit().0, names(folder.path())), (Some(0), vec!["game.ron".into()]));
    }
}
