"""Part 6: Inside a real one. `lab.py` runs in a worker, and the figures only draw its results."""
