use mindstack::*;

use crate::{at, library_with, play, stack, world_of, Log, Scratch};

#[derive(Debug, Default, PartialEq)]
struct Diary {
    thinks: u32,
    friend: SavedAgent,
    errand: SavedTask,
    is_happy: bool,
    motto: String,
    places: Vec<Vec3>,
    best: Option<Box<[f64; 2]>>,
}
saved_fields!(Diary { thinks, friend, errand, is_happy, motto, places, best });

struct Diarist(Diary, Log);
saved_fields!(Diarist { 0 });

impl CodeState for Diarist {
    fn think(&mut self, context: &StateContext) -> Result<()> {
        let diary = &mut self.0;
        diary.thinks += 1;
        diary.is_happy = context.random() < 0.5;
        diary.motto.push('é');
        diary.places.push(context.position());
        diary.best = Some(Box::new([context.random(), -1.0]));
        Ok(())
    }

    fn on_message(&mut self, context: &StateContext, message: &Message) -> Result<()> {
        match context.text(message.name)? {
            "MEET" => {
                self.0.friend = SavedAgent(message.payload.subject);
                self.0.errand = SavedTask(context.push_task(NewTask::new("movement", "walkTo"))?);
                Ok(())
            }
            "IDS" => self.1.note(format!("{} {}", self.0.friend.0, self.0.errand.0)),
            _ => self.1.note(format!("{:?}", self.0)),
        }
    }
}

/// Two friends with the keys 1 and 2, three ticks on.
fn friends() -> Result<(Library, World, Vec<Agent>, Log)> {
    let (library, log) = (Library::new()?, Log::default());
    let held = log.clone();
    library.add_state("Diarist", Code::new(move || Diarist(Diary::default(), held.clone())))?;
    let mut world = world_of(&library)?;
    let agents = world.spawn_many(Spawn::new("Diarist"), &[at(1.0), at(2.0)], &[1, 2])?;
    world.send_priority(&agents[..1], "MEET", Payload::default().with_subject(agents[1]))?;
    play(&mut world, 3);
    Ok((library, world, agents, log))
}

#[test]
fn every_field_comes_back_from_a_save_a_file_a_snapshot_and_a_reload() -> Result<()> {
    let (library, mut world, agents, log) = friends()?;
    let read = |world: &mut World| world.send_priority(&agents, "READ", Payload::default()).map(|()| log.take());
    let (written, save, mut snapshot, folder) =
        (read(&mut world)?, world.save()?, Snapshot::new()?, Scratch::new("save"));
    assert!(written[0].contains("thinks: 3") && written[0].contains("ééé"), "{written:?}");
    world.snapshot(&mut snapshot)?;
    world.save_file(folder.0.join("slot"))?;
    assert!(snapshot.size()? > 0);
    assert_eq!(read(&mut World::from_save(&library, &save, Host::default())?)?, written);
    assert_eq!(read(&mut World::from_file(&library, folder.0.join("slot"), Host::default())?)?, written);

    play(&mut world, 2);
    let later = world.state_hash()?;
    assert_ne!(read(&mut world)?, written);
    world.restore(&snapshot)?;
    assert_eq!(read(&mut world)?, written);
    assert_eq!(world.reload()?.states_kept, 2);
    assert_eq!(read(&mut world)?, written);
    play(&mut world, 5);
    world.load_in_place(&save)?;
    play(&mut world, 2);
    assert_eq!(world.state_hash()?, later);
    Ok(())
}

#[test]
fn ids_follow_a_group_into_another_world() -> Result<()> {
    let (library, world, agents, log) = friends()?;
    let mut other = world_of(&library)?;
    other.spawn_many(Spawn::default(), &[at(0.0); 5], &[])?;
    let moved = other.import_agents(&world.export_agents(&agents)?)?;
    assert_ne!(moved, agents);
    other.send_priority(&moved[..1], "IDS", Payload::default())?;
    assert_eq!(log.take(), [format!("{} {}", moved[1], other.tasks(moved[0])?[0].task)]);
    assert!(other.import_agents(&world.export_agents(&agents)?).is_err(), "their keys are in use");
    Ok(())
}

/// Writes any bytes as its record.
struct Forger(Vec<u8>);
impl CodeState for Forger {}

impl Saved for Forger {
    fn save(&self, writer: &mut Writer) -> Result<()> {
        writer.write_bytes(&self.0)
    }

    fn restore(&mut self, _: &mut Reader) -> Result<()> {
        Ok(())
    }
}

#[derive(Debug, Default)]
struct Picky {
    flag: bool,
    text: String,
    list: Vec<u64>,
}
saved_fields!(Picky { flag, text, list });

impl CodeState for Picky {
    fn think(&mut self, context: &StateContext) -> Result<()> {
        Err(Error::new(format!("{self:?} after {}", context.time_in_state())))
    }
}

/// What a `Picky` holds after it is loaded from that record, and the notes of the load.
fn load_record(record: &[&[u8]]) -> Result<(String, Vec<String>)> {
    let (library, record) = (Library::new()?, record.concat());
    library.add_state("State", Code::new(move || Forger(record.clone())))?;
    let mut world = world_of(&library)?;
    world.spawn(Spawn::new("State"))?;
    library.add_state("State", Code::new(|| Picky { list: vec![7], ..Picky::default() }))?;
    let mut world = World::from_save(&library, &world.save()?, Host::default())?;
    world.tick(1.0)?;
    Ok((world.drain_events()?.remove(0).message, world.load_report()?.notes))
}

#[test]
fn an_older_record_leaves_new_fields_as_the_factory_made_them() -> Result<()> {
    let (held, notes) = load_record(&[&[1], &2u64.to_le_bytes(), b"hi"])?;
    assert!(held.contains(r#"flag: true, text: "hi", list: [7]"#) && notes.is_empty(), "{held} {notes:?}");
    Ok(())
}

#[test]
fn a_damaged_record_starts_its_state_afresh() -> Result<()> {
    let (none, one, endless) = (0u64.to_le_bytes(), 1u64.to_le_bytes(), u64::MAX.to_le_bytes());
    let records: [&[&[u8]]; 6] = [
        &[&[2]],
        &[&[1], &one, &[0xff]],
        &[&[1], &endless],
        &[&[1], &none, &endless],
        &[&[1], &none, &one, &[1, 2, 3]],
        &[&[1], &[0; 3]],
    ];
    for record in records {
        let (held, notes) = load_record(record)?;
        assert!(
            held.contains(r#"flag: false, text: "", list: [7]"#) && notes.len() == 1,
            "{record:?}: {held} {notes:?}"
        );
    }
    Ok(())
}

struct Unsavable;
impl CodeState for Unsavable {}

impl Saved for Unsavable {
    fn save(&self, _: &mut Writer) -> Result<()> {
        Err(Error::new("the ink has run dry"))
    }

    fn restore(&mut self, _: &mut Reader) -> Result<()> {
        Ok(())
    }
}

#[test]
fn the_message_of_a_failed_save_reaches_the_caller() -> Result<()> {
    let (library, folder) = (Library::new()?, Scratch::new("unsavable"));
    library.add_state("Unsavable", Code::new(|| Unsavable))?;
    let mut world = world_of(&library)?;
    let agent = world.spawn(Spawn::new("Unsavable").key(1))?;
    let errors = [
        world.save().err(),
        world.save_file(folder.0.join("slot")).err(),
        world.snapshot(&mut Snapshot::new()?).err(),
        world.state_hash().err(),
        world.first_difference(&world).err(),
        world.export_agents(&[agent]).err(),
        world.reload().err(),
    ];
    for error in errors {
        assert!(matches!(&error, Some(error) if error.message.ends_with(": the ink has run dry")), "{error:?}");
    }
    assert!(!world.tick(-1.0).unwrap_err().message.contains("ink"), "a later error has only its own message");
    Ok(())
}

#[test]
fn a_world_takes_up_edited_files() -> Result<()> {
    let (library, folder) = (Library::new()?, Scratch::new("reload"));
    let file = folder.0.join("dog.plist");
    let answer_with = |command| std::fs::write(&file, format!("{{ GLOBAL = {{ CALL = ({command}); }}; }}")).unwrap();
    answer_with("bark");
    library.load(&folder.0)?;
    let mut world = world_of(&library)?;
    let dog = world.spawn(Spawn::new("dog.plist"))?;
    assert_eq!(library.refresh()?, [""; 0]);
    answer_with("whine");
    assert!(library.refresh()?[0].ends_with("dog.plist"));
    world.reload()?;
    world.send_priority(&[dog], "CALL", Payload::default())?;
    assert_eq!(crate::rows(&mut world)[0].name, symbol("whine"));

    assert!(world.reload_from(&library_with("archetypes = { cat = { ai_type = Nowhere; }; };")?).is_err());
    assert_eq!(stack(&world, dog), ["dog.plist"]);
    library.forget(&folder.0)?;
    let report = world.reload_from(&library)?;
    assert!(report.states_dropped == 1 && !report.notes.is_empty(), "{report:?}");
    Ok(())
}

#[test]
fn a_save_cannot_raise_a_limit_above_the_hosts() -> Result<()> {
    let (library, raised) = (Library::new()?, Settings { step_budget: 10_001, ..World::default_settings() });
    let save = World::new(&library, raised, Host::default())?.save()?;
    let load = |limits| World::from_save(&library, &save, Host::default().save_limits(limits));
    assert!(load(World::default_settings()).err().unwrap().message.contains("step_budget is 10001"));
    assert_eq!(load(raised)?.settings()?.step_budget, 10_001);
    Ok(())
}
