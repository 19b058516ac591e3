//! Windows in rooms, on a server over loopback.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::*;
use crate::gui::friends::form::{self, Item};
use crate::server::{Server, Settings};

/// A window whose tasks run on threads, since a connection's never ends.
struct Device {
    app: App,
    inbox: (Sender<Message>, Receiver<Message>),
}

impl Device {
    fn new(folder: &TempDir, window: Window) -> Self {
        let window = Window { state_folder: Some(folder.path().to_owned()), ..window };
        let (app, task) = App::new(window, Writer::start());
        let device = Self { app, inbox: mpsc::channel() };
        device.start(task);
        device
    }

    /// Opens a room with friends in the other seats: on a server, or else on the window's own.
    fn host(folder: &TempDir, fields: &str, server: Option<&Server>) -> Self {
        let mut device = Self::new(folder, window(fields));
        device.press([Key::Command('i'), Key::Enter]);
        device.send(Message::Friends(form::Message::Typed(Item::Name, "Host".to_owned())));
        if let Some(server) = server {
            device.send(Message::Friends(form::Message::Typed(
                Item::Server,
                server.address().to_string(),
            )));
        }
        for _twice in 0..2 {
            device.send(Message::Friends(form::Message::Chosen(
                server.map_or(Item::Host, |_| Item::Room),
            )));
        }
        device.hear("Invite friends");
        device.until(|app| app.play.session.config().only_person().is_some());
        device
    }

    fn guest(folder: &TempDir, link: &str, name: &str) -> Self {
        let mut device = Self::new(folder, window("").with_link(link));
        device.hear("Join the game");
        device.send(Message::Friends(form::Message::Typed(Item::Name, name.to_owned())));
        device.press([Key::Enter, Key::Enter]);
        device.until(|app| app.play.session.config().only_person().is_some());
        device
    }

    fn start(&self, task: Task<Message>) {
        let (Some(stream), inbox) = (task::into_stream(task), self.inbox.0.clone()) else { return };
        std::thread::spawn(move || {
            for action in block_on_stream(stream) {
                if let runtime::Action::Output(message) = action {
                    _ = inbox.send(message);
                }
            }
        });
    }

    fn send(&mut self, message: Message) {
        let task = self.app.update(message);
        self.start(task);
    }

    fn press(&mut self, keys: impl IntoIterator<Item = Key>) {
        keys.into_iter().for_each(|key| self.send(pressed(key)));
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&App) -> bool) {
        let end = Instant::now() + Duration::from_secs(60);
        while !holds(&self.app) {
            match self.inbox.1.recv_timeout(end.saturating_duration_since(Instant::now())) {
                Ok(message) => self.send(message),
                Err(_) => panic!("it stays at: {}", self.app.news()),
            }
        }
    }

    #[track_caller]
    fn hear(&mut self, words: &str) {
        self.until(|app| app.news().contains(words));
    }

    /// Waits for its turn, and until the move is shown.
    #[track_caller]
    fn drop_piece(&mut self, column: u8) {
        self.until(|app| app.title().starts_with("● Your turn"));
        let before = ply(&self.app);
        self.press([Key::Digit(column); 2]);
        assert_eq!(ply(&self.app), before, "the server has yet to store it");
        self.until(|app| ply(app) > before);
    }

    fn past_games(&self, folder: &TempDir) -> Vec<String> {
        // That waits for the writes.
        self.app.games.store.newest_first();
        past_games(folder.path())
    }
}

fn folders<const COUNT: usize>() -> [TempDir; COUNT] {
    [(); COUNT].map(|()| tempfile::tempdir().unwrap())
}

fn serve(folder: &TempDir, address: &str) -> Server {
    let mut settings = Settings::new(folder.path());
    settings.absence = Duration::ZERO;
    // A server that has just been dropped may hold its port for a moment.
    let mut tries = (0..500).filter_map(|_| {
        Server::start(address.parse().unwrap(), settings.clone())
            .map_err(|_| std::thread::sleep(Duration::from_millis(10)))
            .ok()
    });
    tries.next().unwrap()
}

#[test]
fn two_friends_play_take_back_review_and_play_again_while_a_third_watches() {
    let [data, mine, theirs, third] = folders();
    let server = serve(&data, "127.0.0.1:0");
    let mut host = Device::host(&mine, "", Some(&server));
    assert!(host.app.news().contains("Guests need the inarow program"));
    let link = host.app.link();
    let mut guest = Device::guest(&theirs, &link, "Guest");
    let mut watcher = Device::new(&third, window("").with_link(&link));
    host.drop_piece(1);
    watcher.hear("Guest to move. You are watching.");
    watcher.press(digits("3"));
    guest.drop_piece(5);
    for key in "haxbv".chars() {
        guest.press([Key::Letter(key)]);
        assert!(guest.app.depth() == 0 && !guest.app.play.shows_scores(), "{key}");
    }
    guest.press(letters("u"));
    host.hear("Guest would like a take-back.");
    host.press([Key::Escape]);
    guest.hear("The offer of a take-back is off.");
    host.until(|app| !app.news().contains("take-back"));
    guest.press(letters("u"));
    host.hear("Guest would like a take-back.");
    host.press(letters("u"));
    host.until(|app| ply(app) == 1);
    for _ in 0..3 {
        guest.drop_piece(2);
        host.drop_piece(1);
    }
    host.hear("You win!");
    guest.hear("Host wins");
    guest.press(letters("v"));
    guest.hear("better");
    host.press(letters("r"));
    guest.press([Key::Letter('v'), Key::Escape]);
    guest.hear("Host would like a rematch.");
    guest.press(letters("r"));
    guest.drop_piece(4);
    host.hear("Guest played column 4");
    assert_eq!(host.app.play.session.count(Outcome::Won(PlayerId::SECOND)), 1);
    host.press([Key::Letter('q'), Key::Enter]);
    for device in [&mut guest, &mut watcher] {
        device.hear("Host resigned");
    }
    assert_eq!(guest.past_games(&theirs), ["4", "1 2 1 2 1 2 1"]);
    assert!(watcher.past_games(&third).is_empty());
    let remembered = std::fs::read_to_string(mine.path().join("rooms.ron")).unwrap();
    assert!(remembered.contains(&format!("server: \"http://{}/\"", server.address())));
}

#[test]
fn a_move_waits_for_the_server_and_a_closed_window_comes_back_to_its_seat() {
    let [data, mine, theirs] = folders();
    let server = serve(&data, "127.0.0.1:0");
    let (mut host, address) =
        (Device::host(&mine, r#"clock: "30+0""#, Some(&server)), server.address().to_string());
    let link = host.app.link();
    let mut guest = Device::guest(&theirs, &link, "Guest");
    host.drop_piece(1);
    guest.hear("Your turn");
    drop(server);
    guest.hear("Reconnecting");
    guest.press(digits("23"));
    let _server = serve(&data, &address);
    host.hear("Guest played column 2");
    guest.until(|app| ply(app) == 2 && app.play.session.table().is_clock_running());
    guest.past_games(&theirs);
    drop(guest);

    let mut guest = Device::new(&theirs, window(""));
    guest.until(|app| shows(app, "Your last game"));
    guest.press(letters("c"));
    host.drop_piece(1);
    guest.drop_piece(2);
    let mut second_window = Device::new(&theirs, window("").with_link(&link));
    host.drop_piece(3);
    second_window.drop_piece(4);
    guest.hear("played column 4");
    guest.past_games(&theirs);
    assert_eq!(second_window.past_games(&theirs), ["1 2 1 2 3 4"]);

    drop((guest, second_window));
    host.drop_piece(5);
    host.hear("Guest has been away");
    host.press([Key::Command('b')]);
    host.hear("You win!");
}

#[test]
fn the_window_hosts_and_hosts_again_when_its_game_is_resumed() {
    let [mine, second, third] = folders();
    let mut host = Device::host(&mine, "players: 3", None);
    let link = host.app.link();
    let mut guests = [Device::guest(&second, &link, ""), Device::guest(&third, &link, "Last")];
    host.drop_piece(1);
    host.past_games(&mine);
    drop(host);
    guests[0].hear("Reconnecting");
    let mut host = Device::new(&mine, window(""));
    host.until(|app| shows(app, "Your last game"));
    host.press(letters("c"));
    guests[0].drop_piece(2);
    guests[1].drop_piece(3);
    host.hear("Last played column 3");
    assert_eq!(host.app.play.session.name(PlayerId::SECOND), "Blue");
}

#[test]
fn a_wrong_address_or_a_lost_room_is_explained_and_the_moves_stay() {
    let [data, other_data, mine, theirs] = folders();
    let server = serve(&data, "127.0.0.1:0");
    let (mut host, address) =
        (Device::host(&mine, "", Some(&server)), server.address().to_string());
    let link = host.app.link();
    Device::guest(&theirs, &link, "Guest");
    host.drop_piece(1);
    drop(server);
    let _other = serve(&other_data, &address);
    host.hear("There is no such room");
    host.press(digits("2"));
    assert_eq!(moves(&host.app), "1 2");

    host.press([Key::Escape, Key::Command('i'), Key::Enter]);
    for (typed, why) in [
        ("two words".to_owned(), "Type a server's address"),
        (format!("{address}/wrong"), "not a server of rooms"),
    ] {
        host.send(Message::Friends(form::Message::Typed(Item::Server, typed)));
        host.press([Key::Enter]);
        host.hear(why);
    }
}

#[test]
fn the_first_format_of_the_remembered_rooms_opens_whole() {
    let [folder] = folders();
    std::fs::write(
        folder.path().join("rooms.ron"),
        include_str!("../../../tests/fixtures/rooms_v1.ron"),
    )
    .unwrap();
    let rooms = start_in(folder.path(), "").games.store.rooms().unwrap();
    let ticket =
        rooms.ticket(&crate::rooms::Invitation::new("192.168.1.20:7464", "5f3a").unwrap()).unwrap();
    assert_eq!(
        [&rooms.name, &rooms.server, &ticket.token],
        ["Один", "https://example.org/", &"a".repeat(32)]
    );
    assert!(ticket.is_hosted);
}
