//! A warm frame allocates nothing on the Rust side. This is a program of its own, since it counts for all threads.

#![deny(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use mindstack::*;

struct Counting(AtomicUsize);

// No allocator can be written without it.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.0.fetch_add(1, SeqCst);
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        System.dealloc(memory, layout);
    }
}

#[global_allocator]
static ALLOCATIONS: Counting = Counting(AtomicUsize::new(0));

#[derive(Default)]
struct Busy {
    thinks: u32,
}
saved_fields!(Busy { thinks });

impl CodeState for Busy {
    fn think(&mut self, context: &StateContext) -> Result<()> {
        self.thinks += 1;
        let food = context.value(context.agent(), "food")?;
        context.set_value("food", food + 1.0)?;
        context.command("eat", Arguments::default())?;
        context.switch_task(NewTask::new("movement", "walkTo").text("slowly")).map(drop)
    }
}

#[test]
fn a_warm_frame_allocates_nothing() -> Result<()> {
    let library = Library::new()?;
    library.add_state("Busy", Code::new(Busy::default).thread_safe(true))?;
    library.add_command("eat", Callback::new(|context, _| context.reply(symbol("FULL"))).thread_safe(true))?;
    let mut world = World::new(&library, World::default_settings(), Host::default().threads(2))?;
    let places = vec![Vec3::default(); 1000];
    let agents = world.spawn_many(Spawn::new("Busy").values(&[("food", 0.0)]), &places, &[])?;
    let (mut rows, mut food, mut snapshot, mut counts) = (Vec::new(), [0.0; 1000], Snapshot::new()?, [0; 40]);
    for count in &mut counts {
        let before = ALLOCATIONS.0.load(SeqCst);
        world.set_positions(&agents, &places)?;
        world.post(&agents, "HELLO", Payload::default())?;
        world.tick(0.1)?;
        world.drain_commands(&mut rows)?;
        world.values(&agents, "food", &mut food)?;
        assert!(world.drain_events()?.is_empty());
        world.snapshot(&mut snapshot)?;
        world.restore(&snapshot)?;
        *count = ALLOCATIONS.0.load(SeqCst) - before;
    }
    assert!(counts[0] > 0 && food == [40.0; 1000]);
    assert_eq!(counts[20..], [0; 20]);
    Ok(())
}
