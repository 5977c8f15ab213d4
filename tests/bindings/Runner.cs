// Runs the Main of the class that its first argument names, so that all the tests are compiled at once.
using System;
using System.Linq;
using System.Reflection;

static class Runner
{
    static void Main(string[] arguments)
    {
        Type suite = Type.GetType(arguments[0], throwOnError: true);
        MethodInfo main = suite.GetMethod("Main", BindingFlags.NonPublic | BindingFlags.Static);
        main.Invoke(null, main.GetParameters().Length == 0 ? null : new object[] { arguments.Skip(1).ToArray() });
    }
}
