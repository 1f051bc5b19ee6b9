"""The loops of `_native/trials/`, compiled from `loops.pyx` into a module for each vector path."""
