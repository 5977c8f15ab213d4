use std::mem::size_of;
use std::os::raw::c_void;
use std::ptr::{self, addr_of_mut};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::call::{returns, Call};
use crate::ffi::{defaults, lent_slice, lent_slice_mut, Status};
use crate::workers::Workers;
use crate::{sys, Answer, Query, Result, Settings};

type Answerer<Row> = Option<Box<dyn FnMut(&[Query], &mut [Row]) + Send>>;
type JobSystem = Box<dyn FnMut(u32, &(dyn Fn() + Sync)) + Send>;

/// The options and callbacks with which your game runs a World. They are not part of a save.
pub struct Host {
    threads: u32,
    path_queries: bool,
    query_budget: u32,
    reports_transitions: bool,
    save_limits: Option<Settings>,
    give_fractions: Answerer<f32>,
    give_answers: Answerer<Answer>,
    job_system: Option<JobSystem>,
}

impl Default for Host {
    fn default() -> Self {
        Self {
            threads: 1,
            path_queries: false,
            query_budget: 0,
            reports_transitions: false,
            save_limits: None,
            give_fractions: None,
            give_answers: None,
            job_system: None,
        }
    }
}

impl Host {
    /// Sets how many threads a tick uses, from 1 to 256. The count includes the calling thread.
    pub fn threads(self, threads: u32) -> Self {
        Self { threads, ..self }
    }

    /// Runs the work of [`threads`](Self::threads) on your engine's threads, so that the crate starts none. `run` gets
    /// a count and a function, and should call the function on that many threads at once. Any work that is left when
    /// `run` returns is done afterwards.
    pub fn job_system(self, run: impl FnMut(u32, &(dyn Fn() + Sync)) + Send + 'static) -> Self {
        Self { job_system: Some(Box::new(run)), ..self }
    }

    /// Sets the closure that says how much of a sight or a sound gets through, from 0 to 1. It runs inside `tick`, on
    /// the calling thread. A [`Snapshot`](crate::Snapshot) does not hold the data that the closure reads, so roll that
    /// data back together with the World.
    pub fn answer_queries(self, mut answerer: impl FnMut(&Query) -> f32 + Send + 'static) -> Self {
        let answer_all = move |queries: &[Query], fractions: &mut [f32]| {
            for (query, fraction) in queries.iter().zip(fractions) {
                *fraction = answerer(query);
            }
        };
        Self { give_fractions: Some(Box::new(answer_all)), give_answers: None, ..self }
    }

    /// Sets a closure that answers many queries in one call, and can fill in every field of an answer. It replaces
    /// [`answer_queries`](Self::answer_queries). Each answer starts with a fraction of 1 and zeros in its other fields.
    pub fn give_answers(self, answerer: impl FnMut(&[Query], &mut [Answer]) + Send + 'static) -> Self {
        Self { give_answers: Some(Box::new(answerer)), give_fractions: None, ..self }
    }

    /// Declares that the host also answers queries about paths. Without this, agents assume straight lines.
    pub fn path_queries(self, path_queries: bool) -> Self {
        Self { path_queries, ..self }
    }

    /// Limits the number of queries in one tick. The most urgent are asked first. The default, 0, means no limit.
    pub fn query_budget(self, query_budget: u32) -> Self {
        Self { query_budget, ..self }
    }

    /// Makes the World keep transitions for [`World::drain_transitions`](crate::World::drain_transitions), which you
    /// must then call.
    pub fn reports_transitions(self, reports_transitions: bool) -> Self {
        Self { reports_transitions, ..self }
    }

    /// Refuses a save whose `step_budget`, `max_commands`, `max_events` or `max_neighbor_entries` is higher than in
    /// `limits`. Set this if players share saves. Start from
    /// [`World::default_settings`](crate::World::default_settings).
    pub fn save_limits(self, limits: Settings) -> Self {
        // The library reads as many bytes as `size` says.
        Self { save_limits: Some(Settings { size: size_of::<Settings>() as u32, ..limits }), ..self }
    }

    /// All but `user`, which is to point to this Host. It is valid until the Host moves.
    pub(crate) fn definition(&self) -> Result<sys::mst_host_def> {
        Ok(sys::mst_host_def {
            threads: self.threads,
            parallel_for: Some(run_jobs),
            answer_queries: self.give_fractions.as_ref().map(|_| give_fractions as _),
            give_answers: self.give_answers.as_ref().map(|_| give_answers as _),
            path_queries: self.path_queries.into(),
            query_budget: self.query_budget,
            reports_transitions: self.reports_transitions.into(),
            save_limits: self.save_limits.as_ref().map_or(ptr::null(), |limits| limits),
            ..defaults(sys::mst_host_def_init)?
        })
    }

    /// Call it once the library has accepted the number of threads.
    pub(crate) fn start_threads(&mut self) -> Result<()> {
        if self.threads > 1 && self.job_system.is_none() {
            let mut workers = Workers::start(self.threads - 1)?;
            // The work is the library's jobs, whose callbacks are all shielded.
            self.job_system = Some(Box::new(move |turns, work| unsafe { workers.run(turns, work) }));
        }
        Ok(())
    }
}

unsafe extern "C" fn give_fractions(host: *mut c_void, queries: *const Query, out: *mut f32, count: usize) -> Status {
    answer(&mut *addr_of_mut!((*host.cast::<Host>()).give_fractions), queries, out, count)
}

unsafe extern "C" fn give_answers(host: *mut c_void, queries: *const Query, out: *mut Answer, count: usize) -> Status {
    answer(&mut *addr_of_mut!((*host.cast::<Host>()).give_answers), queries, out, count)
}

unsafe fn answer<Row>(answerer: &mut Answerer<Row>, queries: *const Query, out: *mut Row, count: usize) -> Status {
    Call::with_current(|call| {
        // What it was in the middle of may be broken, so it is left alone until the caller has seen the panic.
        let has_panicked = matches!(call, Some(call) if call.answerer_panicked.load(Relaxed));
        if let (Some(answerer), false) = (answerer, has_panicked) {
            if returns(|| answerer(lent_slice(queries, count), lent_slice_mut(out, count))) {
                return sys::MST_OK;
            }
        }
        if let Some(call) = call {
            call.answerer_panicked.store(true, Relaxed);
        }
        sys::MST_FAILED
    })
}

/// The jobs of one step of a tick. Each is run once, however often and on whatever threads `work` is called.
struct Jobs<'a> {
    job: sys::mst_job_fn,
    data: *mut c_void,
    count: u32,
    taken: AtomicU32,
    call: Option<&'a Call>,
}

// The library lets any thread run a job.
unsafe impl Sync for Jobs<'_> {}

impl Jobs<'_> {
    fn work(&self) {
        let take = || self.taken.fetch_update(Relaxed, Relaxed, |taken| (taken < self.count).then(|| taken + 1));
        Call::within(self.call, || {
            while let (Some(job), Ok(index)) = (self.job, take()) {
                unsafe { job(self.data, index) };
            }
        });
    }
}

unsafe extern "C" fn run_jobs(host: *mut c_void, count: u32, job: sys::mst_job_fn, data: *mut c_void) {
    Call::with_current(|call| {
        let jobs = Jobs { job, data, count, taken: AtomicU32::new(0), call };
        let threads = (*host.cast::<Host>()).threads;
        if let Some(job_system) = &mut *addr_of_mut!((*host.cast::<Host>()).job_system) {
            returns(|| job_system(count.min(threads), &|| jobs.work()));
        }
        jobs.work();
    });
}
