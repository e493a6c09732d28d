"""What `capsnet bench` measures. Speeds are ratios of rounds that alternate within one process."""
