"""Plans faults, and injects them into the processes, the network and the disks of a cluster."""
