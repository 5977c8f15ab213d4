// Generated from mindstack_debugger.h, which documents every name. Do not edit: run `./dev bindings`.
using System;
using System.Runtime.InteropServices;

namespace Mindstack
{
    /// <summary>A small web server, with the monitor that it serves to the browser.</summary>
    public class MstDebuggerHandle : SafeHandle
    {
        public MstDebuggerHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => NativeDebugger.mst_debugger_stop(handle) == Mst.Ok;
    }

    public static unsafe class NativeDebugger
    {
        const string Name = "mindstack_debugger";

        /// <summary>Starts a debugger on <c>port</c>, which is from 1 to 65,535, or 0 for any free port. Returns
        /// <c>MST_INVALID_ARGUMENT</c> if the port is in use. <c>def</c> is optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_debugger_start(uint port, MstMonitorDef* def, out MstDebuggerHandle @out);
        /// <summary>Gets the address to open in a browser, <c>http://127.0.0.1:PORT/?token=TOKEN</c>. The text is valid
        /// until the debugger stops. Anyone who has the address can read the definitions and change the
        /// World.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_debugger_get_address(MstDebuggerHandle debugger, byte** @out);
        /// <summary>Carries out the browser's requests, and sends it what has happened. Call it on the World's thread
        /// before each tick, and once a frame while the game is paused. Tick only if it sets <c>*should_tick</c> to
        /// true. It costs almost nothing while no browser is connected.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_debugger_serve(MstDebuggerHandle debugger, MstWorldHandle world, uint* should_tick);
        /// <summary>Gets the debugger's monitor, so that you can give it a map, walls and notes. The debugger owns the
        /// monitor, so do not destroy it.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_debugger_get_monitor(MstDebuggerHandle debugger, IntPtr* @out);
        /// <summary>Closes the port, and destroys the debugger. <c>debugger</c> is optional.</summary>
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int mst_debugger_stop(IntPtr debugger);
    }
}
