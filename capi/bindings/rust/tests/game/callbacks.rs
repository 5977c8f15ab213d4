use std::cell::RefCell;
use std::rc::Rc;

use mindstack::*;

use crate::{at, events, library_with, play, rows, script, world_of};

const CLIMBERS: &str = "archetypes = { climber = { ai_type = climber; neighbor_radius = 9; }; };
    brains = { climber = { behaviours = {
        climb = { context = single_target; considerations = ({ input = height; }); on_start = (climb); };
        rest = { weight = 0.3; };
    }; }; };";

/// How far the target is above the agent.
fn height() -> Input {
    Input::new(|batch, out| {
        for ((&agent, &target), height) in batch.agents.iter().zip(batch.targets).zip(out) {
            let mut places = [Vec3::default(); 2];
            batch.world.positions(&[agent, target], &mut places)?;
            *height = places[1].z - places[0].z;
        }
        Ok(())
    })
    .takes_target(true)
}

#[test]
fn a_command_answers_its_machine_at_once() -> Result<()> {
    let library =
        library_with(r#"machines = { miner = { GLOBAL = { UPDATE = ("dig: 2 deep"); GOLD = (cheer); }; }; };"#)?;
    let dig = Callback::new(|context, row| {
        let text = context.text(row.text)?;
        context.command("log:", Arguments { text, number: row.number + 1.0, ..Arguments::default() })?;
        context.reply(symbol("GOLD"))
    });
    library.add_command("dig:", dig)?;
    let mut world = world_of(&library)?;
    world.spawn(Spawn::new("miner"))?;
    play(&mut world, 1);
    let rows: Vec<_> = rows(&mut world).iter().map(|row| (row.name, row.text, row.number)).collect();
    assert_eq!(rows, [(symbol("log:"), symbol("2 deep"), 3.0), (symbol("cheer"), 0, 0.0)]);
    Ok(())
}

#[test]
fn an_input_decides_a_brain_and_explain_shows_it() -> Result<()> {
    let library = library_with(CLIMBERS)?;
    library.add_input("height", height())?;
    let mut world = world_of(&library)?;
    let climber = world.spawn(Spawn::new("climber"))?;
    let ledge = world.spawn(Spawn::default().position(Vec3::new(1.0, 0.0, 0.75)))?;
    play(&mut world, 1);
    assert_eq!(rows(&mut world)[0].subject, ledge);

    let options = world.explain(climber)?;
    let winner = options.iter().find(|option| option.wins).unwrap();
    assert_eq!((options.len(), &*winner.behaviour, winner.target), (2, "climb", Some(ledge)));
    assert_eq!((&*winner.considerations[0].name, winner.considerations[0].input), ("height", 0.75));
    assert!(world.why(climber)?.contains("climb"));
    let mut out = [0.0];
    world.evaluate(&[climber], Some(&[ledge]), "height * 4", &mut out)?;
    assert_eq!(out, [3.0]);
    assert!(world.evaluate(&[climber], None, "1 + heigth", &mut out).unwrap_err().diagnostics[0].column > 1);
    Ok(())
}

#[test]
fn worlds_that_share_an_input_each_lend_it_their_own_view() -> Result<()> {
    let library = library_with(CLIMBERS)?;
    library.add_input("height", height().thread_safe(true))?;
    let climbs = |height: f32| -> Result<usize> {
        let mut world = World::new(&library, World::default_settings(), Host::default().threads(3))?;
        for (archetype, z) in [("climber", 0.0), ("", height)] {
            let places: Vec<_> = (0..2000).map(|row| Vec3::new(20.0 * row as f32, 0.0, z)).collect();
            world.spawn_many(Spawn::new(archetype), &places, &[])?;
        }
        play(&mut world, 3);
        Ok(rows(&mut world).len())
    };
    let (high, low) = std::thread::scope(|scope| {
        let high = scope.spawn(|| climbs(1.0));
        let low = climbs(0.1);
        (high.join().unwrap(), low)
    });
    assert_eq!((high?, low?), (2000, 0));
    Ok(())
}

#[test]
fn an_error_of_an_input_is_a_fault_even_with_the_status_of_success() -> Result<()> {
    let library = library_with(CLIMBERS)?;
    let failing = Input::new(|_, out| {
        out.fill(1.0);
        let mut error = Error::new("no map");
        error.status = sys::MST_OK;
        Err(error)
    });
    library.add_input("height", failing.takes_target(true))?;
    let mut world = world_of(&library)?;
    world.spawn_many(Spawn::new("climber"), &[at(0.0), at(1.0)], &[])?;
    world.tick(0.125)?;
    assert!(!events(&mut world).is_empty() && rows(&mut world).is_empty());
    Ok(())
}

#[test]
fn a_batch_reads_its_world() -> Result<()> {
    let library =
        library_with(r#"machines = { sheep = { GLOBAL = { UPDATE = ("look: east"); FAR = (bleat); }; }; };"#)?;
    let look = Batched::new(|batch| {
        assert_eq!(batch.world().text(batch.text())?, "east");
        let mut places = vec![Vec3::default(); batch.len()];
        batch.world().positions(batch.agents(), &mut places)?;
        for (place, reply) in places.iter().zip(batch.replies()) {
            *reply = if place.x > 5.0 { symbol("FAR") } else { 0 };
        }
        Ok(())
    });
    library.add_batched_command("look:", look)?;
    let mut world = world_of(&library)?;
    world.spawn_many(Spawn::new("sheep"), &[at(1.0), at(9.0)], &[11, 12])?;
    play(&mut world, 1);
    assert_eq!(rows(&mut world).iter().map(|row| row.key).collect::<Vec<_>>(), [12]);
    Ok(())
}

#[test]
fn a_callback_that_finds_a_way_to_its_own_world_is_refused() -> Result<()> {
    thread_local!(static SMUGGLED: RefCell<Option<Rc<World>>> = RefCell::new(None));
    let library = Library::new()?;
    let sly = Input::new(|_, out| {
        let world = SMUGGLED.with(|world| world.borrow().clone()).unwrap();
        out[0] = world.save().unwrap_err().status as f32;
        Ok(())
    });
    library.add_input("sly", sly)?;
    let mut world = world_of(&library)?;
    let agent = world.spawn(Spawn::new("guard"))?;
    let (world, mut status) = (Rc::new(world), [0.0]);
    SMUGGLED.with(|smuggled| smuggled.replace(Some(world.clone())));
    world.evaluate(&[agent], None, "sly", &mut status)?;
    SMUGGLED.with(RefCell::take);
    assert_eq!(status, [f64::from(sys::MST_BUSY)]);
    Ok(())
}

#[test]
fn a_hook_can_tick_a_world_of_its_own() -> Result<()> {
    let library = Library::new()?;
    let dream = script(&[|context| {
        let inner = Library::new()?;
        inner.add_state("Nightmare", script(&[|_| panic!("in the dream")]))?;
        let mut world = world_of(&inner)?;
        world.spawn(Spawn::new("Nightmare"))?;
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| world.tick(1.0))).is_err());
        context.command("wake", Arguments::default())
    }]);
    library.add_state("Dream", dream)?;
    let mut world = world_of(&library)?;
    world.spawn(Spawn::new("Dream"))?;
    play(&mut world, 1);
    assert_eq!(rows(&mut world)[0].name, symbol("wake"));
    Ok(())
}
