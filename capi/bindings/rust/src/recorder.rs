use std::os::raw::c_char;
use std::path::Path;
use std::ptr;

use crate::ffi::{c_path, c_text, c_texts, defaults, list, output, Status};
use crate::{check, sys, Agent, Result, Vec3, Wall, World};

type MapSetter<Handle> =
    unsafe extern "C" fn(*mut Handle, *const *const c_char, usize, f32, *const Vec3, *const f32, usize) -> Status;

/// A backdrop of up to 2,048 by 2,048 tiles, in the plane across the up axis.
#[derive(Clone, Copy, Debug)]
pub struct TileMap<'a> {
    /// A byte for each tile: '#' is a wall, and anything else is floor.
    pub rows: &'a [&'a str],
    /// In the host's units.
    pub tile_size: f32,
    /// The first tile's outer corner.
    pub origin: Vec3,
    /// Empty, or a level from 0 to 1 for each tile, row by row.
    pub light: &'a [f32],
}

impl TileMap<'_> {
    /// `handle` must be alive.
    pub(crate) unsafe fn give<Handle>(&self, set: MapSetter<Handle>, handle: *mut Handle) -> Result<()> {
        let (texts, light) = (c_texts(self.rows.iter().copied())?, self.light);
        let rows = &texts.pointers;
        check(set(handle, rows.as_ptr(), rows.len(), self.tile_size, &self.origin, light.as_ptr(), light.len()))
    }
}

/// The options of a [`Recorder`]. What is not set has the library's default.
#[derive(Clone, Copy, Debug, Default)]
pub struct RecorderOptions<'a> {
    title: &'a str,
    interval: Option<f64>,
    score_interval: Option<f64>,
    max_bytes: Option<u64>,
    trace_capacity: Option<u32>,
}

impl<'a> RecorderOptions<'a> {
    pub fn title(self, title: &'a str) -> Self {
        Self { title, ..self }
    }

    /// Seconds between samples of poses and alert levels, or 0 for every tick; 0.1.
    pub fn interval(self, interval: f64) -> Self {
        Self { interval: Some(interval), ..self }
    }

    /// Seconds between samples of values, and of scores while a choice stands; 0.5.
    pub fn score_interval(self, score_interval: f64) -> Self {
        Self { score_interval: Some(score_interval), ..self }
    }

    /// At least 4,096. Past it the oldest quarter of the recording is dropped; 64 MiB.
    pub fn max_bytes(self, max_bytes: u64) -> Self {
        Self { max_bytes: Some(max_bytes), ..self }
    }

    /// The room for the trace records between two samples; 100,000.
    pub fn trace_capacity(self, trace_capacity: u32) -> Self {
        Self { trace_capacity: Some(trace_capacity), ..self }
    }
}

/// Records one World for the replay page, and changes no result.
pub struct Recorder(*mut sys::mst_recorder);

// Like a World, it is for one thread at a time.
unsafe impl Send for Recorder {}

impl Recorder {
    pub fn new(options: RecorderOptions) -> Result<Self> {
        let (title, mut def) = (c_text(options.title)?, defaults(sys::mst_recorder_def_init)?);
        if !options.title.is_empty() {
            def.title = title.as_ptr();
        }
        def.interval = options.interval.unwrap_or(def.interval);
        def.score_interval = options.score_interval.unwrap_or(def.score_interval);
        def.max_bytes = options.max_bytes.unwrap_or(def.max_bytes);
        def.trace_capacity = options.trace_capacity.unwrap_or(def.trace_capacity);
        let mut recorder = ptr::null_mut();
        check(unsafe { sys::mst_recorder_create(&def, &mut recorder) })?;
        Ok(Self(recorder))
    }

    /// Call it after each tick. It traces every agent from the first call on, so make one before the first spawn too.
    pub fn sample(&mut self, world: &mut World) -> Result<()> {
        world.call(|world| unsafe { sys::mst_recorder_sample(self.0, world) })
    }

    pub fn set_map(&mut self, map: TileMap) -> Result<()> {
        unsafe { map.give(sys::mst_recorder_set_map, self.0) }
    }

    /// Adds a floor of the map's size above the others, at `height` along the up axis. `rows` and `light` are as in
    /// a [`TileMap`].
    pub fn add_floor(&mut self, rows: &[&str], height: f32, light: &[f32]) -> Result<()> {
        let texts = c_texts(rows.iter().copied())?;
        let (rows, count) = (texts.pointers.as_ptr(), rows.len());
        check(unsafe { sys::mst_recorder_add_floor(self.0, rows, count, height, light.as_ptr(), light.len()) })
    }

    /// How far the page draws the light of each agent with the tag `Lamp`, in the host's units.
    pub fn set_lamp_radius(&mut self, radius: f32) -> Result<()> {
        check(unsafe { sys::mst_recorder_set_lamp_radius(self.0, radius) })
    }

    /// The walls of the floor at `height` along the up axis, which replace its earlier ones. There can be 16 floors,
    /// with up to 100,000 walls each.
    pub fn set_walls(&mut self, walls: &[Wall], height: f32) -> Result<()> {
        check(unsafe { sys::mst_recorder_set_walls(self.0, walls.as_ptr(), walls.len(), height) })
    }

    /// The name that the replay shows from the next sample, in place of the agent's own label.
    pub fn set_label(&mut self, agent: Agent, label: &str) -> Result<()> {
        check(unsafe { sys::mst_recorder_set_label(self.0, agent, c_text(label)?.as_ptr()) })
    }

    /// A line of the host's own on the timeline, at the time of the latest sample.
    pub fn add_note(&mut self, text: &str, agent: Option<Agent>) -> Result<()> {
        check(unsafe { sys::mst_recorder_add_note(self.0, c_text(text)?.as_ptr(), agent.unwrap_or(0)) })
    }

    /// Trace records that were overwritten before a sample took them.
    pub fn lost_records(&self) -> Result<u64> {
        output(|out| unsafe { sys::mst_recorder_get_lost_records(self.0, out) })
    }

    /// The recording so far. Recording may go on.
    pub fn save(&self) -> Result<Vec<u8>> {
        unsafe { list(0, |out: *mut u8, capacity, size| sys::mst_recorder_save(self.0, out.cast(), capacity, size)) }
    }

    /// It is written whole or not at all. The path must be UTF-8.
    pub fn save_file(&self, path: impl AsRef<Path>) -> Result<()> {
        check(unsafe { sys::mst_recorder_save_file(self.0, c_path(path.as_ref())?.as_ptr()) })
    }

    pub fn as_ptr(&self) -> *mut sys::mst_recorder {
        self.0
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        unsafe { sys::mst_recorder_destroy(self.0) };
    }
}
