using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Mindstack;

static class Checks
{
    public static readonly MstVec3 Origin = new MstVec3(0, 0, 0);

    public static void Require(bool condition, string what)
    {
        if (!condition) throw new Exception("untrue: " + what);
    }

    public static void Same<T>(T expected, T found) => Require(Equals(expected, found), $"'{found}' is '{expected}'");

    public static void Mentions(string text, string part) => Require(text.Contains(part), $"'{text}' has '{part}'");

    public static T Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T exception) { return exception; }
        throw new Exception("nothing was thrown");
    }

    public static long Garbage(Action action)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    /// <summary>Runs each public static method of the class.</summary>
    public static void RunAll(Type tests)
    {
        MethodInfo[] methods = tests.GetMethods(BindingFlags.Public | BindingFlags.Static);
        Require(methods.Length > 0, "there are tests");
        foreach (MethodInfo test in methods)
        {
            try { test.Invoke(null, null); }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"{test.Name} failed: {failure.InnerException}");
                Environment.ExitCode = 1;
            }
        }
        if (Environment.ExitCode == 0) Console.WriteLine("all passed");
    }

    public static MstVec3 AtX(float x) => new MstVec3(x, 0, 0);

    /// <summary>`sections` is the inside of a definitions file.</summary>
    public static Library Define(string sections)
    {
        var library = new Library();
        library.LoadText("test.plist", "{ mindstack = 1; " + sections + " }");
        return library;
    }

    public static void Play(World world, int ticks)
    {
        for (int tick = 0; tick < ticks; ++tick) world.Tick(0.125);
    }

    public static string TopState(World world, ulong agent) => world.Text(world.GetTopState(agent).Name);

    /// <summary>Each row's name and key.</summary>
    public static string Drain(World world)
    {
        var rows = new MstCommand[16];
        return string.Join(" ", rows.Take(world.DrainCommands(rows)).Select(row => world.Text(row.Name) + row.Key));
    }

    public static List<string> Events(World world)
    {
        var events = new List<string>();
        for (string line; (line = world.NextEvent()) != null;) events.Add(line);
        return events;
    }

    public static void RequireNoEvents(World world) => Same("", string.Join("\n", Events(world)));
}

/// <summary>A State that is made of delegates.</summary>
sealed class Scripted : CodeState
{
    public Action<StateContext> Entering { get; set; }
    public Action<StateContext> Thinking { get; set; }
    public Action<StateContext> Exiting { get; set; }
    public Action<StateContext, MstMessage> Hearing { get; set; }

    public override void Enter(StateContext context) => Entering?.Invoke(context);
    public override void Think(StateContext context) => Thinking?.Invoke(context);
    public override void Exit(StateContext context) => Exiting?.Invoke(context);
    public override void OnMessage(StateContext context, MstMessage message) => Hearing?.Invoke(context, message);
}
