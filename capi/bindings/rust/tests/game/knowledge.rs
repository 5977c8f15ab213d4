use mindstack::*;

use crate::{at, library_with, play, script, stack, world_of};

const INN: &str = "vocabulary = { world_values = { hour = 6; guests = 0; }; relations = (trust); };
    archetypes = { guest = { ai_type = Guest; blackboard = (bed, door); }; };";

#[test]
fn the_host_and_a_state_share_the_blackboard_world_values_relations_and_claims() -> Result<()> {
    let library = library_with(INN)?;
    let guest = script(&[
        |context| {
            let bed = context.recall("bed")?.agent().unwrap();
            assert_eq!((context.world_value("hour")?, context.relation(bed, "trust")?), (22.0, 0.5));
            context.remember("door", None, Some(at(3.0)))?;
            context.set_world_value("hour", 23.0)?;
            context.add_world_value("guests", 2.0)?;
            context.set_relation(bed, "trust", 0.75)?;
            context.set_stance_towards(bed, Some(Stance::Friendly))?;
            context.claim(bed, "sleep", 1.0)
        },
        |context| {
            let bed = context.recall("bed")?.agent;
            assert!(context.holds_claim(bed, Some("sleep"))? && context.claims_on(bed, None)? == 0);
            assert_eq!(context.observe(bed).unwrap().stance(), Stance::Friendly);
            context.release_claims(None, None)
        },
    ]);
    library.add_state("Guest", guest)?;
    let mut world = world_of(&library)?;
    let (guest, bed, player) =
        (world.spawn(Spawn::new("guest"))?, world.spawn(Spawn::default())?, world.spawn(Spawn::default())?);
    world.remember(&[guest], "bed", &[Recollection::new(Some(bed), None)])?;
    world.set_world_value("hour", 22.0)?;
    world.set_relations(&[guest], &[bed], "trust", &[0.5])?;
    play(&mut world, 1);

    let (mut door, mut trust) = ([Recollection::default()], [0.0]);
    world.recall(&[guest], "door", &mut door)?;
    world.relations(&[guest], &[bed], "trust", &mut trust)?;
    assert_eq!((door[0].agent(), door[0].position(), trust), (None, Some(at(3.0)), [0.75]));
    assert_eq!((world.world_value("hour")?, world.world_value("guests")?), (23.0, 2.0));
    let stances: Vec<_> = world.relations_of(guest)?.iter().filter_map(Relation::stance).collect();
    assert_eq!(stances, [Stance::Friendly]);
    assert_eq!((world.claims(guest)?[0].target, world.claims_on(bed)?[0].holder), (bed, guest));
    assert_eq!((world.capacity(bed, "sleep")?, world.claim(player, bed, "sleep")?), (1, false));

    play(&mut world, 1);
    assert!(world.claim(player, bed, "sleep")?);
    world.release_claims(player, Some(bed), Some("sleep"))?;
    assert!(world.claims_on(bed)?.is_empty());
    play(&mut world, 1);
    assert_eq!(stack(&world, guest), ["nullAI.plist"]);
    assert_eq!((world.blackboard_names()?.len(), world.world_value_names()?.len()), (2, 2));
    assert_eq!(world.relation_names()?, [symbol("trust")]);
    assert_eq!(world.world_value("minute").unwrap_err().status, sys::MST_INVALID_ARGUMENT);
    Ok(())
}

#[test]
fn an_agents_own_stance_overrides_its_factions() -> Result<()> {
    let mut world = world_of(&Library::new()?)?;
    let (cat, dog) = (world.spawn(Spawn::default().faction("cats"))?, world.spawn(Spawn::default())?);
    world.set_factions(&[dog], Some("dogs"))?;
    world.set_stance("cats", "dogs", Stance::Enemy)?;
    assert_eq!((world.stance("cats", "dogs")?, world.stance("dogs", "cats")?), (Stance::Enemy, Stance::Neutral));
    for (own, stance) in [(Some(Stance::Friendly), Stance::Friendly), (None, Stance::Enemy)] {
        world.set_stances_towards(&[cat], &[dog], own)?;
        assert_eq!(world.stance_towards(cat, dog)?, stance);
    }
    Ok(())
}

#[test]
fn slices_of_the_wrong_length_are_refused() -> Result<()> {
    let library = library_with(INN)?;
    library.add_state("Guest", script(&[]))?;
    let mut world = world_of(&library)?;
    let two = world.spawn_many(Spawn::new("guest"), &[at(0.0); 2], &[])?;
    let one = &two[..1];
    let results = [
        world.recall(&two, "bed", &mut [Recollection::default()]),
        world.remember(&two, "bed", &[]),
        world.relations(&two, one, "trust", &mut [0.0; 2]),
        world.relations(&two, &two, "trust", &mut [0.0]),
        world.set_relations(&two, one, "trust", &[0.0; 2]),
        world.set_relations(&two, &two, "trust", &[0.0]),
        world.set_stances_towards(&two, one, None),
        world.values(&two, "food", &mut [0.0]),
        world.set_values(&two, "food", &[0.0]),
        world.set_lights(&two, &[0.0]),
        world.set_think_interval(&two, 1.0, Some(&[0.0])),
        world.awareness(&two, two[0], &mut [0.0]),
        world.evaluate(&two, Some(one), "1", &mut [0.0; 2]),
        world.evaluate(&two, None, "1", &mut [0.0]),
        world.give_answers(&[Query::default(); 2], &[Answer::new(1.0)]),
        world.spawn_many(Spawn::default(), &[at(0.0); 2], &[1]).map(drop),
    ];
    for result in results {
        assert!(result.unwrap_err().message.starts_with("there are 2 "));
    }
    Ok(())
}
