//! What the first release had.

#![forbid(unsafe_code)]

use std::panic::{catch_unwind, AssertUnwindSafe};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::Arc;

use mindstack::{
    symbol, sys, Agent, Host, Library, Payload, Result, Settings, Snapshot, Spawn, StateInfo, Vec3, World,
};

/// A guard who looks at a player, so that each tick has a query. The Library is dropped first.
fn watch(host: Host) -> Result<(World, [Agent; 2])> {
    let mut world = World::new(&Library::new()?, World::default_settings(), host)?;
    let guard = world.spawn(Spawn::new("guard"))?;
    let player = world.spawn(Spawn::default().position(Vec3::new(5.0, 0.0, 0.0)))?;
    world.set_tags(&[player], "Player", true)?;
    Ok((world, [guard, player]))
}

#[test]
fn symbols_equal_the_librarys() -> Result<()> {
    let (mut world, _) = watch(Host::default())?;
    for name in ["", "walkTo", "größe"] {
        assert_eq!(symbol(name), world.symbol(name)?);
    }
    Ok(())
}

#[test]
fn bad_input_is_an_error() -> Result<()> {
    let library = Library::new()?;
    let error = library.load_memory("größe.plist", b"{ a = ").unwrap_err();
    assert_eq!(error.status, sys::MST_BAD_DEFINITION);
    assert!(error.to_string().contains("größe.plist:1:"), "{error}");
    assert_eq!(library.load("no such folder").unwrap_err().status, sys::MST_FILE_ERROR);
    assert_eq!(library.load("a\0b").unwrap_err().status, sys::MST_INVALID_ARGUMENT);
    assert!(World::new(&library, Settings { size: 4096, ..World::default_settings() }, Host::default()).is_err());

    let (mut world, agents) = watch(Host::default())?;
    let mut positions = [Vec3::default(); 2];
    assert_eq!(world.positions(&agents, &mut positions[..1]).unwrap_err().message, "there are 2 agents, but 1 rows");
    world.remove(&agents[1..])?;
    assert_eq!(world.positions(&agents, &mut positions).unwrap_err().status, sys::MST_ROWS_SKIPPED);
    world.set_positions(&[], &[])
}

#[test]
fn messages_and_sounds_arrive_on_another_thread() -> Result<()> {
    let library = Library::new()?;
    library.load_memory("dogAI.plist", b"{ GLOBAL = { WHISTLE = (bark); }; }")?;
    let mut world = World::new(&library, World::default_settings(), Host::default().threads(2))?;
    let guard = world.spawn(Spawn::new("guard"))?;
    let dog = world.spawn(Spawn::new("dogAI.plist"))?;
    world.post(&[dog], "WHISTLE", Payload::default())?;
    world.make_sound(Vec3::new(2.0, 0.0, 0.0), 70.0, None)?;
    let ticking = std::thread::spawn(move || (0..10).try_for_each(|_| world.tick(0.1)).map(|()| world));
    let mut world = ticking.join().unwrap()?;

    let (mut rows, mut states) = (Vec::new(), [StateInfo::default()]);
    world.drain_commands(&mut rows)?;
    assert!(rows.iter().any(|row| row.agent == dog && row.name == symbol("bark")));
    world.top_states(&[guard], &mut states)?;
    assert!(states[0].rung > 0);
    Ok(())
}

#[test]
fn a_panic_in_the_answerer_comes_out_of_tick() -> Result<()> {
    let (mut world, _) = watch(Host::default().answer_queries(|_| panic!("no physics")))?;
    let payload = catch_unwind(AssertUnwindSafe(|| world.tick(0.1))).unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&"no physics"));
    assert!(world.next_event()?.is_some());
    Ok(())
}

#[test]
fn the_answerer_is_dropped_with_its_world_or_its_failed_load() -> Result<()> {
    let fraction = Arc::new(1.0);
    let host = || {
        let held = Arc::clone(&fraction);
        Host::default().answer_queries(move |_| *held)
    };
    let (world, _) = watch(host())?;
    assert_eq!(World::from_save(&Library::new()?, b"rubbish", host()).err().unwrap().status, sys::MST_BAD_SAVE);
    assert_eq!(Arc::strong_count(&fraction), 2);
    drop(world);
    assert_eq!(Arc::strong_count(&fraction), 1);
    Ok(())
}

#[test]
fn an_answerer_that_panicked_is_not_asked_again_in_that_tick() -> Result<()> {
    let calls = Arc::new(AtomicU32::new(0));
    let counter = Arc::clone(&calls);
    let (mut world, _) =
        watch(Host::default().answer_queries(move |_| match counter.fetch_add(1, Ordering::Relaxed) {
            0 => panic!("no physics"),
            _ => 1.0,
        }))?;
    // Enough queries, of both kinds, for several batches.
    for _ in 0..600 {
        world.spawn(Spawn::new("guard"))?;
    }
    world.make_sound(Vec3::new(2.0, 0.0, 0.0), 70.0, None)?;
    assert!(catch_unwind(AssertUnwindSafe(|| world.tick(0.1))).is_err());
    assert_eq!(calls.load(Ordering::Relaxed), 1);
    world.tick(0.1)?;
    assert!(calls.load(Ordering::Relaxed) > 1);
    Ok(())
}

#[test]
fn a_replay_with_a_late_input_equals_having_it_on_time() -> Result<()> {
    let play = |world: &mut World, player, x| {
        world.set_positions(&[player], &[Vec3::new(x, 0.0, 0.0)])?;
        (0..8).try_for_each(|_| world.tick(0.1))
    };
    let (mut on_time, [_, player]) = watch(Host::default())?;
    let (mut late, _) = watch(Host::default().threads(2))?;
    let mut snapshot = Snapshot::new()?;
    late.snapshot(&mut snapshot)?;
    play(&mut on_time, player, 3.0)?;
    play(&mut late, player, -3.0)?;
    let difference = late.first_difference(&on_time)?.unwrap();
    assert!(difference.starts_with("agent ") && difference.ends_with("in the other"), "{difference}");

    late.restore(&snapshot)?;
    play(&mut late, player, 3.0)?;
    assert_eq!(late.state_hash()?, on_time.state_hash()?);
    assert_eq!(late.first_difference(&on_time)?, None);
    assert_eq!(late.first_difference(&late)?, None);
    Ok(())
}

#[test]
fn a_restore_brings_back_undrained_rows_and_gives_ids_again() -> Result<()> {
    let (mut world, _) = watch(Host::default())?;
    (0..10).try_for_each(|_| world.tick(0.1))?;
    let (mut snapshot, mut first, mut again) = (Snapshot::new()?, Vec::new(), Vec::new());
    world.snapshot(&mut snapshot)?;
    world.drain_commands(&mut first)?;
    let predicted = world.spawn(Spawn::default().key(1))?;
    world.restore(&snapshot)?;
    world.drain_commands(&mut again)?;
    assert!(!first.is_empty());
    assert_eq!(format!("{again:?}"), format!("{first:?}"));
    assert_eq!(world.spawn(Spawn::default().key(2))?, predicted);
    Ok(())
}

#[test]
fn a_snapshot_fits_only_its_world_and_may_outlive_it() -> Result<()> {
    let (mut world, _) = watch(Host::default())?;
    let mut snapshot = Snapshot::new()?;
    assert_eq!(world.restore(&snapshot).unwrap_err().status, sys::MST_INVALID_ARGUMENT);
    world.snapshot(&mut snapshot)?;
    drop(world);
    let restoring = std::thread::spawn(move || watch(Host::default())?.0.restore(&snapshot));
    assert!(restoring.join().unwrap().unwrap_err().message.contains("another World"));
    Ok(())
}

#[test]
fn a_save_is_whole_when_the_world_has_grown_or_shrunk() -> Result<()> {
    let library = Library::new()?;
    let (mut world, _) = watch(Host::default())?;
    let difference =
        |world: &World| World::from_save(&library, &world.save()?, Host::default())?.first_difference(world);
    assert_eq!(difference(&world)?, None);
    let crowd = (0..100).map(|_| world.spawn(Spawn::new("guard"))).collect::<Result<Vec<_>>>()?;
    assert_eq!(difference(&world)?, None);
    world.remove(&crowd)?;
    assert_eq!(difference(&world)?, None);
    Ok(())
}

#[test]
fn labels_come_back() -> Result<()> {
    let (mut world, [guard, _]) = watch(Host::default())?;
    for label in ["Zoë", &"a".repeat(1024), ""] {
        world.set_label(guard, label)?;
        assert_eq!(world.label(guard)?, label);
    }
    assert_eq!(world.set_label(guard, &"a".repeat(1025)).unwrap_err().status, sys::MST_LIMIT);
    world.remove(&[guard])?;
    assert_eq!(world.label(guard).unwrap_err().status, sys::MST_STALE_AGENT);
    Ok(())
}
