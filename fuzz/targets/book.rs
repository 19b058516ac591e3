//! Opening books, and a solve that uses one.
#![no_main]

use inarow::{Book, Limits, Solver};
use inarow_fuzz::check_error;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Book>() {
        Ok(book) if book.rules().area() <= 256 => {
            assert_eq!(book.header().parse::<Book>().unwrap().start(), book.start());
            let start = book.start().clone();
            let limits = Limits::new().with_nodes(20).with_memory(1 << 16).with_book(book);
            _ = Solver::new().solve(&start, &limits);
        }
        Ok(_) => {}
        Err(error) => check_error(error),
    }
});
