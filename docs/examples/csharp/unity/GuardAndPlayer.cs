// A stock guard who notices the player and gives chase. Add it to any object, and assign the two Transforms.
using Mindstack;
using UnityEngine;

public sealed class GuardAndPlayer : MonoBehaviour
{
    const float WalkSpeed = 1.5f, RunSpeed = 4, Reach = 1; // Metres and seconds.

    static readonly ulong Attack = Interop.Symbol("attack"), RunTo = Interop.Symbol("runTo");
    static readonly ulong TurnTo = Interop.Symbol("turnTo");

    [SerializeField] Transform guard = null, player = null;
    [SerializeField] LayerMask walls = default(LayerMask); // The layers that block sight and sound.

    readonly MstCommand[] rows = new MstCommand[16];
    World world;
    ulong guardAgent, playerAgent, shownState;
    MstCommand move; // The row that started the guard's movement, or a Task of 0.

    static MstVec3 ToMindstack(Vector3 v) => new MstVec3(v.x, v.y, v.z);
    static Vector3 ToUnity(MstVec3 v) => new Vector3(v.X, v.Y, v.Z);

    void OnEnable()
    {
        MstSettingsDef settings = World.DefaultSettings();
        settings.Up = Mst.AxisY;
        using (var library = new Library()) world = new World(library, settings, Answer);
        guardAgent = world.Spawn("guard", ToMindstack(guard.position),
                                 new SpawnOptions { Facing = ToMindstack(guard.forward) });
        playerAgent = world.Spawn(null, ToMindstack(player.position), new SpawnOptions { Tags = new[] { "Player" } });
        move.Task = 0;
    }

    // Unity also calls this before it reloads scripts, which a World must not outlive.
    void OnDisable() => world?.Dispose();

    float Answer(ref MstQuery query) => Physics.Linecast(ToUnity(query.From), ToUnity(query.To), walls) ? 0 : 1;

    void FixedUpdate()
    {
        if (move.Task != 0) Advance();
        world.SetPosition(playerAgent, ToMindstack(player.position));
        world.SetPosition(guardAgent, ToMindstack(guard.position));
        world.SetFacing(guardAgent, ToMindstack(guard.forward));
        world.Tick(Time.fixedDeltaTime);
        for (int count = rows.Length; count == rows.Length;)
        {
            count = world.DrainCommands(rows);
            for (int i = 0; i < count; ++i) CarryOut(rows[i]);
        }
        for (string trouble; (trouble = world.NextEvent()) != null;) Debug.LogWarning(trouble);

        ulong state = world.GetTopState(guardAgent).Name;
        if (state != shownState) Debug.Log("The guard is in " + world.Text(state));
        shownState = state;
    }

    void CarryOut(MstCommand row)
    {
        if (row.Kind != Mst.CommandTaskStart && row.Kind != Mst.CommandTaskResume)
        {
            if (row.Task == move.Task) move.Task = 0;
        }
        else if (row.Name == Attack) world.FinishTask(row.Task); // A game would play an animation first.
        else move = row; // walkTo, runTo, steerTo or turnTo.
    }

    // In a straight line. A game would give the goal to a NavMeshAgent.
    void Advance()
    {
        Vector3 way = (move.Subject == playerAgent ? player.position : ToUnity(move.Position)) - guard.position;
        way.y = 0;
        if (way.magnitude > 0.01f) guard.forward = way.normalized;
        if (move.Name == TurnTo || way.magnitude <= Reach)
        {
            world.FinishTask(move.Task);
            move.Task = 0;
        }
        else guard.position += way.normalized * ((move.Name == RunTo ? RunSpeed : WalkSpeed) * Time.fixedDeltaTime);
    }
}
