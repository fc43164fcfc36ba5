"""ydf's whole process: reads a CSV file with its own reader, fits CART on one thread, and saves the model."""

import sys

import ydf

ydf.verbose(0)
ydf.CartLearner(label="y", num_threads=1).train(f"csv:{sys.argv[1]}").save(sys.argv[2])
