"""What is built on the runtime: the sandbox, sweeps, replays, lint, scenarios, graphs and plots."""
