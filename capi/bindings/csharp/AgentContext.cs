using System;
using Mindstack.Internal;
using static Mindstack.Internal.Calls;
using static Mindstack.Interop;

namespace Mindstack
{
    /// <summary>
    /// One agent's view of the World during a hook or a command. Others read as they stood when the tick began, and one
    /// that has been removed reads as zeros; a method that would act on it returns false. Naming a tag, value or entry
    /// that does not exist does nothing, and raises an event. Outside the call that it was given to, or on another
    /// thread, every member throws InvalidOperationException. Only returning a string, or replacing a `ref` array that
    /// is too short, makes garbage.
    /// </summary>
    public unsafe partial struct AgentContext
    {
        readonly IntPtr lent;
        readonly long serial;

        internal AgentContext(IntPtr lent, long serial) { this.lent = lent; this.serial = serial; }

        /// <summary>For calls to Native.</summary>
        public IntPtr Pointer
        {
            get
            {
                Callback.RequireRunning(serial, "a context");
                return lent;
            }
        }

        public MstContextInfo Info
        {
            get
            {
                MstContextInfo info;
                Done(Native.mst_context_get_info(Pointer, &info, (UIntPtr)sizeof(MstContextInfo)));
                return info;
            }
        }

        /// <summary>The agent's id.</summary>
        public ulong Self => Info.Self;

        public ulong Key => Info.Key;

        /// <summary>In World seconds.</summary>
        public double Time => Info.Time;

        /// <summary>Seconds since the agent's last think; 0 outside a think.</summary>
        public double Dt => Info.Dt;

        public MstVec3 Position => Observe(Self).Position;

        /// <summary>What the agent can know of another, or of itself.</summary>
        public MstObservation Observe(ulong agent)
        {
            MstObservation seen = default(MstObservation);
            Done(Native.mst_context_observe(Pointer, agent, &seen, (UIntPtr)sizeof(MstObservation)));
            return seen;
        }

        public bool IsAlive(ulong agent)
        {
            MstObservation seen;
            return Done(Native.mst_context_observe(Pointer, agent, &seen, (UIntPtr)sizeof(MstObservation)));
        }

        public bool HasTag(string tag) => HasTag(Self, tag);

        public bool HasTag(ulong agent, string tag)
        {
            uint present = 0;
            using (var scratch = Scratch.Open())
                Done(Native.mst_context_has_tag(Pointer, agent, scratch.Text(tag), &present));
            return present != 0;
        }

        public void SetTag(string tag, bool present = true)
        {
            using (var scratch = Scratch.Open())
                Done(Native.mst_context_set_tag(Pointer, scratch.Text(tag), Flag(present)));
        }

        public float GetValue(string name) => GetValue(Self, name);

        public float GetValue(ulong agent, string name)
        {
            float value = 0;
            using (var scratch = Scratch.Open())
                Done(Native.mst_context_get_value(Pointer, agent, scratch.Text(name), &value));
            return value;
        }

        public void SetValue(string name, float value)
        {
            using (var scratch = Scratch.Open()) Done(Native.mst_context_set_value(Pointer, scratch.Text(name), value));
        }

        /// <summary>The archetype's number for a key that a State or Task was added with.</summary>
        public double GetTuning(string key)
        {
            double number;
            using (var scratch = Scratch.Open())
                Done(Native.mst_context_get_tuning(Pointer, scratch.Text(key), &number));
            return number;
        }

        /// <summary>
        /// The next draw from the agent's own stream, in [0, 1). Unlike System.Random, that is saved.
        /// </summary>
        public double Random()
        {
            double fraction;
            Done(Native.mst_context_random(Pointer, &fraction));
            return fraction;
        }

        /// <summary>"" for a symbol that the World has not met.</summary>
        public string Text(ulong symbol)
        {
            byte* text;
            Done(Native.mst_context_text(Pointer, symbol, &text));
            return FromUtf8(text);
        }

        /// <summary>The level unit vector at `degrees` around the up axis; 0 is the default facing.</summary>
        public MstVec3 Heading(double degrees)
        {
            MstVec3 heading;
            Done(Native.mst_context_heading(Pointer, degrees, &heading));
            return heading;
        }

        public MstRecollection Recall(string entry)
        {
            MstRecollection held = default(MstRecollection);
            using (var scratch = Scratch.Open()) Done(Native.mst_context_recall(Pointer, scratch.Text(entry), &held));
            return held;
        }

        /// <summary>With neither a subject nor a position, it clears the entry.</summary>
        public bool Remember(string entry, ulong subject = 0, MstVec3? position = null)
        {
            using (var scratch = Scratch.Open())
                return Done(Native.mst_context_remember(Pointer, scratch.Text(entry), subject,
                                                        scratch.Vector(position)));
        }

        /// <summary>As it stood when the tick began.</summary>
        public double GetWorldValue(string name)
        {
            double number;
            using (var scratch = Scratch.Open())
                Done(Native.mst_context_get_world_value(Pointer, scratch.Text(name), &number));
            return number;
        }

        /// <summary>It takes effect at the end of this tick, in the order of the agents.</summary>
        public void SetWorldValue(string name, double number)
        {
            using (var scratch = Scratch.Open())
                Done(Native.mst_context_set_world_value(Pointer, scratch.Text(name), number));
        }

        /// <summary>It takes effect at the end of this tick, so many agents' additions add up.</summary>
        public void AddWorldValue(string name, double amount)
        {
            using (var scratch = Scratch.Open())
                Done(Native.mst_context_add_world_value(Pointer, scratch.Text(name), amount));
        }

        /// <summary>The agent's own number about another; 0 if it has none.</summary>
        public float GetRelation(ulong other, string name)
        {
            float number = 0;
            using (var scratch = Scratch.Open())
                Done(Native.mst_context_get_relation(Pointer, other, scratch.Text(name), &number));
            return number;
        }

        public bool SetRelation(ulong other, string name, float number)
        {
            using (var scratch = Scratch.Open())
                return Done(Native.mst_context_set_relation(Pointer, other, scratch.Text(name), number));
        }

        /// <summary>It overrides the stance of their factions, until it is set to Mst.StanceFaction.</summary>
        public bool SetStanceTowards(ulong other, int stance) =>
            Done(Native.mst_context_set_stance_towards(Pointer, other, (uint)stance));

        /// <summary>
        /// How many claims others held on the target when the tick began. A null purpose stands for any.
        /// </summary>
        public int CountClaimsOn(ulong target, string purpose = null)
        {
            uint count = 0;
            using (var scratch = Scratch.Open())
                Done(Native.mst_context_claims_on(Pointer, target, scratch.Text(purpose), &count));
            return (int)count;
        }

        public bool HoldsClaim(ulong target, string purpose = null)
        {
            uint holds = 0;
            using (var scratch = Scratch.Open())
                Done(Native.mst_context_holds_claim(Pointer, target, scratch.Text(purpose), &holds));
            return holds != 0;
        }

        /// <summary>
        /// A priority message to the agent itself: the cheapest way for a command to answer a Machine.
        /// </summary>
        public void Reply(ulong message) => Done(Native.mst_context_reply(Pointer, message));

        /// <summary>To an inbox: at once to its own, and at the end of this tick to another's.</summary>
        public bool Post(ulong to, string message, MstPayload? payload = null)
        {
            using (var scratch = Scratch.Open())
                return Done(Native.mst_context_post(Pointer, to, scratch.Text(message), scratch.Payload(payload)));
        }

        /// <summary>
        /// To a top State: its own as soon as the running hook allows, and another's at the end of this tick.
        /// </summary>
        public bool SendPriority(ulong to, string message, MstPayload? payload = null)
        {
            using (var scratch = Scratch.Open())
                return Done(Native.mst_context_send_priority(Pointer, to, scratch.Text(message),
                                                             scratch.Payload(payload)));
        }

        /// <summary>
        /// Posts, in the next tick, to all within `range` metres who can hear it and have that stance towards it.
        /// </summary>
        public void Broadcast(string message, float range, int audience = Mst.StanceAny, MstPayload? payload = null)
        {
            using (var scratch = Scratch.Open())
                Done(Native.mst_context_broadcast(Pointer, scratch.Text(message), range, (uint)audience,
                                                  scratch.Payload(payload)));
        }

        /// <summary>A host command: its callback runs at once, or else a row is added.</summary>
        public void Command(string name, Arguments arguments = default(Arguments))
        {
            using (var scratch = Scratch.Open())
                Done(Native.mst_context_command(Pointer, scratch.Text(name), scratch.Arguments(arguments)));
        }

        /// <summary>
        /// Makes an agent at the end of this tick, by default where this one stands. This one is then sent SPAWNED, and
        /// the game gets a row.
        /// </summary>
        public void Spawn(string archetype, MstVec3? position = null)
        {
            using (var scratch = Scratch.Open())
                Done(Native.mst_context_spawn(Pointer, scratch.Text(archetype), scratch.Vector(position)));
        }

        /// <summary>At the end of this tick.</summary>
        public bool Remove(ulong agent) => Done(Native.mst_context_remove(Pointer, agent));

        /// <summary>Reports a fault as an event, without ending the hook or throwing.</summary>
        public void Fail(string reason)
        {
            using (var scratch = Scratch.Open()) Done(Native.mst_context_fail(Pointer, scratch.Text(reason)));
        }
    }
}
