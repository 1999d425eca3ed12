"""What a marker would settle at a glance, and an encoder cannot."""
