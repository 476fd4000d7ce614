"""Measuring an owner's own car: passengers say a short script, which is saved and then heard."""
