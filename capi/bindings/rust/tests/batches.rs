#![forbid(unsafe_code)]

use std::panic::{catch_unwind, AssertUnwindSafe};
use std::sync::{Arc, Mutex};

use mindstack::{symbol, Batch, Batched, Command, Host, Library, Payload, Result, Spawn, StateInfo, World};

const DEFINITIONS: &[u8] = br#"{ mindstack = 1;
    archetypes = { cow = { ai_type = Graze; values = { fed = 1; }; }; };
    machines = { miner = { GLOBAL = { UPDATE = ("dig: 2 deep"); GOLD = (cheer); GEM = (fetch); }; }; }; }"#;

/// Agents with the keys from 1 to `count`. The Library is dropped first, and the closures live on.
fn farm(archetype: &str, count: u64, dig: Batched, graze: Batched) -> Result<World> {
    let library = Library::new()?;
    library.load_memory("farm.plist", DEFINITIONS)?;
    library.add_batched_command("dig:", dig)?;
    library.add_batched_state("Graze", graze)?;
    let mut world = World::new(&library, World::default_settings(), Host::default().threads(2))?;
    for key in 1..=count {
        world.spawn(Spawn::new(archetype).key(key))?;
    }
    Ok(world)
}

fn idle() -> Batched {
    Batched::new(|_| Ok(())).thread_safe(true)
}

fn drain(world: &mut World) -> Result<Vec<(u64, String)>> {
    let mut rows = Vec::new();
    world.drain_commands(&mut rows)?;
    rows.iter().map(|row| Ok((row.key, world.text(row.name)?))).collect()
}

fn events(world: &mut World) -> Vec<String> {
    std::iter::from_fn(|| world.next_event().unwrap()).collect()
}

#[test]
fn replies_are_handled_in_the_same_tick() -> Result<()> {
    let dig = Batched::new(|batch| {
        assert_eq!((batch.name(), batch.text(), batch.number()), (symbol("dig:"), symbol("2 deep"), 2.0));
        assert_eq!(batch.keys(), [1, 2, 3]);
        let mut rows = [Command::default(); 3];
        batch.rows(&mut rows)?;
        assert_eq!(rows.map(|row| row.agent), batch.agents());
        batch.replies()[0] = symbol("GOLD");
        batch.reply(2, "GEM", Payload { subject: batch.agents()[0], ..Payload::default() })
    });
    let mut world = farm("miner", 3, dig, idle())?;
    world.tick(0.125)?;
    assert_eq!(events(&mut world), [""; 0]);
    assert_eq!(drain(&mut world)?, [(1, "cheer".into()), (3, "fetch".into())]);
    Ok(())
}

#[test]
fn a_state_ends_with_its_reply() -> Result<()> {
    let seen = Arc::new(Mutex::new(([0.0; 3], [0.0; 3], [0.0; 3])));
    let shared = seen.clone();
    let graze = Batched::new(move |batch| {
        let (fed, dt, times) = &mut *shared.lock().unwrap();
        batch.dt(dt)?;
        batch.time_in_state(times)?;
        batch.values("fed", fed)?;
        for ((&key, fed), reply) in batch.keys().iter().zip(&mut *fed).zip(batch.replies()) {
            *fed += key as f32;
            *reply = if *fed > 5.0 { symbol("full") } else { 0 };
        }
        batch.set_values("fed", fed)
    });
    let mut world = farm("cow", 3, idle(), graze)?;
    world.tick(0.5)?;
    world.tick(0.25)?;
    assert_eq!(*seen.lock().unwrap(), ([3.0, 5.0, 7.0], [0.25; 3], [0.75; 3]));
    let mut states = [StateInfo::default(); 3];
    world.top_states(&[1, 2, 3].map(|key| world.find(key).unwrap().unwrap()), &mut states)?;
    assert_eq!(states.map(|state| state.name == symbol("Graze")), [true, true, false]);
    Ok(())
}

#[test]
fn an_error_or_a_panic_is_a_fault_of_each_agent() -> Result<()> {
    struct Bomb;
    impl Drop for Bomb {
        fn drop(&mut self) {
            panic!("again");
        }
    }
    type Mistake = fn(&mut Batch) -> Result<()>;
    let mistakes: [(Mistake, &str); 6] = [
        (|_| panic!("no\0luck"), "it panicked: no luck"),
        (|batch| panic!("{} are too many", batch.len()), "it panicked: 3 are too many"),
        (|_| std::panic::panic_any(Bomb), "it panicked"),
        (|batch| batch.dt(&mut [0.0; 2]), "the batch has 3 rows, but the slice has 2"),
        (|batch| batch.reply(3, "GOLD", Payload::default()), "row"),
        (|batch| batch.set_values("thirst", &[0.0; 3]), "thirst"),
    ];
    for (mistake, reason) in mistakes {
        let dig = Batched::new(move |batch| {
            batch.replies().fill(symbol("GOLD"));
            mistake(batch)
        });
        let mut world = farm("miner", 3, dig, idle())?;
        let panic = catch_unwind(AssertUnwindSafe(|| world.tick(0.125).unwrap())).err();
        assert_eq!(panic.is_some(), reason.starts_with("it panicked"));
        std::mem::forget(panic);
        let events = events(&mut world);
        assert!(events.len() == 3 && events.iter().all(|line| line.contains(reason)), "{events:?}");
        assert_eq!(drain(&mut world)?, []);
    }
    Ok(())
}

#[test]
fn threads_change_no_result() -> Result<()> {
    let run = |thread_safe| {
        let dig = Batched::new(|batch| {
            for (key, reply) in batch.keys().iter().zip(batch.replies()) {
                *reply = if key % 3 == 0 { symbol("GOLD") } else { 0 };
            }
            Ok(())
        });
        let mut world = farm("miner", 9000, dig.thread_safe(thread_safe), idle())?;
        world.tick(0.125)?;
        let mut rows = drain(&mut world)?;
        rows.sort();
        assert_eq!(rows.len(), 3000);
        Ok((rows, world.state_hash()?))
    };
    assert_eq!(run(true)?, run(false)?);
    Ok(())
}

#[test]
fn a_closure_is_dropped_once_nothing_needs_it() -> Result<()> {
    let token = Arc::new(());
    let holding = || {
        let held = token.clone();
        Batched::new(move |_| {
            assert!(Arc::strong_count(&held) > 1);
            Ok(())
        })
    };
    assert!(Library::new()?.add_batched_state("", holding()).is_err());
    assert!(Library::new()?.add_batched_command("a\0b", holding()).is_err());
    let world = farm("cow", 1, holding(), holding())?;
    assert_eq!(Arc::strong_count(&token), 3);
    drop(world);
    assert_eq!(Arc::strong_count(&token), 1);
    Ok(())
}
