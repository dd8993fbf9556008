"""A run: its history, its measurements, its checkpoints, and who takes its steps. No page."""
