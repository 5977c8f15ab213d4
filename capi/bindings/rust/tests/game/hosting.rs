use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::Arc;

use mindstack::*;

use crate::{at, library_with, play, rows, script, stack, world_of, Scratch};

#[test]
fn what_an_agent_is_spawned_with_can_be_read_back() -> Result<()> {
    let mut world = World::new(&Library::new()?, Settings { seed: 7, ..World::default_settings() }, Host::default())?;
    let north = Vec3::from([0.0, 1.0, 0.0]);
    let long_tag = "long".repeat(40);
    let tags = ["Tall", &long_tag];
    let spawn = Spawn::new("guard").facing(north).faction("night").tags(&tags).values(&[("food", 2.0)]);
    let agents = world.spawn_many(spawn, &[at(1.0), at(2.0)], &[8, 9])?;
    let (mut keys, mut facings, mut factions, mut numbers) = ([0; 2], [at(0.0); 2], [0; 2], [0.0; 2]);
    world.keys(&agents, &mut keys)?;
    world.facings(&agents, &mut facings)?;
    world.factions(&agents, &mut factions)?;
    world.set_values(&agents[1..], "food", &[5.0])?;
    world.values(&agents, "food", &mut numbers)?;
    assert_eq!((keys, facings, factions, numbers), ([8, 9], [north; 2], [symbol("night"); 2], [2.0, 5.0]));
    assert!(world.tags(agents[1])?.contains(&symbol(&long_tag)) && world.value_names()?.contains(&symbol("food")));
    assert_eq!((world.agents()?, world.settings()?.seed), (agents.clone(), 7));
    assert_eq!(world.archetype_info(agents[0])?.name, symbol("guard"));

    world.remove(&agents[..1])?;
    let error = world.lights(&[agents[1], agents[0]], &mut numbers).unwrap_err();
    assert_eq!((error.status, error.skipped, numbers), (sys::MST_ROWS_SKIPPED, vec![1], [1.0, 0.0]));
    world.set_archetype(&agents[1..], "nullAI.plist")?;
    assert_eq!(stack(&world, agents[1]), ["nullAI.plist"]);
    Ok(())
}

#[test]
fn neighbors_come_singly_and_in_rows() -> Result<()> {
    let mut world = world_of(&library_with("archetypes = { bird = { neighbor_radius = 3; }; };")?)?;
    let birds = world.spawn_many(Spawn::new("bird"), &[at(0.0), at(2.0), at(4.0), at(50.0)], &[])?;
    assert_eq!(
        (world.neighbors(birds[0])?, world.agents_around(at(49.0), 2.0, None)?),
        (vec![birds[1]], vec![birds[3]])
    );
    world.remove(&birds[3..])?;
    let (mut offsets, mut neighbors) = (Vec::new(), Vec::new());
    assert_eq!(world.neighbor_rows(&birds, &mut offsets, &mut neighbors).unwrap_err().skipped, [3]);
    assert_eq!((offsets, neighbors), (vec![0, 1, 3, 4, 4], vec![1, 0, 2, 1]));
    Ok(())
}

#[test]
fn the_host_steers_machines_and_sees_into_trees() -> Result<()> {
    let mut world = world_of(&library_with(
        r#"machines = { dog = { GLOBAL = { CALL = (come); }; SIT = { ENTER = (sit); }; }; };
        trees = { Chores = { sequence = ({ task = "action sweep"; }, { wait = 1; }); }; };"#,
    )?)?;
    let (dog, maid) = (world.spawn(Spawn::new("dog"))?, world.spawn(Spawn::new("Chores"))?);
    world.set_dormant(&[dog], true)?;
    world.post(&[dog], "CALL", Payload::default().with_sender(maid))?;
    play(&mut world, 2);
    assert_eq!(world.inbox(dog)?[0].payload.sender, maid);
    assert_eq!((world.nodes("Chores")?.len(), world.running_nodes(maid)?[1].text), (3, symbol("action sweep")));
    rows(&mut world);
    world.control_machine(dog, "setStateTo: SIT")?;
    assert_eq!((rows(&mut world)[0].name, world.time()?), (symbol("sit"), 0.25));
    Ok(())
}

#[test]
fn an_agent_thinks_at_its_interval() -> Result<()> {
    let library = Library::new()?;
    library.add_state("Once", script(&[|_| Ok(())]))?;
    let mut world = world_of(&library)?;
    let agents = world.spawn_many(Spawn::new("Once"), &[at(0.0); 2], &[])?;
    world.set_think_interval(&agents[1..], 100.0, Some(&[0.5]))?;
    play(&mut world, 4);
    assert_eq!([stack(&world, agents[0]), stack(&world, agents[1])], [["nullAI.plist"], ["Once"]]);
    Ok(())
}

#[test]
fn no_way_of_running_the_jobs_changes_the_result() -> Result<()> {
    let library = Library::new()?;
    let wander = script(&[|context| {
        let draw = context.random();
        context.set_value("draw", draw as f32)
    }]);
    library.add_state("Wander", wander.thread_safe(true))?;
    let hash = |host| -> Result<u64> {
        let mut world = World::new(&library, World::default_settings(), host)?;
        world.spawn_many(Spawn::new("Wander").values(&[("draw", 0.0)]), &[at(0.0); 5000], &[])?;
        play(&mut world, 3);
        world.state_hash()
    };
    let rounds = Arc::new(AtomicU32::new(0));
    let counted = rounds.clone();
    let eager = Host::default().threads(3).job_system(move |count, work| {
        counted.fetch_add(1, SeqCst);
        std::thread::scope(|scope| (0..count + 2).for_each(|_| drop(scope.spawn(work))));
    });
    let idle = Host::default().threads(3).job_system(|_, _| {});
    for host in [Host::default().threads(4), eager, idle] {
        assert_eq!(hash(host)?, hash(Host::default())?);
    }
    assert!(rounds.load(SeqCst) > 0);
    for threads in [0, 257, u32::MAX] {
        assert!(hash(Host::default().threads(threads)).unwrap_err().message.contains("threads"));
    }
    Ok(())
}

#[test]
fn a_recording_has_what_the_host_gave_it() -> Result<()> {
    let options = RecorderOptions::default().title("The yard").interval(0.0).score_interval(1.0).trace_capacity(5000);
    let (mut world, mut recorder, folder) =
        (world_of(&Library::new()?)?, Recorder::new(options)?, Scratch::new("replay"));
    recorder.set_map(TileMap { rows: &["#.#", "..."], tile_size: 1.0, origin: at(0.0), light: &[0.5; 6] })?;
    assert!(recorder.set_map(TileMap { rows: &["#.#"], tile_size: 1.0, origin: at(0.0), light: &[0.5] }).is_err());
    recorder.add_floor(&["#E#", "..."], 3.0, &[])?;
    assert!(recorder.add_floor(&["#"], 6.0, &[]).is_err());
    recorder.set_lamp_radius(4.0)?;
    assert!(recorder.set_lamp_radius(-1.0).is_err());
    recorder.set_walls(&[Wall { from: at(1.0), to: at(2.0) }], 0.0)?;
    recorder.sample(&mut world)?;
    let guard = world.spawn(Spawn::new("guard"))?;
    recorder.set_label(guard, "Zoë")?;
    play(&mut world, 1);
    recorder.sample(&mut world)?;
    recorder.add_note("A bell rings.", Some(guard))?;
    recorder.save_file(folder.0.join("yard"))?;
    let recording = recorder.save()?;
    assert_eq!((&std::fs::read(folder.0.join("yard")).unwrap(), recorder.lost_records()?), (&recording, 0));
    for part in ["The yard", "Zoë", "A bell rings."] {
        assert!(recording.windows(part.len()).any(|bytes| bytes == part.as_bytes()), "{part}");
    }
    assert!(Recorder::new(options.max_bytes(1)).is_err());
    Ok(())
}

#[test]
fn the_crate_has_the_librarys_version_and_trigonometry() {
    assert_eq!(version(), env!("CARGO_PKG_VERSION"));
    let errors = [sin_degrees(30.0) - 0.5, cos_degrees(180.0) + 1.0, atan2_degrees(1.0, 0.0) - 90.0];
    assert!(errors.iter().all(|error| error.abs() < 1e-12), "{errors:?}");
}
