"""Reading: the dataset language and the table formats, each ending in a Dataset."""
