//! A host of many games, as a chat bot or a server is: one thread has all the tables, and two
//! workers have the engines. `cargo run --release --example many_tables -- 1000 10` plays the first
//! ten moves at a thousand tables.

use std::error::Error;
use std::sync::{Mutex, mpsc};
use std::thread;

use inarow::{BoardPicture, Command, Config, Engines, Event, Level, Thought, Turn};

const WORKERS: usize = 2;

fn main() -> Result<(), Box<dyn Error>> {
    let number = |index| std::env::args().nth(index).map(|text| text.parse::<usize>()).transpose();
    let (count, plies) = (number(1)?.unwrap_or(100), number(2)?.unwrap_or(usize::MAX));
    let config = Config::default().with_controls([Level::Level6.into(), Level::Hard.into()]);
    let mut tables = Vec::from_iter((0..count).map(|_| config.table(config.game(), 0)));

    let (orders, queue) = mpsc::channel::<(usize, Thought)>();
    let (answers, replies) = mpsc::channel();
    let queue = Mutex::new(queue);
    thread::scope(|scope| {
        for _ in 0..WORKERS {
            let (queue, answers) = (&queue, answers.clone());
            scope.spawn(move || {
                let mut engines = Engines::new();
                let next = || queue.lock().ok()?.recv().ok();
                while let Some((id, thought)) = next() {
                    _ = answers.send((id, thought.think_with(&mut engines)));
                }
            });
        }

        // Returns how many thoughts it has ordered. The workers end when it is dropped.
        let order = move |id, table: &inarow::Table| match table.turn() {
            Turn::Computer(thought) if table.game().ply() < plies => {
                usize::from(orders.send((id, thought)).is_ok())
            }
            _ => 0,
        };
        let mut pending: usize =
            tables.iter().enumerate().map(|(id, table)| order(id, table)).sum();
        while pending > 0 {
            // With clocks, wait no longer than the earliest `Table::deadline`, and then send `Command::Tick`.
            let (id, reply) = replies.recv()?;
            pending -= 1;
            for event in tables[id].apply(Command::Accept(reply))? {
                match event {
                    Event::ToMove(_) => pending += order(id, &tables[id]),
                    Event::Ended(outcome) => println!("Table {id}: {outcome}"),
                    _ => {}
                }
            }
        }
        Ok::<_, Box<dyn Error>>(())
    })?;

    if let Some(table) = tables.last() {
        println!("{}", BoardPicture::new(table.game()).emoji());
    }
    Ok(())
}
