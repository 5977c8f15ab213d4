use std::any::Any;
use std::cell::Cell;
use std::mem::size_of;
use std::os::raw::{c_char, c_void};
use std::panic::{self, AssertUnwindSafe};
use std::{ptr, slice};

use crate::{c_text, check, invalid, owned_text, sys};
use crate::{Agent, Command, Library, Payload, Query, Result, Settings, Snapshot, StateInfo, Symbol, Task, Vec3};

type Answerer = Box<dyn FnMut(&Query) -> f32 + Send>;

/// How a World is run. None of it is saved.
pub struct Host {
    threads: u32,
    answerer: Option<Answerer>,
    panic: Option<Box<dyn Any + Send>>,
}

impl Default for Host {
    fn default() -> Self {
        Self { threads: 1, answerer: None, panic: None }
    }
}

impl Host {
    /// From 1 to 256, counting the caller's.
    pub fn threads(self, threads: u32) -> Self {
        Self { threads, ..self }
    }

    /// Says how much of a sight or a sound gets through, from 0 to 1. It runs inside `tick`, on its thread.
    /// What it reads is not in a [`Snapshot`]: roll that back with the World.
    pub fn answer_queries(self, answerer: impl FnMut(&Query) -> f32 + Send + 'static) -> Self {
        Self { answerer: Some(Box::new(answerer)), ..self }
    }
}

unsafe extern "C" fn answer(user: *mut c_void, queries: *const Query, fractions: *mut f32, count: usize) -> i32 {
    let host = &mut *user.cast::<Host>();
    // A second payload would be dropped here, where a panic in its `drop` could not be caught.
    if host.panic.is_some() {
        return sys::MST_FAILED;
    }
    let answer_all = AssertUnwindSafe(|| {
        if let (Some(answerer), 1..) = (&mut host.answerer, count) {
            let fractions = slice::from_raw_parts_mut(fractions, count);
            for (query, fraction) in slice::from_raw_parts(queries, count).iter().zip(fractions) {
                *fraction = answerer(query);
            }
        }
    });
    // A panic must not unwind through native frames.
    match panic::catch_unwind(answer_all) {
        Ok(()) => sys::MST_OK,
        Err(payload) => {
            host.panic = Some(payload);
            sys::MST_FAILED
        }
    }
}

/// What a new agent starts with: `Spawn::new("guard").key(12).position(post)`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spawn<'a> {
    archetype: &'a str,
    key: u64,
    position: Vec3,
    route: &'a [Vec3],
}

impl<'a> Spawn<'a> {
    /// `archetype` may also name a State. With "", as by default, the agent has no Mind.
    pub fn new(archetype: &'a str) -> Self {
        Self { archetype, ..Self::default() }
    }

    /// The host's own number for it, or 0. No two live agents share one. It seeds the random stream.
    pub fn key(self, key: u64) -> Self {
        Self { key, ..self }
    }

    /// By default the origin.
    pub fn position(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    /// Up to 1,024 points, for its States to patrol.
    pub fn route(self, route: &'a [Vec3]) -> Self {
        Self { route, ..self }
    }
}

/// Agents and their time. It may move between threads. In a bulk call, both slices have a row for each agent.
pub struct World {
    raw: *mut sys::mst_world,
    host: *mut Host, // Owned. A Box would claim to be the only way to it, but the library has another.
    save_size: Cell<usize>, // Of the latest save.
}

unsafe impl Send for World {}

type Column<Pointer> = unsafe extern "C" fn(*mut sys::mst_world, *const Agent, usize, Pointer, usize) -> i32;

impl World {
    /// To change fields of: `Settings { seed: 7, ..World::default_settings() }`. Later releases may add fields.
    /// `Settings::default()` is all zeros, and is refused.
    pub fn default_settings() -> Settings {
        let mut settings = Settings::default();
        check(unsafe { sys::mst_settings_def_init(&mut settings, size_of::<Settings>()) }).expect("a valid size");
        settings
    }

    /// Links the library, and reports every name that is unknown.
    pub fn new(library: &Library, settings: Settings, host: Host) -> Result<Self> {
        if settings.size as usize != size_of::<Settings>() {
            return Err(invalid("settings must come from World::default_settings()".into()));
        }
        Self::open(host, |def, out| unsafe { sys::mst_world_create(library.as_ptr(), &settings, def, out) })
    }

    /// From what `save` returned. Its agents keep their ids.
    pub fn from_save(library: &Library, save: &[u8], host: Host) -> Result<Self> {
        Self::open(host, |def, out| unsafe {
            sys::mst_world_create_from_save(library.as_ptr(), save.as_ptr().cast(), save.len(), def, out)
        })
    }

    /// Advances by `dt` seconds. If the answerer panics, the tick finishes without it, and then the panic goes on.
    pub fn tick(&mut self, dt: f64) -> Result<()> {
        let status = unsafe { sys::mst_world_tick(self.raw, dt) };
        if let Some(payload) = unsafe { (*self.host).panic.take() } {
            panic::resume_unwind(payload);
        }
        check(status)
    }

    /// Its first State is entered at once.
    pub fn spawn(&mut self, spawn: Spawn) -> Result<Agent> {
        let archetype = c_text(spawn.archetype)?;
        let mut def = sys::mst_spawn_def::default();
        check(unsafe { sys::mst_spawn_def_init(&mut def, size_of::<sys::mst_spawn_def>()) })?;
        def.keys = &spawn.key;
        def.positions = &spawn.position;
        def.route = spawn.route.as_ptr();
        def.route_count = spawn.route.len().try_into().unwrap_or(u32::MAX);
        output(|agent| unsafe { sys::mst_world_spawn(self.raw, archetype.as_ptr(), &def, agent, 1) })
    }

    pub fn remove(&mut self, agents: &[Agent]) -> Result<()> {
        check(unsafe { sys::mst_world_remove(self.raw, agents.as_ptr(), agents.len()) })
    }

    /// The agent with that key.
    pub fn find(&self, key: u64) -> Result<Option<Agent>> {
        let agent = output(|agent| unsafe { sys::mst_world_find(self.raw, key, agent) })?;
        Ok((agent != 0).then_some(agent))
    }

    /// What events, replays and the debugger call the agent: up to 1,024 bytes, or "" for none.
    pub fn set_label(&mut self, agent: Agent, label: &str) -> Result<()> {
        check(unsafe { sys::mst_world_set_label(self.raw, agent, c_text(label)?.as_ptr()) })
    }

    pub fn label(&self, agent: Agent) -> Result<String> {
        written_text(|out, capacity, size| unsafe { sys::mst_world_get_label(self.raw, agent, out, capacity, size) })
    }

    pub fn set_tags(&mut self, agents: &[Agent], tag: &str, present: bool) -> Result<()> {
        let tag = c_text(tag)?;
        check(unsafe { sys::mst_world_set_tags(self.raw, agents.as_ptr(), agents.len(), tag.as_ptr(), present.into()) })
    }

    pub fn set_positions(&mut self, agents: &[Agent], positions: &[Vec3]) -> Result<()> {
        self.column(sys::mst_world_set_positions, agents, positions.as_ptr(), positions.len())
    }

    /// Of any length but 0.
    pub fn set_facings(&mut self, agents: &[Agent], facings: &[Vec3]) -> Result<()> {
        self.column(sys::mst_world_set_facings, agents, facings.as_ptr(), facings.len())
    }

    pub fn positions(&self, agents: &[Agent], out: &mut [Vec3]) -> Result<()> {
        self.column(sys::mst_world_get_positions, agents, out.as_mut_ptr(), out.len())
    }

    /// Each agent's top State.
    pub fn top_states(&self, agents: &[Agent], out: &mut [StateInfo]) -> Result<()> {
        self.column(sys::mst_world_get_top_states, agents, out.as_mut_ptr(), out.len())
    }

    /// To their inboxes.
    pub fn post(&mut self, agents: &[Agent], message: &str, payload: Payload) -> Result<()> {
        let message = c_text(message)?;
        let name = output(|name| unsafe { sys::mst_world_symbol(self.raw, message.as_ptr(), name) })?;
        let row = sys::mst_message { name, payload };
        check(unsafe { sys::mst_world_post(self.raw, agents.as_ptr(), agents.len(), &row, 1) })
    }

    /// A noise of `loudness` decibels, heard in the next tick.
    pub fn make_sound(&mut self, position: Vec3, loudness: f32, source: Option<Agent>) -> Result<()> {
        check(unsafe { sys::mst_world_make_sound(self.raw, &position, loudness, source.unwrap_or(0), ptr::null(), 0) })
    }

    /// Replaces `rows` with all that are waiting. Keep the vector, and a warm call allocates nothing.
    pub fn drain_commands(&mut self, rows: &mut Vec<Command>) -> Result<()> {
        let size = std::mem::size_of::<sys::mst_world_info>();
        let waiting = output(|info| unsafe { sys::mst_world_get_info(self.raw, info, size) })?.waiting_commands;
        rows.resize(waiting as usize, Command::default());
        if !rows.is_empty() {
            output(|count| unsafe { sys::mst_world_drain_commands(self.raw, rows.as_mut_ptr(), rows.len(), count) })?;
        }
        Ok(())
    }

    /// Takes the oldest fault or other event, as a line for a log.
    pub fn next_event(&mut self) -> Result<Option<String>> {
        let mut event = sys::mst_event::default();
        let count = output(|count| unsafe { sys::mst_world_drain_events(self.raw, &mut event, 1, count) })?;
        Ok((count == 1).then(|| unsafe { owned_text(event.text) }))
    }

    /// Reports how a host task ended. A late report is ignored.
    pub fn finish_task(&mut self, task: Task, succeeded: bool) -> Result<()> {
        let outcome = if succeeded { sys::MST_OUTCOME_SUCCEEDED } else { sys::MST_OUTCOME_FAILED };
        check(unsafe { sys::mst_world_finish_task(self.raw, task, outcome) })
    }

    /// The rows with which to restart the host tasks that are under way, after a load.
    pub fn open_host_tasks(&self) -> Result<Vec<Command>> {
        list(0, |out, capacity, count| unsafe { sys::mst_world_open_host_tasks(self.raw, out, capacity, count) })
    }

    /// "" for a symbol that the World has not met.
    pub fn text(&self, symbol: Symbol) -> Result<String> {
        let mut text = ptr::null();
        check(unsafe { sys::mst_world_text(self.raw, symbol, &mut text) })?;
        Ok(unsafe { owned_text(text) })
    }

    /// For [`World::from_save`].
    pub fn save(&self) -> Result<Vec<u8>> {
        // Asking for the size costs as much as saving, so it is guessed from the latest save.
        let guess = self.save_size.get() + self.save_size.get() / 4;
        let save = list(guess, |out: *mut u8, capacity, size| unsafe {
            sys::mst_world_save(self.raw, out.cast(), capacity, size)
        })?;
        self.save_size.set(save.len());
        Ok(save)
    }

    /// Replaces what `into` holds with this moment, undrained rows and events included.
    pub fn snapshot(&self, into: &mut Snapshot) -> Result<()> {
        check(unsafe { sys::mst_world_snapshot(self.raw, into.as_ptr()) })
    }

    /// Goes back to a snapshot of this World. Agent and task ids given out since then will be given out again.
    pub fn restore(&mut self, from: &Snapshot) -> Result<()> {
        check(unsafe { sys::mst_world_restore(self.raw, from.as_ptr()) })
    }

    /// Of all that decides what happens next. It can be compared within one release.
    pub fn state_hash(&self) -> Result<u64> {
        output(|hash| unsafe { sys::mst_world_state_hash(self.raw, hash) })
    }

    /// The first agent and field in which the Worlds differ, in words; `None` if their hashes are equal.
    pub fn first_difference(&self, other: &World) -> Result<Option<String>> {
        let text = written_text(|out, capacity, size| unsafe {
            sys::mst_world_first_difference(self.raw, other.raw, out, capacity, size)
        })?;
        Ok((!text.is_empty()).then_some(text))
    }

    pub fn as_ptr(&self) -> *mut sys::mst_world {
        self.raw
    }

    fn open(host: Host, create: impl FnOnce(&sys::mst_host_def, &mut *mut sys::mst_world) -> i32) -> Result<Self> {
        let mut def = sys::mst_host_def::default();
        check(unsafe { sys::mst_host_def_init(&mut def, size_of::<sys::mst_host_def>()) })?;
        def.threads = host.threads;
        if host.answerer.is_some() {
            def.answer_queries = Some(answer);
        }
        let mut world = Self { raw: ptr::null_mut(), host: Box::into_raw(Box::new(host)), save_size: Cell::new(0) };
        def.user = world.host.cast();
        check(create(&def, &mut world.raw))?;
        Ok(world)
    }

    fn column<Pointer>(&self, call: Column<Pointer>, agents: &[Agent], rows: Pointer, row_count: usize) -> Result<()> {
        if row_count != agents.len() {
            return Err(invalid(format!("there are {} agents, but {row_count} rows", agents.len())));
        }
        check(unsafe { call(self.raw, agents.as_ptr(), agents.len(), rows, 0) })
    }
}

impl Drop for World {
    fn drop(&mut self) {
        unsafe {
            sys::mst_world_destroy(self.raw);
            drop(Box::from_raw(self.host));
        }
    }
}

/// What a call gives through `out, capacity, count`. It is made again only if there are more items than `guess`.
fn list<T: Clone + Default>(
    guess: usize,
    call: impl Fn(*mut T, usize, *mut usize) -> sys::mst_status,
) -> Result<Vec<T>> {
    let mut count = guess;
    loop {
        let mut items = vec![T::default(); count];
        let out = if items.is_empty() { ptr::null_mut() } else { items.as_mut_ptr() };
        let status = call(out, items.len(), &mut count);
        if count <= items.len() || !matches!(status, sys::MST_OK | sys::MST_SHORT_BUFFER) {
            items.truncate(count);
            return check(status).map(|()| items);
        }
    }
}

/// The text that a call gives through `out, capacity, size`.
fn written_text(call: impl Fn(*mut c_char, usize, *mut usize) -> sys::mst_status) -> Result<String> {
    let mut text = list(1024, |out: *mut u8, capacity, size| call(out.cast(), capacity, size))?;
    text.pop(); // The NUL.
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// What a call writes through its last pointer.
pub(crate) fn output<T: Default>(call: impl FnOnce(*mut T) -> sys::mst_status) -> Result<T> {
    let mut out = T::default();
    check(call(&mut out))?;
    Ok(out)
}
