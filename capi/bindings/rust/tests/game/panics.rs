use std::panic::{catch_unwind, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;

use mindstack::*;

use crate::{at, events, library_with, script, world_of};

#[track_caller]
fn panic_of<T>(call: impl FnOnce() -> T) -> String {
    let payload = catch_unwind(AssertUnwindSafe(call)).err().expect("a panic");
    payload.downcast_ref::<String>().cloned().unwrap_or_else(|| payload.downcast_ref::<&str>().unwrap().to_string())
}

/// The name of the hook that is to panic, once.
#[derive(Clone, Default)]
struct Fuse(Arc<Mutex<&'static str>>);

impl Fuse {
    fn pass(&self, hook: &str) -> Result<()> {
        if *self.0.lock().unwrap() == hook {
            *self.0.lock().unwrap() = "";
            panic!("in {hook}");
        }
        Ok(())
    }

    #[track_caller]
    fn blows_in<T>(&self, hook: &'static str, call: impl FnOnce() -> T) {
        *self.0.lock().unwrap() = hook;
        assert_eq!(panic_of(call), format!("in {hook}"));
    }
}

struct Fragile(Fuse);

impl Saved for Fragile {
    fn save(&self, _: &mut Writer) -> Result<()> {
        self.0.pass("save")
    }

    fn restore(&mut self, _: &mut Reader) -> Result<()> {
        self.0.pass("restore")
    }
}

impl CodeState for Fragile {
    fn enter(&mut self, _: &StateContext) -> Result<()> {
        self.0.pass("enter")
    }

    fn think(&mut self, _: &StateContext) -> Result<()> {
        self.0.pass("think")
    }

    fn on_message(&mut self, _: &StateContext, _: &Message) -> Result<()> {
        self.0.pass("on_message")
    }

    fn exit(&mut self, _: &StateContext) -> Result<()> {
        self.0.pass("exit")
    }

    fn shift_origin(&mut self, _: Vec3) {
        self.0.pass("shift_origin").unwrap();
    }
}

impl Drop for Fragile {
    fn drop(&mut self) {
        self.0.pass("drop").unwrap();
    }
}

#[test]
fn a_panic_comes_out_of_whichever_call_ran_the_hook() -> Result<()> {
    let (library, fuse) = (Library::new()?, Fuse::default());
    let held = fuse.clone();
    library.add_state("Fragile", Code::new(move || held.pass("create").map(|()| Fragile(held.clone())).unwrap()))?;
    let mut world = world_of(&library)?;
    let agents = world.spawn_many(Spawn::new("Fragile"), &[at(0.0); 3], &[1, 2, 3])?;
    let (save, group, mut snapshot) = (world.save()?, world.export_agents(&agents)?, Snapshot::new()?);

    fuse.blows_in("think", || world.tick(0.1));
    let faults = events(&mut world);
    assert!(faults.len() == 1 && faults[0].contains("it panicked: in think"), "{faults:?}");
    fuse.blows_in("on_message", || world.send_priority(&agents, "HELLO", Payload::default()));
    fuse.blows_in("shift_origin", || world.shift_origin(at(1.0)));
    fuse.blows_in("save", || world.save());
    fuse.blows_in("save", || world.state_hash());
    fuse.blows_in("save", || world.snapshot(&mut snapshot));
    fuse.blows_in("save", || world.export_agents(&agents));
    fuse.blows_in("save", || world.first_difference(&world));
    world.snapshot(&mut snapshot)?;
    for hook in ["create", "restore", "drop"] {
        fuse.blows_in(hook, || world.restore(&snapshot));
        world.tick(0.1)?;
        world.restore(&snapshot)?;
    }
    for hook in ["create", "restore"] {
        fuse.blows_in(hook, || World::from_save(&library, &save, Host::default()));
        fuse.blows_in(hook, || world_of(&library)?.import_agents(&group));
        fuse.blows_in(hook, || world.reload());
        world.load_in_place(&save)?;
    }
    fuse.blows_in("create", || world.spawn(Spawn::new("Fragile")));
    fuse.blows_in("enter", || world.spawn(Spawn::new("Fragile")));
    fuse.blows_in("exit", || world.remove(&agents[..1]));
    fuse.blows_in("drop", || world.set_archetype(&agents[1..2], "guard"));
    world.tick(0.1)?;
    fuse.blows_in("exit", || drop(world));
    drop(library);
    assert_eq!(Arc::strong_count(&fuse.0), 1, "each instance and the factory are dropped once");
    Ok(())
}

#[test]
fn a_panic_comes_out_of_a_library() -> Result<()> {
    let (library, fuse) = (Library::new()?, Fuse::default());
    let holding = || {
        let held = Fragile(fuse.clone());
        Callback::new(move |_, _| held.0.pass("run"))
    };
    fuse.blows_in("read", || library.load_from(&["a.plist"], |_| fuse.pass("read").ok().map(|()| Vec::new())));
    fuse.blows_in("drop", || library.add_command("", holding()));
    library.add_command("jump", holding())?;
    fuse.blows_in("drop", || drop(library));
    Ok(())
}

#[test]
fn a_panic_on_a_worker_reaches_the_world_that_it_worked_for() -> Result<()> {
    let library = library_with("machines = { miner = { GLOBAL = { UPDATE = (dig); }; }; };")?;
    let has_panicked = Arc::new(AtomicBool::new(false));
    let dig = Callback::new(move |_, row| {
        let is_doomed = row.key != 0;
        if is_doomed && thread::current().name() == Some("mindstack") && !has_panicked.swap(true, SeqCst) {
            panic!("on a worker");
        }
        // The thread that ticks leaves a job for the worker.
        while is_doomed && !has_panicked.load(SeqCst) {
            thread::yield_now();
        }
        Ok(())
    });
    library.add_command("dig", dig.thread_safe(true))?;
    let mine = |keys: &[u64]| -> Result<World> {
        let mut world = World::new(&library, World::default_settings(), Host::default().threads(2))?;
        world.spawn_many(Spawn::new("miner"), &[at(0.0); 3000], keys)?;
        Ok(world)
    };
    let (mut doomed, mut spared) = (mine(&Vec::from_iter(1..=3000))?, mine(&[])?);
    thread::scope(|scope| {
        let ticking = scope.spawn(|| panic_of(|| doomed.tick(0.125)));
        while !ticking.is_finished() {
            spared.tick(0.125).unwrap();
        }
        assert_eq!(ticking.join().unwrap(), "on a worker");
    });
    assert_eq!((events(&mut doomed).len(), events(&mut spared).len()), (1, 0));
    doomed.tick(0.125)
}

#[test]
fn the_first_of_many_panics_goes_on() -> Result<()> {
    let library = Library::new()?;
    library.add_state("Shout", script(&[|context| panic!("agent {}", context.info().key)]))?;
    library.add_input("boom", Input::new(|_, _| panic!("in an input")))?;
    let mut world = world_of(&library)?;
    let agents = world.spawn_many(Spawn::new("Shout"), &[at(0.0); 3], &[1, 2, 3])?;
    assert_eq!(panic_of(|| world.tick(0.1)), "agent 1");
    assert_eq!(events(&mut world).len(), 3);
    assert_eq!(panic_of(|| world.evaluate(&agents, None, "boom", &mut [0.0; 3])), "in an input");
    Ok(())
}

#[test]
fn the_tick_is_whole_though_the_job_system_panics() -> Result<()> {
    let library = library_with("machines = { miner = { GLOBAL = { UPDATE = (dig); }; }; };")?;
    let host = Host::default().threads(2).job_system(|_, _| panic!("no threads"));
    let mut world = World::new(&library, World::default_settings(), host)?;
    world.spawn_many(Spawn::new("miner"), &[at(0.0); 3000], &[])?;
    assert_eq!(panic_of(|| world.tick(0.125)), "no threads");
    assert_eq!(world.info()?.waiting_commands, 3000);
    Ok(())
}
