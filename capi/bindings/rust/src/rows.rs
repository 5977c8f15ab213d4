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

    /// A host numbers its own from 1 to 2^63 - 1.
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

    /// The subject's position stands in for an absent one.
    pub fn position(&self) -> Option<Vec3> {
        position_if(self.has_position != 0, self.position)
    }

    /// For a task's row: its lane's place in [`World::lanes`](crate::World::lanes).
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
    /// How much gets through, from 0 to 1. For a path, 0 says that its end cannot be reached.
    pub fn new(fraction: f32) -> Self {
        Self { fraction, ..Self::default() }
    }

    /// Of a path on foot, in the host's units.
    pub fn with_length(self, length: f32) -> Self {
        Self { length, ..self }
    }

    /// Where a noise seemed to come from, or the nearest point to a path's end that can be reached.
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
    /// With neither, it clears an entry of the blackboard.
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
    /// `None` if the row is a number.
    pub fn stance(&self) -> Option<Stance> {
        (self.stance != sys::MST_STANCE_FACTION).then(|| Stance::from_number(self.stance))
    }
}

impl Observation {
    /// The observer's, towards it.
    pub fn stance(&self) -> Stance {
        Stance::from_number(self.stance)
    }
}
