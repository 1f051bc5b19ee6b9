"""Many trials at once: spreading them over threads or a cluster, and what is built on that."""
