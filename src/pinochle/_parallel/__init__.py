"""Spreading numbered trials over threads or a cluster."""
