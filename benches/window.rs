//! What the real window costs with the software renderer, on Linux:
//! `xvfb-run -a -s '-noreset -screen 0 1280x1024x24' cargo bench --bench window`.
//!
//! A frame's cost is the processor time of the window's thread for one input, from the event to
//! the finished picture.

#[path = "../tests/common/window.rs"]
mod window;

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use inarow::{Config, Control, Game, Move, Rules, SavedGame, Seat};
use rand::{RngExt, SeedableRng};
use window::{Window, wait_until, xdotool};
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

const INPUTS: usize = 40;
/// Long enough for one frame to end before the next input.
const GAP: Duration = Duration::from_millis(100);

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let starts = (0..5).map(|_| {
        let start = Instant::now();
        wait_for_picture(&Window::open(folder, ""));
        start.elapsed()
    });
    report("start to first frame", starts);

    // With animation, one move would be many frames.
    fs::create_dir_all(folder.join("inarow")).unwrap();
    fs::write(folder.join("inarow/preferences.ron"), "(animation: false)").unwrap();
    for side in [100, 1000] {
        nearly_full(side).save(folder.join("game.ron")).unwrap();
        let window = Window::open(folder, "game.ron");
        window.wait_for_title("to move");
        wait_for_picture(&window);
        let mouse = |x: usize| format!("mousemove --window {} {x} 400", window.id);
        let frames = |name: &str, view: &str, input: &dyn Fn(usize) -> String| {
            sleep(5 * GAP);
            let times = (0..INPUTS).map(|step| {
                let before = busy_time(&window);
                xdotool(&input(step));
                sleep(GAP);
                busy_time(&window) - before
            });
            report(&format!("{side}×{side}, {view}: {name}"), times);
        };
        let either = |is_first: bool, first: &str, second: &str| {
            if is_first { first } else { second }.to_owned()
        };
        for view in ["close", "whole"] {
            frames("hover", view, &|step| mouse(200 + step % 20 * 23));
            frames("move and undo", view, &|step| either(step % 2 == 0, "click 1", "key u"));
            frames("zoom", view, &|step| {
                either((step / 4 % 2 == 0) == (view == "whole"), "click 4", "click 5")
            });
            xdotool(&either(view == "whole", "click 4", "sleep 0"));
            xdotool(&format!("{} mousedown 1", mouse(400)));
            frames("pan", view, &|step| mouse(420 + step % 2 * 40));
            xdotool("mouseup 1 key z");
        }
        sleep(10 * GAP);
        let before = busy_time(&window);
        sleep(Duration::from_secs(3));
        println!("{side}×{side}: busy for {:?} of 3 s idle", busy_time(&window) - before);
        let status = fs::read_to_string(format!("/proc/{}/status", window.program.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        println!("{side}×{side}: peak memory {}", peak.trim());
    }
}

/// Five people, and every row filled but the top two.
fn nearly_full(side: usize) -> SavedGame {
    let rules = Rules::new(side, side, 12).unwrap().with_players(5).unwrap();
    let (mut game, mut random) = (Game::new(rules), rand::rngs::SmallRng::seed_from_u64(1));
    while game.ply() < side * (side - 2) {
        let cell = game.play(Move::drop(random.random_range(0..side)));
        if cell.is_ok_and(|cell| cell.row() >= side - 2 || game.outcome().is_some()) {
            game.undo();
        }
    }
    let person = |player| Seat::default_for(player).with_control(Control::Human);
    let seated = |config: Config, player| config.with_seat(player, person(player));
    SavedGame::new(rules.player_ids().fold(Config::new(rules), seated), game)
}

fn wait_for_picture(window: &Window) {
    let (connection, _) = x11rb::connect(None).unwrap();
    wait_until("a picture", || {
        let corner =
            connection.get_image(ImageFormat::Z_PIXMAP, window.id.parse().unwrap(), 2, 2, 1, 1, !0);
        corner.unwrap().reply().unwrap().data[..3] != [0; 3]
    });
}

fn busy_time(window: &Window) -> Duration {
    let figures = fs::read_to_string(format!("/proc/{}/schedstat", window.program.id())).unwrap();
    Duration::from_nanos(figures.split(' ').next().unwrap().parse().unwrap())
}

fn report(name: &str, times: impl Iterator<Item = Duration>) {
    let mut times: Vec<_> = times.collect();
    times.sort_unstable();
    println!(
        "{name:40} median {:7.1?}, worst {:7.1?}",
        times[times.len() / 2],
        times[times.len() - 1]
    );
}
