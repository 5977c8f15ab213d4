using System;
using Mindstack.Internal;
using static Mindstack.Internal.Calls;
using static Mindstack.Interop;

namespace Mindstack
{
    // What every agent has, for one agent and in bulk. A number that is not finite refuses the whole call.
    public sealed unsafe partial class World
    {
        public ulong GetKey(ulong agent)
        {
            ulong key;
            Check(Native.mst_world_get_keys(handle, &agent, One, &key, Packed));
            return key;
        }

        public bool GetKeys(ulong[] agents, ulong[] keys, int count)
        {
            fixed (ulong* ids = agents)
            fixed (ulong* rows = keys)
                return Check(Native.mst_world_get_keys(handle, ids, Rows(agents, keys, count), rows, Packed));
        }

        public MstVec3 GetPosition(ulong agent)
        {
            MstVec3 position;
            Check(Native.mst_world_get_positions(handle, &agent, One, &position, Packed));
            return position;
        }

        public bool GetPositions(ulong[] agents, MstVec3[] positions, int count)
        {
            fixed (ulong* ids = agents)
            fixed (MstVec3* rows = positions)
                return Check(Native.mst_world_get_positions(handle, ids, Rows(agents, positions, count), rows, Packed));
        }

        public bool SetPosition(ulong agent, MstVec3 position) =>
            Check(Native.mst_world_set_positions(handle, &agent, One, &position, Packed));

        public bool SetPositions(ulong[] agents, MstVec3[] positions, int count)
        {
            fixed (ulong* ids = agents)
            fixed (MstVec3* rows = positions)
                return Check(Native.mst_world_set_positions(handle, ids, Rows(agents, positions, count), rows, Packed));
        }

        public MstVec3 GetFacing(ulong agent)
        {
            MstVec3 facing;
            Check(Native.mst_world_get_facings(handle, &agent, One, &facing, Packed));
            return facing;
        }

        public bool GetFacings(ulong[] agents, MstVec3[] facings, int count)
        {
            fixed (ulong* ids = agents)
            fixed (MstVec3* rows = facings)
                return Check(Native.mst_world_get_facings(handle, ids, Rows(agents, facings, count), rows, Packed));
        }

        /// <summary>Of any length but 0.</summary>
        public bool SetFacing(ulong agent, MstVec3 facing) =>
            Check(Native.mst_world_set_facings(handle, &agent, One, &facing, Packed));

        public bool SetFacings(ulong[] agents, MstVec3[] facings, int count)
        {
            fixed (ulong* ids = agents)
            fixed (MstVec3* rows = facings)
                return Check(Native.mst_world_set_facings(handle, ids, Rows(agents, facings, count), rows, Packed));
        }

        public bool GetLights(ulong[] agents, float[] lights, int count)
        {
            fixed (ulong* ids = agents)
            fixed (float* rows = lights)
                return Check(Native.mst_world_get_lights(handle, ids, Rows(agents, lights, count), rows, Packed));
        }

        /// <summary>How well it is lit: 0 is unseen, and 1, the default, is full light.</summary>
        public bool SetLight(ulong agent, float light) =>
            Check(Native.mst_world_set_lights(handle, &agent, One, &light, Packed));

        public bool SetLights(ulong[] agents, float[] lights, int count)
        {
            fixed (ulong* ids = agents)
            fixed (float* rows = lights)
                return Check(Native.mst_world_set_lights(handle, ids, Rows(agents, lights, count), rows, Packed));
        }

        public float GetValue(ulong agent, string name)
        {
            float value;
            using (var scratch = Scratch.Open())
                Check(Native.mst_world_get_values(handle, &agent, One, scratch.Text(name), &value, Packed));
            return value;
        }

        public bool GetValues(ulong[] agents, string name, float[] values, int count)
        {
            using (var scratch = Scratch.Open())
                fixed (ulong* ids = agents)
                fixed (float* rows = values)
                    return Check(Native.mst_world_get_values(handle, ids, Rows(agents, values, count),
                                                             scratch.Text(name), rows, Packed));
        }

        public bool SetValue(ulong agent, string name, float value)
        {
            using (var scratch = Scratch.Open())
                return Check(Native.mst_world_set_values(handle, &agent, One, scratch.Text(name), &value, Packed));
        }

        public bool SetValues(ulong[] agents, string name, float[] values, int count)
        {
            using (var scratch = Scratch.Open())
                fixed (ulong* ids = agents)
                fixed (float* rows = values)
                    return Check(Native.mst_world_set_values(handle, ids, Rows(agents, values, count),
                                                             scratch.Text(name), rows, Packed));
        }

        public bool HasTag(ulong agent, string tag)
        {
            uint present;
            using (var scratch = Scratch.Open())
                Check(Native.mst_world_have_tag(handle, &agent, One, scratch.Text(tag), &present, Packed));
            return present != 0;
        }

        public bool HaveTag(ulong[] agents, string tag, bool[] present, int count)
        {
            UIntPtr length = Rows(agents, present, count);
            using (var scratch = Scratch.Open())
                fixed (ulong* ids = agents)
                {
                    var flags = (uint*)scratch.Room(count, sizeof(uint));
                    bool isWhole = Check(Native.mst_world_have_tag(handle, ids, length, scratch.Text(tag), flags,
                                                                   Packed));
                    for (int row = 0; row < count; ++row) present[row] = flags[row] != 0;
                    return isWhole;
                }
        }

        public bool SetTag(ulong agent, string tag, bool present = true)
        {
            using (var scratch = Scratch.Open())
                return Check(Native.mst_world_set_tags(handle, &agent, One, scratch.Text(tag), Flag(present)));
        }

        public bool SetTags(ulong[] agents, string tag, bool present, int count)
        {
            using (var scratch = Scratch.Open())
                fixed (ulong* ids = agents)
                    return Check(Native.mst_world_set_tags(handle, ids, Rows(agents, count), scratch.Text(tag),
                                                           Flag(present)));
        }

        /// <summary>Its symbol, or 0.</summary>
        public ulong GetFaction(ulong agent)
        {
            ulong faction;
            Check(Native.mst_world_get_factions(handle, &agent, One, &faction, Packed));
            return faction;
        }

        public bool GetFactions(ulong[] agents, ulong[] factions, int count)
        {
            fixed (ulong* ids = agents)
            fixed (ulong* rows = factions)
                return Check(Native.mst_world_get_factions(handle, ids, Rows(agents, factions, count), rows, Packed));
        }

        /// <summary>With null, it has none.</summary>
        public bool SetFaction(ulong agent, string faction)
        {
            using (var scratch = Scratch.Open())
                return Check(Native.mst_world_set_factions(handle, &agent, One, scratch.Text(faction)));
        }

        public bool SetFactions(ulong[] agents, string faction, int count)
        {
            using (var scratch = Scratch.Open())
                fixed (ulong* ids = agents)
                    return Check(Native.mst_world_set_factions(handle, ids, Rows(agents, count),
                                                               scratch.Text(faction)));
        }

        public double GetAlertLevel(ulong agent)
        {
            double level;
            Check(Native.mst_world_get_alert_levels(handle, &agent, One, &level, Packed));
            return level;
        }

        public bool GetAlertLevels(ulong[] agents, double[] levels, int count)
        {
            fixed (ulong* ids = agents)
            fixed (double* rows = levels)
                return Check(Native.mst_world_get_alert_levels(handle, ids, Rows(agents, levels, count), rows, Packed));
        }

        /// <summary>A change of level moves the stack at the agent's next think.</summary>
        public bool SetAlertLevel(ulong agent, double level) =>
            Check(Native.mst_world_set_alert_levels(handle, &agent, One, &level, Packed));

        public bool SetAlertLevels(ulong[] agents, double[] levels, int count)
        {
            fixed (ulong* ids = agents)
            fixed (double* rows = levels)
                return Check(Native.mst_world_set_alert_levels(handle, ids, Rows(agents, levels, count), rows, Packed));
        }

        public MstStateInfo GetTopState(ulong agent)
        {
            MstStateInfo state;
            Check(Native.mst_world_get_top_states(handle, &agent, One, &state, Packed));
            return state;
        }

        /// <summary>Each agent's top State.</summary>
        public bool GetTopStates(ulong[] agents, MstStateInfo[] states, int count)
        {
            fixed (ulong* ids = agents)
            fixed (MstStateInfo* rows = states)
                return Check(Native.mst_world_get_top_states(handle, ids, Rows(agents, states, count), rows, Packed));
        }

        /// <summary>
        /// They think once in each `interval` seconds, or with 0 in every tick. A phase is a fraction of the interval,
        /// from 0 to 1. Without phases, the agents are spread evenly.
        /// </summary>
        public bool SetThinkInterval(ulong[] agents, double interval, int count, float[] phases = null)
        {
            fixed (ulong* ids = agents)
            fixed (float* rows = phases)
                return Check(Native.mst_world_set_think_interval(handle, ids,
                                                                 Rows(agents, (Array)phases ?? agents,
                                                                      count), interval, rows, Packed));
        }

        /// <summary>
        /// A dormant agent neither thinks nor hears. Its inbox waits, and priority messages still reach it.
        /// </summary>
        public bool SetDormant(ulong agent, bool dormant) =>
            Check(Native.mst_world_set_dormant(handle, &agent, One, Flag(dormant)));

        public bool SetDormant(ulong[] agents, bool dormant, int count)
        {
            fixed (ulong* ids = agents)
                return Check(Native.mst_world_set_dormant(handle, ids, Rows(agents, count), Flag(dormant)));
        }
    }
}
