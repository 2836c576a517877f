"""A race up a mountain, on dice and nerve."""
