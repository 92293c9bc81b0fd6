"""Where vampires sleep, and the thresholds that they cannot cross."""
