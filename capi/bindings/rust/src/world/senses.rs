//! Alerts, stimuli, awareness, queries and routes.

use std::mem::size_of;
use std::ptr::addr_of;

use crate::error::invalid;
use crate::ffi::{c_text, c_texts, optional_pointer, owned_text, position_if};
use crate::{sys, Agent, Answer, Awareness, Incident, Obstacle, Payload, Query, Result, SenseScales, Vec3, World};

/// Every factor of one agent's sight of another, as they stand now. Distances are in metres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SightReport {
    /// All of it in one sentence.
    pub text: String,
    pub obstacle: Obstacle,
    /// From the eyes.
    pub distance: f32,
    /// How far the observer sees a target in this light.
    pub range: f32,
    /// From the facing.
    pub angle: f32,
    /// Above the facing, or below it if negative.
    pub elevation: f32,
    /// On the target.
    pub light: f32,
    /// The archetype's, times the agent's scales.
    pub acuity: f32,
    /// What the angle leaves of the visibility, from 0 to 1.
    pub periphery: f32,
    /// What all of those come to.
    pub visibility: f32,
    /// The host's latest answer; 0 if there is none.
    pub clearness: f32,
    pub awareness: f32,
}

/// One point of a route, and what is done there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Waypoint {
    pub position: Vec3,
    /// Seconds. Without it, the State pauses as it usually does.
    pub wait: Option<f64>,
    /// Of any length but 0.
    pub facing: Option<Vec3>,
    /// A task for the time of the wait, or "".
    pub action: String,
}

impl Waypoint {
    /// The row's text must still be valid.
    pub(crate) unsafe fn copy(row: &sys::mst_waypoint) -> Self {
        Self {
            position: row.position,
            wait: (row.has_wait != 0).then_some(row.wait),
            facing: position_if(row.has_facing != 0, row.facing),
            action: owned_text(row.action),
        }
    }
}

impl World {
    /// It never lowers the level.
    pub fn raise_alert_to(&mut self, agent: Agent, level: f64) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_raise_alert_to(world, agent, level) })
    }

    /// A grace period may swallow small amounts that come from the same source.
    pub fn add_alert(&mut self, agent: Agent, amount: f64, source: Option<Agent>) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_add_alert(world, agent, amount, source.unwrap_or(0)) })
    }

    pub fn set_enemy(&mut self, agent: Agent, enemy: Option<Agent>) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_set_enemy(world, agent, enemy.unwrap_or(0)) })
    }

    /// A noise of `loudness` decibels, heard in the next tick. One with a source alerts only those who count that a
    /// threat.
    pub fn make_sound(&mut self, position: Vec3, loudness: f32, source: Option<Agent>) -> Result<()> {
        self.make_sound_of_kind(position, loudness, source, "", None)
    }

    /// The same, with a kind from the `stimuli` section, and the incident that the noise is part of.
    pub fn make_sound_of_kind(
        &mut self,
        position: Vec3,
        loudness: f32,
        source: Option<Agent>,
        kind: &str,
        incident: Option<Incident>,
    ) -> Result<()> {
        let (source, kind, incident) = (source.unwrap_or(0), c_text(kind)?, incident.unwrap_or(0));
        self.call(|world| unsafe {
            sys::mst_world_make_sound(world, &position, loudness, source, kind.as_ptr(), incident)
        })
    }

    /// `kind` is from the `stimuli` section, and gives the weight unless `weight` does. The payload's number, if higher
    /// than the kind's `raise_to`, takes its place.
    pub fn raise_stimulus(&mut self, agent: Agent, kind: &str, payload: Payload, weight: Option<f32>) -> Result<()> {
        let kind = c_text(kind)?;
        self.call(|world| unsafe {
            sys::mst_world_raise_stimulus(world, agent, kind.as_ptr(), &payload, optional_pointer(&weight))
        })
    }

    /// Each agent's awareness of one target, from 0 to 1, for a HUD.
    pub fn awareness(&self, agents: &[Agent], target: Agent, out: &mut [f32]) -> Result<()> {
        self.bulk(agents, out.len(), |world, agents, count| unsafe {
            sys::mst_world_get_awareness(world, agents, count, target, out.as_mut_ptr(), 0)
        })
    }

    /// A row for each target that the agent sees or is at all aware of.
    pub fn awareness_of(&self, agent: Agent) -> Result<Vec<Awareness>> {
        self.list_of(sys::mst_world_awareness_of, agent)
    }

    /// Those that the agent sees now.
    pub fn seen(&self, agent: Agent) -> Result<Vec<Agent>> {
        self.list_of(sys::mst_world_seen, agent)
    }

    pub fn why_not_seen(&self, agent: Agent, target: Agent) -> Result<SightReport> {
        let size = size_of::<sys::mst_sight_report>();
        let row = self.get(|world, out| unsafe { sys::mst_world_why_not_seen(world, agent, target, out, size) })?;
        Ok(SightReport {
            text: unsafe { owned_text(row.text) },
            obstacle: Obstacle::from_number(row.obstacle),
            distance: row.distance,
            range: row.range,
            angle: row.angle,
            elevation: row.elevation,
            light: row.light,
            acuity: row.acuity,
            periphery: row.periphery,
            visibility: row.visibility,
            clearness: row.clearness,
            awareness: row.awareness,
        })
    }

    /// The host's own, which are multiplied with those that the agent's States set.
    pub fn sense_scales(&self, agent: Agent) -> Result<SenseScales> {
        self.get(|world, out| unsafe { sys::mst_world_get_sense_scales(world, agent, out) })
    }

    /// Each is from 0 to 1,000. With 0 that sense is off.
    pub fn set_sense_scales(&mut self, agents: &[Agent], scales: &[SenseScales]) -> Result<()> {
        self.write(sys::mst_world_set_sense_scales, agents, scales)
    }

    /// Replaces `rows` with the queries that wait. There are none unless the settings have `buffered_queries`.
    pub fn drain_queries(&mut self, rows: &mut Vec<Query>) -> Result<()> {
        self.drain(sys::mst_world_drain_queries, self.info()?.waiting_queries, rows)
    }

    /// An answer for each of these drained queries, on any later tick. A late answer is ignored.
    pub fn give_answers(&mut self, queries: &[Query], answers: &[Answer]) -> Result<()> {
        if queries.len() != answers.len() {
            return Err(invalid(format!("there are {} queries, but {} answers", queries.len(), answers.len())));
        }
        if queries.is_empty() {
            return Ok(());
        }
        self.call(|world| unsafe {
            let ids = addr_of!((*queries.as_ptr()).id);
            sys::mst_world_give_answers(world, ids, size_of::<Query>(), answers.as_ptr(), 0, answers.len())
        })
    }

    /// Takes the place of the Host's [budget](crate::Host::query_budget), from the next tick on.
    pub fn set_query_budget(&mut self, queries: u32) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_set_query_budget(world, queries) })
    }

    /// The post to which the agent goes back. Without a facing, the old home's stays.
    pub fn set_home(&mut self, agent: Agent, position: Vec3, facing: Option<Vec3>) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_set_home(world, agent, &position, optional_pointer(&facing)) })
    }

    /// Up to 1,024 points, for the agent's States to patrol.
    pub fn set_route(&mut self, agent: Agent, points: &[Vec3]) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_set_route(world, agent, points.as_ptr(), points.len(), 0) })
    }

    pub fn route(&self, agent: Agent) -> Result<Vec<Vec3>> {
        self.list_of(sys::mst_world_route, agent)
    }

    /// A route of up to 1,024 points, which loops, or with `turns_back` is walked there and back.
    pub fn set_waypoints(&mut self, agent: Agent, waypoints: &[Waypoint], turns_back: bool) -> Result<()> {
        let actions = c_texts(waypoints.iter().map(|point| point.action.as_str()))?;
        let row_of = |(point, &action): (&Waypoint, _)| sys::mst_waypoint {
            action,
            wait: point.wait.unwrap_or(0.0),
            position: point.position,
            facing: point.facing.unwrap_or_default(),
            has_wait: point.wait.is_some().into(),
            has_facing: point.facing.is_some().into(),
        };
        let rows: Vec<_> = waypoints.iter().zip(&actions.pointers).map(row_of).collect();
        self.call(|world| unsafe {
            sys::mst_world_set_waypoints(world, agent, rows.as_ptr(), rows.len(), 0, turns_back.into())
        })
    }

    pub fn waypoints(&self, agent: Agent) -> Result<Vec<Waypoint>> {
        Ok(self.list_of(sys::mst_world_waypoints, agent)?.iter().map(|row| unsafe { Waypoint::copy(row) }).collect())
    }

    /// That of the point which the agent is bound for; `None` if it has no route.
    pub fn waypoint_index(&self, agent: Agent) -> Result<Option<usize>> {
        let index = self.get(|world, out| unsafe { sys::mst_world_get_waypoint_index(world, agent, out) })?;
        Ok(index.try_into().ok())
    }
}
