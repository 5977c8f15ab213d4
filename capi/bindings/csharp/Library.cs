using System;
using static Mindstack.Interop;

namespace Mindstack
{
    /// <summary>Named definitions, at first the stock ones. Any thread may use it.</summary>
    public sealed unsafe class Library : IDisposable
    {
        /// <summary>For calls to Native.</summary>
        public MstLibraryHandle Handle { get; }

        public Library()
        {
            MstLibraryHandle handle;
            Check(Native.mst_library_create(out handle));
            Handle = handle;
        }

        /// <summary>Its Worlds go on without it.</summary>
        public void Dispose() => Handle.Dispose();

        /// <summary>A file, or every .plist, .json and .xml file in a folder and below it.</summary>
        public void Load(string path)
        {
            fixed (byte* text = ToUtf8(path)) Check(Native.mst_library_load(Handle, text));
        }

        /// <summary>A file in memory, such as a TextAsset's bytes. The last part of its name names a machine.</summary>
        public void Load(string name, byte[] bytes)
        {
            fixed (byte* text = ToUtf8(name), content = bytes)
            {
                var file = new MstFile { Name = text, Bytes = content, ByteCount = (ulong)bytes.Length };
                Check(Native.mst_library_load_memory(Handle, &file, (UIntPtr)1));
            }
        }
    }
}
