"""What to tell a pupil: the ideas that an answer has, its faults, and sentences about them."""
