//! Lines from a pipe, in any encoding, and what a person types at a terminal.
#![no_main]
#![allow(dead_code)]

#[path = "../../src/cli/terminal/input.rs"]
mod input;
#[path = "../../src/protocol/lines.rs"]
mod lines;

use std::io::{self, Write};
use std::sync::LazyLock;

use inarow::{Config, Game};

/// Its next turn has two stones, so a line may hold two moves.
static CONNECT6: LazyLock<Game> = LazyLock::new(|| {
    Config::preset("connect6").unwrap().game().after("j10".parse().unwrap()).unwrap()
});

fn read_lines(bytes: &[u8]) -> Vec<String> {
    let (reader, mut writer) = io::pipe().unwrap();
    // The longest input that `fuzz/run` allows fits in the pipe's buffer.
    writer.write_all(bytes).unwrap();
    drop(writer);
    let mut lines = lines::Lines::new(reader).unwrap();
    std::iter::from_fn(|| lines.next_line().unwrap()).map(Result::unwrap).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for line in read_lines(bytes) {
        _ = (input::Input::read(&line), input::moves_in(&line, &CONNECT6));
    }
    let text = String::from_utf8_lossy(bytes).replace('\u{feff}', "");
    let with_line_feeds = text.replace("\r\n", "\n").replace('\r', "\n");
    let expected = Vec::from_iter(with_line_feeds.lines().map(str::trim));
    let marked = format!("\u{feff}{text}");
    let utf16 = |order: fn(u16) -> [u8; 2]| Vec::from_iter(marked.encode_utf16().flat_map(order));
    let (little_endian, big_endian) = (utf16(u16::to_le_bytes), utf16(u16::to_be_bytes));
    for encoded in [text.as_bytes(), marked.as_bytes(), &little_endian, &big_endian] {
        assert_eq!(read_lines(encoded), expected);
    }
});
