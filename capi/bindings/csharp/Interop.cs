using System;
using System.Text;
using Mindstack.Internal;
using static Mindstack.Internal.Calls;

namespace Mindstack
{
    /// <summary>A call failed, and changed nothing.</summary>
    public sealed class MindstackException : Exception
    {
        /// <summary>One of the statuses in Mst, such as Mst.BadDefinition.</summary>
        public int Status { get; }

        /// <summary>
        /// The mistakes in a definition or an expression, each with its place. Otherwise it is empty.
        /// </summary>
        public DefinitionProblem[] Problems { get; internal set; } = Array.Empty<DefinitionProblem>();

        public MindstackException(int status, string message) : base(message) { Status = status; }
    }

    /// <summary>Symbols, and what code that calls Native itself needs. Any thread may use it.</summary>
    public static unsafe class Interop
    {
        /// <summary>"major.minor.patch" of the native library that is running.</summary>
        public static string NativeVersion => FromUtf8(Native.mst_version());

        /// <summary>
        /// Throws what a callback threw during the call, or else throws for a failure. It is false if a bulk call
        /// skipped the rows of removed agents.
        /// </summary>
        public static bool Check(int status)
        {
            Callback.Take()?.Throw();
            if (status == Mst.Ok || status == Mst.RowsSkipped) return status == Mst.Ok;
            throw new MindstackException(status, FromUtf8(Native.mst_last_error())) { Problems = LastProblems() };
        }

        /// <summary>The number that stands for a name in rows, which is the same in every World and release.</summary>
        public static ulong Symbol(string name)
        {
            using (var scratch = Scratch.Open()) return Native.mst_symbol_of(scratch.Text(name));
        }

        /// <summary>The rows, counted from 0, that this thread's latest bulk call to return false skipped.</summary>
        public static int[] LastSkippedRows()
        {
            UIntPtr[] rows = null;
            UIntPtr count;
            while (true)
                fixed (UIntPtr* first = rows)
                    if (Fits(Native.mst_last_skipped(first, Length(rows), &count), &count, ref rows))
                        return Converted(rows, count, row => (int)row);
        }

        /// <summary>With a closing NUL; null stays null.</summary>
        public static byte[] ToUtf8(string text)
        {
            if (text == null) return null;
            RequireNoNul(text);
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        public static string FromUtf8(byte* text)
        {
            int length = 0;
            while (text[length] != 0) ++length;
            return Encoding.UTF8.GetString(text, length);
        }

        static DefinitionProblem[] LastProblems()
        {
            MstDiagnostic[] rows = null;
            UIntPtr count;
            while (true)
                fixed (MstDiagnostic* first = rows)
                    if (Fits(Native.mst_last_diagnostics(first, Length(rows), &count), &count, ref rows))
                        return Converted(rows, count, row => new DefinitionProblem(row));
        }
    }

    /// <summary>Unlike System.Math, these give the same bits on every processor. Any thread may use them.</summary>
    public static unsafe class PortableMath
    {
        public static double SinDegrees(double angle) => Native.mst_sin_degrees(angle);

        public static double CosDegrees(double angle) => Native.mst_cos_degrees(angle);

        public static double Atan2Degrees(double y, double x) => Native.mst_atan2_degrees(y, x);

        /// <summary>Advances a stream, which may start at any number, and draws from [0, 1).</summary>
        public static double RandomFraction(ref ulong stream)
        {
            double fraction;
            fixed (ulong* state = &stream) Interop.Check(Native.mst_random_fraction(state, &fraction));
            return fraction;
        }
    }
}
