"""For experiments in a notebook: sweeps, time series, and sliders for a curve."""
