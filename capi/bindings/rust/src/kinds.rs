//! The numbers in rows, as enums.

use crate::sys;

/// An enum of constants. `Unknown` stands for a value that a later library has added.
macro_rules! kinds {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $constant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
            /// A value that a later release of the library has added. Ignore it.
            Unknown,
        }

        impl $name {
            pub(crate) fn from_number(number: u32) -> Self {
                [$((sys::$constant as u32, Self::$variant)),*]
                    .into_iter()
                    .find(|kind| kind.0 == number)
                    .map_or(Self::Unknown, |kind| kind.1)
            }
        }
    };
}

kinds! {
    /// What a row asks of the host.
    CommandKind {
        /// Carry out the host command `name`.
        Plain = MST_COMMAND_PLAIN,
        /// Start the host task `name`, and report its outcome by `task`.
        TaskStart = MST_COMMAND_TASK_START,
        /// Pause the host task, because another task has covered it.
        TaskSuspend = MST_COMMAND_TASK_SUSPEND,
        TaskResume = MST_COMMAND_TASK_RESUME,
        /// Stop the host task, because it was cancelled or timed out. You do not need to report its outcome.
        TaskCancel = MST_COMMAND_TASK_CANCEL,
        /// A State or a callback has removed the agent.
        Removed = MST_COMMAND_REMOVED,
        /// `subject` has made the agent, from the archetype `name`, at `position`.
        Spawned = MST_COMMAND_SPAWNED,
    }
}

kinds! {
    /// What the host is asked about.
    QueryKind {
        Sight = MST_QUERY_SIGHT,
        Sound = MST_QUERY_SOUND,
        Path = MST_QUERY_PATH,
    }
}

kinds! {
    /// What has changed in an agent.
    TransitionKind {
        /// Another State is on top.
        State = MST_TRANSITION_STATE,
        /// The alert index has changed.
        Rung = MST_TRANSITION_RUNG,
        /// The agent has a different enemy, or no longer has one.
        Enemy = MST_TRANSITION_ENEMY,
    }
}

kinds! {
    /// The kind of an event, which is something that the game's programmer or the AI's author should know about.
    EventKind {
        /// A hook or callback failed, or a cycle was cut short.
        Fault = MST_EVENT_FAULT,
        /// A request broke a rule, and did nothing.
        Refused = MST_EVENT_REFUSED,
        /// A State, machine or value that was named does not exist.
        Missing = MST_EVENT_MISSING,
        /// An inbox or one of the World's queues was full.
        Dropped = MST_EVENT_DROPPED,
        /// A machine asked the host to start the script that `message` names.
        Script = MST_EVENT_SCRIPT,
    }
}

kinds! {
    /// How a task ended.
    Outcome {
        Succeeded = MST_OUTCOME_SUCCEEDED,
        Failed = MST_OUTCOME_FAILED,
        TimedOut = MST_OUTCOME_TIMED_OUT,
        Cancelled = MST_OUTCOME_CANCELLED,
    }
}

kinds! {
    /// How a State is written.
    StateKind {
        Code = MST_STATE_CODE,
        Machine = MST_STATE_MACHINE,
        Brain = MST_STATE_BRAIN,
        Flow = MST_STATE_FLOW,
        Tree = MST_STATE_TREE,
    }
}

kinds! {
    /// How much a diagnostic matters.
    Severity {
        Note = MST_SEVERITY_NOTE,
        Warning = MST_SEVERITY_WARNING,
        Error = MST_SEVERITY_ERROR,
    }
}

kinds! {
    /// The first thing that keeps one agent from seeing another.
    Obstacle {
        /// Nothing is in the way, so the observer sees the target.
        None = MST_OBSTACLE_NONE,
        NoEyes = MST_OBSTACLE_NO_EYES,
        /// The observer's sight is turned off by an interrupt, or by a scale of 0.
        SensesOff = MST_OBSTACLE_SENSES_OFF,
        Dormant = MST_OBSTACLE_DORMANT,
        /// The target is no threat, and has no tag that the observer notices.
        NoThreat = MST_OBSTACLE_NO_THREAT,
        /// The target is a thing that the observer has already noticed.
        AlreadyNoticed = MST_OBSTACLE_ALREADY_NOTICED,
        OutsideField = MST_OBSTACLE_OUTSIDE_FIELD,
        OutsideVerticalField = MST_OBSTACLE_OUTSIDE_VERTICAL_FIELD,
        TooFar = MST_OBSTACLE_TOO_FAR,
        TooDark = MST_OBSTACLE_TOO_DARK,
        /// The rules for the observer's neighbors leave the target out.
        NoNeighbor = MST_OBSTACLE_NO_NEIGHBOR,
        /// Too many other targets are more visible.
        CrowdedOut = MST_OBSTACLE_CROWDED_OUT,
        NotYetLooked = MST_OBSTACLE_NOT_YET_LOOKED,
        /// The sight query is waiting for the host's answer, or for room in the query budget.
        Unanswered = MST_OBSTACLE_UNANSWERED,
        /// The host answered that the line of sight is blocked.
        Blocked = MST_OBSTACLE_BLOCKED,
    }
}

/// How one faction or agent regards another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u32)]
pub enum Stance {
    #[default]
    Neutral = sys::MST_STANCE_NEUTRAL,
    Friendly = sys::MST_STANCE_FRIENDLY,
    Enemy = sys::MST_STANCE_ENEMY,
}

impl Stance {
    /// One that a later library has added counts as neutral.
    pub(crate) fn from_number(number: u32) -> Self {
        match number {
            sys::MST_STANCE_FRIENDLY => Self::Friendly,
            sys::MST_STANCE_ENEMY => Self::Enemy,
            _ => Self::Neutral,
        }
    }

    /// For a filter or an audience.
    pub(crate) fn or_any(stance: Option<Self>) -> u32 {
        stance.map_or(sys::MST_STANCE_ANY, |stance| stance as u32)
    }

    /// For an agent's own stance towards another.
    pub(crate) fn or_faction(stance: Option<Self>) -> u32 {
        stance.map_or(sys::MST_STANCE_FACTION, |stance| stance as u32)
    }
}
