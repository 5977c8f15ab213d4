// Worlds that think on several threads.
using System;
using System.Linq;
using System.Threading;
using Mindstack;
using static Checks;

static class ThreadTests
{
    public static void AWorkersExceptionReachesItsOwnWorld()
    {
        const int Crowd = 4096;
        var library = new Library();
        using (var workerHasThrown = new ManualResetEventSlim())
        {
            library.AddState("Crowded", () => new Scripted
            {
                Thinking = context =>
                {
                    if (context.Agent.Key == 0) return;
                    // The thread that ticks waits, so that it cannot take all the work for itself.
                    if (Thread.CurrentThread.Name != "Mindstack") Require(workerHasThrown.Wait(60000), "a worker ran");
                    else
                    {
                        workerHasThrown.Set();
                        throw new FormatException("worker");
                    }
                },
            }, threadSafe: true);
            using (var failing = new World(library, threads: 3))
            using (var sound = new World(library, threads: 3))
            {
                var agents = new ulong[Crowd];
                ulong[] keys = Enumerable.Range(1, Crowd).Select(key => (ulong)key).ToArray();
                failing.SpawnMany("Crowded", agents, new MstVec3[Crowd], Crowd, keys);
                sound.SpawnMany("Crowded", agents, new MstVec3[Crowd], Crowd);
                var beside = new Thread(() => Play(sound, 50));
                beside.Start();
                Same("worker", Throws<FormatException>(() => failing.Tick(1)).Message);
                beside.Join();
            }
        }
    }

    public static void AnInterruptWaitsForTheWorkers()
    {
        int thoughts = 0;
        Thread ticker = Thread.CurrentThread;
        var library = new Library();
        using (var workerRuns = new ManualResetEventSlim())
        {
            library.AddState("Slow", () => new Scripted
            {
                Thinking = context =>
                {
                    if (Thread.CurrentThread == ticker) workerRuns.Wait(60000);
                    else if (!workerRuns.IsSet)
                    {
                        workerRuns.Set();
                        Thread.Sleep(200); // The other thread runs out of work, and waits for this one.
                        ticker.Interrupt();
                        Thread.Sleep(50);
                    }
                    Interlocked.Increment(ref thoughts);
                },
            }, threadSafe: true);
            using (var world = new World(library, threads: 2))
            {
                world.SpawnMany("Slow", new ulong[4096], new MstVec3[4096], 4096);
                // On a slow machine the interrupt may come too early for any wait, and then it reaches the Sleep.
                Throws<ThreadInterruptedException>(() => { world.Tick(1); Thread.Sleep(60000); });
                Require(thoughts >= 4095, "the tick has finished");
            }
        }
    }

    public static void DisposingLetsGoOfTheGamesObjectsAndThreads()
    {
        WeakReference held = null;
        Thread worker = null;
        // On a thread of its own, since Mono takes whatever is left on a stack for a reference.
        var thread = new Thread(() =>
        {
            var token = new object();
            held = new WeakReference(token);
            using (var library = new Library())
            using (var workerRan = new ManualResetEventSlim())
            {
                Throws<MindstackException>(() => library.AddInput("", row => token.GetHashCode()));
                library.AddState("Held", () => new Scripted
                {
                    Thinking = context =>
                    {
                        if (Thread.CurrentThread.Name != "Mindstack") workerRan.Wait(60000);
                        else worker = Thread.CurrentThread;
                        workerRan.Set();
                        GC.KeepAlive(token);
                    },
                }, threadSafe: true);
                library.AddCommand("nod", (agent, row) => token.ToString(), threadSafe: true);
                using (var world = new World(library, threads: 2))
                {
                    world.SpawnMany("Held", new ulong[4096], new MstVec3[4096], 4096);
                    world.Tick(1);
                }
            }
        });
        thread.Start();
        thread.Join();
        Require(worker.Join(60000), "the worker ends");
        for (int round = 0; round < 100 && held.IsAlive; ++round)
        {
            Thread.Sleep(10);
            GC.Collect();
        }
        Require(!held.IsAlive, "nothing holds the game's object");
    }

    static ulong[] sharedList;

    // Sharing a list between threads is the game's mistake, but it must not write past an array.
    public static void AListThatAnotherThreadReplacesIsNotOverrun()
    {
        const int Crowd = 40;
        ulong[] tooShort = new ulong[1], nextInMemory = new ulong[Crowd], longEnough = new ulong[Crowd];
        bool isOver = false;
        var replacer = new Thread(() =>
        {
            for (int turn = 0; !Volatile.Read(ref isOver); ++turn)
                Volatile.Write(ref sharedList, turn % 2 == 0 ? tooShort : longEnough);
        });
        replacer.IsBackground = true;
        using (var world = new World(new Library()))
        {
            world.SpawnMany(null, new ulong[Crowd], new MstVec3[Crowd], Crowd);
            replacer.Start();
            for (int call = 0; call < 100000; ++call)
            {
                try { Same(Crowd, world.GetAgents(ref sharedList)); }
                catch (MindstackException refusal) { Same(Mst.ShortBuffer, refusal.Status); }
            }
            Volatile.Write(ref isOver, true);
            replacer.Join();
        }
        Require(tooShort[0] == 0 && nextInMemory.All(item => item == 0), "an array that is too short is left alone");
    }

    static void Main() => RunAll(typeof(ThreadTests));
}
