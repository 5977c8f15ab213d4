using System;
using System.Diagnostics;
using System.Text;
using System.Threading;
using Mindstack;
using static Checks;

static class LayerTests
{
    static byte[] kept;

    // A game may use both namespaces, so no name of the layer may make this one ambiguous.
    static bool IsDebugged => Debugger.IsAttached;

    // A guard who looks at a player, so that each tick has a query.
    static World Watch(Library library, QueryAnswerer answerer)
    {
        var world = new World(library, null, answerer);
        world.Spawn("guard", new MstVec3(0, 0, 0), 1);
        world.SetTag(world.Spawn(null, new MstVec3(5, 0, 0), 2), "Player");
        return world;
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

    static double AlertLevel(World world, ulong agent)
    {
        var levels = new double[1];
        world.GetAlertLevels(new[] { agent }, levels, 1);
        return levels[0];
    }

    static void DarknessHides(Library library)
    {
        using (World world = Watch(library, null))
        {
            ulong[] player = { world.Find(2) };
            world.SetLights(player, new[] { 0f }, 1);
            world.Tick(0.1);
            Require(AlertLevel(world, world.Find(1)) == 0, "a player in the dark is unseen");
            world.SetLights(player, new[] { 1f }, 1);
            world.Tick(0.1);
            Require(AlertLevel(world, world.Find(1)) > 0, "a player in the light is seen");
        }
    }

    static void ABodyAlertsOnce(Library library, bool isAgent)
    {
        using (var world = new World(library))
        {
            ulong guard = world.Spawn("guard", new MstVec3(0, 0, 0));
            var place = new MstVec3(3, 0, 0);
            MstPayload body = isAgent ? new MstPayload { Subject = world.Spawn(null, place) }
                                      : new MstPayload { Incident = 1, Position = place, HasPosition = 1 };
            var error = Throws<MindstackException>(() => world.RaiseStimulus(guard, "größere Leiche"));
            Require(error.Message.Contains("'größere Leiche'"), error.Message);
            Throws<MindstackException>(() => world.RaiseStimulus(guard, new string('€', 86)));
            Throws<ArgumentException>(() => world.RaiseStimulus(guard, "body\0"));

            Action second = () =>
            {
                for (int tick = 0; tick < 10; ++tick)
                {
                    world.RaiseStimulus(guard, "body", body, isAgent ? (float?)null : 7);
                    world.Tick(0.1);
                }
            };
            second();
            MstMemory memory = world.GetMemory(guard);
            Require(memory.CausePosition.X == 3 && memory.CauseWeight == (isAgent ? 40 : 7), "the body is the cause");
            Require(AlertLevel(world, guard) > 22, "the guard is agitated");
            // This host never walks him to the body, so his alert starts to decay only when that walk times out.
            for (int i = 0; i < 35; ++i) Require(Garbage(second) == 0, "raising a stimulus makes no garbage");
            Require(AlertLevel(world, guard) < 22, "the guard calms down beside the same body");
        }
    }

    static void ALoadSaysWhatItDropped(Library library)
    {
        byte[] save;
        using (var world = new World(library))
        {
            world.Spawn("watchman", new MstVec3(0, 0, 0));
            save = world.Save();
        }
        using (World world = World.FromSave(library, save))
            Require(world.GetLoadReport(out string notes).StatesKept == 1 && notes == "", "all is kept");
        using (var stock = new Library())
        using (World world = World.FromSave(stock, save))
            Require(world.GetLoadReport(out string notes).StatesDropped == 1 && notes.Contains("'watchman'"), notes);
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
            DarknessHides(library);
            ABodyAlertsOnce(library, isAgent: true);
            ABodyAlertsOnce(library, isAgent: false);
            ALoadSaysWhatItDropped(library);
            CallbacksAreSafe(library);
            AForgottenWorldIsCollected(library);
        }
    }
}
