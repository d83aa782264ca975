"""From a NumPy mask to melt hours, back in NumPy."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np


def melt_hours(mask: np.ndarray) -> np.ndarray:
    """Each cell's melt hour, or 0 for air."""
    with tempfile.TemporaryDirectory() as folder:
        grid, times = Path(folder, "mask.npy"), Path(folder, "times.npy")
        np.save(grid, mask)
        subprocess.run(["npx", "--no", "--", "cheese-melt", grid, "--times", times], check=True, stdout=subprocess.DEVNULL)
        return np.load(times)


if __name__ == "__main__":
    y, x = np.ogrid[-3:4, -4:5]
    print(melt_hours(x * x + y * y <= 9))
