namespace Mindstack
{
    /// <summary>
    /// What States and Tasks in C# share. Each agent has an object of its own. A load, a reload and a rollback make the
    /// objects again, and only what Save wrote comes back.
    /// </summary>
    public abstract class CodeInstance
    {
        internal CodeInstance() { }

        /// <summary>
        /// Write each field that matters later. It also runs for snapshots and hashes, so change nothing.
        /// </summary>
        public virtual void Save(SaveWriter writer) { }

        /// <summary>
        /// Read what Save wrote, in the same order. If it reads past the end in a load, or throws a MindstackException
        /// with Mst.BadSave, the State starts again, and the load report says so. Bytes that it leaves unread are
        /// skipped, so that a State which has lost its last fields can still load an older save.
        /// </summary>
        public virtual void Restore(SaveReader reader) { }

        /// <summary>In World.ShiftOrigin, even while it is covered: add `offset` to each place that it keeps.</summary>
        public virtual void ShiftOrigin(MstVec3 offset) { }

        /// <summary>
        /// The object's work is over. Make it as good as new and return true, and it is used again in place of a new
        /// one, perhaps for another agent. Then changing States and rolling back make no garbage.
        /// </summary>
        public virtual bool TryReset() => false;
    }

    /// <summary>
    /// A State in C#: override the hooks that it needs, and add it with Library.AddState. Hooks are never re-entered.
    /// An exception is a fault of that agent alone, and the World's call throws it when it has finished.
    /// </summary>
    public abstract class CodeState : CodeInstance
    {
        public virtual void Enter(StateContext context) { }

        /// <summary>Each think, while it is the top State.</summary>
        public virtual void Think(StateContext context) { }

        /// <summary>It is about to be covered. Requests are refused here and in Exit.</summary>
        public virtual void Suspend(StateContext context) { }

        /// <summary>It is uncovered. `outcome` is the symbol with which the State above it ended, or 0.</summary>
        public virtual void Resume(StateContext context, ulong outcome) { }

        /// <summary>Runs once for each Enter.</summary>
        public virtual void Exit(StateContext context) { }

        public virtual void OnMessage(StateContext context, MstMessage message) { }

        public virtual void OnTaskFinished(StateContext context, MstTaskResult result) { }

        /// <summary>Each think, for each agent that is seen. By default it raises the alert and remembers.</summary>
        public virtual void OnSight(StateContext context, MstStimulus sight) => context.Agent.React(sight);

        public virtual void OnSound(StateContext context, MstStimulus sound) => context.Agent.React(sound);

        /// <summary>An alarm, or a stimulus that the game raised.</summary>
        public virtual void OnStimulus(StateContext context, MstStimulus stimulus) => context.Agent.React(stimulus);

        public virtual void OnSightLost(StateContext context, MstStimulus sight) { }

        /// <summary>
        /// Each think, while a child from Supervise runs. If it returns false or makes a request, the States above this
        /// one end, and it resumes with the outcome "preempted".
        /// </summary>
        public virtual bool ChildGoesOn(StateContext context) => true;
    }

    /// <summary>What a Task's Think returns.</summary>
    public enum TaskProgress
    {
        Running = Mst.TaskRunning,
        Succeeded = Mst.TaskSucceeded,
        Failed = Mst.TaskFailed,
    }

    /// <summary>
    /// A Task in C#, for Library.AddTask. Exceptions are as in a CodeState; one in Think fails the Task.
    /// </summary>
    public abstract class CodeTask : CodeInstance
    {
        public virtual void Start(TaskContext context) { }

        /// <summary>Each think, while it is the front of its lane.</summary>
        public abstract TaskProgress Think(TaskContext context);

        public virtual void Suspend(TaskContext context) { }

        public virtual void Resume(TaskContext context) { }

        /// <summary>Runs once for each Start. `outcome` is Mst.OutcomeSucceeded or another Outcome constant.</summary>
        public virtual void Stop(TaskContext context, int outcome) { }
    }
}
