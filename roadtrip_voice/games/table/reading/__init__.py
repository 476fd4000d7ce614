"""Reading what no classifier can know: any dice, any length of time, and the car's own counters."""
