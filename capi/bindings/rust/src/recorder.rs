use std::os::raw::c_char;
use std::path::Path;
use std::ptr;

use crate::ffi::{c_path, c_text, c_texts, defaults, list, output, Status};
use crate::{check, sys, Agent, Result, Vec3, Wall, World};

type MapSetter<Handle> =
    unsafe extern "C" fn(*mut Handle, *const *const c_char, usize, f32, *const Vec3, *const f32, usize) -> Status;

/// A map of up to 2,048 by 2,048 tiles, which the page draws behind the agents. It lies at right angles to the up axis.
#[derive(Clone, Copy, Debug)]
pub struct TileMap<'a> {
    /// The rows of the map, with one byte for each tile. '#' is a wall, and anything else is floor.
    pub rows: &'a [&'a str],
    /// The width of a tile, in the host's units.
    pub tile_size: f32,
    /// The first tile's outer corner.
    pub origin: Vec3,
    /// The light level of each tile from 0 to 1, row by row. It may be empty.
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

/// The options of a [`Recorder`]. An option that you do not set keeps its default.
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

    /// Sets the seconds between samples of poses and alert levels. 0 samples every tick. The default is 0.1.
    pub fn interval(self, interval: f64) -> Self {
        Self { interval: Some(interval), ..self }
    }

    /// Sets the seconds between samples of values, and between samples of a Brain's scores while its choice stays the
    /// same. The default is 0.5.
    pub fn score_interval(self, score_interval: f64) -> Self {
        Self { score_interval: Some(score_interval), ..self }
    }

    /// Limits the recording's size in bytes. At the limit, the oldest quarter is dropped. The minimum is 4,096, and the
    /// default is 64 MiB.
    pub fn max_bytes(self, max_bytes: u64) -> Self {
        Self { max_bytes: Some(max_bytes), ..self }
    }

    /// Sets how many trace records can wait between two samples. The default is 100,000.
    pub fn trace_capacity(self, trace_capacity: u32) -> Self {
        Self { trace_capacity: Some(trace_capacity), ..self }
    }
}

/// Records one World for the replay page. Recording never changes what the World does.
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

    /// Takes a sample. Call it after each tick. Tracing starts with the first call, so also call it once before the
    /// first spawn.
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

    /// Sets the radius of the light that the page draws around each agent with the tag `Lamp`, in the host's units.
    pub fn set_lamp_radius(&mut self, radius: f32) -> Result<()> {
        check(unsafe { sys::mst_recorder_set_lamp_radius(self.0, radius) })
    }

    /// Replaces the walls of the floor at `height` along the up axis. There can be 16 floors, with up to 100,000 walls
    /// each.
    pub fn set_walls(&mut self, walls: &[Wall], height: f32) -> Result<()> {
        check(unsafe { sys::mst_recorder_set_walls(self.0, walls.as_ptr(), walls.len(), height) })
    }

    /// Sets the name that the replay shows for an agent from the next sample on, in place of the agent's label.
    pub fn set_label(&mut self, agent: Agent, label: &str) -> Result<()> {
        check(unsafe { sys::mst_recorder_set_label(self.0, agent, c_text(label)?.as_ptr()) })
    }

    /// Adds your note to the timeline, at the time of the latest sample.
    pub fn add_note(&mut self, text: &str, agent: Option<Agent>) -> Result<()> {
        check(unsafe { sys::mst_recorder_add_note(self.0, c_text(text)?.as_ptr(), agent.unwrap_or(0)) })
    }

    /// Returns how many trace records were overwritten before a sample collected them.
    pub fn lost_records(&self) -> Result<u64> {
        output(|out| unsafe { sys::mst_recorder_get_lost_records(self.0, out) })
    }

    /// Returns the recording so far. You can keep recording afterwards.
    pub fn save(&self) -> Result<Vec<u8>> {
        unsafe { list(0, |out: *mut u8, capacity, size| sys::mst_recorder_save(self.0, out.cast(), capacity, size)) }
    }

    /// Writes the recording to a file, either completely or not at all. The path must be UTF-8.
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
