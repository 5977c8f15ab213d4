// Generated from mindstack.h, which documents every name. Do not edit: run `./dev bindings`.
using System;
using System.Runtime.InteropServices;

namespace Mindstack
{
    public static partial class Mst
    {
        public const int VersionMajor = 0;
        public const int VersionMinor = 1;
        public const int VersionPatch = 0;
        public const int Ok = 0;
        public const int InvalidArgument = 1;
        public const int BadDefinition = 2;
        public const int FileError = 3;
        public const int StaleAgent = 4;
        public const int Busy = 5;
        public const int Limit = 6;
        public const int BadSave = 7;
        public const int ShortBuffer = 8;
        public const int RowsSkipped = 9;
        public const int Refused = 10;
        public const int OutOfMemory = 11;
        public const int Failed = 12;
        public const int RulesStandard = 0;
        public const int RulesOolite = 1;
        public const int AxisX = 0;
        public const int AxisY = 1;
        public const int AxisZ = 2;
        public const int FormatOpenstep = 0;
        public const int FormatXml = 1;
        public const int FormatJson = 2;
        public const int SeverityNote = 0;
        public const int SeverityWarning = 1;
        public const int SeverityError = 2;
        public const int StanceNeutral = 0;
        public const int StanceFriendly = 1;
        public const int StanceEnemy = 2;
        public const int StanceAny = 3;
        public const int StanceFaction = 4;
        public const int StateCode = 0;
        public const int StateMachine = 1;
        public const int StateBrain = 2;
        public const int StateFlow = 3;
        public const int StateTree = 4;
        public const int OutcomeSucceeded = 0;
        public const int OutcomeFailed = 1;
        public const int OutcomeTimedOut = 2;
        public const int OutcomeCancelled = 3;
        public const int TaskRunning = 0;
        public const int TaskSucceeded = 1;
        public const int TaskFailed = 2;
        public const int CommandPlain = 0;
        public const int CommandTaskStart = 1;
        public const int CommandTaskSuspend = 2;
        public const int CommandTaskResume = 3;
        public const int CommandTaskCancel = 4;
        public const int CommandRemoved = 5;
        public const int CommandSpawned = 6;
        public const int QuerySight = 0;
        public const int QuerySound = 1;
        public const int QueryPath = 2;
        public const int TransitionState = 0;
        public const int TransitionRung = 1;
        public const int TransitionEnemy = 2;
        public const int EventFault = 0;
        public const int EventRefused = 1;
        public const int EventMissing = 2;
        public const int EventDropped = 3;
        public const int EventScript = 4;
        public const int ObstacleNone = 0;
        public const int ObstacleNoEyes = 1;
        public const int ObstacleSensesOff = 2;
        public const int ObstacleDormant = 3;
        public const int ObstacleNoThreat = 4;
        public const int ObstacleAlreadyNoticed = 5;
        public const int ObstacleOutsideField = 6;
        public const int ObstacleOutsideVerticalField = 7;
        public const int ObstacleTooFar = 8;
        public const int ObstacleTooDark = 9;
        public const int ObstacleNoNeighbor = 10;
        public const int ObstacleCrowdedOut = 11;
        public const int ObstacleNotYetLooked = 12;
        public const int ObstacleUnanswered = 13;
        public const int ObstacleBlocked = 14;
        public const int TraceSpawn = 0;
        public const int TraceRemove = 1;
        public const int TracePush = 2;
        public const int TracePop = 3;
        public const int TraceMachineState = 4;
        public const int TracePost = 5;
        public const int TraceMessage = 6;
        public const int TraceCommand = 7;
        public const int TraceAlert = 8;
        public const int TraceEnemy = 9;
        public const int TraceStimulus = 10;
        public const int TraceSound = 11;
        public const int TraceTaskStart = 12;
        public const int TraceTaskEnd = 13;
        public const int TraceDecision = 14;
        public const int TraceEvent = 15;
        public const int TraceClaim = 16;
        public const int TraceCondition = 17;
        public const int TraceRemember = 18;
        public const int TraceRelation = 19;
        public const int TraceWorldValue = 20;
        public const int TraceNode = 21;
        public const int PaceWalk = 0;
        public const int PaceRun = 1;
        public const int PaceSneak = 2;
        public const int ActionNone = 0;
        public const int ActionClimb = 1;
        public const int ActionHide = 2;
        public const int ActionDouse = 3;
        public const int ActionKnockOut = 4;
    }

    public class MstLibraryHandle : SafeHandle
    {
        public MstLibraryHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.mst_library_destroy(handle) == Mst.Ok;
    }

    public class MstWorldHandle : SafeHandle
    {
        public MstWorldHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.mst_world_destroy(handle) == Mst.Ok;
    }

    public class MstSnapshotHandle : SafeHandle
    {
        public MstSnapshotHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.mst_snapshot_destroy(handle) == Mst.Ok;
    }

    public class MstRecorderHandle : SafeHandle
    {
        public MstRecorderHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.mst_recorder_destroy(handle) == Mst.Ok;
    }

    public class MstMonitorHandle : SafeHandle
    {
        public MstMonitorHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.mst_monitor_destroy(handle) == Mst.Ok;
    }

    public class MstSandboxHandle : SafeHandle
    {
        public MstSandboxHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.mst_sandbox_destroy(handle) == Mst.Ok;
    }

    public class MstSandboxSnapshotHandle : SafeHandle
    {
        public MstSandboxSnapshotHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.mst_sandbox_snapshot_destroy(handle) == Mst.Ok;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstVec3
    {
        public float X;
        public float Y;
        public float Z;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstNamedNumber
    {
        public byte* Name;
        public double Number;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstDiagnostic
    {
        public byte* File;
        public byte* Message;
        public byte* Text;
        public uint Severity;
        public uint Line;
        public uint Column;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstPayload
    {
        public ulong Sender;
        public ulong Subject;
        public ulong Incident;
        public double Number;
        public MstVec3 Position;
        public uint HasPosition;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstMessage
    {
        public ulong Name;
        public MstPayload Payload;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstArguments
    {
        public byte* Text;
        public double Number;
        public ulong Subject;
        public MstVec3 Position;
        public uint HasPosition;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstCommand
    {
        public ulong Agent;
        public ulong Key;
        public ulong Name;
        public ulong Text;
        public ulong Task;
        public ulong Subject;
        public ulong SubjectKey;
        public double Number;
        public MstVec3 Position;
        public ushort Kind;
        public byte HasPosition;
        public byte Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstQuery
    {
        public ulong Id;
        public ulong Agent;
        public ulong Key;
        public ulong Subject;
        public ulong SubjectKey;
        public MstVec3 From;
        public MstVec3 To;
        public uint Kind;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstAnswer
    {
        public float Fraction;
        public float Length;
        public MstVec3 Position;
        public uint HasPosition;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstTransition
    {
        public double Time;
        public ulong Agent;
        public ulong Key;
        public ulong Name;
        public ulong Previous;
        public ulong Cause;
        public ulong AlertCause;
        public ulong Subject;
        public ulong SubjectKey;
        public MstVec3 Position;
        public uint Rung;
        public uint PreviousRung;
        public uint Kind;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstEvent
    {
        public double Time;
        public ulong Agent;
        public ulong Key;
        public byte* State;
        public byte* File;
        public byte* Message;
        public byte* Text;
        public uint Line;
        public uint Kind;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstStimulus
    {
        public ulong Kind;
        public ulong Subject;
        public ulong Incident;
        public double Add;
        public double RaiseTo;
        public MstVec3 Position;
        public float Weight;
        public uint MakesEnemy;
        public uint IsNew;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstMemory
    {
        public ulong Enemy;
        public double EnemyTime;
        public ulong Cause;
        public ulong CauseSubject;
        public double CauseTime;
        public ulong Incident;
        public MstVec3 EnemyPosition;
        public MstVec3 CausePosition;
        public MstVec3 Home;
        public MstVec3 HomeFacing;
        public float CauseWeight;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstRecollection
    {
        public ulong Agent;
        public double Time;
        public MstVec3 Position;
        public uint HasPosition;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstTaskResult
    {
        public ulong Task;
        public ulong Name;
        public ulong Lane;
        public uint Outcome;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstStateDef
    {
        public uint Size;
        public uint InstanceSize;
        public void* User;
        public IntPtr Release;
        public IntPtr Create;
        public IntPtr Destroy;
        public IntPtr Save;
        public IntPtr Restore;
        public IntPtr Enter;
        public IntPtr Think;
        public IntPtr Suspend;
        public IntPtr Resume;
        public IntPtr Exit;
        public IntPtr OnMessage;
        public IntPtr OnTaskFinished;
        public IntPtr OnSight;
        public IntPtr OnSound;
        public IntPtr OnStimulus;
        public IntPtr OnSightLost;
        public MstNamedNumber* Tuning;
        public byte* File;
        public uint TuningCount;
        public uint Line;
        public uint ThreadSafe;
        public uint CheckAlertLevel;
        public IntPtr ChildGoesOn;
        public IntPtr ShiftOrigin;
    }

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
        public IntPtr Start;
        public IntPtr Think;
        public IntPtr Suspend;
        public IntPtr Resume;
        public IntPtr Stop;
        public MstNamedNumber* Tuning;
        public byte* File;
        public uint TuningCount;
        public uint Line;
        public uint ThreadSafe;
        public uint Padding;
        public IntPtr ShiftOrigin;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstCommandDef
    {
        public uint Size;
        public uint ThreadSafe;
        public IntPtr Run;
        public void* User;
        public IntPtr Release;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstBatch
    {
        public UIntPtr Count;
        public ulong* Agents;
        public ulong* Keys;
        public ulong* Replies;
        public ulong Name;
        public ulong Text;
        public double Number;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstBatchDef
    {
        public uint Size;
        public uint ThreadSafe;
        public IntPtr Run;
        public void* User;
        public IntPtr Release;
        public byte* File;
        public uint Line;
        public uint CheckAlertLevel;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstInputBatch
    {
        public ulong* Agents;
        public ulong* Keys;
        public ulong* Targets;
        public ulong* TargetKeys;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstInputDef
    {
        public uint Size;
        public uint ThreadSafe;
        public IntPtr Evaluate;
        public void* User;
        public IntPtr Release;
        public uint TakesTarget;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstFile
    {
        public byte* Name;
        public void* Bytes;
        public ulong ByteCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstFlowRow
    {
        public byte* Child;
        public byte* Outcome;
        public byte* Next;
        public uint Ends;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstSettingsDef
    {
        public uint Size;
        public uint Rules;
        public ulong Seed;
        public double UpdateInterval;
        public uint Up;
        public float UnitsPerMetre;
        public uint StepBudget;
        public uint MaxCommands;
        public uint MaxEvents;
        public uint MaxNeighborEntries;
        public uint BufferedQueries;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstHostDef
    {
        public uint Size;
        public uint Threads;
        public IntPtr ParallelFor;
        public IntPtr AnswerQueries;
        public void* User;
        public IntPtr Release;
        public IntPtr GiveAnswers;
        public uint PathQueries;
        public uint QueryBudget;
        public uint ReportsTransitions;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstWorldInfo
    {
        public double Time;
        public ulong Agents;
        public ulong WaitingCommands;
        public ulong WaitingQueries;
        public ulong WaitingEvents;
        public ulong TraceCount;
        public ulong WaitingTransitions;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstSpawnDef
    {
        public uint Size;
        public uint PositionStride;
        public uint FacingStride;
        public uint KeyStride;
        public MstVec3* Positions;
        public MstVec3* Facings;
        public ulong* Keys;
        public byte* Faction;
        public byte** Tags;
        public MstNamedNumber* Values;
        public MstVec3* Route;
        public uint TagCount;
        public uint ValueCount;
        public uint RouteCount;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstStateInfo
    {
        public ulong Name;
        public ulong Machine;
        public ulong Activity;
        public ulong Target;
        public uint Kind;
        public int Rung;
        public uint Entered;
        public uint SuspendedMachines;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstRelation
    {
        public ulong Other;
        public ulong Name;
        public float Number;
        public uint Stance;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstClaim
    {
        public ulong Holder;
        public ulong Target;
        public ulong Purpose;
        public ulong Owner;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstSenseScales
    {
        public float Sight;
        public float Hearing;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstAwareness
    {
        public ulong Observer;
        public ulong Target;
        public float Level;
        public uint IsSeen;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstSightReport
    {
        public byte* Text;
        public uint Obstacle;
        public float Distance;
        public float Range;
        public float Angle;
        public float Elevation;
        public float Light;
        public float Acuity;
        public float Periphery;
        public float Visibility;
        public float Clearness;
        public float Awareness;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstWaypoint
    {
        public byte* Action;
        public double Wait;
        public MstVec3 Position;
        public MstVec3 Facing;
        public uint HasWait;
        public uint HasFacing;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstArchetypeInfo
    {
        public ulong Name;
        public float SightRange;
        public float FieldOfView;
        public float NeighborRadius;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstRung
    {
        public ulong State;
        public double Threshold;
        public double Ceiling;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstTaskInfo
    {
        public ulong Task;
        public ulong Name;
        public ulong Lane;
        public ulong Owner;
        public uint Running;
        public uint OnHost;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstNodeInfo
    {
        public ulong State;
        public ulong Path;
        public ulong Name;
        public ulong Kind;
        public ulong Text;
        public ulong Decorators;
        public ulong Where;
        public int Index;
        public int Parent;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstConsideration
    {
        public byte* Name;
        public float Input;
        public float Score;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstOption
    {
        public byte* Behaviour;
        public byte* Excluded;
        public MstConsideration* Considerations;
        public ulong Target;
        public uint ConsiderationCount;
        public float Weight;
        public float Momentum;
        public float Score;
        public uint Wins;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstTraceRecord
    {
        public double Time;
        public ulong Agent;
        public ulong Key;
        public ulong Name;
        public ulong Detail;
        public ulong Cause;
        public ulong Where;
        public ulong Subject;
        public double Number;
        public MstVec3 Position;
        public uint Kind;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstLoadReport
    {
        public ulong Agents;
        public ulong StatesKept;
        public ulong StatesDropped;
        public byte* Notes;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstLintRule
    {
        public byte* Name;
        public byte* Summary;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstFinding
    {
        public MstDiagnostic Diagnostic;
        public byte* Rule;
        public byte* Where;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstFullFinding
    {
        public MstFinding Finding;
        public byte* Story;
        public byte* Scenario;
        public uint EndLine;
        public uint EndColumn;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstLintDef
    {
        public uint Size;
        public uint Strict;
        public MstFile* Context;
        public byte** Allow;
        public byte** Ignore;
        public uint ContextCount;
        public uint AllowCount;
        public uint IgnoreCount;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstRecorderDef
    {
        public uint Size;
        public uint TraceCapacity;
        public double Interval;
        public double ScoreInterval;
        public ulong MaxBytes;
        public byte* Title;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstWall
    {
        public MstVec3 From;
        public MstVec3 To;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstMonitorDef
    {
        public uint Size;
        public uint FullDetailAgents;
        public ulong MaxBytes;
        public byte* Title;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstContextInfo
    {
        public ulong Self;
        public ulong Key;
        public double Time;
        public double Dt;
        public double AlertLevel;
        public MstVec3 Up;
        public float UnitsPerMetre;
        public uint AlertIndex;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstObservation
    {
        public ulong Key;
        public double AlertLevel;
        public MstVec3 Position;
        public MstVec3 Facing;
        public uint Stance;
        public uint IsSeen;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstPath
    {
        public double Metres;
        public MstVec3 End;
        public uint IsReachable;
        public uint IsKnown;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstTaskOptions
    {
        public uint Size;
        public uint Keep;
        public double Timeout;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstSandboxDef
    {
        public uint Size;
        public uint Threads;
        public ulong Seed;
        public byte* Name;
        public MstRecorderDef* Record;
        public uint Narrate;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstSceneInfo
    {
        public byte* Name;
        public byte* Description;
        public double Seconds;
        public double TickLength;
        public float TileSize;
        public float StoreyHeight;
        public uint Floors;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstActor
    {
        public ulong Agent;
        public byte* Name;
        public UIntPtr NameLength;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstActorStatus
    {
        public uint IsSteered;
        public uint IsHidden;
        public uint HitsTaken;
        public uint Health;
        public uint AtHand;
        public uint Padding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstSandboxSummary
    {
        public double Seconds;
        public ulong Hash;
        public ulong Catches;
        public ulong Departures;
        public ulong Faults;
        public ulong Hits;
        public ulong Spottings;
        public ulong TasksFailed;
        public ulong TasksSucceeded;
        public ulong UnknownRows;
        public ulong Warnings;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct MstStoryLine
    {
        public double Time;
        public byte* Text;
        public byte* Where;
        public byte** Actors;
        public UIntPtr ActorCount;
        public uint IsProblem;
        public uint Padding;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstReleaseFn(void* user);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate int MstCreateFn(void* user, void* self);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstDestroyFn(void* user, void* self);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate int MstSaveFn(void* user, void* self, IntPtr writer);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate int MstRestoreFn(void* user, void* self, IntPtr reader);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstShiftFn(void* user, void* self, MstVec3* offset);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstStateFn(void* user, void* self, IntPtr state);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstResumeFn(void* user, void* self, IntPtr state, ulong outcome);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstMessageFn(void* user, void* self, IntPtr state, MstMessage* message);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstResultFn(void* user, void* self, IntPtr state, MstTaskResult* result);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstStimulusFn(void* user, void* self, IntPtr state, MstStimulus* stimulus);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate uint MstGoesOnFn(void* user, void* self, IntPtr state);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstTaskFn(void* user, void* self, IntPtr task);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate uint MstTaskThinkFn(void* user, void* self, IntPtr task);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstTaskStopFn(void* user, void* self, IntPtr task, uint outcome);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstCommandFn(void* user, IntPtr context, MstCommand* row);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstBatchFn(void* user, MstBatch* batch);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate int MstInputFn(void* user, MstInputBatch* batch, float* @out, UIntPtr count);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate int MstReadFn(void* user, byte* name, void** bytes, UIntPtr* size);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstJobFn(void* data, uint index);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void MstParallelForFn(void* user, uint count, IntPtr job, void* data);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate int MstAnswerFn(void* user, MstQuery* queries, float* fractions, UIntPtr count);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate int MstGiveAnswersFn(void* user, MstQuery* queries, MstAnswer* answers, UIntPtr count);

    public static unsafe class Native
    {
        const string Name = "mindstack";

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* mst_version();
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* mst_last_error();
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_set_last_error(int status, byte* message);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_last_diagnostics(MstDiagnostic* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_last_skipped(UIntPtr* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern ulong mst_symbol_of(byte* name);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_convert(byte* name, void* bytes, UIntPtr byte_count, uint format, byte* @out, UIntPtr capacity, UIntPtr* size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_curve_evaluate(byte* curve, float* xs, float* ys, UIntPtr count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern double mst_sin_degrees(double angle);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern double mst_cos_degrees(double angle);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern double mst_atan2_degrees(double y, double x);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_random_fraction(ulong* stream, double* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint mst_command_lane(MstCommand* row);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_def_init(MstStateDef* def, UIntPtr size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_task_def_init(MstTaskDef* def, UIntPtr size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_command_def_init(MstCommandDef* def, UIntPtr size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_input_def_init(MstInputDef* def, UIntPtr size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_batch_def_init(MstBatchDef* def, UIntPtr size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_batch_get_rows(MstBatch* batch, MstCommand* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_batch_get_times(MstBatch* batch, double* dt, double* time_in_state);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_batch_get_values(MstBatch* batch, byte* name, float* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_batch_set_values(MstBatch* batch, byte* name, float* numbers);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_batch_reply(MstBatch* batch, UIntPtr row, byte* message, MstPayload* payload);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_batch_fail(MstBatch* batch, byte* reason);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_writer_write(IntPtr writer, void* bytes, UIntPtr size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_writer_write_agent(IntPtr writer, ulong agent);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_writer_write_task(IntPtr writer, ulong task);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_reader_read(IntPtr reader, void* @out, UIntPtr size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_reader_read_agent(IntPtr reader, ulong* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_reader_read_task(IntPtr reader, ulong* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_reader_remaining(IntPtr reader, UIntPtr* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_create(out MstLibraryHandle @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_variant(MstLibraryHandle library, byte* overrides, out MstLibraryHandle @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_destroy(IntPtr library);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_load(MstLibraryHandle library, byte* path);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_load_memory(MstLibraryHandle library, MstFile* files, UIntPtr count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_load_from(MstLibraryHandle library, byte** names, UIntPtr count, IntPtr read, void* user);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_load_shipdata(MstLibraryHandle library, byte* path);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_load_shipdata_memory(MstLibraryHandle library, MstFile* file);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_load_kit(MstLibraryHandle library, byte* name);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_forget(MstLibraryHandle library, byte* path);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_refresh(MstLibraryHandle library, UIntPtr* changed);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_last_refreshed(byte** @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_add_state(MstLibraryHandle library, byte* name, MstStateDef* def);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_add_task(MstLibraryHandle library, byte* name, MstTaskDef* def);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_add_command(MstLibraryHandle library, byte* name, MstCommandDef* def);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_add_batched_command(MstLibraryHandle library, byte* name, MstBatchDef* def);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_add_batched_state(MstLibraryHandle library, byte* name, MstBatchDef* def);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_add_input(MstLibraryHandle library, byte* name, MstInputDef* def);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_add_flow(MstLibraryHandle library, byte* name, byte* start, MstFlowRow* rows, UIntPtr count, uint check_alert_level);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_check(MstLibraryHandle library, uint rules, MstDiagnostic* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_names(MstLibraryHandle library, byte* section, byte** @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_remove(MstLibraryHandle library, byte* section, byte* name);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_to_json(MstLibraryHandle library, byte* section, byte* name, byte* @out, UIntPtr capacity, UIntPtr* size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_settings_def_init(MstSettingsDef* def, UIntPtr size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_host_def_init(MstHostDef* def, UIntPtr size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_spawn_def_init(MstSpawnDef* def, UIntPtr size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_create(MstLibraryHandle library, MstSettingsDef* settings, MstHostDef* host, out MstWorldHandle @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_destroy(IntPtr world);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_tick(MstWorldHandle world, double dt);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_info(MstWorldHandle world, MstWorldInfo* @out, UIntPtr out_size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_time(MstWorldHandle world, double* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_settings(MstWorldHandle world, MstSettingsDef* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_warnings(MstWorldHandle world, MstDiagnostic* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_symbol(MstWorldHandle world, byte* name, ulong* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_text(MstWorldHandle world, ulong symbol, byte** @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_spawn(MstWorldHandle world, byte* archetype, MstSpawnDef* def, ulong* @out, UIntPtr count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_remove(MstWorldHandle world, ulong* agents, UIntPtr count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_archetype(MstWorldHandle world, ulong* agents, UIntPtr count, byte* archetype);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_is_alive(MstWorldHandle world, ulong agent, uint* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_agents(MstWorldHandle world, ulong* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_find(MstWorldHandle world, ulong key, ulong* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_label(MstWorldHandle world, ulong agent, byte* text);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_label(MstWorldHandle world, ulong agent, byte* @out, UIntPtr capacity, UIntPtr* size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_keys(MstWorldHandle world, ulong* agents, UIntPtr count, ulong* @out, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_positions(MstWorldHandle world, ulong* agents, UIntPtr count, MstVec3* @out, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_facings(MstWorldHandle world, ulong* agents, UIntPtr count, MstVec3* @out, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_lights(MstWorldHandle world, ulong* agents, UIntPtr count, float* @out, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_values(MstWorldHandle world, ulong* agents, UIntPtr count, byte* name, float* @out, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_have_tag(MstWorldHandle world, ulong* agents, UIntPtr count, byte* tag, uint* @out, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_factions(MstWorldHandle world, ulong* agents, UIntPtr count, ulong* @out, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_alert_levels(MstWorldHandle world, ulong* agents, UIntPtr count, double* @out, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_top_states(MstWorldHandle world, ulong* agents, UIntPtr count, MstStateInfo* @out, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_positions(MstWorldHandle world, ulong* agents, UIntPtr count, MstVec3* positions, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_facings(MstWorldHandle world, ulong* agents, UIntPtr count, MstVec3* facings, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_lights(MstWorldHandle world, ulong* agents, UIntPtr count, float* lights, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_values(MstWorldHandle world, ulong* agents, UIntPtr count, byte* name, float* values, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_tags(MstWorldHandle world, ulong* agents, UIntPtr count, byte* tag, uint present);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_factions(MstWorldHandle world, ulong* agents, UIntPtr count, byte* faction);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_alert_levels(MstWorldHandle world, ulong* agents, UIntPtr count, double* levels, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_think_interval(MstWorldHandle world, ulong* agents, UIntPtr count, double interval, float* phases, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_dormant(MstWorldHandle world, ulong* agents, UIntPtr count, uint dormant);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_shift_origin(MstWorldHandle world, MstVec3* offset);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_stance(MstWorldHandle world, byte* faction, byte* towards, uint* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_stance(MstWorldHandle world, byte* faction, byte* towards, uint stance);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_blackboard_names(MstWorldHandle world, ulong* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_world_value_names(MstWorldHandle world, ulong* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_relation_names(MstWorldHandle world, ulong* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_recall(MstWorldHandle world, ulong* agents, UIntPtr count, byte* entry, MstRecollection* @out, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_remember(MstWorldHandle world, ulong* agents, UIntPtr count, byte* entry, MstRecollection* rows, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_world_values(MstWorldHandle world, byte** names, UIntPtr count, double* @out, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_world_values(MstWorldHandle world, byte** names, UIntPtr count, double* numbers, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_relations(MstWorldHandle world, ulong* agents, UIntPtr count, ulong* others, byte* name, float* @out, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_relations(MstWorldHandle world, ulong* agents, UIntPtr count, ulong* others, byte* name, float* numbers, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_stances_towards(MstWorldHandle world, ulong* agents, UIntPtr count, ulong* others, uint* @out, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_stances_towards(MstWorldHandle world, ulong* agents, UIntPtr count, ulong* others, uint stance);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_relations_of(MstWorldHandle world, ulong agent, MstRelation* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_claims(MstWorldHandle world, ulong agent, MstClaim* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_claims_on(MstWorldHandle world, ulong target, MstClaim* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_capacity(MstWorldHandle world, ulong target, byte* purpose, uint* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_claim(MstWorldHandle world, ulong agent, ulong target, byte* purpose, uint* granted);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_release_claims(MstWorldHandle world, ulong agent, ulong target, byte* purpose);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_post(MstWorldHandle world, ulong* agents, UIntPtr count, MstMessage* messages, UIntPtr message_count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_send_priority(MstWorldHandle world, ulong* agents, UIntPtr count, MstMessage* messages, UIntPtr message_count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_control_machine(MstWorldHandle world, ulong agent, byte* command);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_fix_draws(MstWorldHandle world, uint* roll, double* fraction);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_drain_commands(MstWorldHandle world, MstCommand* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_drain_queries(MstWorldHandle world, MstQuery* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_drain_events(MstWorldHandle world, MstEvent* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_drain_transitions(MstWorldHandle world, MstTransition* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_lanes(MstWorldHandle world, ulong* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_finish_task(MstWorldHandle world, ulong task, uint outcome);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_finish_tasks(MstWorldHandle world, ulong* tasks, UIntPtr count, UIntPtr stride, uint* outcomes, UIntPtr outcome_count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_open_host_tasks(MstWorldHandle world, MstCommand* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_answer_queries(MstWorldHandle world, ulong* ids, UIntPtr id_stride, float* fractions, UIntPtr fraction_stride, UIntPtr count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_give_answers(MstWorldHandle world, ulong* ids, UIntPtr id_stride, MstAnswer* answers, UIntPtr answer_stride, UIntPtr count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_query_budget(MstWorldHandle world, uint queries);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_raise_alert_to(MstWorldHandle world, ulong agent, double level);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_add_alert(MstWorldHandle world, ulong agent, double amount, ulong source);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_enemy(MstWorldHandle world, ulong agent, ulong enemy);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_home(MstWorldHandle world, ulong agent, MstVec3* position, MstVec3* facing);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_route(MstWorldHandle world, ulong agent, MstVec3* points, UIntPtr count, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_make_sound(MstWorldHandle world, MstVec3* position, float loudness, ulong source, byte* kind, ulong incident);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_raise_stimulus(MstWorldHandle world, ulong agent, byte* kind, MstPayload* payload, float* weight);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_awareness(MstWorldHandle world, ulong* agents, UIntPtr count, ulong target, float* @out, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_awareness_of(MstWorldHandle world, ulong agent, MstAwareness* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_why_not_seen(MstWorldHandle world, ulong agent, ulong target, MstSightReport* @out, UIntPtr out_size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_sense_scales(MstWorldHandle world, ulong agent, MstSenseScales* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_sense_scales(MstWorldHandle world, ulong* agents, UIntPtr count, MstSenseScales* scales, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_set_waypoints(MstWorldHandle world, ulong agent, MstWaypoint* waypoints, UIntPtr count, UIntPtr stride, uint turns_back);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_waypoints(MstWorldHandle world, ulong agent, MstWaypoint* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_waypoint_index(MstWorldHandle world, ulong agent, int* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_archetype_info(MstWorldHandle world, ulong agent, MstArchetypeInfo* @out, UIntPtr out_size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_alert_index(MstWorldHandle world, ulong agent, uint* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_memory(MstWorldHandle world, ulong agent, MstMemory* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_stack(MstWorldHandle world, ulong agent, MstStateInfo* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_rungs(MstWorldHandle world, ulong agent, MstRung* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_inbox(MstWorldHandle world, ulong agent, MstMessage* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_tasks(MstWorldHandle world, ulong agent, MstTaskInfo* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_running_nodes(MstWorldHandle world, ulong agent, MstNodeInfo* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_nodes(MstWorldHandle world, byte* state, MstNodeInfo* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_tags(MstWorldHandle world, ulong agent, ulong* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_route(MstWorldHandle world, ulong agent, MstVec3* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_seen(MstWorldHandle world, ulong agent, ulong* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_value_names(MstWorldHandle world, ulong* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_neighbors(MstWorldHandle world, ulong agent, ulong* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_all_neighbors(MstWorldHandle world, uint* offsets, UIntPtr offset_capacity, UIntPtr* offset_count, ulong* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_neighbor_rows(MstWorldHandle world, ulong* agents, UIntPtr agent_count, uint* offsets, uint* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_agents_around(MstWorldHandle world, MstVec3* position, float radius, byte* tag, ulong* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_explain(MstWorldHandle world, ulong agent, MstOption* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_evaluate(MstWorldHandle world, ulong* agents, UIntPtr count, ulong* targets, byte* expression, double* @out, UIntPtr stride);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_why(MstWorldHandle world, ulong agent, byte* @out, UIntPtr capacity, UIntPtr* size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_start_tracing(MstWorldHandle world, UIntPtr capacity, ulong* agents, UIntPtr count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_stop_tracing(MstWorldHandle world);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_trace(MstWorldHandle world, ulong skip, MstTraceRecord* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_save(MstWorldHandle world, void* @out, UIntPtr capacity, UIntPtr* size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_save_file(MstWorldHandle world, byte* path);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_create_from_save(MstLibraryHandle library, void* bytes, UIntPtr size, MstHostDef* host, out MstWorldHandle @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_create_from_file(MstLibraryHandle library, byte* path, MstHostDef* host, out MstWorldHandle @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_load_in_place(MstWorldHandle world, void* bytes, UIntPtr size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_reload(MstWorldHandle world);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_reload_from(MstWorldHandle world, MstLibraryHandle library);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_get_load_report(MstWorldHandle world, MstLoadReport* @out, UIntPtr out_size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_snapshot_create(out MstSnapshotHandle @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_snapshot_destroy(IntPtr snapshot);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_snapshot_get_size(MstSnapshotHandle snapshot, UIntPtr* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_snapshot(MstWorldHandle world, MstSnapshotHandle into);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_restore(MstWorldHandle world, MstSnapshotHandle from);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_state_hash(MstWorldHandle world, ulong* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_first_difference(MstWorldHandle world, MstWorldHandle other, byte* @out, UIntPtr capacity, UIntPtr* size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_export_agents(MstWorldHandle world, ulong* agents, UIntPtr count, void* @out, UIntPtr capacity, UIntPtr* size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_import_agents(MstWorldHandle world, void* bytes, UIntPtr size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_world_imported_agents(MstWorldHandle world, ulong* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_lint_def_init(MstLintDef* def, UIntPtr size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_lint_rules(MstLintRule* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_lint(MstLibraryHandle library, MstFile* files, UIntPtr file_count, MstLintDef* def, MstFinding* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_library_lint_fully(MstLibraryHandle library, MstFile* files, UIntPtr file_count, MstLintDef* def, MstFullFinding* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_def_init(MstRecorderDef* def, UIntPtr size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_create(MstRecorderDef* def, out MstRecorderHandle @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_destroy(IntPtr recorder);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_set_map(MstRecorderHandle recorder, byte** rows, UIntPtr row_count, float tile_size, MstVec3* origin, float* light, UIntPtr light_count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_set_walls(MstRecorderHandle recorder, MstWall* walls, UIntPtr count, float height);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_set_label(MstRecorderHandle recorder, ulong agent, byte* text);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_add_note(MstRecorderHandle recorder, byte* text, ulong agent);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_sample(MstRecorderHandle recorder, MstWorldHandle world);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_get_lost_records(MstRecorderHandle recorder, ulong* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_save(MstRecorderHandle recorder, void* @out, UIntPtr capacity, UIntPtr* size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_recorder_save_file(MstRecorderHandle recorder, byte* path);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_def_init(MstMonitorDef* def, UIntPtr size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_create(MstMonitorDef* def, out MstMonitorHandle @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_destroy(IntPtr monitor);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_serve(MstMonitorHandle monitor, MstWorldHandle world, uint* should_tick);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_get_reloads(MstMonitorHandle monitor, ulong* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_set_map(MstMonitorHandle monitor, byte** rows, UIntPtr row_count, float tile_size, MstVec3* origin, float* light, UIntPtr light_count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_set_walls(MstMonitorHandle monitor, MstWall* walls, UIntPtr count, float height);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_add_note(MstMonitorHandle monitor, byte* text, ulong agent);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_request(MstMonitorHandle monitor, void* json, UIntPtr size, ulong* ticket);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_take_reply(MstMonitorHandle monitor, ulong ticket, byte** json);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_withdraw(MstMonitorHandle monitor, ulong ticket, uint* is_withdrawn);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_monitor_read(MstMonitorHandle monitor, ulong* cursor, void** bytes, UIntPtr* size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_get_info(IntPtr context, MstContextInfo* @out, UIntPtr out_size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_get_memory(IntPtr context, MstMemory* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_observe(IntPtr context, ulong agent, MstObservation* @out, UIntPtr out_size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_has_tag(IntPtr context, ulong agent, byte* tag, uint* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_get_value(IntPtr context, ulong agent, byte* name, float* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_set_tag(IntPtr context, byte* tag, uint present);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_set_value(IntPtr context, byte* name, float number);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_get_tuning(IntPtr context, byte* key, double* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_random(IntPtr context, double* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_text(IntPtr context, ulong symbol, byte** @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_heading(IntPtr context, double degrees, MstVec3* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_route(IntPtr context, MstVec3* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_waypoint(IntPtr context, MstWaypoint* @out, uint* found);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_pass_waypoint(IntPtr context);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_ask_path(IntPtr context, MstVec3* place);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_path_to(IntPtr context, MstVec3* place, MstPath* @out, UIntPtr out_size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_give_up(IntPtr context, MstVec3* place, double seconds);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_get_awareness(IntPtr context, ulong target, float* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_scale_senses(IntPtr context, float sight, float hearing);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_neighbors(IntPtr context, byte* tag, uint stance, ulong* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_nearest_neighbor(IntPtr context, byte* tag, uint stance, ulong* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_random_neighbor(IntPtr context, byte* tag, uint stance, ulong* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_nearest_seen(IntPtr context, ulong* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_neighbors_with(IntPtr context, byte** tags, UIntPtr tag_count, byte** without_tags, UIntPtr without_count, uint stance, ulong* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_recall(IntPtr context, byte* entry, MstRecollection* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_remember(IntPtr context, byte* entry, ulong agent, MstVec3* position);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_get_world_value(IntPtr context, byte* name, double* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_set_world_value(IntPtr context, byte* name, double number);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_add_world_value(IntPtr context, byte* name, double amount);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_get_relation(IntPtr context, ulong other, byte* name, float* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_set_relation(IntPtr context, ulong other, byte* name, float number);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_set_stance_towards(IntPtr context, ulong other, uint stance);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_claims_on(IntPtr context, ulong target, byte* purpose, uint* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_holds_claim(IntPtr context, ulong target, byte* purpose, uint* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_get_alert_threshold(IntPtr context, uint rung, double* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_set_alert_level(IntPtr context, double level);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_raise_alert_to(IntPtr context, double level);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_add_alert(IntPtr context, double amount, ulong source);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_hold_alert(IntPtr context, double seconds);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_set_enemy(IntPtr context, ulong enemy);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_set_alert_cause(IntPtr context, byte* kind, MstVec3* position, float weight);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_react(IntPtr context, MstStimulus* stimulus);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_reply(IntPtr context, ulong message);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_post(IntPtr context, ulong to, byte* message, MstPayload* payload);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_send_priority(IntPtr context, ulong to, byte* message, MstPayload* payload);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_broadcast(IntPtr context, byte* message, float range, uint audience, MstPayload* payload);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_raise_alarm(IntPtr context, float range, double share);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_make_sound(IntPtr context, float loudness, byte* kind);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_command(IntPtr context, byte* name, MstArguments* arguments);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_spawn(IntPtr context, byte* archetype, MstVec3* position);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_remove(IntPtr context, ulong agent);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_context_fail(IntPtr context, byte* reason);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_task_options_init(MstTaskOptions* options, UIntPtr size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr mst_state_base(IntPtr state);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_get_payload(IntPtr state, MstMessage* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_get_time_in_state(IntPtr state, double* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_check_alert_level(IntPtr state, uint check);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_push(IntPtr state, byte* name, MstPayload* payload);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_switch(IntPtr state, byte* name, MstPayload* payload);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_supervise(IntPtr state, byte* name, MstPayload* payload);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_end(IntPtr state, byte* outcome, MstPayload* payload);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_claim(IntPtr state, ulong target, byte* purpose, float score);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_release_claims(IntPtr state, ulong target, byte* purpose);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_push_task(IntPtr state, byte* lane, byte* name, MstArguments* arguments, MstTaskOptions* options, ulong* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_queue_task(IntPtr state, byte* lane, byte* name, MstArguments* arguments, MstTaskOptions* options, ulong* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_switch_task(IntPtr state, byte* lane, byte* name, MstArguments* arguments, MstTaskOptions* options, ulong* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_clear_tasks(IntPtr state, byte* lane);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_state_front_task(IntPtr state, byte* lane, ulong* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr mst_task_base(IntPtr task);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_task_get_id(IntPtr task, ulong* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_task_get_arguments(IntPtr task, MstArguments* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_task_get_elapsed(IntPtr task, double* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_def_init(MstSandboxDef* def, UIntPtr size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_create(MstLibraryHandle library, MstSandboxDef* def, out MstSandboxHandle @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_create_from_save(MstLibraryHandle library, void* bytes, UIntPtr size, MstSandboxDef* def, out MstSandboxHandle @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_destroy(IntPtr sandbox);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_lint(MstLibraryHandle library, MstFile* files, UIntPtr file_count, MstLintDef* def, MstFullFinding* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_get_world(MstSandboxHandle sandbox, IntPtr* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_get_scene(MstSandboxHandle sandbox, MstSceneInfo* @out, UIntPtr out_size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_tiles(MstSandboxHandle sandbox, uint floor, byte* @out, UIntPtr capacity, UIntPtr* size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_get_walking_distance(MstSandboxHandle sandbox, MstVec3* from, MstVec3* to, float* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_actors(MstSandboxHandle sandbox, MstActor* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_step(MstSandboxHandle sandbox);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_run(MstSandboxHandle sandbox, double seconds);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_commands(MstSandboxHandle sandbox, MstCommand* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_serve(MstSandboxHandle sandbox, MstMonitorHandle monitor, uint* should_step);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_steer(MstSandboxHandle sandbox, ulong agent, MstVec3* direction, uint pace);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_interact(MstSandboxHandle sandbox, ulong agent, uint* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_stop_steering(MstSandboxHandle sandbox, ulong agent);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_get_status(MstSandboxHandle sandbox, ulong agent, MstActorStatus* @out, UIntPtr out_size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_get_summary(MstSandboxHandle sandbox, MstSandboxSummary* @out, UIntPtr out_size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_state_times(MstSandboxHandle sandbox, MstNamedNumber* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_activity_times(MstSandboxHandle sandbox, MstNamedNumber* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_story(MstSandboxHandle sandbox, MstStoryLine* @out, UIntPtr capacity, UIntPtr* count);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_recording(MstSandboxHandle sandbox, void* @out, UIntPtr capacity, UIntPtr* size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_save(MstSandboxHandle sandbox, void* @out, UIntPtr capacity, UIntPtr* size);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_save_file(MstSandboxHandle sandbox, byte* path);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_snapshot_create(out MstSandboxSnapshotHandle @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_snapshot_destroy(IntPtr snapshot);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_take_snapshot(MstSandboxHandle sandbox, MstSandboxSnapshotHandle into);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_sandbox_restore(MstSandboxHandle sandbox, MstSandboxSnapshotHandle from);
    }
}
