//! A World's threads. The library could start its own, but a callback on one of those could not tell which call it
//! belongs to, and so neither read its World nor hand a panic to the right caller.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};
use std::sync::Arc;
use std::thread::{self, JoinHandle, Thread};
use std::{mem, process};

use crate::{Error, Result};

/// As much as the threads of a C++ program have on Linux.
const STACK_BYTES: usize = 8 << 20;
const LOOKS_BEFORE_SLEEP: u32 = 500;

/// One call of `run`, on whose stack it lies.
struct Round<'a> {
    work: &'a (dyn Fn() + Sync),
    caller: Thread,
}

#[derive(Default)]
struct Board {
    /// Only a thread that has taken a turn reads it, and the round lasts until all its turns are finished.
    round: AtomicPtr<()>,
    untaken_turns: AtomicUsize,
    unfinished_turns: AtomicUsize,
    is_stopping: AtomicBool,
}

impl Board {
    fn serve(&self) {
        while !self.is_stopping.load(SeqCst) {
            self.take_turns();
            wait_until(|| self.is_stopping.load(SeqCst) || self.untaken_turns.load(SeqCst) != 0);
        }
    }

    fn take_turns(&self) {
        while self.untaken_turns.fetch_update(SeqCst, SeqCst, |turns| turns.checked_sub(1)).is_ok() {
            let round = unsafe { &*self.round.load(SeqCst).cast::<Round>() };
            (round.work)();
            let caller = round.caller.clone();
            if self.unfinished_turns.fetch_sub(1, SeqCst) == 1 {
                caller.unpark();
            }
        }
    }
}

/// The steps of a tick follow one another sooner than a sleeping thread can be woken, so it stays up for a while.
fn wait_until(is_ready: impl Fn() -> bool) {
    let mut looks = 0;
    while !is_ready() {
        if looks < LOOKS_BEFORE_SLEEP {
            looks += 1;
            thread::yield_now();
        } else {
            thread::park();
        }
    }
}

pub struct Workers {
    board: Arc<Board>,
    threads: Vec<JoinHandle<()>>,
    process: u32,
}

impl Workers {
    pub fn start(count: u32) -> Result<Self> {
        let mut workers = Self { board: Arc::default(), threads: Vec::new(), process: process::id() };
        for _ in 0..count {
            let board = Arc::clone(&workers.board);
            let builder = thread::Builder::new().name("mindstack".into()).stack_size(STACK_BYTES);
            let started = builder.spawn(move || board.serve());
            workers.threads.push(started.map_err(|error| Error::new(format!("cannot start a thread: {error}")))?);
        }
        Ok(workers)
    }

    /// Calls `work` up to `turns` times, on these threads and the caller's, and waits for that. It must not panic.
    pub unsafe fn run(&mut self, turns: u32, work: &(dyn Fn() + Sync)) {
        let turns = (self.threads.len() + 1).min(turns as usize);
        let round = Round { work, caller: thread::current() };
        self.board.round.store(&round as *const Round as *mut (), SeqCst);
        self.board.unfinished_turns.store(turns, SeqCst);
        self.board.untaken_turns.store(turns, SeqCst);
        self.threads.iter().take(turns.saturating_sub(1)).for_each(|worker| worker.thread().unpark());
        self.board.take_turns();
        wait_until(|| self.board.unfinished_turns.load(SeqCst) == 0);
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.board.is_stopping.store(true, SeqCst);
        for worker in self.threads.drain(..) {
            // A forked child has none of the threads, and would wait for ever.
            if process::id() != self.process {
                mem::forget(worker);
                continue;
            }
            worker.thread().unpark();
            let _ = worker.join();
        }
    }
}
