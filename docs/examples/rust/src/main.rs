//! Three guards and a thief in a yard with a thicket: the story of ../c/guards.c, with the same output.
//!
//!     cargo run -- ../guards

#![forbid(unsafe_code)]

use std::error::Error;
use std::path::Path;

use mindstack::{symbol, Agent, Command, CommandKind, Host, Library, Query, QueryKind, Settings, Spawn, StateInfo};
use mindstack::{Symbol, Vec3, World};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const BODIES: usize = 4;
const TICKS: u32 = 1200;
// Seconds and metres.
const DT: f64 = 0.05;
const WALK_SPEED: f64 = 1.5;
const RUN_SPEED: f64 = 4.0;
const REACH: f64 = 1.0;
const THICKET: Vec3 = Vec3::new(3.0, -4.0, 0.0);
const THICKET_RADIUS: f64 = 4.0;
/// Name, archetype and route. Each starts at the first point of its route. Its key is its index plus 1.
const CAST: [(&str, &str, [Vec3; 2]); BODIES] = [
    ("Ada", "watchman", [Vec3::new(-8.0, 6.0, 0.0), Vec3::new(8.0, 6.0, 0.0)]),
    ("Bram", "watchman", [Vec3::new(10.0, -6.0, 0.0), Vec3::new(10.0, 8.0, 0.0)]),
    ("Cole", "watchman", [Vec3::new(24.0, 12.0, 0.0), Vec3::new(16.0, 12.0, 0.0)]),
    ("the thief", "thief", [Vec3::new(-20.0, -9.0, 0.0), Vec3::new(14.0, -2.0, 0.0)]),
];
const ATTACK: Symbol = symbol("attack");
const RUN_TO: Symbol = symbol("runTo");
const TURN_TO: Symbol = symbol("turnTo");

fn offset(from: Vec3, to: Vec3) -> (f64, f64) {
    (f64::from(to.x) - f64::from(from.x), f64::from(to.y) - f64::from(from.y))
}

fn is_blocked(query: &Query) -> bool {
    let ((dx, dy), (cx, cy)) = (offset(query.from, query.to), offset(query.from, THICKET));
    let (along, square) = (cx * dx + cy * dy, dx * dx + dy * dy);
    let t = if along <= 0.0 { 0.0 } else { (along / square).min(1.0) };
    let (x, y) = (cx - t * dx, cy - t * dy);
    x * x + y * y < THICKET_RADIUS * THICKET_RADIUS
}

fn host() -> Host {
    Host::default()
        .answer_queries(|query| if query.kind() == QueryKind::Sight && is_blocked(query) { 0.0 } else { 1.0 })
}

struct Game {
    world: World,
    agents: [Agent; BODIES],
    positions: [Vec3; BODIES],
    /// The row that started each one's movement.
    moves: [Option<Command>; BODIES],
    states: [StateInfo; BODIES],
}

impl Game {
    /// All that this engine knows is in the World, so it can take up a new one or a loaded one.
    fn new(world: World) -> Result<Self> {
        let (mut agents, mut positions) = ([0; BODIES], [Vec3::default(); BODIES]);
        for (key, agent) in (1..).zip(&mut agents) {
            *agent = world.find(key)?.ok_or("one of the cast is missing")?;
        }
        world.positions(&agents, &mut positions)?;
        Ok(Self { world, agents, positions, moves: [None; BODIES], states: Default::default() })
    }

    fn begin(library: &Library) -> Result<Self> {
        let mut world = World::new(library, Settings { seed: 7, ..World::default_settings() }, host())?;
        for (key, (_, archetype, route)) in (1..).zip(&CAST) {
            world.spawn(Spawn::new(archetype).key(key).position(route[0]).route(route))?;
        }
        Self::new(world)
    }

    fn resume(library: &Library, save: &[u8]) -> Result<Self> {
        let mut game = Self::new(World::from_save(library, save, host())?)?;
        game.world.top_states(&game.agents, &mut game.states)?;
        for row in game.world.open_host_tasks()? {
            game.carry_out(&row)?;
        }
        println!("loaded the save");
        Ok(game)
    }

    fn carry_out(&mut self, row: &Command) -> Result<()> {
        let movement = &mut self.moves[row.key as usize - 1];
        match (row.kind(), row.name) {
            // An attack takes no time here. The others are walkTo, runTo, steerTo and turnTo.
            (CommandKind::TaskStart | CommandKind::TaskResume, ATTACK) => self.world.finish_task(row.task, true)?,
            (CommandKind::TaskStart | CommandKind::TaskResume, _) => *movement = Some(*row),
            _ => *movement = movement.filter(|start| start.task != row.task),
        }
        Ok(())
    }

    fn advance(&mut self, body: usize, start: Command) -> Result<()> {
        let goal = if start.subject_key == 0 { start.position } else { self.positions[start.subject_key as usize - 1] };
        let position = &mut self.positions[body];
        let (dx, dy) = offset(*position, goal);
        let distance = (dx * dx + dy * dy).sqrt();
        if distance > 0.0 {
            self.world.set_facings(&[self.agents[body]], &[Vec3::new(dx as f32, dy as f32, 0.0)])?;
        }
        if start.name == TURN_TO || distance <= REACH {
            self.world.finish_task(start.task, true)?;
            self.moves[body] = None;
        } else {
            let share = if start.name == RUN_TO { RUN_SPEED } else { WALK_SPEED } * DT / distance;
            position.x = (f64::from(position.x) + dx * share) as f32;
            position.y = (f64::from(position.y) + dy * share) as f32;
        }
        Ok(())
    }

    fn run_frame(&mut self, tick: u32, rows: &mut Vec<Command>) -> Result<()> {
        for body in 0..BODIES {
            if let Some(start) = self.moves[body] {
                self.advance(body, start)?;
            }
        }
        self.world.set_positions(&self.agents, &self.positions)?;
        self.world.tick(DT)?;
        self.world.drain_commands(rows)?;
        for row in rows {
            self.carry_out(row)?;
        }
        if let Some(trouble) = self.world.next_event()? {
            return Err(trouble.into());
        }

        let before = self.states;
        self.world.top_states(&self.agents, &mut self.states)?;
        for body in (0..BODIES).filter(|&body| self.states[body].name != before[body].name) {
            println!("tick {tick}: {} is in {}", CAST[body].0, self.world.text(self.states[body].name)?);
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let folder = std::env::args().nth(1).unwrap_or_else(|| "../guards".into());
    let library = Library::new()?;
    for name in ["watchman.plist", "thief.json"] {
        library.load_memory(name, &std::fs::read(Path::new(&folder).join(name))?)?;
    }

    let mut game = Game::begin(&library)?;
    let mut rows = Vec::new();
    for tick in 0..TICKS {
        if tick == TICKS / 2 {
            game = Game::resume(&library, &game.world.save()?)?;
        }
        game.run_frame(tick, &mut rows)?;
    }
    println!("state hash {:016x}", game.world.state_hash()?);
    Ok(())
}
