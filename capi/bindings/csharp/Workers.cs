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
            lock (gate)
            {
                isStopped = true;
                Monitor.PulseAll(gate);
            }
        }

        /// <summary>Runs each job once, on this thread or another, and returns when all have finished.</summary>
        public void Run(int count, IntPtr address, void* data)
        {
            lock (gate)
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
            lock (gate)
            {
                while (jobsLeft > 0) Monitor.Wait(gate);
                Callback.Adopt(thrown);
                thrown = null;
            }
        }

        void Serve()
        {
            while (true)
            {
                lock (gate)
                {
                    while (jobsTaken == jobCount && !isStopped) Monitor.Wait(gate);
                    if (isStopped) return;
                }
                while (RunOne()) { }
            }
        }

        bool RunOne()
        {
            int index;
            lock (gate)
            {
                if (jobsTaken == jobCount) return false;
                index = jobsTaken++;
            }
            job(jobData, (uint)index);
            ExceptionDispatchInfo own = Callback.Take();
            lock (gate)
            {
                thrown = thrown ?? own;
                if (--jobsLeft == 0) Monitor.PulseAll(gate);
            }
            return true;
        }
    }
}
