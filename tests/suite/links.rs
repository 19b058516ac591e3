//! Games' links, and invitations.

use inarow::rooms::Invitation;
use inarow::{
    Command, Config, Control, Level, Move, OpeningRule, PlayerId, PositionReader, SavedGame,
    Swap2Choice,
};

fn read(text: &str) -> Option<SavedGame> {
    PositionReader::default().read_link(text).and_then(Result::ok)
}

/// Between them they have every field that a link can.
fn samples() -> [SavedGame; 2] {
    let seats = r##"(players: 3, clock: "5+3", seats: [(name: "Один \"<i>\"", color: "#102030", control: Remote),
        (control: Human, warnings: true), (control: Level4, style: Raider)])"##;
    let mut crowd = SavedGame::from(Config::from_ron(seats).unwrap()).table(0);
    crowd.set_tag(SavedGame::ID_TAG, "00c0ffee-2");
    crowd.resign(PlayerId::FIRST).and_then(|()| crowd.offer_draw(PlayerId::SECOND)).unwrap();

    let gomoku = Config::preset("gomoku").unwrap().with_opening(Some(OpeningRule::Swap2)).unwrap();
    let mut pair =
        SavedGame::from(gomoku.with_controls([Control::Remote, Control::Human])).table(0);
    ["h8", "h9", "a1"]
        .into_iter()
        .for_each(|mv| _ = pair.play(mv.parse::<Move>().unwrap()).unwrap());
    pair.apply(Command::Choose(PlayerId::SECOND, Swap2Choice::Black)).unwrap();
    pair.resign(PlayerId::SECOND).unwrap();
    [crowd.saved(), pair.saved()]
}

#[test]
fn links_of_the_first_version_open_whole() {
    let links = Vec::from_iter(include_str!("../fixtures/links_v1.txt").lines());
    assert_eq!(samples().map(|it| it.link()), links[..]);
    for (link, saved) in links.into_iter().zip(samples()) {
        assert_eq!(read(link), Some(saved));
    }
}

#[test]
fn a_link_is_found_among_words_and_across_broken_lines() {
    for saved in samples() {
        let link = format!("https://example.org/play/#{}", saved.link());
        let broken =
            Vec::from_iter(link.as_bytes().chunks(60).map(|it| str::from_utf8(it).unwrap()))
                .join("\r\n");
        for text in [
            format!("({link})"),
            format!("Your turn: {link} good luck"),
            format!("<{link}>. Bye"),
            format!("{link}."),
            broken,
        ] {
            assert_eq!(read(&text).as_ref(), Some(&saved), "{text}");
            assert_eq!(&PositionReader::default().read(&text).unwrap(), saved.game());
        }
    }
}

#[test]
fn a_link_that_is_cut_or_mistyped_is_never_another_game() {
    let saved =
        SavedGame::from(Config::default().with_controls([Control::Remote, Level::Easy.into()]));
    let (link, code) = (saved.link(), saved.game().share_code());
    assert!(PositionReader::default().read_link(&code).is_none());
    for at in code.len() + 2..link.len() {
        let typo = format!(
            "{}{}{}",
            &link[..at],
            if &link[at..=at] == "A" { "B" } else { "A" },
            &link[at + 1..]
        );
        assert!(
            [&link[..at], &typo].iter().all(|text| PositionReader::default().read(text).is_err()),
            "{at}"
        );
    }
}

#[test]
fn an_invitation_is_read_as_people_pass_it_on() {
    for (typed, server) in [
        (" Example.org ", Some("https://example.org/")),
        ("192.168.1.20:7464", Some("http://192.168.1.20:7464/")),
        ("[::1]:7464", Some("http://[::1]:7464/")),
        ("HTTP://example.org/play/index.html?x#y", Some("http://example.org/play/")),
        ("ftp://example.org", None),
        ("https://me:secret@example.org", None),
        ("http://ahttp://b/", None),
        ("two words", None),
        ("", None),
    ] {
        assert_eq!(Invitation::server_address(typed).as_deref(), server, "{typed}");
    }
    let invitation = Invitation::new("example.org/play", "5f3a").unwrap();
    for page in ["https://example.org/play/", "https://example.net/?from=mail", "inarow://play/"] {
        let link = invitation.on_page(page);
        for text in [link.clone(), format!("Come ({link}), now"), format!("\"{link}\".")] {
            assert_eq!(Invitation::find(&text).as_ref(), Some(&invitation), "{text}");
        }
    }
    assert_eq!(
        ["https://example.org/#room=", "#room=5f3a", "#room=a&server=  é/"].map(Invitation::find),
        [None, None, None]
    );
}

#[test]
fn a_programs_own_player_is_elsewhere_for_whoever_opens_the_link() {
    let config = Config::default().with_controls([Control::Custom, Control::Human]);
    let opened = read(&SavedGame::from(config).link()).unwrap();
    assert!(opened.config().controls().eq([Control::Remote, Control::Human]));
}
