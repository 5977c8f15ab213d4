use std::ops::Deref;

use super::certain;
use crate::ffi::{lent_text, nonzero, output, position_if};
use crate::{sys, Arguments, Context, Result, Task};

/// The context that a Task's hooks get. It is a [`Context`] that can also describe the running Task.
pub struct TaskContext<'call> {
    raw: *mut sys::mst_task_context,
    base: Context<'call>,
}

impl<'call> TaskContext<'call> {
    /// As for [`Context::new`].
    pub(crate) unsafe fn new(raw: *mut sys::mst_task_context) -> Self {
        Self { raw, base: Context::new(sys::mst_task_base(raw)) }
    }

    pub fn id(&self) -> Task {
        certain(|out| unsafe { sys::mst_task_get_id(self.raw, out) })
    }

    /// Returns the arguments that the Task was handed out with.
    pub fn arguments(&self) -> Result<Arguments<'call>> {
        let row = output(|out| unsafe { sys::mst_task_get_arguments(self.raw, out) })?;
        Ok(Arguments {
            text: unsafe { lent_text(row.text) }?,
            number: row.number,
            subject: nonzero(row.subject),
            position: position_if(row.has_position != 0, row.position),
        })
    }

    /// Returns how many seconds the Task has been at the front of its lane.
    pub fn elapsed(&self) -> f64 {
        certain(|out| unsafe { sys::mst_task_get_elapsed(self.raw, out) })
    }
}

impl<'call> Deref for TaskContext<'call> {
    type Target = Context<'call>;

    fn deref(&self) -> &Self::Target {
        &self.base
    }
}
