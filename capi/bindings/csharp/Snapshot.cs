using System;
using static Mindstack.Interop;

namespace Mindstack
{
    /// <summary>
    /// Room for a World at one moment, for World.TakeSnapshot and Restore. Use one again, and it keeps its memory. It
    /// may outlive its World, and is for one thread at a time.
    /// </summary>
    public sealed unsafe class Snapshot : IDisposable
    {
        /// <summary>For calls to Native.</summary>
        public MstSnapshotHandle Handle { get; }

        public Snapshot()
        {
            MstSnapshotHandle handle;
            Check(Native.mst_snapshot_create(out handle));
            Handle = handle;
        }

        public void Dispose() => Handle.Dispose();

        /// <summary>In bytes.</summary>
        public long Size
        {
            get
            {
                UIntPtr size;
                Check(Native.mst_snapshot_get_size(Handle, &size));
                return (long)size.ToUInt64();
            }
        }
    }
}
