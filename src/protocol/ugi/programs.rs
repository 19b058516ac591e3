//! The processes that a match has started, so that none outlives it.

use std::collections::HashMap;
use std::io;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[cfg(unix)]
use rustix::io::Errno;
#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

/// Clones share the list.
#[derive(Clone, Default)]
pub struct Programs(Arc<Mutex<List>>);

#[derive(Default)]
struct List {
    running: HashMap<u32, Child>,
    is_closed: bool,
    obstacle: Option<Obstacle>,
}

/// Why a match can't go on. A forfeit for either would be unfair.
#[derive(Clone)]
pub enum Obstacle {
    /// What the system has run out of.
    Shortage(String),
    /// Which rule a program has no option for.
    OtherRules(String),
}

/// Ends its program when dropped.
pub(super) struct Running {
    programs: Programs,
    id: u32,
}

impl Programs {
    pub(super) fn start(
        &self,
        command: &[String],
    ) -> io::Result<(Running, ChildStdin, ChildStdout)> {
        let (program, arguments) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // Its own group, so that whatever it starts can be ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        // `CREATE_NEW_PROCESS_GROUP`, or Ctrl+C would reach it first and read as a forfeit.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x200);
        // Held until the program is listed, or `end_all` could miss it.
        let mut list = self.list();
        if list.is_closed {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let mut child = command.spawn()?;
        let (id, pipes) = (child.id(), child.stdin.take().zip(child.stdout.take()));
        list.running.insert(id, child);
        drop(list);
        let running = Running { programs: self.clone(), id };
        let (input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        Ok((running, input, output))
    }

    /// Ends every program, and lets no more start.
    pub fn end_all(&self) {
        let mut list = self.list();
        list.is_closed = true;
        list.running.drain().for_each(|(_, child)| end(child));
    }

    /// Notes a failure to start a program, if it is the system's fault and not the program's.
    pub(super) fn note_failure(&self, error: &io::Error) {
        #[cfg(unix)]
        let lacks_files = matches!(Errno::from_io_error(error), Some(Errno::MFILE | Errno::NFILE));
        #[cfg(not(unix))]
        let lacks_files = false;
        if lacks_files
            || matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory)
        {
            self.note(Obstacle::Shortage(error.to_string()));
        }
    }

    pub(super) fn note(&self, obstacle: Obstacle) {
        self.list().obstacle = Some(obstacle);
    }

    pub fn obstacle(&self) -> Option<Obstacle> {
        self.list().obstacle.clone()
    }

    fn list(&self) -> MutexGuard<'_, List> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = self.programs.list().running.remove(&self.id) {
            end(child);
        }
    }
}

fn end(mut child: Child) {
    // Until the wait below, the group's number is still our child's.
    #[cfg(unix)]
    let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
    let _ = child.kill();
    let _ = child.wait();
}
