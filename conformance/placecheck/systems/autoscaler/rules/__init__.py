"""What a check of capacity promises. Each rule is the same with batching and without."""
