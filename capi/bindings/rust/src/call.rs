//! Carries a panic past the native frames, which it must not unwind: from the callback that raised it, on whatever
//! thread, to the call that set that callback off.

// Clippy 1.63 mistakes what `thread_local!` makes of a `const` block for a shared constant.
#![allow(clippy::declare_interior_mutable_const)]

use std::any::Any;
use std::cell::Cell;
use std::os::raw::c_void;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};
use std::{mem, ptr, thread};

use crate::ffi::Status;
use crate::{check, sys, Error, Result};

type Panic = Box<dyn Any + Send>;

/// One call into the library that may run the game's code. The Worlds of a Library share its callbacks, so only this
/// tells a callback which World it works for.
pub struct Call {
    /// Null for a call to a Library, or one that makes a World.
    pub world: *mut sys::mst_world,
    pub answerer_panicked: AtomicBool,
    first_panic: Mutex<Option<Panic>>,
}

// Other threads use `world` only for the calls that an input may make on any thread.
unsafe impl Sync for Call {}

thread_local! {
    static CURRENT: Cell<*const Call> = const { Cell::new(ptr::null()) };
}

impl Call {
    /// Runs `body`, and then lets the first panic of its callbacks go on.
    pub fn make<T>(world: *mut sys::mst_world, body: impl FnOnce() -> T) -> T {
        let call = Self { world, answerer_panicked: AtomicBool::new(false), first_panic: Mutex::new(None) };
        let result = Self::within(Some(&call), body);
        match call.first_panic.into_inner().unwrap_or_else(PoisonError::into_inner) {
            // A second panic in a `drop` that runs for the first would abort the program.
            Some(payload) if thread::panicking() => drop_quietly(payload),
            Some(payload) => panic::resume_unwind(payload),
            None => {}
        }
        result
    }

    /// Makes `call` this thread's while `body` runs.
    pub fn within<T>(call: Option<&Self>, body: impl FnOnce() -> T) -> T {
        struct Outer(*const Call);
        impl Drop for Outer {
            fn drop(&mut self) {
                CURRENT.with(|current| current.set(self.0));
            }
        }
        let _outer = Outer(CURRENT.with(|current| current.replace(call.map_or(ptr::null(), |call| call))));
        body()
    }

    /// There is none if the game has called the library through `sys`.
    pub fn with_current<T>(body: impl FnOnce(Option<&Self>) -> T) -> T {
        // `within` takes the pointer back before its borrow ends.
        body(unsafe { CURRENT.with(Cell::get).as_ref() })
    }
}

/// Runs the game's code inside a callback. A panic is kept for the caller, and is an error until then.
pub fn shielded<T>(code: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(code)).unwrap_or_else(|payload| {
        let error = Error::new(describe(&*payload));
        drop_quietly(Call::with_current(|call| keep_if_first(call, payload)));
        Err(error)
    })
}

/// As [`shielded`], for code that gives nothing. Says whether it has returned.
pub fn returns(code: impl FnOnce()) -> bool {
    let code = || {
        code();
        Ok(())
    };
    shielded(code).is_ok()
}

/// What a callback returns to the library. It is never `MST_OK` for an error, whose status the game can change.
pub fn status_of(result: Result<()>) -> Status {
    let error = match result {
        Ok(()) => return sys::MST_OK,
        Err(error) => error,
    };
    let status = if error.status == sys::MST_OK { sys::MST_FAILED } else { error.status };
    if let Ok(message) = crate::ffi::c_text(&error.message.replace('\0', " ")) {
        unsafe { sys::mst_set_last_error(status, message.as_ptr()) };
    }
    status
}

/// Gives `user` to the library through `add`, which gets it with its `release`. If that fails, it is dropped here.
pub fn hand_over<User>(user: User, add: impl FnOnce(*mut c_void, sys::mst_release_fn) -> Status) -> Result<()> {
    unsafe extern "C" fn release<User>(user: *mut c_void) {
        returns(|| drop(Box::from_raw(user.cast::<User>())));
    }
    let user = Box::into_raw(Box::new(user)).cast();
    // Adding a name again releases what it stood for.
    Call::make(ptr::null_mut(), || {
        let added = check(add(user, Some(release::<User>)));
        if added.is_err() {
            unsafe { release::<User>(user) };
        }
        added
    })
}

/// Gives the payload back unless it is kept.
fn keep_if_first(call: Option<&Call>, payload: Panic) -> Option<Panic> {
    match call.map(|call| call.first_panic.lock().unwrap_or_else(PoisonError::into_inner)) {
        Some(mut first) if first.is_none() => first.replace(payload),
        _ => Some(payload),
    }
}

fn describe(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<&str>().copied().or_else(|| payload.downcast_ref::<String>().map(String::as_str));
    text.map_or_else(|| "it panicked".into(), |text| format!("it panicked: {text}"))
}

/// A payload's `drop` may panic too. That second payload is leaked, since dropping it could panic again.
fn drop_quietly<T>(value: T) {
    mem::forget(panic::catch_unwind(AssertUnwindSafe(|| drop(value))));
}
