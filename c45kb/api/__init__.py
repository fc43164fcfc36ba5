"""The public Python names. Each imports the heavier layers only when it is called."""
