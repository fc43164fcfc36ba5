"""ydf's whole process: has a CSV file read by `ydf` or by `pandas`, fits CART on one thread, and saves the model."""

import sys
from importlib import import_module

import ydf

path, reader = sys.argv[1:]
ydf.verbose(0)
data = f"csv:{path}" if reader == "ydf" else import_module("pandas").read_csv(path)
ydf.CartLearner(label="y", num_threads=1).train(data).save("ydf_model")
