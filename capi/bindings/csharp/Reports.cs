// The C API's rows that point to text, copied so that they can be kept and read without unsafe code.
using static Mindstack.Interop;

namespace Mindstack
{
    /// <summary>One finding about a definition or an expression.</summary>
    public unsafe class DefinitionProblem
    {
        readonly string text;

        internal DefinitionProblem(MstDiagnostic row)
        {
            File = FromUtf8(row.File);
            Line = (int)row.Line;
            Column = (int)row.Column;
            Severity = (int)row.Severity;
            Message = FromUtf8(row.Message);
            text = FromUtf8(row.Text);
        }

        public string File { get; }

        /// <summary>From 1; 0 if unknown.</summary>
        public int Line { get; }

        /// <summary>In characters, from 1; 0 if unknown.</summary>
        public int Column { get; }

        /// <summary>Mst.SeverityNote, SeverityWarning or SeverityError.</summary>
        public int Severity { get; }

        public string Message { get; }

        /// <summary>All of it for a log, with the source line and a caret.</summary>
        public override string ToString() => text;
    }

    /// <summary>What a lint rule has found.</summary>
    public sealed unsafe class LintFinding : DefinitionProblem
    {
        internal LintFinding(MstFullFinding row) : base(row.Finding.Diagnostic)
        {
            Rule = FromUtf8(row.Finding.Rule);
            Where = FromUtf8(row.Finding.Where);
            Story = FromUtf8(row.Story);
            Scenario = FromUtf8(row.Scenario);
            EndLine = (int)row.EndLine;
            EndColumn = (int)row.EndColumn;
        }

        public string Rule { get; }

        /// <summary>STATE or STATE.MESSAGE in a machine; elsewhere the definition's name, then the part's.</summary>
        public string Where { get; }

        /// <summary>For an agent that gets stuck, the shortest way there, with a line for each step; or "".</summary>
        public string Story { get; }

        /// <summary>That story as a scenario for `mindstack trace`, or "".</summary>
        public string Scenario { get; }

        /// <summary>With EndColumn, just past what the finding points at; 0 if unknown.</summary>
        public int EndLine { get; }

        public int EndColumn { get; }
    }

    /// <summary>Something that the game's programmer or the AI's author should hear of.</summary>
    public sealed unsafe class WorldEvent
    {
        readonly string text;

        internal WorldEvent(MstEvent row)
        {
            Kind = (int)row.Kind;
            Time = row.Time;
            Agent = row.Agent;
            Key = row.Key;
            State = FromUtf8(row.State);
            File = FromUtf8(row.File);
            Line = (int)row.Line;
            Message = FromUtf8(row.Message);
            text = FromUtf8(row.Text);
        }

        /// <summary>Mst.EventFault or another of the Event constants.</summary>
        public int Kind { get; }

        /// <summary>In World seconds.</summary>
        public double Time { get; }

        public ulong Agent { get; }
        public ulong Key { get; }

        /// <summary>The agent's top State.</summary>
        public string State { get; }

        public string File { get; }
        public int Line { get; }
        public string Message { get; }

        /// <summary>All of it, as one line for a log.</summary>
        public override string ToString() => text;
    }

    /// <summary>One consideration of a ScoredOption.</summary>
    public sealed unsafe class ScoredConsideration
    {
        internal ScoredConsideration(MstConsideration row)
        {
            Name = FromUtf8(row.Name);
            Input = row.Input;
            Score = row.Score;
        }

        public string Name { get; }

        /// <summary>Before the bookends.</summary>
        public float Input { get; }

        /// <summary>From the curve, before compensation.</summary>
        public float Score { get; }
    }

    /// <summary>One behaviour of a Brain with one target, scored.</summary>
    public sealed unsafe class ScoredOption
    {
        internal ScoredOption(MstOption row)
        {
            Behaviour = FromUtf8(row.Behaviour);
            Excluded = FromUtf8(row.Excluded);
            Target = row.Target;
            Weight = row.Weight;
            Momentum = row.Momentum;
            Score = row.Score;
            Wins = row.Wins != 0;
            Considerations = new ScoredConsideration[row.ConsiderationCount];
            for (int i = 0; i < Considerations.Length; ++i)
                Considerations[i] = new ScoredConsideration(row.Considerations[i]);
        }

        public string Behaviour { get; }

        /// <summary>Why it was not scored, or "".</summary>
        public string Excluded { get; }

        public ulong Target { get; }
        public float Weight { get; }
        public float Momentum { get; }
        public float Score { get; }
        public bool Wins { get; }
        public ScoredConsideration[] Considerations { get; }
    }
}
