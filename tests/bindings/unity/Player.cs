// Plays the Unity sample as Unity would call it. It is also a game that has a native callback of its own.
using System;
using System.Reflection;
using AOT;
using Mindstack;
using UnityEngine;

static class Player
{
    const BindingFlags Private = BindingFlags.NonPublic | BindingFlags.Instance;

    [MonoPInvokeCallback(typeof(Action))]
    static void OwnCallback() => Console.WriteLine("Mindstack " + Interop.NativeVersion);

    static void Main()
    {
        OwnCallback();
        var sample = new GuardAndPlayer();
        Action<string> send = message => typeof(GuardAndPlayer).GetMethod(message, Private).Invoke(sample, null);
        var guard = new Transform();
        typeof(GuardAndPlayer).GetField("guard", Private).SetValue(sample, guard);
        typeof(GuardAndPlayer).GetField("player", Private)
            .SetValue(sample, new Transform { position = new Vector3(0, 0, 6) });
        send("OnEnable");
        for (int frame = 0; frame < 300; ++frame) send("FixedUpdate");
        send("OnDisable");
        Console.WriteLine(guard.position.z > 3 ? "The guard has reached the player." : "The guard has stayed away.");
    }
}
