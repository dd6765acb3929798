"""Games played on a cluster while its processes are killed and paused, and a check of all that was seen."""
