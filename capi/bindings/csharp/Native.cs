// Generated from mindstack.h, which documents every name. Do not edit: run `./dev bindings`.
using System;
using System.Runtime.InteropServices;

namespace Mindstack
{
    public static partial class Mst
    {
        /// <summary>The release that this header belongs to. <c>mst_version</c> returns the release of the running
        /// library.</summary>
        public const int VersionMajor = 0;
        /// <summary>The release that this header belongs to. <c>mst_version</c> returns the release of the running
        /// library.</summary>
        public const int VersionMinor = 1;
        /// <summary>The release that this header belongs to. <c>mst_version</c> returns the release of the running
        /// library.</summary>
        public const int VersionPatch = 0;
        /// <summary>The call succeeded.</summary>
        /// <remarks>The statuses that a call can return.</remarks>
        public const int Ok = 0;
        /// <summary>An argument is null, out of range, not UTF-8, or an unknown name.</summary>
        /// <remarks>The statuses that a call can return.</remarks>
        public const int InvalidArgument = 1;
        /// <summary>A definition is malformed, or uses a name that is not defined.</summary>
        /// <remarks>The statuses that a call can return.</remarks>
        public const int BadDefinition = 2;
        /// <summary>A file cannot be read or written.</summary>
        /// <remarks>The statuses that a call can return.</remarks>
        public const int FileError = 3;
        /// <summary>The agent has been removed, or never existed.</summary>
        /// <remarks>The statuses that a call can return.</remarks>
        public const int StaleAgent = 4;
        /// <summary>A handle was used from inside one of its own hooks or callbacks.</summary>
        /// <remarks>The statuses that a call can return.</remarks>
        public const int Busy = 5;
        /// <summary>The call would exceed a documented limit.</summary>
        /// <remarks>The statuses that a call can return.</remarks>
        public const int Limit = 6;
        /// <summary>Saved data is truncated, corrupted, or from a later release.</summary>
        /// <remarks>The statuses that a call can return.</remarks>
        public const int BadSave = 7;
        /// <summary>Your buffer is too small. The call has reported the size that it needs.</summary>
        /// <remarks>The statuses that a call can return.</remarks>
        public const int ShortBuffer = 8;
        /// <summary>A bulk call did its work, except for removed agents. See <c>mst_last_skipped</c>.</summary>
        /// <remarks>The statuses that a call can return.</remarks>
        public const int RowsSkipped = 9;
        /// <summary>A State's request broke a rule. An event says which rule.</summary>
        /// <remarks>The statuses that a call can return.</remarks>
        public const int Refused = 10;
        /// <summary>Memory could not be allocated.</summary>
        /// <remarks>The statuses that a call can return.</remarks>
        public const int OutOfMemory = 11;
        /// <summary>Any other failure, such as that of a callback.</summary>
        /// <remarks>The statuses that a call can return.</remarks>
        public const int Failed = 12;
        /// <summary>The rules by which Machines run: Mindstack's own, or those that AI files for the game Oolite
        /// expect.</summary>
        public const int RulesStandard = 0;
        /// <summary>The rules by which Machines run: Mindstack's own, or those that AI files for the game Oolite
        /// expect.</summary>
        public const int RulesOolite = 1;
        /// <summary>The coordinate axes, for saying which one points up.</summary>
        public const int AxisX = 0;
        /// <summary>The coordinate axes, for saying which one points up.</summary>
        public const int AxisY = 1;
        /// <summary>The coordinate axes, for saying which one points up.</summary>
        public const int AxisZ = 2;
        /// <summary>The text formats of a definitions file: an OpenStep property list, an XML property list, or
        /// JSON.</summary>
        public const int FormatOpenstep = 0;
        /// <summary>The text formats of a definitions file: an OpenStep property list, an XML property list, or
        /// JSON.</summary>
        public const int FormatXml = 1;
        /// <summary>The text formats of a definitions file: an OpenStep property list, an XML property list, or
        /// JSON.</summary>
        public const int FormatJson = 2;
        /// <summary>How serious a diagnostic is.</summary>
        public const int SeverityNote = 0;
        /// <summary>How serious a diagnostic is.</summary>
        public const int SeverityWarning = 1;
        /// <summary>How serious a diagnostic is.</summary>
        public const int SeverityError = 2;
        /// <summary>A stance is how one faction or agent regards another. <c>MST_STANCE_ANY</c> is only for filters and
        /// audiences.</summary>
        public const int StanceNeutral = 0;
        /// <summary>A stance is how one faction or agent regards another. <c>MST_STANCE_ANY</c> is only for filters and
        /// audiences.</summary>
        public const int StanceFriendly = 1;
        /// <summary>A stance is how one faction or agent regards another. <c>MST_STANCE_ANY</c> is only for filters and
        /// audiences.</summary>
        public const int StanceEnemy = 2;
        /// <summary>A stance is how one faction or agent regards another. <c>MST_STANCE_ANY</c> is only for filters and
        /// audiences.</summary>
        public const int StanceAny = 3;
        /// <summary>Means that an agent has no stance of its own towards another agent, so their factions
        /// decide.</summary>
        public const int StanceFaction = 4;
        /// <summary>The kinds of State: code, a state machine, a utility Brain, a Flow of child States, or a behaviour
        /// Tree.</summary>
        public const int StateCode = 0;
        /// <summary>The kinds of State: code, a state machine, a utility Brain, a Flow of child States, or a behaviour
        /// Tree.</summary>
        public const int StateMachine = 1;
        /// <summary>The kinds of State: code, a state machine, a utility Brain, a Flow of child States, or a behaviour
        /// Tree.</summary>
        public const int StateBrain = 2;
        /// <summary>The kinds of State: code, a state machine, a utility Brain, a Flow of child States, or a behaviour
        /// Tree.</summary>
        public const int StateFlow = 3;
        /// <summary>The kinds of State: code, a state machine, a utility Brain, a Flow of child States, or a behaviour
        /// Tree.</summary>
        public const int StateTree = 4;
        /// <summary>The ways in which a task can end.</summary>
        public const int OutcomeSucceeded = 0;
        /// <summary>The ways in which a task can end.</summary>
        public const int OutcomeFailed = 1;
        /// <summary>The ways in which a task can end.</summary>
        public const int OutcomeTimedOut = 2;
        /// <summary>The ways in which a task can end.</summary>
        public const int OutcomeCancelled = 3;
        /// <summary>The values that a Task's <c>think</c> hook can return.</summary>
        public const int TaskRunning = 0;
        /// <summary>The values that a Task's <c>think</c> hook can return.</summary>
        public const int TaskSucceeded = 1;
        /// <summary>The values that a Task's <c>think</c> hook can return.</summary>
        public const int TaskFailed = 2;
        /// <summary>Carry out the host command <c>name</c>.</summary>
        /// <remarks>The kinds of <c>mst_command</c>. A host task is a command that takes time, such as walking to a
        /// place, and whose outcome the host reports.</remarks>
        public const int CommandPlain = 0;
        /// <summary>Start the host task <c>name</c>. Report its end with <c>mst_world_finish_task</c>.</summary>
        /// <remarks>The kinds of <c>mst_command</c>. A host task is a command that takes time, such as walking to a
        /// place, and whose outcome the host reports.</remarks>
        public const int CommandTaskStart = 1;
        /// <summary>Pause the task, because another task has been pushed over it.</summary>
        /// <remarks>The kinds of <c>mst_command</c>. A host task is a command that takes time, such as walking to a
        /// place, and whose outcome the host reports.</remarks>
        public const int CommandTaskSuspend = 2;
        /// <summary>Continue the task that was paused.</summary>
        /// <remarks>The kinds of <c>mst_command</c>. A host task is a command that takes time, such as walking to a
        /// place, and whose outcome the host reports.</remarks>
        public const int CommandTaskResume = 3;
        /// <summary>Stop the task, which was cancelled or timed out. Do not report it.</summary>
        /// <remarks>The kinds of <c>mst_command</c>. A host task is a command that takes time, such as walking to a
        /// place, and whose outcome the host reports.</remarks>
        public const int CommandTaskCancel = 4;
        /// <summary>A State or a callback has removed the agent.</summary>
        /// <remarks>The kinds of <c>mst_command</c>. A host task is a command that takes time, such as walking to a
        /// place, and whose outcome the host reports.</remarks>
        public const int CommandRemoved = 5;
        /// <summary><c>subject</c> has spawned the agent at <c>position</c>, from the archetype <c>name</c>.</summary>
        /// <remarks>The kinds of <c>mst_command</c>. A host task is a command that takes time, such as walking to a
        /// place, and whose outcome the host reports.</remarks>
        public const int CommandSpawned = 6;
        /// <summary>The kinds of <c>mst_query</c>. Only a host that sets <c>path_queries</c> is asked about
        /// paths.</summary>
        public const int QuerySight = 0;
        /// <summary>The kinds of <c>mst_query</c>. Only a host that sets <c>path_queries</c> is asked about
        /// paths.</summary>
        public const int QuerySound = 1;
        /// <summary>The kinds of <c>mst_query</c>. Only a host that sets <c>path_queries</c> is asked about
        /// paths.</summary>
        public const int QueryPath = 2;
        /// <summary>A different State is on top, and has entered or resumed.</summary>
        /// <remarks>The kinds of <c>mst_transition</c>.</remarks>
        public const int TransitionState = 0;
        /// <summary>The alert index has changed. See <c>mst_rung</c>.</summary>
        /// <remarks>The kinds of <c>mst_transition</c>.</remarks>
        public const int TransitionRung = 1;
        /// <summary>The agent has a new enemy, or has lost its enemy.</summary>
        /// <remarks>The kinds of <c>mst_transition</c>.</remarks>
        public const int TransitionEnemy = 2;
        /// <summary>A hook or callback failed, or an endless cycle was stopped.</summary>
        /// <remarks>The kinds of <c>mst_event</c>.</remarks>
        public const int EventFault = 0;
        /// <summary>A request broke a rule, and did nothing.</summary>
        /// <remarks>The kinds of <c>mst_event</c>.</remarks>
        public const int EventRefused = 1;
        /// <summary>An agent named a State, machine, lane or value that does not exist.</summary>
        /// <remarks>The kinds of <c>mst_event</c>.</remarks>
        public const int EventMissing = 2;
        /// <summary>An inbox or one of the World's queues was full.</summary>
        /// <remarks>The kinds of <c>mst_event</c>.</remarks>
        public const int EventDropped = 3;
        /// <summary>A machine asks the host to start the script that <c>message</c> names.</summary>
        /// <remarks>The kinds of <c>mst_event</c>.</remarks>
        public const int EventScript = 4;
        /// <summary>The observer sees the target.</summary>
        /// <remarks>The reasons why an observer does not see a target. A report gives the first that applies.</remarks>
        public const int ObstacleNone = 0;
        /// <summary>The observer's archetype has no <c>sight</c>.</summary>
        /// <remarks>The reasons why an observer does not see a target. A report gives the first that applies.</remarks>
        public const int ObstacleNoEyes = 1;
        /// <summary>An interrupt, or a scale of 0, has switched sight off.</summary>
        /// <remarks>The reasons why an observer does not see a target. A report gives the first that applies.</remarks>
        public const int ObstacleSensesOff = 2;
        /// <summary>The observer is dormant.</summary>
        /// <remarks>The reasons why an observer does not see a target. A report gives the first that applies.</remarks>
        public const int ObstacleDormant = 3;
        /// <summary>The target is not a threat, and has no tag that the observer notices.</summary>
        /// <remarks>The reasons why an observer does not see a target. A report gives the first that applies.</remarks>
        public const int ObstacleNoThreat = 4;
        /// <summary>The target is a thing, such as a body, that was noticed earlier.</summary>
        /// <remarks>The reasons why an observer does not see a target. A report gives the first that applies.</remarks>
        public const int ObstacleAlreadyNoticed = 5;
        /// <summary>The target is outside the field of view.</summary>
        /// <remarks>The reasons why an observer does not see a target. A report gives the first that applies.</remarks>
        public const int ObstacleOutsideField = 6;
        /// <summary>The target is too far above or below the facing.</summary>
        /// <remarks>The reasons why an observer does not see a target. A report gives the first that applies.</remarks>
        public const int ObstacleOutsideVerticalField = 7;
        /// <summary>The target is beyond the range of sight.</summary>
        /// <remarks>The reasons why an observer does not see a target. A report gives the first that applies.</remarks>
        public const int ObstacleTooFar = 8;
        /// <summary>The target is too poorly lit for its distance.</summary>
        /// <remarks>The reasons why an observer does not see a target. A report gives the first that applies.</remarks>
        public const int ObstacleTooDark = 9;
        /// <summary>The rules for the observer's neighbors exclude the target.</summary>
        /// <remarks>The reasons why an observer does not see a target. A report gives the first that applies.</remarks>
        public const int ObstacleNoNeighbor = 10;
        /// <summary>Too many other targets are more visible.</summary>
        /// <remarks>The reasons why an observer does not see a target. A report gives the first that applies.</remarks>
        public const int ObstacleCrowdedOut = 11;
        /// <summary>The observer has not thought since the target came into view.</summary>
        /// <remarks>The reasons why an observer does not see a target. A report gives the first that applies.</remarks>
        public const int ObstacleNotYetLooked = 12;
        /// <summary>The query is waiting for the host, or for the query budget.</summary>
        /// <remarks>The reasons why an observer does not see a target. A report gives the first that applies.</remarks>
        public const int ObstacleUnanswered = 13;
        /// <summary>The host has answered that the view is blocked.</summary>
        /// <remarks>The reasons why an observer does not see a target. A report gives the first that applies.</remarks>
        public const int ObstacleBlocked = 14;
        /// <summary>The agent was spawned from the archetype <c>name</c>.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceSpawn = 0;
        /// <summary>The agent was removed.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceRemove = 1;
        /// <summary>The State <c>name</c> was pushed. <c>number</c> is its rung, or -1.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TracePush = 2;
        /// <summary>The State <c>name</c> ended, with the outcome <c>detail</c>.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TracePop = 3;
        /// <summary>The machine <c>detail</c> entered the machine state <c>name</c>. <c>number</c> machines are
        /// suspended.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceMachineState = 4;
        /// <summary>The message <c>name</c> from <c>subject</c> was put in the inbox.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TracePost = 5;
        /// <summary>The message <c>name</c> from <c>subject</c> was delivered. <c>number</c> is 1 for a priority
        /// message.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceMessage = 6;
        /// <summary>The agent gave the host command <c>name</c>, with the argument <c>detail</c>.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceCommand = 7;
        /// <summary>The alert level became <c>number</c>. Decay is recorded only when it changes the alert
        /// index.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceAlert = 8;
        /// <summary>The enemy became <c>subject</c>, which is 0 for none.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceEnemy = 9;
        /// <summary>A stimulus of the kind <c>name</c> came from <c>subject</c> at <c>position</c>. <c>number</c> is 0
        /// if a sight has ended.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceStimulus = 10;
        /// <summary>A sound of the kind <c>name</c> was made at <c>position</c>. <c>number</c> is its range, in the
        /// host's units.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceSound = 11;
        /// <summary>The task <c>name</c> started in the lane <c>detail</c>.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceTaskStart = 12;
        /// <summary>The task <c>name</c> ended, with the outcome <c>detail</c>.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceTaskEnd = 13;
        /// <summary>A Brain chose the behaviour <c>name</c> (0 for none), with the target <c>subject</c> and the score
        /// <c>number</c>.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceDecision = 14;
        /// <summary>An event of the kind <c>name</c> was reported.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceEvent = 15;
        /// <summary>A claim on <c>subject</c> for the purpose <c>name</c> was "granted", "refused", "released" or
        /// "lost", as <c>detail</c> says. If it was granted or refused, <c>number</c> is the target's capacity, or -1
        /// if the target has been removed.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceClaim = 16;
        /// <summary>The condition <c>name</c> failed, or the argument <c>name</c> had no known value. <c>detail</c> is
        /// the part that decided this. <c>number</c> is 0 if that part was false, and -1 if it was unknown. It is 1 if
        /// the part was a false comparison, whose two sides are then in <c>position.x</c> and
        /// <c>position.y</c>.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceCondition = 17;
        /// <summary>The blackboard entry <c>name</c> was set to <c>subject</c> and <c>position</c>. <c>number</c> is 0
        /// if it was cleared, or else 1.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceRemember = 18;
        /// <summary>The relation <c>name</c> towards <c>subject</c> became <c>number</c>. With no <c>name</c>, the
        /// stance became <c>detail</c>.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceRelation = 19;
        /// <summary>The world value <c>name</c> was set to <c>number</c>. If <c>detail</c> is "add", <c>number</c> was
        /// added to it.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceWorldValue = 20;
        /// <summary>The Tree node with the path <c>name</c> and the index <c>number</c> changed status. <c>detail</c>
        /// is "started", and in a later record "succeeded", "failed" or "aborted". It is "skipped" if the node was not
        /// allowed to start.</summary>
        /// <remarks>The kinds of <c>mst_trace_record</c>. Each comment says what the record's fields hold.</remarks>
        public const int TraceNode = 21;
        /// <summary>How fast a steered actor moves. Sneaking is 0.7 times as fast as walking, and only running makes
        /// footsteps.</summary>
        public const int PaceWalk = 0;
        /// <summary>How fast a steered actor moves. Sneaking is 0.7 times as fast as walking, and only running makes
        /// footsteps.</summary>
        public const int PaceRun = 1;
        /// <summary>How fast a steered actor moves. Sneaking is 0.7 times as fast as walking, and only running makes
        /// footsteps.</summary>
        public const int PaceSneak = 2;
        /// <summary>What a steered actor can do with a stair, a hiding place, a lit lamp, or an actor who is not aware
        /// of it.</summary>
        public const int ActionNone = 0;
        /// <summary>What a steered actor can do with a stair, a hiding place, a lit lamp, or an actor who is not aware
        /// of it.</summary>
        public const int ActionClimb = 1;
        /// <summary>What a steered actor can do with a stair, a hiding place, a lit lamp, or an actor who is not aware
        /// of it.</summary>
        public const int ActionHide = 2;
        /// <summary>What a steered actor can do with a stair, a hiding place, a lit lamp, or an actor who is not aware
        /// of it.</summary>
        public const int ActionDouse = 3;
        /// <summary>What a steered actor can do with a stair, a hiding place, a lit lamp, or an actor who is not aware
        /// of it.</summary>
        public const int ActionKnockOut = 4;
    }

    /// <summary>A set of named AI definitions, loaded from files or registered in code.</summary>
    public class MstLibraryHandle : SafeHandle
    {
        public MstLibraryHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.mst_library_destroy(handle) == Mst.Ok;
    }

    /// <summary>A simulation: a set of agents and their clock.</summary>
    public class MstWorldHandle : SafeHandle
    {
        public MstWorldHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.mst_world_destroy(handle) == Mst.Ok;
    }

    /// <summary>An in-memory copy of a World at one moment, for rollback.</summary>
    public class MstSnapshotHandle : SafeHandle
    {
        public MstSnapshotHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.mst_snapshot_destroy(handle) == Mst.Ok;
    }

    /// <summary>Records a World, so that the replay page can show what happened.</summary>
    public class MstRecorderHandle : SafeHandle
    {
        public MstRecorderHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.mst_recorder_destroy(handle) == Mst.Ok;
    }

    /// <summary>Streams a running World to a debugging tool, and carries out the tool's requests.</summary>
    public class MstMonitorHandle : SafeHandle
    {
        public MstMonitorHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.mst_monitor_destroy(handle) == Mst.Ok;
    }

    /// <summary>A running scene, with its own World.</summary>
    public class MstSandboxHandle : SafeHandle
    {
        public MstSandboxHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.mst_sandbox_destroy(handle) == Mst.Ok;
    }

    /// <summary>A position or a direction, in the host's own axes and units.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstVec3
    {
        public float X;
        public float Y;
        public float Z;
    }

    /// <summary>A name with a number, such as one of an agent's values or a tuning key.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstNamedNumber
    {
        public byte* Name;
        public double Number;
    }

    /// <summary>An error, warning or note about a definition or another input, with its place in the source.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstDiagnostic
    {
        public byte* File;
        public byte* Message;
        /// <summary>Ready for a log: "file:line:column: severity: message", then the source line and a caret.</summary>
        public byte* Text;
        /// <summary>An <c>MST_SEVERITY_</c> value.</summary>
        public uint Severity;
        /// <summary>Counted from 1, or 0 if unknown.</summary>
        public uint Line;
        /// <summary>Counted in characters from 1, or 0 if unknown.</summary>
        public uint Column;
        public uint Padding;
    }

    /// <summary>The data that a message can carry. A payload of all zeros is empty. An agent that has been removed
    /// reads as 0.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstPayload
    {
        public ulong Sender;
        /// <summary>The agent that the message is about.</summary>
        public ulong Subject;
        public ulong Incident;
        public double Number;
        public MstVec3 Position;
        /// <summary>Whether <c>position</c> is set.</summary>
        public uint HasPosition;
    }

    /// <summary>A message to an agent, such as "ATTACKED", with its payload.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstMessage
    {
        public ulong Name;
        public MstPayload Payload;
    }

    /// <summary>The arguments of a host command or a task. All zeros means no arguments.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstArguments
    {
        /// <summary>Optional.</summary>
        public byte* Text;
        public double Number;
        /// <summary>The agent to act on, or 0.</summary>
        public ulong Subject;
        /// <summary>If it is not set, the host's row has the subject's position instead.</summary>
        public MstVec3 Position;
        /// <summary>Whether <c>position</c> is set.</summary>
        public uint HasPosition;
    }

    /// <summary>A row that asks the host to do something for an agent. See <c>mst_world_drain_commands</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstCommand
    {
        public ulong Agent;
        /// <summary>The host's own id for the agent.</summary>
        public ulong Key;
        /// <summary>The command or task, as it was written. A command's name includes its colon, if it has
        /// one.</summary>
        public ulong Name;
        /// <summary>The argument, as it was written.</summary>
        public ulong Text;
        /// <summary>The id with which to report a host task.</summary>
        public ulong Task;
        /// <summary>The agent to act on, or 0.</summary>
        public ulong Subject;
        public ulong SubjectKey;
        /// <summary>For a command in a file, this is the number that the argument starts with, or 0.</summary>
        public double Number;
        /// <summary>The place to act on, if <c>has_position</c> is set.</summary>
        public MstVec3 Position;
        /// <summary>An <c>MST_COMMAND_</c> value.</summary>
        public ushort Kind;
        public byte HasPosition;
        /// <summary>Keep this when you copy a row, because <c>mst_command_lane</c> reads it.</summary>
        public byte Padding;
    }

    /// <summary>A question for the host about its level. A sight or sound query asks how much gets from <c>from</c> to
    /// the agent at <c>to</c>, from 0 for nothing to 1 for everything. A path query asks whether the agent at
    /// <c>from</c> can walk to <c>to</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstQuery
    {
        /// <summary>Pass this to <c>mst_world_answer_queries</c>. It is 0 in a callback.</summary>
        public ulong Id;
        /// <summary>The agent that is looking, listening or walking.</summary>
        public ulong Agent;
        public ulong Key;
        /// <summary>The agent that is looked at, that made the sound, or that stands at the end of the path.</summary>
        public ulong Subject;
        public ulong SubjectKey;
        public MstVec3 From;
        public MstVec3 To;
        /// <summary>An <c>MST_QUERY_</c> value.</summary>
        public uint Kind;
        public uint Padding;
    }

    /// <summary>A full answer to a query. Lengths and positions are in the host's units.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstAnswer
    {
        /// <summary>From 0 for blocked to 1 for clear. For a path, 0 means that its end cannot be reached.</summary>
        public float Fraction;
        /// <summary>The walking length of a path. With 0, the path counts as a straight line.</summary>
        public float Length;
        /// <summary>For a sound, where it seemed to come from, such as a doorway. For a path, the reachable point
        /// nearest to its end.</summary>
        public MstVec3 Position;
        /// <summary>Whether <c>position</c> is set.</summary>
        public uint HasPosition;
    }

    /// <summary>A row that reports a change in an agent, so that speech, music and animation can react without
    /// polling.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstTransition
    {
        public double Time;
        public ulong Agent;
        public ulong Key;
        /// <summary>The new State, or the State of the new rung. It is 0 in a row about an enemy.</summary>
        public ulong Name;
        /// <summary>What <c>name</c> was before the change. It is 0 for an agent's first State.</summary>
        public ulong Previous;
        /// <summary>The stimulus, handler or hook behind the change, such as "sight" or "decay".</summary>
        public ulong Cause;
        /// <summary>The kind of stimulus that the agent is alert about, or 0.</summary>
        public ulong AlertCause;
        /// <summary>In a row about an enemy, the new enemy. Otherwise the subject of the alert's cause.</summary>
        public ulong Subject;
        public ulong SubjectKey;
        /// <summary>The enemy's last known position, or that of the alert's cause, or else the agent's own.</summary>
        public MstVec3 Position;
        /// <summary>The alert index after the change.</summary>
        public uint Rung;
        /// <summary>It differs from <c>rung</c> only in a row about the rung.</summary>
        public uint PreviousRung;
        /// <summary>An <c>MST_TRANSITION_</c> value.</summary>
        public uint Kind;
    }

    /// <summary>A report of a problem that an agent ran into. The World keeps running, so log these for the AI's
    /// author.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstEvent
    {
        public double Time;
        public ulong Agent;
        public ulong Key;
        /// <summary>The agent's top State.</summary>
        public byte* State;
        /// <summary>With <c>line</c>, the place in the definitions that was running.</summary>
        public byte* File;
        public byte* Message;
        /// <summary>The whole event as one line for a log.</summary>
        public byte* Text;
        public uint Line;
        /// <summary>An <c>MST_EVENT_</c> value.</summary>
        public uint Kind;
    }

    /// <summary>Something that an agent has seen or heard, or that the host has raised. The fields from <c>add</c> on
    /// describe the default reaction, which <c>mst_context_react</c> applies.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstStimulus
    {
        /// <summary>"sight", "alarm", the kind of a sound, or a kind from the <c>stimuli</c> section.</summary>
        public ulong Kind;
        /// <summary>The agent that was noticed, or 0.</summary>
        public ulong Subject;
        public ulong Incident;
        /// <summary>The amount to add to the alert level. For a sight, it is already scaled by the time since the last
        /// think.</summary>
        public double Add;
        /// <summary>The alert level is raised to at least this.</summary>
        public double RaiseTo;
        public MstVec3 Position;
        /// <summary>The stimulus becomes the alert's cause, unless the present cause weighs more.</summary>
        public float Weight;
        /// <summary>Whether the subject becomes the agent's enemy.</summary>
        public uint MakesEnemy;
        /// <summary>It is 0 for a sight that continues from the last think.</summary>
        public uint IsNew;
    }

    /// <summary>What an agent remembers about its enemy, the cause of its alert, and its home. All of its States and
    /// Tasks share this memory. Times are on the World's clock.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstMemory
    {
        public ulong Enemy;
        /// <summary>When the enemy's position was last known.</summary>
        public double EnemyTime;
        /// <summary>The kind of stimulus behind the alert. It is forgotten when the agent falls to rung 0.</summary>
        public ulong Cause;
        public ulong CauseSubject;
        public double CauseTime;
        /// <summary>The incident that the agent is dealing with.</summary>
        public ulong Incident;
        /// <summary>The last known position of an enemy. It is kept after the enemy is forgotten.</summary>
        public MstVec3 EnemyPosition;
        public MstVec3 CausePosition;
        /// <summary>Where the agent was spawned, if it has a ladder, senses, neighbors or a route.
        /// <c>mst_world_set_home</c> changes it.</summary>
        public MstVec3 Home;
        public MstVec3 HomeFacing;
        public float CauseWeight;
        public uint Padding;
    }

    /// <summary>One entry of an agent's blackboard, which is its named memory. An entry holds an agent, a position,
    /// both or neither. All zeros is an empty entry. If the remembered agent is removed and the entry has no position,
    /// the entry keeps that agent's last position.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstRecollection
    {
        public ulong Agent;
        /// <summary>When the entry was written, on the World's clock. It is ignored when you write an entry.</summary>
        public double Time;
        public MstVec3 Position;
        /// <summary>Whether <c>position</c> is set.</summary>
        public uint HasPosition;
    }

    /// <summary>Tells a State how one of its tasks has ended.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstTaskResult
    {
        public ulong Task;
        public ulong Name;
        public ulong Lane;
        /// <summary>An <c>MST_OUTCOME_</c> value.</summary>
        public uint Outcome;
        public uint Padding;
    }

    /// <summary>Describes a State that is written in C. Every hook is optional, and hooks are never re-entered. If you
    /// give none of <c>create</c>, <c>destroy</c>, <c>save</c> and <c>restore</c>, an instance is plain data. Its bytes
    /// are saved as they are, and a field that you later add at the end reads as 0 from an older save. If you give any
    /// of those four, you must give both <c>save</c> and <c>restore</c>. Unlike <c>enter</c> and <c>exit</c>, those
    /// four also run when a save is loaded.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstStateDef
    {
        public uint Size;
        /// <summary>The size of each instance's <c>self</c> in bytes, up to 1 MiB.</summary>
        public uint InstanceSize;
        public void* User;
        public IntPtr Release;
        /// <summary>Runs first on each new instance.</summary>
        public IntPtr Create;
        /// <summary>Runs once for each <c>create</c> that returned <c>MST_OK</c>.</summary>
        public IntPtr Destroy;
        /// <summary>Runs when the instance is saved.</summary>
        public IntPtr Save;
        /// <summary>Runs after <c>create</c> on a load. If it fails, the State starts again, and the load report says
        /// so.</summary>
        public IntPtr Restore;
        /// <summary>Runs when the State starts.</summary>
        public IntPtr Enter;
        /// <summary>Runs in each think while the State is on top.</summary>
        public IntPtr Think;
        /// <summary>Runs before another State covers this one. It cannot request a change of State.</summary>
        public IntPtr Suspend;
        /// <summary>Runs when the State above this one has ended.</summary>
        public IntPtr Resume;
        /// <summary>Runs once for each <c>enter</c>. It cannot request a change of State.</summary>
        public IntPtr Exit;
        /// <summary>Runs for each message in the inbox, after <c>think</c>, and for each priority message.</summary>
        public IntPtr OnMessage;
        /// <summary>Runs when a task that this State started has ended.</summary>
        public IntPtr OnTaskFinished;
        /// <summary>Runs in each think for each agent in sight. If it is null, the agent reacts as with
        /// <c>mst_context_react</c>.</summary>
        public IntPtr OnSight;
        /// <summary>Runs for each sound that is heard. If it is null, the agent reacts as with
        /// <c>mst_context_react</c>.</summary>
        public IntPtr OnSound;
        /// <summary>Runs for an alarm, or a stimulus from the host. If it is null, the agent reacts as with
        /// <c>mst_context_react</c>.</summary>
        public IntPtr OnStimulus;
        /// <summary>Runs when an agent goes out of sight.</summary>
        public IntPtr OnSightLost;
        /// <summary>The keys that an archetype's <c>tuning</c> may set for this State, with their defaults.</summary>
        public MstNamedNumber* Tuning;
        /// <summary>Optional. With <c>line</c>, the State's place in your source, for messages.</summary>
        public byte* File;
        public uint TuningCount;
        public uint Line;
        /// <summary>Whether the hooks may run on several threads at once, for different agents. Unless all States,
        /// Tasks and commands set this, every agent thinks on the thread that calls <c>mst_world_tick</c>.</summary>
        public uint ThreadSafe;
        /// <summary>Whether the State ends when the alert index changes. It has no effect on a rung.</summary>
        public uint CheckAlertLevel;
        /// <summary>Runs in each think while a child from <c>mst_state_supervise</c> is running. If it returns 0 or
        /// requests a change of State, the States above this one end, and this one resumes with the outcome
        /// "preempted". If it is null, the child continues.</summary>
        public IntPtr ChildGoesOn;
        /// <summary>Runs during <c>mst_world_shift_origin</c>, even if the State is covered.</summary>
        public IntPtr ShiftOrigin;
    }

    /// <summary>Describes a Task that is written in C. Only <c>think</c> is required. The fields without a comment are
    /// as in <c>mst_state_def</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstTaskDef
    {
        public uint Size;
        public uint InstanceSize;
        public void* User;
        public IntPtr Release;
        public IntPtr Create;
        public IntPtr Destroy;
        public IntPtr Save;
        public IntPtr Restore;
        /// <summary>Runs when the Task starts.</summary>
        public IntPtr Start;
        /// <summary>Runs in each think while the Task is at the front of its lane.</summary>
        public IntPtr Think;
        /// <summary>Runs when another task is pushed over this one.</summary>
        public IntPtr Suspend;
        /// <summary>Runs when the Task is back at the front of its lane.</summary>
        public IntPtr Resume;
        /// <summary>Runs once for each <c>start</c>, however the Task ends.</summary>
        public IntPtr Stop;
        public MstNamedNumber* Tuning;
        public byte* File;
        public uint TuningCount;
        public uint Line;
        public uint ThreadSafe;
        public uint Padding;
        /// <summary>As for a State. The library itself shifts the position in the Task's arguments.</summary>
        public IntPtr ShiftOrigin;
    }

    /// <summary>Describes a command's callback, for <c>mst_library_add_command</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstCommandDef
    {
        public uint Size;
        /// <summary>Whether <c>run</c> may be called on several threads at once.</summary>
        public uint ThreadSafe;
        public IntPtr Run;
        public void* User;
        public IntPtr Release;
    }

    /// <summary>The agents that have reached the same batched command, or that are in the same batched State. Each
    /// array has one row for each agent. The library owns the batch, which is valid only during the callback. Later
    /// releases may add fields at its end.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstBatch
    {
        /// <summary>The number of rows, from 1 to 16,384.</summary>
        public UIntPtr Count;
        public ulong* Agents;
        public ulong* Keys;
        /// <summary>Write each agent's reply here, or leave it 0 for none. For a command, a reply is a priority message
        /// to the agent. For a State, it is the outcome with which the State ends. Use <c>mst_batch_reply</c> for a
        /// reply that has a payload, or whose name the definitions do not use.</summary>
        public ulong* Replies;
        /// <summary>The name of the command or State.</summary>
        public ulong Name;
        /// <summary>The command's argument, which is the same for every row. It is 0 for a State.</summary>
        public ulong Text;
        /// <summary>The number that the argument starts with, or 0.</summary>
        public double Number;
    }

    /// <summary>Describes a batched command or a batched State.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstBatchDef
    {
        public uint Size;
        /// <summary>Whether <c>run</c> may be given different batches on several threads at once.</summary>
        public uint ThreadSafe;
        public IntPtr Run;
        public void* User;
        public IntPtr Release;
        /// <summary>Optional. With <c>line</c>, a State's place in your source, for messages.</summary>
        public byte* File;
        public uint Line;
        /// <summary>Only for a State, and as in <c>mst_state_def</c>.</summary>
        public uint CheckAlertLevel;
    }

    /// <summary>The agents for which a Brain needs a host input, with one row for each.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstInputBatch
    {
        public ulong* Agents;
        public ulong* Keys;
        /// <summary>The target of each row. It is null, like <c>target_keys</c>, if the input takes no
        /// target.</summary>
        public ulong* Targets;
        public ulong* TargetKeys;
    }

    /// <summary>Describes a host input, for <c>mst_library_add_input</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstInputDef
    {
        public uint Size;
        /// <summary>Whether <c>evaluate</c> may be called on several threads at once.</summary>
        public uint ThreadSafe;
        public IntPtr Evaluate;
        public void* User;
        public IntPtr Release;
        /// <summary>Whether the number depends on a target as well as on the agent.</summary>
        public uint TakesTarget;
        public uint Padding;
    }

    /// <summary>A file whose contents are in memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstFile
    {
        /// <summary>The path to show in messages. If the file is a machine, the last part of the path is its
        /// name.</summary>
        public byte* Name;
        public void* Bytes;
        public ulong ByteCount;
    }

    /// <summary>One rule of a Flow, which is a State that runs child States one after another. The rule says what
    /// happens when <c>child</c> ends with <c>outcome</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstFlowRow
    {
        public byte* Child;
        /// <summary>"default" matches any outcome that has no rule of its own.</summary>
        public byte* Outcome;
        /// <summary>The child to run next, or the Flow's own outcome if <c>ends</c> is set.</summary>
        public byte* Next;
        /// <summary>Whether the Flow ends.</summary>
        public uint Ends;
        public uint Padding;
    }

    /// <summary>The settings that decide how a World behaves. They are stored in its saves.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstSettingsDef
    {
        public uint Size;
        /// <summary>An <c>MST_RULES_</c> value. The default is <c>MST_RULES_STANDARD</c>.</summary>
        public uint Rules;
        /// <summary>Seeds every agent's random numbers. The default is 0.</summary>
        public ulong Seed;
        /// <summary>The seconds between a Machine's UPDATE messages. The default is 0.125.</summary>
        public double UpdateInterval;
        /// <summary>An <c>MST_AXIS_</c> value. The default is <c>MST_AXIS_Z</c>.</summary>
        public uint Up;
        /// <summary>The host's units in one metre, from 1e-6 to 1e6. The default is 1.</summary>
        public float UnitsPerMetre;
        /// <summary>The most handlers and changes of State in one think, spawn or chain of priority messages. It stops
        /// endless cycles. The default is 10,000.</summary>
        public uint StepBudget;
        /// <summary>The most commands that can wait to be drained. Queries, sounds and transitions each have the same
        /// limit. The default is 4,000,000.</summary>
        public uint MaxCommands;
        /// <summary>The most events that can wait to be drained. The default is 10,000.</summary>
        public uint MaxEvents;
        /// <summary>The most entries in all the neighbor lists of one tick. The default is 200,000,000.</summary>
        public uint MaxNeighborEntries;
        /// <summary>Whether queries are queued for <c>mst_world_drain_queries</c>, if no callback answers them. The
        /// default is 0.</summary>
        public uint BufferedQueries;
        public uint Padding;
    }

    /// <summary>Connects a World to its host. None of this is saved, so pass it again when you create a World from a
    /// save.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstHostDef
    {
        public uint Size;
        /// <summary>How many threads share a tick, including the caller's, from 1 to 256. With the default of 1, none
        /// is started.</summary>
        public uint Threads;
        /// <summary>Optional. It runs the work of <c>threads</c> threads, and the library starts none itself.</summary>
        public IntPtr ParallelFor;
        /// <summary>Optional. It answers queries during the tick.</summary>
        public IntPtr AnswerQueries;
        /// <summary>The first argument of each callback in this struct.</summary>
        public void* User;
        public IntPtr Release;
        /// <summary>Optional. Use it instead of <c>answer_queries</c> to give full answers.</summary>
        public IntPtr GiveAnswers;
        /// <summary>Whether the host answers path queries. If not, agents assume straight lines.</summary>
        public uint PathQueries;
        /// <summary>The most queries in one tick, or 0 for no limit. The most urgent go first.</summary>
        public uint QueryBudget;
        /// <summary>Whether to queue rows for <c>mst_world_drain_transitions</c>.</summary>
        public uint ReportsTransitions;
        public uint Padding;
        /// <summary>Optional. A save brings its own settings. With this, one whose step_budget, max_commands,
        /// max_events or max_neighbor_entries is higher than here is refused with <c>MST_BAD_SAVE</c>. Lower limits are
        /// raised to these. A new World must have the same four. Give it if players share saves.</summary>
        public MstSettingsDef* SaveLimits;
    }

    /// <summary>A World's time in seconds, its number of agents, and the numbers of rows that are waiting to be
    /// drained.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstWorldInfo
    {
        public double Time;
        public ulong Agents;
        public ulong WaitingCommands;
        public ulong WaitingQueries;
        public ulong WaitingEvents;
        /// <summary>The number of trace records so far, including those that are no longer kept.</summary>
        public ulong TraceCount;
        public ulong WaitingTransitions;
    }

    /// <summary>What new agents start with, in addition to their archetype. Every field is optional. <c>positions</c>,
    /// <c>facings</c> and <c>keys</c> have one row for each agent. The faction, tags, values and route are the same for
    /// all.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstSpawnDef
    {
        public uint Size;
        public uint PositionStride;
        public uint FacingStride;
        public uint KeyStride;
        /// <summary>The default is the origin.</summary>
        public MstVec3* Positions;
        /// <summary>The default is along x, or along y if x is up.</summary>
        public MstVec3* Facings;
        /// <summary>The host's own id for each agent, or 0 for none. It comes back in every row, and seeds the agent's
        /// random numbers. Two live agents cannot have the same key.</summary>
        public ulong* Keys;
        public byte* Faction;
        public byte** Tags;
        public MstNamedNumber* Values;
        /// <summary>The points to patrol. See <c>mst_world_set_route</c>.</summary>
        public MstVec3* Route;
        public uint TagCount;
        public uint ValueCount;
        public uint RouteCount;
        public uint Padding;
    }

    /// <summary>Describes one State on an agent's stack.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstStateInfo
    {
        public ulong Name;
        /// <summary>For a Machine, the machine that it is running now.</summary>
        public ulong Machine;
        /// <summary>A Machine's machine state, a Brain's behaviour, a Flow's child or a Tree's node.</summary>
        public ulong Activity;
        /// <summary>The agent that the State is acting on, or 0.</summary>
        public ulong Target;
        /// <summary>An <c>MST_STATE_</c> value.</summary>
        public uint Kind;
        /// <summary>Its rung on the alert ladder, or -1 if it is not a rung.</summary>
        public int Rung;
        /// <summary>It is 0 for a rung that the agent climbed past without stopping.</summary>
        public uint Entered;
        /// <summary>For a Machine, how many machines wait under the running one.</summary>
        public uint SuspendedMachines;
    }

    /// <summary>One relation that an agent has with another agent, or its own stance towards that agent.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstRelation
    {
        public ulong Other;
        /// <summary>The relation's name, or 0 for a stance.</summary>
        public ulong Name;
        /// <summary>The relation's number, or 0 for a stance.</summary>
        public float Number;
        /// <summary>An <c>MST_STANCE_</c> value. It is <c>MST_STANCE_FACTION</c> for a relation.</summary>
        public uint Stance;
    }

    /// <summary>A claim that <c>holder</c> has on <c>target</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstClaim
    {
        public ulong Holder;
        public ulong Target;
        public ulong Purpose;
        /// <summary>The holder's State that made the claim, or 0 if the host made it.</summary>
        public ulong Owner;
    }

    /// <summary>Multipliers for the acuity of one agent's senses, each from 0 to 1,000. A scale of 0 switches that
    /// sense off.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstSenseScales
    {
        public float Sight;
        public float Hearing;
    }

    /// <summary>How aware an observer is of one target.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstAwareness
    {
        public ulong Observer;
        public ulong Target;
        /// <summary>From 0 to 1.</summary>
        public float Level;
        /// <summary>Whether the target is in sight now.</summary>
        public uint IsSeen;
    }

    /// <summary>Every factor in how well an observer sees a target now. Distances are in metres, and angles in
    /// degrees.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstSightReport
    {
        /// <summary>The report as one sentence.</summary>
        public byte* Text;
        /// <summary>An <c>MST_OBSTACLE_</c> value.</summary>
        public uint Obstacle;
        /// <summary>From the observer's eyes to the target.</summary>
        public float Distance;
        /// <summary>How far the observer can see a target in this light.</summary>
        public float Range;
        /// <summary>From the facing to the target. With a vertical field, it is measured horizontally.</summary>
        public float Angle;
        /// <summary>The target's angle above the facing. It is negative for a target below.</summary>
        public float Elevation;
        /// <summary>How well the target is lit.</summary>
        public float Light;
        /// <summary>The archetype's acuity, times the agent's sense scales.</summary>
        public float Acuity;
        /// <summary>The fraction of visibility that is left at this angle, from 0 to 1.</summary>
        public float Periphery;
        /// <summary>The combined result of the factors above.</summary>
        public float Visibility;
        /// <summary>The host's latest answer to the sight query, or 0 if there is none.</summary>
        public float Clearness;
        /// <summary>The observer's awareness of the target, from 0 to 1.</summary>
        public float Awareness;
        public uint Padding;
    }

    /// <summary>One point of a route, and what the agent does there. For a plain point, set <c>position</c> and leave
    /// the rest 0.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstWaypoint
    {
        /// <summary>Optional. The name of a task to run during the wait. In a waypoint that the library returns, it is
        /// "" for none, and is valid until the World is destroyed.</summary>
        public byte* Action;
        /// <summary>The seconds to wait here. Without <c>has_wait</c>, the State uses its usual pause.</summary>
        public double Wait;
        public MstVec3 Position;
        /// <summary>The direction to face here, if <c>has_facing</c> is set. It may have any length except 0.</summary>
        public MstVec3 Facing;
        public uint HasWait;
        public uint HasFacing;
    }

    /// <summary>The facts about an agent's archetype that a tool needs to draw its senses.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstArchetypeInfo
    {
        public ulong Name;
        /// <summary>In the host's units.</summary>
        public float SightRange;
        /// <summary>In degrees.</summary>
        public float FieldOfView;
        /// <summary>In the host's units.</summary>
        public float NeighborRadius;
        public uint Padding;
    }

    /// <summary>One rung of an alert ladder. A ladder chooses an agent's State by its alert level. The "alert index" is
    /// the number, from 0, of the highest rung whose threshold the level has reached.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstRung
    {
        /// <summary>The State that runs on this rung.</summary>
        public ulong State;
        /// <summary>The alert level at which the rung starts.</summary>
        public double Threshold;
        /// <summary>The next rung's threshold, or the ladder's maximum.</summary>
        public double Ceiling;
    }

    /// <summary>Describes one task in an agent's lanes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstTaskInfo
    {
        public ulong Task;
        public ulong Name;
        public ulong Lane;
        /// <summary>The State that started the task.</summary>
        public ulong Owner;
        /// <summary>Whether the task is running, rather than waiting or paused.</summary>
        public uint Running;
        /// <summary>Whether it is a host task.</summary>
        public uint OnHost;
    }

    /// <summary>Describes one node of a Tree. Nodes are listed in the order in which they are written, so a parent
    /// comes first.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstNodeInfo
    {
        /// <summary>The name of the Tree.</summary>
        public ulong State;
        /// <summary>Unique in the Tree, such as "retreat/task runTo". Traces use it to name the node.</summary>
        public ulong Path;
        /// <summary>The name that the author gave the node, or 0.</summary>
        public ulong Name;
        /// <summary>The kind of node, such as "sequence" or "task".</summary>
        public ulong Kind;
        /// <summary>What is written after the kind, such as "movement runTo", or 0.</summary>
        public ulong Text;
        /// <summary>The node's decorators, such as "if health &lt; 30; cooldown 20", or 0.</summary>
        public ulong Decorators;
        /// <summary>The node's "file:line", if it is known.</summary>
        public ulong Where;
        /// <summary>The node's place in the Tree's list of nodes.</summary>
        public int Index;
        /// <summary>The parent's index, or -1 for the root.</summary>
        public int Parent;
    }

    /// <summary>One factor in the score of a Brain's behaviour.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstConsideration
    {
        public byte* Name;
        /// <summary>The raw input, before its <c>bookends</c> scale it to the range from 0 to 1.</summary>
        public float Input;
        /// <summary>The curve's result, before it is compensated for the number of considerations.</summary>
        public float Score;
    }

    /// <summary>One choice that a Brain has, which is a behaviour with a target, and its score.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstOption
    {
        public byte* Behaviour;
        /// <summary>Why the option was not scored, or "" if it was.</summary>
        public byte* Excluded;
        /// <summary>The array is valid for as long as the text is.</summary>
        public MstConsideration* Considerations;
        public ulong Target;
        public uint ConsiderationCount;
        public float Weight;
        /// <summary>The factor that favours the running behaviour.</summary>
        public float Momentum;
        public float Score;
        /// <summary>Whether the Brain would choose this option.</summary>
        public uint Wins;
        public uint Padding;
    }

    /// <summary>One step in a trace. The meaning of <c>name</c>, <c>detail</c>, <c>subject</c>, <c>number</c> and
    /// <c>position</c> depends on <c>kind</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstTraceRecord
    {
        public double Time;
        public ulong Agent;
        public ulong Key;
        public ulong Name;
        public ulong Detail;
        /// <summary>The handler, hook, behaviour or stimulus that was running.</summary>
        public ulong Cause;
        /// <summary>The "file:line" that was running, if it is known.</summary>
        public ulong Where;
        public ulong Subject;
        public double Number;
        public MstVec3 Position;
        /// <summary>An <c>MST_TRACE_</c> value.</summary>
        public uint Kind;
    }

    /// <summary>Says how well the saved agents fitted the present definitions.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstLoadReport
    {
        public ulong Agents;
        public ulong StatesKept;
        public ulong StatesDropped;
        /// <summary>One line for each kind of thing that was dropped or changed, with its count.</summary>
        public byte* Notes;
    }

    /// <summary>One of the checks that the linter makes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstLintRule
    {
        public byte* Name;
        public byte* Summary;
    }

    /// <summary>One problem that the linter has found.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstFinding
    {
        public MstDiagnostic Diagnostic;
        /// <summary>The name of the rule that found it.</summary>
        public byte* Rule;
        /// <summary>In a machine, "STATE" or "STATE.MESSAGE". Elsewhere, the name of the definition and then of its
        /// part.</summary>
        public byte* Where;
    }

    /// <summary>A finding, with the further details that an editor can show.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstFullFinding
    {
        public MstFinding Finding;
        /// <summary>If an agent can get stuck, the shortest way for that to happen, with one line for each step.
        /// Otherwise "".</summary>
        public byte* Story;
        /// <summary>The story as a scenario for <c>mindstack trace</c>, or "" if none can be written.</summary>
        public byte* Scenario;
        /// <summary>With <c>end_column</c>, the place just after the word, string or bracket that the finding points
        /// at. It is 0 if unknown.</summary>
        public uint EndLine;
        public uint EndColumn;
    }

    /// <summary>Options for the linter. Every field is optional.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstLintDef
    {
        public uint Size;
        /// <summary>Whether to add notes about handlers that may have been forgotten.</summary>
        public uint Strict;
        /// <summary>Vocabularies, and other files that the checked files may refer to. Their own problems are not
        /// reported.</summary>
        public MstFile* Context;
        /// <summary>Messages that the host may send, and machine states that it may enter or define.</summary>
        public byte** Allow;
        /// <summary>The names of rules to skip.</summary>
        public byte** Ignore;
        public uint ContextCount;
        public uint AllowCount;
        public uint IgnoreCount;
        public uint Padding;
    }

    /// <summary>Options for a recorder.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstRecorderDef
    {
        public uint Size;
        /// <summary>The most trace records that are kept between two samples. The default is 100,000.</summary>
        public uint TraceCapacity;
        /// <summary>The seconds between samples of positions, facings and alert levels, or 0 for every tick. The
        /// default is 0.1.</summary>
        public double Interval;
        /// <summary>The seconds between samples of values, and of a Brain's scores while its choice is unchanged. The
        /// default is 0.5.</summary>
        public double ScoreInterval;
        /// <summary>When the recording exceeds this size, its oldest quarter is dropped. At least 4,096. The default
        /// is 64 MiB.</summary>
        public ulong MaxBytes;
        /// <summary>Optional. The title that the replay shows.</summary>
        public byte* Title;
    }

    /// <summary>A wall for the replay or the debugger to draw, given by its two ends in the host's units. Their heights
    /// are ignored.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstWall
    {
        public MstVec3 From;
        public MstVec3 To;
    }

    /// <summary>Options for a monitor.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstMonitorDef
    {
        public uint Size;
        /// <summary>If the World has more agents than this, only those that the tool follows are traced and streamed in
        /// full. The default is 200.</summary>
        public uint FullDetailAgents;
        /// <summary>How much of the stream is kept for readers that fall behind. At least 65,536. The default is 32
        /// MiB.</summary>
        public ulong MaxBytes;
        /// <summary>Optional. The title that the debugger shows.</summary>
        public byte* Title;
    }

    /// <summary>The basic facts about the agent and its World.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstContextInfo
    {
        /// <summary>The agent's id.</summary>
        public ulong Self;
        public ulong Key;
        /// <summary>The World's clock, in seconds.</summary>
        public double Time;
        /// <summary>The seconds since the agent's last think, or 0 outside a think.</summary>
        public double Dt;
        public double AlertLevel;
        /// <summary>The unit vector that points up.</summary>
        public MstVec3 Up;
        public float UnitsPerMetre;
        public uint AlertIndex;
        public uint Padding;
    }

    /// <summary>What the agent can know about another agent, or about itself.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstObservation
    {
        public ulong Key;
        public double AlertLevel;
        public MstVec3 Position;
        public MstVec3 Facing;
        /// <summary>An <c>MST_STANCE_</c> value. It is the observer's stance towards the other agent.</summary>
        public uint Stance;
        /// <summary>Whether the observer has the other agent in sight.</summary>
        public uint IsSeen;
    }

    /// <summary>What the agent knows about the path to a place.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstPathInfo
    {
        /// <summary>The walking distance. Until the host has answered, it is the straight-line distance.</summary>
        public double Metres;
        /// <summary>The reachable point nearest to the place, as far as the agent knows.</summary>
        public MstVec3 End;
        public uint IsReachable;
        /// <summary>Whether the host has answered recently, or the agent has given up on the place.</summary>
        public uint IsKnown;
        public uint Padding;
    }

    /// <summary>Options for a new task.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstTaskOptions
    {
        public uint Size;
        /// <summary>Whether the task continues while its State is covered. If not, it is cancelled then.</summary>
        public uint Keep;
        /// <summary>The task times out after this many seconds at the front of its lane. 0 means never.</summary>
        public double Timeout;
    }

    /// <summary>Options for a sandbox. <c>threads</c>, <c>record</c> and <c>narrate</c> do not change what happens in
    /// the scene.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstSandboxDef
    {
        public uint Size;
        /// <summary>How many threads share a tick. The default is 1.</summary>
        public uint Threads;
        /// <summary>The World's seed. The default is 0. A save has its own seed.</summary>
        public ulong Seed;
        /// <summary>The scene to play. It is optional if the Library has only one.</summary>
        public byte* Name;
        /// <summary>Optional. If it is set, the sandbox makes a recording.</summary>
        public MstRecorderDef* Record;
        /// <summary>Whether to write the story. The default is 1.</summary>
        public uint Narrate;
        public uint Padding;
    }

    /// <summary>Describes a sandbox's scene. Its texts are valid until the sandbox is destroyed.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstSceneInfo
    {
        public byte* Name;
        public byte* Description;
        /// <summary>How long the scene is meant to run.</summary>
        public double Seconds;
        /// <summary>The seconds in one step.</summary>
        public double TickLength;
        /// <summary>In metres.</summary>
        public float TileSize;
        /// <summary>The metres from one floor to the next.</summary>
        public float StoreyHeight;
        /// <summary>The number of floors, or 0 for a scene in open space.</summary>
        public uint Floors;
        public uint Padding;
    }

    /// <summary>An agent in a scene, with its name.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstActor
    {
        public ulong Agent;
        public byte* Name;
        /// <summary>In bytes, without the NUL.</summary>
        public UIntPtr NameLength;
    }

    /// <summary>An actor's present condition, for a player's HUD.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstActorStatus
    {
        public uint IsSteered;
        public uint IsHidden;
        public uint HitsTaken;
        /// <summary>How many hits bring the actor down. With 0, no number of hits does.</summary>
        public uint Health;
        /// <summary>An <c>MST_ACTION_</c> value. It is what <c>mst_sandbox_interact</c> would do now.</summary>
        public uint AtHand;
        public uint Padding;
    }

    /// <summary>The totals of a run. They count from the start of the scene, even if the run was saved and
    /// resumed.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstSandboxSummary
    {
        public double Seconds;
        /// <summary>The World's hash, as from <c>mst_world_state_hash</c>.</summary>
        public ulong Hash;
        /// <summary>The number of actors that were brought down.</summary>
        public ulong Catches;
        /// <summary>The number of actors that left, or that a State removed.</summary>
        public ulong Departures;
        public ulong Faults;
        public ulong Hits;
        /// <summary>How many times an actor's <c>when_spotted</c> script has started.</summary>
        public ulong Spottings;
        public ulong TasksFailed;
        public ulong TasksSucceeded;
        /// <summary>The number of tasks and commands that the sandbox does not implement.</summary>
        public ulong UnknownRows;
        public ulong Warnings;
    }

    /// <summary>One sentence of the story, which is the sandbox's account in words of what has happened.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstStoryLine
    {
        public double Time;
        public byte* Text;
        /// <summary>The "file:line" that caused it, or "" if that is unknown.</summary>
        public byte* Where;
        /// <summary>The names of the actors that the sentence is about.</summary>
        public byte** Actors;
        public UIntPtr ActorCount;
        /// <summary>Whether it reports an event, or something that the sandbox could not do.</summary>
        public uint IsProblem;
        public uint Padding;
    }

    /// <summary>Tells you that the library no longer needs a callback's <c>user</c> pointer, so that you can free
    /// it.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstReleaseFn(void* user);
    /// <summary>Sets up a new instance. Return <c>MST_OK</c> if that succeeded.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate int MstCreateFn(void* user, void* self);
    /// <summary>Frees whatever an instance owns.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstDestroyFn(void* user, void* self);
    /// <summary>Writes an instance's data with the <c>mst_writer_</c> functions. Return <c>MST_OK</c> if that
    /// succeeded.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate int MstSaveFn(void* user, void* self, IntPtr writer);
    /// <summary>Reads what <c>save</c> wrote into a new instance. Return <c>MST_OK</c> if that succeeded.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate int MstRestoreFn(void* user, void* self, IntPtr reader);
    /// <summary>Adds <c>offset</c> to every position that an instance keeps. See
    /// <c>mst_world_shift_origin</c>.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstShiftFn(void* user, void* self, MstVec3* offset);
    /// <summary>A State's <c>enter</c>, <c>think</c>, <c>suspend</c> or <c>exit</c> hook.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstStateFn(void* user, void* self, IntPtr state);
    /// <summary>A State's <c>resume</c> hook. <c>outcome</c> is the outcome of the State above it, which has just
    /// ended.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstResumeFn(void* user, void* self, IntPtr state, ulong outcome);
    /// <summary>A State's hook for a message.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstMessageFn(void* user, void* self, IntPtr state, MstMessage* message);
    /// <summary>A State's hook for the end of a task that it started.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstResultFn(void* user, void* self, IntPtr state, MstTaskResult* result);
    /// <summary>A State's hook for a sight, a sound or another stimulus.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstStimulusFn(void* user, void* self, IntPtr state, MstStimulus* stimulus);
    /// <summary>A State's hook that returns whether the child that it supervises may continue.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate uint MstGoesOnFn(void* user, void* self, IntPtr state);
    /// <summary>A Task's <c>start</c>, <c>suspend</c> or <c>resume</c> hook.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstTaskFn(void* user, void* self, IntPtr task);
    /// <summary>A Task's <c>think</c> hook. It returns an <c>MST_TASK_</c> value.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate uint MstTaskThinkFn(void* user, void* self, IntPtr task);
    /// <summary>A Task's <c>stop</c> hook. <c>outcome</c> is an <c>MST_OUTCOME_</c> value.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstTaskStopFn(void* user, void* self, IntPtr task, uint outcome);
    /// <summary>Carries out a host command during the agent's think. <c>row</c> is what the host would have drained if
    /// the command had no callback.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstCommandFn(void* user, IntPtr context, MstCommand* row);
    /// <summary>Handles a batch of agents. It may read its World with the functions that are listed at
    /// <c>mst_input_fn</c>.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstBatchFn(void* user, MstBatch* batch);
    /// <summary>Computes a host input, by writing a number to <c>out</c> for each of <c>count</c> rows. It must have no
    /// side effects, because which rows it is asked for is unspecified. If it returns anything but <c>MST_OK</c>, the
    /// World reports a fault, and every row reads as 0. On whichever thread it runs, it may read its World with
    /// <c>mst_world_get_time</c>, <c>mst_world_is_alive</c>, <c>mst_world_find</c>, <c>mst_world_get_keys</c>,
    /// <c>mst_world_get_positions</c>, <c>mst_world_get_facings</c>, <c>mst_world_get_lights</c>,
    /// <c>mst_world_get_values</c>, <c>mst_world_have_tag</c>, <c>mst_world_get_factions</c>,
    /// <c>mst_world_get_alert_levels</c> and <c>mst_world_get_world_values</c>. While agents think, these give the data
    /// from the start of the tick. While the World is being destroyed, they return <c>MST_BUSY</c>.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate int MstInputFn(void* user, MstInputBatch* batch, float* @out, UIntPtr count);
    /// <summary>Reads the file <c>name</c> for <c>mst_library_load_from</c>, and sets <c>*bytes</c> and <c>*size</c>.
    /// The bytes must stay valid until the next call, or until the load ends. Return anything but <c>MST_OK</c> if
    /// there is no such file.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate int MstReadFn(void* user, byte* name, void** bytes, UIntPtr* size);
    /// <summary>One piece of a tick's work, which an <c>mst_parallel_for_fn</c> runs.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstJobFn(void* data, uint index);
    /// <summary>Runs a tick's work on the host's job system. It must call <c>job(data, i)</c> once for each <c>i</c>
    /// below <c>count</c>, on any threads, and return when all of those calls have finished.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstParallelForFn(void* user, uint count, IntPtr job, void* data);
    /// <summary>Answers <c>count</c> queries during a tick, on the thread that called <c>mst_world_tick</c>. Each
    /// fraction starts as 1, for clear, so lower those that are blocked. If it returns anything but <c>MST_OK</c>, the
    /// World reports a fault.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate int MstAnswerFn(void* user, MstQuery* queries, float* fractions, UIntPtr count);
    /// <summary>Answers queries as an <c>mst_answer_fn</c> does, but with full answers. Each starts with a fraction
    /// of 1, and zeros elsewhere.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate int MstGiveAnswersFn(void* user, MstQuery* queries, MstAnswer* answers, UIntPtr count);

    public static unsafe class Native
    {
        const string Name = "mindstack";

        /// <summary>Returns the release of the running library, as "major.minor.patch".</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* mst_version();
        /// <summary>Returns the reason for this thread's latest status other than <c>MST_OK</c>, or "" if there has
        /// been none. The text is valid until this thread's next such status.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* mst_last_error();
        /// <summary>Makes <c>message</c> this thread's last error, and returns <c>status</c>. A callback that returns a
        /// status can end with <c>return mst_set_last_error(MST_FAILED, "the reason")</c>, and the resulting error,
        /// event or note includes the reason.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_set_last_error(int status, byte* message);
        /// <summary>Lists the diagnostics behind this thread's last error, if it has any. If this call returns
        /// <c>MST_SHORT_BUFFER</c>, the last error is kept, so you can call it again.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_last_diagnostics(MstDiagnostic* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists the indexes, from 0, of the rows that this thread's latest <c>MST_ROWS_SKIPPED</c> left out.
        /// If this call returns <c>MST_SHORT_BUFFER</c>, the last error is kept.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_last_skipped(UIntPtr* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Returns the symbol of a name, or 0 for null or "". The name need not be valid UTF-8. To recognise a
        /// command, compute its symbol once and compare that with each row's <c>name</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern ulong mst_symbol_of(byte* name);
        /// <summary>Converts a file to the <c>MST_FORMAT_</c> value <c>format</c>. The input may be in any of those
        /// formats, or be a binary property list. <c>name</c> is used only in error messages.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_convert(byte* name, void* bytes, UIntPtr byte_count, uint format, byte* @out, UIntPtr capacity, UIntPtr* size);
        /// <summary>Evaluates one of the response curves that Brains use, at <c>count</c> points. <c>curve</c> is
        /// written as in a definitions file: a curve's name, or a dictionary in any text format. <c>ys</c> may be the
        /// same array as <c>xs</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_curve_evaluate(byte* curve, float* xs, float* ys, UIntPtr count);
        /// <summary>Returns the sine of an angle in degrees. Unlike the C library's, the result has the same bits on
        /// every processor, so a State that uses it stays deterministic.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern double mst_sin_degrees(double angle);
        /// <summary>Returns the cosine of an angle in degrees, with the same bits on every processor.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern double mst_cos_degrees(double angle);
        /// <summary>Returns the angle of the vector (x, y) in degrees, with the same bits on every processor.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern double mst_atan2_degrees(double y, double x);
        /// <summary>Draws a random number that is at least 0 and less than 1. <c>*stream</c> is the state of a
        /// SplitMix64 generator, which the call advances. Any number will do as a seed.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_random_fraction(ulong* stream, double* @out);
        /// <summary>Returns the lane of a task's row, where 1 is the first lane in <c>mst_world_lanes</c>. A lane is
        /// one of an agent's queues of tasks, such as "movement". Returns 0 if the row is not about a task, or is
        /// null.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint mst_command_lane(MstCommand* row);
        /// <summary>Fills <c>def</c> with the defaults. Pass <c>sizeof *def</c> as <c>size</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_def_init(MstStateDef* def, UIntPtr size);
        /// <summary>Fills <c>def</c> with the defaults. Pass <c>sizeof *def</c> as <c>size</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_task_def_init(MstTaskDef* def, UIntPtr size);
        /// <summary>Fills <c>def</c> with the defaults. Pass <c>sizeof *def</c> as <c>size</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_command_def_init(MstCommandDef* def, UIntPtr size);
        /// <summary>Fills <c>def</c> with the defaults. Pass <c>sizeof *def</c> as <c>size</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_input_def_init(MstInputDef* def, UIntPtr size);
        /// <summary>Fills <c>def</c> with the defaults. Pass <c>sizeof *def</c> as <c>size</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_batch_def_init(MstBatchDef* def, UIntPtr size);
        /// <summary>Gets the row that the host would have drained for each agent, which includes its target. <c>out</c>
        /// needs room for <c>batch-&gt;count</c> rows. Every <c>mst_batch_</c> function that takes a batch must be
        /// called on the callback's thread, with the pointer that the callback was given. A copy of the struct is
        /// <c>MST_INVALID_ARGUMENT</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_batch_get_rows(MstBatch* batch, MstCommand* @out);
        /// <summary>Gets each agent's seconds since its last think, and since it entered the batched State (0 for a
        /// command). Each array is optional, and needs room for <c>batch-&gt;count</c> numbers.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_batch_get_times(MstBatch* batch, double* dt, double* time_in_state);
        /// <summary>Gets each agent's value <c>name</c>, including changes made in this think. <c>out</c> needs room
        /// for <c>batch-&gt;count</c> numbers.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_batch_get_values(MstBatch* batch, byte* name, float* @out);
        /// <summary>Sets each agent's value <c>name</c>, from <c>batch-&gt;count</c> numbers. The values change when
        /// the callback returns, before the replies are handled.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_batch_set_values(MstBatch* batch, byte* name, float* numbers);
        /// <summary>Sets the reply for one row. <c>message</c> may be any name, and <c>payload</c> is
        /// optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_batch_reply(MstBatch* batch, UIntPtr row, byte* message, MstPayload* payload);
        /// <summary>Fails the whole batch. None of its replies or values take effect, and each agent gets a fault event
        /// with <c>reason</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_batch_fail(MstBatch* batch, byte* reason);
        /// <summary>Adds bytes to an instance's saved data. Write fixed-width numbers and no pointers, so that the save
        /// loads anywhere.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_writer_write(IntPtr writer, void* bytes, UIntPtr size);
        /// <summary>Saves an agent's id. Unlike raw bytes, the id stays correct when agents are exported and
        /// imported.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_writer_write_agent(IntPtr writer, ulong agent);
        /// <summary>Saves a task's id. Unlike raw bytes, the id stays correct when agents are exported and
        /// imported.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_writer_write_task(IntPtr writer, ulong task);
        /// <summary>Reads the next <c>size</c> bytes of an instance's saved data. Reading past the end returns
        /// <c>MST_BAD_SAVE</c>, and makes <c>restore</c> fail whatever it returns.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_reader_read(IntPtr reader, void* @out, UIntPtr size);
        /// <summary>Reads an id that <c>mst_writer_write_agent</c> saved.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_reader_read_agent(IntPtr reader, ulong* @out);
        /// <summary>Reads an id that <c>mst_writer_write_task</c> saved.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_reader_read_task(IntPtr reader, ulong* @out);
        /// <summary>Gets the number of bytes that are left to read. A State that has gained a field can use this to
        /// detect an older save.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_reader_remaining(IntPtr reader, UIntPtr* @out);
        /// <summary>Creates a Library that holds only the built-in, or "stock", definitions, such as the archetype
        /// "guard".</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_create(out MstLibraryHandle @out);
        /// <summary>Creates an independent copy of a Library, with some values changed. <c>overrides</c> is optional
        /// text in the form of a definitions file.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_variant(MstLibraryHandle library, byte* overrides, out MstLibraryHandle @out);
        /// <summary>Destroys a Library. Worlds that were created from it keep working. <c>library</c> is
        /// optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_destroy(IntPtr library);
        /// <summary>Loads a file, or every .plist, .json and .xml file in a folder and its subfolders. A file named
        /// <c>shipdata.plist</c> is loaded as with <c>mst_library_load_shipdata</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_load(MstLibraryHandle library, byte* path);
        /// <summary>Loads <c>count</c> files from memory.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_load_memory(MstLibraryHandle library, MstFile* files, UIntPtr count);
        /// <summary>Loads the files in <c>names</c> through your own <c>read</c> function, for example from an archive.
        /// You can pass an archive's whole listing: unless every name loads, the names that are not definitions are
        /// skipped, such as folders, hidden files and READMEs. <c>user</c> is optional, and is not kept.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_load_from(MstLibraryHandle library, byte** names, UIntPtr count, IntPtr read, void* user);
        /// <summary>Loads the ships in an Oolite shipdata file as archetypes. Only the keys <c>ai_type</c> and
        /// <c>like_ship</c> are read.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_load_shipdata(MstLibraryHandle library, byte* path);
        /// <summary>Loads an Oolite shipdata file from memory, as <c>mst_library_load_shipdata</c> does from
        /// disk.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_load_shipdata_memory(MstLibraryHandle library, MstFile* file);
        /// <summary>Loads a built-in set of definitions, such as "stealth". A kit replaces stock definitions, but never
        /// yours, whichever is loaded first. Loading it again changes nothing. To unload it, pass its name to
        /// <c>mst_library_forget</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_load_kit(MstLibraryHandle library, byte* name);
        /// <summary>Unloads everything that a file or folder defined, and restores the definitions that it had
        /// replaced. <c>path</c> may also be the name of a file that was loaded from memory. A World sees the change
        /// when it reloads.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_forget(MstLibraryHandle library, byte* path);
        /// <summary>Reads again all the files and folders that were loaded by path. The result is as if they had had
        /// their present contents when they were first loaded, and a variant keeps its overrides. Sets <c>*changed</c>
        /// to the number of files that were changed, added or deleted. This reads every file, and other threads' calls
        /// on the Library wait until it is done.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_refresh(MstLibraryHandle library, UIntPtr* changed);
        /// <summary>Lists the files that this thread's latest successful <c>mst_library_refresh</c> counted as changed,
        /// in alphabetical order. The names are valid until this thread's next refresh.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_last_refreshed(byte** @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Registers a State that is written in C. Definitions can then use <c>name</c> like any other State's
        /// name.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_add_state(MstLibraryHandle library, byte* name, MstStateDef* def);
        /// <summary>Registers a Task that is written in C. A task whose name is not registered is a host
        /// task.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_add_task(MstLibraryHandle library, byte* name, MstTaskDef* def);
        /// <summary>Registers a callback that carries out a host command at once, instead of queueing a row. If the
        /// command takes an argument, <c>name</c> includes its colon. The name "*" matches every host command that has
        /// no callback of its own.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_add_command(MstLibraryHandle library, byte* name, MstCommandDef* def);
        /// <summary>Registers a callback that carries out a host command for many agents in one call. Agents are
        /// gathered into batches in a Machine's UPDATE, a Tree's <c>do</c>, and a Brain's <c>on_start</c> and
        /// <c>on_think</c>. Anywhere else, a batch has one row.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_add_batched_command(MstLibraryHandle library, byte* name, MstBatchDef* def);
        /// <summary>Registers a State that thinks for all of its agents in one call. A reply ends the State for that
        /// agent. The State has no instance memory, so keep its data in the agents' values.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_add_batched_state(MstLibraryHandle library, byte* name, MstBatchDef* def);
        /// <summary>Registers a host input, which is a number that Brains can score and that only the host can
        /// compute.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_add_input(MstLibraryHandle library, byte* name, MstInputDef* def);
        /// <summary>Defines a Flow that first runs the child State <c>start</c>, and then follows <c>rows</c>. With
        /// <c>check_alert_level</c>, the Flow and its children end when the alert index changes.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_add_flow(MstLibraryHandle library, byte* name, byte* start, MstFlowRow* rows, UIntPtr count, uint check_alert_level);
        /// <summary>Lists the errors and warnings that creating a World would give. <c>rules</c> is an
        /// <c>MST_RULES_</c> value.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_check(MstLibraryHandle library, uint rules, MstDiagnostic* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists the names in one section of the definitions, in alphabetical order. <c>section</c> is
        /// "machines", "brains", "packs", "flows", "trees", "ladders", "archetypes", "stimuli", "factions" or "scenes".
        /// For code, use "states" or "tasks".</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_names(MstLibraryHandle library, byte* section, byte** @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Removes one definition. A World keeps it until the World reloads. Returns
        /// <c>MST_INVALID_ARGUMENT</c> if there is no such definition, and for "nullAI.plist" and the built-in kinds of
        /// stimulus, which can only be replaced.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_remove(MstLibraryHandle library, byte* section, byte* name);
        /// <summary>Gets one definition as it was written, converted to JSON.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_to_json(MstLibraryHandle library, byte* section, byte* name, byte* @out, UIntPtr capacity, UIntPtr* size);
        /// <summary>Fills <c>def</c> with the defaults. Pass <c>sizeof *def</c> as <c>size</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_settings_def_init(MstSettingsDef* def, UIntPtr size);
        /// <summary>Fills <c>def</c> with the defaults. Pass <c>sizeof *def</c> as <c>size</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_host_def_init(MstHostDef* def, UIntPtr size);
        /// <summary>Fills <c>def</c> with the defaults. Pass <c>sizeof *def</c> as <c>size</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_spawn_def_init(MstSpawnDef* def, UIntPtr size);
        /// <summary>Creates an empty World from a Library's definitions. If they use names that are not defined, it
        /// returns <c>MST_BAD_DEFINITION</c>, and <c>mst_last_diagnostics</c> lists them. <c>settings</c> and
        /// <c>host</c> are optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_create(MstLibraryHandle library, MstSettingsDef* settings, MstHostDef* host, out MstWorldHandle @out);
        /// <summary>Destroys a World. Every State exits first, agent by agent, from the top of each stack down.
        /// <c>world</c> is optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_destroy(IntPtr world);
        /// <summary>Advances the World's clock by <c>dt</c> seconds, and lets every agent that is due think once.
        /// <c>dt</c> must be at least 0.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_tick(MstWorldHandle world, double dt);
        /// <summary>Gets the World's time and its counts of agents and waiting rows.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_info(MstWorldHandle world, MstWorldInfo* @out, UIntPtr out_size);
        /// <summary>Gets the time on the World's clock, in seconds.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_time(MstWorldHandle world, double* @out);
        /// <summary>Gets the World's settings. Call <c>mst_settings_def_init</c> on <c>out</c> first, so that its
        /// <c>size</c> is set.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_settings(MstWorldHandle world, MstSettingsDef* @out);
        /// <summary>Lists the warnings from linking the World's definitions.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_warnings(MstWorldHandle world, MstDiagnostic* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Gets the symbol of a name, as <c>mst_symbol_of</c> does. The World also remembers the name, so that
        /// traces and <c>mst_world_text</c> can show it.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_symbol(MstWorldHandle world, byte* name, ulong* @out);
        /// <summary>Gets the name of a symbol, or "" if the World does not know it. The text is valid until the World
        /// is destroyed. Hooks and callbacks may call this function.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_text(MstWorldHandle world, ulong symbol, byte** @out);
        /// <summary>Spawns <c>count</c> agents, and writes their ids to <c>out</c>. Their first States are entered
        /// before the call returns. <c>archetype</c> names an archetype or a State. It is optional: an agent without
        /// one has no Mind, which suits the player or a door. <c>def</c> is optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_spawn(MstWorldHandle world, byte* archetype, MstSpawnDef* def, ulong* @out, UIntPtr count);
        /// <summary>Removes agents. Their States exit first, and any messages that those States send are
        /// delivered.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_remove(MstWorldHandle world, ulong* agents, UIntPtr count);
        /// <summary>Changes agents to another archetype, which is named as in <c>mst_world_spawn</c>. Their States
        /// exit, and the new first State is entered before the call returns. Each agent keeps its id, key, position,
        /// home, route, values, inbox, blackboard and relations, and the claims that others hold on it. Its old
        /// archetype's tags are replaced by the new one's. It takes the new faction and think interval, unless the host
        /// had changed them. A value that is 0, and that only the new archetype lists, gets its starting number. The
        /// alert level falls to 0, and the agent forgets its enemy and all that it has perceived.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_archetype(MstWorldHandle world, ulong* agents, UIntPtr count, byte* archetype);
        /// <summary>Gets whether an agent exists. A removed agent is not an error here.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_is_alive(MstWorldHandle world, ulong agent, uint* @out);
        /// <summary>Lists all the World's agents.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_agents(MstWorldHandle world, ulong* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Gets the agent that has the host's <c>key</c>, or 0 if there is none.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_find(MstWorldHandle world, ulong key, ulong* @out);
        /// <summary>Sets the name by which events, replays, the debugger and <c>mst_world_why</c> refer to an agent. It
        /// can have up to 1,024 bytes, and "" removes it. A label is saved and exported, but affects no decision and is
        /// not in the state hash.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_label(MstWorldHandle world, ulong agent, byte* text);
        /// <summary>Gets an agent's label, or "" if it has none.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_label(MstWorldHandle world, ulong agent, byte* @out, UIntPtr capacity, UIntPtr* size);
        /// <summary>Gets each agent's key, or 0 for an agent that has none.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_keys(MstWorldHandle world, ulong* agents, UIntPtr count, ulong* @out, UIntPtr stride);
        /// <summary>Gets each agent's position.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_positions(MstWorldHandle world, ulong* agents, UIntPtr count, MstVec3* @out, UIntPtr stride);
        /// <summary>Gets the direction that each agent faces.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_facings(MstWorldHandle world, ulong* agents, UIntPtr count, MstVec3* @out, UIntPtr stride);
        /// <summary>Gets how well each agent is lit.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_lights(MstWorldHandle world, ulong* agents, UIntPtr count, float* @out, UIntPtr stride);
        /// <summary>Gets each agent's value <c>name</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_values(MstWorldHandle world, ulong* agents, UIntPtr count, byte* name, float* @out, UIntPtr stride);
        /// <summary>Gets whether each agent has <c>tag</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_have_tag(MstWorldHandle world, ulong* agents, UIntPtr count, byte* tag, uint* @out, UIntPtr stride);
        /// <summary>Gets each agent's faction, or 0 for an agent that has none.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_factions(MstWorldHandle world, ulong* agents, UIntPtr count, ulong* @out, UIntPtr stride);
        /// <summary>Gets each agent's alert level. What the agent perceives raises this number, and it decays with
        /// time. See <c>mst_rung</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_alert_levels(MstWorldHandle world, ulong* agents, UIntPtr count, double* @out, UIntPtr stride);
        /// <summary>Gets a description of each agent's top State.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_top_states(MstWorldHandle world, ulong* agents, UIntPtr count, MstStateInfo* @out, UIntPtr stride);
        /// <summary>Sets each agent's position. The library never moves an agent, so call this whenever your characters
        /// have moved.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_positions(MstWorldHandle world, ulong* agents, UIntPtr count, MstVec3* positions, UIntPtr stride);
        /// <summary>Sets the direction that each agent faces. A facing may have any length except 0.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_facings(MstWorldHandle world, ulong* agents, UIntPtr count, MstVec3* facings, UIntPtr stride);
        /// <summary>Sets how well each agent is lit, from 0 for invisible to 1 for full light. The default
        /// is 1.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_lights(MstWorldHandle world, ulong* agents, UIntPtr count, float* lights, UIntPtr stride);
        /// <summary>Sets each agent's value <c>name</c>. A World can have up to 1,024 names of values.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_values(MstWorldHandle world, ulong* agents, UIntPtr count, byte* name, float* values, UIntPtr stride);
        /// <summary>Adds <c>tag</c> to the agents, or removes it if <c>present</c> is 0. A World can have up to 63
        /// different tags.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_tags(MstWorldHandle world, ulong* agents, UIntPtr count, byte* tag, uint present);
        /// <summary>Moves the agents to a faction. <c>faction</c> is optional: without it, they belong to
        /// none.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_factions(MstWorldHandle world, ulong* agents, UIntPtr count, byte* faction);
        /// <summary>Sets each agent's alert level. The agent's stack follows the new level at its next think.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_alert_levels(MstWorldHandle world, ulong* agents, UIntPtr count, double* levels, UIntPtr stride);
        /// <summary>Makes the agents think once every <c>interval</c> seconds, or in every tick if that is 0. A phase
        /// says when in the interval an agent thinks, from 0 to 1. <c>phases</c> is optional: without it, the agents
        /// are spread evenly.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_think_interval(MstWorldHandle world, ulong* agents, UIntPtr count, double interval, float* phases, UIntPtr stride);
        /// <summary>Puts agents to sleep, or wakes them. A dormant agent does not think or hear. Messages wait in its
        /// inbox, but priority messages still reach it.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_dormant(MstWorldHandle world, ulong* agents, UIntPtr count, uint dormant);
        /// <summary>Adds <c>offset</c> to every position in the World, for a host that moves its origin to keep floats
        /// precise. That includes the commands and queries that are waiting, but not the trace or agents that have been
        /// exported. States and Tasks in C are told through their <c>shift_origin</c> hook. The call fails if a
        /// position would no longer be finite.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_shift_origin(MstWorldHandle world, MstVec3* offset);
        /// <summary>Gets the <c>MST_STANCE_</c> value of one faction towards another. Leave out either name to mean
        /// agents with no faction.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_stance(MstWorldHandle world, byte* faction, byte* towards, uint* @out);
        /// <summary>Sets the <c>MST_STANCE_</c> value of one faction towards another, but not the other way round.
        /// Leave out either name to mean agents with no faction.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_stance(MstWorldHandle world, byte* faction, byte* towards, uint stance);
        /// <summary>Lists the blackboard entries that the definitions declare.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_blackboard_names(MstWorldHandle world, ulong* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists the world values that the definitions declare.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_world_value_names(MstWorldHandle world, ulong* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists the relations that the definitions declare.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_relation_names(MstWorldHandle world, ulong* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Reads one entry of each agent's blackboard.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_recall(MstWorldHandle world, ulong* agents, UIntPtr count, byte* entry, MstRecollection* @out, UIntPtr stride);
        /// <summary>Writes one entry of each agent's blackboard. A row with neither a live agent nor a position clears
        /// the entry.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_remember(MstWorldHandle world, ulong* agents, UIntPtr count, byte* entry, MstRecollection* rows, UIntPtr stride);
        /// <summary>Gets <c>count</c> world values, with one row for each name.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_world_values(MstWorldHandle world, byte** names, UIntPtr count, double* @out, UIntPtr stride);
        /// <summary>Sets <c>count</c> world values, with one row for each name.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_world_values(MstWorldHandle world, byte** names, UIntPtr count, double* numbers, UIntPtr stride);
        /// <summary>Gets the relation <c>name</c> for each pair of agents. A relation is 0 until it is set.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_relations(MstWorldHandle world, ulong* agents, UIntPtr count, ulong* others, byte* name, float* @out, UIntPtr stride);
        /// <summary>Sets the relation <c>name</c> for each pair of agents. Returns <c>MST_LIMIT</c> if an agent would
        /// have more than 1,024 stances and non-zero relations in all.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_relations(MstWorldHandle world, ulong* agents, UIntPtr count, ulong* others, byte* name, float* numbers, UIntPtr stride);
        /// <summary>Gets the <c>MST_STANCE_</c> value for each pair. That is the agent's own stance if it has one, or
        /// else its faction's.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_stances_towards(MstWorldHandle world, ulong* agents, UIntPtr count, ulong* others, uint* @out, UIntPtr stride);
        /// <summary>Gives each agent its own stance towards the other, which overrides its faction's.
        /// <c>MST_STANCE_FACTION</c> removes the override. An enemy that becomes a friend stops being the agent's
        /// enemy. The limit of <c>mst_world_set_relations</c> applies.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_stances_towards(MstWorldHandle world, ulong* agents, UIntPtr count, ulong* others, uint stance);
        /// <summary>Lists all of an agent's relations and its own stances.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_relations_of(MstWorldHandle world, ulong agent, MstRelation* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists the claims that an agent holds.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_claims(MstWorldHandle world, ulong agent, MstClaim* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists the claims on a target, with one for each holder and purpose.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_claims_on(MstWorldHandle world, ulong target, MstClaim* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Gets how many agents can claim a target for <c>purpose</c> at the same time.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_capacity(MstWorldHandle world, ulong target, byte* purpose, uint* @out);
        /// <summary>Claims a target at once for any agent, such as the player. Sets <c>*granted</c> to whether the
        /// target had room. No State owns the claim, and no message is sent. Returns <c>MST_LIMIT</c> if the agent
        /// would have more than 64 claims.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_claim(MstWorldHandle world, ulong agent, ulong target, byte* purpose, uint* granted);
        /// <summary>Ends claims that <c>mst_world_claim</c> made for an agent. A <c>target</c> of 0 matches every
        /// target, and leaving out <c>purpose</c> matches every purpose. The target may have been removed.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_release_claims(MstWorldHandle world, ulong agent, ulong target, byte* purpose);
        /// <summary>Puts a message in each agent's inbox, which is read at the agent's next think. An inbox holds 32
        /// messages, and drops any more with an event. <c>message_count</c> is <c>count</c>, or 1 to send the same
        /// message to all.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_post(MstWorldHandle world, ulong* agents, UIntPtr count, MstMessage* messages, UIntPtr message_count);
        /// <summary>Sends each agent a priority message, which skips the inbox. The top State's handler runs before
        /// this call returns, as do any handlers that it triggers in other agents. <c>message_count</c> is
        /// <c>count</c>, or 1 to send the same message to all.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_send_priority(MstWorldHandle world, ulong* agents, UIntPtr count, MstMessage* messages, UIntPtr message_count);
        /// <summary>Runs a built-in command that controls a Machine, such as "setStateTo: FLEE". The agent's top State
        /// must be a Machine.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_control_machine(MstWorldHandle world, ulong agent, byte* command);
        /// <summary>Fixes the results of two random commands, for tests. <c>rollD: n</c> then gives <c>1 + *roll %
        /// n</c>, and <c>randomPauseAI: a b</c> pauses for <c>a + (b - a) * *fraction</c> seconds. Each pointer is
        /// optional: null makes that command random again.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_fix_draws(MstWorldHandle world, uint* roll, double* fraction);
        /// <summary>Takes up to <c>capacity</c> of the oldest commands, which the host must then carry out.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_drain_commands(MstWorldHandle world, MstCommand* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Takes up to <c>capacity</c> of the oldest queries, for the host to answer. They come only with
        /// <c>buffered_queries</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_drain_queries(MstWorldHandle world, MstQuery* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Takes up to <c>capacity</c> of the oldest events, which the host should log.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_drain_events(MstWorldHandle world, MstEvent* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Takes up to <c>capacity</c> of the oldest transitions. There are none unless
        /// <c>reports_transitions</c> is set.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_drain_transitions(MstWorldHandle world, MstTransition* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists the names of the lanes, in the order that <c>mst_command_lane</c> uses. The order can change
        /// in a reload or a load.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_lanes(MstWorldHandle world, ulong* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Reports that a host task has ended. <c>outcome</c> is <c>MST_OUTCOME_SUCCEEDED</c> or
        /// <c>MST_OUTCOME_FAILED</c>. The task's State is told at its next think. A report about a task that has
        /// already ended is ignored.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_finish_task(MstWorldHandle world, ulong task, uint outcome);
        /// <summary>Reports many host tasks, as <c>mst_world_finish_task</c> does. <c>outcome_count</c> is
        /// <c>count</c>, or 1 if all have the same outcome.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_finish_tasks(MstWorldHandle world, ulong* tasks, UIntPtr count, UIntPtr stride, uint* outcomes, UIntPtr outcome_count);
        /// <summary>Lists the host tasks that are in progress, so that the host can restart them after a load. Each has
        /// an <c>MST_COMMAND_TASK_START</c> row, followed by an <c>MST_COMMAND_TASK_SUSPEND</c> row if it is paused. A
        /// task is left out if its first row is still waiting to be drained.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_open_host_tasks(MstWorldHandle world, MstCommand* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Answers drained queries, each with a fraction from 0 for blocked to 1 for clear. An answer that
        /// comes too late is ignored. To use the ids in an array of queries, pass <c>&amp;queries[0].id</c> and
        /// <c>sizeof(mst_query)</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_answer_queries(MstWorldHandle world, ulong* ids, UIntPtr id_stride, float* fractions, UIntPtr fraction_stride, UIntPtr count);
        /// <summary>Answers drained queries with full answers. Their numbers must be finite, and their lengths at
        /// least 0.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_give_answers(MstWorldHandle world, ulong* ids, UIntPtr id_stride, MstAnswer* answers, UIntPtr answer_stride, UIntPtr count);
        /// <summary>Changes the <c>query_budget</c> of <c>mst_host_def</c>, from the next tick on.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_query_budget(MstWorldHandle world, uint queries);
        /// <summary>Raises an agent's alert level to <c>level</c>. A level that is already higher does not
        /// change.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_raise_alert_to(MstWorldHandle world, ulong agent, double level);
        /// <summary>Adds <c>amount</c> to an agent's alert level. If the agent's rung has a grace period, further small
        /// amounts from the same <c>source</c> are ignored for that time. <c>source</c> may be 0.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_add_alert(MstWorldHandle world, ulong agent, double amount, ulong source);
        /// <summary>Sets an agent's enemy. With an <c>enemy</c> of 0, the agent forgets its enemy.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_enemy(MstWorldHandle world, ulong agent, ulong enemy);
        /// <summary>Sets the place that an agent returns to when it has nothing to do. <c>facing</c> may have any
        /// length except 0. It is optional: without it, the home keeps its old facing.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_home(MstWorldHandle world, ulong agent, MstVec3* position, MstVec3* facing);
        /// <summary>Gives an agent a route of up to 1,024 points to patrol. To add pauses and actions, use
        /// <c>mst_world_set_waypoints</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_route(MstWorldHandle world, ulong agent, MstVec3* points, UIntPtr count, UIntPtr stride);
        /// <summary>Makes a sound of <c>loudness</c> decibels, which agents hear in the next tick. If <c>source</c> is
        /// not 0, the sound alerts only agents for whom the source is a threat. <c>kind</c> is optional, and defaults
        /// to "sound". <c>incident</c> may be 0.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_make_sound(MstWorldHandle world, MstVec3* position, float loudness, ulong source, byte* kind, ulong incident);
        /// <summary>Makes an agent notice something that only the host can detect, such as a touch. <c>kind</c> names
        /// an entry in the <c>stimuli</c> section of the definitions. The optional <c>weight</c> overrides the kind's
        /// weight. The optional payload's number replaces the kind's <c>raise_to</c> if it is higher.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_raise_stimulus(MstWorldHandle world, ulong agent, byte* kind, MstPayload* payload, float* weight);
        /// <summary>Gets each agent's awareness of one target, from 0 to 1, for example for a HUD. If an agent's
        /// archetype has no <c>awareness</c>, the result is 1 while it sees the target, and otherwise 0. A removed
        /// target gives 0.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_awareness(MstWorldHandle world, ulong* agents, UIntPtr count, ulong target, float* @out, UIntPtr stride);
        /// <summary>Lists every target that an agent sees or has any awareness of.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_awareness_of(MstWorldHandle world, ulong agent, MstAwareness* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Explains how well an agent sees a target, and what stops it from seeing the target.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_why_not_seen(MstWorldHandle world, ulong agent, ulong target, MstSightReport* @out, UIntPtr out_size);
        /// <summary>Gets the sense scales that the host has set for an agent. They do not include the scales that its
        /// States have set.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_sense_scales(MstWorldHandle world, ulong agent, MstSenseScales* @out);
        /// <summary>Sets each agent's sense scales. They are multiplied by the scales that the agent's States
        /// set.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_sense_scales(MstWorldHandle world, ulong* agents, UIntPtr count, MstSenseScales* scales, UIntPtr stride);
        /// <summary>Gives an agent a route of up to 1,024 waypoints. The route is a loop, or with <c>turns_back</c> is
        /// walked there and back. The agent starts a new route at the nearest waypoint, and then remembers its
        /// progress.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_waypoints(MstWorldHandle world, ulong agent, MstWaypoint* waypoints, UIntPtr count, UIntPtr stride, uint turns_back);
        /// <summary>Lists the waypoints of an agent's route.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_waypoints(MstWorldHandle world, ulong agent, MstWaypoint* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Gets the index of the waypoint that an agent is heading for, or -1 if it has no route.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_waypoint_index(MstWorldHandle world, ulong agent, int* @out);
        /// <summary>Gets the name of an agent's archetype, and the reach of its senses.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_archetype_info(MstWorldHandle world, ulong agent, MstArchetypeInfo* @out, UIntPtr out_size);
        /// <summary>Gets the number of the rung that an agent's alert level calls for.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_alert_index(MstWorldHandle world, ulong agent, uint* @out);
        /// <summary>Gets what an agent remembers about its enemy, its alert and its home.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_memory(MstWorldHandle world, ulong agent, MstMemory* @out);
        /// <summary>Lists the States on an agent's stack, from the bottom up.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_stack(MstWorldHandle world, ulong agent, MstStateInfo* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists the rungs of an agent's alert ladder, from the bottom up.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_rungs(MstWorldHandle world, ulong agent, MstRung* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists the messages that are waiting in an agent's inbox.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_inbox(MstWorldHandle world, ulong agent, MstMessage* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists an agent's tasks lane by lane, from the front of each lane.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_tasks(MstWorldHandle world, ulong agent, MstTaskInfo* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists the running nodes of every Tree on an agent's stack, from the bottom up. The parent of a
        /// running node is running too, and comes first.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_running_nodes(MstWorldHandle world, ulong agent, MstNodeInfo* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists all the nodes of the Tree named <c>state</c>, with its subtrees expanded. The list is empty
        /// for another kind of State.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_nodes(MstWorldHandle world, byte* state, MstNodeInfo* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists an agent's tags.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_tags(MstWorldHandle world, ulong agent, ulong* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists the points of an agent's route.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_route(MstWorldHandle world, ulong agent, MstVec3* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists the agents that an agent has in sight.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_seen(MstWorldHandle world, ulong agent, ulong* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists the names of the values that agents in this World can have.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_value_names(MstWorldHandle world, ulong* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists an agent's neighbors, using the current positions.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_neighbors(MstWorldHandle world, ulong agent, ulong* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists the neighbors of all agents, as two lists. The neighbors of agent <c>i</c> in
        /// <c>mst_world_agents</c> run from <c>out[offsets[i]]</c> up to, but not including,
        /// <c>out[offsets[i + 1]]</c>. Each call searches again, so keep your buffers and grow them on
        /// <c>MST_SHORT_BUFFER</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_all_neighbors(MstWorldHandle world, uint* offsets, UIntPtr offset_capacity, UIntPtr* offset_count, ulong* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists neighbors as <c>mst_world_all_neighbors</c> does, but faster, and only for <c>agents</c>.
        /// Pass each agent once. A neighbor is given as its index in <c>agents</c>, and is left out if it is not in
        /// that array. A removed agent's list is empty. <c>offsets</c> is optional, needs room for
        /// <c>agent_count + 1</c> numbers, and is written only when <c>out</c> is.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_neighbor_rows(MstWorldHandle world, ulong* agents, UIntPtr agent_count, uint* offsets, uint* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists the agents that are nearer to <c>position</c> than <c>radius</c>, which is in the host's
        /// units. With the optional <c>tag</c>, it lists only agents that have that tag.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_agents_around(MstWorldHandle world, MstVec3* position, float radius, byte* tag, ulong* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists every option of an agent's Brain, as it would be scored now. The Brain is the top State, or
        /// else the nearest Brain that supervises the top State. The list is empty if there is no such Brain.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_explain(MstWorldHandle world, ulong agent, MstOption* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Evaluates an expression, such as "health &lt; 30", for each agent. A condition gives 1 or 0, and an
        /// unknown result is NaN. <c>targets</c> is optional, and has a target or 0 for each agent. The expression is
        /// compiled in every call. A mistake in it returns <c>MST_INVALID_ARGUMENT</c>, and <c>mst_last_diagnostics</c>
        /// gives its place. Evaluating changes nothing, so <c>random</c> gives the same number until the next
        /// tick.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_evaluate(MstWorldHandle world, ulong* agents, UIntPtr count, ulong* targets, byte* expression, double* @out, UIntPtr stride);
        /// <summary>Gets a text that explains why an agent is in its present State. It has more detail while tracing is
        /// on.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_why(MstWorldHandle world, ulong agent, byte* @out, UIntPtr capacity, UIntPtr* size);
        /// <summary>Starts a trace that keeps the latest <c>capacity</c> records about <c>agents</c>. With a
        /// <c>count</c> of 0, it traces all agents, including those that are spawned later. Recorders and monitors have
        /// separate traces, which are not affected.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_start_tracing(MstWorldHandle world, UIntPtr capacity, ulong* agents, UIntPtr count);
        /// <summary>Stops tracing. The records so far can still be read.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_stop_tracing(MstWorldHandle world);
        /// <summary>Lists the kept trace records, oldest first, leaving out the first <c>skip</c> that were ever made.
        /// To get only new records, pass the <c>trace_count</c> that <c>mst_world_get_info</c> gave when you last read
        /// the trace.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_trace(MstWorldHandle world, ulong skip, MstTraceRecord* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Saves the World into your buffer. Asking for the size costs as much as saving, so keep the buffer
        /// between saves, and grow it on <c>MST_SHORT_BUFFER</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_save(MstWorldHandle world, void* @out, UIntPtr capacity, UIntPtr* size);
        /// <summary>Saves the World to a file. The file is written completely or not at all.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_save_file(MstWorldHandle world, byte* path);
        /// <summary>Creates a World from a save, using the Library's present definitions. <c>host</c> is
        /// optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_create_from_save(MstLibraryHandle library, void* bytes, UIntPtr size, MstHostDef* host, out MstWorldHandle @out);
        /// <summary>Creates a World from a save file, using the Library's present definitions. <c>host</c> is
        /// optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_create_from_file(MstLibraryHandle library, byte* path, MstHostDef* host, out MstWorldHandle @out);
        /// <summary>Replaces this World's agents, time and settings with those of a save, using its Library's present
        /// definitions.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_load_in_place(MstWorldHandle world, void* bytes, UIntPtr size);
        /// <summary>Switches a running World to its Library's present definitions, for example after
        /// <c>mst_library_refresh</c>. States and Tasks that are written in code are recreated through their
        /// <c>save</c> and <c>restore</c> hooks.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_reload(MstWorldHandle world);
        /// <summary>Reloads a World from another Library, which becomes the World's Library. You may destroy that
        /// Library afterwards.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_reload_from(MstWorldHandle world, MstLibraryHandle library);
        /// <summary>Gets the report of the latest load, reload or import.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_load_report(MstWorldHandle world, MstLoadReport* @out, UIntPtr out_size);
        /// <summary>Creates an empty snapshot. Reuse it from frame to frame, because it keeps its memory. Any thread
        /// may use a snapshot, but only one at a time. It may be destroyed before or after its World.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_snapshot_create(out MstSnapshotHandle @out);
        /// <summary>Destroys a snapshot. <c>snapshot</c> is optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_snapshot_destroy(IntPtr snapshot);
        /// <summary>Gets the size of a snapshot's contents, in bytes.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_snapshot_get_size(MstSnapshotHandle snapshot, UIntPtr* @out);
        /// <summary>Copies the World into a snapshot, including the rows that are waiting to be drained.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_snapshot(MstWorldHandle world, MstSnapshotHandle into);
        /// <summary>Rolls the World back to a snapshot. Returns <c>MST_INVALID_ARGUMENT</c> if another World filled the
        /// snapshot, or if this World has reloaded or loaded a save since then.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_restore(MstWorldHandle world, MstSnapshotHandle from);
        /// <summary>Gets a hash of everything that decides what happens next, to check that two Worlds are in sync.
        /// Waiting rows and events are not included. Hashes are comparable only within one release.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_state_hash(MstWorldHandle world, ulong* @out);
        /// <summary>Gets a text that names the first agent and field in which two Worlds differ, or "" if their hashes
        /// are equal.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_first_difference(MstWorldHandle world, MstWorldHandle other, byte* @out, UIntPtr capacity, UIntPtr* size);
        /// <summary>Saves some agents into your buffer, and leaves them in the World. Each must have a key, because
        /// references between agents are matched by key on import.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_export_agents(MstWorldHandle world, ulong* agents, UIntPtr count, void* @out, UIntPtr capacity, UIntPtr* size);
        /// <summary>Adds exported agents to this World, with new ids. Their timers continue from where they were. The
        /// call fails if one of their keys is in use.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_import_agents(MstWorldHandle world, void* bytes, UIntPtr size);
        /// <summary>Lists the new ids of the agents from the latest import.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_imported_agents(MstWorldHandle world, ulong* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Fills <c>def</c> with the defaults. Pass <c>sizeof *def</c> as <c>size</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_lint_def_init(MstLintDef* def, UIntPtr size);
        /// <summary>Lists the linter's rules.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_lint_rules(MstLintRule* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists the problems that <c>files</c> would have if they were loaded into the Library. The Library
        /// does not change. Findings are sorted by file and line, with at most 1,000 for each file. A file that cannot
        /// be parsed gives a finding, and does not fail the call. <c>def</c> is optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_lint(MstLibraryHandle library, MstFile* files, UIntPtr file_count, MstLintDef* def, MstFinding* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Lists the same findings as <c>mst_library_lint</c>, each with its story and the place where it
        /// ends.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_lint_fully(MstLibraryHandle library, MstFile* files, UIntPtr file_count, MstLintDef* def, MstFullFinding* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Fills <c>def</c> with the defaults. Pass <c>sizeof *def</c> as <c>size</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_def_init(MstRecorderDef* def, UIntPtr size);
        /// <summary>Creates a recorder for one World. Recording does not change what the agents do. Only one thread may
        /// use a recorder at a time. <c>def</c> is optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_create(MstRecorderDef* def, out MstRecorderHandle @out);
        /// <summary>Destroys a recorder. <c>recorder</c> is optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_destroy(IntPtr recorder);
        /// <summary>Sets a tile map for the replay to draw, of up to 2,048 by 2,048 tiles. Each byte of <c>rows</c> is
        /// a tile: '#' is a wall, and anything else is floor. The map is horizontal, and the outer corner of its first
        /// tile is at <c>origin</c>. <c>tile_size</c> is in the host's units. <c>light</c> is empty, or has a level
        /// from 0 to 1 for each tile, row by row.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_set_map(MstRecorderHandle recorder, byte** rows, UIntPtr row_count, float tile_size, MstVec3* origin, float* light, UIntPtr light_count);
        /// <summary>Adds a floor above those that the map has, at <c>height</c> along the up axis. It has the size of
        /// the map, and its <c>rows</c> and <c>light</c> are as for <c>mst_recorder_set_map</c>, which removes the
        /// added floors. A map can have 16 floors.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_add_floor(MstRecorderHandle recorder, byte** rows, UIntPtr row_count, float height, float* light, UIntPtr light_count);
        /// <summary>Sets how far the replay page draws the light of each agent with the tag Lamp, in the host's units.
        /// It starts at 0.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_set_lamp_radius(MstRecorderHandle recorder, float radius);
        /// <summary>Sets the walls for the replay to draw on the floor at <c>height</c>, and replaces that floor's
        /// earlier walls. You can use walls with or without a tile map. There can be 16 floors, with up to 100,000
        /// walls each.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_set_walls(MstRecorderHandle recorder, MstWall* walls, UIntPtr count, float height);
        /// <summary>Sets the name that the replay shows for an agent from the next sample on, instead of the agent's
        /// own label.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_set_label(MstRecorderHandle recorder, ulong agent, byte* text);
        /// <summary>Adds your own line of text to the replay's timeline, at the time of the latest sample. <c>agent</c>
        /// may be 0.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_add_note(MstRecorderHandle recorder, byte* text, ulong agent);
        /// <summary>Records the World. Call it after each tick. Agents are traced from the first call on, so also call
        /// it once before the first spawn. That first call starts the World's own tracing too, unless the host has ever
        /// started it. If one sample is larger than <c>max_bytes</c>, the call returns <c>MST_LIMIT</c>, and the
        /// recording starts again.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_sample(MstRecorderHandle recorder, MstWorldHandle world);
        /// <summary>Gets how many trace records were overwritten before they were sampled. If it is not 0, raise
        /// <c>trace_capacity</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_get_lost_records(MstRecorderHandle recorder, ulong* @out);
        /// <summary>Copies the recording so far into your buffer. You can continue recording afterwards.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_save(MstRecorderHandle recorder, void* @out, UIntPtr capacity, UIntPtr* size);
        /// <summary>Saves the recording so far to a file. The file is written completely or not at all.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_save_file(MstRecorderHandle recorder, byte* path);
        /// <summary>Fills <c>def</c> with the defaults. Pass <c>sizeof *def</c> as <c>size</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_def_init(MstMonitorDef* def, UIntPtr size);
        /// <summary>Creates a monitor. <c>def</c> is optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_create(MstMonitorDef* def, out MstMonitorHandle @out);
        /// <summary>Destroys a monitor, which no other thread may be using. <c>monitor</c> is optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_destroy(IntPtr monitor);
        /// <summary>Carries out the waiting requests, and adds to the stream. Call it before each tick, and once a
        /// frame while the game is paused. Tick only if it sets <c>*should_tick</c> to true. It costs almost nothing
        /// until a tool sends the <c>attach</c> request.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_serve(MstMonitorHandle monitor, MstWorldHandle world, uint* should_tick);
        /// <summary>Gets how many times a request has reloaded the World. After each reload, your earlier snapshots
        /// cannot be restored.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_get_reloads(MstMonitorHandle monitor, ulong* @out);
        /// <summary>Sets a tile map to draw, as <c>mst_recorder_set_map</c> does. Changing the map restarts the
        /// stream.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_set_map(MstMonitorHandle monitor, byte** rows, UIntPtr row_count, float tile_size, MstVec3* origin, float* light, UIntPtr light_count);
        /// <summary>Adds a floor to the map, as <c>mst_recorder_add_floor</c> does. The stream then starts
        /// again.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_add_floor(MstMonitorHandle monitor, byte** rows, UIntPtr row_count, float height, float* light, UIntPtr light_count);
        /// <summary>Sets how far lamps shine on the page, as <c>mst_recorder_set_lamp_radius</c> does.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_set_lamp_radius(MstMonitorHandle monitor, float radius);
        /// <summary>Sets one floor's walls, as <c>mst_recorder_set_walls</c> does. Changing the walls restarts the
        /// stream.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_set_walls(MstMonitorHandle monitor, MstWall* walls, UIntPtr count, float height);
        /// <summary>Adds your own line of text to the timeline. It is dropped unless a tool is attached. <c>agent</c>
        /// may be 0.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_add_note(MstMonitorHandle monitor, byte* text, ulong agent);
        /// <summary>Queues a request of <c>size</c> bytes of JSON, and gets a ticket for its reply. A malformed request
        /// gets its reply at once. Returns <c>MST_LIMIT</c> if 64 requests are waiting. Any thread may call
        /// this.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_request(MstMonitorHandle monitor, void* json, UIntPtr size, ulong* ticket);
        /// <summary>Takes the reply for a ticket, or sets <c>*json</c> to null if the request has not been served yet.
        /// A reply can be taken once, and only the latest 256 are kept. The text is valid until the same thread calls
        /// this again. Any thread may call this.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_take_reply(MstMonitorHandle monitor, ulong ticket, byte** json);
        /// <summary>Cancels a request, and sets <c>*is_withdrawn</c> to false if it is too late for that. Any thread
        /// may call this.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_withdraw(MstMonitorHandle monitor, ulong ticket, uint* is_withdrawn);
        /// <summary>Gets the next whole entries of the stream, if there are any, and moves <c>*cursor</c> past them.
        /// Start with a cursor of 0. The bytes are valid until the same thread calls this again. Any thread may call
        /// this.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_read(MstMonitorHandle monitor, ulong* cursor, void** bytes, UIntPtr* size);
        /// <summary>Gets the agent's id, key and alert level, and the World's time and units.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_get_info(IntPtr context, MstContextInfo* @out, UIntPtr out_size);
        /// <summary>Gets what the agent remembers about its enemy, its alert and its home.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_get_memory(IntPtr context, MstMemory* @out);
        /// <summary>Gets the position, facing and alert level of any agent, including this one.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_observe(IntPtr context, ulong agent, MstObservation* @out, UIntPtr out_size);
        /// <summary>Gets whether any agent has <c>tag</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_has_tag(IntPtr context, ulong agent, byte* tag, uint* @out);
        /// <summary>Gets the value <c>name</c> of any agent.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_get_value(IntPtr context, ulong agent, byte* name, float* @out);
        /// <summary>Adds a tag to the agent, or removes it. A definition must name the tag, or the host must have set
        /// it before.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_set_tag(IntPtr context, byte* tag, uint present);
        /// <summary>Sets one of the agent's values. A definition must name the value, or the host must have set it
        /// before.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_set_value(IntPtr context, byte* name, float number);
        /// <summary>Gets the archetype's number for a tuning key. A State or Task must have declared the key in its
        /// <c>tuning</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_get_tuning(IntPtr context, byte* key, double* @out);
        /// <summary>Draws a number that is at least 0 and less than 1 from the agent's own deterministic random
        /// stream.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_random(IntPtr context, double* @out);
        /// <summary>Gets the name of a symbol. The text is valid until the hook returns.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_text(IntPtr context, ulong symbol, byte** @out);
        /// <summary>Gets the horizontal unit vector at an angle around the up axis. An angle of 0 gives the default
        /// facing.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_heading(IntPtr context, double degrees, MstVec3* @out);
        /// <summary>Lists the points of the route that the host gave the agent.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_route(IntPtr context, MstVec3* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Gets the waypoint that the agent is heading for, which at first is the nearest. With no route,
        /// <c>*found</c> is set to 0.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_waypoint(IntPtr context, MstWaypoint* @out, uint* found);
        /// <summary>Makes the agent head for the next waypoint of its route.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_pass_waypoint(IntPtr context);
        /// <summary>Asks the host for the path to a place, unless the agent already knows it. The agent gets the
        /// message PATH_KNOWN within half a second.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_ask_path(IntPtr context, MstVec3* place);
        /// <summary>Gets what the agent knows now about the path to a place, without asking the host.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_path_to(IntPtr context, MstVec3* place, MstPathInfo* @out, UIntPtr out_size);
        /// <summary>Makes the agent treat a place as unreachable for <c>seconds</c>, whatever the host
        /// answers.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_give_up(IntPtr context, MstVec3* place, double seconds);
        /// <summary>Gets the agent's awareness of a target, from 0 to 1, as <c>mst_world_get_awareness</c>
        /// does.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_get_awareness(IntPtr context, ulong target, float* @out);
        /// <summary>Scales the agent's sight and hearing, each by 0 to 1,000, until they are set again. These scales
        /// are multiplied by the host's.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_scale_senses(IntPtr context, float sight, float hearing);
        /// <summary>Lists the agent's neighbors that have the optional <c>tag</c>, and towards which it has the
        /// <c>MST_STANCE_</c> value <c>stance</c>. Pass <c>MST_STANCE_ANY</c> to accept every stance.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_neighbors(IntPtr context, byte* tag, uint stance, ulong* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Gets the nearest of the neighbors that <c>mst_context_neighbors</c> would list, or 0 if there are
        /// none.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_nearest_neighbor(IntPtr context, byte* tag, uint stance, ulong* @out);
        /// <summary>Gets a random one of the neighbors that <c>mst_context_neighbors</c> would list, or 0 if there are
        /// none.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_random_neighbor(IntPtr context, byte* tag, uint stance, ulong* @out);
        /// <summary>Gets the nearest agent that this agent has in sight, or 0 if there is none.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_nearest_seen(IntPtr context, ulong* @out);
        /// <summary>Lists the neighbors that have all of <c>tags</c> and none of <c>without_tags</c>, and that match
        /// <c>stance</c>. Returns <c>MST_LIMIT</c> if either array has more than 64 names.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_neighbors_with(IntPtr context, byte** tags, UIntPtr tag_count, byte** without_tags, UIntPtr without_count, uint stance, ulong* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Reads an entry of the agent's blackboard. The definitions must declare the entry.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_recall(IntPtr context, byte* entry, MstRecollection* @out);
        /// <summary>Writes an entry of the agent's blackboard. <c>agent</c> may be 0, and <c>position</c> is optional.
        /// With neither, the entry is cleared.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_remember(IntPtr context, byte* entry, ulong agent, MstVec3* position);
        /// <summary>Gets a world value as it was at the start of the tick. The definitions must declare the
        /// name.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_get_world_value(IntPtr context, byte* name, double* @out);
        /// <summary>Sets a world value at the end of this tick. The agents' changes are applied in the order of the
        /// agents.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_set_world_value(IntPtr context, byte* name, double number);
        /// <summary>Adds to a world value at the end of this tick. The agents' changes are applied in the order of the
        /// agents.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_add_world_value(IntPtr context, byte* name, double amount);
        /// <summary>Gets the agent's relation <c>name</c> towards another agent, or 0 if it is not set. The definitions
        /// must declare the name.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_get_relation(IntPtr context, ulong other, byte* name, float* @out);
        /// <summary>Sets the agent's relation <c>name</c> towards another agent. An agent can have 1,024 stances and
        /// non-zero relations in all.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_set_relation(IntPtr context, ulong other, byte* name, float number);
        /// <summary>Gives the agent its own <c>MST_STANCE_</c> value towards another agent, which overrides its
        /// faction's. <c>MST_STANCE_FACTION</c> removes the override. To read the stance, use
        /// <c>mst_context_observe</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_set_stance_towards(IntPtr context, ulong other, uint stance);
        /// <summary>Gets how many claims other agents held on a target at the start of the tick. Leave out
        /// <c>purpose</c> to count them all.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_claims_on(IntPtr context, ulong target, byte* purpose, uint* @out);
        /// <summary>Gets whether the agent holds a claim on a target. Leave out <c>purpose</c> to match any
        /// purpose.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_holds_claim(IntPtr context, ulong target, byte* purpose, uint* @out);
        /// <summary>Gets the alert level at which a rung of the agent's ladder starts. Above the top rung, it gets the
        /// ladder's maximum.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_get_alert_threshold(IntPtr context, uint rung, double* @out);
        /// <summary>Sets the agent's alert level.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_set_alert_level(IntPtr context, double level);
        /// <summary>Raises the agent's alert level to <c>level</c>, and never lowers it. In the handler of a message
        /// that has an incident, this works only once for that incident.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_raise_alert_to(IntPtr context, double level);
        /// <summary>Adds to the agent's alert level, as <c>mst_world_add_alert</c> does. In the handler of a message
        /// that has an incident, this works only once for that incident.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_add_alert(IntPtr context, double amount, ulong source);
        /// <summary>Stops the agent's alert level from decaying for <c>seconds</c> from now. Pass 0 to let it decay
        /// again.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_hold_alert(IntPtr context, double seconds);
        /// <summary>Sets the agent's enemy, and remembers where that enemy is now. With an <c>enemy</c> of 0, the agent
        /// forgets its enemy.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_set_enemy(IntPtr context, ulong enemy);
        /// <summary>Sets the cause of the agent's alert, which is the thing to investigate. A later stimulus replaces
        /// the cause unless the stimulus weighs less than <c>weight</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_set_alert_cause(IntPtr context, byte* kind, MstVec3* position, float weight);
        /// <summary>Applies the default reaction to a stimulus, which raises the alert level and updates the agent's
        /// memory.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_react(IntPtr context, MstStimulus* stimulus);
        /// <summary>Sends the agent a priority message with no payload. This is the cheapest way for a command to
        /// answer a Machine.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_reply(IntPtr context, ulong message);
        /// <summary>Puts a message in an inbox. It reaches the agent's own inbox at once, and another agent's at the
        /// end of this tick. <c>payload</c> is optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_post(IntPtr context, ulong to, byte* message, MstPayload* payload);
        /// <summary>Sends a priority message, which goes straight to a top State. The agent itself gets it as soon as
        /// the running hook allows, and another agent gets it at the end of this tick. <c>payload</c> is
        /// optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_send_priority(IntPtr context, ulong to, byte* message, MstPayload* payload);
        /// <summary>Posts a message, in the next tick, to every agent that can hear it within <c>range</c> metres.
        /// <c>audience</c> is the <c>MST_STANCE_</c> value that a listener must have towards this agent. <c>payload</c>
        /// is optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_broadcast(IntPtr context, byte* message, float range, uint audience, MstPayload* payload);
        /// <summary>Gives friends within <c>range</c> metres an "alarm" stimulus about the place of this agent's alert.
        /// It raises their alert levels to <c>share</c> times this agent's level. <c>share</c> is from 0 to 1, and is
        /// usually 0.9.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_raise_alarm(IntPtr context, float range, double share);
        /// <summary>Makes a sound of <c>loudness</c> decibels at the agent's position. <c>kind</c> is optional, and
        /// defaults to "sound".</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_make_sound(IntPtr context, float loudness, byte* kind);
        /// <summary>Gives a host command. If the command has a callback, that runs at once. Otherwise a row is queued
        /// for the host. <c>arguments</c> is optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_command(IntPtr context, byte* name, MstArguments* arguments);
        /// <summary>Spawns an agent at the end of this tick. <c>archetype</c> is as in <c>mst_world_spawn</c>.
        /// <c>position</c> is optional, and defaults to this agent's. This agent then gets the message SPAWNED, whose
        /// subject is the new agent, and the host gets an <c>MST_COMMAND_SPAWNED</c> row.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_spawn(IntPtr context, byte* archetype, MstVec3* position);
        /// <summary>Removes any agent at the end of this tick. The host gets an <c>MST_COMMAND_REMOVED</c>
        /// row.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_remove(IntPtr context, ulong agent);
        /// <summary>Reports a fault event with <c>reason</c>. The hook continues to run.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_fail(IntPtr context, byte* reason);
        /// <summary>Fills <c>options</c> with the defaults. Pass <c>sizeof *options</c> as <c>size</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_task_options_init(MstTaskOptions* options, UIntPtr size);
        /// <summary>Returns a State's context as an <c>mst_context</c>, for the <c>mst_context_</c> functions, or null
        /// if <c>state</c> is null. Keep <c>state</c> too, because there is no function to convert back.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr mst_state_base(IntPtr state);
        /// <summary>Gets the payload that the State was entered with. If its request gave none, this is the message
        /// that was being handled then, or else the payload of the State that made the request.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_get_payload(IntPtr state, MstMessage* @out);
        /// <summary>Gets the seconds since the State was entered.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_get_time_in_state(IntPtr state, double* @out);
        /// <summary>Sets whether this State ends when the alert index changes. It has no effect on a rung.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_check_alert_level(IntPtr state, uint check);
        /// <summary>Requests that the State <c>name</c> cover this State, which resumes when that one ends.
        /// <c>payload</c> is optional. The call may return <c>MST_REFUSED</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_push(IntPtr state, byte* name, MstPayload* payload);
        /// <summary>Requests that the State <c>name</c> replace this State. <c>payload</c> is optional. The call may
        /// return <c>MST_REFUSED</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_switch(IntPtr state, byte* name, MstPayload* payload);
        /// <summary>Requests a push of the State <c>name</c> as a supervised child. This State's tasks continue, and
        /// its <c>child_goes_on</c> hook decides in each think whether the child may continue. <c>payload</c> is
        /// optional. The call may return <c>MST_REFUSED</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_supervise(IntPtr state, byte* name, MstPayload* payload);
        /// <summary>Requests that this State end. The State below gets the optional <c>outcome</c>. If that State is a
        /// Flow, the child that it runs next gets the optional <c>payload</c>. The call may return
        /// <c>MST_REFUSED</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_end(IntPtr state, byte* outcome, MstPayload* payload);
        /// <summary>Asks for a claim on a target. At the end of the tick, claims are granted from the highest
        /// <c>score</c> down while the target has room. The agent then gets the message CLAIMED or CLAIM_REFUSED, whose
        /// subject is the target. A claim ends when this State exits, or with the message CLAIM_LOST if the target is
        /// removed. An agent can hold 64 claims. Passing a removed target is not an error.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_claim(IntPtr state, ulong target, byte* purpose, float score);
        /// <summary>Ends this State's claims. A <c>target</c> of 0 matches every target, and leaving out <c>purpose</c>
        /// matches every purpose. Passing a removed target is not an error.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_release_claims(IntPtr state, ulong target, byte* purpose);
        /// <summary>Puts a task at the front of a lane. The task that was there is paused, and resumes afterwards.
        /// <c>out</c> gets the new task's id. <c>arguments</c>, <c>options</c> and <c>out</c> are optional. The call
        /// may return <c>MST_REFUSED</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_push_task(IntPtr state, byte* lane, byte* name, MstArguments* arguments, MstTaskOptions* options, ulong* @out);
        /// <summary>Adds a task at the back of a lane. The arguments and statuses are those of
        /// <c>mst_state_push_task</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_queue_task(IntPtr state, byte* lane, byte* name, MstArguments* arguments, MstTaskOptions* options, ulong* @out);
        /// <summary>Cancels the task at the front of a lane, and puts a new task in its place. The arguments and
        /// statuses are those of <c>mst_state_push_task</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_switch_task(IntPtr state, byte* lane, byte* name, MstArguments* arguments, MstTaskOptions* options, ulong* @out);
        /// <summary>Cancels all the tasks in a lane.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_clear_tasks(IntPtr state, byte* lane);
        /// <summary>Gets the name of the task at the front of a lane, or 0 if the lane is empty.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_front_task(IntPtr state, byte* lane, ulong* @out);
        /// <summary>Returns a Task's context as an <c>mst_context</c>, for the <c>mst_context_</c> functions, or null
        /// if <c>task</c> is null.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr mst_task_base(IntPtr task);
        /// <summary>Gets the id of the running task.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_task_get_id(IntPtr task, ulong* @out);
        /// <summary>Gets the arguments that the task was started with. Their text is valid until the hook
        /// returns.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_task_get_arguments(IntPtr task, MstArguments* @out);
        /// <summary>Gets the seconds that the task has spent at the front of its lane.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_task_get_elapsed(IntPtr task, double* @out);
        /// <summary>Fills <c>def</c> with the defaults. Pass <c>sizeof *def</c> as <c>size</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_def_init(MstSandboxDef* def, UIntPtr size);
        /// <summary>Creates a sandbox that plays one of the Library's scenes. Returns <c>MST_BAD_DEFINITION</c> if the
        /// scene has a mistake. You may destroy the Library afterwards. <c>def</c> is optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_create(MstLibraryHandle library, MstSandboxDef* def, out MstSandboxHandle @out);
        /// <summary>Creates a sandbox that continues from what <c>mst_sandbox_save</c> wrote, using the Library's
        /// present definitions.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_create_from_save(MstLibraryHandle library, void* bytes, UIntPtr size, MstSandboxDef* def, out MstSandboxHandle @out);
        /// <summary>Destroys a sandbox and its World. <c>sandbox</c> is optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_destroy(IntPtr sandbox);
        /// <summary>Lists the findings of <c>mst_library_lint_fully</c>, and also the mistakes that a sandbox would
        /// find in each scene.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_lint(MstLibraryHandle library, MstFile* files, UIntPtr file_count, MstLintDef* def, MstFullFinding* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Gets the sandbox's World. Between steps you may read it, change it and spawn agents in it, but do
        /// not tick, drain or restore it. The sandbox owns the World, so <c>mst_world_destroy</c> returns
        /// <c>MST_INVALID_ARGUMENT</c> for it.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_get_world(MstSandboxHandle sandbox, IntPtr* @out);
        /// <summary>Gets a description of the scene.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_get_scene(MstSandboxHandle sandbox, MstSceneInfo* @out, UIntPtr out_size);
        /// <summary>Gets one floor's tiles as text, with a newline after each row. The ground floor is 0.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_tiles(MstSandboxHandle sandbox, uint floor, byte* @out, UIntPtr capacity, UIntPtr* size);
        /// <summary>Gets the walking distance between two places in metres, or infinity if there is no path.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_get_walking_distance(MstSandboxHandle sandbox, MstVec3* from, MstVec3* to, float* @out);
        /// <summary>Lists the actors that are in the scene now, in the order in which they arrived. Fixtures come
        /// first.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_actors(MstSandboxHandle sandbox, MstActor* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Plays one tick of the scene.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_step(MstSandboxHandle sandbox);
        /// <summary>Plays the whole number of ticks that comes nearest to <c>seconds</c>, which is from 0
        /// to 1e9.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_run(MstSandboxHandle sandbox, double seconds);
        /// <summary>Lists the commands that the agents gave in the latest <c>mst_sandbox_step</c>. The list is empty
        /// after <c>mst_sandbox_run</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_commands(MstSandboxHandle sandbox, MstCommand* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Calls <c>mst_monitor_serve</c> for the sandbox's World, and also gives the monitor the scene's map
        /// and story.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_serve(MstSandboxHandle sandbox, MstMonitorHandle monitor, uint* should_step);
        /// <summary>Takes control of an actor from its script and its movement tasks, so that a player can move it. The
        /// actor keeps moving in <c>direction</c> until you steer it again, and slides along walls. A direction shorter
        /// than 1 is slower, a zero direction stands still, and z is ignored. <c>pace</c> is an <c>MST_PACE_</c> value.
        /// The call fails for a fixture.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_steer(MstSandboxHandle sandbox, ulong agent, MstVec3* direction, uint pace);
        /// <summary>Makes a steered actor stop and use the nearest thing within its reach, and gets the
        /// <c>MST_ACTION_</c> value of what it does. Steering the actor away interrupts the action. The call fails for
        /// a fixture.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_interact(MstSandboxHandle sandbox, ulong agent, uint* @out);
        /// <summary>Returns a steered actor to its script, at the step that was interrupted. The call fails for a
        /// fixture.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_stop_steering(MstSandboxHandle sandbox, ulong agent);
        /// <summary>Gets an actor's present condition. The call fails for a fixture.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_get_status(MstSandboxHandle sandbox, ulong agent, MstActorStatus* @out, UIntPtr out_size);
        /// <summary>Gets the totals of the run so far.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_get_summary(MstSandboxHandle sandbox, MstSandboxSummary* @out, UIntPtr out_size);
        /// <summary>Lists the story since this sandbox was created, up to 10,000 lines. Without <c>narrate</c>, it has
        /// only the problems.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_story(MstSandboxHandle sandbox, MstStoryLine* @out, UIntPtr capacity, UIntPtr* count);
        /// <summary>Copies the recording so far into your buffer, as <c>mst_recorder_save</c> does. The sandbox must
        /// have been given <c>record</c>.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_recording(MstSandboxHandle sandbox, void* @out, UIntPtr capacity, UIntPtr* size);
        /// <summary>Saves the sandbox and its World into your buffer.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_save(MstSandboxHandle sandbox, void* @out, UIntPtr capacity, UIntPtr* size);
    }
}
