use std::ptr;

use crate::ffi::output;
use crate::{check, sys, Result};

/// A copy of a World's state at one moment, for rollback. It works only with the World that filled it, and only until
/// that World reloads or loads a save. Filling a Snapshot again reuses its memory.
pub struct Snapshot(*mut sys::mst_snapshot);

// It is a copy, and needs nothing of its World.
unsafe impl Send for Snapshot {}

impl Snapshot {
    /// Creates an empty Snapshot for [`World::snapshot`](crate::World::snapshot) to fill.
    pub fn new() -> Result<Self> {
        let mut snapshot = ptr::null_mut();
        check(unsafe { sys::mst_snapshot_create(&mut snapshot) })?;
        Ok(Self(snapshot))
    }

    /// Returns the Snapshot's size in bytes.
    pub fn size(&self) -> Result<usize> {
        output(|size| unsafe { sys::mst_snapshot_get_size(self.0, size) })
    }

    pub fn as_ptr(&self) -> *mut sys::mst_snapshot {
        self.0
    }
}

impl Drop for Snapshot {
    fn drop(&mut self) {
        unsafe { sys::mst_snapshot_destroy(self.0) };
    }
}
