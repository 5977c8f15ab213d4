use std::os::raw::{c_char, c_void};
use std::path::Path;
use std::ptr;

use crate::call::{shielded, status_of, Call};
use crate::ffi::{c_files, c_path, c_text, c_texts, lent_text, list, owned_text, written_text, Status};
use crate::{check, sys, Diagnostic, Error, Result, Settings};

/// A set of named definitions, from which you create Worlds. A new Library holds the stock definitions.
///
/// Loading a file only parses it. The names that it uses are checked when a World is created or reloaded. Defining a
/// name again replaces the old definition. You can drop a Library while its Worlds are still running. Paths must be
/// UTF-8.
pub struct Library(*mut sys::mst_library);

// The C API lets any thread call a Library, and all the code that it holds is `Send` and `Sync`.
unsafe impl Send for Library {}
unsafe impl Sync for Library {}

impl Library {
    pub fn new() -> Result<Self> {
        let mut library = ptr::null_mut();
        check(unsafe { sys::mst_library_create(&mut library) })?;
        Ok(Self(library))
    }

    /// Returns an independent copy of the Library with some values changed. `overrides` is text in the format of a
    /// definitions file, or "" for no changes.
    pub fn variant(&self, overrides: &str) -> Result<Self> {
        let (overrides, mut variant) = (c_text(overrides)?, Self(ptr::null_mut()));
        self.call(|library| unsafe { sys::mst_library_variant(library, overrides.as_ptr(), &mut variant.0) })?;
        Ok(variant)
    }

    /// Loads a file, or every .plist, .json and .xml file in a folder and its subfolders.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = c_path(path.as_ref())?;
        self.call(|library| unsafe { sys::mst_library_load(library, path.as_ptr()) })
    }

    /// Loads a file from memory. If the file is a single machine, the last part of `name` becomes the machine's name.
    pub fn load_memory(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let (files, _names) = c_files(&[(name, bytes)])?;
        self.call(|library| unsafe { sys::mst_library_load_memory(library, files.as_ptr(), files.len()) })
    }

    /// Loads files that your game reads itself, for example from an archive. `read` returns `None` for a missing file.
    /// Names that are not definition files, such as folders and READMEs, are skipped. If any file has an error, no file
    /// is loaded.
    pub fn load_from(&self, names: &[&str], mut read: impl FnMut(&str) -> Option<Vec<u8>>) -> Result<()> {
        let names = c_texts(names.iter().copied())?;
        let mut archive = Archive { read: &mut read, latest: Vec::new() };
        let (first, count, user) = (names.pointers.as_ptr(), names.pointers.len(), &mut archive as *mut Archive);
        self.call(|library| unsafe { sys::mst_library_load_from(library, first, count, Some(read_file), user.cast()) })
    }

    /// Loads the ships of an Oolite shipdata file as archetypes.
    pub fn load_shipdata(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = c_path(path.as_ref())?;
        self.call(|library| unsafe { sys::mst_library_load_shipdata(library, path.as_ptr()) })
    }

    pub fn load_shipdata_memory(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let (files, _names) = c_files(&[(name, bytes)])?;
        self.call(|library| unsafe { sys::mst_library_load_shipdata_memory(library, files.as_ptr()) })
    }

    /// Loads a built-in kit, such as "stealth". The kit replaces stock definitions, but never your game's definitions.
    pub fn load_kit(&self, name: &str) -> Result<()> {
        let name = c_text(name)?;
        self.call(|library| unsafe { sys::mst_library_load_kit(library, name.as_ptr()) })
    }

    /// Removes everything that a file, a folder or a kit defined, and restores the definitions that it had replaced.
    pub fn forget(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = c_path(path.as_ref())?;
        self.call(|library| unsafe { sys::mst_library_forget(library, path.as_ptr()) })
    }

    /// Reads again the files and folders that were loaded by path. Returns the files that were changed, added or
    /// deleted. A World sees the changes when it [reloads](crate::World::reload).
    pub fn refresh(&self) -> Result<Vec<String>> {
        let mut changed = 0;
        self.call(|library| unsafe { sys::mst_library_refresh(library, &mut changed) })?;
        unsafe { owned_names(list(changed, |out, capacity, count| sys::mst_last_refreshed(out, capacity, count))) }
    }

    /// Removes one definition from a [section](Self::names).
    pub fn remove(&self, section: &str, name: &str) -> Result<()> {
        let (section, name) = (c_text(section)?, c_text(name)?);
        self.call(|library| unsafe { sys::mst_library_remove(library, section.as_ptr(), name.as_ptr()) })
    }

    /// Returns the names in a section, in alphabetical order. The sections are "machines", "brains", "packs", "flows",
    /// "trees", "ladders", "archetypes", "stimuli", "factions" and "scenes", and also "states" and "tasks" for code.
    pub fn names(&self, section: &str) -> Result<Vec<String>> {
        let section = c_text(section)?;
        unsafe {
            owned_names(list(0, |out, room, count| sys::mst_library_names(self.0, section.as_ptr(), out, room, count)))
        }
    }

    /// Returns a definition as it was written, converted to JSON.
    pub fn to_json(&self, section: &str, name: &str) -> Result<String> {
        let (section, name) = (c_text(section)?, c_text(name)?);
        unsafe {
            written_text(|out, room, size| {
                sys::mst_library_to_json(self.0, section.as_ptr(), name.as_ptr(), out, room, size)
            })
        }
    }

    /// Returns the errors and warnings that creating a World with these settings would give.
    pub fn check(&self, settings: Settings) -> Result<Vec<Diagnostic>> {
        Call::make(ptr::null_mut(), || unsafe {
            let rows = list(64, |out, room, count| sys::mst_library_check(self.0, settings.rules, out, room, count))?;
            Ok(rows.iter().map(|row| Diagnostic::copy(row)).collect())
        })
    }

    pub fn as_ptr(&self) -> *mut sys::mst_library {
        self.0
    }

    /// For a call that may replace the game's code, and so drop it.
    fn call(&self, function: impl FnOnce(*mut sys::mst_library) -> Status) -> Result<()> {
        Call::make(ptr::null_mut(), || check(function(self.0)))
    }
}

impl Drop for Library {
    fn drop(&mut self) {
        Call::make(ptr::null_mut(), || unsafe { sys::mst_library_destroy(self.0) });
    }
}

unsafe fn owned_names(names: Result<Vec<*const c_char>>) -> Result<Vec<String>> {
    Ok(names?.into_iter().map(|name| owned_text(name)).collect())
}

struct Archive<'a> {
    read: &'a mut dyn FnMut(&str) -> Option<Vec<u8>>,
    /// The library needs a file's bytes until it asks for the next.
    latest: Vec<u8>,
}

unsafe extern "C" fn read_file(
    archive: *mut c_void,
    name: *const c_char,
    bytes: *mut *const c_void,
    size: *mut usize,
) -> Status {
    let archive = &mut *archive.cast::<Archive>();
    status_of(shielded(|| {
        archive.latest = (archive.read)(lent_text(name)?).ok_or_else(|| Error::new("there is no such file"))?;
        bytes.write(archive.latest.as_ptr().cast());
        size.write(archive.latest.len());
        Ok(())
    }))
}
