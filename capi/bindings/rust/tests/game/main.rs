//! The safe layer, as a game uses it. These are one program, since linking takes longer than running.

#![forbid(unsafe_code)]

mod callbacks;
mod definitions;
mod hosting;
mod knowledge;
mod panics;
mod saving;
mod senses;
mod states;

use std::sync::{Arc, Mutex};

use mindstack::{saved_fields, Agent, Code, CodeState, Command, Host, Library, Result, StateContext, Vec3, World};

/// `sections` is the inside of a definitions file.
fn library_with(sections: &str) -> Result<Library> {
    let library = Library::new()?;
    library.load_memory("game.plist", format!("{{ mindstack = 1; {sections} }}").as_bytes())?;
    Ok(library)
}

fn world_of(library: &Library) -> Result<World> {
    World::new(library, World::default_settings(), Host::default())
}

fn at(x: f32) -> Vec3 {
    Vec3::new(x, 0.0, 0.0)
}

fn events(world: &mut World) -> Vec<String> {
    world.drain_events().unwrap().into_iter().map(|event| event.text).collect()
}

/// Ticks of an eighth of a second, in which nothing may go wrong.
#[track_caller]
fn play(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.tick(0.125).unwrap());
    assert_eq!(events(world), [""; 0]);
}

fn rows(world: &mut World) -> Vec<Command> {
    let mut rows = Vec::new();
    world.drain_commands(&mut rows).unwrap();
    rows
}

fn stack(world: &World, agent: Agent) -> Vec<String> {
    world.stack(agent).unwrap().iter().map(|state| world.text(state.name).unwrap()).collect()
}

/// What hooks have noted, for a test to read.
#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<String>>>);

impl Log {
    fn note(&self, line: impl ToString) -> Result<()> {
        self.0.lock().unwrap().push(line.to_string());
        Ok(())
    }

    fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

type Step = fn(&StateContext) -> Result<()>;

/// A State that takes one step in each think. After the last it ends, so a test can tell that all have run.
struct Script {
    steps: &'static [Step],
    taken: usize,
}
saved_fields!(Script { taken });

impl CodeState for Script {
    fn think(&mut self, context: &StateContext) -> Result<()> {
        self.taken += 1;
        match self.steps.get(self.taken - 1) {
            Some(step) => step(context),
            None => context.end_state("", None),
        }
    }
}

fn script(steps: &'static [Step]) -> Code<Script> {
    Code::new(move || Script { steps, taken: 0 })
}

/// A path of the test's own, which is removed with it.
struct Scratch(std::path::PathBuf);

impl Scratch {
    fn new(name: &str) -> Self {
        let folder = std::env::temp_dir().join(format!("mindstack-{name}-{}", std::process::id()));
        std::fs::create_dir_all(&folder).unwrap();
        Self(folder)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir_all(&self.0);
    }
}
