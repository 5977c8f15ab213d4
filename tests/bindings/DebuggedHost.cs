// A host for test_debugger.py, which describes what it reads and prints.
using System;
using System.Threading;
using Mindstack;
using static Checks;

static class DebuggedHost
{
    static int PortOf(LiveDebugger debugger) => new Uri(debugger.Address).Port;

    static bool IsFree(int port)
    {
        try { new LiveDebugger(port).Dispose(); }
        catch (MindstackException) { return false; }
        return true;
    }

    static void LabelsAreKept(World world, ulong guard)
    {
        Require(world.GetLabel(guard) == "", "an agent has no label at first");
        world.SetLabel(guard, "Zoë");
        Require(Throws<MindstackException>(() => world.SetLabel(guard, new string('a', 1025))).Status == Mst.Limit,
                "a long label is refused");
        Require(world.GetLabel(guard) == "Zoë", "the label comes back");
    }

    static void DisposingClosesThePort(World world)
    {
        Throws<ArgumentOutOfRangeException>(() => new LiveDebugger(-1));
        var debugger = new LiveDebugger();
        Require(debugger.Serve(world) && Garbage(() => debugger.Serve(world)) == 0, "serving makes no garbage");
        Require(!IsFree(PortOf(debugger)) && debugger.Reloads == 0, "the port is taken");
        debugger.SetMap(new TileBackdrop { Rows = new[] { "#.", ".." } });
        Throws<MindstackException>(() => debugger.SetMap(new TileBackdrop { Rows = new[] { "#" }, TileSize = -1 }));
        Throws<MindstackException>(() => new LiveDebugger(maxBytes: 1));
        debugger.Dispose();
        debugger.Dispose();
        Require(IsFree(PortOf(debugger)), "the port is free again");
        Throws<ObjectDisposedException>(() => debugger.Serve(world));
        Throws<ObjectDisposedException>(() => debugger.AddNote("late"));
    }

    static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    static void AForgottenDebuggerLastsAsLongAsItsMonitor()
    {
        int port = 0;
        MstMonitorHandle monitor = null;
        // On a thread of its own, since Mono takes whatever is left on a stack for a reference.
        var thread = new Thread(() =>
        {
            var debugger = new LiveDebugger();
            port = PortOf(debugger);
            monitor = debugger.Monitor;
        });
        thread.Start();
        thread.Join();
        Collect();
        Require(!IsFree(port), "its monitor keeps it alive");
        monitor = null;
        for (int round = 0; round < 100 && !IsFree(port); ++round)
        {
            Thread.Sleep(10);
            Collect();
        }
        Require(IsFree(port), "the finalizer closes the port");
    }

    static void Main(string[] arguments)
    {
        var world = new World(new Library());
        ulong guard = world.Spawn("guard", new MstVec3(0, 0, 0));
        LabelsAreKept(world, guard);
        DisposingClosesThePort(world);
        AForgottenDebuggerLastsAsLongAsItsMonitor();
        Console.WriteLine(Throws<MindstackException>(() => new LiveDebugger(int.Parse(arguments[0]))).Message);

        using (var debugger = new LiveDebugger(title: "The yard"))
        {
            debugger.SetWalls(new[] { new MstWall(new MstVec3(1, 2, 0), new MstVec3(3, 4, 0)) });
            Console.WriteLine($"{debugger.Address} {guard}");
            while (Console.ReadLine() != null)
            {
                debugger.AddNote("A bell rings.", guard);
                bool shouldTick = debugger.Serve(world);
                if (shouldTick) world.Tick(0.125);
                Console.WriteLine(shouldTick ? "ticked" : "paused");
            }
        }
    }
}
