using System;
using System.Runtime.InteropServices;
using System.Threading;
using static Mindstack.Interop;

namespace Mindstack
{
    /// <summary>If it throws, its replies and values are dropped, and each of its agents has a fault.</summary>
    public delegate void BatchHandler(Batch batch);

    /// <summary>
    /// Agents that are at the same batched command or in the same batched State, one in each row. Outside the call that
    /// it was given to, or on another thread, every member throws InvalidOperationException. An array must have room
    /// for Count items. A method makes no garbage unless it is given a string.
    /// </summary>
    public unsafe struct Batch
    {
        // Static, because IL2CPP can call back no other kind; in fields, so that they are never collected.
        static readonly MstBatchFn runCallback = Run;
        static readonly MstReleaseFn releaseCallback = Release;

        // A ref struct could not be kept at all, but it needs a later C# than mcs compiles by default.
        static long lastSerial;
        [ThreadStatic] static long runningSerial;

        readonly MstBatch* lent;
        readonly long serial;

        Batch(MstBatch* lent)
        {
            this.lent = lent;
            serial = Interlocked.Increment(ref lastSerial);
        }

        /// <summary>For calls to Native.</summary>
        public MstBatch* Pointer
        {
            get
            {
                if (lent != null && serial == runningSerial) return lent;
                throw new InvalidOperationException("a Batch works only inside the call that it was given to");
            }
        }

        public int Count => (int)Pointer->Count;

        /// <summary>The symbol of the command, with its colon if it has one, or of the State.</summary>
        public ulong Name => Pointer->Name;

        /// <summary>The symbol of the command's argument.</summary>
        public ulong Text => Pointer->Text;

        /// <summary>The number that the argument starts with, or 0.</summary>
        public double Number => Pointer->Number;

        public ulong Agent(int row) => Pointer->Agents[Checked(row)];

        public ulong Key(int row) => Pointer->Keys[Checked(row)];

        /// <summary>A priority message, or the outcome with which a State ends. It is from World.Symbol.</summary>
        public void Reply(int row, ulong message) => Pointer->Replies[Checked(row)] = message;

        /// <summary>The payload's Position counts only with HasPosition = 1.</summary>
        public void Reply(int row, string message, MstPayload payload = default(MstPayload))
        {
            fixed (byte* name = ToUtf8(message))
                Check(Native.mst_batch_reply(Pointer, (UIntPtr)Checked(row), name, &payload));
        }

        /// <summary>The rows that the host would have drained, with each agent's target.</summary>
        public void GetRows(MstCommand[] rows)
        {
            fixed (MstCommand* first = WithRoom(rows)) Check(Native.mst_batch_get_rows(Pointer, first));
        }

        /// <summary>Seconds since each agent's last think, and in its State. Either array may be null.</summary>
        public void GetTimes(double[] dt, double[] timeInState = null)
        {
            fixed (double* steps = dt == null ? null : WithRoom(dt))
            fixed (double* times = timeInState == null ? null : WithRoom(timeInState))
                Check(Native.mst_batch_get_times(Pointer, steps, times));
        }

        /// <summary>One of each agent's own values.</summary>
        public void GetValues(string name, float[] values)
        {
            fixed (byte* text = ToUtf8(name))
            fixed (float* first = WithRoom(values))
                Check(Native.mst_batch_get_values(Pointer, text, first));
        }

        public void SetValues(string name, float[] values)
        {
            fixed (byte* text = ToUtf8(name))
            fixed (float* first = WithRoom(values))
                Check(Native.mst_batch_set_values(Pointer, text, first));
        }

        int Checked(int row)
        {
            if (row >= 0 && row < Count) return row;
            throw new ArgumentOutOfRangeException(nameof(row), $"it is {row}, but the batch has {Count} rows");
        }

        T[] WithRoom<T>(T[] column)
        {
            if (column == null) throw new ArgumentNullException(nameof(column));
            if (column.Length >= Count) return column;
            throw new ArgumentException($"the batch has {Count} rows, but the array has room for {column.Length}");
        }

        internal delegate int Adder(MstLibraryHandle library, byte* name, MstBatchDef* def);

        internal static void Register(Adder add, Library library, string name, BatchHandler handler, bool threadSafe,
                                      bool checkAlertLevel, string file, int line)
        {
            if (handler == null) throw new ArgumentNullException(nameof(handler));
            MstBatchDef def;
            Check(Native.mst_batch_def_init(&def, (UIntPtr)sizeof(MstBatchDef)));
            fixed (byte* text = ToUtf8(name), path = ToUtf8(file))
            {
                def.ThreadSafe = threadSafe ? 1u : 0u;
                def.CheckAlertLevel = checkAlertLevel ? 1u : 0u;
                def.File = path;
                def.Line = (uint)line;
                def.Run = Marshal.GetFunctionPointerForDelegate(runCallback);
                def.Release = Marshal.GetFunctionPointerForDelegate(releaseCallback);
                def.User = (void*)GCHandle.ToIntPtr(GCHandle.Alloc(handler));
                try { Check(add(library.Handle, text, &def)); }
                catch { Release(def.User); throw; }
            }
        }

        [MonoPInvokeCallback(typeof(MstBatchFn))]
        static void Run(void* user, MstBatch* lent)
        {
            var batch = new Batch(lent);
            long outer = runningSerial; // A handler may tick another World.
            runningSerial = batch.serial;
            try { ((BatchHandler)GCHandle.FromIntPtr((IntPtr)user).Target)(batch); }
            catch (Exception exception) // It must not unwind through native frames.
            {
                fixed (byte* reason = ToUtf8(Describe(exception))) Native.mst_batch_fail(lent, reason);
            }
            runningSerial = outer;
        }

        static string Describe(Exception exception)
        {
            string type = exception.GetType().Name;
            try { return $"{type}: {exception.Message}".Replace('\0', ' '); }
            catch (Exception) { return type; } // Message is the user's code too.
        }

        [MonoPInvokeCallback(typeof(MstReleaseFn))]
        static void Release(void* user) => GCHandle.FromIntPtr((IntPtr)user).Free();
    }
}
