//! What the real window costs with the software renderer, on Linux:
//! `xvfb-run -a -s '-noreset -screen 0 1280x1024x24' cargo bench --bench window`.
//!
//! A frame's cost is the processor time of the window's thread for one input, from the event to
//! the finished picture.

#[path = "../tests/window/driver.rs"]
mod driver;

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use driver::{Window, wait_until, xdotool};
use inarow::{Config, Control, Game, Move, Rules, SavedGame, Seat};
use rand::{RngExt, SeedableRng};
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

const INPUTS: usize = 24;
const PEOPLE: usize = 5;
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
        let cost = |input: &str| {
            let before = busy_time(&window);
            xdotool(input);
            sleep(GAP);
            busy_time(&window) - before
        };
        for (view, wheel) in [("close", ["click 5", "click 4"]), ("whole", ["click 4", "click 5"])]
        {
            let name = |input| format!("{side}×{side}, {view}: {input}");
            sleep(5 * GAP);
            report(&name("hover"), (0..INPUTS).map(|step| cost(&mouse(300 + step % 2 * 100))));
            let moves = (0..INPUTS).map(|step| {
                cost(&mouse(180 + step * 23));
                cost("click 1")
            });
            report(&name("move"), moves);
            xdotool(&format!("key --repeat {INPUTS} u {}", mouse(400)));
            sleep(10 * GAP);
            report(&name("zoom"), (0..INPUTS).map(|step| cost(wheel[step / 3 % 2])));
            xdotool("click --repeat 3 4 mousedown 1");
            sleep(GAP);
            report(&name("pan"), (0..INPUTS).map(|step| cost(&mouse(420 + step % 2 * 40))));
            xdotool("mouseup 1");
            // Each person has a view of their own, so each zooms out.
            for step in 0..PEOPLE {
                cost(&format!("{} click --repeat 40 --delay 10 5", mouse(180 + step * 100)));
                cost("click 1");
            }
            xdotool(&format!("key --repeat {PEOPLE} u"));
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

/// Every row is filled but the top two.
fn nearly_full(side: usize) -> SavedGame {
    let rules = Rules::new(side, side, 12).unwrap().with_players(PEOPLE).unwrap();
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

fn report(name: &str, times: impl IntoIterator<Item = Duration>) {
    let mut times = Vec::from_iter(times);
    times.sort_unstable();
    println!(
        "{name:40} median {:7.1?}, worst {:7.1?}",
        times[times.len() / 2],
        times[times.len() - 1]
    );
}
