using System;
using System.Text;
using Mindstack.Internal;
using static Mindstack.Interop;

namespace Mindstack
{
    /// <summary>
    /// Reads what a SaveWriter wrote. Reading past the end throws, with Mst.BadSave. Outside the call to Restore that
    /// it was given to, every member throws InvalidOperationException.
    /// </summary>
    public unsafe struct SaveReader
    {
        readonly IntPtr lent;
        readonly long serial;

        internal SaveReader(IntPtr lent, long serial) { this.lent = lent; this.serial = serial; }

        /// <summary>Bytes not yet read. A State that has gained a field can tell an older record by this.</summary>
        public int Remaining
        {
            get
            {
                UIntPtr size;
                Check(Native.mst_reader_remaining(Pointer, &size));
                return (int)size;
            }
        }

        public bool ReadBool()
        {
            byte value;
            Read(&value, 1);
            return value != 0;
        }

        public int ReadInt()
        {
            int value;
            Read(&value, sizeof(int));
            return value;
        }

        public long ReadLong()
        {
            long value;
            Read(&value, sizeof(long));
            return value;
        }

        public float ReadFloat()
        {
            float value;
            Read(&value, sizeof(float));
            return value;
        }

        public double ReadDouble()
        {
            double value;
            Read(&value, sizeof(double));
            return value;
        }

        public MstVec3 ReadVec3()
        {
            MstVec3 value;
            Read(&value, sizeof(MstVec3));
            return value;
        }

        public ulong ReadSymbol() => unchecked((ulong)ReadLong());

        public ulong ReadAgent()
        {
            ulong agent;
            Check(Native.mst_reader_read_agent(Pointer, &agent));
            return agent;
        }

        public ulong ReadTask()
        {
            ulong task;
            Check(Native.mst_reader_read_task(Pointer, &task));
            return task;
        }

        public byte[] ReadBytes()
        {
            int size = ReadInt();
            if (size < 0 || size > Remaining)
                throw new MindstackException(Mst.BadSave, $"the record has no room for {size} bytes");
            var bytes = new byte[size];
            fixed (byte* first = bytes) Read(first, size);
            return bytes;
        }

        public string ReadString() => Encoding.UTF8.GetString(ReadBytes());

        IntPtr Pointer
        {
            get
            {
                Callback.RequireRunning(serial, "a SaveReader");
                return lent;
            }
        }

        void Read(void* bytes, int size) => Check(Native.mst_reader_read(Pointer, bytes, (UIntPtr)size));
    }
}
