// Generated from mindstack_debugger.h, which documents every name. Do not edit: run `./dev bindings`.
using System;
using System.Runtime.InteropServices;

namespace Mindstack
{
    public class MstDebuggerHandle : SafeHandle
    {
        public MstDebuggerHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => NativeDebugger.mst_debugger_stop(handle) == Mst.Ok;
    }

    public static unsafe class NativeDebugger
    {
        const string Name = "mindstack_debugger";

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_debugger_start(uint port, MstMonitorDef* def, out MstDebuggerHandle @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_debugger_get_address(MstDebuggerHandle debugger, byte** @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_debugger_serve(MstDebuggerHandle debugger, MstWorldHandle world, uint* should_tick);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_debugger_get_monitor(MstDebuggerHandle debugger, IntPtr* @out);
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_debugger_stop(IntPtr debugger);
    }
}
