// Three guards and a thief in a yard with a thicket: the story of ../c/guards.c, with the same output.
//
//     mcs -unsafe -out:guards.exe Guards.cs ../../../capi/bindings/csharp/*.cs && mono guards.exe ../guards
using System;
using System.IO;
using Mindstack;

sealed class Guards : IDisposable
{
    public const int Ticks = 1200;
    const int Bodies = 4;
    const double Dt = 0.05, WalkSpeed = 1.5, RunSpeed = 4, Reach = 1; // Seconds and metres.
    const double ThicketX = 3, ThicketY = -4, ThicketRadius = 4;

    // Each starts at the first point of its route. Its key is its index plus 1.
    static readonly string[] Names = { "Ada", "Bram", "Cole", "the thief" };
    static readonly string[] Archetypes = { "watchman", "watchman", "watchman", "thief" };
    static readonly MstVec3[][] Routes =
    {
        new[] { new MstVec3(-8, 6, 0), new MstVec3(8, 6, 0) },
        new[] { new MstVec3(10, -6, 0), new MstVec3(10, 8, 0) },
        new[] { new MstVec3(24, 12, 0), new MstVec3(16, 12, 0) },
        new[] { new MstVec3(-20, -9, 0), new MstVec3(14, -2, 0) },
    };
    static readonly ulong Attack = Interop.Symbol("attack"), RunTo = Interop.Symbol("runTo");
    static readonly ulong TurnTo = Interop.Symbol("turnTo");

    readonly World world;
    readonly ulong[] agents = new ulong[Bodies];
    readonly MstVec3[] positions = new MstVec3[Bodies];
    readonly MstCommand[] moves = new MstCommand[Bodies]; // The row that started each one's movement, or a Task of 0.
    readonly MstCommand[] rows = new MstCommand[64];
    readonly MstStateInfo[] states = new MstStateInfo[Bodies], reported = new MstStateInfo[Bodies];

    public Guards(Library library)
    {
        MstSettingsDef settings = World.DefaultSettings();
        settings.Seed = 7;
        world = new World(library, settings, Answer);
        for (int body = 0; body < Bodies; ++body)
        {
            positions[body] = Routes[body][0];
            agents[body] = world.Spawn(Archetypes[body], positions[body], (ulong)body + 1, Routes[body]);
        }
    }

    // All that this engine knows is in the World, so the save is enough to go on from.
    Guards(Library library, byte[] save)
    {
        world = World.FromSave(library, save, Answer);
        world.GetLoadReport(out string notes);
        Console.Error.Write(notes); // What was dropped, if the definitions have changed since the save.
        for (int body = 0; body < Bodies; ++body) agents[body] = world.Find((ulong)body + 1);
        world.GetPositions(agents, positions, Bodies);
        world.GetTopStates(agents, reported, Bodies);
        foreach (MstCommand row in world.OpenHostTasks()) CarryOut(row);
        Console.WriteLine("loaded the save");
    }

    public void Dispose() => world.Dispose();

    static float Answer(ref MstQuery query)
    {
        if (query.Kind != Mst.QuerySight) return 1;
        double dx = (double)query.To.X - query.From.X, dy = (double)query.To.Y - query.From.Y;
        double cx = ThicketX - query.From.X, cy = ThicketY - query.From.Y;
        double along = cx * dx + cy * dy, square = dx * dx + dy * dy;
        double t = along <= 0 ? 0 : along >= square ? 1 : along / square;
        double x = cx - t * dx, y = cy - t * dy;
        return x * x + y * y < ThicketRadius * ThicketRadius ? 0 : 1;
    }

    void CarryOut(MstCommand row)
    {
        ulong body = row.Key - 1;
        if (row.Kind != Mst.CommandTaskStart && row.Kind != Mst.CommandTaskResume)
        {
            if (row.Task == moves[body].Task) moves[body].Task = 0;
        }
        else if (row.Name == Attack) world.FinishTask(row.Task); // It takes no time here.
        else moves[body] = row; // walkTo, runTo, steerTo or turnTo.
    }

    void Advance(ulong agent, ref MstCommand move, ref MstVec3 position)
    {
        MstVec3 goal = move.SubjectKey != 0 ? positions[move.SubjectKey - 1] : move.Position;
        double dx = (double)goal.X - position.X, dy = (double)goal.Y - position.Y;
        double distance = Math.Sqrt(dx * dx + dy * dy);
        if (distance > 0) world.SetFacing(agent, new MstVec3((float)dx, (float)dy, 0));
        if (move.Name == TurnTo || distance <= Reach)
        {
            world.FinishTask(move.Task);
            move.Task = 0;
            return;
        }
        double share = (move.Name == RunTo ? RunSpeed : WalkSpeed) * Dt / distance;
        position.X = (float)(position.X + dx * share);
        position.Y = (float)(position.Y + dy * share);
    }

    // It makes no garbage.
    public void RunFrame()
    {
        for (int body = 0; body < Bodies; ++body)
            if (moves[body].Task != 0) Advance(agents[body], ref moves[body], ref positions[body]);
        world.SetPositions(agents, positions, Bodies);
        world.Tick(Dt);
        for (int count = rows.Length; count == rows.Length;)
        {
            count = world.DrainCommands(rows);
            for (int i = 0; i < count; ++i) CarryOut(rows[i]);
        }
        string trouble = world.NextEvent();
        if (trouble != null) throw new InvalidOperationException(trouble);
        world.GetTopStates(agents, states, Bodies);
    }

    void Play(int firstTick, int endTick)
    {
        for (int tick = firstTick; tick < endTick; ++tick)
        {
            RunFrame();
            for (int body = 0; body < Bodies; ++body)
                if (states[body].Name != reported[body].Name)
                    Console.WriteLine($"tick {tick}: {Names[body]} is in {world.Text(states[body].Name)}");
            states.CopyTo(reported, 0);
        }
    }

    public static Library LoadDefinitions(string folder)
    {
        var library = new Library();
        foreach (string name in new[] { "watchman.plist", "thief.json" })
            library.Load(name, File.ReadAllBytes(Path.Combine(folder, name)));
        return library;
    }

    static void Main(string[] arguments)
    {
        using (Library library = LoadDefinitions(arguments.Length > 0 ? arguments[0] : "../guards"))
        {
            byte[] save;
            using (var game = new Guards(library))
            {
                game.Play(0, Ticks / 2);
                save = game.world.Save();
            }
            using (var game = new Guards(library, save))
            {
                game.Play(Ticks / 2, Ticks);
                Console.WriteLine($"state hash {game.world.StateHash():x16}");
            }
        }
    }
}
