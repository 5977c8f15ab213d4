//! What a hook knows and does about alerts and the senses.

use super::certain;
use crate::ffi::{c_text, nonzero, optional_c_text, output};
use crate::{check, sys, Agent, Context, Memory, Result, Stimulus, Vec3};

impl Context<'_> {
    /// The agent's enemy, the cause of its alert, and its home.
    pub fn memory(&self) -> Memory {
        certain(|out| unsafe { sys::mst_context_get_memory(self.raw, out) })
    }

    pub fn nearest_seen(&self) -> Option<Agent> {
        nonzero(certain(|out| unsafe { sys::mst_context_nearest_seen(self.raw, out) }))
    }

    /// From 0 to 1.
    pub fn awareness(&self, target: Agent) -> Result<f32> {
        output(|out| unsafe { sys::mst_context_get_awareness(self.raw, target, out) })
    }

    /// Each is from 0 to 1,000. They hold until they are set again, and are multiplied with the host's.
    pub fn scale_senses(&self, sight: f32, hearing: f32) -> Result<()> {
        check(unsafe { sys::mst_context_scale_senses(self.raw, sight, hearing) })
    }

    /// The level at which a rung of the agent's ladder starts; past the top rung, the maximum.
    pub fn alert_threshold(&self, rung: u32) -> Result<f64> {
        output(|out| unsafe { sys::mst_context_get_alert_threshold(self.raw, rung, out) })
    }

    pub fn set_alert_level(&self, level: f64) -> Result<()> {
        check(unsafe { sys::mst_context_set_alert_level(self.raw, level) })
    }

    /// While a message with an incident is handled, this and `add_alert` act once for that incident.
    pub fn raise_alert_to(&self, level: f64) -> Result<()> {
        check(unsafe { sys::mst_context_raise_alert_to(self.raw, level) })
    }

    pub fn add_alert(&self, amount: f64, source: Option<Agent>) -> Result<()> {
        check(unsafe { sys::mst_context_add_alert(self.raw, amount, source.unwrap_or(0)) })
    }

    /// The level does not decay for so many seconds from now. With 0, it decays again.
    pub fn hold_alert(&self, seconds: f64) -> Result<()> {
        check(unsafe { sys::mst_context_hold_alert(self.raw, seconds) })
    }

    /// It also notes where the enemy is now.
    pub fn set_enemy(&self, enemy: Option<Agent>) -> Result<()> {
        check(unsafe { sys::mst_context_set_enemy(self.raw, enemy.unwrap_or(0)) })
    }

    pub fn set_alert_cause(&self, kind: &str, position: Vec3, weight: f32) -> Result<()> {
        check(unsafe { sys::mst_context_set_alert_cause(self.raw, c_text(kind)?.as_ptr(), &position, weight) })
    }

    /// The default reaction: it raises the alert and remembers.
    pub fn react(&self, stimulus: &Stimulus) -> Result<()> {
        check(unsafe { sys::mst_context_react(self.raw, stimulus) })
    }

    /// Gives friends within `range` metres an "alarm" stimulus: the alert's place, and a `share` of its level, from 0
    /// to 1 and usually 0.9.
    pub fn raise_alarm(&self, range: f32, share: f64) -> Result<()> {
        check(unsafe { sys::mst_context_raise_alarm(self.raw, range, share) })
    }

    /// A noise of `loudness` decibels at the agent's position. Its kind is by default "sound".
    pub fn make_sound(&self, loudness: f32, kind: Option<&str>) -> Result<()> {
        check(unsafe { sys::mst_context_make_sound(self.raw, loudness, optional_c_text(kind)?.as_ptr()) })
    }
}
