"""The symptoms that only a known issue of Kueue can name."""
