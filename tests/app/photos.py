"""Pictures to upload, made from test digits."""

from io import BytesIO

import numpy as np
from PIL import Image

from capsnet_core.data import mnist_test


def photo(*indices):
    """A PNG of these test digits in a row, dark on paper. With none, it is a blank page."""
    row = np.hstack([np.zeros((28, 28), np.uint8), *(mnist_test().pixels[index, 0] for index in indices)])
    page = Image.fromarray(235 - (np.pad(row, ((14, 14), (0, 28))) * 0.8).astype(np.uint8))
    file = BytesIO()
    page.resize((page.width * 5, page.height * 5), Image.Resampling.BICUBIC).save(file, "PNG")
    return file.getvalue()
