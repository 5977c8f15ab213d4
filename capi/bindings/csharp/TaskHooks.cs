using System;

namespace Mindstack.Internal
{
    /// <summary>The table of functions through which the library runs every CodeTask.</summary>
    static unsafe class TaskHooks
    {
        enum Hook { Start, Think, Suspend, Resume, Stop }

        /// <summary>Its User is to be a handle to an Instances.</summary>
        public static readonly MstTaskDef Table = MakeTable();

        static MstTaskDef MakeTable()
        {
            MstTaskDef def;
            Interop.Check(Native.mst_task_def_init(&def, (UIntPtr)sizeof(MstTaskDef)));
            def.InstanceSize = (uint)sizeof(void*);
            def.Release = Instances.Release;
            def.Create = Instances.Create;
            def.Destroy = Instances.Destroy;
            def.Save = Instances.Save;
            def.Restore = Instances.Restore;
            def.ShiftOrigin = Instances.ShiftOrigin;
            def.Think = Callback.Address<MstTaskThinkFn>(Think);
            def.Start = Callback.Address<MstTaskFn>(Start);
            def.Suspend = Callback.Address<MstTaskFn>(Suspend);
            def.Resume = Callback.Address<MstTaskFn>(Resume);
            def.Stop = Callback.Address<MstTaskStopFn>(Stop);
            return def;
        }

        // Only Think has a result. If it throws, the Task has failed.
        static TaskProgress Run(Hook hook, void* self, IntPtr lent, int outcome = 0)
        {
            var call = Callback.Begin();
            try
            {
                var task = Instances.At<CodeTask>(self);
                var context = new TaskContext(lent, call.Serial);
                switch (hook)
                {
                    case Hook.Start: task.Start(context); break;
                    case Hook.Think: return task.Think(context);
                    case Hook.Suspend: task.Suspend(context); break;
                    case Hook.Resume: task.Resume(context); break;
                    case Hook.Stop: task.Stop(context, outcome); break;
                }
            }
            catch (Exception exception) { call.Fail(Native.mst_task_base(lent), exception); }
            finally { call.End(); }
            return TaskProgress.Failed;
        }

        [MonoPInvokeCallback(typeof(MstTaskThinkFn))]
        static uint Think(void* user, void* self, IntPtr task) => (uint)Run(Hook.Think, self, task);

        [MonoPInvokeCallback(typeof(MstTaskFn))]
        static void Start(void* user, void* self, IntPtr task) => Run(Hook.Start, self, task);

        [MonoPInvokeCallback(typeof(MstTaskFn))]
        static void Suspend(void* user, void* self, IntPtr task) => Run(Hook.Suspend, self, task);

        [MonoPInvokeCallback(typeof(MstTaskFn))]
        static void Resume(void* user, void* self, IntPtr task) => Run(Hook.Resume, self, task);

        [MonoPInvokeCallback(typeof(MstTaskStopFn))]
        static void Stop(void* user, void* self, IntPtr task, uint outcome) =>
            Run(Hook.Stop, self, task, (int)outcome);
    }
}
