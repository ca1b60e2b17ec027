"""A sample shoebox: invented pictures, an invented family and a synthetic voice."""
