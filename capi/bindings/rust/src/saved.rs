//! How the fields of code States and Tasks go into saves, snapshots and the hash, and come back.

use std::marker::PhantomData;
use std::mem::size_of;

use crate::ffi::output;
use crate::{check, sys, Agent, Error, Result, Task, Vec3};

/// Data that is saved with the World. [`saved_fields!`](crate::saved_fields) implements this trait for a struct.
///
/// Write everything that decides what happens next. Use the same order in every run, so do not iterate over a
/// `HashMap`. A saved time is not adjusted when the agent moves to a World with another clock, so save durations
/// instead.
pub trait Saved {
    fn save(&self, writer: &mut Writer) -> Result<()>;

    /// Reads what `save` wrote. The data may be damaged, or come from an older version of your game. If this fails for
    /// a State, the State starts again, and the [load report](crate::World::load_report) has a note about it.
    fn restore(&mut self, reader: &mut Reader) -> Result<()>;
}

/// Implements [`Saved`] for a struct by saving the listed fields in order, as in `saved_fields!(Cower { alone, threat
/// });`.
///
/// A field that is not listed is not saved. You can add fields at the end of a State's or a Task's list. When an older
/// save is loaded, the new fields keep the values that the factory gave them. Never remove, reorder or change the type
/// of a saved field, because a save holds only the values, in order.
#[macro_export]
macro_rules! saved_fields {
    ($name:ty { $($field:tt),* $(,)? }) => {
        impl $crate::Saved for $name {
            fn save(&self, _writer: &mut $crate::Writer) -> $crate::Result<()> {
                $($crate::Saved::save(&self.$field, _writer)?;)*
                ::std::result::Result::Ok(())
            }

            fn restore(&mut self, _reader: &mut $crate::Reader) -> $crate::Result<()> {
                $(if _reader.remaining()? > 0 {
                    $crate::Saved::restore(&mut self.$field, _reader)?;
                })*
                ::std::result::Result::Ok(())
            }
        }
    };
}

/// Writes the saved data of one State or Task.
pub struct Writer<'call> {
    raw: *mut sys::mst_writer,
    call: PhantomData<&'call ()>,
}

impl Writer<'_> {
    /// `raw` must have been given to the callback that is running.
    pub(crate) unsafe fn new(raw: *mut sys::mst_writer) -> Self {
        Self { raw, call: PhantomData }
    }

    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        check(unsafe { sys::mst_writer_write(self.raw, bytes.as_ptr().cast(), bytes.len()) })
    }
}

/// Reads the saved data of one State or Task. Reading past the end is an error.
pub struct Reader<'call> {
    raw: *mut sys::mst_reader,
    call: PhantomData<&'call ()>,
}

impl Reader<'_> {
    /// `raw` must have been given to the callback that is running.
    pub(crate) unsafe fn new(raw: *mut sys::mst_reader) -> Self {
        Self { raw, call: PhantomData }
    }

    /// Reads the next value.
    pub fn read<T: Saved + Default>(&mut self) -> Result<T> {
        let mut value = T::default();
        value.restore(self)?;
        Ok(value)
    }

    pub fn read_bytes(&mut self, out: &mut [u8]) -> Result<()> {
        check(unsafe { sys::mst_reader_read(self.raw, out.as_mut_ptr().cast(), out.len()) })
    }

    /// Returns the number of unread bytes. A State that has gained a field can use this to recognise an older save.
    pub fn remaining(&self) -> Result<usize> {
        output(|out| unsafe { sys::mst_reader_remaining(self.raw, out) })
    }

    /// A count of items that each take a byte or more. A damaged one is refused before anything is allocated for it.
    fn read_count(&mut self) -> Result<usize> {
        match self.read::<usize>()? {
            count if count <= self.remaining()? => Ok(count),
            count => Err(bad_save(format!("the record is too short for {count} items"))),
        }
    }
}

fn bad_save(message: String) -> Error {
    Error::with_status(sys::MST_BAD_SAVE, message)
}

/// An agent's id that stays valid when agents are exported and imported, which a plain [`Agent`] does not. 0 means
/// none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SavedAgent(pub Agent);

/// A task's id that stays valid when its agent is exported and imported. 0 means none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SavedTask(pub Task);

impl Saved for SavedAgent {
    fn save(&self, writer: &mut Writer) -> Result<()> {
        check(unsafe { sys::mst_writer_write_agent(writer.raw, self.0) })
    }

    fn restore(&mut self, reader: &mut Reader) -> Result<()> {
        check(unsafe { sys::mst_reader_read_agent(reader.raw, &mut self.0) })
    }
}

impl Saved for SavedTask {
    fn save(&self, writer: &mut Writer) -> Result<()> {
        check(unsafe { sys::mst_writer_write_task(writer.raw, self.0) })
    }

    fn restore(&mut self, reader: &mut Reader) -> Result<()> {
        check(unsafe { sys::mst_reader_read_task(reader.raw, &mut self.0) })
    }
}

macro_rules! saved_numbers {
    ($($number:ty),*) => {$(
        impl Saved for $number {
            fn save(&self, writer: &mut Writer) -> Result<()> {
                writer.write_bytes(&self.to_le_bytes())
            }

            fn restore(&mut self, reader: &mut Reader) -> Result<()> {
                let mut bytes = [0; size_of::<Self>()];
                reader.read_bytes(&mut bytes)?;
                *self = Self::from_le_bytes(bytes);
                Ok(())
            }
        }
    )*};
}

saved_numbers!(u8, u16, u32, u64, i8, i16, i32, i64, f32, f64);

/// A `usize` is saved as 64 bits on every processor.
impl Saved for usize {
    fn save(&self, writer: &mut Writer) -> Result<()> {
        (*self as u64).save(writer)
    }

    fn restore(&mut self, reader: &mut Reader) -> Result<()> {
        let number: u64 = reader.read()?;
        *self = number.try_into().map_err(|_| bad_save(format!("{number} is too great for this processor")))?;
        Ok(())
    }
}

impl Saved for bool {
    fn save(&self, writer: &mut Writer) -> Result<()> {
        u8::from(*self).save(writer)
    }

    fn restore(&mut self, reader: &mut Reader) -> Result<()> {
        *self = match reader.read::<u8>()? {
            0 => false,
            1 => true,
            byte => return Err(bad_save(format!("{byte} is neither true nor false"))),
        };
        Ok(())
    }
}

impl Saved for Vec3 {
    fn save(&self, writer: &mut Writer) -> Result<()> {
        <[f32; 3]>::from(*self).save(writer)
    }

    fn restore(&mut self, reader: &mut Reader) -> Result<()> {
        *self = reader.read::<[f32; 3]>()?.into();
        Ok(())
    }
}

impl Saved for String {
    fn save(&self, writer: &mut Writer) -> Result<()> {
        self.len().save(writer)?;
        writer.write_bytes(self.as_bytes())
    }

    fn restore(&mut self, reader: &mut Reader) -> Result<()> {
        let mut bytes = vec![0; reader.read_count()?];
        reader.read_bytes(&mut bytes)?;
        *self = Self::from_utf8(bytes).map_err(|_| bad_save("a text is not UTF-8".into()))?;
        Ok(())
    }
}

impl<T: Saved + Default> Saved for Option<T> {
    fn save(&self, writer: &mut Writer) -> Result<()> {
        self.is_some().save(writer)?;
        self.iter().try_for_each(|value| value.save(writer))
    }

    fn restore(&mut self, reader: &mut Reader) -> Result<()> {
        *self = if reader.read()? { Some(reader.read()?) } else { None };
        Ok(())
    }
}

/// Each item must write at least one byte.
impl<T: Saved + Default> Saved for Vec<T> {
    fn save(&self, writer: &mut Writer) -> Result<()> {
        self.len().save(writer)?;
        self.iter().try_for_each(|item| item.save(writer))
    }

    fn restore(&mut self, reader: &mut Reader) -> Result<()> {
        *self = (0..reader.read_count()?).map(|_| reader.read()).collect::<Result<_>>()?;
        Ok(())
    }
}

impl<T: Saved, const COUNT: usize> Saved for [T; COUNT] {
    fn save(&self, writer: &mut Writer) -> Result<()> {
        self.iter().try_for_each(|item| item.save(writer))
    }

    fn restore(&mut self, reader: &mut Reader) -> Result<()> {
        self.iter_mut().try_for_each(|item| item.restore(reader))
    }
}

impl<T: Saved> Saved for Box<T> {
    fn save(&self, writer: &mut Writer) -> Result<()> {
        T::save(self, writer)
    }

    fn restore(&mut self, reader: &mut Reader) -> Result<()> {
        T::restore(self, reader)
    }
}
