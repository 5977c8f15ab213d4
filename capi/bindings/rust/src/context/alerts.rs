//! What a hook knows and does about alerts and the senses.

use super::certain;
use crate::ffi::{c_text, nonzero, optional_c_text, output};
use crate::{check, sys, Agent, Context, Memory, Result, Stimulus, Vec3};

impl Context<'_> {
    /// Returns the agent's enemy, the cause of its alert, and its home.
    pub fn memory(&self) -> Memory {
        certain(|out| unsafe { sys::mst_context_get_memory(self.raw, out) })
    }

    pub fn nearest_seen(&self) -> Option<Agent> {
        nonzero(certain(|out| unsafe { sys::mst_context_nearest_seen(self.raw, out) }))
    }

    /// Returns how aware the agent is of `target`, from 0 to 1.
    pub fn awareness(&self, target: Agent) -> Result<f32> {
        output(|out| unsafe { sys::mst_context_get_awareness(self.raw, target, out) })
    }

    /// Scales the agent's sight and hearing, each by a factor from 0 to 1,000. The factors last until you set them
    /// again, and are multiplied by the host's factors.
    pub fn scale_senses(&self, sight: f32, hearing: f32) -> Result<()> {
        check(unsafe { sys::mst_context_scale_senses(self.raw, sight, hearing) })
    }

    /// Returns the alert level at which a rung of the agent's ladder starts. Above the top rung, it returns the maximum
    /// level.
    pub fn alert_threshold(&self, rung: u32) -> Result<f64> {
        output(|out| unsafe { sys::mst_context_get_alert_threshold(self.raw, rung, out) })
    }

    pub fn set_alert_level(&self, level: f64) -> Result<()> {
        check(unsafe { sys::mst_context_set_alert_level(self.raw, level) })
    }

    /// Raises the alert level to at least `level`. While the agent handles a message that has an incident, this method
    /// and `add_alert` take effect only once for that incident.
    pub fn raise_alert_to(&self, level: f64) -> Result<()> {
        check(unsafe { sys::mst_context_raise_alert_to(self.raw, level) })
    }

    pub fn add_alert(&self, amount: f64, source: Option<Agent>) -> Result<()> {
        check(unsafe { sys::mst_context_add_alert(self.raw, amount, source.unwrap_or(0)) })
    }

    /// Stops the alert level from decaying for the next `seconds`. Pass 0 to let it decay again.
    pub fn hold_alert(&self, seconds: f64) -> Result<()> {
        check(unsafe { sys::mst_context_hold_alert(self.raw, seconds) })
    }

    /// Sets or clears the agent's enemy, and remembers where the enemy is now.
    pub fn set_enemy(&self, enemy: Option<Agent>) -> Result<()> {
        check(unsafe { sys::mst_context_set_enemy(self.raw, enemy.unwrap_or(0)) })
    }

    pub fn set_alert_cause(&self, kind: &str, position: Vec3, weight: f32) -> Result<()> {
        check(unsafe { sys::mst_context_set_alert_cause(self.raw, c_text(kind)?.as_ptr(), &position, weight) })
    }

    /// Reacts to a stimulus in the default way, by raising the alert level and remembering the cause.
    pub fn react(&self, stimulus: &Stimulus) -> Result<()> {
        check(unsafe { sys::mst_context_react(self.raw, stimulus) })
    }

    /// Gives an "alarm" stimulus to friends within `range` metres. It carries the position of this agent's alert and a
    /// `share` of its alert level. The share is from 0 to 1, and is usually 0.9.
    pub fn raise_alarm(&self, range: f32, share: f64) -> Result<()> {
        check(unsafe { sys::mst_context_raise_alarm(self.raw, range, share) })
    }

    /// Makes a sound of `loudness` decibels at the agent's position. The default kind is "sound".
    pub fn make_sound(&self, loudness: f32, kind: Option<&str>) -> Result<()> {
        check(unsafe { sys::mst_context_make_sound(self.raw, loudness, optional_c_text(kind)?.as_ptr()) })
    }
}
