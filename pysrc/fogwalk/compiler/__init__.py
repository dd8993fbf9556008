"""Runs the engine once on symbols, and turns what it did into WebAssembly SIMD.

symbols → a flat `Formula` → a `Plan` of repeated pieces → a `Machine` that runs them on tiles of
points. `Trainer` and `Evaluator` are the two ways to drive one.
"""
