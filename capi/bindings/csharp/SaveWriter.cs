using System;
using System.Text;
using Mindstack.Internal;
using static Mindstack.Internal.Calls;
using static Mindstack.Interop;

namespace Mindstack
{
    /// <summary>
    /// The record of one State or Task, which reads the same on every platform. Outside the call to Save that it was
    /// given to, every member throws InvalidOperationException.
    /// </summary>
    public unsafe struct SaveWriter
    {
        readonly IntPtr lent;
        readonly long serial;

        internal SaveWriter(IntPtr lent, long serial) { this.lent = lent; this.serial = serial; }

        public void WriteBool(bool value) => Write(&value, 1);
        public void WriteInt(int value) => Write(&value, sizeof(int));
        public void WriteLong(long value) => Write(&value, sizeof(long));
        public void WriteFloat(float value) => Write(&value, sizeof(float));
        public void WriteDouble(double value) => Write(&value, sizeof(double));
        public void WriteVec3(MstVec3 value) => Write(&value, sizeof(MstVec3));
        public void WriteSymbol(ulong symbol) => Write(&symbol, sizeof(ulong));

        /// <summary>An id that is written in this way also survives an export and import.</summary>
        public void WriteAgent(ulong agent) => Check(Native.mst_writer_write_agent(Pointer, agent));

        /// <summary>An id that is written in this way also survives an export and import.</summary>
        public void WriteTask(ulong task) => Check(Native.mst_writer_write_task(Pointer, task));

        /// <summary>With their count. They may not be null.</summary>
        public void WriteBytes(byte[] bytes)
        {
            WriteInt(NotNull(bytes, nameof(bytes)).Length);
            fixed (byte* first = bytes) Write(first, bytes.Length);
        }

        /// <summary>It may not be null. It makes garbage, which a symbol does not.</summary>
        public void WriteString(string text) => WriteBytes(Encoding.UTF8.GetBytes(text));

        IntPtr Pointer
        {
            get
            {
                Callback.RequireRunning(serial, "a SaveWriter");
                return lent;
            }
        }

        void Write(void* bytes, int size) => Check(Native.mst_writer_write(Pointer, bytes, (UIntPtr)size));
    }
}
