using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Threading;
using Mindstack;
using static Checks;

static class BatchTests
{
    const string Definitions = @"{ mindstack = 1;
        archetypes = { cow = { ai_type = Graze; values = { fed = 1; }; }; };
        machines = { miner = { GLOBAL = { UPDATE = (""dig: 2 deep""); GOLD = (cheer); GEM = (fetch); }; }; }; }";

    // Its agents have the keys 1 to 3. The Library is disposed of first, and the handlers live on.
    static World Three(string archetype, BatchHandler handler)
    {
        using (var library = new Library())
        {
            library.Load("farm.plist", Encoding.UTF8.GetBytes(Definitions));
            library.AddBatchedCommand("dig:", handler);
            library.AddBatchedState("Graze", handler);
            var world = new World(library);
            for (ulong key = 1; key <= 3; ++key) world.Spawn(archetype, new MstVec3(key, 0, 0), key);
            GC.Collect();
            return world;
        }
    }

    static void RepliesAreHandledInTheSameTick()
    {
        World world = null;
        world = Three("miner", batch =>
        {
            Require(batch.Count == 3 && batch.Number == 2, "one call has all");
            Require(batch.Name == Interop.Symbol("dig:") && batch.Text == Interop.Symbol("2 deep"), "it is named");
            var rows = new MstCommand[4];
            var places = new MstVec3[1];
            batch.GetRows(rows);
            world.GetPositions(new[] { batch.Agent(2) }, places, 1);
            Require(rows[2].Agent == batch.Agent(2) && places[0].X == batch.Key(2), "rows and columns can be read");
            batch.Reply(0, Interop.Symbol("GOLD"));
            batch.Reply(2, "GEM", new MstPayload { Subject = batch.Agent(0) });
        });
        using (world)
        {
            world.Tick(0.125);
            Require(world.NextEvent() == null && Drain(world) == "cheer1 fetch3", "those who were answered act");
        }
    }

    static void AStateEndsWithItsReply()
    {
        float[] fed = new float[3];
        double[] dt = new double[3], times = new double[3];
        using (World world = Three("cow", batch =>
        {
            batch.GetTimes(dt, times);
            batch.GetTimes(null);
            batch.GetValues("fed", fed);
            for (int row = 0; row < batch.Count; ++row)
                if ((fed[row] += batch.Key(row)) > 5) batch.Reply(row, "full");
            batch.SetValues("fed", fed);
        }))
        {
            world.Tick(0.5);
            world.Tick(0.25);
            Require(fed.SequenceEqual(new[] { 3f, 5, 7 }) && dt[0] == 0.25 && times[0] == 0.75, "values last");
            var states = new MstStateInfo[3];
            world.GetTopStates(new[] { world.Find(1), world.Find(2), world.Find(3) }, states, 3);
            Require(states.Count(state => state.Name == Interop.Symbol("Graze")) == 2, "the full one has stopped");
        }
    }

    sealed class Tongueless : Exception
    {
        public override string Message => throw new NotSupportedException();
    }

    static void AnExceptionIsAFault(BatchHandler mistake, string reason)
    {
        using (World world = Three("miner", batch => { batch.Reply(0, "GOLD"); mistake(batch); }))
        {
            Exception thrown = Throws<Exception>(() => world.Tick(0.125));
            List<string> events = Events(world);
            Require(events[0].Contains(thrown.GetType().Name), "the tick throws the handler's own exception");
            Require(events.Count == 3 && events.All(line => line.Contains(reason)), string.Join("\n", events));
            Require(Drain(world) == "", "the reply is dropped");
        }
    }

    static void ABatchWorksOnlyInItsCall()
    {
        Batch kept = default(Batch);
        Action use = () => Throws<InvalidOperationException>(() => kept.Key(0));
        using (World inner = Three("miner", batch => use()))
        using (World world = Three("miner", batch =>
        {
            use();
            kept = batch;
            var thread = new Thread(() => use());
            thread.Start();
            thread.Join();
            inner.Tick(0.125);
            batch.Reply(0, "GOLD");
        }))
        {
            for (int tick = 0; tick < 2; ++tick) world.Tick(0.125);
            use();
            Require(Events(world).Count + Events(inner).Count == 0 && Drain(world) == "cheer1 cheer1", "all is well");
        }
    }

    static void AHandlerMakesNoGarbage()
    {
        ulong nothing = Interop.Symbol("NOTHING");
        using (World world = Three("miner", batch => batch.Reply((int)batch.Key(0), nothing)))
        {
            Action tick = () => world.Tick(0.125);
            tick();
            Require(Garbage(tick) == 0, "a batch makes no garbage");
        }
    }

    static void Main()
    {
        RepliesAreHandledInTheSameTick();
        AStateEndsWithItsReply();
        AnExceptionIsAFault(batch => { throw new FormatException("no\0luck"); }, "FormatException: no luck");
        AnExceptionIsAFault(batch => { throw new Tongueless(); }, "Tongueless");
        AnExceptionIsAFault(batch => batch.Reply(3, 1), "the batch has 3 rows");
        AnExceptionIsAFault(batch => batch.Key(-1), "the batch has 3 rows");
        AnExceptionIsAFault(batch => batch.GetRows(new MstCommand[2]), "has room for 2");
        AnExceptionIsAFault(batch => batch.SetValues("thirst", new float[3]), "thirst");
        ABatchWorksOnlyInItsCall();
        AHandlerMakesNoGarbage();
        using (var library = new Library())
        {
            Throws<ArgumentNullException>(() => library.AddBatchedCommand("dig:", null));
            Throws<MindstackException>(() => library.AddBatchedState("", batch => { }));
        }
        Console.WriteLine("all passed");
    }
}
