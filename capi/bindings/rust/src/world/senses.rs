//! Alerts, stimuli, awareness, queries and routes.

use std::mem::size_of;
use std::ptr::addr_of;

use crate::error::invalid;
use crate::ffi::{c_text, c_texts, optional_pointer, owned_text, position_if};
use crate::{sys, Agent, Answer, Awareness, Incident, Obstacle, Payload, Query, Result, SenseScales, Vec3, World};

/// Every factor that currently decides whether one agent sees another. Distances are in metres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SightReport {
    /// The whole report as one sentence.
    pub text: String,
    pub obstacle: Obstacle,
    /// The distance from the observer's eyes to the target.
    pub distance: f32,
    /// How far the observer sees a target in this light.
    pub range: f32,
    /// The angle between the observer's facing and the target.
    pub angle: f32,
    /// The target's angle above the observer's facing. It is negative if the target is below.
    pub elevation: f32,
    /// The light on the target.
    pub light: f32,
    /// The archetype's acuity, multiplied by the agent's sight scales.
    pub acuity: f32,
    /// The share of the visibility that remains at this angle, from 0 to 1.
    pub periphery: f32,
    /// The visibility that results from the factors above.
    pub visibility: f32,
    /// The host's latest answer about the line of sight, or 0 if there is none.
    pub clearness: f32,
    pub awareness: f32,
}

/// One point of a route, and what is done there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Waypoint {
    pub position: Vec3,
    /// How many seconds to wait here. With `None`, the State pauses for its usual time.
    pub wait: Option<f64>,
    /// The direction to face here, which can have any length except 0.
    pub facing: Option<Vec3>,
    /// The task to run during the wait, or "" for none.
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
    /// Raises the agent's alert level to `level`. It never lowers the level.
    pub fn raise_alert_to(&mut self, agent: Agent, level: f64) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_raise_alert_to(world, agent, level) })
    }

    /// Adds to the agent's alert level. During a grace period, small amounts from the same source may be ignored.
    pub fn add_alert(&mut self, agent: Agent, amount: f64, source: Option<Agent>) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_add_alert(world, agent, amount, source.unwrap_or(0)) })
    }

    pub fn set_enemy(&mut self, agent: Agent, enemy: Option<Agent>) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_set_enemy(world, agent, enemy.unwrap_or(0)) })
    }

    /// Makes a sound of `loudness` decibels, which agents hear in the next tick. If the sound has a source, it alerts
    /// only the agents that regard the source as a threat.
    pub fn make_sound(&mut self, position: Vec3, loudness: f32, source: Option<Agent>) -> Result<()> {
        self.make_sound_of_kind(position, loudness, source, "", None)
    }

    /// Works like [`make_sound`](Self::make_sound), but also takes a kind from the `stimuli` section, and the incident
    /// that the sound belongs to.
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

    /// Gives the agent a stimulus of a kind from the `stimuli` section. `weight` overrides the kind's weight. If the
    /// payload's number is higher than the kind's `raise_to`, that number is used instead.
    pub fn raise_stimulus(&mut self, agent: Agent, kind: &str, payload: Payload, weight: Option<f32>) -> Result<()> {
        let kind = c_text(kind)?;
        self.call(|world| unsafe {
            sys::mst_world_raise_stimulus(world, agent, kind.as_ptr(), &payload, optional_pointer(&weight))
        })
    }

    /// Fills `out` with each agent's awareness of one target, from 0 to 1. Use it for a HUD, for example.
    pub fn awareness(&self, agents: &[Agent], target: Agent, out: &mut [f32]) -> Result<()> {
        self.bulk(agents, out.len(), |world, agents, count| unsafe {
            sys::mst_world_get_awareness(world, agents, count, target, out.as_mut_ptr(), 0)
        })
    }

    /// Returns a row for each target that the agent sees or has any awareness of.
    pub fn awareness_of(&self, agent: Agent) -> Result<Vec<Awareness>> {
        self.list_of(sys::mst_world_awareness_of, agent)
    }

    /// Returns the agents that this agent sees now.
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

    /// Returns the scales that the host set for the agent's senses. They are multiplied by the scales that the agent's
    /// States set.
    pub fn sense_scales(&self, agent: Agent) -> Result<SenseScales> {
        self.get(|world, out| unsafe { sys::mst_world_get_sense_scales(world, agent, out) })
    }

    /// Scales each agent's senses by factors from 0 to 1,000. A factor of 0 turns that sense off.
    pub fn set_sense_scales(&mut self, agents: &[Agent], scales: &[SenseScales]) -> Result<()> {
        self.write(sys::mst_world_set_sense_scales, agents, scales)
    }

    /// Replaces `rows` with the waiting queries. There are none unless the setting `buffered_queries` is on.
    pub fn drain_queries(&mut self, rows: &mut Vec<Query>) -> Result<()> {
        self.drain(sys::mst_world_drain_queries, self.info()?.waiting_queries, rows)
    }

    /// Gives one answer for each of these drained queries. You can answer in any later tick, but an answer that is no
    /// longer needed is ignored.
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

    /// Replaces the Host's [query budget](crate::Host::query_budget), starting with the next tick.
    pub fn set_query_budget(&mut self, queries: u32) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_set_query_budget(world, queries) })
    }

    /// Sets the agent's home, which is the post that it returns to. Without a facing, the home keeps its old facing.
    pub fn set_home(&mut self, agent: Agent, position: Vec3, facing: Option<Vec3>) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_set_home(world, agent, &position, optional_pointer(&facing)) })
    }

    /// Sets a route of up to 1,024 points for the agent's States to patrol.
    pub fn set_route(&mut self, agent: Agent, points: &[Vec3]) -> Result<()> {
        self.call(|world| unsafe { sys::mst_world_set_route(world, agent, points.as_ptr(), points.len(), 0) })
    }

    pub fn route(&self, agent: Agent) -> Result<Vec<Vec3>> {
        self.list_of(sys::mst_world_route, agent)
    }

    /// Sets a route of up to 1,024 waypoints. The route loops, unless `turns_back` makes the agent walk it there and
    /// back.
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

    /// Returns the index of the waypoint that the agent is heading for, or `None` if the agent has no route.
    pub fn waypoint_index(&self, agent: Agent) -> Result<Option<usize>> {
        let index = self.get(|world, out| unsafe { sys::mst_world_get_waypoint_index(world, agent, out) })?;
        Ok(index.try_into().ok())
    }
}
