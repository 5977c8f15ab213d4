use std::any::Any;
use std::mem::size_of;
use std::os::raw::c_void;
use std::panic::{self, AssertUnwindSafe};
use std::{ptr, slice};

use crate::{c_text, check, invalid, owned_text, sys};
use crate::{Agent, Command, Library, Payload, Query, Result, Settings, StateInfo, Symbol, Task, Vec3};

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
    pub fn answer_queries(self, answerer: impl FnMut(&Query) -> f32 + Send + 'static) -> Self {
        Self { answerer: Some(Box::new(answerer)), ..self }
    }
}

unsafe extern "C" fn answer(user: *mut c_void, queries: *const Query, fractions: *mut f32, count: usize) -> i32 {
    let host = &mut *user.cast::<Host>();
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
            host.panic.get_or_insert(payload);
            sys::MST_FAILED
        }
    }
}

/// What a new agent starts with.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spawn<'a> {
    /// It may also name a State. With "", the agent has no Mind.
    pub archetype: &'a str,
    /// The host's own number for it, or 0.
    pub key: u64,
    pub position: Vec3,
    pub route: &'a [Vec3],
}

/// Agents and their time. It may move between threads. In a bulk call, both slices have a row for each agent.
pub struct World {
    raw: *mut sys::mst_world,
    host: *mut Host, // Owned. A Box would claim to be the only way to it, but the library has another.
}

unsafe impl Send for World {}

type Column<Pointer> = unsafe extern "C" fn(*mut sys::mst_world, *const Agent, usize, Pointer, usize) -> i32;
type List<T> = unsafe extern "C" fn(*mut sys::mst_world, *mut T, usize, *mut usize) -> i32;

impl World {
    /// To change fields of: `Settings { seed: 7, ..World::default_settings() }`.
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

    /// Advances by `dt` seconds. If the answerer panics, the tick finishes and then the panic goes on.
    pub fn tick(&mut self, dt: f64) -> Result<()> {
        let status = unsafe { sys::mst_world_tick(self.raw, dt) };
        if let Some(payload) = unsafe { (*self.host).panic.take() } {
            panic::resume_unwind(payload);
        }
        check(status)
    }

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

    pub fn find(&self, key: u64) -> Result<Option<Agent>> {
        let agent = output(|agent| unsafe { sys::mst_world_find(self.raw, key, agent) })?;
        Ok((agent != 0).then_some(agent))
    }

    pub fn set_tags(&mut self, agents: &[Agent], tag: &str, present: bool) -> Result<()> {
        let tag = c_text(tag)?;
        check(unsafe { sys::mst_world_set_tags(self.raw, agents.as_ptr(), agents.len(), tag.as_ptr(), present.into()) })
    }

    pub fn set_positions(&mut self, agents: &[Agent], positions: &[Vec3]) -> Result<()> {
        self.column(sys::mst_world_set_positions, agents, positions.as_ptr(), positions.len())
    }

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
        self.list(sys::mst_world_open_host_tasks, Command::default())
    }

    /// "" for a symbol that the World has not met.
    pub fn text(&self, symbol: Symbol) -> Result<String> {
        let mut text = ptr::null();
        check(unsafe { sys::mst_world_text(self.raw, symbol, &mut text) })?;
        Ok(unsafe { owned_text(text) })
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        self.list(sys::mst_world_save, 0)
    }

    /// Of all that decides what happens next. It can be compared within one release.
    pub fn state_hash(&self) -> Result<u64> {
        output(|hash| unsafe { sys::mst_world_state_hash(self.raw, hash) })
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
        let mut world = Self { raw: ptr::null_mut(), host: Box::into_raw(Box::new(host)) };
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

    /// `Item` is what `call` counts, which is bytes where it takes a `c_void`.
    fn list<Raw, Item: Clone>(&self, call: List<Raw>, blank: Item) -> Result<Vec<Item>> {
        let count = output(|count| unsafe { call(self.raw, ptr::null_mut(), 0, count) })?;
        let mut items = vec![blank; count];
        output(|count| unsafe { call(self.raw, items.as_mut_ptr().cast(), items.len(), count) })?;
        Ok(items)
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

/// What a call writes through its last pointer.
fn output<T: Default>(call: impl FnOnce(*mut T) -> sys::mst_status) -> Result<T> {
    let mut out = T::default();
    check(call(&mut out))?;
    Ok(out)
}
