using System;
using System.Text;

namespace Mindstack
{
    /// <summary>A call failed, and changed nothing.</summary>
    public sealed class MindstackException : Exception
    {
        /// <summary>One of the statuses in Mst, such as Mst.BadDefinition.</summary>
        public int Status { get; }

        public MindstackException(int status, string message) : base(message) { Status = status; }
    }

    public partial struct MstVec3
    {
        public MstVec3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }

    public partial struct MstWall
    {
        public MstWall(MstVec3 from, MstVec3 to) { From = from; To = to; }
    }

    /// <summary>What code that calls Native itself needs.</summary>
    public static unsafe class Interop
    {
        /// <summary>Throws for a failure. It is false if a bulk call skipped the rows of removed agents.</summary>
        public static bool Check(int status)
        {
            if (status == Mst.Ok || status == Mst.RowsSkipped) return status == Mst.Ok;
            throw new MindstackException(status, FromUtf8(Native.mst_last_error()));
        }

        /// <summary>The number that stands for a name in rows. It allocates, so keep the result.</summary>
        public static ulong Symbol(string name)
        {
            fixed (byte* text = ToUtf8(name)) return Native.mst_symbol_of(text);
        }

        /// <summary>With a closing NUL; null stays null.</summary>
        public static byte[] ToUtf8(string text)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("a name or path may not hold a NUL");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        public static string FromUtf8(byte* text)
        {
            int length = 0;
            while (text[length] != 0) ++length;
            return Encoding.UTF8.GetString(text, length);
        }
    }

    // IL2CPP knows this attribute by its name, so the layer needs no reference to Unity.
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) { }
    }
}
