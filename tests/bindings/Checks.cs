using System;

static class Checks
{
    public static void Require(bool condition, string what)
    {
        if (!condition) throw new Exception("untrue: " + what);
    }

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
}
