"""From settings and data to a network that learns, and what is measured of it."""
