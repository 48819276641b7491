"""Times fusebench beside JAX, torch.compile and Halide.

The driver needs only the standard library. `worker`, `check` and `contestants` run in worker processes.
"""
