using System;

namespace Mindstack.Internal
{
    /// <summary>The table of functions through which the library runs every CodeState.</summary>
    static unsafe class StateHooks
    {
        enum Hook
        {
            Enter, Think, Suspend, Resume, Exit, OnMessage, OnTaskFinished,
            OnSight, OnSound, OnStimulus, OnSightLost, ChildGoesOn,
        }

        /// <summary>Its User is to be a handle to an Instances.</summary>
        public static readonly MstStateDef Table = MakeTable();

        static MstStateDef MakeTable()
        {
            MstStateDef def;
            Interop.Check(Native.mst_state_def_init(&def, (UIntPtr)sizeof(MstStateDef)));
            def.InstanceSize = (uint)sizeof(void*);
            def.Release = Instances.Release;
            def.Create = Instances.Create;
            def.Destroy = Instances.Destroy;
            def.Save = Instances.Save;
            def.Restore = Instances.Restore;
            def.ShiftOrigin = Instances.ShiftOrigin;
            def.Enter = Callback.Address<MstStateFn>(Enter);
            def.Think = Callback.Address<MstStateFn>(Think);
            def.Suspend = Callback.Address<MstStateFn>(Suspend);
            def.Resume = Callback.Address<MstResumeFn>(Resume);
            def.Exit = Callback.Address<MstStateFn>(Exit);
            def.OnMessage = Callback.Address<MstMessageFn>(OnMessage);
            def.OnTaskFinished = Callback.Address<MstResultFn>(OnTaskFinished);
            def.OnSight = Callback.Address<MstStimulusFn>(OnSight);
            def.OnSound = Callback.Address<MstStimulusFn>(OnSound);
            def.OnStimulus = Callback.Address<MstStimulusFn>(OnStimulus);
            def.OnSightLost = Callback.Address<MstStimulusFn>(OnSightLost);
            def.ChildGoesOn = Callback.Address<MstGoesOnFn>(ChildGoesOn);
            return def;
        }

        // Only ChildGoesOn has a result. If it throws, the child goes on.
        static bool Run(Hook hook, void* self, IntPtr lent, void* argument = null)
        {
            var call = Callback.Begin();
            try
            {
                var state = Instances.At<CodeState>(self);
                var context = new StateContext(lent, call.Serial);
                switch (hook)
                {
                    case Hook.Enter: state.Enter(context); break;
                    case Hook.Think: state.Think(context); break;
                    case Hook.Suspend: state.Suspend(context); break;
                    case Hook.Resume: state.Resume(context, *(ulong*)argument); break;
                    case Hook.Exit: state.Exit(context); break;
                    case Hook.OnMessage: state.OnMessage(context, *(MstMessage*)argument); break;
                    case Hook.OnTaskFinished: state.OnTaskFinished(context, *(MstTaskResult*)argument); break;
                    case Hook.OnSight: state.OnSight(context, *(MstStimulus*)argument); break;
                    case Hook.OnSound: state.OnSound(context, *(MstStimulus*)argument); break;
                    case Hook.OnStimulus: state.OnStimulus(context, *(MstStimulus*)argument); break;
                    case Hook.OnSightLost: state.OnSightLost(context, *(MstStimulus*)argument); break;
                    case Hook.ChildGoesOn: return state.ChildGoesOn(context);
                }
            }
            catch (Exception exception) { call.Fail(Native.mst_state_base(lent), exception); }
            finally { call.End(); }
            return true;
        }

        [MonoPInvokeCallback(typeof(MstStateFn))]
        static void Enter(void* user, void* self, IntPtr state) => Run(Hook.Enter, self, state);

        [MonoPInvokeCallback(typeof(MstStateFn))]
        static void Think(void* user, void* self, IntPtr state) => Run(Hook.Think, self, state);

        [MonoPInvokeCallback(typeof(MstStateFn))]
        static void Suspend(void* user, void* self, IntPtr state) => Run(Hook.Suspend, self, state);

        [MonoPInvokeCallback(typeof(MstResumeFn))]
        static void Resume(void* user, void* self, IntPtr state, ulong outcome) =>
            Run(Hook.Resume, self, state, &outcome);

        [MonoPInvokeCallback(typeof(MstStateFn))]
        static void Exit(void* user, void* self, IntPtr state) => Run(Hook.Exit, self, state);

        [MonoPInvokeCallback(typeof(MstMessageFn))]
        static void OnMessage(void* user, void* self, IntPtr state, MstMessage* message) =>
            Run(Hook.OnMessage, self, state, message);

        [MonoPInvokeCallback(typeof(MstResultFn))]
        static void OnTaskFinished(void* user, void* self, IntPtr state, MstTaskResult* result) =>
            Run(Hook.OnTaskFinished, self, state, result);

        [MonoPInvokeCallback(typeof(MstStimulusFn))]
        static void OnSight(void* user, void* self, IntPtr state, MstStimulus* sight) =>
            Run(Hook.OnSight, self, state, sight);

        [MonoPInvokeCallback(typeof(MstStimulusFn))]
        static void OnSound(void* user, void* self, IntPtr state, MstStimulus* sound) =>
            Run(Hook.OnSound, self, state, sound);

        [MonoPInvokeCallback(typeof(MstStimulusFn))]
        static void OnStimulus(void* user, void* self, IntPtr state, MstStimulus* stimulus) =>
            Run(Hook.OnStimulus, self, state, stimulus);

        [MonoPInvokeCallback(typeof(MstStimulusFn))]
        static void OnSightLost(void* user, void* self, IntPtr state, MstStimulus* sight) =>
            Run(Hook.OnSightLost, self, state, sight);

        [MonoPInvokeCallback(typeof(MstGoesOnFn))]
        static uint ChildGoesOn(void* user, void* self, IntPtr state) => Calls.Flag(Run(Hook.ChildGoesOn, self, state));
    }
}
