"""Running numbered trials on threads or a cluster, and the estimates and histograms that they give."""
