using System;
using Mindstack.Internal;
using static Mindstack.Internal.Calls;
using static Mindstack.Interop;

namespace Mindstack
{
    /// <summary>
    /// What only a State can do: switch States, claim, and hand out Tasks. A request to switch takes effect when the
    /// hook returns. The first wins; a later or a forbidden one returns false, and an event says why. It lasts as long
    /// as an AgentContext.
    /// </summary>
    public unsafe struct StateContext
    {
        readonly IntPtr lent;
        readonly long serial;

        internal StateContext(IntPtr lent, long serial) { this.lent = lent; this.serial = serial; }

        /// <summary>For calls to Native.</summary>
        public IntPtr Pointer
        {
            get
            {
                Callback.RequireRunning(serial, "a context");
                return lent;
            }
        }

        /// <summary>All that the agent can read and do besides.</summary>
        public AgentContext Agent => new AgentContext(Native.mst_state_base(Pointer), serial);

        /// <summary>
        /// What the State was entered with: the payload given, or else the message that was being handled.
        /// </summary>
        public MstMessage EnteredWith
        {
            get
            {
                MstMessage message;
                Done(Native.mst_state_get_payload(Pointer, &message));
                return message;
            }
        }

        /// <summary>Seconds since it was entered.</summary>
        public double TimeInState
        {
            get
            {
                double seconds;
                Done(Native.mst_state_get_time_in_state(Pointer, &seconds));
                return seconds;
            }
        }

        /// <summary>Whether this State, if it is not a rung, ends when the alert index changes.</summary>
        public void CheckAlertLevel(bool check) => Done(Native.mst_state_check_alert_level(Pointer, Flag(check)));

        public bool PushState(string name, MstPayload? payload = null)
        {
            using (var scratch = Scratch.Open())
                return Done(Native.mst_state_push(Pointer, scratch.Text(name), scratch.Payload(payload)));
        }

        public bool SwitchState(string name, MstPayload? payload = null)
        {
            using (var scratch = Scratch.Open())
                return Done(Native.mst_state_switch(Pointer, scratch.Text(name), scratch.Payload(payload)));
        }

        /// <summary>
        /// Pushes a child, about which ChildGoesOn is asked in each think. This State's tasks go on under it.
        /// </summary>
        public bool Supervise(string name, MstPayload? payload = null)
        {
            using (var scratch = Scratch.Open())
                return Done(Native.mst_state_supervise(Pointer, scratch.Text(name), scratch.Payload(payload)));
        }

        /// <summary>The payload goes to the State that a Flow runs next.</summary>
        public bool EndState(string outcome = null, MstPayload? payload = null)
        {
            using (var scratch = Scratch.Open())
                return Done(Native.mst_state_end(Pointer, scratch.Text(outcome), scratch.Payload(payload)));
        }

        /// <summary>
        /// Asks for a claim, which the end of the tick grants to the highest scores. The answer is the message CLAIMED
        /// or CLAIM_REFUSED. The claim ends with the State.
        /// </summary>
        public void Claim(ulong target, string purpose, float score = 0)
        {
            using (var scratch = Scratch.Open())
                Done(Native.mst_state_claim(Pointer, target, scratch.Text(purpose), score));
        }

        /// <summary>Gives up this State's claims. A target of 0 and a null purpose stand for all.</summary>
        public void ReleaseClaims(ulong target = 0, string purpose = null)
        {
            using (var scratch = Scratch.Open())
                Done(Native.mst_state_release_claims(Pointer, target, scratch.Text(purpose)));
        }

        /// <summary>
        /// Covers the lane's front task, and returns the new one's id, or 0 if it is refused. `name` is a CodeTask's,
        /// or else a host task's. `timeout` is in seconds at the front, or 0 for none. With `keep`, it goes on while
        /// its State is covered.
        /// </summary>
        public ulong PushTask(string lane, string name, Arguments arguments = default(Arguments), double timeout = 0,
                              bool keep = false)
        {
            MstTaskOptions options = OptionsOf(timeout, keep);
            ulong task = 0;
            using (var scratch = Scratch.Open())
                Done(Native.mst_state_push_task(Pointer, scratch.Text(lane), scratch.Text(name),
                                                scratch.Arguments(arguments), &options, &task));
            return task;
        }

        /// <summary>As PushTask, but it waits behind the lane's last task.</summary>
        public ulong QueueTask(string lane, string name, Arguments arguments = default(Arguments), double timeout = 0,
                               bool keep = false)
        {
            MstTaskOptions options = OptionsOf(timeout, keep);
            ulong task = 0;
            using (var scratch = Scratch.Open())
                Done(Native.mst_state_queue_task(Pointer, scratch.Text(lane), scratch.Text(name),
                                                 scratch.Arguments(arguments), &options, &task));
            return task;
        }

        /// <summary>As PushTask, but it cancels the lane's front task.</summary>
        public ulong SwitchTask(string lane, string name, Arguments arguments = default(Arguments), double timeout = 0,
                                bool keep = false)
        {
            MstTaskOptions options = OptionsOf(timeout, keep);
            ulong task = 0;
            using (var scratch = Scratch.Open())
                Done(Native.mst_state_switch_task(Pointer, scratch.Text(lane), scratch.Text(name),
                                                  scratch.Arguments(arguments), &options, &task));
            return task;
        }

        public void ClearTasks(string lane)
        {
            using (var scratch = Scratch.Open()) Done(Native.mst_state_clear_tasks(Pointer, scratch.Text(lane)));
        }

        /// <summary>The symbol of the lane's front task, or 0.</summary>
        public ulong FrontTask(string lane)
        {
            ulong name;
            using (var scratch = Scratch.Open()) Done(Native.mst_state_front_task(Pointer, scratch.Text(lane), &name));
            return name;
        }

        static MstTaskOptions OptionsOf(double timeout, bool keep)
        {
            MstTaskOptions options;
            Check(Native.mst_task_options_init(&options, (UIntPtr)sizeof(MstTaskOptions)));
            options.Timeout = timeout;
            options.Keep = Flag(keep);
            return options;
        }
    }
}
