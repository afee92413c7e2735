"""What people look at: reports, videos, exports and worksheets."""
