"""Dark Chant and Dark Speech, which any evil creature can learn."""
