"""Compiles code that works on arrays. It knows products, sums and picked rows, and no models.

`tracing` records one example's arithmetic → `fusing` decides which arrays are stored, and `masks`
which parts can be skipped → `schedule` lists the jobs for a pass of several examples → `program`
gives them memory and has `loops`, `products` and `rows` write them. `descent` and `evaluator` are
the two ways to drive one.
"""
