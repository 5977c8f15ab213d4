using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

// A game that compiles these files with its own can see their internal names. This namespace keeps them out of its way.
namespace Mindstack.Internal
{
    // IL2CPP knows this attribute by its name alone, so the layer needs no reference to Unity.
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) { DelegateType = delegateType; }

        public Type DelegateType { get; }
    }

    /// <summary>
    /// One call from the library into the game's code. What that code throws must not unwind through native frames, so
    /// it is kept, and Interop.Check throws it when the library has returned.
    /// </summary>
    unsafe struct Callback
    {
        const int SerialBitsPerThread = 40;

        static readonly List<object> addressed = new List<object>();
        static long threadCount;
        [ThreadStatic] static long lastSerial;
        [ThreadStatic] static long runningSerial;
        [ThreadStatic] static ExceptionDispatchInfo waiting;

        long outerSerial;
        ExceptionDispatchInfo first;

        /// <summary>No two calls have the same, and none has 0.</summary>
        public long Serial { get; private set; }

        /// <summary>A `release` for a `user` from Hold.</summary>
        public static IntPtr FreeUser { get; } = Address<MstReleaseFn>(Free);

        /// <summary>A native address that stays valid for good. IL2CPP can give one only for a static method.</summary>
        public static IntPtr Address<T>(T callback)
        {
            lock (addressed) addressed.Add(callback);
            return Marshal.GetFunctionPointerForDelegate(callback);
        }

        public static Callback Begin()
        {
            if (lastSerial == 0) lastSerial = Interlocked.Increment(ref threadCount) << SerialBitsPerThread;
            // What an earlier callback threw is set aside, or this one's own calls would throw it.
            var call = new Callback { outerSerial = runningSerial, first = Take(), Serial = ++lastSerial };
            runningSerial = call.Serial;
            return call;
        }

        public void Keep(Exception exception) => first = first ?? ExceptionDispatchInfo.Capture(exception);

        /// <summary>Keeps the exception, and reports it as a fault of the agent.</summary>
        public void Fail(IntPtr context, Exception exception)
        {
            Keep(exception);
            using (var scratch = Scratch.Open())
                _ = Native.mst_context_fail(context, scratch.Text(Describe(exception)));
        }

        public void End()
        {
            runningSerial = outerSerial;
            if (first != null) waiting = first;
        }

        /// <summary>Takes the exception that waits on this thread, if any.</summary>
        public static ExceptionDispatchInfo Take()
        {
            ExceptionDispatchInfo thrown = waiting;
            if (thrown != null) waiting = null;
            return thrown;
        }

        /// <summary>Has another thread's exception wait on this one.</summary>
        public static void Adopt(ExceptionDispatchInfo thrown) => waiting = waiting ?? thrown;

        // A ref struct could not be kept at all, but it needs a later C# than mcs compiles by default.
        public static void RequireRunning(long serial, string what)
        {
            if (serial == 0 || serial != runningSerial)
                throw new InvalidOperationException(what + " works only inside the call that it was given to");
        }

        public static string Describe(Exception exception)
        {
            string type = exception.GetType().Name;
            try { return $"{type}: {exception.Message}".Replace('\0', ' '); }
            catch (Exception) { return type; } // Message is the game's code too.
        }

        /// <summary>A pointer that stands for the object, and keeps it alive until it is given to Free.</summary>
        public static void* Hold(object target) => (void*)GCHandle.ToIntPtr(GCHandle.Alloc(target));

        public static T Held<T>(void* user) => (T)GCHandle.FromIntPtr((IntPtr)user).Target;

        [MonoPInvokeCallback(typeof(MstReleaseFn))]
        public static void Free(void* user) => GCHandle.FromIntPtr((IntPtr)user).Free();
    }
}
