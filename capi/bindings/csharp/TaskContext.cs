using System;
using Mindstack.Internal;
using static Mindstack.Interop;

namespace Mindstack
{
    /// <summary>What a Task knows of itself and of its arguments. It lasts as long as an AgentContext.</summary>
    public unsafe struct TaskContext
    {
        readonly IntPtr lent;
        readonly long serial;

        internal TaskContext(IntPtr lent, long serial) { this.lent = lent; this.serial = serial; }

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
        public AgentContext Agent => new AgentContext(Native.mst_task_base(Pointer), serial);

        public ulong Id
        {
            get
            {
                ulong task;
                Check(Native.mst_task_get_id(Pointer, &task));
                return task;
            }
        }

        /// <summary>Seconds that it has been at the front of its lane.</summary>
        public double Elapsed
        {
            get
            {
                double seconds;
                Check(Native.mst_task_get_elapsed(Pointer, &seconds));
                return seconds;
            }
        }

        /// <summary>The symbol of its text, or 0. Agent.Text gives the string.</summary>
        public ulong Text => Native.mst_symbol_of(Given.Text);

        public double Number => Given.Number;

        public ulong Subject => Given.Subject;

        public MstVec3? Position => Given.HasPosition != 0 ? Given.Position : (MstVec3?)null;

        MstArguments Given
        {
            get
            {
                MstArguments arguments;
                Check(Native.mst_task_get_arguments(Pointer, &arguments));
                return arguments;
            }
        }
    }
}
