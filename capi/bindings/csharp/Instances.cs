using System;
using System.Collections.Generic;

namespace Mindstack.Internal
{
    /// <summary>
    /// Makes, saves and ends the objects of one State or Task. Native memory holds only a handle to each.
    /// </summary>
    sealed unsafe class Instances
    {
        public static readonly IntPtr Create = Callback.Address<MstCreateFn>(OnCreate);
        public static readonly IntPtr Destroy = Callback.Address<MstDestroyFn>(OnDestroy);
        public static readonly IntPtr Save = Callback.Address<MstSaveFn>(OnSave);
        public static readonly IntPtr Restore = Callback.Address<MstRestoreFn>(OnRestore);
        public static readonly IntPtr ShiftOrigin = Callback.Address<MstShiftFn>(OnShiftOrigin);
        public static readonly IntPtr Release = Callback.Address<MstReleaseFn>(OnRelease);

        readonly Func<CodeInstance> make;
        readonly Stack<IntPtr> spare = new Stack<IntPtr>();

        public Instances(Func<CodeInstance> make) { this.make = make; }

        public static T At<T>(void* self) => Callback.Held<T>(*(void**)self);

        void* Take()
        {
            lock (spare)
                if (spare.Count > 0) return (void*)spare.Pop();
            CodeInstance made = make();
            if (made == null) throw new InvalidOperationException("the function that makes a State or Task gave null");
            return Callback.Hold(made);
        }

        [MonoPInvokeCallback(typeof(MstCreateFn))]
        static int OnCreate(void* user, void* self)
        {
            var call = Callback.Begin();
            try
            {
                *(void**)self = Callback.Held<Instances>(user).Take();
                return Mst.Ok;
            }
            catch (Exception exception)
            {
                call.Keep(exception);
                return Mst.Failed;
            }
            finally { call.End(); }
        }

        [MonoPInvokeCallback(typeof(MstDestroyFn))]
        static void OnDestroy(void* user, void* self)
        {
            var call = Callback.Begin();
            try
            {
                Stack<IntPtr> spare = Callback.Held<Instances>(user).spare;
                if (At<CodeInstance>(self).TryReset())
                {
                    lock (spare) spare.Push(*(IntPtr*)self);
                    return;
                }
            }
            catch (Exception exception) { call.Keep(exception); }
            finally { call.End(); }
            Callback.Free(*(void**)self);
        }

        [MonoPInvokeCallback(typeof(MstSaveFn))]
        static int OnSave(void* user, void* self, IntPtr writer)
        {
            var call = Callback.Begin();
            try
            {
                At<CodeInstance>(self).Save(new SaveWriter(writer, call.Serial));
                return Mst.Ok;
            }
            catch (Exception exception)
            {
                call.Keep(exception);
                return Mst.Failed;
            }
            finally { call.End(); }
        }

        [MonoPInvokeCallback(typeof(MstRestoreFn))]
        static int OnRestore(void* user, void* self, IntPtr reader)
        {
            var call = Callback.Begin();
            try
            {
                At<CodeInstance>(self).Restore(new SaveReader(reader, call.Serial));
                return Mst.Ok;
            }
            catch (Exception exception)
            {
                // A record that no longer fits its State is the load's to report, and must not cost a player the save.
                if ((exception as MindstackException)?.Status != Mst.BadSave) call.Keep(exception);
                return Mst.BadSave;
            }
            finally { call.End(); }
        }

        [MonoPInvokeCallback(typeof(MstShiftFn))]
        static void OnShiftOrigin(void* user, void* self, MstVec3* offset)
        {
            var call = Callback.Begin();
            try { At<CodeInstance>(self).ShiftOrigin(*offset); }
            catch (Exception exception) { call.Keep(exception); }
            finally { call.End(); }
        }

        [MonoPInvokeCallback(typeof(MstReleaseFn))]
        static void OnRelease(void* user)
        {
            foreach (IntPtr each in Callback.Held<Instances>(user).spare) Callback.Free((void*)each);
            Callback.Free(user);
        }
    }
}
