using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Mindstack.Internal
{
    /// <summary>
    /// One World's threads. The library could start its own, but a callback on one of those could not tell whose Tick
    /// should throw its exception. The thread pool would make garbage.
    /// </summary>
    sealed unsafe class Workers
    {
        const int StackBytes = 8 << 20; // As much as a native thread has on Linux.

        readonly object gate = new object();
        int threadCount, jobCount, jobsTaken, jobsLeft;
        bool isStopped;
        IntPtr jobAddress;
        MstJobFn job;
        void* jobData;
        ExceptionDispatchInfo thrown;

        public void Start(int count)
        {
            for (; threadCount < count; ++threadCount)
                new Thread(Serve, StackBytes) { IsBackground = true, Name = "Mindstack" }.Start();
        }

        public void Stop()
        {
            using (Lock())
            {
                isStopped = true;
                Monitor.PulseAll(gate);
            }
        }

        /// <summary>Runs each job once, on this thread or another, and returns when all have finished.</summary>
        public void Run(int count, IntPtr address, void* data)
        {
            using (Lock())
            {
                if (address != jobAddress) job = Marshal.GetDelegateForFunctionPointer<MstJobFn>(address);
                jobAddress = address;
                jobData = data;
                jobsTaken = 0;
                jobCount = jobsLeft = count;
                thrown = Callback.Take();
                Monitor.PulseAll(gate);
            }
            while (RunOne()) { }
            using (Lock())
            {
                while (jobsLeft > 0) Wait();
                Callback.Adopt(thrown);
                thrown = null;
            }
        }

        void Serve()
        {
            while (true)
            {
                using (Lock())
                {
                    while (jobsTaken == jobCount && !isStopped) Wait();
                    if (isStopped) return;
                }
                while (RunOne()) { }
            }
        }

        bool RunOne()
        {
            int index;
            using (Lock())
            {
                if (jobsTaken == jobCount) return false;
                index = jobsTaken++;
            }
            job(jobData, (uint)index);
            ExceptionDispatchInfo own = Callback.Take();
            using (Lock())
            {
                thrown = thrown ?? own;
                if (--jobsLeft == 0) Monitor.PulseAll(gate);
            }
            return true;
        }

        // Thread.Interrupt makes a lock or a wait throw, and that must not unwind through native frames either.
        Held Lock()
        {
            while (true)
            {
                try
                {
                    Monitor.Enter(gate);
                    return new Held { Gate = gate };
                }
                catch (ThreadInterruptedException exception) { PutOff(exception); }
            }
        }

        void Wait()
        {
            try { Monitor.Wait(gate); }
            catch (ThreadInterruptedException exception) { PutOff(exception); }
        }

        static void PutOff(Exception exception) => Callback.Adopt(ExceptionDispatchInfo.Capture(exception));

        struct Held : IDisposable
        {
            public object Gate;

            public void Dispose() => Monitor.Exit(Gate);
        }
    }
}
