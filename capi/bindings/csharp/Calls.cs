using System;
using System.Text;

namespace Mindstack.Internal
{
    /// <summary>A native call that gives text or bytes, with all but its buffer filled in.</summary>
    unsafe delegate int ByteSource(byte* first, UIntPtr capacity, UIntPtr* size);

    /// <summary>The C API's conventions for counts, lists and statuses.</summary>
    static unsafe class Calls
    {
        public static UIntPtr One => (UIntPtr)1;

        /// <summary>The stride of rows that lie side by side.</summary>
        public static UIntPtr Packed => UIntPtr.Zero;

        public static uint Flag(bool value) => value ? 1u : 0u;

        public static T NotNull<T>(T argument, string name) where T : class
        {
            if (argument == null) throw new ArgumentNullException(name);
            return argument;
        }

        public static uint NotNegative(int number, string name)
        {
            if (number < 0) throw new ArgumentOutOfRangeException(name, "it may not be negative");
            return (uint)number;
        }

        public static void RequireNoNul(string text)
        {
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("a name or path may not hold a NUL");
        }

        /// <summary>The length of an array that may be null.</summary>
        public static UIntPtr Length(Array items) => (UIntPtr)(items?.Length ?? 0);

        /// <summary>The count of a bulk call, once it is known that no array is too short for it.</summary>
        public static UIntPtr Rows(Array column, int count)
        {
            if (count < 0 || count > NotNull(column, nameof(column)).Length)
                throw new ArgumentOutOfRangeException(nameof(count), "it must be from 0 to the length of each array");
            return (UIntPtr)count;
        }

        public static UIntPtr Rows(Array agents, Array column, int count)
        {
            Rows(NotNull(agents, nameof(agents)), count);
            return Rows(column, count);
        }

        public static UIntPtr Rows(Array agents, Array others, Array column, int count)
        {
            Rows(NotNull(others, nameof(others)), count);
            return Rows(agents, column, count);
        }

        /// <summary>
        /// Whether a list was written. If not, `items` now has room for it, and the call is to be repeated. Read a
        /// game's `ref` array once for each call: another thread could replace it between pinning and measuring.
        /// </summary>
        public static bool Fits<T>(int status, UIntPtr* count, ref T[] items)
        {
            if (status != Mst.ShortBuffer) Interop.Check(status);
            items = items ?? Array.Empty<T>();
            int needed = checked((int)count->ToUInt64());
            if (needed <= items.Length) return Interop.Check(status);
            items = new T[Math.Max(needed, 2 * items.Length)];
            return false;
        }

        public static byte[] ReadBytes(ByteSource source)
        {
            byte[] bytes = null;
            UIntPtr size;
            while (true)
                fixed (byte* first = bytes)
                    if (Fits(source(first, Length(bytes), &size), &size, ref bytes)) return Trimmed(bytes, (int)size);
        }

        public static string ReadText(ByteSource source)
        {
            byte[] bytes = ReadBytes(source);
            return Encoding.UTF8.GetString(bytes, 0, bytes.Length - 1);
        }

        public static T[] Trimmed<T>(T[] items, int count)
        {
            Array.Resize(ref items, count);
            return items;
        }

        public static TResult[] Converted<T, TResult>(T[] items, UIntPtr count, Converter<T, TResult> convert) =>
            Array.ConvertAll(Trimmed(items, (int)count), convert);

        /// <summary>
        /// For a context's call. A removed agent and a refused request are everyday things, and give false.
        /// </summary>
        public static bool Done(int status)
        {
            bool isDeclined = status == Mst.StaleAgent || status == Mst.Refused;
            return Interop.Check(isDeclined ? Mst.Ok : status) && !isDeclined;
        }
    }
}
