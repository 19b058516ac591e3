//! The rooms on disk: a row of SQLite for each. One thread writes, and commits all that is waiting
//! with one sync of the disk.

use std::error::Error;
use std::fs::{DirBuilder, File, TryLockError};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::{ServerError, log};

const SCHEMA_VERSION: i64 = 1;
const SCHEMA: &str = "CREATE TABLE rooms (name TEXT PRIMARY KEY, room TEXT NOT NULL) STRICT";

/// A room's name and its JSON.
pub(super) type Row = (String, String);

pub(super) struct Database(Sender<Write>);

struct Write {
    name: String,
    /// With none, the room is deleted.
    room: Option<String>,
    done: oneshot::Sender<bool>,
}

impl Database {
    /// With the rooms that it holds, and the thread, which ends once the database is dropped.
    pub fn open(folder: &Path) -> Result<(Self, Vec<Row>, JoinHandle<()>), ServerError> {
        let failed = |error: &dyn Error| ServerError::Data(folder.to_owned(), error.to_string());
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let lock =
            builder.recursive(true).create(folder).and_then(|()| File::create(folder.join("lock")));
        let lock = lock.map_err(|error| failed(&error))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => ServerError::InUse(folder.to_owned()),
            TryLockError::Error(error) => failed(&error),
        })?;
        let (connection, rows) =
            load(&folder.join("rooms.sqlite")).map_err(|error| failed(&*error))?;
        let (sender, writes) = mpsc::channel();
        let writer = thread::Builder::new().spawn(move || {
            serve(connection, &writes);
            drop(lock);
        });
        Ok((Self(sender), rows, writer.map_err(ServerError::Threads)?))
    }

    /// Returns whether it is on disk.
    pub async fn write(&self, name: &str, room: Option<String>) -> bool {
        let (done, result) = oneshot::channel();
        _ = self.0.send(Write { name: name.to_owned(), room, done });
        result.await.unwrap_or(false)
    }
}

fn load(file: &Path) -> Result<(Connection, Vec<Row>), Box<dyn Error>> {
    let connection = Connection::open(file)?;
    let version: i64 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version > SCHEMA_VERSION {
        let newest = SCHEMA_VERSION;
        Err(format!(
            "its rooms are in format {version}, from a newer inarow; this one reads up to format {newest}"
        ))?;
    }
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON",
    )?;
    if version == 0 {
        connection.execute_batch(&format!(
            "BEGIN; {SCHEMA}; PRAGMA user_version = {SCHEMA_VERSION}; COMMIT"
        ))?;
    }
    let rows = (connection.prepare("SELECT name, room FROM rooms")?)
        .query_map([], |row| row.try_into())?
        .collect::<Result<_, _>>()?;
    Ok((connection, rows))
}

fn serve(mut connection: Connection, writes: &Receiver<Write>) {
    let mut was_written = true;
    while let Ok(first) = writes.recv() {
        let batch = Vec::from_iter([first].into_iter().chain(writes.try_iter()));
        let result = commit(&mut connection, &batch);
        match (&result, was_written) {
            (Err(error), true) => log(format_args!("cannot write the rooms: {error}")),
            (Ok(()), false) => log("the rooms can be written again"),
            _ => {}
        }
        was_written = result.is_ok();
        batch.into_iter().for_each(|write| _ = write.done.send(was_written));
    }
}

fn commit(connection: &mut Connection, batch: &[Write]) -> rusqlite::Result<()> {
    let transaction = connection.transaction()?;
    let mut put = transaction
        .prepare("INSERT INTO rooms VALUES (?1, ?2) ON CONFLICT DO UPDATE SET room = ?2")?;
    for Write { name, room, .. } in batch {
        match room {
            Some(room) => put.execute([name, room])?,
            None => transaction.execute("DELETE FROM rooms WHERE name = ?1", [name])?,
        };
    }
    drop(put);
    transaction.commit()
}
