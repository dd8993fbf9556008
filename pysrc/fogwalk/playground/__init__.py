"""The playground: settings and data in, a run of training, and figures that show it."""
