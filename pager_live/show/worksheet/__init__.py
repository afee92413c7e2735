"""A pupils' copy and a key, from a text file of problems."""
