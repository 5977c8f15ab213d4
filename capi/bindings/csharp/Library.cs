using System;
using System.Runtime.CompilerServices;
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

        /// <summary>
        /// Has one call answer for many agents at a command, whose name has its colon if it takes an argument. A reply
        /// is a priority message to that row's agent. With `threadSafe`, several threads may be in the handler at once.
        /// The handler is kept until this Library and its Worlds have ended.
        /// </summary>
        public void AddBatchedCommand(string name, BatchHandler handler, bool threadSafe = false) =>
            Batch.Register(Native.mst_library_add_batched_command, this, name, handler, threadSafe, false, null, 0);

        /// <summary>
        /// The same for a State that is called in each think. A reply is the outcome with which it ends. With
        /// `checkAlertLevel` it ends when the alert index changes, unless it is a rung. Faults cite `file` and `line`.
        /// </summary>
        public void AddBatchedState(string name, BatchHandler handler, bool threadSafe = false,
                                    bool checkAlertLevel = false, [CallerFilePath] string file = null,
                                    [CallerLineNumber] int line = 0) =>
            Batch.Register(Native.mst_library_add_batched_state, this, name, handler, threadSafe, checkAlertLevel, file,
                           line);
    }
}
