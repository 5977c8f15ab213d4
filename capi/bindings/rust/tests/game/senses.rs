use mindstack::*;

use crate::{at, library_with, play, script, stack, world_of, Log};

fn player_at(x: f32) -> Spawn<'static> {
    Spawn::default().tags(&["Player"]).position(at(x))
}

#[test]
fn a_guard_climbs_its_ladder_and_the_host_hears_of_it() -> Result<()> {
    let mut world = World::new(&Library::new()?, World::default_settings(), Host::default().reports_transitions(true))?;
    let (guard, player) = (world.spawn(Spawn::new("guard"))?, world.spawn(player_at(3.0))?);
    play(&mut world, 24);
    let (mut changes, mut awareness) = (Vec::new(), [0.0]);
    world.drain_transitions(&mut changes)?;
    assert!(changes.iter().any(|row| row.kind() == TransitionKind::Enemy && row.subject == player));
    assert!(changes.iter().any(|row| row.kind() == TransitionKind::Rung && row.name == symbol("Combat")));
    assert_eq!(world.rungs(guard)?[world.alert_index(guard)? as usize].state, symbol("Combat"));
    world.awareness(&[guard], player, &mut awareness)?;
    assert_eq!((awareness, world.awareness_of(guard)?[0].target), ([1.0], player));
    assert_eq!((world.seen(guard)?, world.memory(guard)?.enemy), (vec![player], player));

    world.set_sense_scales(&[guard], &[SenseScales { sight: 0.0, hearing: 2.0 }])?;
    play(&mut world, 1);
    assert_eq!(
        (world.why_not_seen(guard, player)?.obstacle, world.sense_scales(guard)?.hearing),
        (Obstacle::SensesOff, 2.0)
    );
    world.set_enemy(guard, None)?;
    assert_eq!(world.memory(guard)?.enemy, 0);
    Ok(())
}

#[test]
fn the_host_sets_alerts() -> Result<()> {
    let mut world = world_of(&Library::new()?)?;
    let guards = world.spawn_many(Spawn::new("guard"), &[at(0.0); 3], &[])?;
    world.set_alert_levels(&guards, &[1.0, 2.0, 3.0])?;
    world.raise_alert_to(guards[0], 6.0)?;
    world.add_alert(guards[1], 6.0, None)?;
    let mut levels = [0.0; 3];
    world.alert_levels(&guards, &mut levels)?;
    assert_eq!(levels, [6.0, 8.0, 3.0]);
    Ok(())
}

#[test]
fn buffered_queries_are_answered_by_their_ids() -> Result<()> {
    let settings = Settings { buffered_queries: 1, ..World::default_settings() };
    let mut world = World::new(&Library::new()?, settings, Host::default())?;
    let guard = world.spawn(Spawn::new("guard"))?;
    let (hidden, plain) = (world.spawn(player_at(3.0))?, world.spawn(player_at(4.0))?);
    let mut queries = Vec::new();
    world.give_answers(&[], &[])?;
    play(&mut world, 1);
    world.drain_queries(&mut queries)?;
    assert_eq!(queries.iter().map(Query::kind).collect::<Vec<_>>(), [QueryKind::Sight; 2]);
    let answers: Vec<_> =
        queries.iter().map(|query| Answer::new(f32::from(u8::from(query.subject == plain)))).collect();
    world.give_answers(&queries, &answers)?;
    world.set_query_budget(1)?;
    play(&mut world, 1);
    let report = world.why_not_seen(guard, hidden)?;
    assert_eq!((report.distance, report.clearness, world.seen(guard)?), (3.0, 0.0, vec![plain]), "{}", report.text);
    assert_eq!(world.info()?.waiting_queries, 1);
    Ok(())
}

#[test]
fn a_state_asks_for_paths_and_walks_its_route() -> Result<()> {
    let library = Library::new()?;
    let walker = script(&[
        |context| {
            let point = context.waypoint()?.unwrap();
            assert_eq!((point.wait, point.facing, &*point.action), (Some(2.0), Some(at(-1.0)), "sit"));
            let mut route = Vec::new();
            context.route(&mut route)?;
            assert_eq!(route, [at(1.0), at(9.0)]);
            context.pass_waypoint()?;
            context.ask_path(at(9.0))
        },
        |_| Ok(()),
        |context| {
            let path = context.path_to(at(9.0))?;
            assert_eq!((path.is_known, path.is_reachable, path.metres), (1, 1, 30.0));
            context.give_up(at(9.0), 5.0)?;
            assert_eq!(context.path_to(at(9.0))?.is_reachable, 0);
            Ok(())
        },
    ]);
    library.add_state("Walker", walker)?;
    let host = Host::default().path_queries(true).query_budget(10).give_answers(|queries, answers| {
        assert_eq!((queries[0].kind(), queries[0].to, answers[0].fraction), (QueryKind::Path, at(9.0), 1.0));
        answers[0] = Answer::new(1.0).with_length(30.0).with_position(at(9.0));
    });
    let mut world = World::new(&library, World::default_settings(), host)?;
    let walker = world.spawn(Spawn::new("Walker"))?;
    assert_eq!(world.waypoint_index(walker)?, None);
    let bench = Waypoint { position: at(1.0), wait: Some(2.0), facing: Some(at(-1.0)), action: "sit".into() };
    let round = [bench, Waypoint { position: at(9.0), ..Waypoint::default() }];
    world.set_waypoints(walker, &round, true)?;
    assert_eq!(world.waypoints(walker)?, round);
    play(&mut world, 4);
    assert_eq!((world.waypoint_index(walker)?, stack(&world, walker)), (Some(1), vec!["nullAI.plist".into()]));
    world.set_route(walker, &[at(5.0)])?;
    world.set_home(walker, at(6.0), None)?;
    assert_eq!((world.route(walker)?, world.memory(walker)?.home), (vec![at(5.0)], at(6.0)));
    Ok(())
}

/// Notes what it senses, and does not react.
struct Stoic(Log);
saved_fields!(Stoic {});

impl CodeState for Stoic {
    fn on_sight(&mut self, context: &StateContext, sight: &Stimulus) -> Result<()> {
        assert_eq!((context.nearest_seen(), context.awareness(sight.subject)?), (Some(sight.subject), 1.0));
        self.0.note("sight")
    }

    fn on_sight_lost(&mut self, _: &StateContext, _: &Stimulus) -> Result<()> {
        self.0.note("sight lost")
    }

    fn on_sound(&mut self, context: &StateContext, sound: &Stimulus) -> Result<()> {
        self.0.note(format!("sound of {}", context.text(sound.kind)?))
    }

    fn on_stimulus(&mut self, context: &StateContext, stimulus: &Stimulus) -> Result<()> {
        self.0.note(format!("{} at {}", context.text(stimulus.kind)?, stimulus.position.x))
    }

    fn on_message(&mut self, context: &StateContext, message: &Message) -> Result<()> {
        self.0.note(context.text(message.name)?)
    }
}

const WATCH: &str =
    "ladders = { short = { rungs = ({ state = Calm; }, { state = Angry; threshold = 5; }); maximum = 9; }; };
    archetypes = { watcher = { like = guard; ladder = short; }; };";

fn watch(calm: Code<impl CodeState>) -> Result<(World, Agent)> {
    let library = library_with(WATCH)?;
    library.add_state("Calm", calm)?;
    library.add_state("Angry", Code::new(|| Stoic(Log::default())))?;
    let mut world = world_of(&library)?;
    let watcher = world.spawn(Spawn::new("watcher"))?;
    Ok((world, watcher))
}

#[test]
fn each_sense_has_its_hook() -> Result<()> {
    let log = Log::default();
    let held = log.clone();
    let (mut world, watcher) = watch(Code::new(move || Stoic(held.clone())))?;
    let noted = |world: &mut World| {
        play(world, 1);
        log.take()
    };
    let player = world.spawn(player_at(3.0))?;
    assert_eq!(noted(&mut world), ["sight"]);
    world.set_lights(&[player], &[0.0])?;
    assert_eq!(noted(&mut world), ["sight lost"]);
    world.make_sound_of_kind(at(2.0), 70.0, None, "glass", Some(1))?;
    assert_eq!(noted(&mut world), ["sound of glass"]);
    world.raise_stimulus(watcher, "body", Payload::default().with_position(at(7.0)).with_incident(2), Some(3.0))?;
    play(&mut world, 4); // A body takes half a second to sink in.
    assert_eq!(noted(&mut world), ["body at 7"]);
    assert_eq!(world.alert_index(watcher)?, 0);
    Ok(())
}

#[test]
fn a_state_without_those_hooks_reacts() -> Result<()> {
    struct Plain;
    saved_fields!(Plain {});
    impl CodeState for Plain {}
    let stirs: [fn(&mut World, Agent) -> Result<()>; 3] = [
        |world, _| world.spawn(player_at(3.0)).map(drop),
        |world, _| world.make_sound(at(1.0), 90.0, None),
        |world, watcher| world.raise_stimulus(watcher, "body", Payload::default(), None),
    ];
    for stir in stirs {
        let (mut world, watcher) = watch(Code::new(|| Plain))?;
        stir(&mut world, watcher)?;
        play(&mut world, 8);
        assert_eq!(stack(&world, watcher), ["Calm", "Angry"]);
    }
    Ok(())
}

#[test]
fn a_state_raises_its_own_alert_and_its_friends() -> Result<()> {
    let (mut world, watcher) = watch(script(&[|context| {
        assert_eq!(context.alert_threshold(1)?, 5.0);
        context.set_alert_level(1.0)?;
        context.add_alert(2.0, None)?;
        assert_eq!(context.info().alert_level, 3.0);
        context.raise_alert_to(8.0)?;
        context.hold_alert(60.0)?;
        context.set_alert_cause("body", at(4.0), 1.0)?;
        let player = context.nearest_neighbor(Some("Player"), None)?;
        context.set_enemy(player)?;
        assert_eq!((context.memory().cause_position, Some(context.memory().enemy)), (at(4.0), player));
        context.post(player.unwrap(), "HALT", Payload::default())?;
        context.scale_senses(0.0, 0.0)?;
        context.make_sound(20.0, None)?;
        context.broadcast("HELP", 20.0, Some(Stance::Friendly), Payload::default())?;
        context.raise_alarm(20.0, 0.9)
    }]))?;
    let friend = world.spawn(Spawn::new("guard").position(at(2.0)))?;
    let player = world.spawn(Spawn::new("nullAI.plist").tags(&["Player"]).position(at(-3.0)))?;
    world.start_tracing(1000, &[])?;
    play(&mut world, 4);
    let mut levels = [0.0; 2];
    world.alert_levels(&[watcher, friend], &mut levels)?;
    assert!(levels[0] == 8.0 && levels[1] > 6.0, "{levels:?}");
    let trace = world.trace(0)?;
    let has =
        |agent, kind, name| trace.iter().any(|row| (row.agent, row.kind, row.name) == (agent, kind, symbol(name)));
    assert!(has(player, sys::MST_TRACE_POST, "HALT") && has(friend, sys::MST_TRACE_POST, "HELP"));
    assert!(has(watcher, sys::MST_TRACE_SOUND, "sound"));
    world.stop_tracing()?;
    world.post(&[player], "LATE", Payload::default())?;
    assert!(world.trace(trace.len() as u64)?.is_empty());
    Ok(())
}

#[test]
fn a_state_may_end_when_the_alert_index_changes() -> Result<()> {
    const IDLING: &[crate::Step] = &[|_| Ok(()), |_| Ok(()), |_| Ok(())];
    let errands = [
        (script(IDLING), true),
        (script(IDLING).check_alert_level(true), false),
        (script(&[|context| context.check_alert_level(true), |_| Ok(()), |_| Ok(())]), false),
    ];
    for (errand, stays) in errands {
        let library = library_with(WATCH)?;
        library.add_state("Calm", script(&[|context| context.push_state("Errand", None)]))?;
        library.add_state("Angry", Code::new(|| Stoic(Log::default())))?;
        library.add_state("Errand", errand)?;
        let mut world = world_of(&library)?;
        let watcher = world.spawn(Spawn::new("watcher"))?;
        play(&mut world, 2);
        world.raise_alert_to(watcher, 8.0)?;
        play(&mut world, 1);
        assert_eq!(stack(&world, watcher).contains(&"Errand".into()), stays);
    }
    Ok(())
}
