//! A safe layer over what a host needs in each frame. The rest of the C API is in [`sys`], for the handles that
//! `as_ptr` gives. Set `MINDSTACK_LIB_DIR` when building, if the linker does not find the library itself.
//! The feature `debugger` adds `Debugger`, which is in a library of its own.

mod batch;
#[cfg(feature = "debugger")]
mod debugger;
mod snapshot;
#[rustfmt::skip]
pub mod sys;
mod world;

use std::ffi::{CStr, CString};
use std::os::raw::c_char;
use std::path::Path;
use std::{fmt, ptr};

pub use batch::{Batch, Batched};
#[cfg(feature = "debugger")]
pub use debugger::Debugger;
pub use snapshot::Snapshot;
pub use sys::{
    mst_agent as Agent, mst_command as Command, mst_payload as Payload, mst_query as Query,
    mst_settings_def as Settings, mst_state_info as StateInfo, mst_symbol as Symbol, mst_task as Task,
    mst_vec3 as Vec3, mst_wall as Wall,
};
pub use world::{Host, Spawn, World};

/// A call failed, and changed nothing; or, with `MST_ROWS_SKIPPED`, did its work but for removed agents.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// Such as [`sys::MST_BAD_DEFINITION`].
    pub status: sys::mst_status,
    pub message: String,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub type Result<T> = std::result::Result<T, Error>;

/// Turns what a [`sys`] function has just returned into a `Result`.
pub fn check(status: sys::mst_status) -> Result<()> {
    match status {
        sys::MST_OK => Ok(()),
        _ => Err(Error { status, message: unsafe { owned_text(sys::mst_last_error()) } }),
    }
}

/// The number that stands for a name in rows, in every World: its 64-bit FNV-1a hash, or 0 for "".
pub const fn symbol(name: &str) -> Symbol {
    let bytes = name.as_bytes();
    let mut hash: u64 = if bytes.is_empty() { 0 } else { 0xcbf2_9ce4_8422_2325 };
    let mut index = 0;
    while index < bytes.len() {
        hash = (hash ^ bytes[index] as u64).wrapping_mul(0x100_0000_01b3);
        index += 1;
    }
    hash
}

impl Vec3 {
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }
}

/// Named definitions, at first the stock ones. Its Worlds go on without it.
pub struct Library(*mut sys::mst_library);

// The C API lets any thread call a Library.
unsafe impl Send for Library {}
unsafe impl Sync for Library {}

impl Library {
    pub fn new() -> Result<Self> {
        let mut library = ptr::null_mut();
        check(unsafe { sys::mst_library_create(&mut library) })?;
        Ok(Self(library))
    }

    /// A file, or every .plist, .json and .xml file in a folder and below it. The path must be UTF-8.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let path = path.to_str().ok_or_else(|| invalid(format!("{path:?} is not UTF-8")))?;
        check(unsafe { sys::mst_library_load(self.0, c_text(path)?.as_ptr()) })
    }

    /// A file in memory. The last part of `name` is a machine's name.
    pub fn load_memory(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let name = c_text(name)?;
        let file = sys::mst_file { name: name.as_ptr(), bytes: bytes.as_ptr().cast(), byte_count: bytes.len() as u64 };
        check(unsafe { sys::mst_library_load_memory(self.0, &file, 1) })
    }

    pub fn as_ptr(&self) -> *mut sys::mst_library {
        self.0
    }
}

impl Drop for Library {
    fn drop(&mut self) {
        unsafe { sys::mst_library_destroy(self.0) };
    }
}

fn invalid(message: String) -> Error {
    Error { status: sys::MST_INVALID_ARGUMENT, message }
}

fn c_text(text: &str) -> Result<CString> {
    CString::new(text).map_err(|_| invalid(format!("{text:?} holds a NUL")))
}

/// `text` must end with a NUL.
unsafe fn owned_text(text: *const c_char) -> String {
    CStr::from_ptr(text).to_string_lossy().into_owned()
}
