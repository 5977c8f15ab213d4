use mindstack::*;

use crate::{at, events, library_with, play, rows, script, stack, world_of, Log};

/// Notes each hook, and does what its messages say.
struct Puppet(Log);
saved_fields!(Puppet {});

impl CodeState for Puppet {
    fn enter(&mut self, context: &StateContext) -> Result<()> {
        self.0.note(format!("enter {}", context.payload().payload.number))
    }

    fn suspend(&mut self, _: &StateContext) -> Result<()> {
        self.0.note("suspend")
    }

    fn resume(&mut self, context: &StateContext, outcome: Symbol) -> Result<()> {
        self.0.note(format!("resume {}", context.text(outcome)?))
    }

    fn exit(&mut self, _: &StateContext) -> Result<()> {
        self.0.note("exit")
    }

    fn on_message(&mut self, context: &StateContext, message: &Message) -> Result<()> {
        let timer = NewTask::new("action", "Timer").text("egg").number(message.payload.number);
        match context.text(message.name)? {
            "PUSH" => context.push_state("Puppet", None),
            "SWITCH" => context.switch_state("Puppet", Some(Payload::default().with_number(9.0))),
            "SUPERVISE" => context.supervise("Puppet", None),
            "END" => context.end_state("done", None),
            "PUSH_TASK" => context.push_task(timer).map(drop),
            "QUEUE_TASK" => context.queue_task(timer).map(drop),
            "SWITCH_TASK" => context.switch_task(timer.timeout(0.2)).map(drop),
            "CLEAR" => context.clear_tasks("action"),
            "WALK" => context.push_task(NewTask::new("movement", "walkTo").position(at(4.0)).keep(true)).map(drop),
            "ECHO" => {
                context.send_priority(context.agent(), "ECHOED", Payload::default())?;
                self.0.note("sent")
            }
            other => self.0.note(other),
        }
    }

    fn on_task_finished(&mut self, context: &StateContext, result: &TaskResult) -> Result<()> {
        self.0.note(format!("{} {:?}", context.text(result.name)?, result.outcome()))
    }

    fn child_goes_on(&mut self, context: &StateContext) -> Result<bool> {
        Ok(context.time_in_state() < 0.3)
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.0.note(format!("State shifted by {}", offset.x)).unwrap();
    }
}

struct Timer(Log);
saved_fields!(Timer {});

impl CodeTask for Timer {
    fn start(&mut self, context: &TaskContext) -> Result<()> {
        assert_ne!(context.id(), 0);
        self.0.note(format!("start {}", context.arguments()?.text))
    }

    fn think(&mut self, context: &TaskContext) -> Result<Progress> {
        match context.arguments()?.number {
            seconds if seconds < 0.0 => Err(Error::new("time runs backwards")),
            seconds if context.elapsed() < seconds => Ok(Progress::Running),
            _ => Ok(Progress::Succeeded),
        }
    }

    fn suspend(&mut self, _: &TaskContext) -> Result<()> {
        self.0.note("task suspend")
    }

    fn resume(&mut self, _: &TaskContext) -> Result<()> {
        self.0.note("task resume")
    }

    fn stop(&mut self, _: &TaskContext, outcome: Outcome) -> Result<()> {
        self.0.note(format!("stop {outcome:?}"))
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.0.note(format!("Task shifted by {}", offset.x)).unwrap();
    }
}

struct Stage {
    world: World,
    agent: Agent,
    log: Log,
}

impl Stage {
    fn new() -> Result<Self> {
        let (library, log) = (
            library_with("archetypes = { toy = { ai_type = Puppet; interrupts = { HIT = Puppet2; }; }; };")?,
            Log::default(),
        );
        let [first, second, third] = [(); 3].map(|()| log.clone());
        library.add_state("Puppet", Code::new(move || Puppet(first.clone())))?;
        library.add_state("Puppet2", Code::new(move || Puppet(second.clone())))?;
        library.add_task("Timer", Code::new(move || Timer(third.clone())))?;
        let mut world = world_of(&library)?;
        let agent = world.spawn(Spawn::new("toy"))?;
        assert_eq!(log.take(), ["enter 0"]);
        Ok(Self { world, agent, log })
    }

    /// What the hooks note for a message, and in so many ticks after it.
    #[track_caller]
    fn tell(&mut self, message: &str, number: f64, ticks: u32) -> Vec<String> {
        self.world.send_priority(&[self.agent], message, Payload::default().with_number(number)).unwrap();
        play(&mut self.world, ticks);
        self.log.take()
    }
}

#[test]
fn hooks_follow_the_stack() -> Result<()> {
    let mut stage = Stage::new()?;
    assert_eq!(stage.tell("PUSH", 3.0, 0), ["suspend", "enter 3"]);
    assert_eq!(stage.tell("SWITCH", 3.0, 0), ["exit", "enter 9"]);
    assert_eq!(stage.world.stack(stage.agent)?.iter().map(StateInfo::kind).collect::<Vec<_>>(), [StateKind::Code; 2]);
    assert_eq!(stage.tell("END", 0.0, 0), ["exit", "resume done"]);
    drop(stage.world);
    assert_eq!(stage.log.take(), ["exit"]);
    Ok(())
}

#[test]
fn a_hook_is_not_entered_again_by_its_own_message() -> Result<()> {
    assert_eq!(Stage::new()?.tell("ECHO", 0.0, 0), ["sent", "ECHOED"]);
    Ok(())
}

#[test]
fn a_supervisor_ends_its_child() -> Result<()> {
    let mut stage = Stage::new()?;
    assert_eq!(stage.tell("SUPERVISE", 1.0, 2), ["suspend", "enter 1"]);
    play(&mut stage.world, 1);
    assert_eq!(stage.log.take(), ["exit", "resume preempted"]);
    Ok(())
}

#[test]
fn an_interrupt_covers_the_state_and_cancels_its_tasks() -> Result<()> {
    let mut stage = Stage::new()?;
    stage.tell("PUSH_TASK", 9.0, 1);
    stage.world.post(&[stage.agent], "HIT", Payload::default())?;
    play(&mut stage.world, 1);
    assert!(stage.log.take().contains(&"stop Cancelled".into()));
    assert_eq!(stack(&stage.world, stage.agent), ["Puppet", "Puppet2"]);
    Ok(())
}

#[test]
fn code_tasks_cover_queue_time_out_and_are_cancelled() -> Result<()> {
    let mut stage = Stage::new()?;
    assert_eq!(stage.tell("PUSH_TASK", 9.0, 1), ["start egg"]);
    let covering = ["task suspend", "start egg", "stop Succeeded", "Timer Succeeded", "task resume"];
    assert_eq!(stage.tell("PUSH_TASK", 0.2, 4), covering);
    assert_eq!(stage.tell("QUEUE_TASK", 9.0, 1), [""; 0]);
    assert_eq!(stage.world.tasks(stage.agent)?.len(), 2);
    stage.world.shift_origin(at(2.0))?;
    assert!(stage.log.take().starts_with(&["State shifted by 2".into(), "Task shifted by 2".into()]));
    assert_eq!(stage.tell("CLEAR", 0.0, 1), ["stop Cancelled", "Timer Cancelled", "Timer Cancelled"]);
    assert_eq!(stage.tell("SWITCH_TASK", 9.0, 4), ["start egg", "stop TimedOut", "Timer TimedOut"]);
    Ok(())
}

#[test]
fn an_error_fails_a_task_and_is_a_fault() -> Result<()> {
    let mut stage = Stage::new()?;
    stage.tell("PUSH_TASK", -1.0, 0);
    (0..2).try_for_each(|_| stage.world.tick(0.125))?;
    let faults = stage.world.drain_events()?;
    assert_eq!(faults.len(), 1);
    assert_eq!((faults[0].kind, faults[0].agent, &*faults[0].state), (EventKind::Fault, stage.agent, "Puppet"));
    assert!(faults[0].message.contains("time runs backwards"), "{}", faults[0]);
    assert!(stage.log.take().contains(&"Timer Failed".into()));
    Ok(())
}

#[test]
fn a_host_task_is_a_row_and_is_reported() -> Result<()> {
    let mut stage = Stage::new()?;
    stage.tell("WALK", 0.0, 1);
    let row = rows(&mut stage.world)[0];
    assert_eq!((row.kind(), row.name, row.position()), (CommandKind::TaskStart, symbol("walkTo"), Some(at(4.0))));
    assert_eq!(stage.world.lanes()?[row.lane().unwrap()], symbol("movement"));
    stage.tell("PUSH", 0.0, 1);
    assert_eq!(stage.world.open_host_tasks()?[0].task, row.task, "it is kept under another State");
    stage.world.finish_tasks(&[row.task], false)?;
    assert!(stage.tell("END", 0.0, 1).contains(&"walkTo Failed".into()));
    Ok(())
}

#[test]
fn a_state_reads_itself_and_its_neighbors() -> Result<()> {
    let library = library_with(
        "archetypes = { scout = { ai_type = Look; neighbor_radius = 9; values = { food = 2; }; tags = (Keen);
            tuning = { reach = 7; }; }; };",
    )?;
    let look = script(&[|context| {
        let me = context.agent();
        assert_eq!((context.info().key, context.time(), context.dt(), context.position()), (5, 0.125, 0.125, at(1.0)));
        assert_eq!((context.tuning("reach")?, context.tuning("patience")?), (7.0, 2.0));
        assert!(context.has_tag(me, "Keen")? && (0.0..1.0).contains(&context.random()));
        assert_eq!(context.heading(0.0)?, at(1.0));
        let mut near = Vec::new();
        context.neighbors(None, None, &mut near)?;
        assert_eq!(near.len(), 3);
        context.neighbors(None, Some(Stance::Enemy), &mut near)?;
        assert!(near.is_empty());
        context.neighbors_with(&["Tree"], &["Dead"], None, &mut near)?;
        assert_eq!(context.observe(near[0]).map(|tree| tree.position), Some(at(4.0)));
        let dead = context.nearest_neighbor(Some("Tree"), None)?;
        assert_eq!(context.random_neighbor(Some("Dead"), None)?, dead);
        assert!(context.observe(0).is_none());
        assert_eq!(context.value(0, "food").unwrap_err().status, sys::MST_STALE_AGENT);
        assert_eq!(context.front_task("action")?, None);
        context.push_task(NewTask::new("action", "chop").subject(near[0]))?;
        assert_eq!(context.front_task("action")?, Some(symbol("chop")));
        let food = context.value(me, "food")?;
        context.set_value("food", food + 1.0)?;
        context.set_tag("Keen", false)?;
        context.spawn("scout", Some(at(50.0)))?;
        context.remove(dead.unwrap())
    }]);
    library.add_state("Look", look.tuning("reach", 1.0).tuning("patience", 2.0))?;
    let mut world = world_of(&library)?;
    let scout = world.spawn(Spawn::new("scout").key(5).position(at(1.0)))?;
    let dead = world.spawn(Spawn::default().tags(&["Tree", "Dead"]).position(at(2.0)))?;
    let tree = world.spawn(Spawn::default().tags(&["Tree"]).position(at(4.0)))?;
    world.spawn(Spawn::default())?;
    play(&mut world, 1);

    let mut food = [0.0];
    world.values(&[scout], "food", &mut food)?;
    assert_eq!((food, world.has_tag(scout, "Keen")?, world.is_alive(dead)?), ([3.0], false, false));
    let rows = rows(&mut world);
    let row_of = |kind| rows.iter().find(|row| row.kind() == kind).unwrap();
    assert_eq!((row_of(CommandKind::TaskStart).subject, row_of(CommandKind::Removed).agent), (tree, dead));
    assert_eq!(row_of(CommandKind::Spawned).position, at(50.0));
    Ok(())
}

#[test]
fn a_second_request_is_refused() -> Result<()> {
    let library = Library::new()?;
    let greedy = script(&[|context| {
        context.push_state("nullAI.plist", None)?;
        assert_eq!(context.end_state("", None).unwrap_err().status, sys::MST_REFUSED);
        Ok(())
    }]);
    library.add_state("Greedy", greedy)?;
    let mut world = world_of(&library)?;
    let agent = world.spawn(Spawn::new("Greedy"))?;
    world.tick(0.125)?;
    assert_eq!(events(&mut world).len(), 1);
    assert_eq!(stack(&world, agent), ["Greedy", "nullAI.plist"]);
    Ok(())
}

#[test]
fn an_instance_that_the_world_cannot_hold_is_refused() -> Result<()> {
    #[repr(align(32))]
    struct Wide;
    struct Huge([u8; (1 << 20) + 1]);
    saved_fields!(Wide {});
    saved_fields!(Huge { 0 });
    impl CodeState for Wide {}
    impl CodeState for Huge {}
    let library = Library::new()?;
    assert!(library.add_state("Wide", Code::new(|| Wide)).unwrap_err().message.contains("Wide has an alignment"));
    assert_eq!(library.add_state("Huge", Code::<Huge>::new(|| unreachable!())).unwrap_err().status, sys::MST_LIMIT);
    Ok(())
}
