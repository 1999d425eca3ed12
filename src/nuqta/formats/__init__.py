"""Reading the tables that teachers bring, and writing the ones that they take away."""
