//! The conventions of the C API: text going in and out, lists, and results behind a pointer.

use std::ffi::{CStr, CString};
use std::mem::size_of;
use std::os::raw::c_char;
use std::path::Path;
use std::{ptr, slice};

use crate::error::invalid;
use crate::{check, sys, Result, Vec3};

pub type Status = sys::mst_status;

const SHORT_TEXT_ROOM: usize = 96;

/// Text with a NUL at its end. A name stays off the heap, since a warm tick allocates nothing.
pub enum CText {
    Short([u8; SHORT_TEXT_ROOM]),
    Long(CString),
}

impl CText {
    /// It is valid until the text is moved or dropped.
    pub fn as_ptr(&self) -> *const c_char {
        match self {
            Self::Short(bytes) => bytes.as_ptr().cast(),
            Self::Long(text) => text.as_ptr(),
        }
    }
}

pub fn c_text(text: &str) -> Result<CText> {
    if text.len() < SHORT_TEXT_ROOM && !text.contains('\0') {
        let mut bytes = [0; SHORT_TEXT_ROOM];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        return Ok(CText::Short(bytes));
    }
    CString::new(text).map(CText::Long).map_err(|_| invalid(format!("{text:?} holds a NUL")))
}

/// The C API takes "" for a name that is left out.
pub fn optional_c_text(text: Option<&str>) -> Result<CText> {
    c_text(text.unwrap_or(""))
}

pub fn c_path(path: &Path) -> Result<CText> {
    c_text(path.to_str().ok_or_else(|| invalid(format!("{path:?} is not UTF-8")))?)
}

/// A fault must be reported whatever its reason holds.
pub fn c_reason(reason: &str) -> CText {
    CText::Long(CString::new(reason.replace('\0', " ")).unwrap_or_default())
}

/// An array of texts. Their pointers are valid until it is dropped.
pub struct CTexts {
    _texts: Vec<CText>,
    pub pointers: Vec<*const c_char>,
}

pub fn c_texts<'a>(texts: impl IntoIterator<Item = &'a str>) -> Result<CTexts> {
    let texts = texts.into_iter().map(c_text).collect::<Result<Vec<_>>>()?;
    Ok(CTexts { pointers: texts.iter().map(CText::as_ptr).collect(), _texts: texts })
}

/// Rows of names and numbers, and the names that they point to.
pub fn c_named_numbers(pairs: &[(&str, f64)]) -> Result<(Vec<sys::mst_named_number>, CTexts)> {
    let names = c_texts(pairs.iter().map(|pair| pair.0))?;
    let rows = names.pointers.iter().zip(pairs).map(|(&name, pair)| sys::mst_named_number { name, number: pair.1 });
    Ok((rows.collect(), names))
}

/// Rows of files, and the names that they point to. They point to the bytes in `files` too.
pub fn c_files(files: &[(&str, &[u8])]) -> Result<(Vec<sys::mst_file>, CTexts)> {
    let names = c_texts(files.iter().map(|file| file.0))?;
    let rows = names.pointers.iter().zip(files).map(|(&name, (_, bytes))| sys::mst_file {
        name,
        bytes: bytes.as_ptr().cast(),
        byte_count: bytes.len() as u64,
    });
    Ok((rows.collect(), names))
}

/// The length of an array, for a definition struct.
pub fn count_of<T>(items: &[T]) -> Result<u32> {
    items.len().try_into().map_err(|_| invalid(format!("{} items are too many", items.len())))
}

pub fn optional_pointer<T>(value: &Option<T>) -> *const T {
    value.as_ref().map_or(ptr::null(), |value| value)
}

/// An id or a symbol, of which 0 means none.
pub fn nonzero(id: u64) -> Option<u64> {
    (id != 0).then_some(id)
}

pub fn position_if(is_given: bool, position: Vec3) -> Option<Vec3> {
    is_given.then_some(position)
}

pub fn require_rows(agents: usize, rows: usize) -> Result<()> {
    if rows != agents {
        return Err(invalid(format!("there are {agents} agents, but {rows} rows")));
    }
    Ok(())
}

/// `text` must be null, or end with a NUL.
pub unsafe fn owned_text(text: *const c_char) -> String {
    if text.is_null() {
        return String::new();
    }
    CStr::from_ptr(text).to_string_lossy().into_owned()
}

/// `text` must end with a NUL, and last for `'a`.
pub unsafe fn lent_text<'a>(text: *const c_char) -> Result<&'a str> {
    let text = CStr::from_ptr(text);
    text.to_str().map_err(|_| invalid(format!("{text:?} is not UTF-8")))
}

/// `first` must be null, or point to `count` items that last for `'a`.
pub unsafe fn lent_slice<'a, T>(first: *const T, count: usize) -> &'a [T] {
    if first.is_null() {
        return &[];
    }
    slice::from_raw_parts(first, count)
}

/// Likewise, and nothing else may use the items meanwhile.
pub unsafe fn lent_slice_mut<'a, T>(first: *mut T, count: usize) -> &'a mut [T] {
    if first.is_null() {
        return &mut [];
    }
    slice::from_raw_parts_mut(first, count)
}

/// What a call writes through its last pointer.
pub fn output<T: Default>(call: impl FnOnce(*mut T) -> Status) -> Result<T> {
    let mut out = T::default();
    check(call(&mut out))?;
    Ok(out)
}

/// A definition struct with its defaults.
pub fn defaults<Def: Default>(init: unsafe extern "C" fn(*mut Def, usize) -> Status) -> Result<Def> {
    output(|def| unsafe { init(def, size_of::<Def>()) })
}

/// Replaces `items` with what a call gives through `out, capacity, count`. The call is made again only if the vector
/// had too little room. It must write `count` items whenever it succeeds and they fit.
pub unsafe fn fill_quietly<T: Copy>(items: &mut Vec<T>, call: impl Fn(*mut T, usize, *mut usize) -> Status) -> Status {
    items.clear();
    loop {
        let (capacity, mut count) = (items.capacity(), 0);
        let status = call(if capacity == 0 { ptr::null_mut() } else { items.as_mut_ptr() }, capacity, &mut count);
        match status {
            sys::MST_OK | sys::MST_ROWS_SKIPPED | sys::MST_SHORT_BUFFER if count > capacity => items.reserve(count),
            sys::MST_OK | sys::MST_ROWS_SKIPPED => {
                items.set_len(count);
                return status;
            }
            _ => return status,
        }
    }
}

/// As [`fill_quietly`], with a `Result`.
pub unsafe fn fill<T: Copy>(items: &mut Vec<T>, call: impl Fn(*mut T, usize, *mut usize) -> Status) -> Result<()> {
    check(fill_quietly(items, call))
}

/// As [`fill`], into a new vector with room for `guess` items.
pub unsafe fn list<T: Copy>(guess: usize, call: impl Fn(*mut T, usize, *mut usize) -> Status) -> Result<Vec<T>> {
    let mut items = Vec::with_capacity(guess);
    fill(&mut items, call)?;
    Ok(items)
}

/// As [`list`], for text whose size counts its NUL.
pub unsafe fn written_text(call: impl Fn(*mut c_char, usize, *mut usize) -> Status) -> Result<String> {
    let mut text = list(4096, |out: *mut u8, capacity, size| call(out.cast(), capacity, size))?;
    text.pop();
    Ok(String::from_utf8_lossy(&text).into_owned())
}
