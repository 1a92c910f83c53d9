"""Where the manual of release 0.1.0 tells programs to find the generator."""

from sim.generate import generate, load_party

__all__ = ["generate", "load_party"]
