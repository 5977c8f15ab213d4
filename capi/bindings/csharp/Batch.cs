using System;
using Mindstack.Internal;
using static Mindstack.Interop;

namespace Mindstack
{
    /// <summary>
    /// If it throws, its replies and values are dropped, each of its agents has a fault, and the World's call throws
    /// the exception when it has finished.
    /// </summary>
    public delegate void BatchHandler(Batch batch);

    /// <summary>
    /// Agents that are at the same batched command or in the same batched State, one in each row. Outside the call that
    /// it was given to, or on another thread, every member throws InvalidOperationException. An array must have room
    /// for Count items. No member makes garbage.
    /// </summary>
    public unsafe struct Batch
    {
        readonly MstBatch* lent;
        readonly long serial;

        internal Batch(MstBatch* lent, long serial) { this.lent = lent; this.serial = serial; }

        /// <summary>For calls to Native.</summary>
        public MstBatch* Pointer
        {
            get
            {
                Callback.RequireRunning(serial, "a Batch");
                return lent;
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
            using (var scratch = Scratch.Open())
                Check(Native.mst_batch_reply(Pointer, (UIntPtr)Checked(row), scratch.Text(message), &payload));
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
            using (var scratch = Scratch.Open())
                fixed (float* first = WithRoom(values))
                    Check(Native.mst_batch_get_values(Pointer, scratch.Text(name), first));
        }

        public void SetValues(string name, float[] values)
        {
            using (var scratch = Scratch.Open())
                fixed (float* first = WithRoom(values))
                    Check(Native.mst_batch_set_values(Pointer, scratch.Text(name), first));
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
    }
}
