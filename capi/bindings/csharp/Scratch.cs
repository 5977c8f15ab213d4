using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Mindstack.Internal
{
    /// <summary>
    /// Native copies of a call's arguments, which last until Dispose and make no garbage. Each thread has a stack of
    /// them, because a call may run a callback that makes calls of its own. A null argument gives a null pointer.
    /// </summary>
    unsafe struct Scratch : IDisposable
    {
        const int BlockSize = 4096, Alignment = 8;

        sealed class Store
        {
            public readonly IntPtr Block = Marshal.AllocHGlobal(BlockSize);
            public readonly List<IntPtr> Overflow = new List<IntPtr>();
            public int Used;

            ~Store()
            {
                // As it shuts down, Mono also finalizes what is in use, and a World's States may exit after this.
                if (!Environment.HasShutdownStarted && !AppDomain.CurrentDomain.IsFinalizingForUnload())
                    Marshal.FreeHGlobal(Block);
            }
        }

        [ThreadStatic] static Store ofThisThread;

        Store store;
        int usedBefore, overflowBefore;

        public static Scratch Open()
        {
            Store store = ofThisThread ?? (ofThisThread = new Store());
            return new Scratch { store = store, usedBefore = store.Used, overflowBefore = store.Overflow.Count };
        }

        public void Dispose()
        {
            store.Used = usedBefore;
            for (int last = store.Overflow.Count - 1; last >= overflowBefore; --last)
            {
                Marshal.FreeHGlobal(store.Overflow[last]);
                store.Overflow.RemoveAt(last);
            }
        }

        public void* Room(int count, int itemSize)
        {
            int size = checked(count * itemSize + Alignment - 1) & -Alignment;
            if (size <= BlockSize - store.Used)
            {
                store.Used += size;
                return (byte*)store.Block + store.Used - size;
            }
            IntPtr memory = Marshal.AllocHGlobal(size);
            store.Overflow.Add(memory);
            return (void*)memory;
        }

        public byte* Text(string text)
        {
            if (text == null) return null;
            Calls.RequireNoNul(text);
            int size = Encoding.UTF8.GetMaxByteCount(text.Length);
            var bytes = (byte*)Room(size + 1, 1);
            fixed (char* letters = text) bytes[Encoding.UTF8.GetBytes(letters, text.Length, bytes, size)] = 0;
            return bytes;
        }

        public byte** Texts(string[] texts)
        {
            if (texts == null) return null;
            var pointers = (byte**)Room(texts.Length, sizeof(byte*));
            for (int i = 0; i < texts.Length; ++i) pointers[i] = Text(texts[i]);
            return pointers;
        }

        public MstVec3* Vector(MstVec3? vector)
        {
            if (!vector.HasValue) return null;
            var copy = (MstVec3*)Room(1, sizeof(MstVec3));
            *copy = vector.Value;
            return copy;
        }

        public MstPayload* Payload(MstPayload? payload)
        {
            if (!payload.HasValue) return null;
            var copy = (MstPayload*)Room(1, sizeof(MstPayload));
            *copy = payload.Value;
            return copy;
        }

        public MstArguments* Arguments(Arguments arguments)
        {
            var copy = (MstArguments*)Room(1, sizeof(MstArguments));
            *copy = new MstArguments
            {
                Text = Text(arguments.Text),
                Number = arguments.Number,
                Subject = arguments.Subject,
                Position = arguments.Position.GetValueOrDefault(),
                HasPosition = Calls.Flag(arguments.Position.HasValue),
            };
            return copy;
        }

        public MstNamedNumber* Numbers(Dictionary<string, double> numbers, out uint count)
        {
            count = 0;
            if (numbers == null) return null;
            int room = numbers.Count;
            var rows = (MstNamedNumber*)Room(room, sizeof(MstNamedNumber));
            foreach (KeyValuePair<string, double> pair in numbers)
                if (count < room) rows[count++] = new MstNamedNumber { Name = Text(pair.Key), Number = pair.Value };
            return rows;
        }

        public MstFile* Files(DefinitionFile[] files)
        {
            if (files == null) return null;
            var rows = (MstFile*)Room(files.Length, sizeof(MstFile));
            for (int i = 0; i < files.Length; ++i)
            {
                byte[] bytes = Calls.NotNull(files[i].Bytes, "a file's Bytes");
                void* copy = Room(bytes.Length, 1);
                Marshal.Copy(bytes, 0, (IntPtr)copy, bytes.Length);
                rows[i] = new MstFile { Name = Text(files[i].Name), Bytes = copy, ByteCount = (ulong)bytes.Length };
            }
            return rows;
        }
    }
}
