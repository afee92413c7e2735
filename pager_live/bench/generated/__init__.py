"""The `generated` suite: this project's own seeded problems. They are not PAGE Bench."""
