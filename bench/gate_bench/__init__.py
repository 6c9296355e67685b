"""The benchmark of the energy gate: false alarms, and the regressions that it catches."""
