using System;
using System.Text;
using System.Threading;
using Mindstack;

static class LayerTests
{
    static byte[] kept;

    static void Require(bool condition, string what)
    {
        if (!condition) throw new Exception("untrue: " + what);
    }

    static T Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T exception) { return exception; }
        throw new Exception("nothing was thrown");
    }

    // A guard who looks at a player, so that each tick has a query.
    static World Watch(Library library, QueryAnswerer answerer)
    {
        var world = new World(library, null, answerer);
        world.Spawn("guard", new MstVec3(0, 0, 0), 1);
        world.SetTag(world.Spawn(null, new MstVec3(5, 0, 0), 2), "Player");
        return world;
    }

    static long Garbage(Action action)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static void MeasureGarbage(Library library)
    {
        Require(Garbage(() => kept = new byte[1]) > 0 && kept != null, "one small object shows as garbage");
        // The runtime allocates as it compiles, so the first telling is not measured.
        using (var game = new Guards(library))
            for (int tick = 0; tick < Guards.Ticks; ++tick) game.RunFrame();
        using (var game = new Guards(library))
        {
            game.RunFrame();
            long bytes = Garbage(() => { for (int tick = 1; tick < Guards.Ticks; ++tick) game.RunFrame(); });
            Console.WriteLine($"garbage in {Guards.Ticks - 1} frames: {bytes} bytes");
        }
    }

    static void BadInputThrows(Library library)
    {
        var error = Throws<MindstackException>(() => library.Load("größe.plist", Encoding.UTF8.GetBytes("{ a = ")));
        Require(error.Status == Mst.BadDefinition && error.Message.Contains("größe.plist:1:"), error.Message);
        error = Throws<MindstackException>(() => World.FromSave(library, new byte[9]));
        Require(error.Status == Mst.BadSave, error.Message);
        Throws<ArgumentException>(() => library.Load("a\0b"));

        World world = Watch(library, null);
        ulong[] agents = { world.Find(1), world.Find(2) };
        Throws<ArgumentOutOfRangeException>(() => world.GetPositions(agents, new MstVec3[1], 2));
        MstVec3[] facings = { new MstVec3(0, 1, 0), new MstVec3(0, 1, 0) };
        Require(world.Remove(agents[1]) && !world.SetFacings(agents, facings, 2), "a removed agent's row is skipped");
        world.Dispose();
        world.Dispose();
        Throws<ObjectDisposedException>(() => world.Tick(0.1));
    }

    static void MessagesAndSoundsArrive(string folder)
    {
        World world;
        using (var library = new Library())
        {
            library.Load(folder);
            library.Load("dogAI.plist", Encoding.UTF8.GetBytes("{ GLOBAL = { WHISTLE = (bark); }; }"));
            world = new World(library);
        }
        using (world)
        {
            ulong[] guard = { world.Spawn("watchman", new MstVec3(0, 0, 0)) };
            world.Post(world.Spawn("dogAI.plist", new MstVec3(0, 0, 0)), world.Symbol("WHISTLE"));
            world.MakeSound(new MstVec3(2, 0, 0), 70);
            for (int tick = 0; tick < 10; ++tick) world.Tick(0.1);
            var rows = new MstCommand[64];
            world.DrainCommands(rows);
            Require(Array.Exists(rows, row => row.Name == Interop.Symbol("bark")), "the dog barks");
            var states = new MstStateInfo[1];
            world.GetTopStates(guard, states, 1);
            Require(states[0].Rung > 0, "the guard is alerted");
        }
    }

    static void CallbacksAreSafe(Library library)
    {
        World world = null;
        Action inside = () => { throw new FormatException(); };
        world = Watch(library, (ref MstQuery query) => { inside(); return 1; });
        Throws<FormatException>(() => world.Tick(0.1));
        Require(world.NextEvent() != null, "the failure is an event too");

        inside = () => world.Tick(0.1);
        Require(Throws<MindstackException>(() => world.Tick(0.1)).Status == Mst.Busy, "a nested call is refused");

        inside = () => { GC.Collect(); world.Dispose(); };
        world.Tick(0.1);
        Require(world.Handle.IsClosed, "disposing of it inside a tick takes effect afterwards");
    }

    static void AForgottenWorldIsCollected(Library library)
    {
        WeakReference weak = null;
        // On a thread of its own, since Mono takes whatever is left on a stack for a reference.
        var thread = new Thread(() =>
        {
            World world = null;
            world = Watch(library, (ref MstQuery query) => world == null ? 0 : 1);
            weak = new WeakReference(world.Handle, true);
        });
        thread.Start();
        thread.Join();
        for (int round = 0; round < 100 && weak.IsAlive; ++round)
        {
            Thread.Sleep(10);
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        Require(!weak.IsAlive, "a World that only its own answerer refers to is collected");
    }

    static void Main(string[] arguments)
    {
        using (Library library = Guards.LoadDefinitions(arguments[0]))
        {
            MeasureGarbage(library);
            BadInputThrows(library);
            MessagesAndSoundsArrive(arguments[0]);
            CallbacksAreSafe(library);
            AForgottenWorldIsCollected(library);
        }
    }
}
