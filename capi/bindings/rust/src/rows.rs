//! Typed ways to read and fill the C API's rows, whose fields are plain numbers.

use crate::ffi::{nonzero, position_if};
use crate::{sys, CommandKind, Outcome, QueryKind, Stance, StateKind, TransitionKind};
use crate::{Agent, Answer, Command, Incident, Observation, Payload, Query, Recollection, Relation, StateInfo};
use crate::{TaskResult, Transition, Vec3};

impl Vec3 {
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }
}

impl PartialEq for Vec3 {
    fn eq(&self, other: &Self) -> bool {
        (self.x, self.y, self.z) == (other.x, other.y, other.z)
    }
}

impl From<[f32; 3]> for Vec3 {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for [f32; 3] {
    fn from(vector: Vec3) -> Self {
        [vector.x, vector.y, vector.z]
    }
}

impl Payload {
    pub fn with_sender(self, sender: Agent) -> Self {
        Self { sender, ..self }
    }

    pub fn with_subject(self, subject: Agent) -> Self {
        Self { subject, ..self }
    }

    /// Sets the incident. Number your game's incidents from 1 to 2^63 - 1.
    pub fn with_incident(self, incident: Incident) -> Self {
        Self { incident, ..self }
    }

    pub fn with_number(self, number: f64) -> Self {
        Self { number, ..self }
    }

    pub fn with_position(self, position: Vec3) -> Self {
        Self { position, has_position: 1, ..self }
    }

    pub fn position(&self) -> Option<Vec3> {
        position_if(self.has_position != 0, self.position)
    }
}

impl Command {
    pub fn kind(&self) -> CommandKind {
        CommandKind::from_number(self.kind.into())
    }

    /// Returns the position. If none was given, the subject's position is used instead.
    pub fn position(&self) -> Option<Vec3> {
        position_if(self.has_position != 0, self.position)
    }

    /// For a task's row, returns the index of the task's lane in [`World::lanes`](crate::World::lanes).
    pub fn lane(&self) -> Option<usize> {
        (unsafe { sys::mst_command_lane(self) } as usize).checked_sub(1)
    }
}

impl Query {
    pub fn kind(&self) -> QueryKind {
        QueryKind::from_number(self.kind)
    }
}

impl Answer {
    /// Creates an answer that says how much gets through, from 0 to 1. For a path, 0 means that its end cannot be
    /// reached.
    pub fn new(fraction: f32) -> Self {
        Self { fraction, ..Self::default() }
    }

    /// Sets the walking length of a path, in the host's units.
    pub fn with_length(self, length: f32) -> Self {
        Self { length, ..self }
    }

    /// Sets where a sound seemed to come from. For a path, it sets the reachable point that is nearest to the path's
    /// end.
    pub fn with_position(self, position: Vec3) -> Self {
        Self { position, has_position: 1, ..self }
    }
}

impl Transition {
    pub fn kind(&self) -> TransitionKind {
        TransitionKind::from_number(self.kind)
    }
}

impl StateInfo {
    pub fn kind(&self) -> StateKind {
        StateKind::from_number(self.kind)
    }
}

impl TaskResult {
    pub fn outcome(&self) -> Outcome {
        Outcome::from_number(self.outcome)
    }
}

impl Recollection {
    /// Creates an entry for a blackboard. With neither an agent nor a position, writing it clears the entry.
    pub fn new(agent: Option<Agent>, position: Option<Vec3>) -> Self {
        let has_position = position.is_some().into();
        Self { agent: agent.unwrap_or(0), position: position.unwrap_or_default(), has_position, ..Self::default() }
    }

    pub fn agent(&self) -> Option<Agent> {
        nonzero(self.agent)
    }

    pub fn position(&self) -> Option<Vec3> {
        position_if(self.has_position != 0, self.position)
    }
}

impl Relation {
    /// Returns the stance, or `None` if the row holds a number instead.
    pub fn stance(&self) -> Option<Stance> {
        (self.stance != sys::MST_STANCE_FACTION).then(|| Stance::from_number(self.stance))
    }
}

impl Observation {
    /// Returns the observer's stance towards the observed agent.
    pub fn stance(&self) -> Stance {
        Stance::from_number(self.stance)
    }
}
