//! A sheep grazes until a wolf comes near, bolts, and grazes again. Its two States are Rust, and a Flow joins them.
//!
//!     cargo run --example sheep

#![forbid(unsafe_code)]

use mindstack::{saved_fields, Code, CodeState, CommandKind, Host, Library, NewTask, Payload, Result, Spawn};
use mindstack::{StateContext, TaskResult, Vec3, World};

const DEFINITIONS: &[u8] = b"{
    mindstack = 1;
    archetypes = {
        sheep = { ai_type = day; neighbor_radius = 10; tuning = { bolt_metres = 30; }; };
        wolf = { tags = (Wolf); };
    };
    flows = { day = { start = Graze; children = { Graze = { startled = Bolt; }; Bolt = { safe = Graze; }; }; }; };
}";

#[derive(Default)]
struct Graze {
    mouthfuls: u32,
}
saved_fields!(Graze { mouthfuls });

impl CodeState for Graze {
    fn think(&mut self, context: &StateContext) -> Result<()> {
        match context.nearest_neighbor(Some("Wolf"), None)? {
            Some(wolf) => context.end_state("startled", Some(Payload::default().with_subject(wolf)))?,
            None => self.mouthfuls += 1,
        }
        Ok(())
    }

    fn exit(&mut self, _: &StateContext) -> Result<()> {
        println!("the sheep has had {} mouthfuls", self.mouthfuls);
        Ok(())
    }
}

struct Bolt;
saved_fields!(Bolt {});

impl CodeState for Bolt {
    fn enter(&mut self, context: &StateContext) -> Result<()> {
        let here = context.position();
        let wolf = context.observe(context.payload().payload.subject).map_or(here, |wolf| wolf.position);
        let away = (context.tuning("bolt_metres")? as f32).copysign(here.x - wolf.x);
        context.push_task(NewTask::new("movement", "runTo").position(Vec3 { x: here.x + away, ..here }))?;
        Ok(())
    }

    fn on_task_finished(&mut self, context: &StateContext, _: &TaskResult) -> Result<()> {
        context.end_state("safe", None)
    }
}

fn main() -> Result<()> {
    let library = Library::new()?;
    library.add_state("Graze", Code::new(Graze::default))?;
    library.add_state("Bolt", Code::new(|| Bolt).tuning("bolt_metres", 20.0))?;
    library.load_memory("meadow.plist", DEFINITIONS)?;
    let mut world = World::new(&library, World::default_settings(), Host::default())?;
    let sheep = world.spawn(Spawn::new("sheep"))?;
    let wolf = world.spawn(Spawn::new("wolf"))?;

    let mut rows = Vec::new();
    for second in 0..10 {
        world.set_positions(&[wolf], &[Vec3::new(21.0 - 3.0 * second as f32, 0.0, 0.0)])?;
        world.tick(1.0)?;
        world.drain_commands(&mut rows)?;
        // In this game, running takes no time.
        for row in rows.iter().filter(|row| row.kind() == CommandKind::TaskStart) {
            println!("it runs to x = {}", row.position.x);
            world.set_positions(&[sheep], &[row.position])?;
            world.finish_task(row.task, true)?;
        }
        for event in world.drain_events()? {
            println!("{event}");
        }
    }
    Ok(())
}
